//! A router's dealings with a schema registry.
//!
//! The core does no I/O. A host starts a GET for each of [`Router::take_requests`], after every record, and gives what
//! comes back to [`Router::answer`] from any thread. Meanwhile a record that must wait gets [`crate::Need::Wait`].

use std::sync::MutexGuard;
use std::time::Instant;

use outbox_router_contract::registry::Registry;
pub use outbox_router_contract::registry::{Answer, MAX_ANSWER_BYTES, Request};

use crate::config::{Catalog, URL_OPTION};
use crate::log::{Level, LogLine, Warning};
use crate::router::Router;

impl Router {
    #[inline]
    fn registry(&self) -> Option<MutexGuard<'_, Registry>> {
        match &self.config.contracts.as_ref()?.catalog {
            Catalog::Registry(registry) => Some(registry.lock()),
            Catalog::Folder(_) => None,
        }
    }

    #[inline]
    pub fn has_requests(&self) -> bool {
        self.registry().is_some_and(|registry| registry.has_requests())
    }

    pub fn take_requests(&self) -> Vec<Request> {
        self.registry().map_or_else(Vec::new, |mut registry| registry.take_requests())
    }

    /// `now` is the host's clock, in milliseconds since 1970. An answer may lead to further requests.
    pub fn answer(&self, ticket: u32, answer: &Answer<'_>, now: i64, log: &mut Vec<LogLine>) {
        let Some(outcome) = self.registry().map(|mut registry| registry.answer(ticket, answer, Instant::now())) else {
            return;
        };
        self.metrics.count_registry_call(outcome.is_err());
        if let Err(trouble) = outcome {
            log.extend(self.warnings.take(Warning::Registry, now).map(|note| LogLine {
                level: Level::Warn,
                text: format!("The registry at {URL_OPTION} is in trouble: {trouble}. Known contracts go on working, and other events wait.{note}"),
            }));
        }
    }
}
