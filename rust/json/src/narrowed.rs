//! A text as the parser sees it: each UTF-16 unit as one byte, with escapes and all that is not ASCII
//! hidden. That keeps the structure, costs far less than UTF-8, and leaves every offset an index into
//! the real text, which is where values are taken from.

use wide::{i8x16, i16x16, u8x16};

use crate::escapes::{self, Escape, HIDDEN};
use crate::text::Span;

/// Units narrowed in one turn: two vectors, so that a turn does not wait for the one before.
const STEP: usize = 32;

#[derive(Default)]
pub struct Narrowed {
    /// Longer than the text, and never cleared.
    buffer: Vec<u8>,
    length: usize,
    has_hidden: bool,
    pub escapes: Vec<Escape>,
}

impl Narrowed {
    #[inline(never)]
    pub fn load(&mut self, text: &[u16]) {
        self.length = text.len();
        if self.buffer.len() < text.len() + escapes::PADDING {
            self.buffer.resize(text.len() + escapes::PADDING, 0);
        }
        let (mut highest, mut backslashes) = (u8x16::ZERO, u8x16::ZERO);
        let mut narrow = |units: &[u16; STEP], out: &mut [u8; STEP]| {
            // Units from 0x8000 on are negative here, and saturate to bytes above HIDDEN.
            let [a, b] = bytemuck::cast::<_, [i16x16; 2]>(*units)
                .map(|units| bytemuck::cast::<_, u8x16>(i8x16::from_i16x16_saturate(units)).min(u8x16::splat(HIDDEN)));
            highest = highest.max(a.max(b));
            backslashes |= a.simd_eq(u8x16::splat(b'\\')) | b.simd_eq(u8x16::splat(b'\\'));
            *out = bytemuck::cast([a, b]);
        };
        text.as_chunks().0.iter().zip(self.buffer.as_chunks_mut().0).for_each(|(units, out)| narrow(units, out));
        let out = self.buffer[text.len().saturating_sub(STEP)..].first_chunk_mut().expect("the padding is longer");
        match text.last_chunk() {
            Some(units) => narrow(units, out),
            None => {
                let mut units = [0; STEP];
                units[..text.len()].copy_from_slice(text);
                narrow(&units, out);
            }
        }

        self.escapes.clear();
        self.has_hidden = (backslashes | highest.simd_eq(u8x16::splat(HIDDEN))).any();
        if backslashes.any() {
            escapes::hide(&mut self.buffer[..text.len() + escapes::PADDING], &mut self.escapes);
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[..self.length]
    }

    /// Where the first hidden unit from `start` on is, or else the end.
    #[inline]
    pub fn next_hidden(&self, start: usize) -> usize {
        let found = if self.has_hidden { memchr::memchr(HIDDEN, &self.bytes()[start..]) } else { None };
        found.map_or(self.length, |offset| start + offset)
    }

    pub fn capacity(&self) -> usize {
        self.buffer.capacity() + self.escapes.capacity() * size_of::<Escape>()
    }
}

/// With no escape left to decode, the parser's strings are parts of the text.
#[inline(always)]
pub fn span_in(narrow: &[u8], part: &[u8]) -> Span {
    let start = part.as_ptr().addr() - narrow.as_ptr().addr();
    start..start + part.len()
}
