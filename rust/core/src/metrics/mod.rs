//! Counts what the router does. Each session writes counters of its own, so counting takes no lock
//! and no atomic read-modify-write; a report adds them up.

mod report;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;

use crate::fault::Reason;
pub use report::owner;

/// Pairs of topic and event type that get a count of their own. One more count holds all others.
const MAX_STREAMS: usize = 1000;
const MAX_LABEL_CHARS: usize = 255;

#[derive(Clone, Copy)]
pub enum Dropped {
    Delete,
    Tombstone,
    Update,
    Truncate,
}

const DROP_CODES: [&str; 4] = ["delete", "tombstone", "update", "truncate"];

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    #[inline]
    pub fn add(&self, amount: u64) {
        self.0.store(self.get().wrapping_add(amount), Relaxed);
    }

    #[inline]
    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// Counts values by their length in bits, so bucket `n` ends at `2^n`.
pub struct Histogram {
    buckets: [Counter; 65],
    sum: Counter,
}

impl Histogram {
    fn new() -> Self {
        Self { buckets: std::array::from_fn(|_| Counter::default()), sum: Counter::default() }
    }

    #[inline]
    pub fn record(&self, value: u64) {
        self.buckets[(u64::BITS - value.saturating_sub(1).leading_zeros()) as usize].add(1);
        self.sum.add(value);
    }
}

pub struct Counters {
    last_event_ms: AtomicU64,
    pub payload_size: Histogram,
    lag_ms: Histogram,
    pub not_json: Counter,
    pub schemaless: Counter,
    pub dropped: [Counter; DROP_CODES.len()],
    pub bad_rows: [Counter; Reason::CODES.len()],
    pub dead_letters: [Counter; Reason::CODES.len()],
    streams: [Counter; MAX_STREAMS + 1],
}

impl Counters {
    #[inline]
    pub fn event(&self, stream: usize, commit_ms: Option<i64>) {
        let now = crate::clock::now_ms();
        self.streams[stream].add(1);
        self.last_event_ms.store(now, Relaxed);
        if let Some(commit_ms) = commit_ms {
            self.lag_ms.record((now as i64).saturating_sub(commit_ms).max(0) as u64);
        }
    }
}

#[derive(Default)]
pub struct Metrics {
    sessions: Mutex<Vec<Arc<Counters>>>,
    streams: Mutex<IndexSet<[String; 2]>>,
}

impl Metrics {
    pub fn new_counters(&self) -> Arc<Counters> {
        let counters = Arc::new(Counters {
            last_event_ms: AtomicU64::new(0),
            payload_size: Histogram::new(),
            lag_ms: Histogram::new(),
            not_json: Counter::default(),
            schemaless: Counter::default(),
            dropped: Default::default(),
            bad_rows: Default::default(),
            dead_letters: Default::default(),
            streams: std::array::from_fn(|_| Counter::default()),
        });
        lock(&self.sessions).push(Arc::clone(&counters));
        counters
    }

    /// The number under which events of this topic and type are counted.
    pub fn stream(&self, topic: &str, event_type: &str) -> usize {
        let labels = [topic, event_type].map(|label| label.chars().take(MAX_LABEL_CHARS).collect::<String>());
        let mut streams = lock(&self.streams);
        if streams.len() < MAX_STREAMS {
            streams.insert_full(labels).0
        } else {
            streams.get_index_of(&labels).unwrap_or(MAX_STREAMS)
        }
    }
}

/// Both lists only grow, so they are sound even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
