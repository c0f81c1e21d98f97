//! The objects of Extended JSON that stand for one BSON value. Users' own objects may have keys that start with `$` too, so only
//! the very forms that the connector writes count.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiter::{Jiter, Peek};

use crate::instant;
use crate::narrowed::span_in;
use crate::text::Span;

/// A span is what stands between a string's quotes, escapes and all.
#[derive(Debug, PartialEq)]
pub enum Wrapped {
    Int32(i32),
    Int64(i64),
    Double {
        value: f64,
        digits: Span,
    },
    Decimal(Span),
    ObjectId(Span),
    /// Milliseconds since 1970.
    Date(i64),
    Timestamp {
        seconds: u32,
        increment: u32,
    },
    Binary {
        bytes: Vec<u8>,
        base64: Span,
        subtype: u8,
    },
    Regex {
        pattern: Span,
        options: Span,
    },
    Code(Span),
    Symbol(Span),
    Undefined,
    MinKey,
    MaxKey,
}

impl Wrapped {
    /// The value that the object at `start` of a narrowed text stands for.
    #[inline(always)]
    pub(crate) fn at(narrow: &[u8], start: usize) -> Option<Self> {
        if !narrow[start + 1..].trim_ascii_start().starts_with(b"\"$") {
            return None;
        }
        Lookahead { narrow, parser: Jiter::new(&narrow[start..]) }.wrapper()
    }
}

/// Reads no deeper than two levels, so no part of a text is read more than a few times.
struct Lookahead<'a> {
    narrow: &'a [u8],
    parser: Jiter<'a>,
}

impl<'a> Lookahead<'a> {
    #[inline(never)]
    fn wrapper(&mut self) -> Option<Wrapped> {
        let key = span_in(self.narrow, self.parser.next_object_bytes().ok()??);
        let wrapped = match &self.narrow[key] {
            b"$numberInt" => Wrapped::Int32(self.quoted_integer()?.try_into().ok()?),
            b"$numberLong" => Wrapped::Int64(self.quoted_integer()?),
            b"$numberDouble" => {
                let digits = self.quoted_number()?;
                Wrapped::Double { value: self.ascii(&digits)?.parse().ok()?, digits }
            }
            b"$numberDecimal" => Wrapped::Decimal(self.quoted_number()?),
            b"$oid" => Wrapped::ObjectId(self.string().filter(|id| self.is_hex(id, 24))?),
            b"$date" => Wrapped::Date(self.date()?),
            b"$timestamp" => {
                let (seconds, increment) = self.pair("t", "i", |this| this.integer()?.try_into().ok())?;
                Wrapped::Timestamp { seconds, increment }
            }
            b"$binary" => self.binary()?,
            b"$regex" => Wrapped::Regex { pattern: self.string()?, options: self.next("$options")?.string()? },
            b"$regularExpression" => {
                let (pattern, options) = self.pair("pattern", "options", Self::string)?;
                Wrapped::Regex { pattern, options }
            }
            b"$code" => Wrapped::Code(self.string()?),
            b"$symbol" => Wrapped::Symbol(self.string()?),
            b"$undefined" if self.parser.next_bool().ok()? => Wrapped::Undefined,
            b"$minKey" if self.integer()? == 1 => Wrapped::MinKey,
            b"$maxKey" if self.integer()? == 1 => Wrapped::MaxKey,
            _ => return None,
        };
        self.end(wrapped)
    }

    fn date(&mut self) -> Option<i64> {
        match self.parser.peek().ok()? {
            Peek::String => self.string().and_then(|text| relaxed_date(self.ascii(&text)?)),
            Peek::Object => self.first("$numberLong")?.quoted_integer().and_then(|millis| self.end(millis)),
            _ => self.integer(),
        }
    }

    fn binary(&mut self) -> Option<Wrapped> {
        let (base64, subtype) = match self.parser.peek().ok()? {
            Peek::Object => self.pair("base64", "subType", Self::string)?,
            _ => (self.string()?, self.next("$type")?.string()?),
        };
        let subtype = self.ascii(&subtype).filter(|_| self.is_hex(&subtype, 2))?;
        let bytes = BASE64_STANDARD.decode(&self.narrow[base64.clone()]).ok()?;
        Some(Wrapped::Binary { bytes, base64, subtype: u8::from_str_radix(subtype, 16).ok()? })
    }

    /// An object of just these two members.
    fn pair<T>(&mut self, first: &str, second: &str, read: impl Fn(&mut Self) -> Option<T>) -> Option<(T, T)> {
        let pair = (read(self.first(first)?)?, read(self.next(second)?)?);
        self.end(pair)
    }

    fn first(&mut self, key: &str) -> Option<&mut Self> {
        (self.parser.next_object_bytes().ok()?? == key.as_bytes()).then_some(self)
    }

    fn next(&mut self, key: &str) -> Option<&mut Self> {
        (self.parser.next_key_bytes().ok()?? == key.as_bytes()).then_some(self)
    }

    fn end<T>(&mut self, read: T) -> Option<T> {
        self.parser.next_key_bytes().ok()?.is_none().then_some(read)
    }

    fn string(&mut self) -> Option<Span> {
        Some(span_in(self.narrow, self.parser.next_bytes().ok()?))
    }

    fn integer(&mut self) -> Option<i64> {
        let number = self.parser.next_number_bytes().ok()?;
        str::from_utf8(number).ok()?.parse().ok()
    }

    fn quoted_integer(&mut self) -> Option<i64> {
        let digits = self.quoted_number()?;
        self.ascii(&digits).filter(|&digits| digits != "-0")?.parse().ok()
    }

    /// A string that holds a JSON number or names one that is not finite.
    fn quoted_number(&mut self) -> Option<Span> {
        let digits = self.string()?;
        match &self.narrow[digits.clone()] {
            b"NaN" | b"Infinity" | b"-Infinity" => Some(digits),
            number => (Jiter::new(number).next_number_bytes().ok()? == number).then_some(digits),
        }
    }

    fn ascii(&self, span: &Span) -> Option<&'a str> {
        str::from_utf8(&self.narrow[span.clone()]).ok()
    }

    fn is_hex(&self, span: &Span, length: usize) -> bool {
        span.len() == length && self.narrow[span.clone()].iter().all(u8::is_ascii_hexdigit)
    }
}

/// The milliseconds of `2026-07-30T08:45:35.263Z`, with up to three digits after the point.
fn relaxed_date(text: &str) -> Option<i64> {
    const PATTERN: &[u8] = b"0000-00-00T00:00:00.000";
    let fits = |(byte, &wanted): (u8, &u8)| if wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted };
    let civil = text.strip_suffix('Z').filter(|civil| (19..=PATTERN.len()).contains(&civil.len()))?;
    instant::parse(text).filter(|_| civil.bytes().zip(PATTERN).all(fits))?.as_millis().try_into().ok()
}
