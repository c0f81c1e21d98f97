//! Why a record does not become an event.

use crate::json::Invalid;
use crate::text::quoted;

macro_rules! reasons {
    ($($name:ident = $code:literal,)*) => {
        /// Why a row is bad. The codes are stored in dead letters, so they never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason { $($name,)* }

        impl Reason {
            pub const CODES: [&str; [$($code),*].len()] = [$($code),*];
        }
    };
}

reasons! {
    NullRoute = "null_route",
    IllegalTopic = "illegal_topic",
    RouteTooComplex = "route_too_complex",
    UnavailablePayload = "unavailable_payload",
    PayloadTooLarge = "payload_too_large",
    PayloadTooDeep = "payload_too_deep",
    NotJson = "not_json",
    KeyCollision = "key_collision",
    SchemalessPayload = "schemaless_payload",
    InvalidTime = "invalid_time",
    InvalidPartition = "invalid_partition",
    InvalidSchemaVersion = "invalid_schema_version",
    InvalidHeaders = "invalid_headers",
    InvalidCloudEvent = "invalid_cloudevent",
    BinaryData = "binary_data",
    InvalidMessage = "invalid_message",
    NonTransactionalMessage = "non_transactional_message",
}

impl Reason {
    pub fn code(self) -> &'static str {
        Self::CODES[self as usize]
    }

    pub fn of_payload(invalid: &Invalid) -> Self {
        match invalid {
            Invalid::Syntax { .. } => Self::NotJson,
            Invalid::TooDeep => Self::PayloadTooDeep,
            Invalid::TooLarge => Self::PayloadTooLarge,
        }
    }
}

/// No cause may hold a payload, a part of one, or a key.
#[derive(Debug)]
pub enum Fault {
    /// The quick reads do not tell enough.
    NeedsWholeRow,
    BadRow {
        reason: Reason,
        cause: String,
    },
    /// The options do not fit the table. Every row would fail alike, so none is a dead letter.
    Fatal(String),
}

/// Boxed, so that results stay small on the way of an ordinary record.
pub type Stop = Box<Fault>;

#[cold]
pub fn bad_row(reason: Reason, cause: String) -> Stop {
    Box::new(Fault::BadRow { reason, cause })
}

#[cold]
pub fn bad_column(reason: Reason, column: &str, problem: impl std::fmt::Display) -> Stop {
    bad_row(reason, format!("column {} {problem}", quoted(column)))
}

#[cold]
pub fn fatal(cause: impl Into<String>) -> Stop {
    Box::new(Fault::Fatal(cause.into()))
}
