//! Strings and keys, written as JSON.

use crate::text;

/// Long texts are written in pieces of this many units, so that no step copies all of one.
const PIECE: usize = 16 << 10;

pub fn string(out: &mut String, value: &str) {
    out.push_str(&quoted(value));
}

fn quoted(value: &str) -> String {
    serde_json::to_string(value).expect("a string is always JSON")
}

/// As [`string`], with lone surrogates as escapes.
pub fn units(out: &mut String, mut rest: &[u16]) {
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
