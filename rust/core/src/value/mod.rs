//! An event's value. [`make`] chooses among the functions for each kind of value.

mod bson;
mod cloudevent;
mod contract;
mod envelope;
mod expanded;
mod inputs;
mod json;
mod payload;
mod splice;

pub use cloudevent::is_reserved_header;
pub use contract::SCHEMA_ID_HEADER;
pub use inputs::{ContractTools, Inputs, Tools};
pub use payload::UNAVAILABLE;

use crate::config::{Format, ValueKind};
use crate::event::{Headers, Part};
use crate::stop::Stop;

/// Some kinds of value come with headers of their own.
pub fn make<'a>(inputs: &Inputs<'a, '_>, tools: &mut Tools<'_>, headers: &mut Headers<'a>) -> Result<Part<'a>, Stop> {
    let column = inputs.payload();
    payload::check_available(column)?;
    let is_tombstone = inputs.config.tombstones && payload::is_empty(column)?;
    match &inputs.config.value {
        ValueKind::CloudEvent(mode, _) => cloudevent::make(inputs, *mode, is_tombstone, tools, headers),
        _ if is_tombstone => Ok(Part::Nothing),
        ValueKind::Payload(Format::Stored) if bson::is_typed(column.cell) => expanded::payload(inputs, tools),
        ValueKind::Payload(Format::Stored) => bson::stored(column, tools.reader),
        ValueKind::Payload(Format::Bytes) => bson::as_bytes(column, tools.reader),
        ValueKind::Payload(Format::Json | Format::Encoded) => json::payload(inputs, tools),
        ValueKind::Payload(Format::Expanded(_)) => expanded::payload(inputs, tools),
        ValueKind::Envelope(Format::Stored) if bson::is_typed(column.cell) => envelope::expanded(inputs, tools),
        ValueKind::Envelope(Format::Stored | Format::Bytes | Format::Encoded) => {
            envelope::as_struct(inputs, bson::stored(column, tools.reader)?)
        }
        ValueKind::Envelope(Format::Json) => envelope::as_json(inputs, tools),
        ValueKind::Envelope(Format::Expanded(_)) => envelope::expanded(inputs, tools),
    }
}
