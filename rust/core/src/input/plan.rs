//! Once per schema: what its records are, what to read from them, and where each column goes.

use outbox_router_json::MAX_BYTES;

use super::document::DocumentPlan;
use super::logical;
use super::message::MessagePlan;
use super::reads::{Limits, Path, Reads};
use super::record::Record;
use super::roles::{Binder, Misfit, Roles, WantedMember};
use super::schema::{DOCUMENT_SCHEMA, Field, Schema, Type};
use super::spans::{self, SpanPlan};
use crate::config::{COLLECTION_ROUTER, Config, Format, Source, TABLE_ROUTER};
use crate::stop::Stop;

const ORACLE_PAYLOAD: &str = "PAYLOAD";
const MESSAGE_SCHEMA: &str = "io.debezium.connector.postgresql.MessageValue";
/// Ends of the schema names of what a connector emits besides rows.
const CONTROL_SCHEMAS: [&str; 5] = [
    "io.debezium.connector.common.Heartbeat",
    "io.debezium.connector.common.TransactionMetadataValue",
    "io.debezium.connector.common.Notification",
    ".SchemaChangeValue",
    MESSAGE_SCHEMA,
];

#[derive(Debug)]
pub(super) enum Kind {
    /// Not for the router, such as heartbeats.
    Foreign,
    /// For the router by its options, but beyond it. With the reason.
    Unserved(String),
    /// The record's cells are the row. A flat row may have a column that says that it was deleted.
    Rows {
        deleted: Option<usize>,
    },
    Messages(MessagePlan),
    Documents(DocumentPlan),
}

#[derive(Debug)]
pub struct Plan {
    pub reads: Reads,
    pub(super) kind: Kind,
    /// The row's columns.
    pub(super) fields: Vec<Field>,
    /// The columns with logical types that must be read as such, and those that may hold a UUID for writing as text.
    pub(super) logical_columns: Vec<usize>,
    pub(super) uuid_columns: Vec<usize>,
    /// Or why the options do not fit the table.
    pub(crate) roles: Result<Roles, Misfit>,
    /// From the schema's name, where that tells.
    pub(crate) table: Option<String>,
    pub(crate) row_schema_name: Option<String>,
    pub(crate) payload_is_binary: bool,
    pub(crate) spans: [SpanPlan; 2],
}

impl Plan {
    pub(crate) fn new(value: &Schema, config: &Config) -> Self {
        let is_message = value.name.as_ref().is_some_and(|name| name.starts_with(MESSAGE_SCHEMA));
        let table = value.name.as_deref().filter(|_| !is_message);
        let mut plan = Self {
            reads: Reads::default(),
            kind: Kind::Foreign,
            fields: Vec::new(),
            logical_columns: Vec::new(),
            uuid_columns: Vec::new(),
            roles: Err(Misfit::default()),
            table: table.map(|name| name.trim_end_matches(".Envelope").trim_end_matches(".Value").to_owned()),
            row_schema_name: None,
            payload_is_binary: false,
            spans: spans::plan(value, &config.span_name),
        };
        if !config.message_prefixes.is_empty() && value.name_ends_with(MESSAGE_SCHEMA) {
            plan.for_messages(value, config);
        } else if value.name_ends_with(".Envelope") {
            plan.for_envelopes(value, config);
        } else if config.flat_rows && !CONTROL_SCHEMAS.iter().any(|name| value.name_ends_with(name)) {
            plan.for_flat_rows(value, config);
        }
        // `DecodeLogicalDecodingMessageContent` gives a JSON null the type of bytes.
        plan.payload_is_binary &= !is_message;
        plan
    }

    pub(crate) fn roles(&self) -> Result<&Roles, Stop> {
        self.roles.as_ref().map_err(Stop::unroutable)
    }

    /// For Oracle, Debezium's router puts its default column names in upper case, and so the name of expanded schemas.
    pub(crate) fn schema_name_for(&self, record: &Record<'_>) -> Option<&'static str> {
        self.reads.connector?;
        Some(if record.details?.connector.plain() == "oracle" { ORACLE_PAYLOAD } else { "payload" })
    }

    fn for_envelopes(&mut self, value: &Schema, config: &Config) {
        let is_for_other =
            |from, router| Kind::Unserved(format!("it is from {from}. Set the transform's type to {router}"));
        self.kind = match (value.field("after"), config.source) {
            (Some((index, row)), Source::Tables) if row.is(Type::Struct) => {
                self.reads = envelope_reads(value, Some(index));
                self.bind_columns(row, config);
                self.ask_for_connector(value, config);
                Kind::Rows { deleted: None }
            }
            (Some((index, text)), Source::Collections) if text.is(Type::String) => {
                self.for_documents(value, index, config)
            }
            (Some((_, text)), Source::Tables) if text.is(Type::String) => is_for_other("MongoDB", COLLECTION_ROUTER),
            (Some((_, row)), Source::Collections) if row.is(Type::Struct) => is_for_other("a table", TABLE_ROUTER),
            _ => Kind::Unserved(
                "its envelope has no row in 'after'. Put the router before any transform that removes it".into(),
            ),
        };
    }

    fn for_flat_rows(&mut self, row: &Schema, config: &Config) {
        if !row.is(Type::Struct) {
            let reason = "table.input.format=row needs values that are structs with a schema. Keep other records \
                          from the router with a predicate";
            self.kind = Kind::Unserved(reason.into());
            return;
        }
        self.reads.operation = Path::field(row, "__op");
        self.reads.read_time = Some(Path::Timestamp);
        self.reads.commit_time = Path::field(row, "__source_ts_ms").or(Some(Path::Timestamp));
        self.bind_columns(row, config);
        let deleted = row.field("__deleted").map(|(index, _)| index);
        deleted.inspect(|&column| self.reads.limits[column].raise(Limits::ALL));
        self.kind = Kind::Rows { deleted };
    }

    fn for_messages(&mut self, value: &Schema, config: &Config) {
        let Some((index, message)) = value.field("message") else { return };
        let Some(((prefix, _), (content, _))) = message.field("prefix").zip(message.field("content")) else { return };
        self.reads = Reads {
            transaction: Path::source(value, "txId"),
            always_whole: true,
            ..envelope_reads(value, Some(index))
        };
        self.reads.limits = vec![Limits::default(); message.fields.len()];
        self.reads.limits[prefix].raise(Limits::ALL);
        self.reads.limits[content].raise(if config.dead_letter_topic.is_some() { Limits::ALL } else { MAX_BYTES });
        self.kind = Kind::Messages(MessagePlan { prefix, content, members: self.bind_members(config) });
    }

    fn for_documents(&mut self, value: &Schema, after: usize, config: &Config) -> Kind {
        self.reads = envelope_reads(value, None);
        self.reads.limits = vec![Limits::default(); value.fields.len()];
        self.reads.limits[after].raise(Limits::ALL);
        self.row_schema_name = Some(DOCUMENT_SCHEMA.into());
        Kind::Documents(DocumentPlan { after, members: self.bind_members(config) })
    }

    fn bind_members(&mut self, config: &Config) -> Vec<WantedMember> {
        let mut binder = Binder::of_members();
        self.roles = Roles::bind(config, &mut binder);
        self.fields = binder.fields;
        binder.wanted.unwrap_or_default()
    }

    /// Only where the kind of connector decides the name of an expansion's schema.
    fn ask_for_connector(&mut self, value: &Schema, config: &Config) {
        let is_upper_case =
            |roles: &Roles| config.payload.name == "payload" && self.fields[roles.payload].name == ORACLE_PAYLOAD;
        if matches!(config.value.format(), Format::Expanded(_)) && self.roles.as_ref().is_ok_and(is_upper_case) {
            self.reads.connector = Path::source(value, "connector");
            self.reads.always_whole = true;
        }
    }

    fn bind_columns(&mut self, row: &Schema, config: &Config) {
        let mut binder = Binder::of_columns(&row.fields);
        self.roles = Roles::bind(config, &mut binder);
        if config.dead_letter_topic.is_some() {
            binder.limits.iter_mut().for_each(|limits| limits.raise_whole(Limits::ALL));
        }
        self.payload_is_binary = self.roles.as_ref().is_ok_and(|roles| row.fields[roles.payload].schema.is_binary());
        for (column, Field { schema, .. }) in row.fields.iter().enumerate() {
            if logical::is_within(schema) {
                self.logical_columns.push(column);
            } else if config.uuids_as_text
                && schema.is_binary()
                && self.roles.as_ref().is_ok_and(|roles| roles.payload != column)
            {
                let limits = &mut binder.limits[column];
                limits.quick = limits.quick.map(|limit| limit.max(logical::UUID_BYTES));
                self.uuid_columns.push(column);
            }
        }
        self.row_schema_name.clone_from(&row.name);
        (self.fields, self.reads.limits) = (binder.fields, binder.limits);
    }
}

fn envelope_reads(value: &Schema, body: Option<usize>) -> Reads {
    Reads {
        body,
        operation: Path::field(value, "op"),
        read_time: Path::field(value, "ts_ms"),
        commit_time: Path::source(value, "ts_ms"),
        ..Reads::default()
    }
}
