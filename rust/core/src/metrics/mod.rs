//! Counts what the router does. Each session writes counters of its own, so counting takes no lock
//! and no atomic read-modify-write; a report adds them up.

mod counters;
mod registry;
mod report;

pub(crate) use counters::Counters;
pub use registry::Metrics;
pub use report::{Attribute, owner, report};
