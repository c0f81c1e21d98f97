//! The counters of all of a router's sessions, and the labels that they share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::{IndexMap, IndexSet};

use super::counters::{Counters, MAX_STREAMS};
use crate::notice::Notice;

/// The label for all that come after the limit.
pub(super) const OTHER: &str = "(other)";
const MAX_LABEL_CHARS: usize = 255;

#[derive(Default)]
pub struct Metrics {
    sessions: Mutex<Sessions>,
    streams: Mutex<IndexSet<[String; 2]>>,
    contracts: Mutex<ContractCounts>,
}

/// These are rare, so all threads share them.
#[derive(Clone, Default)]
pub(super) struct ContractCounts {
    pub violations: IndexMap<String, u64>,
    pub registry_calls: u64,
    pub registry_failures: u64,
}

#[derive(Default)]
struct Sessions {
    open: Vec<Arc<Counters>>,
    /// The sum over those that have ended.
    closed: Box<Counters>,
}

impl Metrics {
    pub(crate) fn open_counters(&self) -> Arc<Counters> {
        let counters = Arc::default();
        lock(&self.sessions).open.push(Arc::clone(&counters));
        counters
    }

    pub(crate) fn close_counters(&self, counters: &Arc<Counters>) {
        let mut sessions = lock(&self.sessions);
        sessions.open.retain(|open| !Arc::ptr_eq(open, counters));
        sessions.closed.add_all(counters);
    }

    /// The number under which events of this topic and type are counted.
    pub(crate) fn stream(&self, topic: &str, event_type: &str) -> usize {
        let labels = [topic, event_type].map(|label| label.chars().take(MAX_LABEL_CHARS).collect::<String>());
        let mut streams = lock(&self.streams);
        if streams.len() < MAX_STREAMS {
            streams.insert_full(labels).0
        } else {
            streams.get_index_of(&labels).unwrap_or(MAX_STREAMS)
        }
    }

    pub(crate) fn count_notice(&self, counters: &Counters, notice: &Notice) {
        counters.count_notice(notice);
        if let Notice::Violation { contract } = notice {
            let violations = &mut lock(&self.contracts).violations;
            let label: String = contract.chars().take(MAX_LABEL_CHARS).collect();
            let has_room = violations.len() < MAX_STREAMS || violations.contains_key(&label);
            *violations.entry(if has_room { label } else { OTHER.into() }).or_default() += 1;
        }
    }

    pub(crate) fn count_registry_call(&self, has_failed: bool) {
        let mut counts = lock(&self.contracts);
        counts.registry_calls += 1;
        counts.registry_failures += u64::from(has_failed);
    }

    pub(super) fn contract_counts(&self) -> ContractCounts {
        lock(&self.contracts).clone()
    }

    pub(super) fn totals(&self) -> Box<Counters> {
        let (totals, sessions) = (Box::<Counters>::default(), lock(&self.sessions));
        sessions
            .open
            .iter()
            .map(AsRef::as_ref)
            .chain([&*sessions.closed])
            .for_each(|counters| totals.add_all(counters));
        totals
    }

    /// Topic and event type, by their numbers.
    pub(super) fn stream_labels(&self) -> IndexSet<[String; 2]> {
        lock(&self.streams).clone()
    }
}

/// No change under these locks can stop halfway, so they are sound even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
