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

/// Bucket `n` ends at `2^(FIRST + n * STEP)`; the last has no end.
pub struct Histogram<const FIRST: u32, const STEP: u32, const BUCKETS: usize> {
    buckets: [Counter; BUCKETS],
    sum: Counter,
}

impl<const FIRST: u32, const STEP: u32, const BUCKETS: usize> Histogram<FIRST, STEP, BUCKETS> {
    fn new() -> Self {
        Self { buckets: std::array::from_fn(|_| Counter::default()), sum: Counter::default() }
    }

    #[inline]
    pub fn record(&self, value: u64) {
        let bits = u64::BITS - value.saturating_sub(1).leading_zeros();
        self.buckets[(bits.saturating_sub(FIRST).div_ceil(STEP) as usize).min(BUCKETS - 1)].add(1);
        self.sum.add(value);
    }
}

pub struct Counters {
    last_event_ms: AtomicU64,
    /// From 64 to 64 Mi.
    pub payload_size: Histogram<6, 2, 12>,
    /// From 8 ms, since the coarse clock ticks about every 4, to over an hour.
    pub lag_ms: Histogram<3, 1, 21>,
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
        let now = coarsetime::Clock::now_since_epoch().as_millis();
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
