//! An [`Outcome`], and the parts of an [`Event`] other than its value.

mod headers;
pub(crate) mod heap;
pub(crate) mod object_headers;
mod outcome;
mod part;
mod properties;
pub(crate) mod routes;
pub(crate) mod size;
pub(crate) mod time;
pub(crate) mod trace;

pub use headers::{Header, Headers};
pub use outcome::{Event, Outcome};
pub use part::{Envelope, Expanded, Part, Text};
pub use trace::Spans;
