//! Which column gives each part of an event.

use super::columns::{Binder, Column, HEAD, UNLIMITED};
use crate::boundary::Id;
use crate::config::{ColumnName, Config, Format, PLACEMENT_OPTION, Place, REPLACEMENT_OPTION};
use crate::json::MAX_BYTES;
use crate::route::{TRACE_HEADERS, TimeUnit};
use crate::text::quoted;

/// For columns that only label an event: a longer value is not worth copying for each record.
const LABEL_LIMIT: u32 = 64 << 10;

pub struct EventPlan {
    pub route_by: Column,
    pub topic_columns: Vec<Column>,
    /// Why there is none, which matters only to an event that must be wrapped.
    pub event_type: Result<Column, String>,
    /// The slots before this one decide the topic and the event's type.
    pub route_slots: usize,
    pub id: Column,
    pub key: Column,
    pub payload: Column,
    pub time: Option<(Column, TimeUnit)>,
    pub partition: Option<Column>,
    pub schema_version: Option<Column>,
    pub trace_context: Option<Column>,
    /// The ids of their names.
    pub trace_headers: [Id; 2],
    /// With the ids of their names.
    pub headers: Vec<(Id, Column)>,
    pub header_objects: Vec<Column>,
    /// With their names in the envelope.
    pub envelope: Vec<(String, Column)>,
    /// Whether a message is just columns, moved as they are.
    pub only_moves: bool,
}

impl EventPlan {
    /// Binds the columns and asks for the quick reads.
    pub fn new(config: &Config, binder: &mut Binder<'_>) -> Result<Self, String> {
        let mut route_by = binder.required(&config.route_by)?;
        binder.read(&mut route_by, UNLIMITED);
        let mut topic_columns = Vec::new();
        for name in &config.topic.template.columns {
            let mut column = binder.required(&ColumnName { option: REPLACEMENT_OPTION, name: name.clone() })?;
            binder.read(&mut column, UNLIMITED);
            topic_columns.push(column);
        }
        let wraps = config.cloudevents.is_some();
        let mut event_type = binder.wished(&config.event_type);
        if let Ok(column) = &mut event_type {
            binder.read(column, if wraps { UNLIMITED } else { LABEL_LIMIT });
        }
        let mut plan = Self {
            route_by,
            topic_columns,
            event_type,
            route_slots: binder.slots(),
            id: binder.required(&config.id)?,
            key: binder.required(&config.key)?,
            payload: binder.required(&config.payload)?,
            time: None,
            partition: None,
            schema_version: None,
            trace_context: config.trace_context.as_ref().and_then(|name| binder.wished(name).ok()),
            trace_headers: TRACE_HEADERS.map(|name| binder.reply.pooled_str(name)),
            headers: Vec::new(),
            header_objects: Vec::new(),
            envelope: Vec::new(),
            only_moves: false,
        };
        let parses = wraps || config.format == Format::Json || config.expansion.is_some() && !plan.payload.is_binary();
        binder.read(&mut plan.payload, if parses { MAX_BYTES as u32 } else { HEAD });
        if wraps {
            binder.read(&mut plan.id, UNLIMITED);
            binder.read(&mut plan.key, UNLIMITED);
        }
        if let Some(column) = &mut plan.trace_context {
            binder.read(column, UNLIMITED);
        }
        if let Some(name) = &config.time {
            let mut column = binder.required(name)?;
            let unit = TimeUnit::of(column.schema_name()).ok_or_else(|| unfit(&column, name.option, "a timestamp"))?;
            binder.read(&mut column, LABEL_LIMIT);
            plan.time = Some((column, unit));
        }
        if let Some(name) = config.schema_version.as_ref().filter(|_| config.has_envelope) {
            let column = binder.required(name)?;
            plan.schema_version = Some(integer(column, name.option, binder)?);
        }
        if let Some(name) = &config.id_header {
            plan.headers.push((binder.reply.pooled_str(name), plan.id.clone()));
        }
        plan.place_columns(config, binder)?;
        let keeps_payload =
            config.format == Format::Connect && !wraps && !config.has_envelope && config.expansion.is_none();
        plan.only_moves = keeps_payload
            && plan.payload.held.is_some()
            && plan.trace_context.is_none()
            && plan.header_objects.is_empty();
        Ok(plan)
    }

    fn place_columns(&mut self, config: &Config, binder: &mut Binder<'_>) -> Result<(), String> {
        let envelope_may_be_text = config.format == Format::Json || config.expansion.is_some();
        for placement in &config.placements {
            let name = ColumnName { option: PLACEMENT_OPTION, name: placement.column.clone() };
            let found =
                if config.placements_required { Some(binder.required(&name)?) } else { binder.optional(&name)? };
            let Some(mut column) = found else { continue };
            match placement.place {
                Place::Header => self.headers.push((binder.reply.pooled_str(&placement.name), column)),
                Place::Partition => self.partition = Some(integer(column, PLACEMENT_OPTION, binder)?),
                Place::Headers => {
                    binder.read(&mut column, MAX_BYTES as u32);
                    self.header_objects.push(column);
                }
                Place::Envelope => {
                    if envelope_may_be_text {
                        binder.read(&mut column, UNLIMITED);
                    } else if column.held.as_ref().is_some_and(|held| held.schema_for_null.is_some()) {
                        binder.read(&mut column, HEAD);
                    }
                    self.envelope.push((placement.name.clone(), column));
                }
            }
        }
        Ok(())
    }

    /// Asks for what a message about the event, or a close look at its payload, needs.
    pub fn read_whole(&mut self, binder: &mut Binder<'_>) {
        binder.read(&mut self.id, UNLIMITED);
        binder.read(&mut self.key, HEAD);
        binder.read(&mut self.payload, MAX_BYTES as u32);
    }
}

fn integer(mut column: Column, option: &str, binder: &mut Binder<'_>) -> Result<Column, String> {
    // Bytes are decimals, or the type that Debezium gives to a null in a decoded logical message.
    let may_be_integer = |connect_type: &str| connect_type.starts_with("INT") || connect_type == "BYTES";
    if column.held.as_ref().is_some_and(|held| !may_be_integer(&held.connect_type)) {
        return Err(unfit(&column, option, "an integer"));
    }
    binder.read(&mut column, LABEL_LIMIT);
    Ok(column)
}

fn unfit(column: &Column, option: &str, wanted: &str) -> String {
    let found = column.schema_name().or(column.held.as_ref().map(|held| held.connect_type.as_str()));
    format!(
        "column {}, which {option} names, has the type {} and not that of {wanted}. Name another column",
        quoted(&column.name),
        quoted(found.unwrap_or_default())
    )
}
