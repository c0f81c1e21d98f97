//! A draft as an Avro schema.

use std::collections::HashSet;

use super::draft::{Draft, Record, Slot, Type};
use super::layout::Node;
use super::names;

pub fn print(draft: &Draft) -> String {
    Printer { draft, defined: HashSet::new() }.slot(&draft.root, false).print()
}

struct Printer<'a> {
    draft: &'a Draft,
    /// A record is defined where it is first used, and named from then on.
    defined: HashSet<usize>,
}

impl Printer<'_> {
    fn slot(&mut self, slot: &Slot, may_be_absent: bool) -> Node {
        let mut branches = Vec::from_iter((slot.is_nullable || may_be_absent).then(|| Node::text("null")));
        branches.extend(slot.types.is_empty().then(|| Node::text("string")));
        branches.extend(slot.types.iter().map(|it| self.of_type(it, slot)));
        Node::one_or_list(branches)
    }

    fn of_type(&mut self, of: &Type, slot: &Slot) -> Node {
        match of {
            Type::Boolean => Node::text("boolean"),
            Type::Long => Node::text("long"),
            // A decimal takes strings of digits too, which would then change their type.
            Type::Decimal { precision, scale } if !slot.types.contains(&Type::String) => Node::object([
                ("type", Node::text("bytes")),
                ("logicalType", Node::text("decimal")),
                ("precision", Node::Literal(precision.max(&1).to_string())),
                ("scale", Node::Literal(scale.to_string())),
            ]),
            Type::Double | Type::Decimal { .. } => Node::text("double"),
            Type::String => Node::text("string"),
            Type::Array(items) => Node::object([("type", Node::text("array")), ("items", self.slot(items, false))]),
            Type::Map(values) => Node::object([("type", Node::text("map")), ("values", self.slot(values, false))]),
            Type::Record(index) if self.defined.insert(*index) => self.record(&self.draft.records[*index]),
            Type::Record(index) => Node::text(&self.draft.records[*index].name),
        }
    }

    fn record(&mut self, record: &Record) -> Node {
        let namespace = self.draft.package.as_deref().filter(|_| self.defined.len() == 1);
        let mut taken: HashSet<_> = record.fields.iter().map(|field| field.key.clone()).collect();
        let mut fields = Vec::new();
        for field in &record.fields {
            let is_legal = names::is_legal(&field.key);
            let free_name = || names::numbered(&names::of_field(&field.key), "_", |name| taken.contains(name));
            let name = if is_legal { field.key.clone() } else { free_name() };
            let mut members = vec![("name", Node::text(&name))];
            members.extend((!is_legal).then(|| ("aliases", Node::List(vec![Node::text(&field.key)]))));
            members.push(("type", self.slot(&field.slot, field.may_be_absent)));
            let is_nullable = field.may_be_absent || field.slot.is_nullable;
            members.extend(is_nullable.then(|| ("default", Node::Literal("null".into()))));
            members.extend(field.slot.remark().map(|remark| ("doc", Node::text(remark))));
            fields.push(Node::object(members));
            taken.insert(name);
        }
        let mut members = vec![("type", Node::text("record")), ("name", Node::text(&record.name))];
        members.extend(namespace.map(|namespace| ("namespace", Node::text(namespace))));
        members.push(("fields", Node::List(fields)));
        Node::object(members)
    }
}
