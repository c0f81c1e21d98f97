//! The value of one column in one row.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use outbox_router_json::{Reader, extended, text, write};

/// Text is UTF-16, as in Java, so that an offset into it is an index into a Java string.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cell<'a> {
    #[default]
    Null,
    /// The row has no such value: a logical message lacks the member, or the plan did not ask for the column.
    Absent,
    Boolean(bool),
    /// Only in a document. A table's integers are all `Long`, and their columns have the type.
    Int(i32),
    Long(i64),
    Double(f64),
    Float(f32),
    /// Connect's date, time or timestamp, in milliseconds.
    Date(i64),
    Text(&'a [u16]),
    Bytes(&'a [u8]),
    /// Its digits.
    Decimal(&'a [u16]),
    /// The JSON text of a member of a logical message, where no other kind of cell holds that.
    Json(&'a [u16]),
    /// The Extended JSON of a document's field that has parts. As text or JSON, it is plain JSON.
    Bson(&'a [u16]),
    List(&'a [Cell<'a>]),
    /// A map or a struct.
    Map(&'a [(Cell<'a>, Cell<'a>)]),
    /// Stands for a text or bytes that are longer than the plan asked for: their length, and their first unit.
    Head {
        is_binary: bool,
        length: usize,
        first: u16,
    },
}

impl<'a> Cell<'a> {
    pub fn is_null(self) -> bool {
        matches!(self, Self::Null | Self::Absent)
    }

    /// In characters or bytes, for what has a length.
    pub fn length(self) -> usize {
        match self {
            Self::Head { length, .. } => length,
            Self::Text(units) | Self::Bson(units) => units.len(),
            Self::Bytes(bytes) => bytes.len(),
            _ => 0,
        }
    }

    /// A member of a map or struct.
    pub fn member(self, name: &str) -> Self {
        let Self::Map(members) = self else { return Self::Absent };
        let found = members.iter().find(|(key, _)| matches!(key, Self::Text(key) if text::equals(key, name)));
        found.map_or(Self::Absent, |&(_, value)| value)
    }

    /// As text that stands by itself: strings bare, bytes in base64, NULL as nothing.
    pub fn plain(self) -> String {
        let float = |shortest: &str| shortest.replace("inf", "Infinity");
        match self {
            Self::Null | Self::Absent | Self::Head { .. } => String::new(),
            Self::Text(units) | Self::Decimal(units) | Self::Json(units) => text::string(units),
            Self::Boolean(value) => value.to_string(),
            Self::Bson(units) => text::string(&plain_json(units)),
            Self::Int(value) => value.to_string(),
            Self::Long(value) | Self::Date(value) => value.to_string(),
            Self::Double(value) => float(zmij::Buffer::new().format(value)),
            Self::Float(value) => float(zmij::Buffer::new().format(value)),
            Self::Bytes(bytes) => BASE64_STANDARD.encode(bytes),
            Self::List(_) | Self::Map(_) => {
                let mut json = String::new();
                self.write_json(&mut json);
                json
            }
        }
    }

    /// As part of a name; nothing for NULL. Binary columns, such as MySQL's `VARBINARY`, hold names as UTF-8.
    pub fn name_part(self) -> Option<String> {
        match self {
            Self::Null | Self::Absent => None,
            Self::Bytes(bytes) => Some(String::from_utf8_lossy(bytes).into()),
            _ => Some(self.plain()),
        }
    }

    /// The text of a cell that should hold JSON. Nothing for bytes that are not UTF-8.
    pub fn json_source(self) -> Option<Cow<'a, [u16]>> {
        match self {
            Self::Text(units) | Self::Json(units) => Some(units.into()),
            Self::Bson(units) => Some(plain_json(units).into()),
            Self::Bytes(bytes) => text::decode_utf8(bytes).map(Cow::from),
            _ => Some(text::utf16(&self.plain()).into()),
        }
    }

    /// Writes the value as `JsonConverter` does, but decimals as numbers.
    pub fn write_json(self, out: &mut String) {
        match self {
            Self::Null | Self::Absent => out.push_str("null"),
            Self::Text(units) => write::units(out, units),
            Self::Bytes(bytes) => {
                out.push('"');
                BASE64_STANDARD.encode_string(bytes, out);
                out.push('"');
            }
            Self::Double(number) if !number.is_finite() => write::string(out, &self.plain()),
            Self::Float(number) if !number.is_finite() => write::string(out, &self.plain()),
            Self::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        out.push(',');
                    }
                    item.write_json(out);
                }
                out.push(']');
            }
            Self::Map(members) => {
                out.push('{');
                for (name, value) in members {
                    write::key(out, &name.plain());
                    value.write_json(out);
                }
                out.push('}');
            }
            _ => out.push_str(&self.plain()),
        }
    }
}

/// A payload has not been checked yet. One that cannot be read stays as it is, to be refused as any text is.
fn plain_json(bson: &[u16]) -> Vec<u16> {
    extended::plain(bson, &mut Reader::default()).unwrap_or_else(|_| bson.into())
}
