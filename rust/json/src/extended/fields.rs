//! The top-level fields of a document, as typed values.

use std::borrow::Cow;

use jiter::{Jiter, JiterError, JsonErrorType, Peek};

use super::brackets::end_of_container;
use crate::narrowed::{Narrowed, span_in};
use crate::reader::{Invalid, Reader};
use crate::strings;
use crate::text::Span;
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

/// Nothing if the text is no object. What is inside a [`Value::Compound`] is left for its reader to check.
pub fn fields<'a>(document: &'a [u16], reader: &mut Reader) -> Result<Option<Vec<Field<'a>>>, Invalid> {
    let narrowed = reader.narrow(document)?;
    let narrow = narrowed.bytes();
    let string = |inside: Span| {
        if narrowed.escapes.is_empty() { document[inside].into() } else { strings::unescape(&document[inside]) }
    };
    // The parser cannot jump, so a new one starts after each container, at `base`.
    let (mut base, mut parser) = (0, Jiter::new(narrow));
    let invalid =
        |base: usize| move |error: JiterError| Invalid::from(JiterError { index: base + error.index, ..error });
    if parser.peek()? != Peek::Object {
        return Ok(None);
    }
    let mut fields = Vec::with_capacity(8);
    let mut key = parser.next_object_bytes()?.map(|key| span_in(narrow, key));
    while let Some(name) = key {
        let peek = parser.peek().map_err(invalid(base))?;
        let start = base + parser.current_index();
        let value = if let Peek::Object | Peek::Array = peek {
            let wrapped = if peek == Peek::Object { Wrapped::at(narrow, start) } else { None };
            let unclosed = Invalid::Syntax { problem: JsonErrorType::EofWhileParsingValue, at: narrow.len() };
            base = end_of_container(narrow, start).ok_or(unclosed)?;
            parser = Jiter::new(&narrow[base..]);
            wrapped.map_or(Value::Compound, |wrapped| unwrapped(wrapped, string))
        } else {
            parser = parser.with_allow_inf_nan();
            match peek {
                Peek::Null => parser.known_null().map(|()| Value::Null),
                Peek::True | Peek::False => parser.known_bool(peek).map(Value::Boolean),
                Peek::String => parser.known_bytes().map(|inside| Value::Text(string(span_in(narrow, inside)))),
                _ => parser.known_number_bytes(peek).map(number),
            }
            .map_err(invalid(base))?
        };
        fields.push(Field { name: string(name), value, span: start..base + parser.current_index() });
        key = parser.next_key_bytes().map_err(invalid(base))?.map(|key| span_in(narrow, key));
    }
    parser.finish().map_err(invalid(base))?;
    Ok(Some(fields))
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

fn number(digits: &[u8]) -> Value<'static> {
    let digits = String::from_utf8_lossy(digits);
    let integer = digits.parse().map(Value::Int32).or_else(|_| digits.parse().map(Value::Int64));
    integer.unwrap_or_else(|_| Value::Double(digits.parse().expect("what the parser takes is a Rust float")))
}

fn unwrapped<'a>(wrapped: Wrapped, string: impl Fn(Span) -> Cow<'a, [u16]>) -> Value<'a> {
    match wrapped {
        Wrapped::Undefined => Value::Null,
        Wrapped::Int32(value) => Value::Int32(value),
        Wrapped::Int64(value) => Value::Int64(value),
        Wrapped::Double { value, .. } => Value::Double(value),
        Wrapped::Decimal(inside) | Wrapped::ObjectId(inside) | Wrapped::Code(inside) | Wrapped::Symbol(inside) => {
            Value::Text(string(inside))
        }
        Wrapped::Binary { bytes, .. } => Value::Bytes(bytes),
        Wrapped::Date(millis) => Value::Date(millis),
        Wrapped::Timestamp { seconds, .. } => Value::Date(i64::from(seconds) * 1000),
        Wrapped::Regex { .. } | Wrapped::MinKey | Wrapped::MaxKey => Value::Compound,
    }
}
