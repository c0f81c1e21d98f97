//! The values of the shaping options, each read by itself.

use outbox_router_json::redact::Rule;
use outbox_router_json::text::{quoted, trim};

use crate::regex::Pattern;
use crate::template::{Scope, Template};

/// Nothing for an empty text.
pub fn template(text: &str) -> Result<Option<Template>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    let template = Template::parse(text, Scope::Topic)?;
    if !text.contains("${") {
        return Err(format!("{} would be the same for every event. Write a column as ${{column:NAME}}", quoted(text)));
    }
    Ok(Some(template))
}

/// As in Debezium's lists, letter case does not count, and `\,` is a comma within a regex.
pub fn patterns(list: &str) -> Result<Vec<Pattern>, String> {
    let pattern = |regex: &str| {
        Pattern::new(&format!("(?i){regex}")).map_err(|problem| format!("in {}, {problem}", quoted(regex)))
    };
    entries(list).iter().map(|regex| pattern(regex)).collect()
}

pub fn rules(list: &str) -> Result<Vec<Rule>, String> {
    entries(list).iter().map(|rule| rule.parse().map_err(|problem| format!("{} {problem}", quoted(rule)))).collect()
}

fn entries(list: &str) -> Vec<String> {
    let mut is_escaped = false;
    let is_separator = |c| {
        let separates = c == ',' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        separates
    };
    list.split(is_separator)
        .map(trim)
        .filter(|entry| !entry.is_empty())
        .map(|entry| entry.replace("\\,", ","))
        .collect()
}
