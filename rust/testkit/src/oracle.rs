//! What a JSON text means according to `serde_json`, and whether an expansion has kept all of that.

use std::fmt;

use outbox_router_core::json::expand::{Inexact, NameStyle, Settings};
use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::value::{Text, Value};

/// Takes any depth, any number, lone surrogates and a byte order mark.
pub fn is_json(text: &Text) -> bool {
    let text = text.lossy();
    serde_json::from_str::<&RawValue>(text.strip_prefix('\u{feff}').unwrap_or(&text)).is_ok()
}

/// Numbers keep their text. Of duplicate keys the last value stands, in the place of the first.
pub fn parse(text: &Text) -> Option<Value> {
    is_json(text).then(|| value(escape_lone_surrogates(text).trim_start_matches('\u{feff}').trim()))
}

pub fn escape_lone_surrogates(text: &Text) -> String {
    let mut escaped = String::new();
    for decoded in char::decode_utf16(text.0.iter().copied()) {
        match decoded {
            Ok(c) => escaped.push(c),
            Err(lone) => escaped += &format!("\\u{:04x}", lone.unpaired_surrogate()),
        }
    }
    escaped
}

fn value(json: &str) -> Value {
    let mut parser = serde_json::Deserializer::from_str(json);
    let parsed = match json.as_bytes()[0] {
        b'{' => parser.deserialize_map(Parts),
        b'"' => parser.deserialize_bytes(Parts),
        b'[' => serde_json::from_str(json)
            .map(|items: Vec<&RawValue>| Value::List(items.iter().map(|item| value(item.get())).collect())),
        b'n' => Ok(Value::Null),
        b't' | b'f' => Ok(Value::Boolean(json == "true")),
        _ => Ok(Value::Decimal(json.into())),
    };
    parsed.expect("the text is JSON")
}

struct Parts;

impl<'a> Visitor<'a> for Parts {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object or a string")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut members: Vec<(Text, Value)> = Vec::new();
        while let Some((key, member)) = entries.next_entry::<&RawValue, &RawValue>()? {
            let (key, member) = (value(key.get()).text().clone(), value(member.get()));
            match members.iter_mut().find(|(other, _)| *other == key) {
                Some((_, earlier)) => *earlier = member,
                None => members.push((key, member)),
            }
        }
        Ok(Value::Map(members))
    }

    /// The bytes are UTF-8, except that a lone surrogate has the three bytes of its code.
    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        let mut units = Vec::new();
        for character in bytes.chunk_by(|_, next| next & 0xc0 == 0x80) {
            match str::from_utf8(character) {
                Ok(character) => units.extend(character.encode_utf16()),
                Err(_) => units.push(character.iter().fold(0, |unit, byte| unit << 6 | u16::from(byte & 0x3f))),
            }
        }
        Ok(Text(units).into())
    }
}

/// A number's exact value: its significant digits times a power of ten.
#[derive(Debug, Default, PartialEq)]
pub struct Exact {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

impl Exact {
    pub fn of(number: &str) -> Self {
        let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let padded = format!("{whole}{fraction}");
        let padded = padded.trim_start_matches(['-', '0']);
        let digits = padded.trim_end_matches('0');
        if digits.is_empty() {
            return Self::default();
        }
        let exponent = i64::from(exponent.parse::<f64>().expect("the exponent is a number") as i32);
        let exponent = exponent + (padded.len() - digits.len()) as i64 - fraction.len() as i64;
        Self { is_negative: number.starts_with('-'), digits: digits.into(), exponent }
    }

    /// The digits that it needs after the point.
    pub fn scale(&self) -> i64 {
        -self.exponent
    }

    fn is_carried_by(&self, double: f64) -> bool {
        let places = self.digits.len().saturating_sub(1).min(800);
        // Where two shortest forms are equally near, the printers of Rust and of serde_json choose differently.
        let forms = || [serde_json::Value::from(double).to_string(), format!("{double:.places$e}")];
        double.is_finite() && forms().iter().any(|form| Self::of(form) == *self)
    }
}

/// The options of expansion.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub drops_nulls: bool,
    pub drops_empty_arrays: bool,
    pub inexact_numbers: &'static str,
    pub names: &'static str,
}

impl Rules {
    pub const COUNT: u8 = 36;

    /// One of the [`Self::COUNT`] combinations. The first is the default.
    pub fn nth(number: u8) -> Self {
        Self {
            drops_nulls: number & 1 != 0,
            drops_empty_arrays: number & 2 != 0,
            inexact_numbers: ["string", "decimal", "double"][usize::from(number / 4 % 3)],
            names: ["none", "avro", "avro_unicode"][usize::from(number / 12 % 3)],
        }
    }

    pub fn options(self) -> Vec<(&'static str, &'static str)> {
        let unless = |drops, kept| if drops { "ignore" } else { kept };
        vec![
            ("table.expand.json.payload", "true"),
            ("table.json.payload.null.behavior", unless(self.drops_nulls, "optional_bytes")),
            ("table.json.payload.empty.array.behavior", unless(self.drops_empty_arrays, "optional_string")),
            ("table.json.payload.inexact.number.behavior", self.inexact_numbers),
            ("field.name.adjustment.mode", self.names),
        ]
    }

    pub fn settings(self) -> Settings {
        Settings {
            drop_nulls: self.drops_nulls,
            drop_empty_arrays: self.drops_empty_arrays,
            inexact: match self.inexact_numbers {
                "string" => Inexact::String,
                "decimal" => Inexact::Decimal,
                _ => Inexact::Double,
            },
            names: match self.names {
                "none" => NameStyle::AsWritten,
                "avro" => NameStyle::Avro,
                _ => NameStyle::AvroUnicode,
            },
        }
    }

    pub fn field_name(self, key: &Text) -> Text {
        let adjust = |(index, &unit): (usize, &u16)| {
            let c = char::from_u32(unit.into()).unwrap_or_default();
            match self.names {
                "none" => vec![unit],
                _ if c.is_ascii_alphabetic() || c.is_ascii_digit() && index > 0 => vec![unit],
                "avro" if c.is_ascii_digit() => vec![b'_'.into(), unit],
                "avro" => vec![b'_'.into()],
                _ => format!("_u{}{unit:x}", if unit > 0xff { "" } else { "00" }).encode_utf16().collect(),
            }
        };
        Text(key.0.iter().enumerate().flat_map(adjust).collect())
    }

    /// Whether two different keys, wherever they stand, get one name.
    pub fn may_collide(self, json: &Value) -> bool {
        let (mut keys, mut pending) = (std::collections::HashMap::new(), vec![json]);
        while let Some(value) = pending.pop() {
            match value {
                Value::List(items) => pending.extend(items),
                Value::Map(members) => {
                    if members.iter().any(|(key, _)| *keys.entry(self.field_name(key)).or_insert(key) != key) {
                        return true;
                    }
                    pending.extend(members.iter().map(|(_, value)| value));
                }
                _ => {}
            }
        }
        false
    }

    /// `json` is from [`parse`].
    pub fn assert_expands(self, json: &Value, expanded: &Value) {
        match (json, expanded) {
            (Value::List(items), Value::List(others)) if items.len() == others.len() => {
                items.iter().zip(others).for_each(|(item, other)| self.assert_expands(item, other));
            }
            (Value::Map(members), Value::Map(_) | Value::Struct(_)) => self.assert_members(members, expanded),
            (Value::Decimal(number), _) => assert!(self.keeps(number, expanded), "{number} became {expanded:?}"),
            _ => assert_eq!(json, expanded),
        }
    }

    fn drops(self, member: &Value) -> bool {
        self.drops_nulls && *member == Value::Null || self.drops_empty_arrays && *member == Value::List(Vec::new())
    }

    fn assert_members(self, members: &[(Text, Value)], expanded: &Value) {
        let is_struct = matches!(expanded, Value::Struct(_));
        let mut rest: Vec<_> = expanded.members().iter().collect();
        for (key, member) in members.iter().filter(|(_, member)| !self.drops(member)) {
            let name = self.field_name(key);
            let index = rest.iter().position(|(other, _)| *other == name).unwrap_or_else(|| panic!("{key:?} is lost"));
            assert!(is_struct || index == 0, "{key:?} is out of order");
            self.assert_expands(member, &rest.remove(index).1);
        }
        // Objects in one array share their fields.
        let is_padding = |value: &Value| is_struct && (*value == Value::Null || self.drops(value));
        assert!(rest.iter().all(|(_, value)| is_padding(value)), "{rest:?} is not in the text");
    }

    fn keeps(self, number: &str, expanded: &Value) -> bool {
        let (exact, nearest) = (Exact::of(number), number.parse().expect("a JSON number is a Rust float"));
        let is_integer = !number.contains(['.', 'e', 'E']);
        let is_inexact = || if is_integer { number.parse::<i64>().is_err() } else { !exact.is_carried_by(nearest) };
        match expanded {
            Value::Int(value) => number.parse() == Ok(*value),
            Value::Long(value) => number.parse() == Ok(*value),
            Value::Double(value) => {
                *value == nearest && (exact.is_carried_by(nearest) || self.inexact_numbers == "double" && is_inexact())
            }
            Value::Decimal(digits) => self.inexact_numbers == "decimal" && Exact::of(digits) == exact,
            Value::Text(digits) => self.inexact_numbers != "double" && *digits == number.into() && is_inexact(),
            _ => false,
        }
    }
}
