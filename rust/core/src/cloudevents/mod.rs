//! CloudEvents 1.0.2: the attributes of an event, and its JSON format.

mod attributes;
mod format;

pub use attributes::{Attributes, Draft, NotAnEvent, is_source};
pub use format::{Data, read};
