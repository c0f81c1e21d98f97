//! An event's value. [`set`] chooses among the functions for each kind of value.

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

use crate::cell::Cell;
use crate::config::{Format, ValueKind};
use crate::event::{Event, Part};
use crate::stop::Stop;

/// Sets the event's value. Some kinds of value come with headers of their own.
pub fn set<'a>(event: &mut Event<'a>, inputs: &Inputs<'a, '_>, tools: &mut Tools<'_>) -> Result<(), Stop> {
    let Event { value, headers, .. } = event;
    let cell = inputs.row.cell(inputs.roles.payload);
    payload::check_available(inputs.payload())?;
    let is_tombstone = inputs.config.tombstones && payload::is_empty(inputs.payload())?;
    match &inputs.config.value {
        ValueKind::CloudEvent(mode, _) => *value = cloudevent::make(inputs, *mode, is_tombstone, tools, headers)?,
        _ if is_tombstone => *value = Part::Nothing,
        ValueKind::Payload(Format::Stored) if !matches!(cell, Cell::Bson(_)) => {
            value.set(inputs.row, inputs.roles.payload)
        }
        ValueKind::Payload(Format::Stored) if bson::is_typed(cell) => *value = expanded::payload(inputs, tools)?,
        ValueKind::Payload(Format::Stored) => *value = bson::stored(inputs.payload(), tools.reader)?,
        ValueKind::Payload(Format::Bytes) => *value = bson::as_bytes(inputs.payload(), tools.reader)?,
        ValueKind::Payload(Format::Json | Format::Encoded) => *value = json::payload(inputs, tools)?,
        ValueKind::Payload(Format::Expanded(_)) => *value = expanded::payload(inputs, tools)?,
        ValueKind::Envelope(Format::Stored) if bson::is_typed(cell) => *value = envelope::expanded(inputs, tools)?,
        ValueKind::Envelope(Format::Stored | Format::Bytes | Format::Encoded) => {
            *value = envelope::as_struct(inputs, bson::stored(inputs.payload(), tools.reader)?)?;
        }
        ValueKind::Envelope(Format::Json) => *value = envelope::as_json(inputs, tools)?,
        ValueKind::Envelope(Format::Expanded(_)) => *value = envelope::expanded(inputs, tools)?,
    }
    Ok(())
}
