//! What the caller chooses about an expansion.

/// What becomes of a number that neither int64 nor a double can carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inexact {
    #[default]
    String,
    Decimal,
    Double,
}

/// How characters that Avro forbids in a field's name are replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NameStyle {
    #[default]
    AsWritten,
    Avro,
    AvroUnicode,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub drop_nulls: bool,
    pub drop_empty_arrays: bool,
    pub inexact: Inexact,
    pub names: NameStyle,
}

/// What a text is to the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Payload,
    /// A payload that goes into an envelope, which takes one of the converter's levels.
    Enveloped,
    /// A CloudEvent, with the payload as its data.
    Event,
    /// An envelope whose first member is a payload for which no schema fits, with the length of its other members.
    Envelope {
        after_payload: usize,
    },
}
