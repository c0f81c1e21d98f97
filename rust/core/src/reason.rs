//! Why a record is no event, as codes for metrics and dead letters.

use outbox_router_json::Invalid;

macro_rules! coded {
    ($(#[$doc:meta])* $set:ident { $($name:ident = $code:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $set { $($name,)* }

        impl $set {
            pub const CODES: [&str; [$($code),*].len()] = [$($code),*];

            pub fn code(self) -> &'static str {
                Self::CODES[self as usize]
            }
        }
    };
}

coded! {
    /// Why a row is bad. The codes are stored in dead letters, so they never change.
    Reason {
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
        UnsetColumn = "unset_column",
        MessageTooLarge = "message_too_large",
        NullKey = "null_key",
        InvalidDocument = "invalid_document",
        ContractViolation = "contract_violation",
        NoContract = "no_contract",
    }
}

coded! {
    /// Why a record is left out on purpose.
    DropReason {
        Delete = "delete",
        Tombstone = "tombstone",
        Update = "update",
        Truncate = "truncate",
        Type = "type",
    }
}

impl Reason {
    pub(crate) fn of_payload(invalid: &Invalid) -> Self {
        match invalid {
            Invalid::Syntax { .. } => Self::NotJson,
            Invalid::TooDeep => Self::PayloadTooDeep,
            Invalid::TooLarge => Self::PayloadTooLarge,
        }
    }
}
