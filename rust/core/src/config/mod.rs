//! The options, parsed once into typed fields.

mod catalog;
mod options;
mod placement;

pub use options::{Options, Refusal};
pub use placement::{PAYLOAD_FIELD, Place, Placement};

use crate::expand::{self, Inexact, NameStyle};
use crate::topic::{Pattern, Template, TopicRule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnUpdate {
    Warn,
    Error,
    Fail,
    Ignore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Connect,
    Json,
    Bytes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ContentMode {
    Structured,
    Binary,
}

/// A column's name and the option that gave it.
#[derive(Clone)]
pub struct ColumnName {
    pub option: &'static str,
    pub name: String,
}

pub struct Config {
    pub id: ColumnName,
    pub key: ColumnName,
    pub event_type: ColumnName,
    pub payload: ColumnName,
    pub route_by: ColumnName,
    pub time: Option<ColumnName>,
    pub schema_version: Option<ColumnName>,
    pub trace_context: Option<ColumnName>,
    pub id_header: Option<String>,
    pub placements: Vec<Placement>,
    pub placements_required: bool,
    pub has_envelope: bool,
    pub on_update: OnUpdate,
    pub flat_rows: bool,
    pub topic: TopicRule,
    pub tombstones: bool,
    pub dead_letter_topic: Option<String>,
    pub message_prefix: Option<String>,
    pub format: Format,
    pub expansion: Option<expand::Settings>,
    pub cloudevents: Option<ContentMode>,
    pub cloudevents_source: Option<String>,
    pub span_name: String,
    pub spans_need_context: bool,
}

pub const MONGODB_ADVICE: &str = "MongoDB, which this router does not serve. Use Debezium's \
                                  io.debezium.connector.mongodb.transforms.outbox.MongoEventRouter";
pub const PLACEMENT_OPTION: &str = "table.fields.additional.placement";
pub const REPLACEMENT_OPTION: &str = "route.topic.replacement";

impl Config {
    pub fn new(options: &Options) -> Result<Self, Refusal> {
        let column = |option| ColumnName { option, name: options.text(option).into() };
        let optional_column = |option| Some(column(option)).filter(|column| !column.name.is_empty());
        let placements = placement::parse(options.text(PLACEMENT_OPTION)).map_err(Refusal::of(PLACEMENT_OPTION))?;
        let pattern = Pattern::new(options.text("route.topic.regex")).map_err(Refusal::of("route.topic.regex"))?;
        let template = Template::parse(options.text(REPLACEMENT_OPTION), Some(pattern.groups()))
            .map_err(Refusal::of(REPLACEMENT_OPTION))?;
        let config = Self {
            id: column("table.field.event.id"),
            key: column("table.field.event.key"),
            event_type: column("table.field.event.type"),
            payload: column("table.field.event.payload"),
            route_by: column("route.by.field"),
            time: optional_column("table.field.event.timestamp"),
            schema_version: optional_column("table.field.event.schema.version"),
            trace_context: optional_column("tracing.span.context.field"),
            id_header: options.optional("table.field.event.id.header"),
            has_envelope: placements.iter().any(|placement| placement.place == Place::Envelope),
            placements,
            placements_required: if options.is_given("table.field.additional.missing") {
                options.is("table.field.additional.missing", "error")
            } else {
                options.is("table.fields.additional.error.on.missing", "true")
            },
            on_update: options.choice(
                "table.op.invalid.behavior",
                [OnUpdate::Warn, OnUpdate::Error, OnUpdate::Fail, OnUpdate::Ignore],
            ),
            flat_rows: options.is("table.input.format", "row"),
            topic: TopicRule { pattern, template },
            tombstones: options.is("route.tombstone.on.empty.payload", "true"),
            dead_letter_topic: options.optional("route.dead.letter.topic"),
            message_prefix: options.optional("route.message.prefix"),
            format: options.choice("value.format", [Format::Connect, Format::Json, Format::Bytes]),
            expansion: options.is("table.expand.json.payload", "true").then(|| expansion(options)),
            cloudevents: options
                .choice("cloudevents.mode", [None, Some(ContentMode::Structured), Some(ContentMode::Binary)]),
            cloudevents_source: options.optional("cloudevents.source"),
            span_name: options.text("tracing.operation.name").into(),
            spans_need_context: options.is("tracing.with.context.field.only", "true"),
        };
        config.check_combinations()?;
        Ok(config)
    }

    fn check_combinations(&self) -> Result<(), Refusal> {
        let (option, problem) = if self.format != Format::Connect && self.expansion.is_some() {
            (
                "value.format",
                "json and bytes publish the payload as it is stored, so they do not go with \
                 table.expand.json.payload=true. Remove one of the two",
            )
        } else if self.format == Format::Bytes && self.has_envelope {
            (
                "value.format",
                "bytes leaves no room for the envelope entries of table.fields.additional.placement. \
                 Place those columns as headers, or use value.format=json",
            )
        } else if self.cloudevents.is_some() && self.has_envelope {
            (
                "cloudevents.mode",
                "a CloudEvent leaves no room for the envelope entries of \
                 table.fields.additional.placement. Place those columns as headers",
            )
        } else {
            return Ok(());
        };
        Err(Refusal::of(option)(problem.into()))
    }
}

fn expansion(options: &Options) -> expand::Settings {
    expand::Settings {
        root_name: crate::text::utf16(options.text("table.field.event.payload")),
        drop_nulls: options.is("table.json.payload.null.behavior", "ignore"),
        drop_empty_arrays: options.is("table.json.payload.empty.array.behavior", "ignore"),
        inexact: options
            .choice("table.json.payload.inexact.number.behavior", [Inexact::String, Inexact::Decimal, Inexact::Double]),
        names: options
            .choice("field.name.adjustment.mode", [NameStyle::AsWritten, NameStyle::Avro, NameStyle::AvroUnicode]),
    }
}
