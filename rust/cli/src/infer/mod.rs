//! `infer`: a draft contract for sample payloads.
//!
//! The samples add up to a [`seen::Seen`], which becomes a [`draft::Draft`] of named types, which each format prints.

mod avro;
mod command;
mod draft;
mod json_schema;
mod layout;
mod names;
mod protobuf;
mod seen;

pub use command::{Arguments, run};
