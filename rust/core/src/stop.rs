//! What ends the making of an event early.

use std::fmt::Display;
use std::time::Duration;

use outbox_router_contract::Violation;
use outbox_router_json::text::quoted;

use crate::reason::Reason;

/// What the host must fetch before it asks again about the same record. Nothing was counted or logged yet.
#[derive(Debug, PartialEq, Eq)]
pub enum Need {
    /// The record with its details, and its cells read to their whole limits.
    WholeRecord,
    /// Time for the registry: this long, or until it has answered. See [`crate::registry`].
    Wait(Duration),
}

/// No cause may hold a payload, a part of one, or a key.
#[derive(Debug)]
pub enum Stop {
    Needs(Need),
    /// This row cannot become a right message.
    BadRow {
        reason: Reason,
        cause: String,
    },
    /// A bad row whose payload breaks its contract.
    Violation(Box<Violation>),
    /// Nothing is known to be wrong with the row, so no tolerance of errors may skip it.
    Halt(String),
    /// The options do not fit the table. Every row would fail alike, so none is a dead letter.
    Unroutable(String),
}

impl Stop {
    pub fn bad_column(reason: Reason, column: &str, problem: impl Display) -> Self {
        Self::BadRow { reason, cause: format!("column {} {problem}", quoted(column)) }
    }

    pub fn unroutable(cause: impl Display) -> Self {
        Self::Unroutable(cause.to_string())
    }
}

impl From<Need> for Stop {
    fn from(need: Need) -> Self {
        Self::Needs(need)
    }
}
