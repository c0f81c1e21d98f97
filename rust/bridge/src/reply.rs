//! The words and chars of a reply.

use outbox_router_core::input::Path;

use crate::codes::Expr;

/// Stands for a missing id or index.
pub const NONE: u32 = u32::MAX;
const TIMESTAMP_PATH: u32 = u32::MAX - 1;

#[derive(Default)]
pub struct Reply {
    pub words: Vec<u32>,
    pub chars: Vec<u16>,
}

impl Reply {
    pub fn clear(&mut self) {
        self.words.clear();
        self.chars.clear();
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, words: [u32; N]) {
        self.words.extend_from_slice(&words);
    }

    pub fn put_count(&mut self, count: usize) {
        self.put([count as u32]);
    }

    pub fn put_long(&mut self, value: i64) {
        self.put([value as u32, (value >> 32) as u32]);
    }

    pub fn put_text(&mut self, text: &str) {
        let offset = self.chars.len();
        self.chars.resize(offset + text.len(), 0);
        let length = encoding_rs::mem::convert_str_to_utf16(text, &mut self.chars[offset..]);
        self.chars.truncate(offset + length);
        self.put([offset as u32, length as u32]);
    }

    pub fn put_path(&mut self, path: Option<Path>) {
        self.put(match path {
            None => [NONE, NONE],
            Some(Path::Timestamp) => [TIMESTAMP_PATH, NONE],
            Some(Path::Field(field)) => [field as u32, NONE],
            Some(Path::Nested(outer, inner)) => [outer as u32, inner as u32],
        });
    }

    /// Adds to the chars, and gives offset and length.
    pub fn store(&mut self, units: &[u16]) -> [u32; 2] {
        let offset = self.chars.len();
        self.chars.extend_from_slice(units);
        [offset as u32, units.len() as u32]
    }

    pub fn text_expr(&mut self, text: &str) {
        self.put([Expr::Text as u32]);
        self.put_text(text);
    }

    pub fn long_expr(&mut self, value: i64) {
        self.put([Expr::Long as u32]);
        self.put_long(value);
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

    pub fn text_list_expr(&mut self, texts: &[&str]) {
        self.list_expr(texts.len());
        texts.iter().for_each(|text| self.text_expr(text));
    }
}
