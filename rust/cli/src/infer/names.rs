//! Names that Avro and Protobuf allow, from the keys of payloads.

use heck::{ToSnakeCase, ToUpperCamelCase};

pub fn is_legal(name: &str) -> bool {
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_word && name.starts_with(|c: char| !c.is_ascii_digit())
}

/// In snake case: `plus_1` for `+1`.
pub fn of_field(key: &str) -> String {
    let spelled = match key.split_at_checked(1) {
        Some(("+", rest)) => format!("plus {rest}"),
        Some(("-", rest)) if rest.starts_with(|c: char| c.is_ascii_digit()) => format!("minus {rest}"),
        _ => key.into(),
    };
    match deunicode::deunicode(&spelled).to_snake_case() {
        name if is_legal(&name) => name,
        name => format!("field {name}").to_snake_case(),
    }
}

pub fn of_type(key: &str) -> String {
    of_field(key).to_upper_camel_case()
}

/// The name for one of a list or map with this name.
pub fn singular(plural: &str) -> String {
    let without = |ending: &str| plural.strip_suffix(ending).filter(|stem| stem.len() > 1);
    let is_no_plural = ["ss", "us", "is"].iter().any(|ending| plural.ends_with(ending));
    if let Some(stem) = without("ies") {
        format!("{stem}y")
    } else if ["sses", "tuses", "xes", "ches", "shes"].iter().any(|ending| plural.ends_with(ending)) {
        plural[..plural.len() - 2].into()
    } else {
        without("s").filter(|_| !is_no_plural).map_or_else(|| format!("{plural}Item"), Into::into)
    }
}

/// The name itself, or with the first number that makes it free.
pub fn numbered(name: &str, separator: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidates = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{separator}{number}")));
    candidates.find(|candidate| !is_taken(candidate)).expect("the numbers never end")
}
