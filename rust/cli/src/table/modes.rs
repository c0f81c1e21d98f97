//! The connector's settings that choose the form of times, decimals and bytes.

use anyhow::{Result, bail};
use outbox_router_core::input::{Field, Schema, Type};
use outbox_router_core::text::quoted;

use super::column::{Column, SqlType};
use crate::connector::{Connector, Database};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Millis,
    Micros,
    Nanos,
}

/// How a date, a time or a timestamp without a zone is emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeForm {
    /// A date counts days in any case.
    Count(Unit),
    /// Connect's own types, which hold milliseconds.
    Connect,
    Iso,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BinaryMode {
    #[default]
    Bytes,
    Base64,
    UrlSafe,
    Hex,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modes {
    /// Nothing where each column's precision decides.
    time: Option<TimeForm>,
    /// Whether times of day then count microseconds at any precision.
    has_micro_times: bool,
    /// Nothing for exact decimals.
    decimal: Option<Type>,
    pub binary: BinaryMode,
}

impl Unit {
    pub fn nanos(self) -> i128 {
        match self {
            Self::Millis => 1_000_000,
            Self::Micros => 1000,
            Self::Nanos => 1,
        }
    }
}

impl Modes {
    pub fn by_default(database: Database) -> Self {
        Self { has_micro_times: database == Database::MySql, ..Self::default() }
    }

    pub fn of(connector: &Connector, database: Database) -> Result<Self> {
        let mode = |name| connector.get(name).unwrap_or_default().to_ascii_lowercase();
        let unknown = |name| format!("{}: {name} is {}", connector.place_of(name), quoted(&mode(name)));
        let mut modes = Self::by_default(database);
        match mode("time.precision.mode").as_str() {
            "" | "adaptive" => {}
            "adaptive_time_microseconds" => modes.has_micro_times = true,
            "connect" => modes.time = Some(TimeForm::Connect),
            "isostring" => modes.time = Some(TimeForm::Iso),
            "microseconds" => modes.time = Some(TimeForm::Count(Unit::Micros)),
            "nanoseconds" => modes.time = Some(TimeForm::Count(Unit::Nanos)),
            _ => bail!("{}, whose types this tool does not know", unknown("time.precision.mode")),
        }
        modes.decimal = match mode("decimal.handling.mode").as_str() {
            "" | "precise" => None,
            "double" => Some(Type::Float64),
            "string" => Some(Type::String),
            _ => bail!("{}, whose types this tool does not know", unknown("decimal.handling.mode")),
        };
        modes.binary = match mode("binary.handling.mode").as_str() {
            "" | "bytes" => BinaryMode::Bytes,
            "base64" => BinaryMode::Base64,
            "base64-url-safe" => BinaryMode::UrlSafe,
            "hex" => BinaryMode::Hex,
            _ => bail!("{}, whose types this tool does not know", unknown("binary.handling.mode")),
        };
        Ok(modes)
    }

    pub fn time_form(&self, of: &SqlType) -> TimeForm {
        self.time.unwrap_or(TimeForm::Count(match of {
            SqlType::Time { .. } if self.has_micro_times => Unit::Micros,
            SqlType::Time { precision: ..=3 } | SqlType::Timestamp { precision: ..=3 } => Unit::Millis,
            SqlType::Time { precision: 7.. } | SqlType::Timestamp { precision: 7.. } => Unit::Nanos,
            _ => Unit::Micros,
        }))
    }

    /// The field that Debezium gives the column.
    pub fn field(&self, column: &Column) -> Field {
        let Column { name, is_required, has_default, .. } = column.clone();
        Field { name, schema: Schema { is_required, has_default, ..self.schema(&column.of) } }
    }

    pub fn schema(&self, of: &SqlType) -> Schema {
        let debezium = |kind, name: &str| Schema::of(kind).named(&format!("io.debezium.{name}"));
        let connect = |kind, name: &str| Schema::of(kind).named(&format!("org.apache.kafka.connect.data.{name}"));
        let time = |name: &str, of_millis| match self.time_form(of) {
            TimeForm::Iso => debezium(Type::String, &format!("time.Iso{name}")),
            TimeForm::Connect => connect(of_millis, name),
            TimeForm::Count(unit) if unit == Unit::Millis || *of == SqlType::Date => {
                debezium(of_millis, &format!("time.{name}"))
            }
            TimeForm::Count(Unit::Nanos) => debezium(Type::Int64, &format!("time.Nano{name}")),
            TimeForm::Count(_) => debezium(Type::Int64, &format!("time.Micro{name}")),
        };
        match (of, self.decimal) {
            (SqlType::Text, _) => Schema::of(Type::String),
            (SqlType::Json, _) => debezium(Type::String, "data.Json"),
            (SqlType::Uuid, _) => debezium(Type::String, "data.Uuid"),
            (SqlType::Boolean, _) => Schema::of(Type::Boolean),
            (SqlType::Integer { bits: 16 }, _) => Schema::of(Type::Int16),
            (SqlType::Integer { bits: 32 }, _) => Schema::of(Type::Int32),
            (SqlType::Integer { .. }, _) => Schema::of(Type::Int64),
            (SqlType::Real, _) => Schema::of(Type::Float32),
            (SqlType::Double, _) => Schema::of(Type::Float64),
            (SqlType::Decimal { .. }, Some(kind)) => Schema::of(kind),
            (SqlType::Decimal { scale: Some(_) }, None) => connect(Type::Bytes, "Decimal"),
            (SqlType::Decimal { scale: None }, None) => Schema::of_struct(
                "io.debezium.data.VariableScaleDecimal",
                [("scale", Schema::of(Type::Int32)), ("value", Schema::of(Type::Bytes))],
            ),
            (SqlType::Binary { .. }, _) if self.binary == BinaryMode::Bytes => Schema::of(Type::Bytes),
            (SqlType::Binary { .. }, _) => Schema::of(Type::String),
            (SqlType::Bits { .. }, _) => debezium(Type::Bytes, "data.Bits"),
            (SqlType::Date, _) => time("Date", Type::Int32),
            (SqlType::Time { .. }, _) => time("Time", Type::Int32),
            (SqlType::Timestamp { .. }, _) => time("Timestamp", Type::Int64),
            (SqlType::ZonedTime, _) => debezium(Type::String, "time.ZonedTime"),
            (SqlType::ZonedTimestamp { .. }, _) => debezium(Type::String, "time.ZonedTimestamp"),
            (SqlType::Interval, _) => debezium(Type::Int64, "time.MicroDuration"),
            (SqlType::Array(element), _) => Schema {
                fields: vec![Field { name: String::new(), schema: self.schema(element) }],
                ..Schema::of(Type::Array)
            },
        }
    }
}
