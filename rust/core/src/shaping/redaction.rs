//! `payload.redact`, in a row and in the text that its dead letter holds.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use bumpalo::Bump;
use outbox_router_json::extended::{self, Value};
use outbox_router_json::redact::Rule;
use outbox_router_json::{Dialect, Invalid, Reader, text};

use super::payload::{quoted, redacted};
use crate::cell::Cell;
use crate::input::{Row, matching};
use crate::stop::Stop;
use crate::value::UNAVAILABLE;

/// The row as all later steps are to see it. `payload` is the index of that column.
pub fn of_row<'a>(
    rules: &[Rule],
    mut row: Row<'a>,
    payload: usize,
    reader: &mut Reader,
    arena: &'a Bump,
) -> Result<Row<'a>, Stop> {
    if row.is_unreadable() {
        return Err(refusal("the record holds no JSON object"));
    }
    let name = row.column(payload).name;
    // A row made from a JSON object has the payload once more for each other option that names it.
    let copies = row
        .columns()
        .enumerate()
        .filter(|(_, column)| column.in_record.is_none() && matching::is_alike(column.name, name));
    let columns = Vec::from_iter(copies.map(|(index, _)| index).filter(|&index| index != payload).chain([payload]));
    for column in columns {
        if let Some(cell) = of_cell(rules, row.cell(column), reader, arena)? {
            row = row.rewritten(column, cell, arena);
        }
    }
    Ok(row)
}

/// Nothing for a cell that cannot hold a member.
fn of_cell<'a>(rules: &[Rule], cell: Cell<'a>, reader: &mut Reader, arena: &'a Bump) -> Result<Option<Cell<'a>>, Stop> {
    let json = match cell {
        Cell::Head { .. } => return Err(unfit(Invalid::TooLarge)),
        Cell::Bson(units) => units.into(),
        Cell::Text(_) | Cell::Json(_) | Cell::Bytes(_) | Cell::List(_) | Cell::Map(_) => {
            cell.json_source().ok_or_else(|| unfit("is not UTF-8"))?
        }
        _ => return Ok(None),
    };
    if text::is_blank(&json) || text::equals(&json, UNAVAILABLE) {
        return Ok(None);
    }
    let dialect = if matches!(cell, Cell::Bson(_)) { Dialect::Extended } else { Dialect::Json };
    let redacted = &redacted(rules, &json, dialect, reader).map_err(unfit)?;
    Ok(Some(match cell {
        Cell::Bytes(_) => Cell::Bytes(arena.alloc_slice_copy(text::string(redacted).as_bytes())),
        Cell::Bson(_) => Cell::Bson(arena.alloc_slice_copy(redacted)),
        Cell::Json(_) => Cell::Json(arena.alloc_slice_copy(redacted)),
        _ => Cell::Text(arena.alloc_slice_copy(redacted)),
    }))
}

/// A logical message or a document, with every member redacted that could be taken for the payload.
pub fn of_object(rules: &[Rule], object: &[u16], dialect: Dialect, payload: &str) -> Result<Vec<u16>, Stop> {
    let (reader, arena) = (&mut Reader::default(), &Bump::new());
    let fields = extended::fields(object, reader).map_err(unfit)?.unwrap_or_default();
    let (mut redacted, mut done) = (Vec::with_capacity(object.len()), 0);
    for field in fields.iter().filter(|field| matching::is_alike(&text::string(&field.name), payload)) {
        let written = &object[field.span.clone()];
        let cell = match (&field.value, dialect) {
            (Value::Text(string), _) if written[0] == u16::from(b'"') => Cell::Text(string),
            (_, Dialect::Json) => Cell::Json(written),
            (Value::Bytes(bytes), Dialect::Extended) => Cell::Bytes(bytes),
            (_, Dialect::Extended) => Cell::Bson(written),
        };
        redacted.extend_from_slice(&object[done..field.span.start]);
        done = field.span.end;
        match of_cell(rules, cell, reader, arena)?.filter(|&new| new != cell) {
            Some(Cell::Json(units) | Cell::Bson(units)) => redacted.extend_from_slice(units),
            Some(Cell::Text(string)) => redacted.extend(quoted(string)),
            Some(Cell::Bytes(bytes)) => {
                let binary = format!(r#"{{"$binary": "{}","$type": "00"}}"#, BASE64_STANDARD.encode(bytes));
                redacted.extend(binary.encode_utf16());
            }
            _ => redacted.extend_from_slice(written),
        }
    }
    redacted.extend_from_slice(&object[done..]);
    Ok(redacted)
}

fn unfit(problem: impl Display) -> Stop {
    refusal(format!("its payload {problem}"))
}

fn refusal(cause: impl Display) -> Stop {
    Stop::unroutable(format!(
        "{cause}, so payload.redact cannot be applied. Not even a dead letter may hold it. To go on, leave its type \
         out with route.type.exclude.list, or move the connector's offset past it"
    ))
}
