//! What an event would take of a JVM's heap, together with the copy that a converter makes of it.

use outbox_router_json::expand::{Expansion, TokenKind, Type};
use outbox_router_json::text;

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
/// Of a header's text, in its string and in the producer's bytes.
const PER_UNIT: usize = 4;
/// Connect's header with its strings, and the producer's with its bytes.
const HEADER: usize = 170 + 100;
/// No text takes more for a character, or for a byte of the nulls that a schema adds.
const MOST_PER_UNIT: usize = 200;

/// `json` is the text that was expanded.
pub fn expansion_fits(expansion: &Expansion, json: &[u16], max_heap: usize) -> bool {
    if (json.len() + expansion.padding) * MOST_PER_UNIT <= max_heap / 2 {
        return true;
    }
    // Each stands twice: as the payload and as its strings, and as the converter's buffer and its copy.
    let as_string = text::utf8_length(json).min(2 * json.len());
    let written = expansion.json_length(expansion.rewritten.as_deref().unwrap_or(json));
    2 * (as_string + written) + objects(expansion) <= max_heap / 2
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
