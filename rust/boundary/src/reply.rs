//! Writes the words and chars of a reply.

use crate::pool::Pool;
use crate::{Definition, Expr, Id, Level, Moves, Op, Scalar, Status, Verdict};

#[derive(Default)]
pub struct Reply {
    pub words: Vec<u32>,
    pub chars: Vec<u16>,
    pub(crate) pool: Pool,
    answer: Answer,
}

/// Apart until the end: reading a word of which a byte was just written stalls the CPU.
#[derive(Default)]
struct Answer {
    verdict: u32,
    moves: u32,
    topic: Id,
}

impl Reply {
    #[inline(always)]
    pub fn begin(&mut self) {
        self.chars.clear();
        self.words.clear();
        self.words.push(0);
        self.answer = Answer::default();
    }

    /// Takes back every op. The chars stay, since definitions may refer to them.
    pub fn retract(&mut self) {
        self.words.truncate(1);
        self.answer = Answer::default();
    }

    #[inline(always)]
    pub fn finish(&mut self) -> u64 {
        let Answer { verdict, moves, topic } = self.answer;
        let answer = u64::from(moves | verdict << 8) | u64::from(topic) << 32;
        if self.words.len() == 1 && self.pool.unsent.is_empty() {
            return answer;
        }
        self.words.push(Op::End as u32);
        if !self.pool.unsent.is_empty() {
            self.send_definitions();
        }
        answer | Status::Written as u64
    }

    #[cold]
    fn send_definitions(&mut self) {
        self.words[0] = self.words.len() as u32;
        let mut definitions = std::mem::take(&mut self.pool.unsent);
        if definitions.len() <= self.words.capacity() {
            self.words.append(&mut definitions);
        } else {
            // The larger buffer stays, since memory that is new to the process is slow to touch.
            definitions.splice(..0, self.words.iter().copied());
            self.words = definitions;
        }
        self.words.push(Definition::End as u32);
    }

    #[inline(always)]
    pub fn decide(&mut self, verdict: Verdict) {
        self.answer.verdict = verdict as u32;
    }

    #[inline(always)]
    pub fn is_final(&self) -> bool {
        self.answer.verdict != Verdict::Resend as u32
    }

    #[inline(always)]
    pub fn moves(&mut self, columns: Moves) {
        self.answer.moves |= columns as u32;
    }

    #[inline(always)]
    pub fn emit(&mut self, topic: Id) {
        self.decide(Verdict::Emit);
        self.answer.topic = topic;
    }

    #[inline(always)]
    pub fn put<const N: usize>(&mut self, words: [u32; N]) {
        self.words.extend_from_slice(&words);
    }

    /// Puts a word that [`Self::close_count`] will set to the count of words after it.
    pub fn open_count(&mut self) -> usize {
        self.words.push(0);
        self.words.len()
    }

    pub fn close_count(&mut self, opened: usize) {
        self.words[opened - 1] = (self.words.len() - opened) as u32;
    }

    /// Adds to the chars, and gives offset and length.
    pub fn store(&mut self, units: &[u16]) -> [u32; 2] {
        let offset = self.chars.len();
        self.chars.extend_from_slice(units);
        [offset as u32, units.len() as u32]
    }

    pub fn store_str(&mut self, text: &str) -> [u32; 2] {
        let offset = self.chars.len();
        self.chars.resize(offset + text.len(), 0);
        let length = encoding_rs::mem::convert_str_to_utf16(text, &mut self.chars[offset..]);
        self.chars.truncate(offset + length);
        [offset as u32, length as u32]
    }

    pub fn put_str(&mut self, text: &str) {
        let stored = self.store_str(text);
        self.put(stored);
    }

    #[inline(always)]
    pub fn timestamp(&mut self, millis: i64) {
        self.put([Op::Timestamp as u32, millis as u32, (millis >> 32) as u32]);
    }

    pub fn log(&mut self, level: Level, message: &str) {
        self.put([Op::Log as u32, level as u32]);
        self.put_str(message);
    }

    /// Opens a value of this type; an expression must follow.
    #[inline(always)]
    pub fn value(&mut self, scalar: Scalar) {
        let schema = self.scalar_schema(scalar);
        self.put([Op::Value as u32, schema]);
    }

    /// Opens a string header; an expression must follow.
    pub fn string_header(&mut self, name: Id) {
        let schema = self.scalar_schema(Scalar::RequiredString);
        self.put([Op::Header as u32, name, schema]);
    }

    /// Sets a string header in place of any with that name.
    pub fn set_header(&mut self, name: &str, value: &str) {
        let name = self.pooled_str(name);
        self.put([Op::RemoveHeader as u32, name]);
        self.string_header(name);
        self.str_expr(value);
    }

    pub fn text_expr(&mut self, units: &[u16]) {
        let [offset, length] = self.store(units);
        self.put([Expr::Text as u32, offset, length]);
    }

    pub fn str_expr(&mut self, text: &str) {
        self.put([Expr::Text as u32]);
        self.put_str(text);
    }

    /// As [`Self::str_expr`], by the way that needs less heap: Java holds Latin-1 in a byte for each
    /// character, and anything else in two.
    pub fn large_str_expr(&mut self, text: &str) {
        if encoding_rs::mem::is_str_latin1(text) {
            self.put([Expr::FromUtf8 as u32]);
            self.bytes_expr(text.as_bytes());
        } else {
            self.str_expr(text);
        }
    }

    pub fn slice_expr(&mut self, column: Id, part: std::ops::Range<usize>) {
        self.put([Expr::Slice as u32, part.start as u32, part.end as u32, Expr::Column as u32, column]);
    }

    pub fn long_expr(&mut self, value: i64) {
        self.put([Expr::Long as u32, value as u32, (value >> 32) as u32]);
    }

    pub fn bytes_expr(&mut self, bytes: &[u8]) {
        let offset = self.chars.len();
        self.chars.resize(offset + bytes.len().div_ceil(2), 0);
        bytemuck::cast_slice_mut(&mut self.chars[offset..])[..bytes.len()].copy_from_slice(bytes);
        self.put([Expr::Bytes as u32, offset as u32, bytes.len() as u32]);
    }

    /// Opens a list; `count` expressions must follow.
    pub fn list_expr(&mut self, count: usize) {
        self.put([Expr::List as u32, count as u32]);
    }
}
