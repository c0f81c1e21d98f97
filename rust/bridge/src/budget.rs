//! One budget for what all routers of a JVM keep between records, in the heap and here together.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::codes::Status;

const MAX_BYTES: usize = 64 << 20;
const HEAP_PER_BUDGET: usize = 16;
/// Starting an endpoint anew would free next to nothing of so few bytes.
const LEAST_SHARE: usize = 32 << 10;

static BUDGET: AtomicUsize = AtomicUsize::new(MAX_BYTES);
static HELD: AtomicUsize = AtomicUsize::new(0);
static HOLDERS: AtomicUsize = AtomicUsize::new(0);

pub fn set_for_heap(max_heap: usize) {
    BUDGET.store(MAX_BYTES.min(max_heap / HEAP_PER_BUDGET), Relaxed);
}

/// What one endpoint holds. It may take all that is free, and must give way once that is over its share.
#[derive(Default)]
pub struct Holding {
    bytes: usize,
}

impl Holding {
    /// Notes what the endpoint holds by now, and says who must give memory back.
    pub fn grow_to(&mut self, bytes: usize) -> Option<Status> {
        if bytes <= self.bytes {
            return None;
        }
        HOLDERS.fetch_add(usize::from(self.bytes == 0), Relaxed);
        let growth = bytes - std::mem::replace(&mut self.bytes, bytes);
        let is_exceeded = HELD.fetch_add(growth, Relaxed) + growth > BUDGET.load(Relaxed);
        is_exceeded.then(|| if self.is_over_share() { Status::Spent } else { Status::Crowded })
    }

    pub fn is_over_share(&self) -> bool {
        self.bytes > LEAST_SHARE.max(BUDGET.load(Relaxed) / HOLDERS.load(Relaxed).max(1))
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        HELD.fetch_sub(self.bytes, Relaxed);
        HOLDERS.fetch_sub(usize::from(self.bytes > 0), Relaxed);
    }
}
