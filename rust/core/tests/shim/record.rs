//! Records as connectors emit them.

use outbox_router_core::boundary::Source;

use super::{Text, Value};

pub const READ_TIME: i64 = 1_785_401_135_263;

/// A field's schema together with its value.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub name: String,
    pub connect_type: &'static str,
    pub schema_name: Option<&'static str>,
    pub value: Value,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub value: Field,
    pub headers: Vec<(Text, Value)>,
    pub hints: u8,
}

impl Field {
    /// Its type follows from the value. A NULL is a string.
    pub fn new(name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        let (connect_type, schema_name) = match value {
            Value::Null | Value::Text(_) => ("STRING", None),
            Value::Boolean(_) => ("BOOLEAN", None),
            Value::Int(_) => ("INT32", None),
            Value::Long(_) => ("INT64", None),
            Value::Float(_) => ("FLOAT32", None),
            Value::Double(_) => ("FLOAT64", None),
            Value::Decimal(_) => ("BYTES", Some("org.apache.kafka.connect.data.Decimal")),
            Value::Date(_) => ("INT64", Some("org.apache.kafka.connect.data.Timestamp")),
            Value::Bytes(_) => ("BYTES", None),
            Value::List(_) => ("ARRAY", None),
            Value::Map(_) => ("MAP", None),
            Value::Struct(_) => ("STRUCT", None),
        };
        Self { name: name.into(), connect_type, schema_name, value, fields: Vec::new() }
    }

    pub fn of(name: &str, schema_name: &'static str, fields: Vec<Field>) -> Self {
        Self { name: name.into(), connect_type: "STRUCT", schema_name: Some(schema_name), value: Value::Null, fields }
    }

    pub(super) fn describe(&self) -> Value {
        let schema_name = self.schema_name.map_or(Value::Null, Value::from);
        let has_default = Value::Boolean(false);
        let fields = Value::List(self.fields.iter().map(Self::describe).collect());
        Value::List(vec![self.name.as_str().into(), self.connect_type.into(), schema_name, has_default, fields])
    }
}

impl Record {
    /// A new row of a table with the default columns.
    pub fn insert(payload: impl Into<Value>) -> Self {
        let labels = [("id", "e1"), ("aggregatetype", "order"), ("aggregateid", "k1"), ("type", "Placed")];
        let columns = labels.map(|(name, value)| Field::new(name, value));
        let columns = columns.into_iter().chain([Field::new("payload", payload)]).collect();
        Self::envelope("shop.outbox.Envelope", "c", Field::of("after", "shop.outbox.Value", columns))
    }

    pub fn logical_message(prefix: &str, content: &[u8]) -> Self {
        let parts = vec![Field::new("prefix", prefix), Field::new("content", Value::Bytes(content.into()))];
        let message = Field::of("message", "io.debezium.connector.postgresql.Message", parts);
        Self::envelope("io.debezium.connector.postgresql.MessageValue", "m", message)
    }

    fn envelope(schema_name: &'static str, operation: &str, body: Field) -> Self {
        let source = vec![Field::new("ts_ms", Value::Long(READ_TIME - 5)), Field::new("txId", Value::Long(7))];
        let source = Field::of("source", "io.debezium.connector.postgresql.Source", source);
        let fields = vec![body, source, Field::new("op", operation), Field::new("ts_ms", Value::Long(READ_TIME))];
        Self { value: Field::of("", schema_name, fields), ..Self::default() }
    }

    /// The same change by another operation.
    pub fn by(mut self, operation: &str) -> Self {
        self.value.fields.iter_mut().filter(|field| field.name == "op").for_each(|op| op.value = operation.into());
        self
    }

    /// Adds a column to the row, in place of any with its name.
    pub fn with(mut self, column: Field) -> Self {
        let columns = &mut self.value.fields[0].fields;
        columns.retain(|other| other.name != column.name);
        columns.push(column);
        self
    }

    pub fn row(&self) -> &[Field] {
        &self.value.fields[0].fields
    }

    /// `inner` is the index of a field within the `outer` one.
    pub(super) fn read(&self, outer: u32, inner: Option<u32>) -> Value {
        match Source::from_code(outer) {
            Some(Source::Timestamp) => Value::Long(READ_TIME),
            Some(Source::Topic) => "shop.outbox".into(),
            Some(Source::Offset) => Value::map(&[("lsn", "42")]),
            None => {
                let outer = &self.value.fields[outer as usize];
                inner.map_or(outer, |inner| &outer.fields[inner as usize]).value.clone()
            }
        }
    }
}
