//! A host for the core. Like the shim, it hands over no more of a record than the plan asks for.

use std::collections::HashMap;
use std::sync::Arc;

use bumpalo::Bump;
use outbox_router_core::event::Expanded;
use outbox_router_core::input::{Details, Record, Schema};
use outbox_router_core::{
    Cell, Config, DropReason, Event, Host, LogLine, Need, Options, Outcome, Part, PlanId, Refusal, Router, Session,
};

use crate::record::{NOW, READ_TIME, TestRecord};
use crate::value::{Text, Value};

pub struct TestRouter {
    pub session: Session,
    plans: HashMap<Schema, PlanId>,
    /// The lines of the latest record.
    pub log: Vec<LogLine>,
    /// Whether the core needed the latest record whole.
    pub needed_whole: bool,
}

/// An [`Outcome`], with the values that it refers to.
#[derive(Debug)]
pub enum Routed {
    /// An event or a dead letter.
    Message(Box<Message>),
    Dropped(DropReason),
    Pass,
    Failure(String),
}

#[derive(Debug)]
pub struct Message {
    pub topic: String,
    pub partition: Option<i32>,
    pub timestamp: Option<i64>,
    pub key: Value,
    pub value: Value,
    pub headers: Vec<(Text, Value)>,
    /// What OpenTelemetry would get.
    pub trace_context: Vec<(String, String)>,
}

impl TestRouter {
    #[track_caller]
    pub fn new(options: &[(&str, &str)]) -> Self {
        Self::configure(options).expect("the options are valid")
    }

    pub fn configure(options: &[(&str, &str)]) -> Result<Self, Refusal> {
        let config = Config::new(&Options::checked(options.iter().copied())?)?;
        Ok(Self::of(Arc::new(Router::new(config, Host { records_spans: true, max_heap: Some(256 << 20) }))))
    }

    pub fn of(router: Arc<Router>) -> Self {
        Self { session: Session::new(router), plans: HashMap::new(), log: Vec::new(), needed_whole: false }
    }

    pub fn route(&mut self, record: &TestRecord) -> Routed {
        self.log.clear();
        let plan = *self.plans.entry(record.schema()).or_insert_with_key(|schema| self.session.plan(schema));
        let quick = self.attempt(plan, record, record.logs_events || self.session.reads(plan).always_whole);
        self.needed_whole = quick.is_err();
        quick.or_else(|_| self.attempt(plan, record, true)).expect("the whole record is enough")
    }

    fn attempt(&mut self, plan: PlanId, given: &TestRecord, is_whole: bool) -> Result<Routed, Need> {
        let arena = Bump::new();
        let limits =
            self.session.reads(plan).limits.iter().map(|limits| if is_whole { limits.whole } else { limits.quick });
        let cells = given
            .body
            .iter()
            .zip(limits)
            .map(|(column, limit)| limit.map_or(Cell::Absent, |limit| column.value.cell(limit, &arena)));
        let (topic, offset) = (Value::from("shop.outbox"), Value::map(&[("lsn", "42")]));
        let header_values = Vec::from_iter(given.headers.iter().map(|(_, value)| value.cell(usize::MAX, &arena)));
        let details = Details {
            topic: topic.cell(usize::MAX, &arena),
            offset: offset.cell(usize::MAX, &arena),
            transaction: Cell::Long(7),
            connector: Cell::Null,
            headers: &header_values,
        };
        let record = Record {
            cells: &Vec::from_iter(cells),
            operation: Some(given.operation),
            read_time: Some(READ_TIME),
            commit_time: Some(READ_TIME - 5),
            headers: &Vec::from_iter(given.headers.iter().map(|(name, _)| name.clone())),
            header_units: if given.headers.is_empty() { 0 } else { u32::MAX as usize },
            is_tombstone: given.is_tombstone,
            is_for_sink: false,
            details: is_whole.then_some(&details),
            now: NOW,
            logs_events: given.logs_events,
        };
        let whole_cells = Vec::from_iter(given.body.iter().map(|column| column.value.cell(usize::MAX, &arena)));
        Ok(match self.session.route(plan, &record, &mut self.log)? {
            Outcome::Event(event) | Outcome::DeadLetter(_, event) => {
                Routed::Message(Box::new(message(*event, given, &whole_cells)))
            }
            Outcome::Dropped(reason) => Routed::Dropped(reason),
            Outcome::Pass => Routed::Pass,
            Outcome::Failure(error) | Outcome::Halt(error) => Routed::Failure(error),
        })
    }
}

fn message(event: Event<'_>, record: &TestRecord, cells: &[Cell<'_>]) -> Message {
    let incoming = record.headers.iter().enumerate().filter(|(index, _)| !event.headers.replaced.contains(index));
    let incoming = incoming.map(|(_, (name, value))| (name.as_str().into(), value.clone()));
    let added =
        event.headers.added.iter().map(|header| (header.name.text().into(), value(&header.value, record, cells)));
    Message {
        topic: event.topic.text().into(),
        partition: event.partition,
        timestamp: event.timestamp,
        key: value(&event.key, record, cells),
        value: value(&event.value, record, cells),
        headers: incoming.chain(added).collect(),
        trace_context: event.spans.map(|spans| spans.context).unwrap_or_default(),
    }
}

fn value(part: &Part<'_>, record: &TestRecord, cells: &[Cell<'_>]) -> Value {
    let as_bytes = |text: &Text| Value::Bytes(text.lossy().into());
    match part {
        Part::Nothing | Part::NullColumn(_) | Part::NullText | Part::NullBytes => Value::Null,
        Part::Column(place) => record.body[*place].value.clone(),
        Part::ColumnAsBytes(place) => match &record.body[*place].value {
            Value::Text(text) => as_bytes(text),
            bytes => bytes.clone(),
        },
        Part::Text(text) | Part::RequiredText(text) => Text(text.units(cells).into()).into(),
        Part::TextAsBytes(text) => as_bytes(&Text(text.units(cells).into())),
        Part::Bytes(bytes) => Value::Bytes(bytes.clone()),
        Part::Int(value) => Value::Int(*value),
        Part::Long(value) => Value::Long(*value),
        Part::Double(value) => Value::Double(*value),
        Part::Timestamp(millis) => Value::Date(*millis),
        Part::Boolean(value) => Value::Boolean(*value),
        Part::Expanded(expanded) => {
            let Expanded { expansion, source } = &**expanded;
            Value::of_expansion(expansion, &source.units(cells))
        }
        Part::Envelope(envelope) => Value::Struct(
            envelope.fields.iter().map(|(name, part)| (name.text().into(), value(part, record, cells))).collect(),
        ),
    }
}

impl Routed {
    #[track_caller]
    pub fn message(self) -> Message {
        let Self::Message(message) = self else { panic!("{self:?} is no message") };
        *message
    }

    #[track_caller]
    pub fn failure(self) -> String {
        let Self::Failure(error) = self else { panic!("{self:?} is no failure") };
        error
    }
}

impl Message {
    /// The last with this name.
    pub fn header(&self, name: &str) -> Option<&Value> {
        self.headers.iter().rfind(|(other, _)| *other == name.into()).map(|(_, value)| value)
    }

    /// Why the row is bad, if this is a dead letter.
    pub fn reason(&self) -> Option<String> {
        self.header("outbox.error.reason").map(|reason| reason.text().lossy())
    }
}
