//! Once per schema: what its records are, what to read from them, and where each column goes.

mod columns;
mod event;
pub mod names;
mod schema;
mod spans;

use columns::Binder;
use columns::UNLIMITED;
pub use columns::{Column, NOT_READ, Slot, WantedMember};
pub use event::EventPlan;
use schema::Field;

use crate::boundary::{Cell, Id, Reply, Source};
use crate::config::{Config, MONGODB_ADVICE};
use crate::json::MAX_BYTES;
use crate::router::Router;

const MESSAGE_SCHEMA: &str = "io.debezium.connector.postgresql.MessageValue";
/// Ends of the schema names of what a connector emits besides rows.
const CONTROL_SCHEMAS: [&str; 5] = [
    "io.debezium.connector.common.Heartbeat",
    "io.debezium.connector.common.TransactionMetadataValue",
    "io.debezium.connector.common.Notification",
    ".SchemaChangeValue",
    MESSAGE_SCHEMA,
];
/// Debezium's `CloudEventsConverter` needs both headers; they tell that it comes next.
pub const CONVERTER_HEADERS: [&str; 2] = ["source", "op"];

pub enum Kind {
    /// Not ours: passes unchanged.
    Foreign,
    /// Ours by the options, but beyond this router. With the reason.
    Unserved(String),
    Changes,
    Messages(MessageSlots),
}

pub struct MessageSlots {
    pub prefix: Slot,
    pub content: Slot,
    pub transaction: Slot,
    pub members: Vec<WantedMember>,
}

pub struct Table {
    pub id: Id,
    pub kind: Kind,
    /// The cells of a whole row.
    pub reads: usize,
    /// From the schema's name, where that tells.
    pub name: Option<String>,
    pub row_schema_name: Option<String>,
    /// From `DecodeLogicalDecodingMessageContent`, whose columns of bytes are JSON nulls.
    pub is_decoded_message: bool,
    /// A flat row's `__deleted`.
    pub deleted: Slot,
    /// The record's topic and offset, read with the whole row.
    pub topic: Slot,
    pub offset: Slot,
    /// Or why the options do not fit the table.
    pub event: Result<EventPlan, String>,
    /// Read for dead letters only.
    pub all_columns: Vec<Column>,
    /// The end of the op that starts spans, where OpenTelemetry is there to do it.
    pub spans: Option<Vec<u32>>,
}

impl Table {
    pub fn new(number: u32, description: Cell<'_>, router: &Router, reply: &mut Reply) -> Self {
        let config = &router.config;
        let value = Field::read(description);
        let (mut kind, row) = classify(&value, config);
        let is_ours = matches!(kind, Kind::Changes | Kind::Messages(_));
        let is_flat = row.is_some_and(|(_, outer)| outer.is_none());
        let mut binder = Binder::new(number, row, reply);
        let mut event = if is_ours { EventPlan::new(config, &mut binder) } else { Err(String::new()) };
        let change = if is_ours { change_columns(&value, is_flat, &mut binder) } else { [None; 3] };
        let deleted = if is_flat { binder.read_path(&value, "__deleted", None, UNLIMITED) } else { NOT_READ };
        if let Kind::Messages(slots) = &mut kind {
            slots.prefix = binder.read_path(&value, "message", Some("prefix"), UNLIMITED);
            slots.content = binder.read_path(&value, "message", Some("content"), MAX_BYTES as u32);
            slots.transaction = binder.read_path(&value, "source", Some("txId"), UNLIMITED);
            slots.members = std::mem::take(&mut binder.wanted_members);
        }

        binder.end_quick_reads();
        let topic = binder.read_source(Source::Topic);
        let offset = binder.read_source(Source::Offset);
        let mut all_columns = Vec::new();
        if let Ok(event) = &mut event {
            event.read_whole(&mut binder);
            if config.dead_letter_topic.is_some() {
                all_columns = binder.all_columns();
                all_columns.iter_mut().for_each(|column| binder.read(column, UNLIMITED));
                if matches!(kind, Kind::Messages(_)) {
                    binder.read_path(&value, "message", Some("content"), UNLIMITED);
                }
            }
        }

        let spans = (router.has_opentelemetry && is_ours).then(|| spans::plan(&value, config, &mut binder));
        let watched = if config.expansion.is_some() && is_ours { &CONVERTER_HEADERS[..] } else { &[] };
        let is_message = value.schema_name.as_ref().is_some_and(|name| name.starts_with(MESSAGE_SCHEMA));
        let name = value.schema_name.as_deref().filter(|_| !is_message);
        Self {
            reads: binder.reads(),
            id: binder.define_table(change, watched, event.as_ref().ok()),
            is_decoded_message: is_message && matches!(kind, Kind::Changes),
            kind,
            name: name.map(|name| name.trim_end_matches(".Envelope").trim_end_matches(".Value").to_owned()),
            row_schema_name: row.and_then(|(row, _)| row.schema_name.clone()),
            deleted,
            topic,
            offset,
            event,
            all_columns,
            spans,
        }
    }
}

/// The kind of records, with the row's schema and its place in the value.
fn classify<'a>(value: &'a Field, config: &Config) -> (Kind, Option<(&'a Field, Option<usize>)>) {
    if config.message_prefix.is_some() && value.name_ends_with(MESSAGE_SCHEMA) {
        let slots = MessageSlots { prefix: NOT_READ, content: NOT_READ, transaction: NOT_READ, members: Vec::new() };
        (Kind::Messages(slots), None)
    } else if value.name_ends_with(".Envelope") {
        match value.field("after") {
            Some((index, after)) if after.connect_type == "STRUCT" => (Kind::Changes, Some((after, Some(index)))),
            Some((_, after)) if after.connect_type == "STRING" => {
                (Kind::Unserved(format!("it is from {MONGODB_ADVICE}")), None)
            }
            _ => (
                Kind::Unserved(
                    "its envelope has no row in 'after'. Put the router before any transform that removes it".into(),
                ),
                None,
            ),
        }
    } else if !config.flat_rows || CONTROL_SCHEMAS.iter().any(|name| value.name_ends_with(name)) {
        (Kind::Foreign, None)
    } else if value.connect_type == "STRUCT" {
        (Kind::Changes, Some((value, None)))
    } else {
        let reason = "table.input.format=row needs values that are structs with a schema. Keep other records \
                      from the router with a predicate";
        (Kind::Unserved(reason.into()), None)
    }
}

/// The operation, the time of reading and the time of the commit.
fn change_columns(value: &Field, is_flat: bool, binder: &mut Binder<'_>) -> [Option<Id>; 3] {
    if is_flat {
        let timestamp = Some(binder.column_id(Source::Timestamp as usize, None));
        [binder.path_id(value, "__op", None), timestamp, binder.path_id(value, "__source_ts_ms", None).or(timestamp)]
    } else {
        [("op", None), ("ts_ms", None), ("source", Some("ts_ms"))]
            .map(|(outer, inner)| binder.path_id(value, outer, inner))
    }
}
