//! What Outbox Router makes of a record: a configuration and a row go in, and an [`Outcome`] comes out.
//!
//! A *host* is a program that calls this library, such as the bridge to Java. It makes a [`Router`] from a
//! [`Config`], and a [`Session`] for each thread. The session plans each schema once, and then routes its records.
//!
//! ```
//! use std::sync::Arc;
//!
//! use outbox_router_core::input::{Details, Record, Schema, Type};
//! use outbox_router_core::{Cell, Config, Options, Outcome, Router, Session, text};
//!
//! let options = Options::checked([("table.input.format", "row")])?;
//! let mut session = Session::new(Arc::new(Router::new(Config::new(&options)?, Default::default())));
//! let columns = ["id", "aggregatetype", "aggregateid", "payload"].map(|name| (name, Schema::of(Type::String)));
//! let plan = session.plan(&Schema::of_struct("shop.outbox.Value", columns));
//!
//! let row = ["e1", "Order", "1001", "{}"].map(text::utf16);
//! let cells = row.each_ref().map(|value| Cell::Text(value));
//! let record = Record { cells: &cells, details: Some(&Details::default()), ..Record::default() };
//! let Ok(Outcome::Event(event)) = session.route(plan, &record, &mut Vec::new()) else { panic!() };
//! assert_eq!(event.topic.text(), "outbox.event.Order");
//! # Ok::<(), outbox_router_core::Refusal>(())
//! ```

mod cell;
mod cloudevents;
mod config;
mod dead_letter;
pub mod event;
pub mod input;
mod log;
pub mod metrics;
mod name;
mod notice;
mod reason;
mod regex;
pub mod registry;
mod route;
mod router;
mod session;
mod shaping;
mod stop;
mod subject;
pub mod template;
mod topic;
mod value;

pub use cell::Cell;
pub use config::{Config, Options, Refusal, Source, ValueType};
pub use event::{Event, Outcome, Part};
pub use log::{Level, LogLine};
pub use name::Name;
pub use outbox_router_json::{self as json, text};
pub use reason::{DropReason, Reason};
pub use router::{Host, Router};
pub use session::{PlanId, Session};
pub use stop::Need;
