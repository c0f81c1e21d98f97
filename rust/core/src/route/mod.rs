//! Once per record: from the cells that the shim has sent to the ops that make the message.

mod cloudevent;
mod envelope;
mod failure;
mod headers;
mod job;
mod message;
mod row;
mod time;
mod topics;
mod trace;
mod value;

pub use job::{Caches, Job, Scratch};
pub use row::Row;
pub use time::TimeUnit;
pub use trace::TRACE_HEADERS;

use time::EventTime;
use topics::Route;

use crate::boundary::{Cell, Hint, Level, Moves, Op, Verdict};
use crate::config::OnUpdate;
use crate::fault::{Reason, Stop, bad_column, fatal};
use crate::json::write;
use crate::metrics::Dropped;
use crate::plan::{Column, EventPlan, Kind, NOT_READ};
use crate::text::{self, quoted};
use crate::warnings::Warning;

#[inline]
pub fn route(mut job: Job<'_>) {
    let outcome = match &job.table.kind {
        _ if job.change.has(Hint::NullValue) => job.drop_record(Dropped::Tombstone),
        Kind::Changes => job.row_change(),
        Kind::Foreign => job.pass(),
        Kind::Unserved(reason) => Err(fatal(reason)),
        Kind::Messages(slots) => return message::route(job, slots),
    };
    job.settle(outcome)
}

impl<'a> Job<'a> {
    #[inline]
    fn row_change(&mut self) -> Result<(), Stop> {
        let is_deleted = self.table.deleted != NOT_READ && write::plain(self.sent.cell(self.table.deleted)) == "true";
        match u8::try_from(self.change.operation()).unwrap_or(0).to_ascii_lowercase() {
            _ if is_deleted => self.drop_record(Dropped::Delete),
            b'd' => self.drop_record(Dropped::Delete),
            b't' => self.drop_record(Dropped::Truncate),
            b'u' => self.update(),
            _ => self.event(),
        }
    }

    fn pass(&mut self) -> Result<(), Stop> {
        self.reply.decide(Verdict::Pass);
        Ok(())
    }

    fn drop_record(&mut self, reason: Dropped) -> Result<(), Stop> {
        self.counters.dropped[reason as usize].add(1);
        self.reply.decide(Verdict::Drop);
        Ok(())
    }

    #[inline(never)]
    fn update(&mut self) -> Result<(), Stop> {
        let level = match self.config().on_update {
            OnUpdate::Ignore => return self.drop_record(Dropped::Update),
            OnUpdate::Warn => Level::Warn,
            OnUpdate::Error => Level::Error,
            OnUpdate::Fail => {
                return Err(fatal(
                    "a row was updated, and table.op.invalid.behavior is fatal. An outbox takes inserts and \
                     deletes only. To go on without the update, set the option to warn or ignore",
                ));
            }
        };
        self.warn(Warning::Update, level, || {
            "was updated, and an update is never published. If updates are expected, set \
             table.op.invalid.behavior=ignore"
                .into()
        })?;
        self.drop_record(Dropped::Update)
    }

    #[inline]
    fn event(&mut self) -> Result<(), Stop> {
        let plan = self.plan()?;
        let route = self.route(plan)?;
        let time = self.event_time(plan)?;
        let partition = match &plan.partition {
            Some(column) => self.whole_number(column, Reason::InvalidPartition, 0)?,
            None => None,
        };
        let payload = self.row.cell(plan.payload.slot);
        let is_tombstone = self.is_tombstone(plan, payload)?;
        if plan.only_moves && !is_tombstone && self.table.spans.is_none() && !self.change.has(Hint::Debug) {
            self.reply.moves(Moves::KeyAndHeaders);
            self.reply.moves(Moves::Payload);
        } else {
            self.compose(plan, route, time, is_tombstone)?;
        }
        if let Some(partition) = partition {
            self.reply.put([Op::Partition as u32, partition as u32]);
        }
        if let Some(time) = time {
            self.reply.timestamp(time.millis);
        }
        self.reply.emit(route.topic);
        self.count_event(payload, route.stream);
        Ok(())
    }

    #[inline(never)]
    fn compose(
        &mut self,
        plan: &EventPlan,
        route: Route,
        time: Option<EventTime>,
        is_tombstone: bool,
    ) -> Result<(), Stop> {
        self.start_spans(plan);
        self.key_and_headers(plan);
        self.forward_trace_context(plan);
        self.value(plan, route, time, is_tombstone)?;
        for column in &plan.header_objects {
            self.object_headers(column)?;
        }
        if self.change.has(Hint::Debug) {
            self.log_event(plan)?;
        }
        Ok(())
    }

    #[inline]
    fn plan(&self) -> Result<&'a EventPlan, Stop> {
        self.table.event.as_ref().map_err(fatal)
    }

    /// The value of an integer column, from `least` to the largest of 32 bits.
    fn whole_number(&self, column: &Column, reason: Reason, least: i32) -> Result<Option<i32>, Stop> {
        let number = match self.row.cell(column.slot) {
            Cell::Null | Cell::Absent => return Ok(None),
            Cell::Long(number) => i32::try_from(number).ok(),
            Cell::Decimal(digits) | Cell::Json(digits) => {
                let digits = text::string(digits);
                let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
                whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
            }
            _ => None,
        };
        match number {
            Some(number) if number >= least => Ok(Some(number)),
            _ => Err(bad_column(reason, &column.name, format!("is not an integer from {least} to {}", i32::MAX))),
        }
    }

    #[cold]
    fn log_event(&mut self, plan: &EventPlan) -> Result<(), Stop> {
        let line = format!("{} goes to topic {}.", self.subject(), quoted(&self.topic_name(plan)?));
        self.reply.log(Level::Debug, &line);
        Ok(())
    }

    #[inline]
    fn count_event(&self, payload: Cell<'_>, stream: usize) {
        self.counters.event(stream, self.change.commit_time());
        self.counters.payload_size.record(match payload {
            Cell::Head { length, .. } => length,
            Cell::Text(units) => units.len(),
            Cell::Bytes(bytes) => bytes.len(),
            _ => 0,
        } as u64);
        if self.was_not_json {
            self.counters.not_json.add(1);
        }
        if self.went_schemaless {
            self.counters.schemaless.add(1);
        }
    }
}
