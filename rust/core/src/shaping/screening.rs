//! What comes before anything else is made of a row: the lists of event types, and then redaction.

use bumpalo::Bump;
use outbox_router_json::Reader;

use super::redaction;
use crate::config::Shaping;
use crate::input::{Change, Column, Input, Plan};
use crate::reason::{DropReason, Reason};
use crate::regex::Pattern;
use crate::stop::Stop;

#[inline(never)]
pub fn screen<'a>(shaping: &Shaping, plan: &Plan, input: &mut Input<'a>, reader: &mut Reader, arena: &'a Bump) {
    let Ok(roles) = plan.roles() else { return };
    let may_leave = |change: &_| matches!(change, Ok(Change::Insert) | Err(Stop::BadRow { .. }));

    if shaping.filters_types() && (may_leave(&input.change) || matches!(input.change, Ok(Change::Update))) {
        let left_out = roles.event_type.as_ref().map_err(Stop::unroutable).and_then(|&column| {
            let event_type = input.row.column(column);
            // The type of a row that could not be read is unknown, not NULL.
            let is_known = !event_type.is_absent() || matches!(input.change, Ok(Change::Insert));
            Ok(is_known && is_left_out(shaping, event_type)?)
        });
        match left_out {
            Ok(true) => input.change = Ok(Change::Housekeeping(DropReason::Type)),
            Err(stop) if may_leave(&input.change) => input.change = Err(stop),
            Ok(false) | Err(_) => {}
        }
    }
    if shaping.redacts() && may_leave(&input.change) {
        match redaction::of_row(&shaping.redaction, input.row, roles.payload, reader, arena) {
            Ok(row) => input.row = row,
            Err(stop) => input.change = Err(stop),
        }
    }
}

/// NULL matches nothing.
fn is_left_out(shaping: &Shaping, event_type: Column<'_>) -> Result<bool, Stop> {
    let name = event_type.cell.name_part();
    let is_in = |list: &[Pattern]| -> Result<bool, Stop> {
        let Some(name) = &name else { return Ok(false) };
        let matched = list.iter().map(|pattern| pattern.matches(name)).find(|matches| !matches!(matches, Ok(false)));
        matched.unwrap_or(Ok(false)).map_err(|_| {
            event_type.bad(
                Reason::RouteTooComplex,
                "is too long for a regex of the type lists, or makes one backtrack too often",
            )
        })
    };
    Ok(is_in(&shaping.excluded_types)? || !(shaping.included_types.is_empty() || is_in(&shaping.included_types)?))
}
