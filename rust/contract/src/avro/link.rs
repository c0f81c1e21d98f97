//! Joins schemas that refer to each other into one that stands alone, which is what the parser needs.
//! Several files may define a type of one name, as the versions of an event do.

use hashbrown::HashMap;
use outbox_router_json::text::quoted;
use serde_json::Value;

use crate::{Broken, Source};

/// Where a field's default goes. The parser's own check of defaults refuses valid decimals and UUIDs.
pub const DEFAULT: &str = "default value";
/// The parser takes time and memory by the square of the depth.
const MAX_NESTING: usize = 200;
const UNNAMED: [&str; 10] = ["null", "boolean", "int", "long", "float", "double", "bytes", "string", "array", "map"];

/// A source with every name in full, and each named type taken out of its place.
pub struct File {
    root: Value,
    /// By full name, which starts with a dot where there is no namespace.
    definitions: HashMap<String, Value>,
}

impl File {
    pub fn read(source: &Source) -> Result<Self, Broken> {
        let (mut root, mut definitions) = (source.json()?, HashMap::new());
        take_definitions(&mut root, "", &mut definitions).map_err(|problem| source.broken(problem))?;
        Ok(Self { root, definitions })
    }
}

/// The places within a schema that hold other schemas.
fn parts(schema: &mut Value) -> Vec<&mut Value> {
    let key = match schema.get("type").and_then(Value::as_str) {
        Some("record" | "error") => "fields",
        Some("array") => "items",
        Some("map") => "values",
        Some("enum" | "fixed") => return Vec::new(),
        _ => "type",
    };
    match schema {
        Value::Array(branches) => branches.iter_mut().collect(),
        _ if key == "fields" => fields(schema).filter_map(|field| field.get_mut("type")).collect(),
        _ => schema.get_mut(key).into_iter().collect(),
    }
}

/// Avro takes a decimal that is declared wrongly as plain bytes, so a payload's `"1990"` would be read as base64.
pub fn check_decimals(schema: &mut Value) -> Result<(), String> {
    let is_decimal = |json: &Value| json["logicalType"] == "decimal";
    if let Some(field) = fields(schema).find(|field| is_decimal(field) && field["type"] == "bytes") {
        let name = quoted(field["name"].as_str().unwrap_or_default());
        return Err(format!("declares a decimal beside the type of the field {name}, but it belongs within the type"));
    }
    if is_decimal(schema) && (schema["type"] == "bytes" || schema["type"] == "fixed") {
        let sizes = schema["precision"].as_u64().zip(schema.get("scale").map_or(Some(0), Value::as_u64));
        if sizes.is_none_or(|(precision, scale)| precision < scale.max(1)) {
            return Err("has a decimal without a precision of at least 1 and a scale from 0 to the precision".into());
        }
    }
    parts(schema).into_iter().try_for_each(check_decimals)
}

fn fields(record: &mut Value) -> impl Iterator<Item = &mut Value> {
    record.get_mut("fields").and_then(Value::as_array_mut).into_iter().flatten()
}

fn full_name(name: &str, namespace: &str) -> String {
    if name.contains('.') { name.into() } else { format!("{namespace}.{name}") }
}

fn take_definitions(
    schema: &mut Value,
    namespace: &str,
    definitions: &mut HashMap<String, Value>,
) -> Result<(), String> {
    if let Value::String(name) = schema
        && !UNNAMED.contains(&name.as_str())
    {
        *name = full_name(name, namespace);
    }
    let text = |key| schema.get(key).and_then(Value::as_str);
    let Some(kind @ ("record" | "error" | "enum" | "fixed")) = text("type") else {
        return parts(schema).into_iter().try_for_each(|part| take_definitions(part, namespace, definitions));
    };
    let name = text("name").ok_or_else(|| format!("has a type {kind} without a name"))?;
    let name = full_name(name, text("namespace").unwrap_or(namespace));
    if kind == "error" {
        schema["type"] = "record".into();
    }
    schema["name"] = name.clone().into();
    // Only readers use a type's aliases. Any text may be one, but the parser takes only names.
    schema["aliases"] = Value::Array(Vec::new());
    for field in fields(schema) {
        let field = field.as_object_mut().ok_or("has a field that is no object")?;
        if let Some(default) = field.remove("default") {
            field.insert(DEFAULT.into(), default);
        }
    }
    let namespace = name.rsplit_once('.').map_or("", |(namespace, _)| namespace);
    parts(schema).into_iter().try_for_each(|part| take_definitions(part, namespace, definitions))?;
    let definition = std::mem::replace(schema, name.clone().into());
    definitions.insert(name.clone(), definition).map_or(Ok(()), |_| Err(format!("defines {} twice", shown(&name))))
}

/// One file's schema, with each named type defined where it is first used.
pub fn link(files: &[File], file: usize) -> Result<Value, String> {
    let mut schema = files[file].root.clone();
    Linker { files, defined: HashMap::new() }.define(&mut schema, &files[file], 0)?;
    Ok(schema)
}

struct Linker<'a> {
    files: &'a [File],
    defined: HashMap<&'a str, &'a Value>,
}

type Definition<'a> = (&'a File, &'a str, &'a Value);

impl<'a> Linker<'a> {
    fn define(&mut self, schema: &mut Value, mut file: &'a File, depth: usize) -> Result<(), String> {
        if depth > MAX_NESTING {
            return Err(format!("nests types more than {MAX_NESTING} levels deep"));
        }
        if let Some(used) = schema.as_str().filter(|name| !UNNAMED.contains(name)) {
            let (home, name, definition) = self.find(used, file)?;
            match self.defined.insert(name, definition) {
                None => (*schema, file) = (definition.clone(), home),
                Some(earlier) if std::ptr::eq(earlier, definition) || earlier == definition => *schema = name.into(),
                Some(_) => return Err(format!("uses two different types named {}", shown(name))),
            }
        }
        parts(schema).into_iter().try_for_each(|part| self.define(part, file, depth + 1))
    }

    /// A file's own type comes first, then one that has a file to itself, then any other. As in Avro's
    /// Java library, a name that is not in the namespace around it may be in none.
    fn find(&self, name: &str, user: &'a File) -> Result<Definition<'a>, String> {
        for name in [name, &name[name.rfind('.').unwrap_or(0)..]] {
            let within =
                |file: &'a File| file.definitions.get_key_value(name).map(|(name, it)| (file, name.as_str(), it));
            if let Some(own) = within(user) {
                return Ok(own);
            }
            let mut found: Vec<_> = self.files.iter().filter_map(within).collect();
            if found.iter().any(|(file, ..)| file.root == name) {
                found.retain(|(file, ..)| file.root == name);
            }
            match found[..] {
                [] => {}
                [first, ..] if found.iter().all(|other| other.2 == first.2) => return Ok(first),
                _ => return Err(format!("uses the type {}, which other files define in different ways", shown(name))),
            }
        }
        Err(format!("uses the type {}, which is not defined", shown(name)))
    }
}

fn shown(name: &str) -> String {
    quoted(name.trim_start_matches('.'))
}
