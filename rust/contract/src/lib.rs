//! Contracts for JSON payloads: Avro, Protobuf and JSON Schema.
//!
//! [`Contracts`] come from a folder, or from a [`registry`]. An [`Encoder`] checks
//! a payload against one, and gives the bytes to publish or the [`Violation`].

mod avro;
mod contract;
mod encoder;
mod fields;
mod folder;
mod format;
mod json_schema;
mod number;
mod protobuf;
pub mod registry;
mod source;
mod stack;
mod violation;
mod wire;

pub use contract::{Contract, Contracts, NoContract};
pub use encoder::{Encoded, Encoder, Refusal};
pub use fields::UnknownFields;
pub use format::{Format, Framing};
pub use source::{Broken, Source};
pub use violation::Violation;
