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
    NumberAsText,
    LargeMessage {
        bytes: usize,
    },
    TimeAhead {
        column: String,
    },
    IllegalTopic {
        topic: String,
        column: String,
    },
    BadRow(Reason),
    Violation {
        contract: String,
    },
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
            Self::Schemaless | Self::BadRow(_) | Self::Violation { .. } => None,
            Self::NumberAsText => Some((Warning::NumberAsText, Level::Warn)),
            Self::LargeMessage { .. } => Some((Warning::LargeMessage, Level::Warn)),
            Self::TimeAhead { .. } => Some((Warning::TimeAhead, Level::Warn)),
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
            Self::Schemaless | Self::BadRow(_) | Self::Violation { .. } => String::new(),
            Self::NumberAsText => "has a number that neither int64 nor a double can carry, and expansion made it a \
                                   string. To publish every number as it is written, use value.format=json"
                .into(),
            Self::LargeMessage { bytes } => format!(
                "has {bytes} bytes, which is more than Kafka takes by default. If it is refused, the task fails and \
                 later events may overtake it. Set route.max.message.bytes and route.dead.letter.topic to divert such rows"
            ),
            Self::TimeAhead { column } => format!(
                "has a time in column {} that is further ahead than route.timestamp.max.ahead.ms allows. It is \
                 published with the time of reading, and its own time in the header outbox.event.time",
                quoted(column)
            ),
            Self::IllegalTopic { topic, column } => format!(
                "has the illegal topic {}: column {} leads to a name that is not {LEGAL_NAMES}. Unless a later \
                 transform renames the topic, the task fails with an InvalidTopicException. Set \
                 route.dead.letter.topic and restart the task to divert such rows",
                quoted(topic),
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
