//! The payload with further columns around it, as a struct or as JSON text.

use outbox_router_json::expand::Role;
use outbox_router_json::{text, write};

use super::inputs::{Inputs, Tools};
use super::splice::{SourceText, Splice};
use super::{expanded, json};
use crate::cell::Cell;
use crate::config::{Format, PAYLOAD_FIELD};
use crate::event::{Envelope, Part};
use crate::input::Column;
use crate::name::Name;
use crate::reason::Reason;
use crate::stop::Stop;

pub fn as_struct<'a>(inputs: &Inputs<'a, '_>, payload: Part<'a>) -> Result<Part<'a>, Stop> {
    let version = match inputs.roles.schema_version {
        Some(column) => inputs.row.column(column).whole_number(Reason::InvalidSchemaVersion, i32::MIN)?,
        None => None,
    };
    check_set(inputs.payload())?;
    let mut fields = Vec::with_capacity(inputs.roles.envelope.len());
    fields.push((&inputs.roles.envelope[0].0, payload));
    for (name, column) in further_columns(inputs) {
        check_set(column)?;
        fields.push((name, Part::of(column)));
    }
    Ok(Part::Envelope(Box::new(Envelope { schema_name: &inputs.route.envelope_name, version, fields })))
}

/// The payload stands in it character for character.
pub fn as_json<'a>(inputs: &Inputs<'_, '_>, tools: &mut Tools<'_>) -> Result<Part<'a>, Stop> {
    let payload = match inputs.payload() {
        column if column.cell.is_null() => SourceText::owned(text::utf16("null")),
        _ => json::checked(inputs, tools)?.0,
    };
    Ok(Part::Text(around(inputs, &payload).into_text()))
}

pub fn expanded<'a>(inputs: &Inputs<'a, '_>, tools: &mut Tools<'_>) -> Result<Part<'a>, Stop> {
    let unchanged = || as_struct(inputs, Part::of(inputs.payload()));
    let Some(payload) = expanded::expandable_text(inputs, tools)? else { return unchanged() };
    let earlier_notices = tools.notices.len();
    let Some(expansion) = expanded::expand(inputs, &payload.units, Role::Enveloped, tools)? else { return unchanged() };
    if expansion.shape.types().is_some() {
        return as_struct(inputs, expanded::part(expansion, payload.whole()));
    }
    // A struct cannot hold a value without a schema, so the envelope has none either.
    drop(expansion);
    tools.notices.truncate(earlier_notices);
    let json = around(inputs, &payload);
    let role = Role::Envelope { after_payload: json.after.encode_utf16().count() };
    expanded::or_text(inputs, json, role, tools)
}

fn further_columns<'a, 'row>(inputs: &Inputs<'a, 'row>) -> impl Iterator<Item = (&'a Name, Column<'row>)> {
    let columns = inputs.roles.envelope[1..].iter().map(|(name, column)| (name, inputs.row.column(*column)));
    columns.filter(|(_, column)| !column.is_absent())
}

fn check_set(column: Column<'_>) -> Result<(), Stop> {
    if column.schema.is_required && column.cell.is_null() {
        return Err(column.bad(Reason::UnsetColumn, "has no value, although its schema requires one"));
    }
    Ok(())
}

fn around<'a>(inputs: &Inputs<'_, '_>, payload: &'a SourceText<'a>) -> Splice<'a> {
    let mut before = String::from("{");
    write::key(&mut before, PAYLOAD_FIELD);
    let mut after = String::with_capacity(128);
    for (name, mut column) in further_columns(inputs) {
        // As in a struct, where such a member is a string.
        if let (Cell::Json(units), Format::Expanded(_)) = (column.cell, inputs.config.value.format()) {
            column.cell = Cell::Text(units);
        }
        column.write_member(&mut after, name.text());
    }
    Splice { before, after: after + "}", ..payload.json() }
}
