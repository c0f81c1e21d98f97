//! JSON Schema, checked by the `jsonschema` crate on the payload's tokens.

mod budget;
mod instance;
mod numbers;
mod references;
mod unique;
mod wording;

use std::sync::Arc;

use hashbrown::HashSet;
use jsonschema::{PatternCache, Validator};
use outbox_router_json::tokens::Value;
use serde_json::Value as Json;

use crate::stack::Stack;
use crate::violation::Checked;
use crate::{Broken, Source};
use instance::{Instance, Tokens};
use references::Documents;
use wording::ShownKeys;

/// More than the validator's frames take to go from one schema into another, also when not optimised.
const STACK_PER_STEP: usize = if cfg!(debug_assertions) { 8 << 10 } else { 2 << 10 };
/// The keywords that apply another schema to the same value.
const IN_PLACE: [&str; 9] =
    ["$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf", "not", "if", "dependentSchemas"];

pub struct Schema {
    /// Taken only to be dropped.
    validator: Option<Validator<Tokens>>,
    keys: ShownKeys,
    /// The most that checking can take for one level of a payload.
    pub stack_per_level: usize,
    /// All schemas within this one, which dropping it may go through one inside the other.
    parts: usize,
}

/// A schema for each of the first `roots` sources.
pub fn compile(sources: &[Source], roots: usize) -> Result<Vec<Schema>, Broken> {
    let documents = Arc::new(Documents::read(sources)?);
    let patterns = PatternCache::new();
    let compile = |root: usize| {
        let (uri, json) = documents.get(root);
        let retriever = documents.retriever(root);
        let options =
            numbers::with_keywords(jsonschema::options_for()).with_base_uri(uri).with_pattern_cache(patterns.clone());
        let validator = options.with_retriever(retriever.clone()).build(json).map_err(|error| {
            let place =
                if error.instance_path().is_empty() { String::new() } else { format!(" at {}", error.instance_path()) };
            sources[root].broken(format!("is no JSON Schema{place}: {error}"))
        })?;
        Ok(Schema::new(validator, retriever.used().into_iter().map(|used| documents.get(used).1).collect()))
    };
    (0..roots).map(compile).collect()
}

impl Schema {
    fn new(validator: Validator<Tokens>, mut pending: Vec<&Json>) -> Self {
        let (mut keys, mut targets, mut steps, mut parts) = (ShownKeys::default(), HashSet::new(), 1, 0);
        while let Some(json) = pending.pop() {
            pending.extend(json.as_array().into_iter().flatten());
            let Some(object) = json.as_object() else { continue };
            pending.extend(object.values());
            parts += 1;
            keys.note(json);
            for (keyword, value) in
                object.iter().filter(|(key, _)| IN_PLACE.contains(&key.as_str()) || *key == "dependencies")
            {
                // One value is led to each target of references only once.
                steps += usize::from(value.as_str().is_none_or(|target| targets.insert((keyword, target))));
            }
        }
        Self { validator: Some(validator), keys, stack_per_level: steps * STACK_PER_STEP, parts }
    }

    pub fn check<'a>(&'a self, value: Value<'a>) -> Checked<'a> {
        let validator = self.validator.as_ref().expect("it is there until the drop");
        budget::reset();
        if validator.is_valid(Instance::Value(value)) {
            return Ok(());
        }
        Err(wording::fault(validator.validate(Instance::Value(value)).err(), value, &self.keys))
    }
}

impl Drop for Schema {
    fn drop(&mut self) {
        Stack::default().run(self.parts * 1024, || drop(self.validator.take()));
    }
}
