//! What the sessions of one configured transform share.

use crate::config::Config;
use crate::metrics::Metrics;
use crate::warnings::Warnings;

pub struct Router {
    pub config: Config,
    pub has_opentelemetry: bool,
    pub metrics: Metrics,
    pub warnings: Warnings,
}
