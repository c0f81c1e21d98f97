//! The crate from outside: schemas and payloads in, bytes and violations out.

mod avro;
mod bounds;
mod folder;
mod json_schema;
mod protobuf;
mod registry;

use outbox_router_contract::{Broken, Contract, Contracts, Encoded, Encoder, Format, Refusal, Source, UnknownFields};
use outbox_router_json::text::utf16;

fn files(format: Format, files: &[(&str, &str)]) -> Result<Contracts, Broken> {
    Contracts::of_files(format, &files.iter().map(|(name, text)| Source::new(*name, text)).collect::<Vec<_>>())
}

fn refusal(format: Format, sources: &[(&str, &str)]) -> String {
    files(format, sources).err().expect("the files are refused").to_string()
}

/// The bytes, or the violation's path and problem.
fn encode_with(unknown: UnknownFields, contract: &Contract, payload: &str) -> Result<Vec<u8>, String> {
    match Encoder::new(unknown).encode(contract, &utf16(payload)) {
        Ok(Encoded::Bytes(bytes)) => Ok(bytes.to_vec()),
        Ok(Encoded::AsWritten) => Ok(payload.into()),
        Err(Refusal::Violation(violation)) => Err(format!("{} {}", violation.path, violation.problem)),
        Err(Refusal::Invalid(invalid)) => Err(invalid.to_string()),
    }
}

fn encode(contract: &Contract, payload: &str) -> Result<Vec<u8>, String> {
    encode_with(UnknownFields::Refuse, contract, payload)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
