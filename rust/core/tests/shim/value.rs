//! The values that Java would hold.

use std::fmt;

use outbox_router_core::boundary::{Cell, Cells, RequestWriter};

/// A Java string, which may hold lone surrogates.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Text(pub Vec<u16>);

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Boolean(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// A `BigDecimal`, or a number as JSON spells it.
    Decimal(String),
    Date(i64),
    Text(Text),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Map(Vec<(Text, Value)>),
    /// With every field of its schema.
    Struct(Vec<(Text, Value)>),
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.encode_utf16().collect())
    }
}

impl Text {
    /// Lone surrogates become U+FFFD.
    pub fn lossy(&self) -> String {
        String::from_utf16_lossy(&self.0)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match String::from_utf16(&self.0) {
            Ok(text) => text.fmt(out),
            Err(_) => write!(out, "{:?} {:x?}", self.lossy(), self.0),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl Value {
    pub fn map(entries: &[(&str, &str)]) -> Self {
        Self::Map(entries.iter().map(|&(name, value)| (name.into(), value.into())).collect())
    }

    pub fn text(&self) -> &Text {
        let Self::Text(text) = self else { panic!("{self:?} is no string") };
        text
    }

    pub fn items(&self) -> &[Value] {
        let Self::List(items) = self else { panic!("{self:?} is no list") };
        items
    }

    pub fn members(&self) -> &[(Text, Value)] {
        let (Self::Map(members) | Self::Struct(members)) = self else { panic!("{self:?} has no members") };
        members
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let name = Text::from(name);
        self.members().iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// Text or bytes longer than `limit` go as their head.
    pub(super) fn write(&self, request: &mut RequestWriter, limit: usize) {
        let (digits, mut parts);
        request.push(match self {
            Self::Null => Cell::Null,
            Self::Boolean(value) => Cell::Boolean(*value),
            Self::Int(value) => Cell::Long((*value).into()),
            Self::Long(value) => Cell::Long(*value),
            Self::Float(value) => Cell::Float(*value),
            Self::Double(value) => Cell::Double(*value),
            Self::Date(millis) => Cell::Date(*millis),
            Self::Decimal(text) => {
                digits = Text::from(text.as_str());
                Cell::Decimal(&digits.0)
            }
            Self::Text(Text(units)) if units.len() > limit => {
                Cell::Head { binary: false, length: units.len(), first: units[0] }
            }
            Self::Text(Text(units)) => Cell::Text(units),
            Self::Bytes(bytes) if bytes.len() > limit => {
                Cell::Head { binary: true, length: bytes.len(), first: bytes[0].into() }
            }
            Self::Bytes(bytes) => Cell::Bytes(bytes),
            _ if limit == 0 => Cell::NestedHead,
            Self::List(items) => {
                parts = RequestWriter::default();
                items.iter().for_each(|item| item.write(&mut parts, usize::MAX));
                Cell::List(Cells(&parts.0))
            }
            Self::Map(members) | Self::Struct(members) => {
                parts = RequestWriter::default();
                for (name, value) in members {
                    value.write(parts.push(Cell::Text(&name.0)), usize::MAX);
                }
                Cell::Map(Cells(&parts.0))
            }
        });
    }
}
