//! The values of JSON strings that have passed the parser. Libraries decode to UTF-8, which cannot
//! hold a lone surrogate and would have to be converted back.

use std::borrow::Cow;

const BACKSLASH: u16 = b'\\' as u16;

/// Appends the value of the text between a string's quotes.
pub fn unescape_into(out: &mut Vec<u16>, escaped: &[u16]) {
    let start = out.len();
    out.resize(start + escaped.len() + BLOCK, 0);
    let length = unescape_to(&mut out[start..], escaped);
    out.truncate(start + length);
}

/// Units that are searched and copied at once, which the compiler turns into vector instructions.
const BLOCK: usize = 16;

fn unescape_to(out: &mut [u16], mut rest: &[u16]) -> usize {
    let mut length = 0;
    loop {
        match *rest {
            [] => return length,
            [BACKSLASH, 0x75, a, b, c, d, ref after @ ..] => {
                let nibble = |digit: u16| (digit & 0xf) + 9 * (digit >> 6);
                out[length] = nibble(a) << 12 | nibble(b) << 8 | nibble(c) << 4 | nibble(d);
                (length, rest) = (length + 1, after);
            }
            [BACKSLASH, letter, ref after @ ..] => {
                out[length] = match letter as u8 {
                    b'b' => 0x8,
                    b't' => 0x9,
                    b'n' => 0xa,
                    b'f' => 0xc,
                    b'r' => 0xd,
                    _ => letter,
                };
                (length, rest) = (length + 1, after);
            }
            [first, ref after @ ..] => match rest.first_chunk::<BLOCK>() {
                Some(block) => {
                    out[length..length + BLOCK].copy_from_slice(block);
                    let marks = block.map(|unit| u8::from(unit == BACKSLASH));
                    let plain = u128::from_le_bytes(marks).trailing_zeros() as usize / 8;
                    (length, rest) = (length + plain, &rest[plain..]);
                }
                None => {
                    out[length] = first;
                    (length, rest) = (length + 1, after);
                }
            },
        }
    }
}

pub fn unescape(escaped: &[u16]) -> Cow<'_, [u16]> {
    if !escaped.contains(&BACKSLASH) {
        return escaped.into();
    }
    let mut value = Vec::new();
    unescape_into(&mut value, escaped);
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
    let mut text = String::new();
    for decoded in char::decode_utf16(value.iter().copied()) {
        match decoded {
            Ok(c) => text.push(c),
            Err(lone) => text += &format!("\\u{:04x}", lone.unpaired_surrogate()),
        }
    }
    crate::text::utf16(&text).into()
}
