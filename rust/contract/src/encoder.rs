//! Checks payloads against contracts, and encodes them.

use outbox_router_json::tokens::{Document, Tokenizer};
use outbox_router_json::{Invalid, without_mark};

use crate::contract::Schema;
use crate::stack::Stack;
use crate::violation::{Checked, Fault};
use crate::wire::Output;
use crate::{Contract, Framing, UnknownFields, Violation};

/// More than the encoders' frames take for one level of a payload, also when not optimised.
const STACK_PER_LEVEL: usize = 16 << 10;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Violation(#[from] Violation),
}

/// What is published for a payload that keeps its contract.
#[derive(Debug, PartialEq, Eq)]
pub enum Encoded<'a> {
    /// JSON without framing.
    AsWritten,
    Bytes(&'a [u8]),
}

/// Encodes one payload after another, and keeps its buffers between them.
#[derive(Default)]
pub struct Encoder {
    unknown_fields: UnknownFields,
    tokenizer: Tokenizer,
    output: Output,
    stack: Stack,
}

impl Encoder {
    pub fn new(unknown_fields: UnknownFields) -> Self {
        Self { unknown_fields, ..Self::default() }
    }

    /// The bytes of its buffers, which only grow.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.tokenizer.capacity() + self.output.capacity()
    }

    pub fn encode(&mut self, contract: &Contract, payload: &[u16]) -> Result<Encoded<'_>, Refusal> {
        let document = self.tokenizer.read(payload)?;
        self.output.bytes.clear();
        self.output.bytes.extend_from_slice(&contract.prefix);

        let per_level =
            STACK_PER_LEVEL + if let Schema::Json(schema) = &contract.schema { schema.stack_per_level } else { 0 };
        let write = || write(contract, &document, self.unknown_fields, &mut self.output);
        let outcome = self.stack.run((document.depth() + 1) * per_level, write);
        outcome
            .unwrap_or_else(|| Err(Fault::expected("nested less deeply")))
            .map_err(|fault| fault.against(contract.name()))?;

        match (&contract.schema, contract.framing) {
            (Schema::Json(_), Framing::None) => return Ok(Encoded::AsWritten),
            (Schema::Json(_), _) => self.output.put_utf8(&payload[without_mark(payload)]),
            _ => {}
        }
        Ok(Encoded::Bytes(&self.output.bytes))
    }
}

fn write<'a>(
    contract: &'a Contract,
    document: &'a Document<'a>,
    unknown: UnknownFields,
    out: &mut Output,
) -> Checked<'a> {
    match &contract.schema {
        Schema::Avro(schema) => schema.encode(document.root(), contract.framing, unknown, out),
        Schema::Protobuf(schema) => schema.encode(document.root(), unknown, out),
        Schema::Json(schema) => schema.check(document.root()),
    }
}
