//! `uniqueItems` in linear time. The validator's own check hashes a number as a double, so it compares
//! long numbers that lie close together each with each.

use std::fmt::Write;

use hashbrown::HashSet;
use outbox_router_json::tokens::{Elements, Kind, Value};

use crate::number::Decimal;

pub fn is_unique(mut elements: Elements<'_>) -> bool {
    if elements.len() < 2 {
        return true;
    }
    let mut seen = HashSet::with_capacity(elements.len());
    elements.all(|element| {
        let mut form = String::new();
        let _infallible = write_form(element, &mut form);
        seen.insert(form)
    })
}

/// Writes a text that two values share only if they are equal.
fn write_form(value: Value<'_>, form: &mut String) -> std::fmt::Result {
    match value.kind() {
        Kind::Null | Kind::Boolean => write!(form, "{:?}", value.as_boolean()),
        Kind::Number => Decimal::parse(&value.text()).map_or(Ok(()), |number| write!(form, "#{number};")),
        Kind::String => {
            let text = value.text();
            write!(form, "'{}:{text}", text.len())
        }
        Kind::Array => {
            write!(form, "[{}:", value.elements().len())?;
            value.elements().try_for_each(|element| write_form(element, form))
        }
        Kind::Object => {
            let mut members: Vec<_> = value.members().map(|(key, value)| (key.text(), value)).collect();
            members.sort_by(|a, b| a.0.cmp(&b.0));
            write!(form, "{{{}:", members.len())?;
            members.into_iter().try_for_each(|(key, value)| {
                write!(form, "{}:{key}", key.len())?;
                write_form(value, form)
            })
        }
    }
}
