//! An event's key, and its partition where a template gives that.

use crate::cell::Cell;
use crate::config::Config;
use crate::event::{Part, Text};
use crate::input::{Column, Roles, Row};
use crate::reason::Reason;
use crate::stop::Stop;
use crate::template::{Template, Variable};

#[inline]
pub fn key<'a>(config: &Config, roles: &Roles, row: &Row<'_>, topic: &str) -> Result<Part<'a>, Stop> {
    let Some(template) = config.shaping.as_ref().and_then(|shaping| shaping.key.as_ref()) else {
        return Ok(roles.key.map_or(Part::NullText, |key| Part::of(row.column(key))));
    };
    match fill(template, &roles.key_columns, row, topic) {
        Ok(key) => Ok(Part::Text(Text::Utf8(key))),
        Err(null) => Err(null.bad(Reason::NullKey, "is NULL, so route.key gives no key")),
    }
}

/// The one that Kafka's producer gives a key with the template's text. Nothing where a column is NULL.
#[inline]
pub fn partition(config: &Config, roles: &Roles, row: &Row<'_>, topic: &str) -> Option<i32> {
    let (template, count) = config.shaping.as_ref()?.partition.as_ref()?;
    let text = fill(template, &roles.partition_columns, row, topic).ok()?;
    Some((i64::from(murmur2::murmur2(text.as_bytes(), murmur2::KAFKA_SEED) & 0x7fff_ffff) % count) as i32)
}

/// `columns` has an index for each column of the template. Fails with the first that is NULL.
#[inline(never)]
fn fill<'a>(template: &Template, columns: &[usize], row: &Row<'a>, topic: &str) -> Result<String, Column<'a>> {
    template.fill(|variable| {
        let Variable::Column(index) = variable else { return Ok(topic.into()) };
        let column = row.column(columns[index]);
        match column.cell {
            // Replacing what is no UTF-8 would give different values one key.
            Cell::Bytes(bytes) if str::from_utf8(bytes).is_err() => Ok(column.cell.plain()),
            cell => cell.name_part().ok_or(column),
        }
    })
}
