//! The top-level fields of a document, as typed values.

use std::borrow::Cow;

use crate::narrowed::Narrowed;
use crate::reader::{Dialect, Invalid, Literal, MAX_DEPTH, Reader, Visitor};
use crate::strings;
use crate::text::{self, Span};
use crate::wrapped::Wrapped;

#[derive(Debug, PartialEq)]
pub struct Field<'a> {
    pub name: Cow<'a, [u16]>,
    pub value: Value<'a>,
    /// Where the value stands in the document.
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Boolean(bool),
    Int32(i32),
    Int64(i64),
    Double(f64),
    /// Also an ObjectId, a Decimal128, a symbol and code.
    Text(Cow<'a, [u16]>),
    Bytes(Vec<u8>),
    /// Milliseconds since 1970, also of a BSON timestamp.
    Date(i64),
    /// A sub-document, an array, or another value with parts, such as a regex.
    Compound,
}

/// Checks the whole text. Nothing if it is no document.
pub fn fields<'a>(document: &'a [u16], reader: &mut Reader) -> Result<Option<Vec<Field<'a>>>, Invalid> {
    let mut collector =
        Collector { text: document, fields: Vec::with_capacity(8), name: 0..0, depth: 0, is_document: false };
    // The document around a payload takes one level.
    reader.visit_in(Dialect::Extended, document, MAX_DEPTH + 1, &mut collector)?;
    Ok(collector.is_document.then_some(collector.fields))
}

/// Whether a value is a sub-document, as opposed to an array or a wrapper.
pub fn is_document(value: &[u16]) -> bool {
    let mut inside = value.iter().skip(1).skip_while(|&&unit| unit <= 0x20);
    let may_wrap = inside.next() == Some(&b'"'.into()) && inside.next() == Some(&b'$'.into());
    let wraps = || {
        let mut narrowed = Narrowed::default();
        narrowed.load(value);
        Wrapped::at(narrowed.bytes(), 0).is_some()
    };
    value.first() == Some(&b'{'.into()) && !(may_wrap && wraps())
}

struct Collector<'a> {
    text: &'a [u16],
    fields: Vec<Field<'a>>,
    name: Span,
    depth: usize,
    is_document: bool,
}

impl<'a> Collector<'a> {
    #[inline(always)]
    fn is_at_field(&self) -> bool {
        self.depth == 1 && self.is_document
    }

    fn string(&self, inside: Span) -> Cow<'a, [u16]> {
        strings::unescape(&self.text[inside])
    }

    fn add(&mut self, value: Value<'a>, span: Span) {
        self.fields.push(Field { name: self.string(self.name.clone()), value, span });
    }

    #[inline(never)]
    fn add_literal(&mut self, literal: Literal, span: Span) {
        let value = match literal {
            Literal::Null => Value::Null,
            Literal::Boolean(value) => Value::Boolean(value),
            Literal::String => Value::Text(self.string(span.start + 1..span.end - 1)),
            Literal::Integer(_) | Literal::Float(_) | Literal::Number => {
                number(&text::string(&self.text[span.clone()]))
            }
        };
        self.add(value, span);
    }
}

fn number(digits: &str) -> Value<'static> {
    let integer = digits.parse().map(Value::Int32).or_else(|_| digits.parse().map(Value::Int64));
    integer.unwrap_or_else(|_| Value::Double(digits.parse().expect("what the parser takes is a Rust float")))
}

impl Visitor for Collector<'_> {
    /// Where the container starts.
    type Frame = usize;

    fn restart(&mut self) {
        self.fields.clear();
        self.depth = 0;
    }

    #[inline(always)]
    fn open(&mut self, is_object: bool, start: usize) -> usize {
        self.is_document |= is_object && self.depth == 0;
        self.depth += 1;
        start
    }

    #[inline(always)]
    fn key(&mut self, _: &mut usize, _: &Narrowed, key: Span) {
        if self.depth == 1 {
            self.name = key;
        }
    }

    #[inline(always)]
    fn literal(&mut self, literal: Literal, _: &Narrowed, span: Span) {
        if self.is_at_field() {
            self.add_literal(literal, span);
        }
    }

    fn wrapped(&mut self, wrapped: Wrapped, _: &Narrowed, span: Span) {
        if !self.is_at_field() {
            return;
        }
        let value = match wrapped {
            Wrapped::Undefined => Value::Null,
            Wrapped::Int32(value) => Value::Int32(value),
            Wrapped::Int64(value) => Value::Int64(value),
            Wrapped::Double { value, .. } => Value::Double(value),
            Wrapped::Decimal(inside) | Wrapped::ObjectId(inside) | Wrapped::Code(inside) | Wrapped::Symbol(inside) => {
                Value::Text(self.string(inside))
            }
            Wrapped::Binary { bytes, .. } => Value::Bytes(bytes),
            Wrapped::Date(millis) => Value::Date(millis),
            Wrapped::Timestamp { seconds, .. } => Value::Date(i64::from(seconds) * 1000),
            Wrapped::Regex { .. } | Wrapped::MinKey | Wrapped::MaxKey => Value::Compound,
        };
        self.add(value, span);
    }

    #[inline(always)]
    fn close(&mut self, &mut start: &mut usize, end: usize) {
        self.depth -= 1;
        if self.is_at_field() {
            self.add(Value::Compound, start..end);
        }
    }
}
