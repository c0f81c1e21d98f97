//! What is worth telling or counting about a record.

use outbox_router_json::text::quoted;

use crate::log::{Level, Warning};
use crate::reason::Reason;
use crate::topic::LEGAL_NAMES;

#[derive(Debug)]
pub enum Notice {
    Update(Level),
    /// The payload is published as it is, since it is not the JSON expected.
    NotJson {
        column: String,
        problem: String,
    },
    Schemaless,
    IllegalTopic {
        column: String,
    },
    BadRow(Reason),
    DeadLetter {
        topic: String,
        reason: Reason,
        cause: String,
    },
}

impl Notice {
    /// Nothing for what is only counted.
    pub fn warning(&self) -> Option<(Warning, Level)> {
        match *self {
            Self::Update(level) => Some((Warning::Update, level)),
            Self::NotJson { .. } => Some((Warning::NotJson, Level::Warn)),
            Self::Schemaless | Self::BadRow(_) => None,
            Self::IllegalTopic { .. } => Some((Warning::IllegalTopic, Level::Warn)),
            Self::DeadLetter { .. } => Some((Warning::DeadLetter, Level::Warn)),
        }
    }

    /// The rest of a sentence whose subject is the event.
    pub fn predicate(&self) -> String {
        match self {
            Self::Update(_) => "was updated, and an update is never published. If updates are expected, set \
                                table.op.invalid.behavior=ignore"
                .into(),
            Self::NotJson { column, problem } => format!(
                "is published with its payload unchanged: column {} {problem}. Find what writes such rows, or \
                 refuse them with value.format=json",
                quoted(column)
            ),
            Self::Schemaless | Self::BadRow(_) => String::new(),
            Self::IllegalTopic { column } => format!(
                "has no legal topic: column {} leads to a name that is not {LEGAL_NAMES}. Unless a later transform \
                 renames the topic, the producer fails the task. Set route.dead.letter.topic to divert such rows",
                quoted(column)
            ),
            Self::DeadLetter { topic, reason, cause } => format!(
                "goes to the dead-letter topic {} ({}): {cause}. Repair the row from there and insert it again",
                quoted(topic),
                reason.code()
            ),
        }
    }
}
