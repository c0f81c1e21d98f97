//! The answers that are remembered, within bounds.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use hashbrown::{Equivalent, HashMap};

use super::question::{Key, Version};
use crate::Contracts;

pub const MAX_ENTRIES: usize = 4096;
/// Of the schemas' text.
const MAX_BYTES: usize = 32 << 20;

/// What the registry said of a version of a subject.
pub struct Known {
    /// When the question went out, by both clocks. The answer is no older.
    pub asked: (Instant, SystemTime),
    pub found: Option<Found>,
}

#[derive(Clone)]
pub struct Found {
    pub id: u32,
    pub bytes: usize,
    pub contracts: Arc<Contracts>,
}

impl Known {
    pub fn contracts(&self) -> Option<Arc<Contracts>> {
        self.found.as_ref().map(|found| found.contracts.clone())
    }

    /// A numbered version never changes.
    pub fn is_final(&self, version: Version) -> bool {
        self.found.is_some() && version != Version::Latest
    }

    fn bytes(&self) -> usize {
        self.found.as_ref().map_or(0, |found| found.bytes)
    }
}

#[derive(Default)]
pub struct Memory {
    /// With the time of each one's last use.
    entries: HashMap<Key, (Known, Instant)>,
    bytes: usize,
}

#[derive(Hash)]
struct Borrowed<'a>(&'a str, Version);

impl Equivalent<Key> for Borrowed<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        self.0 == key.0 && self.1 == key.1
    }
}

impl Memory {
    pub fn get(&mut self, subject: &str, version: Version, now: Instant) -> Option<&Known> {
        let (known, used) = self.entries.get_mut(&Borrowed(subject, version))?;
        *used = now;
        Some(known)
    }

    pub fn put(&mut self, key: Key, known: Known, now: Instant) {
        self.remove(&key);
        self.bytes += known.bytes();
        // Missing subjects go first, so that rows with made-up types cannot push out the contracts in use.
        while (self.entries.len() >= MAX_ENTRIES || self.bytes > MAX_BYTES)
            && let Some((least, _)) =
                self.entries.iter().min_by_key(|(_, (known, used))| (known.found.is_some(), *used))
        {
            self.remove(&least.clone());
        }
        self.entries.insert(key, (known, now));
    }

    fn remove(&mut self, key: &Key) {
        self.bytes -= self.entries.remove(key).map_or(0, |(known, _)| known.bytes());
    }
}
