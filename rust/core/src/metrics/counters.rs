//! The counts of one session. Only its thread writes them, and any thread may read them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};

use crate::notice::Notice;
use crate::reason::{DropReason, Reason};

/// Pairs of topic and event type that get a count of their own. One more count holds all others.
pub const MAX_STREAMS: usize = 1000;

#[derive(Default)]
pub struct Counter(AtomicU64);

/// `N` counters, for what has a number.
pub struct Counts<const N: usize>(pub [Counter; N]);

/// Counts values by their length in bits, so bucket `n` ends at `2^n`.
#[derive(Default)]
pub struct Histogram {
    pub buckets: Counts<65>,
    pub sum: Counter,
}

#[derive(Default)]
pub struct Counters {
    pub(super) last_event_ms: AtomicI64,
    pub(super) payload_size: Histogram,
    pub(super) lag_ms: Histogram,
    pub(super) not_json: Counter,
    pub(super) schemaless: Counter,
    pub(super) numbers_as_text: Counter,
    pub(super) times_ahead: Counter,
    pub(super) dropped: Counts<{ DropReason::CODES.len() }>,
    pub(super) bad_rows: Counts<{ Reason::CODES.len() }>,
    pub(super) dead_letters: Counts<{ Reason::CODES.len() }>,
    pub(super) streams: Counts<{ MAX_STREAMS + 1 }>,
}

impl Counters {
    pub fn count_event(&self, stream: usize, payload_length: usize, commit_ms: Option<i64>, now_ms: i64) {
        self.streams.0[stream].add(1);
        self.payload_size.record(payload_length as u64);
        self.last_event_ms.store(now_ms, Relaxed);
        if let Some(commit_ms) = commit_ms {
            self.lag_ms.record(now_ms.saturating_sub(commit_ms).max(0) as u64);
        }
    }

    pub fn count_drop(&self, reason: DropReason) {
        self.dropped.0[reason as usize].add(1);
    }

    pub(super) fn count_notice(&self, notice: &Notice) {
        match *notice {
            Notice::NotJson { .. } => self.not_json.add(1),
            Notice::Schemaless => self.schemaless.add(1),
            Notice::NumberAsText => self.numbers_as_text.add(1),
            Notice::TimeAhead { .. } => self.times_ahead.add(1),
            Notice::BadRow(reason) => self.bad_rows.0[reason as usize].add(1),
            Notice::DeadLetter { reason, .. } => self.dead_letters.0[reason as usize].add(1),
            Notice::Update(_)
            | Notice::IllegalTopic { .. }
            | Notice::LargeMessage { .. }
            | Notice::Violation { .. } => {}
        }
    }

    pub(super) fn add_all(&self, other: &Self) {
        self.last_event_ms.fetch_max(other.last_event_ms.load(Relaxed), Relaxed);
        self.all().zip(other.all()).for_each(|(counter, other)| counter.add(other.get()));
    }

    fn all(&self) -> impl Iterator<Item = &Counter> {
        // Without `..`, so that a new field cannot be forgotten here.
        let Self {
            last_event_ms: _,
            payload_size,
            lag_ms,
            not_json,
            schemaless,
            numbers_as_text,
            times_ahead,
            dropped,
            bad_rows,
            dead_letters,
            streams,
        } = self;
        let lists =
            [&payload_size.buckets.0[..], &lag_ms.buckets.0, &dropped.0, &bad_rows.0, &dead_letters.0, &streams.0];
        lists.into_iter().flatten().chain([
            &payload_size.sum,
            &lag_ms.sum,
            not_json,
            schemaless,
            numbers_as_text,
            times_ahead,
        ])
    }
}

impl Counter {
    fn add(&self, amount: u64) {
        self.0.store(self.get().wrapping_add(amount), Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl<const N: usize> Default for Counts<N> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Counter::default()))
    }
}

impl Histogram {
    fn record(&self, value: u64) {
        self.buckets.0[(u64::BITS - value.saturating_sub(1).leading_zeros()) as usize].add(1);
        self.sum.add(value);
    }
}
