//! Builds an expanded payload from its tape, and validates values as Connect does.

use std::collections::HashSet;

use outbox_router_core::boundary::{Entry, Scalar};

use super::oracle::Exact;
use super::pool::{Place, Shape};
use super::reply::Words;
use super::{Schema, Text, Value};

struct Tape<'a> {
    words: Words<'a>,
    shape: &'a Shape,
    source: &'a [u16],
}

pub fn read(words: Words<'_>, shape: &Shape, source: &[u16]) -> Value {
    let mut tape = Tape { words, shape, source };
    let (place, root) = tape.entry().expect("the root is not omitted");
    assert_eq!(tape.words.rest, [0; 0], "entries follow the root");
    assert_fits(&root, place.and_then(|place| place.schema.as_deref()));
    root
}

impl<'a> Tape<'a> {
    /// Nothing for a member to leave out.
    fn entry(&mut self) -> Option<(Option<&'a Place>, Value)> {
        let head = self.words.word();
        let place = self.shape[head as usize >> 4].as_deref();
        let schema = || place.expect("a container has a field").schema.as_deref();
        let value = match Entry::from_code(head & 0xf).expect("the entry is known") {
            Entry::Omitted => return self.words.rest.split_off(..2).and(None),
            Entry::Null => (self.words.long(), Value::Null).1,
            Entry::Boolean => Value::Boolean(self.words.long() != 0),
            Entry::Int => Value::Int(self.words.long().try_into().expect("an int has 32 bits")),
            Entry::Long => Value::Long(self.words.long()),
            Entry::Double => Value::Double(f64::from_bits(self.words.long() as u64)),
            Entry::Slice => Text(self.source[self.words.slice()].into()).into(),
            Entry::Text => self.words.text().into(),
            Entry::Decimal => Value::Decimal(self.words.text().lossy()),
            Entry::Array => self.array(),
            Entry::Object => self.object(schema()),
        };
        Some((place, value))
    }

    fn array(&mut self) -> Value {
        Value::List((0..self.words.long()).map(|_| self.entry().expect("no element is omitted").1).collect())
    }

    fn object(&mut self, schema: Option<&Schema>) -> Value {
        let members = (0..self.words.long()).filter_map(|_| self.entry());
        let Some(Schema::Struct { fields, .. }) = schema else {
            let name = |place: Option<&Place>| place.and_then(|place| place.name.clone()).expect("a key has a name");
            return Value::Map(members.map(|(place, value)| (name(place), value)).collect());
        };
        let mut values: Vec<_> = fields.iter().flat_map(|field| Some((field.name.clone()?, Value::Null))).collect();
        for (place, value) in members.filter(|(_, value)| *value != Value::Null) {
            let place = place.expect("a value has a field");
            let schemas = [place, &fields[place.index]].map(|field| field.schema.as_deref().map(std::ptr::from_ref));
            assert_eq!(schemas[0], schemas[1], "{place:?} is not of its struct");
            assert_eq!(std::mem::replace(&mut values[place.index].1, value), Value::Null, "a field is set twice");
        }
        Value::Struct(values)
    }
}

pub fn assert_fits(value: &Value, schema: Option<&Schema>) {
    match (value, schema) {
        (_, Some(Schema::OfColumn)) => {}
        (Value::Null, Some(Schema::Scalar(Scalar::RequiredString) | Schema::Struct { optional: false, .. })) => {
            panic!("null for the required {schema:?}")
        }
        (Value::Null, _)
        | (Value::Boolean(_), None | Some(Schema::Scalar(Scalar::Boolean)))
        | (Value::Int(_), None | Some(Schema::Scalar(Scalar::Int32)))
        | (Value::Long(_), None | Some(Schema::Scalar(Scalar::Int64)))
        | (Value::Double(_), None | Some(Schema::Scalar(Scalar::Float64)))
        | (Value::Text(_), None | Some(Schema::Scalar(Scalar::String | Scalar::RequiredString)))
        | (Value::Bytes(_), Some(Schema::Scalar(Scalar::Bytes))) => {}
        (Value::Decimal(digits), Some(Schema::Decimal { scale })) => {
            assert!(Exact::of(digits).scale() <= (*scale).into(), "{digits} would be rounded to {scale} places");
        }
        (Value::List(items), None) => items.iter().for_each(|item| assert_fits(item, None)),
        (Value::List(items), Some(Schema::Array(element))) => {
            items.iter().for_each(|item| assert_fits(item, Some(element)));
        }
        (Value::Map(members), None) => {
            let mut keys = HashSet::new();
            for (key, value) in members {
                assert!(keys.insert(key), "the key {key:?} is put twice");
                assert_fits(value, None);
            }
        }
        (Value::Struct(members), Some(Schema::Struct { fields, .. })) if members.len() == fields.len() => {
            for ((name, value), field) in members.iter().zip(fields) {
                assert_eq!(Some(name), field.name.as_ref());
                assert_fits(value, field.schema.as_deref());
            }
        }
        _ => panic!("{value:?} does not fit {schema:?}"),
    }
}
