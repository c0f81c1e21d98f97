//! A draft as a JSON Schema of 2020-12.

use super::draft::{Draft, Field, Record, Slot, Type};
use super::layout::Node;

type Keywords = Vec<(&'static str, Node)>;

pub fn print(draft: &Draft) -> String {
    let mut keywords = vec![
        ("$schema", Node::text("https://json-schema.org/draft/2020-12/schema")),
        ("title", Node::text(&draft.name)),
    ];
    let mut nested = &draft.records[..];
    if let ([Type::Record(root)], false) = (&draft.root.types[..], draft.root.is_nullable) {
        keywords.extend(record(draft, &draft.records[*root]));
        nested = &nested[..*root];
    } else {
        keywords.extend(slot(draft, &draft.root));
    }
    let definitions = nested.iter().map(|it| (it.name.as_str(), Node::object(record(draft, it))));
    keywords.extend((!nested.is_empty()).then(|| ("$defs", Node::object(definitions))));
    Node::object(keywords).print()
}

fn record(draft: &Draft, record: &Record) -> Keywords {
    let property = |field: &Field| {
        let mut keywords = slot(draft, &field.slot);
        keywords.extend(field.slot.remark().map(|remark| ("$comment", Node::text(remark))));
        (field.key.clone(), Node::object(keywords))
    };
    let required = record.fields.iter().filter(|field| !field.may_be_absent).map(|field| Node::text(&field.key));
    vec![
        ("type", Node::text("object")),
        ("properties", Node::Object(record.fields.iter().map(property).collect())),
        ("required", Node::List(required.collect())),
    ]
}

fn slot(draft: &Draft, of: &Slot) -> Keywords {
    let (mut names, mut keywords, mut reference) = (Vec::new(), Keywords::new(), None);
    for it in &of.types {
        match it {
            Type::Boolean => names.push("boolean"),
            Type::Long | Type::Decimal { scale: 0, .. } => names.push("integer"),
            Type::Double | Type::Decimal { .. } => names.push("number"),
            Type::String => names.push("string"),
            Type::Array(items) => {
                names.push("array");
                keywords.push(("items", Node::object(slot(draft, items))));
            }
            Type::Map(values) => {
                names.push("object");
                keywords.push(("additionalProperties", Node::object(slot(draft, values))));
            }
            Type::Record(index) => {
                reference = Some(("$ref", Node::text(&format!("#/$defs/{}", draft.records[*index].name))));
            }
        }
    }
    names.extend((of.is_nullable && !of.types.is_empty()).then_some("null"));
    if names.is_empty() {
        return Vec::from_iter(reference);
    }
    keywords.insert(0, ("type", Node::one_or_list(names.into_iter().map(Node::text).collect())));
    match reference {
        Some(reference) => vec![("anyOf", Node::List(vec![Node::object([reference]), Node::object(keywords)]))],
        None => keywords,
    }
}
