//! The escapes of JSON strings. They are found once and hidden from the parser, which would refuse
//! lone surrogates and decode into UTF-8, only for that to be converted back.

use wide::u8x16;

use crate::text::Span;

/// What stands in the narrowed text for a unit that is not its own value.
pub const HIDDEN: u8 = 0x7f;

const BLOCK: usize = 64;
/// Bytes after a text that [`hide`] may use.
pub const PADDING: usize = BLOCK + 8;
/// Units copied at once between two escapes. Copying too many is quicker than counting them out.
pub const RUN: usize = 32;
/// Above any unit, however it is shifted.
const INVALID: u32 = u32::MAX;

const fn table(letters: &[u8], values: &[u8]) -> [u32; 256] {
    let mut table = [INVALID; 256];
    let mut index = 0;
    while index < letters.len() {
        table[letters[index] as usize] = values[index] as u32;
        index += 1;
    }
    table
}

static LETTERS: [u32; 256] = table(b"\"\\/bfnrt", b"\"\\/\x08\x0c\n\r\t");
static DIGITS: [u32; 256] =
    table(b"0123456789abcdefABCDEF", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 10, 11, 12, 13, 14, 15]);

/// An escape of a text.
#[derive(Clone, Copy)]
pub struct Escape {
    pub start: u32,
    unit: u16,
    length: u16,
}

/// Reads the bytes from a backslash on, without a branch on which kind of escape they are.
#[inline(always)]
fn read(start: usize, [_, letter, digits @ ..]: &[u8; 6]) -> Option<Escape> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|at| DIGITS[usize::from(digits[at])]);
    let is_long = *letter == b'u';
    let unit = std::hint::select_unpredictable(is_long, a << 12 | b << 8 | c << 4 | d, LETTERS[usize::from(*letter)]);
    Some(Escape { start: start as u32, unit: unit.try_into().ok()?, length: 2 + 4 * u16::from(is_long) })
}

/// Lists and hides the escapes, up to an invalid one, which the parser is left to report.
/// `narrow` ends with the padding.
#[inline(never)]
pub fn hide(narrow: &mut [u8], escapes: &mut Vec<Escape>) {
    let end = narrow.len() - PADDING;
    narrow[end..].fill(b' ');
    let mut block = 0;
    while block < end {
        let Some(bytes) = narrow[block..].first_chunk_mut::<PADDING>() else { return };
        let (lanes, _) = bytes[..BLOCK].as_chunks::<16>();
        let backslashes = |&lane| u64::from(u8x16::from_array(lane).simd_eq(u8x16::splat(b'\\')).to_bitmask());
        let mut found = lanes.iter().rev().fold(0, |found, lane| found << 16 | backslashes(lane));
        while found != 0 {
            let offset = found.trailing_zeros() as usize;
            let Some(escaped) = bytes[offset..].first_chunk_mut() else { return };
            let Some(escape) = read(block + offset, escaped) else { return };
            escapes.push(escape);
            (escaped[0], escaped[1]) = (HIDDEN, HIDDEN);
            found &= !(0b11 << offset);
        }
        block += BLOCK;
    }
}

/// Appends the value of `text[span]`, and takes its escapes from the front of `escapes`.
pub fn resolve(out: &mut Vec<u16>, text: &[u16], span: Span, escapes: &mut &[Escape]) {
    let mut length = out.len();
    out.resize(length + span.len() + RUN, 0);
    let mut from = span.start;
    let mut rest = *escapes;
    while let [escape, later @ ..] = rest
        && (escape.start as usize) < span.end
    {
        let plain = escape.start as usize - from;
        match text[from..].first_chunk::<RUN>() {
            Some(run) if plain <= RUN => out[length..length + RUN].copy_from_slice(run),
            _ => out[length..length + plain].copy_from_slice(&text[from..from + plain]),
        }
        out[length + plain] = escape.unit;
        length += plain + 1;
        from += plain + usize::from(escape.length);
        rest = later;
    }
    *escapes = rest;
    out.truncate(length);
    out.extend_from_slice(&text[from..span.end]);
}
