//! JSON (RFC 8259) in UTF-16 text: checking it, finding its parts, expanding it, and writing it.
//!
//! All that runs for each character or value of a payload is here, so this crate is built for speed
//! where the core is built for size.

mod duplicates;
mod escapes;
pub mod expand;
pub mod instant;
mod members;
mod narrowed;
mod reader;
pub mod strings;
pub mod text;
pub mod tokens;
pub mod write;

use duplicates::without_duplicate_keys;
pub use members::Members;
pub use narrowed::Narrowed;
pub use reader::{Invalid, MAX_BYTES, MAX_DEPTH, Reader, Span, without_mark};
pub use reader::{Literal, Visitor};
