//! Protobuf: messages compiled to a table, and payloads in the proto3 JSON mapping written in the wire format.

mod compile;
mod encode;
mod scalar;
mod schema;
mod well_known;

pub use compile::compile;
pub use schema::Schema;
