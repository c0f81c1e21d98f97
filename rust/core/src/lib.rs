//! What Outbox Router makes of a record. The Java shim writes a request, a [`Session`] answers it, and
//! the shim carries the answer out; [`boundary`] describes what they say to each other.

mod clock;
mod cloudevents;
mod config;
mod fault;
mod metrics;
mod plan;
mod route;
mod router;
mod session;
mod topic;
mod warnings;

pub use outbox_router_boundary as boundary;
use outbox_router_json::{self as json, expand, text};
pub use session::Session;
