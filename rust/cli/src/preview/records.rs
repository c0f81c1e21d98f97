//! A line of the file as the record that the connector would hand to the router.

use anyhow::{Context, Result, bail};
use bumpalo::Bump;
use outbox_router_core::Cell;
use outbox_router_core::input::{Schema, Type};
use outbox_router_core::json::tokens::Kind;
use outbox_router_core::text::quoted;

use super::cells;
use super::columns::Columns;
use super::converted::Declared;
use crate::input::{Document, Json, Members, member};
use crate::scalar;
use crate::table::outbox::{envelope_schema, row_schema};
use crate::table::{Modes, Table};

const MESSAGE_SCHEMA: &str = "io.debezium.connector.postgresql.MessageValue";

/// What a plain JSON object in the file stands for.
pub enum RowForm {
    /// A row whose columns have the types of their JSON values.
    Untyped,
    Typed {
        table: Table,
        modes: Modes,
    },
    /// The content of a logical message.
    Messages {
        prefix: String,
    },
    Documents,
}

pub struct SourceRecord<'a> {
    pub topic: &'a str,
    /// The same for all records with one schema, and quicker to make than that.
    pub signature: Vec<u8>,
    pub schema: Box<dyn Fn() -> Schema + 'a>,
    /// A struct is a map with an entry for each field of its schema.
    pub value: Cell<'a>,
}

/// What a change record says besides its row.
#[derive(Clone, Copy)]
struct Change<'a> {
    operation: Cell<'a>,
    read_time: Cell<'a>,
    transaction: Cell<'a>,
    /// Whether `JsonConverter` wrote the row.
    is_converted: bool,
}

pub struct Records {
    form: RowForm,
    /// Whether the router takes rows without an envelope.
    is_flat: bool,
    topic: String,
}

impl Records {
    pub fn new(form: RowForm, is_flat: bool, topic_prefix: Option<&str>) -> Self {
        let table = match &form {
            RowForm::Typed { table, .. } => table.full_name(),
            RowForm::Messages { .. } => "message".into(),
            RowForm::Untyped | RowForm::Documents => "outbox".into(),
        };
        Self { form, is_flat, topic: topic_prefix.map(|prefix| format!("{prefix}.{table}")).unwrap_or(table) }
    }

    pub fn read<'a>(&'a self, line: &Document<'a>, arena: &'a Bump) -> Result<SourceRecord<'a>> {
        let has = |name| member(&line.members, name);
        // A whole Kafka record, as console consumers print it.
        if let (Some(topic), Some(value), Some(_), None) = (has("topic"), has("value"), has("key"), has("payload"))
            && (value.is_null() || value.members().is_ok_and(|it| is_with_schema(&it) || is_envelope(&it)))
        {
            let record = self.value(value, &value.members().unwrap_or_default(), arena)?;
            return Ok(SourceRecord { topic: arena.alloc_str(&topic.text()?), ..record });
        }
        self.value(line.json, &line.members, arena)
    }

    fn value<'a>(&'a self, json: Json<'a>, members: &Members<'a>, arena: &'a Bump) -> Result<SourceRecord<'a>> {
        let get = |name| member(members, name).unwrap_or(Json::NULL);
        if json.is_null() || is_with_schema(members) && get("payload").is_null() {
            return Ok(self.record(b"tombstone".into(), Schema::default, Cell::Null));
        }
        if is_with_schema(members) {
            let declared = Declared::parse(get("schema"))?;
            let value = declared.cell(get("payload"), arena)?;
            return Ok(self.record(get("schema").as_written().into(), move || declared.schema(), value));
        }
        if is_envelope(members) {
            let transaction = member(&get("source").members()?, "txId").unwrap_or(Json::NULL);
            let [operation, read_time, transaction] =
                [get("op"), get("ts_ms"), transaction].map(|json| cells::untyped(json, arena));
            let change = Change { operation, read_time, transaction, is_converted: true };
            return self.change(change, members, arena);
        }
        if json.kind() != Kind::Object {
            bail!("this is no row, which is a JSON object");
        }
        let operation = Cell::Text(const { &[b'c' as u16] });
        let insert = Change { operation, read_time: Cell::Null, transaction: Cell::Long(1), is_converted: false };
        match &self.form {
            RowForm::Messages { prefix } => Ok(self.message(insert, prefix, json.as_written().as_bytes(), arena)),
            RowForm::Documents => Ok(self.document(insert, cells::text(json, arena), arena)),
            RowForm::Untyped | RowForm::Typed { .. } if self.is_flat => self.row(members, false, arena),
            RowForm::Untyped | RowForm::Typed { .. } => {
                Ok(self.enveloped(insert, self.row(members, false, arena)?, arena))
            }
        }
    }

    /// A change record that came without its schema.
    fn change<'a>(&'a self, change: Change<'a>, members: &Members<'a>, arena: &'a Bump) -> Result<SourceRecord<'a>> {
        if let Some(message) = member(members, "message") {
            let message = message.members()?;
            let text = |name| member(&message, name).context("the message lacks its prefix or content")?.text();
            let content = arena.alloc_slice_copy(&scalar::base64(&text("content")?)?);
            return Ok(self.message(change, &text("prefix")?, content, arena));
        }
        match member(members, "after").unwrap_or(Json::NULL) {
            after if matches!(self.form, RowForm::Documents) && after.kind() != Kind::Object => {
                Ok(self.document(change, cells::untyped(after, arena), arena))
            }
            after if after.is_null() => Ok(self.enveloped(change, self.row(&Members::new(), true, arena)?, arena)),
            after => Ok(self.enveloped(change, self.row(&after.members()?, change.is_converted, arena)?, arena)),
        }
    }

    fn row<'a>(&'a self, members: &Members<'a>, is_converted: bool, arena: &'a Bump) -> Result<SourceRecord<'a>> {
        if let RowForm::Typed { table, modes } = &self.form {
            let cells = arena.alloc_slice_fill_copy(table.columns.len(), (Cell::Null, Cell::Null));
            for (name, json) in members {
                let index = table.position(name).with_context(|| {
                    format!("the row has the column {}, which table {} lacks", quoted(name), quoted(&table.name))
                })?;
                let column = &table.columns[index];
                cells[index].1 = Columns { modes, is_converted, arena }
                    .cell(&column.of, *json)
                    .with_context(|| format!("column {} of type {}", quoted(name), column.declared))?;
            }
            let schema = || row_schema(table, modes).named(&format!("{}.Value", self.topic));
            return Ok(self.record(b"table".into(), schema, Cell::Map(cells)));
        }
        let mut signature = Vec::with_capacity(128);
        let mut columns = bumpalo::collections::Vec::with_capacity_in(members.len(), arena);
        for (name, json) in members {
            let cell = cells::untyped(*json, arena);
            signature.extend_from_slice(name.as_bytes());
            // No text has these bytes.
            signature.push(cells::type_of(cell).map_or(0xff, |kind| 0xf0 + kind as u8));
            columns.push((&*arena.alloc_str(name), cell));
        }
        let columns = columns.into_bump_slice();
        let fields = || columns.iter().map(|&(name, cell)| (name, cells::schema_of(cell)));
        let schema = move || Schema::of_struct(&format!("{}.Value", self.topic), fields());
        Ok(self.record(signature, schema, cells::of_struct(columns.iter().map(|(_, cell)| *cell), arena)))
    }

    fn enveloped<'a>(&'a self, change: Change<'a>, row: SourceRecord<'a>, arena: &'a Bump) -> SourceRecord<'a> {
        let SourceRecord { mut signature, schema, value, .. } = row;
        signature.push(0xfe);
        let schema = move || envelope_schema(&format!("{}.Envelope", self.topic), ("after", schema()));
        self.record(signature, schema, change.around(value, arena))
    }

    fn document<'a>(&'a self, change: Change<'a>, text: Cell<'a>, arena: &'a Bump) -> SourceRecord<'a> {
        self.enveloped(change, self.record(b"document".into(), || Schema::of(Type::String), text), arena)
    }

    fn message<'a>(&'a self, change: Change<'a>, prefix: &str, content: &'a [u8], arena: &'a Bump) -> SourceRecord<'a> {
        let fields = || [("prefix", Schema::of(Type::String)), ("content", Schema::of(Type::Bytes))];
        let schema = move || envelope_schema(MESSAGE_SCHEMA, ("message", Schema::of_struct("Message", fields())));
        let message = [Cell::Text(cells::units(prefix, arena)), Cell::Bytes(content)];
        self.record(b"message".into(), schema, change.around(cells::of_struct(message.into_iter(), arena), arena))
    }

    fn record<'a>(&'a self, signature: Vec<u8>, schema: impl Fn() -> Schema + 'a, value: Cell<'a>) -> SourceRecord<'a> {
        SourceRecord { topic: &self.topic, signature, schema: Box::new(schema), value }
    }
}

impl<'a> Change<'a> {
    /// The value for [`envelope_schema`].
    fn around(self, body: Cell<'a>, arena: &'a Bump) -> Cell<'a> {
        let source = cells::of_struct([self.transaction].into_iter(), arena);
        cells::of_struct([body, self.operation, self.read_time, source].into_iter(), arena)
    }
}

fn is_with_schema(members: &Members<'_>) -> bool {
    let is_schema = |json: Json<'_>| matches!(json.kind(), Kind::Object | Kind::Null);
    members.len() == 2 && member(members, "payload").is_some() && member(members, "schema").is_some_and(is_schema)
}

fn is_envelope(members: &Members<'_>) -> bool {
    member(members, "op").is_some()
        && member(members, "source").is_some_and(|source| source.kind() == Kind::Object)
        && ["after", "before", "message"].iter().any(|name| member(members, name).is_some())
}
