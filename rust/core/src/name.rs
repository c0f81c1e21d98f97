//! The name of a topic, a header or a field.

use std::sync::OnceLock;

/// Names that many events share are kept in a session's plans, and an outcome borrows them.
#[derive(Clone, Debug, Default)]
pub struct Name {
    text: String,
    /// Free for the host to note what it has built for this name.
    pub handle: OnceLock<u32>,
}

impl Name {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), handle: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
