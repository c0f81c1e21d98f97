//! JSON (RFC 8259) in UTF-16 text: checking it, finding its parts, and writing it.

mod document;
mod duplicates;
pub mod escapes;
mod members;
mod narrowed;
pub mod strings;
pub mod write;

pub use document::{Document, Invalid, Literal, MAX_BYTES, MAX_DEPTH, Span, Visitor, without_mark};
pub use duplicates::without_duplicate_keys;
pub use members::Members;
pub use narrowed::Narrowed;
