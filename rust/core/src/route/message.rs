//! Logical messages from `pg_logical_emit_message`. Their content, a JSON object, is made into a
//! row, which then goes the way of any other.

use super::{Job, Row};
use crate::boundary::{Cell, RequestWriter};
use crate::fault::{Reason, Stop, bad_row, fatal};
use crate::json::{Invalid, MAX_DEPTH, Members, strings, without_mark, write};
use crate::plan::MessageSlots;
use crate::plan::names::{self, Unmatched};
use crate::text::{self, quoted};

#[inline(never)]
pub fn route(job: Job<'_>, slots: &MessageSlots) {
    let (mut cells, mut starts) = (RequestWriter::default(), vec![0; slots.members.len()]);
    let mut job = Job { row: Row::default(), ..job };
    if job.sent.cell(slots.prefix).string() != job.config().message_prefix {
        let outcome = job.pass();
        return job.settle(outcome);
    }
    let read = read_row(&mut job, slots, &mut cells);
    job.row = Row::new(&cells.0, &mut starts);
    let outcome = if job.sent.cell(slots.transaction).is_null() {
        let cause = "the logical message is not transactional, so its transaction may have rolled back. Pass true \
                     as the first argument of pg_logical_emit_message";
        Err(bad_row(Reason::NonTransactionalMessage, cause.into()))
    } else {
        read.and_then(|()| job.event())
    };
    job.settle(outcome)
}

/// Writes a cell for every wanted member even if one is amiss, so that the event can be named.
fn read_row(job: &mut Job<'_>, slots: &MessageSlots, cells: &mut RequestWriter) -> Result<(), Stop> {
    let unusable =
        |reason, problem: &dyn std::fmt::Display| bad_row(reason, format!("the logical message's content {problem}"));
    let content = match job.sent.cell(slots.content) {
        Cell::Bytes(bytes) => {
            text::decode_utf8(bytes).ok_or_else(|| unusable(Reason::InvalidMessage, &"is not UTF-8"))?
        }
        Cell::Head { .. } => return Err(unusable(Reason::PayloadTooLarge, &Invalid::TooLarge)),
        Cell::Text(_) => {
            return Err(fatal(
                "the content of logical messages arrives encoded. Set the connector's binary.handling.mode to bytes",
            ));
        }
        _ => Vec::new(),
    };
    let members: Vec<_> = match Members::nested(&content, MAX_DEPTH + 1, &mut job.scratch.reader) {
        Ok(Some(members)) => members.distinct().map(|member| (text::string(&member.key), member.value)).collect(),
        Ok(None) => return Err(unusable(Reason::InvalidMessage, &"is no JSON object")),
        Err(syntax @ Invalid::Syntax { .. }) => return Err(unusable(Reason::InvalidMessage, &syntax)),
        Err(limit) => return Err(unusable(Reason::of_payload(&limit), &limit)),
    };
    let payload_slot = job.plan()?.payload.slot;
    cells.0.reserve(content.len() / 4 + 4 * slots.members.len());
    let mut outcome = Ok(());
    for (slot, wanted) in slots.members.iter().enumerate() {
        match names::find(&wanted.name.name, members.iter().map(|(name, _)| name.as_str())) {
            Ok(index) => push_member(cells, &content[members[index].1.clone()], slot == payload_slot),
            Err(unmatched) => {
                cells.push(Cell::Absent);
                let count = match unmatched {
                    Unmatched::Missing if !wanted.required => continue,
                    Unmatched::Missing => "no member",
                    Unmatched::Ambiguous => "several members",
                };
                let problem =
                    format!("has {count} for {}, which {} names", quoted(&wanted.name.name), wanted.name.option);
                outcome = outcome.and(Err(unusable(Reason::InvalidMessage, &problem)));
            }
        }
    }
    outcome
}

fn push_member(cells: &mut RequestWriter, json: &[u16], is_payload: bool) {
    if let Some(escaped) = strings::inside_quotes(json) {
        cells.push(Cell::Text(&strings::bare(escaped)));
        return;
    }
    cells.push(match json[0] as u8 {
        b'n' => Cell::Null,
        _ if is_payload => Cell::Text(json),
        b't' | b'f' => Cell::Boolean(json[0] as u8 == b't'),
        b'{' | b'[' => Cell::Json(json),
        _ => text::string(json).parse().map_or(Cell::Json(json), Cell::Long),
    });
}

/// The message for a dead letter: its content if that is a row, and otherwise an object around it.
pub fn as_json(job: &Job<'_>, slots: &MessageSlots) -> String {
    let content = job.sent.cell(slots.content);
    if !job.row.is_empty()
        && let Some(row) = write::source(content)
    {
        return text::string(&row[without_mark(&row)]);
    }
    let mut object = String::from("{");
    for (name, value) in [("prefix", job.sent.cell(slots.prefix)), ("content", content)] {
        write::key(&mut object, name);
        write::cell(&mut object, value);
    }
    object + "}"
}
