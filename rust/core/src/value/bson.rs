//! The payload as it is stored. For a document's, that is as Debezium's router has it: a sub-document becomes
//! canonical Extended JSON, but an array or a regex becomes a typed value.

use outbox_router_json::{MAX_BYTES, Reader, extended};

use super::payload;
use crate::cell::Cell;
use crate::event::{Part, Text};
use crate::input::Column;
use crate::stop::Stop;

/// Whether the payload is expanded whatever the options say.
#[inline]
pub fn is_typed(payload: Cell<'_>) -> bool {
    matches!(payload, Cell::Bson(value) if !extended::is_document(value))
}

#[inline]
pub fn stored<'a>(payload: Column<'_>, reader: &mut Reader) -> Result<Part<'a>, Stop> {
    match payload.cell {
        Cell::Bson(document) => canonical(payload, document, reader).map(Part::Text),
        _ => Ok(Part::of(payload)),
    }
}

pub fn as_bytes<'a>(payload: Column<'_>, reader: &mut Reader) -> Result<Part<'a>, Stop> {
    match payload.cell {
        Cell::Bson(value) => canonical(payload, value, reader).map(Part::TextAsBytes),
        _ => Ok(payload::as_bytes(payload)),
    }
}

fn canonical(payload: Column<'_>, value: &[u16], reader: &mut Reader) -> Result<Text, Stop> {
    extended::canonical(value, MAX_BYTES, reader)
        .map(Text::Utf16)
        .map_err(|problem| payload::invalid(payload, &problem))
}
