//! MongoDB's Extended JSON, in the three modes that Debezium's connector writes: strict, canonical and relaxed.
//!
//! It is JSON with two additions. `NaN`, `Infinity` and `-Infinity` may stand bare, and a BSON type that JSON lacks
//! is wrapped in an object, such as `{"$numberLong": "5"}`. The reader takes both under [`crate::Dialect::Extended`].

mod brackets;
mod fields;
mod write;

pub use fields::{Field, Value, fields, is_document};
pub use write::{canonical, plain};
