//! How a router uses its registry.

use std::time::Duration;

use super::endpoint::Endpoint;
use crate::Format;

pub struct Settings {
    pub endpoint: Endpoint,
    pub format: Format,
    /// Whether values get Confluent's framing.
    pub is_framed: bool,
    /// How long "the latest" and "no such subject" are believed before they are asked for again.
    pub refresh: Duration,
    /// How long a row waits for a registry in trouble.
    pub timeout: Duration,
}
