//! Every decision of Outbox Router. The Java shim writes a request, a [`Session`] answers it, and
//! the shim carries the answer out; [`boundary`] describes what they say to each other.

pub mod boundary;
mod clock;
mod cloudevents;
mod config;
mod expand;
mod fault;
mod json;
mod metrics;
mod plan;
mod route;
mod router;
mod session;
mod text;
mod topic;
mod warnings;

pub use session::Session;
