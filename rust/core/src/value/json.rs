//! A payload that must be JSON: as it is written, or as its contract encodes it.

use super::contract::{self, Held};
use super::inputs::{Inputs, Tools};
use super::payload;
use super::splice::SourceText;
use crate::event::Part;
use crate::stop::Stop;

/// The payload's text, with its encoding if its contract gives one.
pub fn checked<'a>(inputs: &Inputs<'_, 'a>, tools: &mut Tools<'_>) -> Result<(SourceText<'a>, Option<Vec<u8>>), Stop> {
    let column = inputs.payload();
    let source = payload::source(column)?;
    match contract::hold(inputs, Some(&source.units), tools)? {
        Held::Encoded(bytes) => return Ok((source, Some(bytes))),
        Held::AsWritten => {}
        Held::Unchecked => tools.reader.check(&source.units).map_err(|problem| payload::invalid(column, &problem))?,
    }
    Ok((source, None))
}

pub fn payload<'a>(inputs: &Inputs<'_, '_>, tools: &mut Tools<'_>) -> Result<Part<'a>, Stop> {
    if inputs.payload().cell.is_null() {
        return Ok(if inputs.values_are_bytes() { Part::NullBytes } else { Part::NullText });
    }
    Ok(match checked(inputs, tools)? {
        (_, Some(bytes)) => Part::Bytes(bytes),
        (source, None) if inputs.values_are_bytes() => Part::TextAsBytes(source.json().into_text()),
        (source, None) => Part::Text(source.json().into_text()),
    })
}
