//! Which column gives each part of an event, and how much of it the host must read for that.

use outbox_router_json::MAX_BYTES;
use outbox_router_json::text::quoted;

use super::matching::{self, Unmatched};
use super::reads::Limits;
use super::schema::{self, Field, Schema, Type};
use crate::config::{
    Catalog, ColumnName, Config, Format, KEY_OPTION, MESSAGE_OPTION, NAME_OPTION, PARTITION_OPTION, PAYLOAD_FIELD,
    PLACEMENT_OPTION, Place, REPLACEMENT_OPTION, ValueKind,
};
use crate::name::Name;
use crate::template::Template;

/// Each number is the index of a column in the row.
#[derive(Debug)]
pub struct Roles {
    pub route_by: usize,
    /// One for each column of the topic's template.
    pub topic_columns: Vec<usize>,
    /// Or why there is none, which matters only to a feature that needs it.
    pub event_type: Result<usize, Misfit>,
    /// Those three together, which decide an event's route.
    pub deciding: Vec<usize>,
    pub id: Option<usize>,
    /// A template for the key makes it optional.
    pub key: Option<usize>,
    /// One for each column of the key's template, and of the partition's.
    pub key_columns: Vec<usize>,
    pub partition_columns: Vec<usize>,
    pub payload: usize,
    pub time: Option<(usize, TimeUnit)>,
    pub partition: Option<usize>,
    pub schema_version: Option<usize>,
    /// One for each column of the templates for the contract's name and for its Protobuf message.
    pub contract_columns: Vec<usize>,
    pub message_columns: Vec<usize>,
    pub trace_context: Option<usize>,
    pub headers: Vec<(Name, usize)>,
    /// Columns whose JSON object gives a header for each key.
    pub header_objects: Vec<usize>,
    /// The envelope's fields. The first is the payload.
    pub envelope: Vec<(Name, usize)>,
}

#[derive(Clone, Copy, Debug)]
pub enum TimeUnit {
    Millis,
    Micros,
    Nanos,
    /// Text, a struct, or a number whose schema does not tell its unit.
    Plain,
}

/// An option that names a column which is missing, ambiguous or of a wrong type.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{problem}")]
pub struct Misfit {
    pub option: &'static str,
    pub column: String,
    problem: String,
}

/// A member that each record of a schemaless input is searched for.
#[derive(Debug)]
pub struct WantedMember {
    pub name: ColumnName,
    pub is_required: bool,
}

/// Finds the columns that options name.
#[derive(Default)]
pub struct Binder {
    pub fields: Vec<Field>,
    pub limits: Vec<Limits>,
    /// Where each record has members of its own, there are no columns to find. Each name then makes one.
    pub wanted: Option<Vec<WantedMember>>,
}

impl Roles {
    pub(super) fn bind(config: &Config, binder: &mut Binder) -> Result<Self, Misfit> {
        // A CloudEvent has these two as attributes.
        let label = if matches!(config.value, ValueKind::CloudEvent(..)) { Limits::ALL } else { Limits::HEAD };
        let shaping = config.shaping.as_deref();
        let key_template = shaping.and_then(|shaping| shaping.key.as_ref());
        let partition_template = shaping.and_then(|shaping| Some(&shaping.partition.as_ref()?.0));
        let mut roles = Self {
            route_by: binder.required(&config.route_by, Limits::ALL)?,
            topic_columns: binder.of_template(REPLACEMENT_OPTION, Some(&config.topic_template))?,
            event_type: binder.wished(&config.event_type, Limits::ALL),
            id: config.id.as_ref().map(|name| binder.required(name, label)).transpose()?,
            key: match key_template {
                Some(_) => binder.wished(&config.key, label).ok(),
                None => Some(binder.required(&config.key, label)?),
            },
            key_columns: binder.of_template(KEY_OPTION, key_template)?,
            partition_columns: binder.of_template(PARTITION_OPTION, partition_template)?,
            payload: binder.required(&config.payload, Limits::HEAD)?,
            trace_context: config.trace_context.as_ref().and_then(|name| binder.wished(name, Limits::ALL).ok()),
            time: config.time.as_ref().map(|name| binder.time(name)).transpose()?,
            deciding: Vec::new(),
            schema_version: None,
            contract_columns: Vec::new(),
            message_columns: Vec::new(),
            partition: None,
            headers: Vec::new(),
            header_objects: Vec::new(),
            envelope: Vec::new(),
        };
        roles.deciding =
            [&[roles.route_by], &roles.topic_columns[..], roles.event_type.clone().ok().as_slice()].concat();
        if config.value.parses_payload(binder.fields[roles.payload].schema.is_binary())
            || shaping.is_some_and(|shaping| shaping.redacts())
        {
            binder.limits[roles.payload].raise(MAX_BYTES);
        }
        if let ValueKind::Envelope(_) = config.value {
            roles.envelope.push((Name::new(PAYLOAD_FIELD), roles.payload));
        }
        if let Some(contracts) = &config.contracts {
            roles.contract_columns = binder.of_template(NAME_OPTION, contracts.name.as_ref())?;
            roles.message_columns = binder.of_template(MESSAGE_OPTION, contracts.message.as_ref())?;
        }
        let has_registry = config.contracts.as_ref().is_some_and(|it| matches!(it.catalog, Catalog::Registry(_)));
        if let Some(name) = &config.schema_version
            && (has_registry || matches!(config.value, ValueKind::Envelope(_)))
        {
            let column = binder.required(name, Limits::ALL)?;
            roles.schema_version = Some(binder.integer(column, name.option)?);
        }
        roles.headers.extend(config.id_header.as_ref().map(Name::new).zip(roles.id));
        roles.place_columns(config, binder)?;
        for (column, limits) in binder.limits.iter_mut().enumerate().filter(|(_, limits)| limits.quick.is_some()) {
            limits.raise_whole(if column == roles.payload { MAX_BYTES } else { Limits::ALL });
        }
        Ok(roles)
    }

    fn place_columns(&mut self, config: &Config, binder: &mut Binder) -> Result<(), Misfit> {
        for placement in &config.placements {
            let name = ColumnName { option: PLACEMENT_OPTION, name: placement.column.clone() };
            let limit = match (placement.place, config.value.format()) {
                (Place::Header, _) | (Place::Envelope, Format::Stored) => Limits::HEAD,
                (Place::Headers, _) => MAX_BYTES,
                (Place::Envelope | Place::Partition, _) => Limits::ALL,
            };
            let column = match binder.find(&name, config.placements_required, limit) {
                Ok(column) => column,
                Err(Unmatched::Missing) if !config.placements_required => continue,
                Err(unmatched) => return Err(binder.explain(&unmatched, &name)),
            };
            match placement.place {
                Place::Header => self.headers.push((Name::new(&placement.name), column)),
                Place::Headers => self.header_objects.push(column),
                Place::Envelope => self.envelope.push((Name::new(&placement.name), column)),
                Place::Partition => self.partition = Some(binder.integer(column, PLACEMENT_OPTION)?),
            }
        }
        Ok(())
    }
}

impl Binder {
    pub fn of_columns(fields: &[Field]) -> Self {
        Self { fields: fields.into(), limits: vec![Limits::default(); fields.len()], wanted: None }
    }

    pub fn of_members() -> Self {
        Self { wanted: Some(Vec::new()), ..Self::default() }
    }

    fn required(&mut self, name: &ColumnName, limit: usize) -> Result<usize, Misfit> {
        self.find(name, true, limit).map_err(|unmatched| self.explain(&unmatched, name))
    }

    /// As [`Self::required`], but a record with members of its own may lack this one.
    fn wished(&mut self, name: &ColumnName, limit: usize) -> Result<usize, Misfit> {
        self.find(name, false, limit).map_err(|unmatched| self.explain(&unmatched, name))
    }

    fn of_template(&mut self, option: &'static str, template: Option<&Template>) -> Result<Vec<usize>, Misfit> {
        let names = template.iter().flat_map(|template| &template.columns);
        names.map(|name| self.wished(&ColumnName { option, name: name.clone() }, Limits::ALL)).collect()
    }

    fn find(&mut self, name: &ColumnName, is_required: bool, limit: usize) -> Result<usize, Unmatched> {
        let column = match &mut self.wanted {
            None => matching::find(&name.name, self.fields.iter().map(|field| field.name.as_str()))?,
            Some(wanted) => {
                wanted.push(WantedMember { name: name.clone(), is_required });
                self.fields.push(Field { name: name.name.clone(), schema: Schema::default() });
                self.limits.push(Limits::default());
                self.fields.len() - 1
            }
        };
        self.limits[column].raise(limit);
        Ok(column)
    }

    fn explain(&self, unmatched: &Unmatched, name: &ColumnName) -> Misfit {
        let problem = unmatched.explain(name, self.fields.iter().map(|field| field.name.as_str()));
        Misfit { option: name.option, column: name.name.clone(), problem }
    }

    fn time(&mut self, name: &ColumnName) -> Result<(usize, TimeUnit), Misfit> {
        let column = self.required(name, Limits::ALL)?;
        let unit = match self.fields[column].schema.name.as_deref() {
            Some("io.debezium.time.Timestamp" | "org.apache.kafka.connect.data.Timestamp") => TimeUnit::Millis,
            Some("io.debezium.time.MicroTimestamp") => TimeUnit::Micros,
            Some("io.debezium.time.NanoTimestamp") => TimeUnit::Nanos,
            None
            | Some(
                "io.debezium.time.StructuredTimestamp"
                | "io.debezium.time.StructuredZonedTimestamp"
                | "io.debezium.time.ZonedTimestamp"
                | "io.debezium.time.IsoTimestamp"
                | schema::DECIMAL
                | schema::VARIABLE_DECIMAL,
            ) => TimeUnit::Plain,
            Some(_) => return Err(self.unfit(column, name.option, "a timestamp")),
        };
        Ok((column, unit))
    }

    fn integer(&self, column: usize, option: &'static str) -> Result<usize, Misfit> {
        match self.fields[column].schema.kind {
            // Bytes are decimals, or the type that Debezium gives to a null in a decoded logical message.
            None | Some(Type::Int8 | Type::Int16 | Type::Int32 | Type::Int64 | Type::Bytes) => Ok(column),
            Some(_) if self.fields[column].schema.is_named(schema::VARIABLE_DECIMAL) => Ok(column),
            Some(_) => Err(self.unfit(column, option, "an integer")),
        }
    }

    fn unfit(&self, column: usize, option: &'static str, wanted: &str) -> Misfit {
        let Field { name, schema } = &self.fields[column];
        let found = schema.name.clone().or(schema.kind.map(|kind| kind.to_string()));
        let problem = format!(
            "column {}, which {option} names, has the type {} and not that of {wanted}. Name another column",
            quoted(name),
            quoted(&found.unwrap_or_default())
        );
        Misfit { option, column: name.clone(), problem }
    }
}
