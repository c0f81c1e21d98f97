//! Hands records to the core as the jar's shim does, but always whole.

use std::sync::Arc;

use anyhow::{Result, bail};
use bumpalo::Bump;
use hashbrown::HashMap;
use outbox_router_core::input::{Details, Path, Record, Schema};
use outbox_router_core::{Cell, Config, DropReason, LogLine, Need, Outcome, PlanId, Reason, Router, Session};

use super::cells;
use super::message::{Message, Values};
use super::records::SourceRecord;
use super::registry::RegistryClient;

/// Past either, the session starts anew, so that memory stays flat whatever the file holds.
const MAX_PLANS: usize = 256;
const MAX_KEPT_BYTES: usize = 32 << 20;

/// An [`Outcome`] that needs its record no more.
pub enum Fate {
    Event(Message),
    DeadLetter(Reason, Message),
    Dropped(DropReason),
    Pass,
    Failure(String),
    Halt(String),
}

pub struct Routed {
    pub fate: Fate,
    /// What the worker's log would get.
    pub warnings: Vec<String>,
}

pub struct Host {
    session: Session,
    /// By the records' signature, with the schema of their cells.
    plans: HashMap<Vec<u8>, (PlanId, Schema)>,
    kept_bytes: usize,
    registry: RegistryClient,
    /// Each row counts as read when the command started. So the registry's first answer is newer than all of them.
    now: i64,
}

impl Host {
    pub fn new(config: Config) -> Self {
        Self {
            session: Session::new(Arc::new(Router::new(config, Default::default()))),
            plans: HashMap::new(),
            kept_bytes: 0,
            registry: RegistryClient::default(),
            now: jiff::Timestamp::now().as_millisecond(),
        }
    }

    pub fn scratch_session(&self) -> Session {
        Session::new(self.session.router().clone())
    }

    pub fn route(&mut self, given: &SourceRecord<'_>, arena: &Bump) -> Result<Routed> {
        if self.plans.len() >= MAX_PLANS || self.kept_bytes > MAX_KEPT_BYTES {
            (self.session, self.plans, self.kept_bytes) = (self.scratch_session(), HashMap::new(), 0);
        }
        let (plan, body_schema) = self.plans.entry_ref(&given.signature[..]).or_insert_with(|| {
            let mut schema = (given.schema)();
            let plan = self.session.plan(&schema);
            (plan, self.session.reads(plan).body.map(|body| schema.fields.swap_remove(body).schema).unwrap_or(schema))
        });
        let (plan, reads) = (*plan, self.session.reads(*plan));
        let at = |path| match path {
            Some(Path::Field(index)) => field(given.value, index),
            Some(Path::Nested(outer, inner)) => field(field(given.value, outer), inner),
            Some(Path::Timestamp) | None => Cell::Null,
        };
        let millis = |path| if let Cell::Long(millis) = at(path) { Some(millis) } else { None };
        let body = reads.body.map_or(given.value, |index| field(given.value, index));
        let details = Details {
            topic: Cell::Text(cells::units(given.topic, arena)),
            transaction: at(reads.transaction),
            connector: at(reads.connector),
            ..Details::default()
        };
        let record = Record {
            cells: arena.alloc_slice_fill_with(reads.limits.len(), |index| field(body, index)),
            operation: if let Cell::Text(&[letter]) = at(reads.operation) {
                char::from_u32(letter.into())
            } else {
                None
            },
            read_time: millis(reads.read_time).or(Some(self.now)),
            commit_time: millis(reads.commit_time),
            is_tombstone: given.value.is_null(),
            details: Some(&details),
            now: self.now,
            ..Record::default()
        };

        let kept_before = self.session.kept_bytes(plan);
        let (values, mut log) = (Values { cells: record.cells, schema: body_schema }, Vec::new());
        let mut fate = loop {
            let need = match self.session.route(plan, &record, &mut log) {
                Ok(Outcome::Event(event)) => break Fate::Event(values.message(&event)),
                Ok(Outcome::DeadLetter(reason, letter)) => break Fate::DeadLetter(reason, values.message(&letter)),
                Ok(Outcome::Dropped(reason)) => break Fate::Dropped(reason),
                Ok(Outcome::Pass) => break Fate::Pass,
                Ok(Outcome::Failure(error)) => break Fate::Failure(error),
                Ok(Outcome::Halt(error)) => break Fate::Halt(error),
                Err(need) => need,
            };
            let Need::Wait(duration) = need else { bail!("the router asks for more than the whole record") };
            if !self.registry.serve(self.session.router(), self.now, &mut log) {
                std::thread::sleep(duration);
            }
        };
        if let (Fate::Event(message), Some(contract)) = (&mut fate, self.session.latest_contract()) {
            message.decode(contract);
        }
        self.registry.serve(self.session.router(), self.now, &mut log);
        self.kept_bytes += self.session.kept_bytes(plan).saturating_sub(kept_before);
        let is_the_failure = |text: &String| matches!(&fate, Fate::Failure(it) | Fate::Halt(it) if it == text);
        let warnings = log.into_iter().map(|LogLine { text, .. }| text).filter(|text| !is_the_failure(text)).collect();
        Ok(Routed { fate, warnings })
    }
}

fn field(value: Cell<'_>, index: usize) -> Cell<'_> {
    if let Cell::Map(fields) = value { fields.get(index).map_or(Cell::Null, |(_, cell)| *cell) } else { Cell::Null }
}
