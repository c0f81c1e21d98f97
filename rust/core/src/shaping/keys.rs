//! An event's key, and its partition where a template gives that.

use crate::config::Config;
use crate::event::{Part, Text};
use crate::input::{Roles, Row};
use crate::reason::Reason;
use crate::stop::Stop;

#[inline]
pub fn set_key(key: &mut Part<'_>, config: &Config, roles: &Roles, row: &Row<'_>, topic: &str) -> Result<(), Stop> {
    match (config.shaping.as_ref().and_then(|shaping| shaping.key.as_ref()), roles.key) {
        (None, Some(column)) => key.set(row, column),
        (None, None) => *key = Part::NullText,
        (Some(template), _) => {
            let text = row.fill(template, &roles.key_columns, topic);
            *key = Part::Text(Text::Utf8(
                text.map_err(|null| null.bad(Reason::NullKey, "is NULL, so route.key gives no key"))?,
            ));
        }
    }
    Ok(())
}

/// The one that Kafka's producer gives a key with the template's text. Nothing where a column is NULL.
#[inline]
pub fn partition(config: &Config, roles: &Roles, row: &Row<'_>, topic: &str) -> Option<i32> {
    let (template, count) = config.shaping.as_ref()?.partition.as_ref()?;
    let text = row.fill(template, &roles.partition_columns, topic).ok()?;
    Some((i64::from(murmur2::murmur2(text.as_bytes(), murmur2::KAFKA_SEED) & 0x7fff_ffff) % count) as i32)
}
