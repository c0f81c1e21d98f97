//! Avro (specification 1.12): a schema compiled to a table of types, and payloads written in its binary encoding.

mod canonical;
mod compile;
#[cfg(feature = "decode")]
mod decode;
mod encode;
mod link;
mod scalar;
mod schema;
mod time;
mod union;
mod writer;

pub use compile::compile;
pub use schema::Schema;
