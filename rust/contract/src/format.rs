//! The formats of contracts, and what may stand before a payload in one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Avro,
    Protobuf,
    JsonSchema,
}

impl Format {
    /// How the names of its files end, after the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Avro => "avsc",
            Self::Protobuf => "proto",
            Self::JsonSchema => "json",
        }
    }
}

/// What stands before the encoded payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Avro's single-object header, and nothing for the other formats.
    None,
    /// A zero byte and the registry's id of the schema, then a Protobuf message's place in it.
    Confluent { id: u32 },
}
