//! From a record to a row: change envelopes, flat rows, logical messages and MongoDB's documents all become a [`Row`].
//!
//! Once per schema, a [`Plan`] says which kind of record that is, what the host is to read, and which
//! column plays which part. Once per record, [`read`] makes the row.

mod change;
mod document;
mod logical;
pub(crate) mod matching;
mod message;
mod plan;
mod reads;
mod record;
mod roles;
mod row;
mod schema;
mod spans;

pub(crate) use change::{Change, Input, read};
pub use plan::Plan;
pub use reads::{Limits, Path, Reads};
pub use record::{Details, Record};
pub use roles::{Misfit, Roles, TimeUnit};
pub(crate) use row::{Column, Row};
pub(crate) use schema::DOCUMENT_SCHEMA;
pub use schema::{Field, Schema, Type};
pub use spans::SpanPlan;
