//! The types of a contract, with their names, in no format yet.

use std::collections::{HashMap, HashSet};

use super::names;
use super::seen::{Numbers, Objects, Seen};

/// Avro's readers and the router take no wider decimal.
const MAX_PRECISION: u64 = 1000;

pub struct Draft {
    /// Avro's namespace, or Protobuf's package.
    pub package: Option<String>,
    pub name: String,
    pub root: Slot,
    /// Each comes after those that it holds.
    pub records: Vec<Record>,
}

/// What may stand in one place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot {
    /// Empty if the samples do not tell.
    pub types: Vec<Type>,
    pub is_nullable: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Boolean,
    Long,
    Double,
    /// Numbers that a double would round.
    Decimal {
        precision: u64,
        scale: u64,
    },
    String,
    Array(Box<Slot>),
    Map(Box<Slot>),
    /// Its place among the draft's records.
    Record(usize),
}

pub struct Record {
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub key: String,
    pub slot: Slot,
    pub may_be_absent: bool,
}

impl Draft {
    /// `full_name` may start with a package.
    pub fn new(full_name: &str, seen: Seen) -> Self {
        let (package, name) = match full_name.rsplit_once('.') {
            Some((package, name)) if full_name.split('.').all(names::is_legal) => (Some(package.into()), name.into()),
            _ => (None, if names::is_legal(full_name) { full_name.into() } else { names::of_type(full_name) }),
        };
        let mut builder = Builder { taken: HashSet::from([name.clone()]), ..Builder::default() };
        let root = builder.slot(seen, &name, None);
        Self { package, name, root, records: builder.records }
    }
}

impl Slot {
    /// What a person should look at, if anything.
    pub fn remark(&self) -> Option<&'static str> {
        match &self.types[..] {
            [] => Some("Always null in the samples, so its type is a guess."),
            [Type::Array(inner) | Type::Map(inner)] if inner.types.is_empty() => {
                Some("Without a value in the samples, so its type is a guess.")
            }
            [_] => None,
            _ => Some("The samples hold values of several types."),
        }
    }
}

#[derive(Default)]
struct Builder {
    records: Vec<Record>,
    taken: HashSet<String>,
    /// Objects under the same key with the same fields share a record.
    known: HashMap<(String, Vec<Field>), usize>,
}

impl Builder {
    /// `name` is what a record here would like to be called, and `parent` the same of the record around it.
    fn slot(&mut self, seen: Seen, name: &str, parent: Option<&str>) -> Slot {
        let mut types = Vec::new();
        types.extend(seen.has_boolean.then_some(Type::Boolean));
        types.extend(seen.numbers.map(number));
        types.extend(seen.has_string.then_some(Type::String));
        types.extend(seen.elements.map(|elements| Type::Array(self.inner(*elements, name, parent))));
        types.extend(seen.objects.map(|objects| self.object(*objects, name, parent)));
        Slot { types, is_nullable: seen.has_null }
    }

    fn inner(&mut self, seen: Seen, name: &str, parent: Option<&str>) -> Box<Slot> {
        Box::new(self.slot(seen, &names::singular(name), parent.or(Some(name))))
    }

    fn object(&mut self, mut objects: Objects, name: &str, parent: Option<&str>) -> Type {
        if objects.values.is_some() || parent.is_some() && objects.are_maps() {
            return Type::Map(self.inner(std::mem::take(objects.make_map()), name, parent));
        }
        let field = |(key, seen): (String, Seen)| Field {
            may_be_absent: seen.count < objects.count,
            slot: self.slot(seen, &names::of_type(&key), Some(name)),
            key,
        };
        let fields: Vec<_> = objects.fields.into_iter().map(field).collect();
        let index = *self.known.entry((name.into(), fields.clone())).or_insert(self.records.len());
        if index == self.records.len() {
            let name = match parent {
                Some(parent) if self.taken.contains(name) => {
                    names::numbered(&format!("{}{name}", names::of_type(parent)), "", |it| self.taken.contains(it))
                }
                _ => name.into(),
            };
            self.taken.insert(name.clone());
            self.records.push(Record { name, fields });
        }
        Type::Record(index)
    }
}

fn number(numbers: Numbers) -> Type {
    let Numbers { exceeds_long, exceeds_double, has_fraction, whole_digits, scale } = numbers;
    match whole_digits + scale {
        _ if !exceeds_long => Type::Long,
        precision @ ..=MAX_PRECISION if exceeds_double || !has_fraction => Type::Decimal { precision, scale },
        _ => Type::Double,
    }
}
