//! Which converter a key or value meets, and what that makes of it.

use outbox_router_core::ValueType;

use crate::connector::{Connector, has_placeholder, simple_name};

pub const OUTBOX_CONVERTER: &str = "dev.outboxrouter.OutboxConverter";
const DELEGATE: &str = "delegate.converter.type";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Outbox,
    String,
    Json,
    ByteArray,
    /// Debezium's, which hands all but bytes to its delegate.
    BinaryData,
    /// One that registers the schema of what it gets, and frames it.
    Registry,
    /// Debezium's.
    CloudEvents,
    Unknown,
}

#[derive(Clone)]
pub struct Converter<'a> {
    /// The connector or worker that sets it. Its options come from there alone.
    owner: &'a Connector,
    /// Such as `value.converter`.
    pub setting: String,
    pub class: &'a str,
}

impl<'a> Converter<'a> {
    pub fn find(setting: &str, connector: &'a Connector, worker: Option<&'a Connector>) -> Option<Self> {
        let of = |owner: &'a Connector| Some(Self { owner, setting: setting.into(), class: owner.get(setting)? });
        of(connector).or_else(|| of(worker?))
    }

    pub fn name(&self) -> &str {
        simple_name(self.class)
    }

    pub fn kind(&self) -> Kind {
        match self.name().trim_end_matches("Converter") {
            _ if has_placeholder(self.class) => Kind::Unknown,
            "Outbox" => Kind::Outbox,
            "String" => Kind::String,
            "Json" => Kind::Json,
            "ByteArray" => Kind::ByteArray,
            "BinaryData" | "ByteBuffer" => Kind::BinaryData,
            "Avro" | "Protobuf" | "JsonSchema" | "ExtJson" | "AWSKafkaAvro" => Kind::Registry,
            "CloudEvents" => Kind::CloudEvents,
            _ => Kind::Unknown,
        }
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.owner.get(&format!("{}.{name}", self.setting))
    }

    pub fn writes_schemas(&self) -> bool {
        self.kind() == Kind::Json && !self.option("schemas.enable").is_some_and(|it| it.eq_ignore_ascii_case("false"))
    }

    /// The converter that writes such a value: this one, or its delegate.
    pub fn for_type(&self, of: ValueType) -> Self {
        let delegates = match self.kind() {
            Kind::Outbox => of == ValueType::Struct,
            Kind::BinaryData => of != ValueType::Bytes,
            _ => false,
        };
        let delegate = Self::find(&format!("{}.{DELEGATE}", self.setting), self.owner, None);
        delegate.filter(|_| delegates).map_or_else(|| self.clone(), |delegate| delegate.for_type(of))
    }

    /// What goes wrong with such a value, as the rest of a sentence.
    pub fn harm(&self, of: ValueType) -> Option<&'static str> {
        use ValueType::{Bytes, Json, Struct, Text};
        Some(match (self.kind(), of) {
            (Kind::String, Bytes) => {
                "writes bytes as the name of a Java object, like [B@1b6d3586, and their content is lost"
            }
            (Kind::String, Struct) => "writes a struct as Struct{a=1}, which no consumer can parse",
            (Kind::Json, Text | Json) => "quotes the text again, so that consumers get one JSON string",
            (Kind::Json, Bytes) => "writes bytes as a JSON string of base64",
            (Kind::Registry, Text | Json | Bytes) => {
                "registers a bare string or bytes, and puts a frame of its own around it"
            }
            (Kind::ByteArray, Text | Json | Struct) => "takes only bytes, and fails the task",
            (Kind::BinaryData, Text | Json | Struct) => "takes only bytes without a delegate, and fails the task",
            (Kind::CloudEvents, Text | Json | Bytes) => "takes only structs, and fails the task",
            _ => return None,
        })
    }
}
