//! Protobuf: messages compiled to a table, and payloads in the proto3 JSON mapping written in the wire format.

mod compile;
mod encode;
mod scalar;
mod well_known;

use std::sync::Arc;

use hashbrown::HashMap;

pub use compile::compile;

use crate::fields::FieldNames;

/// One message, among all that were compiled with it.
pub struct Schema {
    types: Arc<Types>,
    message: MessageId,
    /// Its position in its file, and within each message around it.
    pub place: Vec<usize>,
    #[cfg(feature = "decode")]
    descriptor: prost_reflect::MessageDescriptor,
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

struct Types {
    messages: Vec<Message>,
    by_name: HashMap<String, MessageId>,
}

/// A position in [`Types::messages`].
type MessageId = usize;

struct Message {
    name: String,
    /// In the order of their numbers.
    fields: Vec<Field>,
    names: FieldNames,
    oneofs: Vec<String>,
    /// Set for the well-known types that JSON writes in a form of their own.
    form: Option<well_known::Form>,
}

struct Field {
    name: String,
    number: u32,
    of: Type,
    label: Label,
    oneof: Option<usize>,
    /// Null is one of its values, where for other fields it means that they are not set.
    takes_null: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    /// Left out when it has its default value.
    Implicit,
    Optional,
    Required,
    Repeated,
    Packed,
    /// The field's type is the message of an entry.
    Map(MessageId),
}

enum Type {
    Scalar(Scalar),
    Message(MessageId),
    Group(MessageId),
}

enum Scalar {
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

struct Enum {
    numbers: HashMap<String, i32>,
    /// The only numbers that it takes, if it is closed, as in proto2.
    closed: Option<hashbrown::HashSet<i32>>,
    is_null_value: bool,
    expected: String,
}
