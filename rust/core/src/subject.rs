//! How a log line or an error names a record, without its payload or key.

use outbox_router_json::text::quoted;

use crate::cell::Cell;
use crate::input::{Plan, Record, Row};
use crate::stop::Need;

/// The subject of a sentence: the event by its id, or else the record by its offset.
pub fn subject(plan: &Plan, record: &Record<'_>, row: &Row<'_>) -> Result<String, Need> {
    let details = record.whole()?;
    let table = quoted(&plan.table.clone().unwrap_or_else(|| details.topic.plain()));
    let id = plan.roles().ok().and_then(|roles| roles.id).map_or(Cell::Absent, |id| row.cell(id));
    if !id.is_null() {
        return Ok(format!("Outbox event {} from {table}", quoted(&id.plain())));
    }
    let entries = if let Cell::Map(entries) = details.offset { entries } else { &[] };
    let offset: Vec<_> = (entries.iter())
        .map(|(name, value)| format!("{}={}", name.plain(), value.plain()))
        // These hold primary keys.
        .filter(|entry| !entry.starts_with("incremental_snapshot"))
        .collect();
    Ok(format!("The record from {table} at offset {}", quoted(&offset.join(", "))))
}
