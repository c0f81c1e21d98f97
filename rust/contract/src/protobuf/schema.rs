//! Compiled messages: a table in which they refer to each other by position.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::fields::FieldNames;

/// One message, among all that were compiled with it.
pub struct Schema {
    pub(super) types: Arc<Types>,
    pub(super) message: MessageId,
    /// Its position in its file, and within each message around it.
    pub place: Vec<usize>,
    #[cfg(feature = "decode")]
    pub(super) descriptor: prost_reflect::MessageDescriptor,
}

impl Schema {
    pub fn full_name(&self) -> &str {
        &self.types.messages[self.message].name
    }

    /// In the proto3 JSON mapping. Keys are sorted, since those of a map would otherwise come in any order.
    #[cfg(feature = "decode")]
    pub fn decode(&self, body: &[u8]) -> Option<String> {
        let message = prost_reflect::DynamicMessage::decode(self.descriptor.clone(), body).ok()?;
        Some(serde_json::to_value(message).ok()?.to_string())
    }
}

pub struct Types {
    pub messages: Vec<Message>,
    pub by_name: HashMap<String, MessageId>,
}

/// A position in [`Types::messages`].
pub type MessageId = usize;

pub struct Message {
    pub name: String,
    /// In the order of their numbers.
    pub fields: Vec<Field>,
    pub names: FieldNames,
    pub oneofs: Vec<String>,
    /// Set for the well-known types that JSON writes in a form of their own.
    pub form: Option<Form>,
}

pub struct Field {
    pub name: String,
    pub number: u32,
    pub of: Type,
    pub label: Label,
    pub oneof: Option<usize>,
    /// Null is one of its values, where for other fields it means that they are not set.
    pub takes_null: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// Left out when it has its default value.
    Implicit,
    Optional,
    Required,
    Repeated,
    Packed,
    /// The field's type is the message of an entry.
    Map(MessageId),
}

pub enum Type {
    Scalar(Scalar),
    Message(MessageId),
    Group(MessageId),
}

pub enum Scalar {
    Double,
    Float,
    Int32,
    Int64,
    Uint32,
    Uint64,
    Sint32,
    Sint64,
    Fixed32,
    Fixed64,
    Sfixed32,
    Sfixed64,
    Bool,
    String,
    Bytes,
    Enum(Arc<Enum>),
}

pub struct Enum {
    pub numbers: HashMap<String, i32>,
    /// The only numbers that it takes, if it is closed, as in proto2.
    pub closed: Option<hashbrown::HashSet<i32>>,
    pub is_null_value: bool,
    pub expected: String,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// The value of its one field: the wrappers, `Struct` and `ListValue`.
    Bare,
    Value,
    Timestamp,
    Duration,
    FieldMask,
    Any,
}

impl Form {
    pub fn of(full_name: &str) -> Option<Self> {
        Some(match full_name.strip_prefix("google.protobuf.")? {
            "DoubleValue" | "FloatValue" | "Int64Value" | "UInt64Value" | "Int32Value" | "UInt32Value"
            | "BoolValue" | "StringValue" | "BytesValue" | "Struct" | "ListValue" => Self::Bare,
            "Value" => Self::Value,
            "Timestamp" => Self::Timestamp,
            "Duration" => Self::Duration,
            "FieldMask" => Self::FieldMask,
            "Any" => Self::Any,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub enum WireType {
    Varint = 0,
    Bits64 = 1,
    Delimited = 2,
    GroupStart = 3,
    GroupEnd = 4,
    Bits32 = 5,
}
