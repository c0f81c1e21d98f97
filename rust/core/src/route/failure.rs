//! What follows when a record does not become an event: a dead letter, or the task's failure.

use super::Job;
use super::message;
use crate::boundary::{Hint, Level, Op, Scalar, Verdict};
use crate::config::{ContentMode, Format};
use crate::fault::{Fault, Reason, Stop};
use crate::json::write;
use crate::plan::{EventPlan, Kind};
use crate::text::quoted;
use crate::warnings::Warning;

const WAY_ON: &str = "The row is already in the database's log, so changing it does not help. To go on, set \
                      route.dead.letter.topic and restart the task, then insert a repaired row.";

const NO_DEAD_LETTERS: &str =
    "Debezium's CloudEventsConverter refuses dead letters, so replace it with cloudevents.mode first.";

impl Job<'_> {
    #[inline]
    pub(super) fn settle(&mut self, outcome: Result<(), Stop>) {
        if let Err(stop) = outcome {
            self.stop(*stop);
        }
    }

    #[cold]
    fn stop(&mut self, fault: Fault) {
        self.reply.retract();
        if !self.change.has(Hint::WholeRow) {
            return self.reply.decide(Verdict::Resend);
        }
        match fault {
            Fault::NeedsWholeRow => unreachable!("the whole row was sent"),
            Fault::Fatal(cause) => self.fail(&format!("{} cannot be routed: {cause}.", self.subject())),
            Fault::BadRow { reason, cause } => {
                self.counters.bad_rows[reason as usize].add(1);
                let error = format!("{} is a bad row ({}): {cause}.", self.subject(), reason.code());
                match (&self.config().dead_letter_topic, &self.table.event) {
                    (Some(topic), Ok(plan)) => {
                        let outcome = self.dead_letter(plan, topic, reason, &cause, &error);
                        self.settle(outcome);
                    }
                    _ if matches!(self.feeds_cloudevents_converter(), Ok(true)) => {
                        self.fail(&format!("{error} {WAY_ON} {NO_DEAD_LETTERS}"))
                    }
                    _ => self.fail(&format!("{error} {WAY_ON}")),
                }
            }
        }
    }

    /// Logs first, and every time: under `errors.tolerance=all` the line is all that is left.
    fn fail(&mut self, message: &str) {
        self.reply.log(Level::Error, message);
        self.reply.put([Op::Result as u32]);
        self.reply.str_expr(message);
        self.reply.decide(Verdict::Fail);
    }

    /// Writes format version 1, which `docs/operations.md` describes. It is stored data.
    fn dead_letter(
        &mut self,
        plan: &EventPlan,
        topic: &str,
        reason: Reason,
        cause: &str,
        error: &str,
    ) -> Result<(), Stop> {
        self.warn(Warning::DeadLetter, Level::Warn, || {
            format!(
                "goes to the dead-letter topic {} ({}): {cause}. Repair the row from there and insert it again",
                quoted(topic),
                reason.code()
            )
        })?;
        self.typed(&[Op::Key as u32], &plan.key);
        let id = self.reply.pooled_str("id");
        self.reply.put([Op::RemoveHeader as u32, id]);
        self.column_header(id, &plan.id);
        self.reply.set_header("outbox.error.reason", reason.code());
        self.reply.set_header("outbox.error.message", error);
        self.reply.set_header("outbox.source.topic", &write::plain(self.sent.cell(self.table.topic)));
        let row = match &self.table.kind {
            Kind::Messages(slots) => message::as_json(self, slots),
            _ => {
                let mut row = String::from("{");
                self.table.all_columns.iter().for_each(|column| self.write_member(&mut row, &column.name, column));
                row + "}"
            }
        };
        if self.values_are_bytes(plan) {
            self.reply.value(Scalar::Bytes);
            self.reply.bytes_expr(row.as_bytes());
        } else {
            self.reply.value(Scalar::String);
            self.reply.large_str_expr(&row);
        }
        let topic = self.reply.pooled_str(topic);
        self.reply.emit(topic);
        self.counters.dead_letters[reason as usize].add(1);
        Ok(())
    }

    /// Depends on the options and the table alone, since one converter must take every value.
    pub(super) fn values_are_bytes(&self, plan: &EventPlan) -> bool {
        let config = self.config();
        let is_inside_text_or_struct = config.has_envelope || config.cloudevents == Some(ContentMode::Structured);
        match config.format {
            Format::Bytes => true,
            Format::Json => false,
            Format::Connect => plan.payload.is_binary() && !self.table.is_decoded_message && !is_inside_text_or_struct,
        }
    }
}
