//! What a registry is asked.

use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Version {
    Latest,
    Number(i64),
}

/// A row's question.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub subject: &'a str,
    pub version: Version,
    /// When the row was first tried.
    pub since: Instant,
}

/// A subject and one of its versions.
pub type Key = (String, Version);
