//! From the parser's schema to the table of types.

use apache_avro::schema::{self as parsed, FixedSchema, InnerDecimalSchema, Name, Schema as Parsed, UuidSchema};
use hashbrown::HashMap;
use outbox_router_json::text::{quoted, utf16};
use outbox_router_json::tokens::Tokenizer;

use super::schema::{Content, Field, Record, Scalar, Schema, Shape, Size, Type, TypeId, Union};
use super::time::{Clock, Time, Unit};
use super::{link, scalar};
use crate::fields::FieldNames;
use crate::{Broken, Source, wire};

/// Defaults may be made of other defaults, and so double with each.
const MAX_DEFAULT_BYTES: usize = 1 << 20;

/// A schema for each of the first `roots` sources. Unless `is_strict`, a wrong default counts as none,
/// and a wrong decimal as bytes.
pub fn compile(sources: &[Source], roots: usize, is_strict: bool) -> Result<Vec<Schema>, Broken> {
    let files = sources.iter().map(link::File::read).collect::<Result<Vec<_>, _>>()?;
    let compile = |file| {
        let mut linked = link::link(&files, file)?;
        if is_strict {
            link::check_decimals(&mut linked)?;
        }
        let parsed = Parsed::parse(&linked).map_err(|error| format!("is no Avro schema: {error}"))?;
        let mut table = Table::default();
        let root = table.add(&parsed)?;
        let mut schema = Schema { types: table.types, root };
        match schema.encode_defaults(table.defaults) {
            Err(problem) if is_strict => Err(problem),
            _ => Ok(schema),
        }
    };
    (0..roots).map(|file| compile(file).map_err(|problem: String| sources[file].broken(problem))).collect()
}

#[derive(Default)]
struct Table {
    types: Vec<Type>,
    named: HashMap<String, TypeId>,
    defaults: Vec<FieldDefault>,
}

struct FieldDefault {
    record: TypeId,
    field: usize,
    of: TypeId,
    json: Vec<u16>,
}

impl Table {
    fn add(&mut self, schema: &Parsed) -> Result<TypeId, String> {
        let time = |clock, unit| (Scalar::Time(Time { clock, unit }), None);
        let fixed = |content, it: &FixedSchema| (Scalar::Binary(content, Size::Fixed(it.size)), Some(full(&it.name)));
        let (scalar, name) = match schema {
            Parsed::Ref { name } => {
                return self.named.get(&full(name)).copied().ok_or_else(|| format!("does not define {name}"));
            }
            Parsed::Record(record) => return self.add_record(record),
            Parsed::Union(union) => return self.add_union(union.variants()),
            Parsed::Array(array) => {
                return self.add(&array.items).map(|of| self.push(Shape::Array(of), None, "an array".into()));
            }
            Parsed::Map(map) => {
                return self.add(&map.types).map(|of| self.push(Shape::Map(of), None, "an object".into()));
            }
            Parsed::Null => (Scalar::Null, None),
            Parsed::Boolean => (Scalar::Boolean, None),
            Parsed::Int => (Scalar::Int, None),
            Parsed::Long => (Scalar::Long, None),
            Parsed::Float => (Scalar::Float, None),
            Parsed::Double => (Scalar::Double, None),
            Parsed::String => (Scalar::String, None),
            Parsed::Bytes => (Scalar::Binary(Content::Raw, Size::Any), None),
            Parsed::Fixed(it) | Parsed::Duration(it) => fixed(Content::Raw, it),
            Parsed::Enum(it) => {
                let positions = it.symbols.iter().cloned().zip(0..).collect();
                (Scalar::Enum { symbols: it.symbols.clone(), positions }, Some(full(&it.name)))
            }
            Parsed::Decimal(decimal) => {
                let content = Content::Decimal { precision: decimal.precision, scale: decimal.scale };
                match &decimal.inner {
                    InnerDecimalSchema::Bytes => (Scalar::Binary(content, Size::Any), None),
                    InnerDecimalSchema::Fixed(it) => fixed(content, it),
                }
            }
            Parsed::BigDecimal => (Scalar::Binary(Content::BigDecimal, Size::Any), None),
            Parsed::Uuid(UuidSchema::String) => (Scalar::UuidText, None),
            Parsed::Uuid(UuidSchema::Bytes) => (Scalar::Binary(Content::Uuid, Size::Any), None),
            Parsed::Uuid(UuidSchema::Fixed(it)) => fixed(Content::Uuid, it),
            Parsed::Date => time(Clock::Date, Unit::Days),
            Parsed::TimeMillis => time(Clock::OfDay, Unit::Millis),
            Parsed::TimeMicros => time(Clock::OfDay, Unit::Micros),
            Parsed::TimestampMillis => time(Clock::Instant, Unit::Millis),
            Parsed::TimestampMicros => time(Clock::Instant, Unit::Micros),
            Parsed::TimestampNanos => time(Clock::Instant, Unit::Nanos),
            Parsed::LocalTimestampMillis => time(Clock::Local, Unit::Millis),
            Parsed::LocalTimestampMicros => time(Clock::Local, Unit::Micros),
            Parsed::LocalTimestampNanos => time(Clock::Local, Unit::Nanos),
        };
        if let Scalar::Binary(Content::Decimal { precision, .. }, size) = scalar
            && (precision > scalar::MAX_DIGITS || matches!(size, Size::Fixed(bytes) if bytes > scalar::MAX_DIGITS))
        {
            return Err(format!("has a decimal of more than {} digits", scalar::MAX_DIGITS));
        }
        let expected = scalar.expected();
        Ok(self.push(Shape::Scalar(scalar), name, expected))
    }

    fn push(&mut self, shape: Shape, name: Option<String>, expected: String) -> TypeId {
        self.named.extend(name.clone().map(|name| (name, self.types.len())));
        self.types.push(Type { shape, name, expected });
        self.types.len() - 1
    }

    fn add_record(&mut self, record: &parsed::RecordSchema) -> Result<TypeId, String> {
        let declared = || record.fields.iter().enumerate();
        let aliases = declared().flat_map(|(at, field)| field.aliases.iter().map(move |alias| (at, alias.as_str())));
        let names =
            FieldNames::new(record.fields.len(), declared().map(|(at, field)| (at, &*field.name)).chain(aliases));
        // It takes its place first, since its fields may refer to it.
        let name = full(&record.name);
        let expected = format!("an object for the record {name}");
        let id = self.push(Shape::Record(Record { fields: Vec::new(), names }), Some(name), expected);
        for (position, field) in declared() {
            let of = self.add(&field.schema)?;
            let default = field.custom_attributes.get(link::DEFAULT);
            self.defaults.extend(default.map(|json| FieldDefault {
                record: id,
                field: position,
                of,
                json: utf16(&json.to_string()),
            }));
            let absent = if default.is_none() { null_of(&self.types[of]) } else { None };
            fields_of(&mut self.types[id]).push(Field { name: field.name.clone(), of, absent });
        }
        Ok(id)
    }

    fn add_union(&mut self, branches: &[Parsed]) -> Result<TypeId, String> {
        let branches = branches.iter().map(|branch| self.add(branch)).collect::<Result<Vec<_>, _>>()?;
        let mut expected: Vec<_> = branches.iter().take(5).map(|&branch| &*self.types[branch].expected).collect();
        expected
            .extend((branches.len() > expected.len() || branches.is_empty()).then_some("another branch of its union"));
        let expected = expected.join(", or ");
        Ok(self.push(Shape::Union(Union::new(branches, &self.types)), None, expected))
    }
}

fn full(name: &Name) -> String {
    name.fullname(None)
}

fn fields_of(record: &mut Type) -> &mut Vec<Field> {
    match &mut record.shape {
        Shape::Record(record) => &mut record.fields,
        _ => unreachable!("only records have fields"),
    }
}

/// The encoding of null, if the type takes it.
fn null_of(of: &Type) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    match &of.shape {
        Shape::Scalar(Scalar::Null) => {}
        Shape::Union(union) => wire::put_signed(&mut bytes, union.null_branch()? as i64),
        _ => return None,
    }
    Some(bytes)
}

impl Schema {
    /// A record's default may leave out fields that have their own, so this goes round until no more can be written.
    fn encode_defaults(&mut self, mut pending: Vec<FieldDefault>) -> Result<(), String> {
        let mut tokenizer = Tokenizer::default();
        loop {
            let before = pending.len();
            pending.retain(|default| {
                let bytes =
                    tokenizer.read(&default.json).ok().and_then(|json| self.encode_default(default.of, json.root()));
                let field = &mut fields_of(&mut self.types[default.record])[default.field];
                field.absent = bytes.filter(|bytes| bytes.len() <= MAX_DEFAULT_BYTES);
                field.absent.is_none()
            });
            if pending.len() == before {
                break;
            }
        }
        let mut outcome = Ok(());
        for wrong in pending.iter().rev() {
            let (null, expected) = (null_of(&self.types[wrong.of]), self.types[wrong.of].expected.clone());
            let field = &mut fields_of(&mut self.types[wrong.record])[wrong.field];
            field.absent = null;
            outcome = Err(format!("has a default for the field {} that is not {expected}", quoted(&field.name)));
        }
        outcome
    }
}
