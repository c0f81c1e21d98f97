//! Reads the samples, and prints a draft once the router's own compiler has taken it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use outbox_router_contract::{Contracts, Source};
use outbox_router_core::json::tokens::{Kind, Tokenizer, Value};
use outbox_router_core::text;

use super::draft::Draft;
use super::seen::Seen;
use super::{avro, json_schema, protobuf};
use crate::input::{Arrays, Documents};
use crate::terminal::note;

/// Schemas nest three or four times as deep as their payloads, and their parsers stop at 128.
const MAX_AVRO_DEPTH: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Avro,
    Protobuf,
    /// JSON Schema
    Json,
}

/// Draft a contract that accepts all of the sample payloads
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outbox-router infer avro --name shop.OrderPlaced orders.jsonl > contracts/OrderPlaced.avsc
  psql -Atc \"SELECT payload FROM outbox WHERE type = 'OrderPaid'\" | outbox-router infer protobuf --name OrderPaid -")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    format: Format,
    /// Payloads of one event type, one a line
    payloads: PathBuf,
    /// The name of the record or message, with its namespace or package if it has one
    #[arg(long)]
    name: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut payloads = Documents::open(&arguments.payloads)?;
    let (mut seen, mut tokenizer) = (Seen::default(), Tokenizer::default());
    payloads.for_each(Arrays::AreValues, |payload| {
        let units = text::utf16(payload.json.as_written());
        let document = tokenizer.read(&units).map_err(|invalid| anyhow!("the payload {invalid}"))?;
        ensure!(
            arguments.format != Format::Avro || document.depth() <= MAX_AVRO_DEPTH,
            "the payload is nested more than {MAX_AVRO_DEPTH} levels deep. Write a recursive schema for it"
        );
        if arguments.format != Format::Json {
            check_encodable(document.root(), &mut Vec::new())?;
        }
        // A NULL payload has no contract.
        if document.root().kind() != Kind::Null {
            seen.add(document.root());
        }
        Ok(())
    })?;
    ensure!(seen.count > 0, "{} holds no payload", payloads.name);
    if seen.count == 1
        && let Some(elements) = seen.elements.take_if(|elements| elements.objects.is_some())
    {
        note(&format!("{} is one array, so its elements are taken as the payloads.", payloads.name));
        seen = *elements;
    }

    let draft = Draft::new(&arguments.name, seen);
    let (format, text) = match arguments.format {
        Format::Avro => (outbox_router_contract::Format::Avro, avro::print(&draft)),
        Format::Protobuf => (outbox_router_contract::Format::Protobuf, protobuf::print(&draft)?),
        Format::Json => (outbox_router_contract::Format::JsonSchema, json_schema::print(&draft)),
    };
    Contracts::of_files(format, &[Source::new(format!("{}.{}", draft.name, format.ending()), &text)])
        .map_err(|broken| anyhow!("no contract can be drafted for {}: {broken}", payloads.name))?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Refuses the JSON that no Avro or Protobuf type holds.
fn check_encodable(value: Value<'_>, buffer: &mut Vec<u16>) -> Result<()> {
    match value.kind() {
        Kind::Array => value.elements().try_for_each(|element| check_encodable(element, buffer)),
        Kind::Object => {
            value.members().flat_map(<[_; 2]>::from).try_for_each(|key_or_value| check_encodable(key_or_value, buffer))
        }
        Kind::String if char::decode_utf16(value.units(buffer).iter().copied()).any(|c| c.is_err()) => {
            bail!("the payload has half of a surrogate pair, which only a JSON Schema contract accepts")
        }
        Kind::Number if !value.text().parse().is_ok_and(f64::is_finite) => {
            bail!("the payload has a number beyond any double, which only a JSON Schema contract accepts")
        }
        _ => Ok(()),
    }
}
