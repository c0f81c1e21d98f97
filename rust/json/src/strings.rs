//! The values of single JSON strings, from a text that has passed the parser.

use std::borrow::Cow;

use crate::escapes;
use crate::narrowed::Narrowed;

/// The value of the text between a string's quotes.
pub fn unescape(escaped: &[u16]) -> Cow<'_, [u16]> {
    if !escaped.contains(&b'\\'.into()) {
        return escaped.into();
    }
    let (mut narrowed, mut value) = (Narrowed::default(), Vec::new());
    narrowed.load(escaped);
    escapes::resolve(&mut value, escaped, 0..escaped.len(), &mut &narrowed.escapes[..]);
    value.into()
}

/// What stands between the quotes, if `value` is a string.
pub fn inside_quotes(value: &[u16]) -> Option<&[u16]> {
    match value {
        [0x22, inside @ .., _] => Some(inside),
        _ => None,
    }
}

/// A string's value as text that will be written as UTF-8. A lone surrogate has no such form and
/// would become '?', so it stays an escape.
pub fn bare(escaped: &[u16]) -> Cow<'_, [u16]> {
    let value = unescape(escaped);
    if encoding_rs::mem::utf16_valid_up_to(&value) == value.len() {
        return value;
    }
    crate::text::utf16(&with_lone_surrogates_escaped(&value)).into()
}

pub fn with_lone_surrogates_escaped(value: &[u16]) -> String {
    let mut text = String::with_capacity(value.len());
    for decoded in char::decode_utf16(value.iter().copied()) {
        match decoded {
            Ok(c) => text.push(c),
            Err(lone) => text += &format!("\\u{:04x}", lone.unpaired_surrogate()),
        }
    }
    text
}
