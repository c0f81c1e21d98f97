//! What the sessions of one configured transform share.

use crate::config::{Config, ValueType};
use crate::log::RateLimit;
use crate::metrics::Metrics;

/// What the program around the core can do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Host {
    /// Whether it has OpenTelemetry.
    pub records_spans: bool,
    /// The largest heap of the JVM in which its events are built, if there is one.
    pub max_heap: Option<usize>,
}

pub struct Router {
    pub metrics: Metrics,
    pub(crate) config: Config,
    pub(crate) host: Host,
    pub(crate) warnings: RateLimit,
}

impl Router {
    pub fn new(config: Config, host: Host) -> Self {
        Self { config, host, metrics: Metrics::default(), warnings: RateLimit::default() }
    }

    /// What the value's converter gets, from a payload column that is binary or not.
    pub fn value_type(&self, payload_is_binary: bool) -> ValueType {
        self.config.value.value_type(payload_is_binary)
    }
}
