//! What an event's value is.

use outbox_router_json::expand::{self, Inexact, NameStyle};

use super::options::{Options, Refusal};

#[derive(Clone, Debug)]
pub enum ValueKind {
    /// The payload alone.
    Payload(Format),
    /// The payload with further columns around it.
    Envelope(Format),
    CloudEvent(ContentMode, Format),
}

/// The form in which the value is handed to the converter.
#[derive(Clone, Debug)]
pub enum Format {
    /// As the column holds it.
    Stored,
    /// As structs, lists and maps.
    Expanded(expand::Settings),
    /// As JSON text, checked.
    Json,
    Bytes,
    /// As the bytes that its contract makes of it: Avro, Protobuf or framed JSON.
    Encoded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentMode {
    Structured,
    Binary,
}

/// What a converter must be able to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// The payload column's text, whatever that is.
    Text,
    /// Text that the router has checked or made as JSON.
    Json,
    Bytes,
    Struct,
}

impl ValueKind {
    pub fn new(options: &Options, is_encoded: bool, has_envelope: bool) -> Result<Self, Refusal> {
        let mode = options.choice(
            "cloudevents.mode",
            [("off", None), ("structured", Some(ContentMode::Structured)), ("binary", Some(ContentMode::Binary))],
        );
        match (Format::new(options, is_encoded)?, mode, has_envelope) {
            (Format::Encoded, _, true) => Err(Refusal::new(
                "value.format",
                "Avro, Protobuf and framed JSON leave no room for the envelope entries of \
                 table.fields.additional.placement. Place those columns as headers",
            )),
            (Format::Encoded, Some(ContentMode::Structured), _) => Err(Refusal::new(
                "cloudevents.mode",
                "a structured CloudEvent is plain JSON. With Avro, Protobuf or framed JSON, use binary",
            )),
            (Format::Bytes, _, true) => Err(Refusal::new(
                "value.format",
                "bytes leaves no room for the envelope entries of table.fields.additional.placement. \
                 Place those columns as headers, or use value.format=json",
            )),
            (_, Some(_), true) => Err(Refusal::new(
                "cloudevents.mode",
                "a CloudEvent leaves no room for the envelope entries of \
                 table.fields.additional.placement. Place those columns as headers",
            )),
            (format, Some(mode), false) => Ok(Self::CloudEvent(mode, format)),
            (format, None, true) => Ok(Self::Envelope(format)),
            (format, None, false) => Ok(Self::Payload(format)),
        }
    }

    pub fn format(&self) -> &Format {
        let (Self::Payload(format) | Self::Envelope(format) | Self::CloudEvent(_, format)) = self;
        format
    }

    /// Whether the payload goes into the value as JSON, whatever it was stored as.
    pub fn is_made_of_json(&self) -> bool {
        self.parses_payload(true)
    }

    /// Whether the router looks inside a payload of this kind of column.
    pub fn parses_payload(&self, is_binary: bool) -> bool {
        match (self, self.format()) {
            (Self::CloudEvent(..), _) | (_, Format::Json | Format::Encoded) => true,
            (_, Format::Expanded(_)) => !is_binary,
            (_, Format::Stored | Format::Bytes) => false,
        }
    }

    pub fn value_type(&self, payload_is_binary: bool) -> ValueType {
        match (self, self.format()) {
            _ if self.is_bytes(payload_is_binary) => ValueType::Bytes,
            (_, Format::Expanded(_)) | (Self::Envelope(_), Format::Stored) => ValueType::Struct,
            (Self::Payload(_), Format::Stored) => ValueType::Text,
            _ => ValueType::Json,
        }
    }

    /// Whether values are bytes. That never depends on the row, since one converter must take them all.
    pub fn is_bytes(&self, payload_is_binary: bool) -> bool {
        match (self, self.format()) {
            (_, Format::Bytes | Format::Encoded) => true,
            (_, Format::Json) | (Self::Envelope(_) | Self::CloudEvent(ContentMode::Structured, _), _) => false,
            (_, Format::Stored | Format::Expanded(_)) => payload_is_binary,
        }
    }
}

impl Format {
    fn new(options: &Options, is_encoded: bool) -> Result<Self, Refusal> {
        let plain = [("connect", Self::Stored), ("json", Self::Json), ("bytes", Self::Bytes)];
        let format = if is_encoded { Self::Encoded } else { options.choice("value.format", plain) };
        match (format, options.flag("table.expand.json.payload")) {
            (format, false) => Ok(format),
            (Self::Stored, true) => Ok(Self::Expanded(expansion(options))),
            (Self::Encoded, true) => Err(Refusal::new(
                "value.format",
                "the contract gives the value its schema, so it does not go with table.expand.json.payload=true. \
                 Remove that option",
            )),
            (_, true) => Err(Refusal::new(
                "value.format",
                "json and bytes publish the payload as it is stored, so they do not go with \
                 table.expand.json.payload=true. Remove one of the two",
            )),
        }
    }
}

fn expansion(options: &Options) -> expand::Settings {
    expand::Settings {
        drop_nulls: options.is("table.json.payload.null.behavior", "ignore"),
        drop_empty_arrays: options.is("table.json.payload.empty.array.behavior", "ignore"),
        inexact: options.choice(
            "table.json.payload.inexact.number.behavior",
            [("string", Inexact::String), ("decimal", Inexact::Decimal), ("double", Inexact::Double)],
        ),
        names: options.choice(
            "field.name.adjustment.mode",
            [("none", NameStyle::AsWritten), ("avro", NameStyle::Avro), ("avro_unicode", NameStyle::AvroUnicode)],
        ),
    }
}
