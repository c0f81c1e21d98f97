//! How a payload breaks its contract. No value and no key of a map is ever part of the wording.

use std::borrow::Cow;
use std::fmt::Write;

use outbox_router_json::text::quoted;

/// A longer path loses its middle.
const SHOWN_STEPS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("breaks the contract {}: {path} {problem}", quoted(contract))]
pub struct Violation {
    pub contract: String,
    /// Like `$.items[1].qty`, with `*` for a key of a map.
    pub path: String,
    /// Like "must be an int".
    pub problem: String,
}

pub type Checked<'a, T = ()> = Result<T, Fault<'a>>;

/// A violation on its way out of an encoder. It gathers its path as it goes, so that payloads
/// without one pay nothing for it, and has no words yet, since a union may try another branch.
pub struct Fault<'a>(Box<(Problem<'a>, Vec<Step<'a>>)>);

pub enum Problem<'a> {
    /// What the value must be.
    Expected(Cow<'a, str>),
    Missing(Cow<'a, str>),
    Unknown(Cow<'a, str>),
    /// A field has different values under two of its names.
    TwoNames(&'a str),
    /// More than one field of this oneof is set.
    Oneof(&'a str),
}

pub enum Step<'a> {
    Field(Cow<'a, str>),
    Index(usize),
    MapKey,
}

impl<'a> From<Problem<'a>> for Fault<'a> {
    #[cold]
    fn from(problem: Problem<'a>) -> Self {
        Self(Box::new((problem, Vec::new())))
    }
}

impl<'a> Fault<'a> {
    #[cold]
    pub fn expected(what: impl Into<Cow<'a, str>>) -> Self {
        Problem::Expected(what.into()).into()
    }

    #[cold]
    pub fn within(mut self, step: Step<'a>) -> Self {
        self.0.1.push(step);
        self
    }

    #[cold]
    pub fn in_field(self, name: &'a str) -> Self {
        self.within(Step::Field(name.into()))
    }

    /// Whether it was found inside one of the value's members or elements.
    pub fn is_inside(&self) -> bool {
        !self.0.1.is_empty()
    }

    pub fn against(self, contract: &str) -> Violation {
        let (problem, mut steps) = *self.0;
        steps.reverse();
        let (field, problem) = match problem {
            Problem::Expected(what) => (None, format!("must be {what}")),
            Problem::Missing(field) => (Some(field), "is missing".into()),
            Problem::Unknown(field) => (Some(field), "is not in the contract".into()),
            Problem::TwoNames(field) => (Some(field.into()), "has different values under two of its names".into()),
            Problem::Oneof(name) => (None, format!("must have at most one field of the oneof {}", quoted(name))),
        };
        steps.extend(field.map(Step::Field));
        Violation { contract: contract.into(), path: path(&steps), problem }
    }
}

fn path(steps: &[Step<'_>]) -> String {
    let is_word =
        |name: &str| (1..=200).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let left_out = SHOWN_STEPS / 2..steps.len().saturating_sub(SHOWN_STEPS / 2);
    let mut path = String::from("$");
    for (position, step) in steps.iter().enumerate() {
        let _infallible = match step {
            _ if left_out.contains(&position) => path.write_str(if position == left_out.start { ".." } else { "" }),
            Step::Field(name) if is_word(name) => write!(path, ".{name}"),
            Step::Field(name) => write!(path, "[{}]", quoted(name)),
            Step::Index(index) => write!(path, "[{index}]"),
            Step::MapKey => path.write_str(".*"),
        };
    }
    path
}

/// Words for a choice among a contract's values, of which a long list shows the first.
pub fn one_of(values: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = if values.len() > 10 { format!(" and {} more", values.len() - 10) } else { String::new() };
    format!("one of {}{more}", values.take(10).map(|value| value.to_string()).collect::<Vec<_>>().join(", "))
}
