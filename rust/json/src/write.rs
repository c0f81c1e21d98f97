//! Cells as JSON and as plain text.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::text;
use outbox_router_boundary::Cell;

/// Long texts are written in pieces of this many units, so that no step copies all of one.
const PIECE: usize = 16 << 10;

pub fn string(out: &mut String, value: &str) {
    out.push_str(&quoted(value));
}

fn quoted(value: &str) -> String {
    serde_json::to_string(value).expect("a string is always JSON")
}

/// As [`string`], with lone surrogates as escapes.
fn units(out: &mut String, mut rest: &[u16]) {
    out.push('"');
    while let [first, ..] = rest {
        let valid = encoding_rs::mem::utf16_valid_up_to(&rest[..rest.len().min(PIECE)]);
        if valid == 0 {
            out.push_str(&format!("\\u{first:04x}"));
        } else {
            let quoted = quoted(&text::string(&rest[..valid]));
            out.push_str(&quoted[1..quoted.len() - 1]);
        }
        rest = &rest[valid.max(1)..];
    }
    out.push('"');
}

/// Opens the next member of the object with which `out` ends.
pub fn key(out: &mut String, name: &str) {
    if !out.ends_with('{') {
        out.push(',');
    }
    string(out, name);
    out.push(':');
}

/// Values are written as `JsonConverter` writes them, but decimals as numbers.
pub fn cell(out: &mut String, value: Cell<'_>) {
    match value {
        Cell::Null | Cell::Absent => out.push_str("null"),
        Cell::Text(value) => units(out, value),
        Cell::Bytes(bytes) => {
            out.push('"');
            BASE64_STANDARD.encode_string(bytes, out);
            out.push('"');
        }
        Cell::Double(number) if !number.is_finite() => string(out, &plain(value)),
        Cell::Float(number) if !number.is_finite() => string(out, &plain(value)),
        Cell::List(items) => {
            out.push('[');
            for (index, item) in items.enumerate() {
                if index > 0 {
                    out.push(',');
                }
                cell(out, item);
            }
            out.push(']');
        }
        Cell::Map(entries) => {
            out.push('{');
            for (name, value) in entries.pairs() {
                key(out, &plain(name));
                cell(out, value);
            }
            out.push('}');
        }
        _ => out.push_str(&plain(value)),
    }
}

/// A cell as text that stands by itself: strings bare, bytes in base64, NULL as nothing.
pub fn plain(value: Cell<'_>) -> String {
    let float = |shortest: &str| shortest.replace("inf", "Infinity");
    match value {
        Cell::Null | Cell::Absent | Cell::Head { .. } | Cell::NestedHead => String::new(),
        Cell::Text(units) | Cell::Decimal(units) | Cell::Json(units) => text::string(units),
        Cell::Boolean(value) => value.to_string(),
        Cell::Long(value) | Cell::Date(value) => value.to_string(),
        Cell::Double(value) => float(zmij::Buffer::new().format(value)),
        Cell::Float(value) => float(zmij::Buffer::new().format(value)),
        Cell::Bytes(bytes) => BASE64_STANDARD.encode(bytes),
        Cell::List(_) | Cell::Map(_) => {
            let mut json = String::new();
            cell(&mut json, value);
            json
        }
    }
}

/// The text of a cell that should hold JSON. Nothing for bytes that are not UTF-8.
pub fn source(value: Cell<'_>) -> Option<Cow<'_, [u16]>> {
    match value {
        Cell::Text(units) | Cell::Json(units) => Some(units.into()),
        Cell::Bytes(bytes) => text::decode_utf8(bytes).map(Cow::from),
        _ => Some(text::utf16(&plain(value)).into()),
    }
}
