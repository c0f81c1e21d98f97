//! The options' names, types, defaults and choices. They stand once, in `options.tsv`, from which
//! the shim builds its `ConfigDef` too.

use once_cell::sync::Lazy;

pub const PLACEMENT_OPTION: &str = "table.fields.additional.placement";
pub const REPLACEMENT_OPTION: &str = "route.topic.replacement";

pub struct Spec {
    pub name: &'static str,
    pub default: Option<&'static str>,
    /// Empty for an option of free text.
    pub choices: Vec<&'static str>,
}

static SPECS: Lazy<Vec<Spec>> = Lazy::new(|| {
    let rows = include_str!("../../options.tsv").lines().skip(1);
    rows.map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        let choices = if fields[1] == "boolean" { "true|false" } else { fields[5] };
        Spec {
            name: fields[0],
            default: Some(fields[2]).filter(|default| !default.is_empty()),
            choices: choices.split_terminator('|').collect(),
        }
    })
    .collect()
});

pub fn find(name: &str) -> Option<&'static Spec> {
    SPECS.iter().find(|spec| spec.name == name)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    SPECS.iter().map(|spec| spec.name)
}
