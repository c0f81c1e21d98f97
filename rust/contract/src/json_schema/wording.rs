//! Puts the validator's errors into words that take nothing from the payload but the name of an unknown field.

use hashbrown::HashSet;
use jsonschema::ValidationError;
use jsonschema::error::{TypeKind, ValidationErrorKind as Error};
use outbox_router_json::text::quoted;
use outbox_router_json::tokens::{Kind, Value};

use super::budget;
use crate::violation::{Fault, Problem, Step, one_of};

/// Which of a payload's keys a violation may show. Those of a map are data.
#[derive(Default)]
pub struct ShownKeys {
    /// The names under any `properties`.
    declared: HashSet<String>,
    /// Some object takes only keys of a pattern, so a key that is refused may be a map's.
    has_closed_map: bool,
}

impl ShownKeys {
    /// Takes in one of the schemas within a contract.
    pub fn note(&mut self, schema: &serde_json::Value) {
        let fields = schema["properties"].as_object().filter(|fields| !fields.is_empty());
        self.declared.extend(fields.into_iter().flat_map(|fields| fields.keys().cloned()));
        let is_closed = schema["additionalProperties"] == false || schema["unevaluatedProperties"] == false;
        self.has_closed_map |= is_closed && fields.is_none() && schema["patternProperties"].is_object();
    }
}

pub fn fault<'a>(error: Option<ValidationError<'_>>, root: Value<'a>, keys: &ShownKeys) -> Fault<'a> {
    let Some(error) = error else { return Fault::expected("valid against its schema") };
    let mut error = &error;
    while let Some(inner) = within_intended_branch(error).filter(|_| !budget::is_spent()) {
        error = inner;
    }
    let mut value = Some(root);
    let mut steps = Vec::new();
    // A pointer does not tell an index from a key of digits, but the payload does.
    for segment in error.instance_path().as_str().split('/').skip(1) {
        let name = segment.replace("~1", "/").replace("~0", "~");
        if let (Some(array), Ok(index)) = (value.filter(|value| value.kind() == Kind::Array), name.parse()) {
            value = array.elements().nth(index);
            steps.push(Step::Index(index));
        } else {
            let members = value.filter(|value| value.kind() == Kind::Object).into_iter().flat_map(Value::members);
            value = members.filter(|(key, _)| key.text() == name).map(|(_, value)| value).next();
            steps.push(if keys.declared.contains(&name) { Step::Field(name.into()) } else { Step::MapKey });
        }
    }
    let fault = match problem(error.kind()) {
        Problem::Unknown(key) if keys.has_closed_map && !keys.declared.contains(&*key) => {
            Fault::expected("under a key that the contract allows").within(Step::MapKey)
        }
        problem => problem.into(),
    };
    steps.into_iter().rfold(fault, Fault::within)
}

/// The first error of the one branch of an `anyOf` or a `oneOf` that the value was meant for, if its type and tags tell.
fn within_intended_branch<'e>(error: &'e ValidationError<'_>) -> Option<&'e ValidationError<'static>> {
    let (Error::AnyOf { context } | Error::OneOfNotValid { context }) = error.kind() else { return None };
    let depth = |error: &ValidationError<'_>| error.instance_path().as_str().matches('/').count();
    let is_wrong_type =
        |inner: &ValidationError<'_>| matches!(inner.kind(), Error::Type { .. }) && depth(inner) == depth(error);
    let is_wrong_tag = |inner: &ValidationError<'_>| {
        matches!(inner.kind(), Error::Constant { .. } | Error::Enum { .. }) && depth(inner) <= depth(error) + 1
    };
    let mut branches: Vec<_> = context.iter().filter(|errors| !errors.iter().any(is_wrong_type)).collect();
    if branches.len() > 1 {
        branches.retain(|errors| !errors.iter().any(is_wrong_tag));
    }
    if let [only] = branches[..] { only.first() } else { None }
}

fn problem(error: &Error) -> Problem<'static> {
    let expected = match error {
        Error::Required { property } => {
            return Problem::Missing(property.as_str().unwrap_or_default().to_owned().into());
        }
        Error::AdditionalProperties { unexpected } | Error::UnevaluatedProperties { unexpected } => {
            return Problem::Unknown(unexpected.first().cloned().unwrap_or_default().into());
        }
        Error::Type { kind: TypeKind::Single(only) } => format!("of the type {only}"),
        Error::Type { kind: TypeKind::Multiple(types) } => {
            format!("of the type {}", types.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" or "))
        }
        Error::Enum { options } => one_of(options.as_array().map_or(&[][..], |options| options).iter().map(short)),
        Error::Constant { expected_value } => short(expected_value),
        Error::Custom { message, .. } => message.clone(),
        Error::MinLength { limit } => format!("a string of at least {limit} characters"),
        Error::MaxLength { limit } => format!("a string of at most {limit} characters"),
        Error::Pattern { pattern } => format!("a string that matches {}", quoted(pattern)),
        Error::Format { format } => format!("a string in the format {}", quoted(format)),
        Error::MinItems { limit } => format!("an array of at least {limit} elements"),
        Error::MaxItems { limit } => format!("an array of at most {limit} elements"),
        Error::UniqueItems => "an array without equal elements".into(),
        Error::MinProperties { limit } => format!("an object of at least {limit} members"),
        Error::MaxProperties { limit } => format!("an object of at most {limit} members"),
        Error::FalseSchema => "left out".into(),
        other => format!("valid against its schema's {}", quoted(other.keyword())),
    };
    Problem::Expected(expected.into())
}

/// One of the schema's own values.
fn short(value: &serde_json::Value) -> String {
    let json = value.to_string();
    json.char_indices().nth(100).map_or(json.clone(), |(end, _)| format!("{}...", &json[..end]))
}
