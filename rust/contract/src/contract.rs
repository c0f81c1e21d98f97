//! Compiled contracts, and how they are found by name.

use std::path::Path;
use std::sync::Arc;

use hashbrown::HashMap;
use outbox_router_json::text::quoted;

use crate::format::{Format, Framing};
use crate::stack::Stack;
use crate::{Broken, Source, avro, folder, json_schema, protobuf, wire};

impl Framing {
    fn prefix(self, schema: &Schema) -> Vec<u8> {
        let Self::Confluent { id } = self else {
            return if let Schema::Avro(schema) = schema { schema.single_object_header() } else { Vec::new() };
        };
        let mut prefix = [&[0][..], &id.to_be_bytes()].concat();
        if let Schema::Protobuf(message) = schema {
            // The first message of a file has a short form.
            let place = if message.place == [0] { &[][..] } else { &message.place };
            for &number in [place.len()].iter().chain(place) {
                wire::put_signed(&mut prefix, number as i64);
            }
        }
        prefix
    }
}

pub(crate) enum Schema {
    Avro(avro::Schema),
    Protobuf(protobuf::Schema),
    Json(json_schema::Schema),
}

/// What the payloads of one event type must be.
pub struct Contract {
    name: String,
    pub(crate) schema: Schema,
    pub(crate) framing: Framing,
    pub(crate) prefix: Vec<u8>,
}

impl Contract {
    fn new(name: &str, schema: Schema, framing: Framing) -> Arc<Self> {
        Arc::new(Self { name: name.into(), prefix: framing.prefix(&schema), schema, framing })
    }

    /// A file's path without its ending, a message's full name, or a registry's subject.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the encoder wrote for this contract as JSON again, with the name of its format.
    #[cfg(feature = "decode")]
    pub fn decode(&self, encoded: &[u8]) -> Option<(&'static str, String)> {
        let body = encoded.strip_prefix(&self.prefix[..])?;
        match &self.schema {
            Schema::Avro(schema) => Some(("avro", schema.decode(body, self.framing)?)),
            Schema::Protobuf(schema) => Some(("protobuf", schema.decode(body)?)),
            Schema::Json(_) => Some(("json", String::from_utf8(body.into()).ok()?)),
        }
    }
}

/// Why a name leads to no contract.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoContract {
    #[error("no contract is named {}", quoted(.0))]
    Unknown(String),
    #[error("more than one contract is named {}, so it needs its full name", quoted(.0))]
    Ambiguous(String),
}

/// The contracts of a folder, or of one schema in a registry.
#[derive(Default)]
pub struct Contracts {
    all: Vec<Arc<Contract>>,
    /// The best rank that claims a name, and the contract unless several do.
    names: HashMap<String, (Rank, Option<usize>)>,
    only: Option<usize>,
}

/// Which of a contract's names it is. The earlier wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Full,
    Simple,
    SimpleOfNested,
}

impl Contracts {
    /// Reads and compiles all of a folder's files of the format.
    pub fn of_folder(folder: &Path, format: Format) -> Result<Self, Broken> {
        Self::of_files(format, &folder::read(folder, format)?)
    }

    /// Compiles files that may refer to each other.
    pub fn of_files(format: Format, files: &[Source]) -> Result<Self, Broken> {
        Self::compile(format, files, Origin::Folder)
    }

    /// Compiles a registry's schema, which is the first source. The others are all that it refers to.
    pub fn of_subject(format: Format, subject: &str, sources: &[Source], framing: Framing) -> Result<Self, Broken> {
        Self::compile(format, sources, Origin::Registry { subject, framing })
    }

    /// Takes a file's name with or without its sub-folder, or a message's with or without its package.
    pub fn find(&self, name: &str) -> Result<&Arc<Contract>, NoContract> {
        match self.names.get(name) {
            Some((_, Some(index))) => Ok(&self.all[*index]),
            Some((_, None)) => Err(NoContract::Ambiguous(name.into())),
            None => Err(NoContract::Unknown(name.into())),
        }
    }

    /// The contract, if there is only one besides nested messages.
    pub fn only(&self) -> Option<&Arc<Contract>> {
        self.only.map(|index| &self.all[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Contract>> {
        self.all.iter()
    }

    fn compile(format: Format, sources: &[Source], origin: Origin<'_>) -> Result<Self, Broken> {
        let Some(first) = sources.first() else { return Ok(Self::default()) };
        // The parsers recurse into brackets, and from one source into another.
        let brackets = |source: &Source| source.text.bytes().filter(|byte| b"{[<".contains(byte)).count();
        let deepest = sources.iter().map(brackets).max().unwrap_or(0) + sources.len();
        let compiled =
            Stack::default().run((16 << 20) + deepest * 4096, || Self::compile_here(format, sources, origin));
        compiled.unwrap_or_else(|| {
            Err(sources.iter().max_by_key(|it| brackets(it)).unwrap_or(first).broken("is too large"))
        })
    }

    fn compile_here(format: Format, sources: &[Source], origin: Origin<'_>) -> Result<Self, Broken> {
        let (roots, subject, framing) = match origin {
            Origin::Folder => (sources.len(), None, Framing::None),
            Origin::Registry { subject, framing } => (1, Some(subject), framing),
        };
        let schemas: Vec<_> = match format {
            // A registry takes schemas with wrong defaults, and its versions cannot be mended.
            Format::Avro => avro::compile(sources, roots, subject.is_none())?.into_iter().map(Schema::Avro).collect(),
            Format::Protobuf => protobuf::compile(sources, roots)?.into_iter().map(Schema::Protobuf).collect(),
            Format::JsonSchema => json_schema::compile(sources, roots)?.into_iter().map(Schema::Json).collect(),
        };
        let mut contracts = Self::default();
        let mut top_level = Vec::new();
        for (index, schema) in schemas.into_iter().enumerate() {
            let (full_name, separator, is_nested) = match &schema {
                Schema::Protobuf(message) => (message.full_name().to_owned(), '.', message.place.len() > 1),
                _ => (without_ending(&sources[index].name).to_owned(), '/', false),
            };
            let simple_name = full_name.rsplit(separator).next().unwrap_or_default();
            contracts.claim(&full_name, Rank::Full, index);
            contracts.claim(simple_name, if is_nested { Rank::SimpleOfNested } else { Rank::Simple }, index);
            contracts.all.push(Contract::new(subject.unwrap_or(&full_name), schema, framing));
            top_level.extend((!is_nested).then_some(index));
        }
        contracts.only = if let [only] = top_level[..] { Some(only) } else { None };
        Ok(contracts)
    }

    fn claim(&mut self, name: &str, rank: Rank, index: usize) {
        let claim = self.names.entry_ref(name).or_insert((rank, Some(index)));
        if rank < claim.0 {
            *claim = (rank, Some(index));
        } else if rank == claim.0 && claim.1 != Some(index) {
            claim.1 = None;
        }
    }
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Folder,
    Registry { subject: &'a str, framing: Framing },
}

fn without_ending(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(name, _)| name)
}
