//! JSON that is taken apart one level at a time, so that each part keeps its text, whatever its size and depth.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Result, anyhow, ensure};
use outbox_router_core::json::tokens::Kind;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The text of one valid value.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a>(pub(super) &'a str);

/// In the order of the text, with repeated keys.
pub type Members<'a> = Vec<(Cow<'a, str>, Json<'a>)>;

impl<'a> Json<'a> {
    pub const NULL: Json<'static> = Json("null");

    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text).map(|raw: &RawValue| Self(raw.get()))
    }

    pub fn as_written(self) -> &'a str {
        self.0
    }

    pub fn kind(self) -> Kind {
        match self.0.as_bytes()[0] {
            b'n' => Kind::Null,
            b't' | b'f' => Kind::Boolean,
            b'"' => Kind::String,
            b'[' => Kind::Array,
            b'{' => Kind::Object,
            _ => Kind::Number,
        }
    }

    pub fn is_null(self) -> bool {
        self.kind() == Kind::Null
    }

    /// A string's value, or anything else as it is written.
    pub fn text(self) -> Result<Cow<'a, str>> {
        match self.kind() {
            Kind::String => serde_json::from_str(self.0).map(|Text(text)| text).map_err(half_a_character),
            _ => Ok(self.0.into()),
        }
    }

    pub fn members(self) -> Result<Members<'a>> {
        ensure!(self.kind() == Kind::Object, "it is no JSON object");
        serde_json::from_str(self.0).map(|Object(members)| members).map_err(half_a_character)
    }

    pub fn elements(self) -> Result<Vec<Self>> {
        ensure!(self.kind() == Kind::Array, "it is no JSON array");
        Ok(serde_json::from_str::<Vec<&RawValue>>(self.0)?.into_iter().map(|raw| Self(raw.get())).collect())
    }
}

/// Of repeated keys the last counts.
pub fn member<'a>(members: &Members<'a>, name: &str) -> Option<Json<'a>> {
    members.iter().rfind(|(key, _)| key == name).map(|(_, value)| *value)
}

/// All that can be wrong with a string that is valid JSON.
fn half_a_character(_: serde_json::Error) -> anyhow::Error {
    anyhow!("it has half of a surrogate pair, which UTF-8 cannot hold")
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) struct Object<'a>(pub Members<'a>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<_, &RawValue>()? {
            self.0.push((key, Json(value.get())));
        }
        Ok(self)
    }
}
