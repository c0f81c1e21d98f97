//! Tables as DDL declares them, and what Debezium makes of their columns.

mod column;
mod ddl;
mod modes;
pub mod outbox;
mod script;

pub use column::{Column, SqlType, Table};
pub use ddl::Ddl;
pub use modes::{BinaryMode, Modes, TimeForm, Unit};
