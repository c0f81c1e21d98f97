//! A text as a flat list of tokens, for readers that take its values in an order of their own.
//! Nothing is decoded until it is asked for.

use std::borrow::Cow;
use std::cell::Cell;

use crate::escapes::{self, Escape};
use crate::reader::PARSER_DIGITS;
use crate::{Invalid, Literal, MAX_DEPTH, Narrowed, Reader, Span, Visitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

/// A key or a value. What a container holds follows it.
struct Token {
    kind: Kind,
    /// The narrowed text has this token's value as it is.
    is_plain: bool,
    /// On an object: some keys look alike. On a key: a later one replaces it.
    repeats: Cell<bool>,
    /// Without a string's quotes.
    start: u32,
    end: u32,
    /// The first token that is no part of this one.
    next: u32,
    /// How many elements or members a container has.
    count: Cell<u32>,
}

/// Reads texts into tokens, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct Tokenizer {
    reader: Reader,
    list: List,
}

impl Tokenizer {
    pub fn read<'a>(&'a mut self, text: &'a [u16]) -> Result<Document<'a>, Invalid> {
        self.reader.visit(text, MAX_DEPTH, &mut self.list)?;
        let narrowed = self.reader.narrowed();
        let narrow = str::from_utf8(narrowed.bytes()).expect("a narrowed text is ASCII");
        Ok(Document { text, narrow, escapes: &narrowed.escapes, tokens: &self.list.tokens, depth: self.list.deepest })
    }

    pub fn capacity(&self) -> usize {
        self.reader.capacity() + self.list.tokens.capacity() * size_of::<Token>()
    }
}

#[derive(Default)]
struct List {
    tokens: Vec<Token>,
    /// No unit between the last string and this place is hidden.
    plain_until: usize,
    depth: usize,
    deepest: usize,
}

struct Container {
    token: usize,
    count: u32,
    /// A bit for each key, chosen by its length and its ends. Keys with different bits differ.
    key_bits: u64,
    repeats: bool,
}

impl List {
    #[inline(always)]
    fn push(&mut self, kind: Kind, is_plain: bool, span: Span) {
        let (start, end, next) = (span.start as u32, span.end as u32, self.tokens.len() as u32 + 1);
        self.tokens.push(Token { kind, is_plain, repeats: Cell::new(false), start, end, next, count: Cell::new(0) });
    }

    #[inline(always)]
    fn is_plain(&mut self, narrowed: &Narrowed, string: &Span) -> bool {
        if self.plain_until < string.end {
            self.plain_until = narrowed.next_hidden(string.start);
        }
        self.plain_until >= string.end
    }
}

impl Visitor for List {
    type Frame = Container;

    fn restart(&mut self) {
        self.tokens.clear();
        (self.plain_until, self.depth, self.deepest) = (0, 0, 0);
    }

    #[inline(always)]
    fn open(&mut self, is_object: bool, start: usize) -> Container {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        self.push(if is_object { Kind::Object } else { Kind::Array }, false, start..start);
        Container { token: self.tokens.len() - 1, count: 0, key_bits: 0, repeats: false }
    }

    #[inline(always)]
    fn key(&mut self, object: &mut Container, narrowed: &Narrowed, key: Span) {
        let is_plain = self.is_plain(narrowed, &key);
        let [first, last] = [key.start, key.end - 1].map(|at| usize::from(narrowed.bytes()[at]));
        let bit = 1 << ((key.len() * 11 + first * 5 + last) % 64);
        object.repeats |= !is_plain || object.key_bits & bit != 0;
        object.key_bits |= bit;
        object.count += 1;
        self.push(Kind::String, is_plain, key);
    }

    #[inline(always)]
    fn element(&mut self, array: &mut Container) {
        array.count += 1;
    }

    #[inline(always)]
    fn literal(&mut self, literal: Literal, narrowed: &Narrowed, span: Span) {
        match literal {
            Literal::Null => self.push(Kind::Null, true, span),
            Literal::Boolean(_) => self.push(Kind::Boolean, true, span),
            Literal::String => {
                let inside = span.start + 1..span.end - 1;
                let is_plain = self.is_plain(narrowed, &inside);
                self.push(Kind::String, is_plain, inside);
            }
            // The reader rewrites the longest numbers in the narrowed text.
            _ => self.push(Kind::Number, span.len() < PARSER_DIGITS, span),
        }
    }

    #[inline(always)]
    fn close(&mut self, container: &mut Container, end: usize) {
        self.depth -= 1;
        let next = self.tokens.len() as u32;
        let token = &mut self.tokens[container.token];
        (token.end, token.next) = (end as u32, next);
        (token.count, token.repeats) = (container.count.into(), container.repeats.into());
    }
}

/// A text that is JSON.
pub struct Document<'a> {
    text: &'a [u16],
    narrow: &'a str,
    escapes: &'a [Escape],
    tokens: &'a [Token],
    depth: usize,
}

impl Document<'_> {
    pub fn root(&self) -> Value<'_> {
        Value { document: self, token: &self.tokens[0] }
    }

    /// How many containers stand around the innermost value.
    pub fn depth(&self) -> usize {
        self.depth
    }
}

/// A value of a document, or a key, which is a string.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: &'a Document<'a>,
    token: &'a Token,
}

impl<'a> Value<'a> {
    #[inline(always)]
    fn span(self) -> Span {
        self.token.start as usize..self.token.end as usize
    }

    /// Tells this value from the others of its document.
    #[inline]
    pub fn index(self) -> u32 {
        ((std::ptr::from_ref(self.token).addr() - self.document.tokens.as_ptr().addr()) / size_of::<Token>()) as u32
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.token.kind
    }

    /// The units of the text, without a string's quotes.
    pub fn as_written(self) -> &'a [u16] {
        &self.document.text[self.span()]
    }

    #[inline]
    pub fn as_boolean(self) -> Option<bool> {
        (self.kind() == Kind::Boolean).then(|| self.span().len() == "true".len())
    }

    /// The bytes of a literal that is ASCII and has no escape, as most are.
    #[inline(always)]
    pub fn as_plain(self) -> Option<&'a [u8]> {
        self.token.is_plain.then(|| &self.document.narrow.as_bytes()[self.span()])
    }

    /// A string's value, with U+FFFD for a lone surrogate, or a number as it is written.
    #[inline(always)]
    pub fn text(self) -> Cow<'a, str> {
        if self.token.is_plain { self.document.narrow[self.span()].into() } else { self.decoded().into() }
    }

    #[inline(never)]
    fn decoded(self) -> String {
        crate::text::string(self.units(&mut Vec::new()))
    }

    /// A string's value, which is put together in `buffer` if it has escapes.
    pub fn units<'b>(self, buffer: &'b mut Vec<u16>) -> &'b [u16]
    where
        'a: 'b,
    {
        let Token { start, end, .. } = *self.token;
        let all = self.document.escapes;
        let mut escapes = &all[all.partition_point(|escape| escape.start < start)..];
        if escapes.first().is_none_or(|escape| escape.start >= end) {
            return self.as_written();
        }
        buffer.clear();
        escapes::resolve(buffer, self.document.text, self.span(), &mut escapes);
        buffer
    }

    /// The elements of an array.
    #[inline]
    pub fn elements(self) -> Elements<'a> {
        Elements { document: self.document, next: self.index() + 1, left: self.token.count.get() }
    }

    /// The keys and values of an object. Of repeated keys only the last counts.
    #[inline]
    pub fn members(self) -> Members<'a> {
        if self.token.repeats.get() {
            self.mark_replaced_keys();
        }
        self.members_with_repeats()
    }

    /// Quicker than [`Self::members`], for a reader that lets a later member replace an earlier one.
    #[inline]
    pub fn members_with_repeats(self) -> Members<'a> {
        Members(self.elements())
    }

    #[inline(never)]
    fn mark_replaced_keys(self) {
        let object = self.token;
        let replace = |earlier: Self| {
            earlier.token.repeats.set(true);
            object.count.update(|count| count - 1);
        };
        let keys = self.members_with_repeats().map(|(key, _)| key);
        if keys.len() <= 8 && keys.clone().all(|key| key.token.is_plain) {
            let mut later = keys;
            while let Some(key) = later.next() {
                if later.clone().any(|other| other.as_plain() == key.as_plain()) {
                    replace(key);
                }
            }
        } else {
            let (mut last, mut buffer) = (hashbrown::HashMap::with_capacity(keys.len()), Vec::new());
            for key in keys {
                let name: Cow<'_, [u16]> =
                    if key.token.is_plain { key.as_written().into() } else { key.units(&mut buffer).to_vec().into() };
                last.insert(name, key).map(replace);
            }
        }
        object.repeats.set(false);
    }
}

#[derive(Clone)]
pub struct Elements<'a> {
    document: &'a Document<'a>,
    next: u32,
    left: u32,
}

impl<'a> Elements<'a> {
    #[inline(always)]
    fn step(&mut self) -> Value<'a> {
        let token = &self.document.tokens[self.next as usize];
        self.next = token.next;
        Value { document: self.document, token }
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        self.left = self.left.checked_sub(1)?;
        Some(self.step())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Elements<'_> {}

#[derive(Clone)]
pub struct Members<'a>(Elements<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (Value<'a>, Value<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.left = self.0.left.checked_sub(1)?;
        loop {
            let (key, value) = (self.0.step(), self.0.step());
            if !key.token.repeats.get() {
                return Some((key, value));
            }
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Members<'_> {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::utf16;

    fn shown(value: Value<'_>) -> String {
        match value.kind() {
            Kind::Array => format!("[{}]", value.elements().map(shown).collect::<Vec<_>>().join(" ")),
            Kind::Object => {
                let members = value.members().map(|(key, value)| format!("{}={}", key.text(), shown(value)));
                format!("{{{}}}", members.collect::<Vec<_>>().join(" "))
            }
            _ => value.text().into(),
        }
    }

    fn read(text: &str) -> String {
        shown(Tokenizer::default().read(&utf16(text)).unwrap().root())
    }

    #[test]
    fn values_are_decoded() {
        let text = "\u{feff} [1.50, true, null, {\"é\": [[], {}], \"\": \"a\\n\\ud83d\"}, \"語\", \"x\"]";
        assert_eq!(read(text), "[1.50 true null {é=[[] {}] =a\n\u{fffd}} 語 x]");
        let long = "7".repeat(5000);
        assert_eq!(read(&long), long);
    }

    #[test]
    fn the_last_of_repeated_keys_counts() {
        assert_eq!(read(r#"{"a":1,"b":2,"a":[3],"a":4}"#), "{b=2 a=4}");
        assert_eq!(read(r#"{"a":1,"\u0061":2,"\ud800":3,"\ud801":4}"#), "{a=2 \u{fffd}=3 \u{fffd}=4}");
    }
}
