//! A bad row as a message. This is format version 1, which the manual describes: it is stored data.

use std::borrow::Cow;

use hashbrown::HashSet;
use outbox_router_json::text;

use crate::config::Config;
use crate::event::{Event, Header, Headers, Part, Text};
use crate::input::{Plan, Record, Row};
use crate::name::Name;
use crate::reason::Reason;
use crate::stop::Stop;

/// Why a row is bad, and the row.
pub struct BadRow<'a> {
    pub reason: Reason,
    /// The whole sentence.
    pub error: &'a str,
    pub row: &'a Row<'a>,
    /// Stands in place of the row, where the input has such a text.
    pub source_json: Option<&'a [u16]>,
}

pub fn make<'a>(
    config: &Config,
    topic: &str,
    plan: &Plan,
    record: &Record<'a>,
    bad: &BadRow<'_>,
) -> Result<Event<'a>, Stop> {
    let roles = plan.roles()?;
    let mut headers = Headers::new(record.headers);
    headers.remove(&HashSet::from(["id"]));
    let id = roles.id.map(|id| bad.row.column(id)).filter(|id| !id.is_absent());
    headers.added.extend(id.map(|id| Header::new("id", Part::of(id))));
    headers.set(vec![
        Header::text("outbox.error.reason", bad.reason.code()),
        Header::text("outbox.error.message", bad.error),
        Header::text("outbox.source.topic", record.whole()?.topic.plain()),
    ]);
    let json = bad.source_json.map_or_else(|| as_json(bad.row), text::string);
    let is_bytes = config.value.is_bytes(plan.payload_is_binary);
    Ok(Event {
        topic: Cow::Owned(Name::new(topic)),
        partition: None,
        timestamp: record.read_time.filter(|&time| time <= config.latest_timestamp(record.now)),
        key: Part::of(bad.row.column(roles.key)),
        value: if is_bytes { Part::Bytes(json.into_bytes()) } else { Part::Text(Text::Utf8(json)) },
        headers,
        spans: None,
    })
}

fn as_json(row: &Row<'_>) -> String {
    let mut object = String::from("{");
    row.columns().for_each(|column| column.write_member(&mut object, column.name));
    object + "}"
}
