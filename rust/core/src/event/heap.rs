//! What an event would take of a JVM's heap, together with the copy that a converter makes of it.

use outbox_router_json::expand::{Expansion, TokenKind, Type};

use super::headers::Header;
use super::part::Part;

pub const TOO_LARGE: &str =
    "would take over half of the worker's heap. Raise the heap and restart the task to route it";

/// In bytes, as Connect's object and then as Jackson's.
const STRUCT: usize = 40 + 160;
const STRUCT_FIELD: usize = 4 + 48;
const MAP: usize = 80 + 160;
const MAP_ENTRY: usize = 48 + 48;
const ARRAY: usize = 40 + 104;
const ARRAY_ELEMENT: usize = 4 + 6;
const STRING: usize = 44 + 16;
const NUMBER: usize = 20 + 20;
const DECIMAL: usize = 100 + 60;
/// A field with its name.
const NODE: usize = 72;
/// The text itself and its strings, and the converter's buffer with its copy.
const PER_UNIT: usize = 4;
/// Connect's header with its strings, and the producer's with its bytes.
const HEADER: usize = 170 + 100;
/// No text takes more for a character, or for a byte of the nulls that a schema adds.
const MOST_PER_UNIT: usize = 200;

/// `units` is the length of the text that was expanded.
pub fn expansion_fits(expansion: &Expansion, units: usize, max_heap: usize) -> bool {
    let written = units + expansion.padding;
    written * MOST_PER_UNIT <= max_heap / 2 || written * PER_UNIT + objects(expansion) <= max_heap / 2
}

pub fn headers_fit(headers: &[Header<'_>], max_heap: usize) -> bool {
    let units = |header: &Header<'_>| {
        header.name.text().len() + if let Part::RequiredText(text) = &header.value { text.length() } else { 0 }
    };
    headers.iter().map(|header| HEADER + PER_UNIT * units(header)).sum::<usize>() <= max_heap / 2
}

#[cold]
fn objects(Expansion { shape, tape, .. }: &Expansion) -> usize {
    let values =
        tape.tokens.iter().map(|token| match (token.kind, shape.types().map(|types| &types[token.node as usize])) {
            (TokenKind::Object, Some(Type::Struct(of))) => STRUCT + STRUCT_FIELD * of.members.len(),
            (TokenKind::Object, _) => MAP + MAP_ENTRY * token.data as usize,
            (TokenKind::Array, _) => ARRAY + ARRAY_ELEMENT * token.data as usize,
            (TokenKind::Slice | TokenKind::Text | TokenKind::Bytes, _) => STRING,
            (TokenKind::Decimal, _) => DECIMAL,
            // Both sides keep the small ones.
            (TokenKind::Int, _) if (0..=10).contains(&token.data) => 0,
            (TokenKind::Int | TokenKind::Long | TokenKind::Double | TokenKind::Date, _) => NUMBER,
            (TokenKind::Null | TokenKind::Boolean | TokenKind::Omitted, _) => 0,
        });
    values.sum::<usize>() + NODE * shape.positions().len()
}
