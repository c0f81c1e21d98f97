//! The keywords that compare numbers, on their digits. The validator's own are exact too, but make a big
//! fraction of every number that meets a limit like 0.01, which takes longer than all the rest of a check.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use jsonschema::json::{JsonNumber, Node};
use jsonschema::{Keyword, ValidationError, ValidationOptions};
use serde_json::{Map, Value};

use super::instance::{Instance, Tokens};
use crate::number::{Decimal, OwnedDecimal};

type Options<'a, R> = ValidationOptions<'a, R, Tokens>;
type Compiled = Result<Box<dyn for<'i> Keyword<'i, Tokens>>, ValidationError<'static>>;

pub fn with_keywords<R>(options: Options<'_, R>) -> Options<'_, R> {
    // In draft 4 the exclusive keywords are flags on the other two.
    let has = |schema: &Map<String, Value>, flag| schema.get(flag) == Some(&Value::Bool(true));
    options
        .with_keyword("minimum", move |schema, limit, _| bound(limit, Greater, !has(schema, "exclusiveMinimum")))
        .with_keyword("maximum", move |schema, limit, _| bound(limit, Less, !has(schema, "exclusiveMaximum")))
        .with_keyword("exclusiveMinimum", |_, limit, _| bound(limit, Greater, false))
        .with_keyword("exclusiveMaximum", |_, limit, _| bound(limit, Less, false))
        .with_keyword("multipleOf", |_, divisor, _| multiple_of(divisor))
}

fn bound(limit: &Value, side: Ordering, is_inclusive: bool) -> Compiled {
    if limit.is_boolean() {
        return rule(String::new(), |_| true);
    }
    let words = match (side, is_inclusive) {
        (Greater, true) => "at least",
        (Greater, false) => "more than",
        (_, true) => "at most",
        (_, false) => "less than",
    };
    let exact = number(limit)?;
    rule(format!("{words} {limit}"), move |value| match value.compare(exact.get()) {
        Equal => is_inclusive,
        other => other == side,
    })
}

fn multiple_of(divisor: &Value) -> Compiled {
    let exact = number(divisor)?;
    if exact.get().is_multiple_of(exact.get()).is_none() {
        return Err(ValidationError::schema("multipleOf must be more than 0 and have at most 37 digits"));
    }
    rule(format!("a multiple of {divisor}"), move |value| value.is_multiple_of(exact.get()) == Some(true))
}

fn number(json: &Value) -> Result<OwnedDecimal, ValidationError<'static>> {
    let number = json.as_number().and_then(|number| Decimal::parse(number.as_str()));
    number.map(OwnedDecimal::from).ok_or_else(|| ValidationError::schema(format!("{json} is no number")))
}

fn rule(expected: String, holds: impl Fn(Decimal<'_>) -> bool + Send + Sync + 'static) -> Compiled {
    Ok(Box::new(Rule { expected, holds }))
}

struct Rule<F> {
    expected: String,
    holds: F,
}

impl<'i, F: Fn(Decimal<'_>) -> bool + Send + Sync> Keyword<'i, Tokens> for Rule<F> {
    fn validate(&self, instance: Instance<'i>) -> Result<(), ValidationError<'i>> {
        if self.is_valid(instance) { Ok(()) } else { Err(ValidationError::custom(&self.expected)) }
    }

    fn is_valid(&self, instance: Instance<'i>) -> bool {
        instance.as_number().is_none_or(|number| Decimal::parse(&number.as_str()).is_some_and(&self.holds))
    }
}
