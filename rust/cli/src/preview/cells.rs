//! Cells from JSON that comes without types.

use bumpalo::Bump;
use outbox_router_core::Cell;
use outbox_router_core::input::{Schema, Type};
use outbox_router_core::json::strings;
use outbox_router_core::json::tokens::Kind;

use crate::input::Json;

pub fn units<'a>(text: &str, arena: &'a Bump) -> &'a [u16] {
    let units = arena.alloc_slice_fill_copy(text.len(), 0);
    let length = encoding_rs::mem::convert_str_to_utf16(text, units);
    &units[..length]
}

/// A string's value, or any other JSON as it is written.
pub fn text<'a>(json: Json<'_>, arena: &'a Bump) -> Cell<'a> {
    let written = units(json.as_written(), arena);
    Cell::Text(match strings::inside_quotes(written).map(strings::bare) {
        Some(std::borrow::Cow::Owned(string)) => arena.alloc_slice_copy(&string),
        Some(std::borrow::Cow::Borrowed(string)) => string,
        None => written,
    })
}

/// A struct, whose fields are found by their places.
pub fn of_struct<'a>(fields: impl ExactSizeIterator<Item = Cell<'a>>, arena: &'a Bump) -> Cell<'a> {
    Cell::Map(arena.alloc_slice_fill_iter(fields.map(|cell| (Cell::Null, cell))))
}

pub fn untyped<'a>(json: Json<'_>, arena: &'a Bump) -> Cell<'a> {
    let written = json.as_written();
    match json.kind() {
        Kind::Null => Cell::Null,
        Kind::Boolean => Cell::Boolean(written == "true"),
        Kind::Number => written.parse().map_or_else(|_| Cell::Decimal(units(written, arena)), Cell::Long),
        Kind::String | Kind::Array | Kind::Object => text(json, arena),
    }
}

/// The type of a cell from [`untyped`]. Nothing for NULL, which may be of any.
pub fn type_of(cell: Cell<'_>) -> Option<Type> {
    match cell {
        Cell::Null => None,
        Cell::Boolean(_) => Some(Type::Boolean),
        Cell::Long(_) => Some(Type::Int64),
        Cell::Decimal(_) => Some(Type::Bytes),
        _ => Some(Type::String),
    }
}

pub fn schema_of(cell: Cell<'_>) -> Schema {
    let name = matches!(cell, Cell::Decimal(_)).then(|| "org.apache.kafka.connect.data.Decimal".into());
    Schema { kind: type_of(cell), name, ..Schema::default() }
}
