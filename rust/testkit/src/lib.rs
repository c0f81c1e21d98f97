//! Records to route, outcomes as values that a test can compare, and an independent reader of JSON.

mod generated;
pub mod oracle;
mod record;
mod router;
mod value;

pub use generated::keep_current;
pub use record::{Column, NOW, READ_TIME, TestRecord};
pub use router::{Message, Routed, TestRouter};
pub use value::{Text, Value};
