//! Logical messages from `pg_logical_emit_message`, whose content is a row as a JSON object.

use std::borrow::Cow;
use std::fmt::Display;

use bumpalo::Bump;
use outbox_router_json::text::{self, Span, quoted};
use outbox_router_json::{Invalid, MAX_BYTES, MAX_DEPTH, Members, Reader, strings, without_mark, write};

use super::matching::{self, Unmatched};
use super::record::Record;
use super::roles::WantedMember;
use crate::cell::Cell;
use crate::config::Config;
use crate::reason::Reason;
use crate::stop::Stop;

#[derive(Debug)]
pub struct MessagePlan {
    /// Where these two are among the record's cells.
    pub prefix: usize,
    pub content: usize,
    /// One for each column of the row.
    pub members: Vec<WantedMember>,
}

pub struct Content<'a> {
    /// One for each wanted member, or none if the content is no JSON object.
    pub cells: &'a [Cell<'a>],
    /// The content if that is a JSON object, and otherwise an object around it.
    pub json: &'a [u16],
    pub flaw: Option<Stop>,
}

impl MessagePlan {
    pub fn is_for_router(&self, config: &Config, record: &Record<'_>) -> bool {
        record.cells[self.prefix].name_part().is_some_and(|prefix| config.message_prefixes.contains(&prefix))
    }

    /// `payload` is the position of the payload among the wanted members.
    pub fn read<'a>(&self, record: &Record<'a>, payload: usize, reader: &mut Reader, arena: &'a Bump) -> Content<'a> {
        let object = decode(record.cells[self.content], arena).and_then(|json| Ok((json, members(json, reader)?)));
        let content = match object {
            Ok((json, members)) => self.pick_members(json, &members, payload, arena),
            Err(flaw) => Content { cells: &[], json: self.wrapped(record, arena), flaw: Some(flaw) },
        };
        Content { flaw: check_transaction(record).err().or(content.flaw), ..content }
    }

    fn pick_members<'a>(
        &self,
        json: &'a [u16],
        members: &[(String, Span)],
        payload: usize,
        arena: &'a Bump,
    ) -> Content<'a> {
        let cells = arena.alloc_slice_fill_copy(self.members.len(), Cell::Absent);
        let mut flaw = None;
        for (column, WantedMember { name, is_required }) in self.members.iter().enumerate() {
            let count = match matching::find(&name.name, members.iter().map(|(key, _)| key.as_str())) {
                Ok(index) => {
                    cells[column] = member(&json[members[index].1.clone()], column == payload, arena);
                    continue;
                }
                Err(Unmatched::Missing) if !is_required => continue,
                Err(Unmatched::Missing) => "no member",
                Err(Unmatched::Ambiguous) => "several members",
            };
            let problem = format!("has {count} for {}, which {} names", quoted(&name.name), name.option);
            flaw.get_or_insert(unusable(Reason::InvalidMessage, problem));
        }
        Content { cells, json: &json[without_mark(json)], flaw }
    }

    fn wrapped<'a>(&self, record: &Record<'_>, arena: &'a Bump) -> &'a [u16] {
        let mut object = String::from("{");
        for (name, place) in [("prefix", self.prefix), ("content", self.content)] {
            write::key(&mut object, name);
            record.cells[place].write_json(&mut object);
        }
        arena.alloc_slice_copy(&text::utf16(&(object + "}")))
    }
}

fn check_transaction(record: &Record<'_>) -> Result<(), Stop> {
    if !record.whole()?.transaction.is_null() {
        return Ok(());
    }
    let cause = "the logical message is not transactional, so its transaction may have rolled back. Pass true as the \
                 first argument of pg_logical_emit_message";
    Err(Stop::BadRow { reason: Reason::NonTransactionalMessage, cause: cause.into() })
}

fn unusable(reason: Reason, problem: impl Display) -> Stop {
    Stop::BadRow { reason, cause: format!("the logical message's content {problem}") }
}

fn decode<'a>(content: Cell<'_>, arena: &'a Bump) -> Result<&'a [u16], Stop> {
    match content {
        Cell::Text(_) => Err(Stop::unroutable(
            "the content of logical messages arrives encoded. Set the connector's binary.handling.mode to bytes",
        )),
        _ if content.length() > MAX_BYTES => Err(unusable(Reason::PayloadTooLarge, Invalid::TooLarge)),
        Cell::Bytes(bytes) => match text::decode_utf8(bytes) {
            Some(json) => Ok(arena.alloc_slice_copy(&json)),
            None => Err(unusable(Reason::InvalidMessage, "is not UTF-8")),
        },
        _ => Ok(&[]),
    }
}

fn members(json: &[u16], reader: &mut Reader) -> Result<Vec<(String, Span)>, Stop> {
    match Members::nested(json, MAX_DEPTH + 1, reader) {
        Ok(Some(members)) => Ok(members.distinct().map(|member| (text::string(&member.key), member.value)).collect()),
        Ok(None) => Err(unusable(Reason::InvalidMessage, "is no JSON object")),
        Err(syntax @ Invalid::Syntax { .. }) => Err(unusable(Reason::InvalidMessage, syntax)),
        Err(limit) => Err(unusable(Reason::of_payload(&limit), limit)),
    }
}

/// The payload keeps its text, whatever kind of JSON that is.
fn member<'a>(json: &'a [u16], is_payload: bool, arena: &'a Bump) -> Cell<'a> {
    match strings::inside_quotes(json).map(strings::bare) {
        Some(Cow::Borrowed(string)) => Cell::Text(string),
        Some(Cow::Owned(string)) => Cell::Text(arena.alloc_slice_copy(&string)),
        None => match json[0] as u8 {
            b'n' => Cell::Null,
            _ if is_payload => Cell::Text(json),
            first @ (b't' | b'f') => Cell::Boolean(first == b't'),
            b'{' | b'[' => Cell::Json(json),
            _ => text::string(json).parse().map_or(Cell::Json(json), Cell::Long),
        },
    }
}
