//! MongoDB's documents, which arrive as Extended JSON. Their top-level fields are the row.

use std::borrow::Cow;

use bumpalo::Bump;
use outbox_router_json::extended::{self, Field, Value};
use outbox_router_json::text::{self, quoted};
use outbox_router_json::{Invalid, Reader};

use super::logical;
use super::matching::{self, Unmatched};
use super::record::Record;
use super::roles::{Roles, WantedMember};
use crate::cell::Cell;
use crate::config::{Config, PLACEMENT_OPTION};
use crate::reason::Reason;
use crate::stop::Stop;

#[derive(Debug)]
pub struct DocumentPlan {
    /// Where the document is among the record's cells.
    pub after: usize,
    /// One for each column of the row.
    pub members: Vec<WantedMember>,
}

pub struct Document<'a> {
    /// One for each wanted member, or none if the record holds no document.
    pub cells: &'a [Cell<'a>],
    pub text: &'a [u16],
    pub flaw: Option<Stop>,
}

impl DocumentPlan {
    pub fn read<'a>(
        &self,
        config: &Config,
        roles: &Roles,
        record: &Record<'a>,
        reader: &mut Reader,
        arena: &'a Bump,
    ) -> Document<'a> {
        let text = if let Cell::Text(text) = record.cells[self.after] { text } else { &[] };
        let unreadable = |reason, problem: &str| Document {
            cells: &[],
            text,
            flaw: Some(Stop::BadRow { reason, cause: format!("the document {problem}") }),
        };
        let fields = match extended::fields(text, reader) {
            Ok(Some(fields)) => fields,
            Ok(None) => return unreadable(Reason::InvalidDocument, "is no object"),
            Err(_) if text.is_empty() => return unreadable(Reason::InvalidDocument, "is missing from 'after'"),
            Err(syntax @ Invalid::Syntax { .. }) => return unreadable(Reason::InvalidDocument, &syntax.to_string()),
            Err(limit) => return unreadable(Reason::of_payload(&limit), &limit.to_string()),
        };

        let names = arena.alloc_slice_fill_iter(fields.iter().map(|field| utf8(&field.name, arena)));
        let cells = arena.alloc_slice_fill_copy(self.members.len(), Cell::Absent);
        let mut flaw = None;
        for (column, WantedMember { name, is_required }) in self.members.iter().enumerate() {
            // Any other field that is missing counts as null.
            let must_stand = *is_required && (Some(column) == roles.id || name.option == PLACEMENT_OPTION);
            let count = match matching::find(&name.name, names.iter().copied()) {
                Ok(index) if column == roles.payload => {
                    cells[column] = payload_cell(config, text, &fields[index], arena);
                    continue;
                }
                Ok(index) => {
                    let cell = cell(text, &fields[index], arena);
                    if let Cell::Bson(value) = cell
                        && let Err(problem) = extended::plain(value, reader)
                    {
                        return unreadable(
                            Reason::InvalidDocument,
                            &format!("has a field {} that {problem}", quoted(&name.name)),
                        );
                    }
                    cells[column] =
                        config.uuids_as_text.then(|| logical::uuid_text(cell, arena)).flatten().unwrap_or(cell);
                    continue;
                }
                Err(Unmatched::Missing) if !must_stand => continue,
                Err(Unmatched::Missing) => "no field",
                Err(Unmatched::Ambiguous) => "several fields",
            };
            let option = config.source.reworded(name.option);
            let cause = format!("the document has {count} for {}, which {option} names", quoted(&name.name));
            flaw.get_or_insert(Stop::BadRow { reason: Reason::InvalidDocument, cause });
        }
        Document { cells, text, flaw }
    }
}

fn cell<'a>(document: &'a [u16], field: &Field<'a>, arena: &'a Bump) -> Cell<'a> {
    match field.value {
        Value::Null => Cell::Null,
        Value::Boolean(value) => Cell::Boolean(value),
        Value::Int32(value) => Cell::Int(value),
        Value::Int64(value) => Cell::Long(value),
        Value::Double(value) => Cell::Double(value),
        Value::Text(Cow::Borrowed(units)) => Cell::Text(units),
        Value::Text(Cow::Owned(ref units)) => Cell::Text(arena.alloc_slice_copy(units)),
        Value::Bytes(ref bytes) => Cell::Bytes(arena.alloc_slice_copy(bytes)),
        Value::Date(millis) => Cell::Date(millis),
        Value::Compound => Cell::Bson(&document[field.span.clone()]),
    }
}

/// Where the value is JSON, an ObjectId or a date is not what its typed value would give.
fn payload_cell<'a>(config: &Config, document: &'a [u16], field: &Field<'a>, arena: &'a Bump) -> Cell<'a> {
    let written = &document[field.span.clone()];
    let is_wrapped = written[0] == u16::from(b'{') && !matches!(field.value, Value::Null | Value::Bytes(_));
    if is_wrapped && config.value.is_made_of_json() { Cell::Bson(written) } else { cell(document, field, arena) }
}

fn utf8<'a>(units: &[u16], arena: &'a Bump) -> &'a str {
    if units.iter().any(|&unit| unit > 0x7f) {
        return arena.alloc_str(&text::string(units));
    }
    str::from_utf8(arena.alloc_slice_fill_iter(units.iter().map(|&unit| unit as u8))).expect("ASCII is UTF-8")
}
