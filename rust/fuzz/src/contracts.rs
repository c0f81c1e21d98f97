//! What the targets of the contracts' encoders share.

use outbox_router_contract::{Contracts, Encoded, Encoder, Format, Refusal, Source, UnknownFields};

pub struct Target {
    contracts: Contracts,
    encoders: [Encoder; 2],
}

impl Target {
    /// The schema is of a type named `All`.
    pub fn new(format: Format, schema: &str) -> Self {
        let contracts =
            Contracts::of_files(format, &[Source::new(format!("All.{}", format.ending()), schema)]).unwrap();
        Self { contracts, encoders: [UnknownFields::Refuse, UnknownFields::Ignore].map(Encoder::new) }
    }

    /// The payload of an input, and its encoding unless it is refused.
    pub fn encode(&mut self, input: &[u8]) -> Option<(Vec<u16>, Option<Vec<u8>>)> {
        let (choice, payload) = input.split_first()?;
        let payload = crate::text(&crate::stretch(payload)).0;
        let encoder = &mut self.encoders[usize::from(choice % 2)];
        let bytes = match encoder.encode(self.contracts.find("All").unwrap(), &payload) {
            Ok(Encoded::Bytes(bytes)) => Some(bytes.into()),
            Ok(Encoded::AsWritten) => Some(Vec::new()),
            Err(Refusal::Violation(violation)) => {
                assert!(violation.path.starts_with('$') && !violation.to_string().contains('\n'), "{violation}");
                None
            }
            Err(Refusal::Invalid(_)) => return None,
        };
        Some((payload, bytes))
    }
}
