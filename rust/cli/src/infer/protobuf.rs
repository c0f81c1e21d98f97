//! A draft as a proto3 file. Other types nest in the payload's message, so that drafts can share a folder.

use std::collections::HashSet;

use anyhow::{Result, bail};
use heck::ToUpperCamelCase;

use super::draft::{Draft, Field, Record, Slot, Type};
use super::names;

const ANY_VALUE: &str = "google.protobuf.Value";

pub fn print(draft: &Draft) -> Result<String> {
    let root = match &draft.root.types[..] {
        [Type::Record(root)] if !draft.root.is_nullable && can_be_message(&draft.records[*root]) => *root,
        _ => bail!("a Protobuf contract needs payloads that are all objects with named fields"),
    };
    let printer = Printer::new(draft);
    let mut body = printer.fields(&draft.records[root], "  ");
    for (record, name) in draft.records[..root].iter().zip(&printer.names).filter(|(it, _)| can_be_message(it)) {
        body += &format!("\n  message {name} {{\n{}  }}\n", printer.fields(record, "    "));
    }
    let package = draft.package.as_ref().map(|name| format!("package {name};\n\n")).unwrap_or_default();
    let import = if body.contains("google.protobuf.") { "import \"google/protobuf/struct.proto\";\n\n" } else { "" };
    Ok(format!("syntax = \"proto3\";\n\n{package}{import}message {} {{\n{body}}}\n", draft.name))
}

struct Printer<'a> {
    draft: &'a Draft,
    /// For each record.
    names: Vec<String>,
}

impl<'a> Printer<'a> {
    fn new(draft: &'a Draft) -> Self {
        // The compiler makes a message for the entries of each map.
        let fields = draft.records.iter().flat_map(|record| record.fields.iter().zip(field_names(record)));
        let maps = fields.filter(|(field, _)| matches!(field.slot.types[..], [Type::Map(_)]));
        let entries: HashSet<_> = maps.map(|(_, name)| name.to_upper_camel_case() + "Entry").collect();
        let name = |it: &Record| if entries.contains(&it.name) { format!("{}_", it.name) } else { it.name.clone() };
        Self { draft, names: draft.records.iter().map(name).collect() }
    }

    fn fields(&self, record: &Record, margin: &str) -> String {
        let keys: HashSet<_> = record.fields.iter().map(|field| field.key.as_str()).collect();
        let line = |((field, name), number): ((&Field, String), usize)| {
            let json_name = default_json_name(&name);
            let is_found = field.key == json_name || field.key == name && !keys.contains(json_name.as_str());
            let option = if is_found { String::new() } else { format!(" [json_name = {}]", quoted(&field.key)) };
            let is_rounded = matches!(field.slot.types[..], [Type::Decimal { .. }]);
            let remark = field.slot.remark().or(is_rounded.then_some("A double rounds some of the samples."));
            let remark = remark.map(|remark| format!(" // {remark}")).unwrap_or_default();
            format!("{margin}{} {name} = {number}{option};{remark}\n", self.of_field(field))
        };
        record.fields.iter().zip(field_names(record)).zip(1..).map(line).collect()
    }

    fn of_field(&self, field: &Field) -> String {
        let element = |slot: &Slot| if slot.is_nullable { ANY_VALUE } else { self.single(slot) };
        match &field.slot.types[..] {
            [Type::Array(items)] => format!("repeated {}", element(items)),
            [Type::Map(values)] => format!("map<string, {}>", element(values)),
            [Type::Record(_)] | [_, _, ..] => self.single(&field.slot).into(),
            _ if field.may_be_absent || field.slot.is_nullable => format!("optional {}", self.single(&field.slot)),
            _ => self.single(&field.slot).into(),
        }
    }

    fn single(&self, slot: &Slot) -> &str {
        match &slot.types[..] {
            [] | [Type::String] => "string",
            [Type::Boolean] => "bool",
            [Type::Long] => "int64",
            [Type::Double | Type::Decimal { .. }] => "double",
            [Type::Record(index)] if can_be_message(&self.draft.records[*index]) => &self.names[*index],
            [Type::Record(_) | Type::Map(_)] => "google.protobuf.Struct",
            [Type::Array(_)] => "google.protobuf.ListValue",
            _ => ANY_VALUE,
        }
    }
}

/// No `json_name` may be empty, hold a NUL, or look like an extension's.
fn can_be_message(record: &Record) -> bool {
    let is_extension = |key: &str| key.starts_with('[') && key.ends_with(']');
    !record.fields.iter().any(|Field { key, .. }| key.is_empty() || key.contains('\0') || is_extension(key))
}

/// Names must differ in more than their underscores.
fn field_names(record: &Record) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |field: &Field| {
        let name = names::numbered(&names::of_field(&field.key), "_", |name| taken.contains(&name.replace('_', "")));
        taken.insert(name.replace('_', ""));
        name
    };
    record.fields.iter().map(name).collect()
}

fn default_json_name(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let mut words = name.split('_').filter(|word| !word.is_empty());
    words.next().unwrap_or_default().to_owned() + &words.map(capitalised).collect::<String>()
}

fn quoted(key: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        ..' ' => format!("\\x{:02x}", c as u8),
        _ => c.into(),
    };
    format!("\"{}\"", key.chars().map(escape).collect::<String>())
}
