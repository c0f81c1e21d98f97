//! Options as the user wrote them, and the check of each by itself.

use std::collections::BTreeMap;

use outbox_router_json::text::{quoted, trim};

use super::catalog::{self, PLACEMENT_OPTION, REPLACEMENT_OPTION};
use super::source::Source;
use super::{hints, placement, shaping_syntax};
use crate::cloudevents::is_source;
use crate::regex::Pattern;
use crate::template::{Scope, Template};
use crate::topic;

/// Connect's own settings, which it hands to a transform along with the options.
const CONNECT_SETTINGS: [&str; 4] = ["type", "predicate", "negate", "plugin.version"];
/// How the names of the options start that keep data from going out.
const SAFEGUARDS: [&str; 2] = ["payload.", "contract."];
/// Options with a default for which nothing is a value too.
const MAY_BE_EMPTY: [&str; 5] = [
    "table.field.event.id",
    "table.field.event.id.header",
    "route.topic.regex",
    "tracing.span.context.field",
    "tracing.operation.name",
];

/// Debezium's router takes these empty, as a templated configuration may leave them.
const EMPTY_MEANS_DEFAULT: [&str; 3] =
    ["table.field.event.type", "field.name.adjustment.mode", "tracing.with.context.field.only"];

#[derive(Debug, thiserror::Error)]
#[error("Invalid option {option}: {problem}.")]
pub struct Refusal {
    pub option: String,
    pub problem: String,
}

impl Refusal {
    pub fn new(option: &str, problem: impl Into<String>) -> Self {
        Self { option: option.into(), problem: problem.into() }
    }

    pub(super) fn reworded(self, source: Source) -> Self {
        Self { option: source.reworded(&self.option), problem: source.reworded(&self.problem) }
    }
}

pub struct Options {
    pub(super) source: Source,
    /// By their names for tables.
    given: BTreeMap<String, String>,
}

impl Options {
    pub fn checked(given: impl IntoIterator<Item = (impl Into<String>, impl AsRef<str>)>) -> Result<Self, Refusal> {
        Self::checked_for(Source::Tables, given)
    }

    pub fn checked_for(
        source: Source,
        given: impl IntoIterator<Item = (impl Into<String>, impl AsRef<str>)>,
    ) -> Result<Self, Refusal> {
        let mut options = BTreeMap::new();
        for (name, value) in given {
            let (name, value) = (name.into(), trim(value.as_ref()).to_owned());
            let known = source.core_name(&name).map_err(|problem| Refusal::new(&name, problem))?;
            // Of an option's two names, that for collections wins.
            if known != name || !options.contains_key(known) {
                options.insert(known.to_owned(), value);
            }
        }
        options.retain(|name, value| !(value.is_empty() && EMPTY_MEANS_DEFAULT.contains(&name.as_str())));
        for (name, value) in &options {
            check(name, value).map_err(|problem| Refusal::new(name, problem).reworded(source))?;
        }
        Ok(Self { source, given: options })
    }

    pub fn is_given(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    /// The known options whose values are not their defaults.
    pub fn changed(&self) -> impl Iterator<Item = &str> {
        let is_changed =
            |name: &&str| catalog::find(name).is_some_and(|spec| !self.is(name, spec.default.unwrap_or_default()));
        self.given.keys().map(String::as_str).filter(is_changed)
    }

    pub fn text(&self, name: &str) -> &str {
        let default = catalog::find(name).expect("options.tsv lists every option").default;
        self.given.get(name).map(String::as_str).or(self.source.default_of(name)).or(default).unwrap_or_default()
    }

    pub fn optional(&self, name: &str) -> Option<String> {
        Some(self.text(name).to_owned()).filter(|text| !text.is_empty())
    }

    pub fn is(&self, name: &str, choice: &str) -> bool {
        self.text(name).eq_ignore_ascii_case(choice)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.is(name, "true")
    }

    /// The meaning of the option's value, given each of its choices with its meaning.
    pub fn choice<T, const N: usize>(&self, name: &str, meanings: [(&str, T); N]) -> T {
        let chosen = meanings.into_iter().find(|(choice, _)| self.is(name, choice));
        chosen.expect("each choice in options.tsv has a meaning").1
    }

    /// The entries of a list, none of them empty.
    pub fn list(&self, name: &str) -> Vec<String> {
        self.text(name).split(',').map(trim).filter(|entry| !entry.is_empty()).map(String::from).collect()
    }

    /// A whole number from `least` on, unless the option is empty.
    pub fn number(&self, name: &str, least: i64) -> Result<Option<i64>, Refusal> {
        self.parsed(name, |text| match text.parse() {
            _ if text.is_empty() => Ok(None),
            Ok(number) if number >= least => Ok(Some(number)),
            _ => Err(format!("{} is no whole number from {least} on", quoted(text))),
        })
    }

    pub fn parsed<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Refusal> {
        parse(self.text(name)).map_err(|problem| Refusal::new(name, problem))
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.given.keys().filter(|name| is_unknown(name)).map(|name| {
            let hint = self.source.meant(name).map(|meant| format!(" Did you mean '{meant}'?")).unwrap_or_default();
            format!("Unknown option {} is ignored.{hint}", quoted(name))
        })
    }
}

/// What there is to know about an option by the name that a user has given.
impl Source {
    pub fn knows(self, name: &str) -> bool {
        self.core_name(name).is_ok_and(|name| catalog::find(name).is_some())
    }

    /// Whether it is unknown, and yet not refused.
    pub fn ignores(self, name: &str) -> bool {
        self.core_name(name).is_ok_and(|name| is_unknown(name) && check_unknown(name).is_ok())
    }

    /// The option that an unknown one was meant to be.
    pub fn meant(self, unknown: &str) -> Option<String> {
        hints::meant(&unknown.replacen("collection.", "table.", 1)).map(|meant| self.reworded(meant))
    }

    /// Its choices, and its default.
    pub fn values_of(self, name: &str) -> (&'static [&'static str], Option<&'static str>) {
        let spec = self.core_name(name).ok().and_then(catalog::find);
        spec.map_or((&[], None), |spec| (&spec.choices, self.default_of(spec.name).or(spec.default)))
    }
}

fn is_unknown(name: &str) -> bool {
    catalog::find(name).is_none() && !CONNECT_SETTINGS.contains(&name)
}

fn check(name: &str, value: &str) -> Result<(), String> {
    let Some(spec) = catalog::find(name) else {
        return check_unknown(name);
    };
    if !spec.choices.is_empty() && !spec.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)) {
        return Err(format!("{} is not a choice. Use one of: {}", quoted(value), spec.choices.join(", ")));
    }
    if value.is_empty() {
        return match spec.default {
            Some(default) if !MAY_BE_EMPTY.contains(&name) => {
                Err(format!("it is empty. Give a value, or leave the option out for {}", quoted(default)))
            }
            _ => Ok(()),
        };
    }
    match name {
        PLACEMENT_OPTION => placement::parse(value).map(drop),
        "route.topic.regex" => Pattern::new(value).map(drop),
        REPLACEMENT_OPTION => check_topic_template(&Template::parse(value, Scope::Groups(None))?),
        "route.key" | "route.partition.by" => shaping_syntax::template(value).map(drop),
        "route.type.include.list" | "route.type.exclude.list" => shaping_syntax::patterns(value).map(drop),
        "payload.redact" => shaping_syntax::rules(value).map(drop),
        "route.dead.letter.topic" if !topic::is_legal(value) => {
            Err(format!("{} is no legal topic name. Use {}", quoted(value), topic::LEGAL_NAMES))
        }
        "cloudevents.source" if !is_source(value) => Err(format!(
            "{} is no URI reference. Write it like /shop/orders or urn:shop:orders, with other characters percent-encoded",
            quoted(value)
        )),
        _ => Ok(()),
    }
}

/// Other unknown options get only a warning.
fn check_unknown(name: &str) -> Result<(), String> {
    let is_safeguard = |name: &str| SAFEGUARDS.iter().any(|start| name.starts_with(start));
    let name = name.to_lowercase();
    let distance = |known: &&str| strsim::osa_distance(known, &name);
    let near = catalog::names().filter(|known| is_safeguard(known) && distance(known) <= 2).min_by_key(distance);
    let advice = match near.or(hints::meant(&name).filter(|meant| is_safeguard(meant))) {
        Some(meant) => format!("Did you mean '{meant}'? If not, remove it"),
        None if is_safeguard(&name) => "Correct it or remove it".into(),
        None => return Ok(()),
    };
    Err(format!("there is no such option, and a typo must not switch a safeguard off. {advice}"))
}

fn check_topic_template(template: &Template) -> Result<(), String> {
    let fixed = template.fixed_text();
    // A value may add nothing, or mend a name that is only dots.
    if topic::is_legal(&fixed) || template.has_variables() && matches!(fixed.as_str(), "" | "." | "..") {
        return Ok(());
    }
    Err(format!("no value can make a legal topic of it. Its fixed text must keep to {}", topic::LEGAL_NAMES))
}
