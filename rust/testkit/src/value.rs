//! Connect's values, owned, so that tests can build and compare them.

use std::collections::HashMap;
use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use bumpalo::Bump;
use outbox_router_core::Cell;
use outbox_router_core::json::expand::{Expansion, Item, Shape, Token, Type};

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
    pub(crate) fn cell<'a>(&'a self, limit: usize, arena: &'a Bump) -> Cell<'a> {
        match self {
            Self::Null => Cell::Null,
            Self::Boolean(value) => Cell::Boolean(*value),
            Self::Int(value) => Cell::Long((*value).into()),
            Self::Long(value) => Cell::Long(*value),
            Self::Float(value) => Cell::Float(*value),
            Self::Double(value) => Cell::Double(*value),
            Self::Date(millis) => Cell::Date(*millis),
            Self::Decimal(digits) => Cell::Decimal(arena.alloc_slice_copy(&Text::from(digits.as_str()).0)),
            Self::Text(Text(units)) if units.len() > limit => {
                Cell::Head { is_binary: false, length: units.len(), first: units[0] }
            }
            Self::Text(Text(units)) => Cell::Text(units),
            Self::Bytes(bytes) if bytes.len() > limit => {
                Cell::Head { is_binary: true, length: bytes.len(), first: bytes[0].into() }
            }
            Self::Bytes(bytes) => Cell::Bytes(bytes),
            Self::List(items) => {
                Cell::List(arena.alloc_slice_fill_iter(items.iter().map(|item| item.cell(usize::MAX, arena))))
            }
            Self::Map(members) | Self::Struct(members) => {
                let members = members.iter().map(|(name, value)| (Cell::Text(&name.0), value.cell(usize::MAX, arena)));
                Cell::Map(arena.alloc_slice_fill_iter(members))
            }
        }
    }

    /// Panics if a value does not have the type that the shape gives it.
    pub fn of_expansion(expansion: &Expansion, source: &[u16]) -> Self {
        let source = expansion.rewritten.as_deref().unwrap_or(source);
        let mut tokens = expansion.tape.tokens.iter().copied();
        let (_, value) = next_value(expansion, source, &mut tokens);
        assert!(tokens.next().is_none(), "the tape goes on after the value");
        value.expect("the whole value is never left out")
    }
}

/// The value's node, and the value unless it is left out.
fn next_value(
    expansion: &Expansion,
    source: &[u16],
    tokens: &mut impl Iterator<Item = Token>,
) -> (usize, Option<Value>) {
    let token = tokens.next().expect("the tape holds every value");
    let (node, shape) = (token.node as usize, &expansion.shape);
    let item = expansion.tape.item(token, source);
    let mut children = Vec::new();
    if let Item::Array { elements: count } | Item::Object { members: count } = item {
        for _ in 0..count {
            let (node, value) = next_value(expansion, source, tokens);
            children.extend(value.map(|value| (node, value)));
        }
    }
    (node, typed_value(item, node, shape, children))
}

fn typed_value(item: Item<'_>, node: usize, shape: &Shape, children: Vec<(usize, Value)>) -> Option<Value> {
    let value = match (item, shape.types().map(|types| &types[node])) {
        (Item::Omitted, _) => return None,
        (Item::Null, _) => Value::Null,
        (Item::Boolean(value), None | Some(Type::Boolean)) => Value::Boolean(value),
        (Item::Int(value), None | Some(Type::Int32)) => Value::Int(value),
        (Item::Long(value), None | Some(Type::Int64)) => Value::Long(value),
        (Item::Double(value), None | Some(Type::Float64)) => Value::Double(value),
        (Item::Text(units), None | Some(Type::String)) => Text(units.into()).into(),
        (Item::Decimal(digits), Some(Type::Decimal { .. })) => Value::Decimal(Text(digits.into()).lossy()),
        (Item::Date(millis), Some(Type::Timestamp)) => Value::Date(millis),
        (Item::Base64(units), None | Some(Type::Bytes)) => {
            Value::Bytes(BASE64_STANDARD.decode(Text(units.into()).lossy()).expect("it is base64"))
        }
        (Item::Array { .. }, None | Some(Type::Array { .. })) => {
            Value::List(children.into_iter().map(|(_, value)| value).collect())
        }
        (Item::Object { .. }, None) => {
            Value::Map(children.into_iter().map(|(node, value)| (Text(shape.name(node).into()), value)).collect())
        }
        (Item::Object { .. }, Some(Type::Struct(of))) => {
            let mut given: HashMap<_, _> = children.into_iter().collect();
            let field = |&node: &u32| {
                (Text(shape.name(node as usize).into()), given.remove(&(node as usize)).unwrap_or_default())
            };
            let fields = of.members.iter().map(field).collect();
            assert!(given.values().all(|value| *value == Value::Null), "{given:?} has no field");
            Value::Struct(fields)
        }
        (item, of) => panic!("{item:?} is not of the type {of:?}"),
    };
    Some(value)
}
