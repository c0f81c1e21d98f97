//! The values of a text, flat and in the order of the text. A container is followed by what it holds.

use crate::text::Span;

#[derive(Debug, Default)]
pub struct Tape {
    pub tokens: Vec<Token>,
    /// The strings that do not stand in the source as they are, end to end.
    pub texts: Vec<u16>,
    /// Whether a number stands as a string, since no type carries it.
    pub has_numbers_as_text: bool,
}

/// One value. It is kept as plain numbers, so that a tape can be copied without a branch.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The index of the value's node in the shape.
    pub node: u32,
    pub kind: TokenKind,
    /// As its kind describes it. The first of two numbers is in the low half.
    pub data: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Null,
    /// 0 or 1.
    Boolean,
    Int,
    Long,
    /// Its bits.
    Double,
    /// A string: its start and end in the source.
    Slice,
    /// A string: its start and end in the tape's texts.
    Text,
    /// Digits, to be brought to the scale of their type: start and end in the tape's texts.
    Decimal,
    /// Milliseconds since 1970.
    Date,
    /// The start and end of their base64 in the source.
    Bytes,
    /// The count of its members.
    Object,
    /// The count of its elements.
    Array,
    /// A member that the settings leave out.
    Omitted,
}

/// A token, read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item<'a> {
    Null,
    Boolean(bool),
    Int(i32),
    Long(i64),
    Double(f64),
    Text(&'a [u16]),
    Decimal(&'a [u16]),
    Date(i64),
    Base64(&'a [u16]),
    Object { members: usize },
    Array { elements: usize },
    Omitted,
}

impl Token {
    #[inline(always)]
    pub(super) fn span_data(span: Span) -> u64 {
        span.start as u64 | (span.end as u64) << 32
    }

    pub fn span(self) -> Span {
        self.data as u32 as usize..(self.data >> 32) as usize
    }
}

impl Tape {
    /// `source` is the text that was expanded.
    pub fn item<'a>(&'a self, token: Token, source: &'a [u16]) -> Item<'a> {
        match token.kind {
            TokenKind::Null => Item::Null,
            TokenKind::Boolean => Item::Boolean(token.data != 0),
            TokenKind::Int => Item::Int(token.data as i32),
            TokenKind::Long => Item::Long(token.data as i64),
            TokenKind::Double => Item::Double(f64::from_bits(token.data)),
            TokenKind::Slice => Item::Text(&source[token.span()]),
            TokenKind::Text => Item::Text(&self.texts[token.span()]),
            TokenKind::Decimal => Item::Decimal(&self.texts[token.span()]),
            TokenKind::Date => Item::Date(token.data as i64),
            TokenKind::Bytes => Item::Base64(&source[token.span()]),
            TokenKind::Object => Item::Object { members: token.data as usize },
            TokenKind::Array => Item::Array { elements: token.data as usize },
            TokenKind::Omitted => Item::Omitted,
        }
    }
}

/// Adds to a tape's texts, and gives the data of a token for it.
pub(super) fn store(texts: &mut Vec<u16>, text: &str) -> u64 {
    let start = texts.len();
    texts.extend(text.encode_utf16());
    Token::span_data(start..texts.len())
}
