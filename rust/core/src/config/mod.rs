//! The options, parsed once into typed fields.

mod catalog;
mod contract;
mod hints;
mod options;
mod placement;
mod shaping;
mod shaping_syntax;
mod source;
mod value;

pub use catalog::{PLACEMENT_OPTION, REPLACEMENT_OPTION};
pub use contract::{Catalog, ContractConfig, MESSAGE_OPTION, NAME_OPTION, URL_OPTION};
pub use options::{Options, Refusal};
pub use placement::{PAYLOAD_FIELD, Place, Placement};
pub use shaping::{KEY_OPTION, PARTITION_OPTION, Shaping};
pub use source::{COLLECTION_ROUTER, Source, TABLE_ROUTER};
pub use value::{ContentMode, Format, ValueKind, ValueType};

use crate::log::Level;
use crate::regex::Pattern;
use crate::template::{Scope, Template};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnUpdate {
    Log(Level),
    Fail,
    Ignore,
}

/// A column's name and the option that gave it.
#[derive(Clone, Debug)]
pub struct ColumnName {
    pub option: &'static str,
    pub name: String,
}

pub struct Config {
    pub(crate) source: Source,
    pub(crate) id: Option<ColumnName>,
    pub(crate) key: ColumnName,
    pub(crate) event_type: ColumnName,
    pub(crate) payload: ColumnName,
    pub(crate) route_by: ColumnName,
    pub(crate) time: Option<ColumnName>,
    pub(crate) schema_version: Option<ColumnName>,
    pub(crate) trace_context: Option<ColumnName>,
    pub(crate) id_header: Option<String>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) placements_required: bool,
    pub(crate) on_update: OnUpdate,
    pub(crate) flat_rows: bool,
    pub(crate) topic_regex: Pattern,
    pub(crate) topic_template: Template,
    pub(crate) tombstones: bool,
    pub(crate) dead_letter_topic: Option<String>,
    pub(crate) message_prefixes: Vec<String>,
    pub(crate) uuids_as_text: bool,
    pub(crate) max_message_bytes: Option<usize>,
    pub(crate) max_ahead_ms: Option<i64>,
    pub(crate) partition_count: Option<i64>,
    pub(crate) shaping: Option<Box<Shaping>>,
    pub(crate) value: ValueKind,
    pub(crate) contracts: Option<Box<ContractConfig>>,
    pub(crate) cloudevents_source: Option<String>,
    pub(crate) span_name: String,
    pub(crate) spans_need_context: bool,
}

impl Config {
    /// Reads and compiles the folder of contracts, if the options name one.
    pub fn new(options: &Options) -> Result<Self, Refusal> {
        let mut config = Self::without_files(options)?;
        config.contracts.iter_mut().try_for_each(|contracts| contracts.read_folder(options))?;
        Ok(config)
    }

    /// Why the options are refused together. A host that asks about each in turn has the folder read only once.
    pub fn refusal(options: &Options, asked_about: &str) -> Option<Refusal> {
        if asked_about == contract::DIRECTORY_OPTION { Self::new(options) } else { Self::without_files(options) }.err()
    }

    fn without_files(options: &Options) -> Result<Self, Refusal> {
        Self::read(options).map_err(|refusal| refusal.reworded(options.source))
    }

    fn read(options: &Options) -> Result<Self, Refusal> {
        let contracts = ContractConfig::new(options)?.map(Box::new);
        let is_encoded = contracts.as_ref().is_some_and(|contracts| contracts.encodes());
        let column = |option| ColumnName { option, name: options.text(option).into() };
        let optional_column = |option| Some(column(option)).filter(|column| !column.name.is_empty());
        let placements = options.parsed(PLACEMENT_OPTION, placement::parse)?;
        let topic_regex = options.parsed("route.topic.regex", Pattern::new)?;
        let groups = Scope::Groups(Some(topic_regex.groups()));
        let partition_count = options.number("route.partition.count", 1)?;
        let places = |place| placements.iter().any(|placement| placement.place == place);
        Ok(Self {
            source: options.source,
            id: optional_column("table.field.event.id"),
            key: column("table.field.event.key"),
            event_type: column("table.field.event.type"),
            payload: column("table.field.event.payload"),
            route_by: column("route.by.field"),
            time: optional_column("table.field.event.timestamp"),
            schema_version: optional_column("table.field.event.schema.version"),
            trace_context: optional_column("tracing.span.context.field"),
            id_header: options.optional("table.field.event.id.header"),
            placements_required: if options.is_given("table.field.additional.missing") {
                options.is("table.field.additional.missing", "error")
            } else {
                options.flag("table.fields.additional.error.on.missing")
            },
            on_update: options.choice(
                "table.op.invalid.behavior",
                [
                    ("warn", OnUpdate::Log(Level::Warn)),
                    ("error", OnUpdate::Log(Level::Error)),
                    ("fatal", OnUpdate::Fail),
                    ("ignore", OnUpdate::Ignore),
                ],
            ),
            flat_rows: options.is("table.input.format", "row"),
            topic_template: options.parsed(REPLACEMENT_OPTION, |text| Template::parse(text, groups))?,
            topic_regex,
            tombstones: options.flag("route.tombstone.on.empty.payload"),
            dead_letter_topic: options.optional("route.dead.letter.topic"),
            message_prefixes: options.list("route.message.prefix"),
            uuids_as_text: options.is("table.binary.uuid.format", "text"),
            max_message_bytes: options.number("route.max.message.bytes", 1)?.map(|bytes| bytes as usize),
            max_ahead_ms: options.number("route.timestamp.max.ahead.ms", -1)?.filter(|&millis| millis >= 0),
            partition_count,
            shaping: Shaping::new(options, partition_count, places(Place::Partition))?,
            value: ValueKind::new(options, is_encoded, places(Place::Envelope))?,
            contracts,
            placements,
            cloudevents_source: options.optional("cloudevents.source"),
            span_name: options.text("tracing.operation.name").into(),
            spans_need_context: options.flag("tracing.with.context.field.only"),
        })
    }

    /// The latest timestamp that a message may have.
    pub(crate) fn latest_timestamp(&self, now: i64) -> i64 {
        self.max_ahead_ms.map_or(i64::MAX, |ahead| now.saturating_add(ahead))
    }
}
