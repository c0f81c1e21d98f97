//! Records as connectors emit them.

use outbox_router_core::input::{Field, Schema, Type};

use crate::value::Value;

pub const READ_TIME: i64 = 1_785_401_135_263;
pub const NOW: i64 = READ_TIME + 20;

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub schema: Schema,
    pub value: Value,
}

/// An envelope with one body, such as `after`.
#[derive(Clone, Debug)]
pub struct TestRecord {
    pub schema_name: &'static str,
    pub body_name: &'static str,
    pub body: Vec<Column>,
    pub operation: char,
    pub headers: Vec<(String, Value)>,
    pub is_tombstone: bool,
    pub logs_events: bool,
}

impl Column {
    /// Its type follows from the value. A NULL is a string.
    pub fn new(name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let schema = match value {
            Value::Null | Value::Text(_) => Schema::of(Type::String),
            Value::Boolean(_) => Schema::of(Type::Boolean),
            Value::Int(_) => Schema::of(Type::Int32),
            Value::Long(_) => Schema::of(Type::Int64),
            Value::Float(_) => Schema::of(Type::Float32),
            Value::Double(_) => Schema::of(Type::Float64),
            Value::Decimal(_) => Schema::of(Type::Bytes).named("org.apache.kafka.connect.data.Decimal"),
            Value::Date(_) => Schema::of(Type::Int64).named("org.apache.kafka.connect.data.Timestamp"),
            Value::Bytes(_) => Schema::of(Type::Bytes),
            Value::List(_) => Schema::of(Type::Array),
            Value::Map(_) => Schema::of(Type::Map),
            Value::Struct(_) => Schema::of(Type::Struct),
        };
        Self { name: name.into(), schema, value }
    }

    /// With a logical type.
    pub fn typed(self, schema_name: &str) -> Self {
        Self { schema: self.schema.named(schema_name), ..self }
    }
}

impl TestRecord {
    /// A new row of a table with the default columns.
    pub fn insert(payload: impl Into<Value>) -> Self {
        let labels = [("id", "e1"), ("aggregatetype", "order"), ("aggregateid", "k1"), ("type", "Placed")];
        let columns = labels.into_iter().map(|(name, value)| Column::new(name, value));
        Self {
            schema_name: "shop.outbox.Envelope",
            body_name: "after",
            body: columns.chain([Column::new("payload", payload)]).collect(),
            operation: 'c',
            headers: Vec::new(),
            is_tombstone: false,
            logs_events: false,
        }
    }

    pub fn logical_message(prefix: &str, content: &[u8]) -> Self {
        Self {
            schema_name: "io.debezium.connector.postgresql.MessageValue",
            body_name: "message",
            body: vec![Column::new("prefix", prefix), Column::new("content", Value::Bytes(content.into()))],
            ..Self::insert("").by('m')
        }
    }

    /// The same change by another operation.
    pub fn by(self, operation: char) -> Self {
        Self { operation, ..self }
    }

    /// Adds a column to the row, in place of any with its name.
    pub fn with(mut self, column: Column) -> Self {
        self.body.retain(|other| other.name != column.name);
        self.body.push(column);
        self
    }

    pub fn with_header(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn schema(&self) -> Schema {
        let fields = self.body.iter().map(|column| Field { name: column.name.clone(), schema: column.schema.clone() });
        let body = Schema { fields: fields.collect(), ..Schema::of_struct("shop.outbox.Value", []) };
        Schema::of_struct(self.schema_name, [(self.body_name, body)])
    }
}
