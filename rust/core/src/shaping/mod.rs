//! What the shaping options do to a row: leave it out, redact its payload, and give it a key and a partition.

pub mod keys;
mod payload;
pub mod redaction;
mod screening;

pub use screening::screen;
