//! From `.proto` files to the table of messages.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hashbrown::HashMap;
use protox::file::{ChainFileResolver, File, FileResolver, GoogleFileResolver};
use protox::prost_reflect::{
    Cardinality, DescriptorPool, EnumDescriptor, FieldDescriptor, Kind, MessageDescriptor, Syntax,
};

use super::schema::{Enum, Field, Form, Label, Message, MessageId, Scalar, Schema, Type, Types};
use crate::fields::FieldNames;
use crate::{Broken, Source};

/// An `Any` may hold these without an import.
const WELL_KNOWN: [&str; 7] = ["any", "duration", "empty", "field_mask", "struct", "timestamp", "wrappers"];

/// A schema for each message of the first `roots` sources.
pub fn compile(sources: &[Source], roots: usize) -> Result<Vec<Schema>, Broken> {
    let pool = pool(sources, roots)?;
    let by_name = pool.all_messages().map(|message| message.full_name().to_owned()).zip(0..).collect();
    let enums = pool.all_enums().map(|it| (it.full_name().to_owned(), Arc::new(enumeration(&it)))).collect();
    let table = Table { by_name, enums };
    let messages = pool.all_messages().map(|message| table.message(&message)).collect();
    let types = Arc::new(Types { messages, by_name: table.by_name });

    let mut schemas = Vec::new();
    for file in sources[..roots].iter().filter_map(|source| pool.get_file_by_name(&source.name)) {
        add_schemas(&mut schemas, &types, &mut file.messages(), &[]);
    }
    Ok(schemas)
}

/// Confluent's places count the messages of the text, among which are no entries of maps.
fn add_schemas(
    schemas: &mut Vec<Schema>,
    types: &Arc<Types>,
    messages: &mut dyn Iterator<Item = MessageDescriptor>,
    around: &[usize],
) {
    for (position, message) in messages.filter(|message| !message.is_map_entry()).enumerate() {
        let place = [around, &[position]].concat();
        schemas.push(Schema {
            types: types.clone(),
            message: types.by_name[message.full_name()],
            place: place.clone(),
            #[cfg(feature = "decode")]
            descriptor: message.clone(),
        });
        add_schemas(schemas, types, &mut message.child_messages(), &place);
    }
}

fn pool(sources: &[Source], roots: usize) -> Result<DescriptorPool, Broken> {
    let files = sources.iter().map(|source| Ok((source.name.clone(), parse(source)?))).collect::<Result<_, _>>()?;
    let mut resolver = ChainFileResolver::new();
    // Google's own come first, since the forms of the well-known types rely on their fields.
    resolver.add(GoogleFileResolver::new());
    resolver.add(Parsed(files));
    let mut compiler = protox::Compiler::with_file_resolver(resolver);
    for name in WELL_KNOWN {
        compiler.open_file(format!("google/protobuf/{name}.proto")).expect("the compiler has the well-known files");
    }
    for source in &sources[..roots] {
        compiler.open_file(&source.name).map_err(|error| broken(source, &error))?;
    }
    Ok(compiler.descriptor_pool())
}

fn parse(source: &Source) -> Result<File, Broken> {
    // A registry may give a descriptor in base64 in place of the text.
    let descriptor = BASE64_STANDARD
        .decode(source.text.trim())
        .ok()
        .and_then(|bytes| File::decode_file_descriptor_proto(&*bytes).ok());
    let editions = || source.broken("uses Protobuf editions, which are not supported: declare it as proto3 or proto2");
    if let Some(file) = descriptor {
        let mut descriptor = file.file_descriptor_proto().clone();
        descriptor.name = Some(source.name.clone());
        return if descriptor.syntax() == "editions" { Err(editions()) } else { Ok(descriptor.into()) };
    }
    let is_edition =
        |line: &str| line.trim_start().strip_prefix("edition").is_some_and(|rest| rest.trim_start().starts_with('='));
    File::from_source(&source.name, &source.text)
        .map_err(|error| if source.text.lines().any(is_edition) { editions() } else { broken(source, &error) })
}

fn broken(source: &Source, error: &protox::Error) -> Broken {
    // Only the debug form has the line and column.
    Broken { name: error.file().unwrap_or(&source.name).into(), problem: format!("is no Protobuf schema: {error:?}") }
}

struct Parsed(HashMap<String, File>);

impl FileResolver for Parsed {
    fn open_file(&self, name: &str) -> Result<File, protox::Error> {
        self.0.get(name).cloned().ok_or_else(|| protox::Error::file_not_found(name))
    }
}

struct Table {
    by_name: HashMap<String, MessageId>,
    enums: HashMap<String, Arc<Enum>>,
}

impl Table {
    fn message(&self, message: &MessageDescriptor) -> Message {
        let mut fields: Vec<_> = message.fields().collect();
        fields.sort_by_key(FieldDescriptor::number);
        let names = fields.iter().map(FieldDescriptor::json_name).enumerate();
        Message {
            name: message.full_name().into(),
            names: FieldNames::new(fields.len(), names.chain(fields.iter().map(FieldDescriptor::name).enumerate())),
            fields: fields.iter().map(|field| self.field(field)).collect(),
            oneofs: message.oneofs().map(|oneof| oneof.name().into()).collect(),
            form: Form::of(message.full_name()),
        }
    }

    fn field(&self, field: &FieldDescriptor) -> Field {
        let of = self.type_of(field);
        let label = match of {
            Type::Message(entry) if field.is_map() => Label::Map(entry),
            Type::Scalar(_) if field.is_list() && field.is_packed() => Label::Packed,
            _ if field.is_list() => Label::Repeated,
            _ if field.cardinality() == Cardinality::Required => Label::Required,
            _ if field.supports_presence() => Label::Optional,
            _ => Label::Implicit,
        };
        let is_nullable = matches!(
            field.field_descriptor_proto().type_name(),
            ".google.protobuf.Value" | ".google.protobuf.NullValue"
        );
        let oneof = field.containing_oneof().filter(|oneof| oneof.fields().len() > 1);
        Field {
            name: field.json_name().into(),
            number: field.number(),
            of,
            label,
            oneof: oneof.and_then(|oneof| field.parent_message().oneofs().position(|other| other == oneof)),
            takes_null: is_nullable && !field.is_list(),
        }
    }

    fn type_of(&self, field: &FieldDescriptor) -> Type {
        Type::Scalar(match field.kind() {
            Kind::Message(message) if field.is_group() => return Type::Group(self.by_name[message.full_name()]),
            Kind::Message(message) => return Type::Message(self.by_name[message.full_name()]),
            Kind::Enum(it) => Scalar::Enum(self.enums[it.full_name()].clone()),
            Kind::Double => Scalar::Double,
            Kind::Float => Scalar::Float,
            Kind::Int32 => Scalar::Int32,
            Kind::Int64 => Scalar::Int64,
            Kind::Uint32 => Scalar::Uint32,
            Kind::Uint64 => Scalar::Uint64,
            Kind::Sint32 => Scalar::Sint32,
            Kind::Sint64 => Scalar::Sint64,
            Kind::Fixed32 => Scalar::Fixed32,
            Kind::Fixed64 => Scalar::Fixed64,
            Kind::Sfixed32 => Scalar::Sfixed32,
            Kind::Sfixed64 => Scalar::Sfixed64,
            Kind::Bool => Scalar::Bool,
            Kind::String => Scalar::String,
            Kind::Bytes => Scalar::Bytes,
        })
    }
}

fn enumeration(it: &EnumDescriptor) -> Enum {
    Enum {
        numbers: it.values().map(|value| (value.name().into(), value.number())).collect(),
        closed: (it.parent_file().syntax() == Syntax::Proto2)
            .then(|| it.values().map(|value| value.number()).collect()),
        is_null_value: it.full_name() == "google.protobuf.NullValue",
        expected: crate::violation::one_of(it.values().map(|value| value.name().to_owned())),
    }
}
