//! Avro's binary encoding back as JSON, in the forms that a payload may have.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use bigdecimal::BigDecimal;
use jiff::SignedDuration;
use jiff::civil::date;
use num_bigint::BigInt;
use outbox_router_json::write;

use super::schema::{Content, Scalar, Schema, Shape, Size, Type, TypeId};
use super::time::{Clock, Time};
use crate::Framing;

impl Schema {
    pub fn decode(&self, body: &[u8], framing: Framing) -> Option<String> {
        let mut reader = Reader { types: &self.types, rest: body, json: String::new() };
        match (framing, &self.types[self.root].shape) {
            (Framing::Confluent { .. }, Shape::Scalar(Scalar::Binary(content, Size::Any))) => {
                reader.binary(*content, Size::Fixed(body.len()))?;
            }
            _ => reader.value(self.root)?,
        }
        reader.rest.is_empty().then_some(reader.json)
    }
}

/// Each method gives nothing where the bytes are not as the encoder writes them.
struct Reader<'a> {
    types: &'a [Type],
    rest: &'a [u8],
    json: String,
}

impl<'a> Reader<'a> {
    fn value(&mut self, id: TypeId) -> Option<()> {
        match &self.types[id].shape {
            Shape::Scalar(scalar) => self.scalar(scalar),
            Shape::Union(union) => union.branches.get(self.length()?).and_then(|&(_, branch)| self.value(branch)),
            Shape::Record(record) => {
                self.json.push('{');
                for field in &record.fields {
                    write::key(&mut self.json, &field.name);
                    self.value(field.of)?;
                }
                self.bare('}')
            }
            Shape::Array(of) => {
                self.json.push('[');
                self.blocks(|reader| {
                    reader.json.push_str(if reader.json.ends_with('[') { "" } else { "," });
                    reader.value(*of)
                })?;
                self.bare(']')
            }
            Shape::Map(of) => {
                self.json.push('{');
                self.blocks(|reader| {
                    let key = reader.text()?;
                    write::key(&mut reader.json, key);
                    reader.value(*of)
                })?;
                self.bare('}')
            }
        }
    }

    fn blocks(&mut self, item: impl Fn(&mut Self) -> Option<()>) -> Option<()> {
        while let count @ 1.. = self.length()? {
            (0..count).try_for_each(|_| item(self))?;
        }
        Some(())
    }

    fn scalar(&mut self, scalar: &Scalar) -> Option<()> {
        match scalar {
            Scalar::Null => self.bare("null"),
            Scalar::Boolean => self.take(1).and_then(|byte| self.bare(byte[0] != 0)),
            Scalar::Int | Scalar::Long => self.long().and_then(|number| self.bare(number)),
            Scalar::Float => {
                let number = f32::from_le_bytes(self.take(4)?.try_into().ok()?);
                self.bare(serde_json::Value::from(number))
            }
            Scalar::Double => {
                let number = f64::from_le_bytes(self.take(8)?.try_into().ok()?);
                self.bare(serde_json::Value::from(number))
            }
            Scalar::String | Scalar::UuidText => self.text().and_then(|text| self.string(text)),
            Scalar::Enum { symbols, .. } => symbols.get(self.length()?).and_then(|symbol| self.string(symbol)),
            Scalar::Time(time) => {
                let count = self.long()?;
                match iso(*time, count) {
                    Some(text) => self.string(&text),
                    None => self.bare(count),
                }
            }
            Scalar::Binary(content, size) => self.binary(*content, *size),
        }
    }

    fn binary(&mut self, content: Content, size: Size) -> Option<()> {
        let length = if let Size::Fixed(length) = size { length } else { self.length()? };
        let bytes = self.take(length)?;
        let decimal = |bytes, scale| BigDecimal::new(BigInt::from_signed_bytes_be(bytes), scale).to_plain_string();
        match content {
            Content::Raw => self.string(&BASE64_STANDARD.encode(bytes)),
            Content::Uuid => self.string(&apache_avro::Uuid::from_slice(bytes).ok()?.to_string()),
            Content::Decimal { scale, .. } => self.bare(decimal(bytes, scale as i64)),
            Content::BigDecimal => {
                let mut inner = Self { types: self.types, rest: bytes, json: String::new() };
                let unscaled = inner.length().and_then(|length| inner.take(length))?;
                self.bare(BigDecimal::new(BigInt::from_signed_bytes_be(unscaled), inner.long()?))
            }
        }
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..length)
    }

    fn long(&mut self) -> Option<i64> {
        let length = self.rest.iter().take(10).position(|&byte| byte < 0x80)? + 1;
        let zigzag = self.take(length)?.iter().rfold(0, |high: u64, byte| high << 7 | u64::from(byte & 0x7f));
        Some((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    fn length(&mut self) -> Option<usize> {
        self.long()?.try_into().ok()
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.length()?;
        str::from_utf8(self.take(length)?).ok()
    }

    fn bare(&mut self, value: impl Display) -> Option<()> {
        std::fmt::write(&mut self.json, format_args!("{value}")).ok()
    }

    fn string(&mut self, text: &str) -> Option<()> {
        write::string(&mut self.json, text);
        Some(())
    }
}

/// Nothing outside the years -9999 to 9999.
fn iso(Time { clock, unit }: Time, count: i64) -> Option<String> {
    let since_1970 = SignedDuration::try_from_nanos_i128(i128::from(count) * unit.nanos())?;
    let time = date(1970, 1, 1).at(0, 0, 0, 0).checked_add(since_1970).ok()?;
    Some(match clock {
        Clock::Date => time.date().to_string(),
        Clock::OfDay => time.time().to_string(),
        Clock::Instant => format!("{time}Z"),
        Clock::Local => time.to_string(),
    })
}
