//! The files that the user names. `-` is standard input.

mod documents;
mod json;
mod source;

pub use documents::{Arrays, Document, Documents};
pub use json::{Json, Members, member};
pub use source::TextFile;
