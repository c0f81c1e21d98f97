//! An event's topic, remembered for each route value.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use super::Job;
use crate::boundary::{Cell, Id, Level, NO_ID};
use crate::fault::{Reason, Stop, bad_column};
use crate::json::write;
use crate::plan::{Column, EventPlan};
use crate::text::quoted;
use crate::topic::{self, LEGAL_NAMES, NoTopic, TooComplex};
use crate::warnings::Warning;

#[derive(Clone, Copy)]
pub struct Route {
    pub topic: Id,
    /// The name of the envelope's schema, if there is an envelope.
    pub envelope_name: Id,
    /// What its events are counted under.
    pub stream: usize,
    is_legal: bool,
}

/// Routes by the words of the cells that decide them.
#[derive(Default)]
pub struct Routes {
    entries: HashTable<(Key, Route)>,
    hasher: DefaultHashBuilder,
}

type Key = SmallVec<[u64; 12]>;

impl Routes {
    /// Word by word: the shim has only just stored the words, and a wider load would wait for them.
    #[inline(always)]
    fn get(&self, key: &[u64]) -> Option<Route> {
        for (known, route) in self.entries.iter_hash(hash(&self.hasher, key)) {
            if known.len() == key.len() && known.iter().zip(key).all(|(a, b)| a == b) {
                return Some(*route);
            }
        }
        None
    }

    fn insert(&mut self, key: &[u64], route: Route) {
        let hash = |(key, _): &(Key, Route)| hash(&self.hasher, key);
        let entry = (key.into(), route);
        self.entries.insert_unique(hash(&entry), entry, hash);
    }
}

/// Pairs of words are hashed apart, so that the CPU works on all at once. Cells carry their own lengths.
#[inline(always)]
fn hash(seed: &DefaultHashBuilder, key: &[u64]) -> u64 {
    let (pairs, last) = key.as_chunks();
    let mut hash = last.first().map_or(0, |&word| seed.hash_one(word));
    for &[low, high] in pairs {
        hash = hash.rotate_left(23) ^ seed.hash_one(u128::from(low) | u128::from(high) << 64);
    }
    hash
}

impl Job<'_> {
    #[inline]
    pub(super) fn route(&mut self, plan: &EventPlan) -> Result<Route, Stop> {
        let route = match self.caches.routes.get(self.row.words_before(plan.route_slots)) {
            Some(route) => route,
            None => self.new_route(plan)?,
        };
        if !route.is_legal {
            self.warn_of_illegal_topic(plan)?;
        }
        Ok(route)
    }

    #[cold]
    fn warn_of_illegal_topic(&mut self, plan: &EventPlan) -> Result<(), Stop> {
        self.warn(Warning::IllegalTopic, Level::Warn, || {
            format!(
                "has no legal topic: column {} {}. Unless a later transform renames the topic, the producer \
                 fails the task. Set route.dead.letter.topic to divert such rows",
                quoted(&plan.route_by.name),
                illegal_name()
            )
        })
    }

    #[cold]
    fn new_route(&mut self, plan: &EventPlan) -> Result<Route, Stop> {
        let topic = self.topic_name(plan)?;
        let is_legal = topic::is_legal(&topic);
        if !is_legal && self.config().dead_letter_topic.is_some() {
            return Err(bad_column(Reason::IllegalTopic, &plan.route_by.name, illegal_name()));
        }
        let event_type = plan.event_type.as_ref().ok().and_then(|column| self.name_part(column));
        let envelope_name = if self.config().has_envelope {
            let name = envelope_name(self.table.row_schema_name.as_deref(), &self.route_value(plan)?);
            self.reply.pooled_str(&name)
        } else {
            NO_ID
        };
        let route = Route {
            topic: self.reply.pooled_str(&topic),
            envelope_name,
            stream: self.router.metrics.stream(&topic, &event_type.unwrap_or_default()),
            is_legal,
        };
        let key = self.row.words_before(plan.route_slots);
        self.reply.charge(size_of::<(Key, Route)>() + size_of_val(key));
        self.caches.routes.insert(key, route);
        Ok(route)
    }

    pub(super) fn topic_name(&self, plan: &EventPlan) -> Result<String, Stop> {
        let columns: Vec<_> = plan.topic_columns.iter().map(|column| self.name_part(column)).collect();
        self.config().topic.apply(&self.route_value(plan)?, &columns).map_err(|problem| match problem {
            NoTopic::TooComplex(problem @ TooComplex::TooLong) => {
                bad_column(Reason::RouteTooComplex, &plan.route_by.name, problem)
            }
            NoTopic::TooComplex(problem) => bad_column(
                Reason::RouteTooComplex,
                &plan.route_by.name,
                format!("{problem}. Simplify the regex and restart the task to route it"),
            ),
            NoTopic::NullColumn(index) => null_route(&plan.topic_columns[index]),
        })
    }

    pub(super) fn route_value(&self, plan: &EventPlan) -> Result<String, Stop> {
        self.name_part(&plan.route_by).ok_or_else(|| null_route(&plan.route_by))
    }

    /// A column as part of a name. Binary columns, such as MySQL's `VARBINARY`, hold such names as UTF-8.
    pub(super) fn name_part(&self, column: &Column) -> Option<String> {
        match self.row.cell(column.slot) {
            Cell::Null | Cell::Absent => None,
            Cell::Bytes(bytes) => Some(String::from_utf8_lossy(bytes).into()),
            value => Some(write::plain(value)),
        }
    }
}

fn null_route(column: &Column) -> Stop {
    bad_column(Reason::NullRoute, &column.name, "is NULL, so there is no topic")
}

fn illegal_name() -> String {
    format!("leads to a name that is not {LEGAL_NAMES}")
}

/// The route value goes before the last part of the row schema's name.
fn envelope_name(row_schema: Option<&str>, route: &str) -> String {
    match row_schema.map(|name| name.split_at(name.rfind('.').map_or(0, |dot| dot + 1))) {
        Some((namespace, last)) => format!("{namespace}{route}.{last}"),
        None => route.into(),
    }
}
