//! JSON (RFC 8259) in UTF-16 text: checking it, finding its parts, expanding it, and writing it.
//!
//! All that runs for each character or value of a payload is here, so this crate is built for speed
//! where the core is built for size.

mod document;
mod duplicates;
mod escapes;
pub mod expand;
mod members;
mod narrowed;
pub mod strings;
pub mod write;

pub use document::{Document, Invalid, MAX_BYTES, MAX_DEPTH, Span, without_mark};
use document::{Literal, Visitor};
use duplicates::without_duplicate_keys;
pub use members::Members;
use narrowed::Narrowed;
