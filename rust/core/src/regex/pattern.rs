//! A regex, compiled, with bounds on the time that one match may take.

use fancy_regex::{Captures, Regex, RegexBuilder};

use super::dialect::{self, Groups};

const MAX_BACKTRACKS: usize = 100_000;
/// Each step of backtracking may scan the value again, so the value's length is bounded too.
const MAX_BACKTRACKED_CHARS: usize = 1024;

/// Without backtracking, a match still costs the value's length times the pattern's.
const MAX_CHARS: usize = 16_384;

#[derive(Debug, thiserror::Error)]
pub enum TooComplex {
    #[error("is longer than {MAX_BACKTRACKED_CHARS} characters, the limit for a route.topic.regex that backtracks")]
    TooLongToBacktrack,
    #[error("is longer than {MAX_CHARS} characters, the limit for any route value")]
    TooLong,
    #[error("makes route.topic.regex backtrack more than {MAX_BACKTRACKS} times")]
    Backtracking,
}

pub struct Pattern {
    whole: Regex,
    first: Regex,
    groups: Groups,
    backtracks: bool,
}

impl Pattern {
    pub fn new(java: &str) -> Result<Self, String> {
        let translation = dialect::translate(java)?;
        let compile = |end| {
            RegexBuilder::new(&format!(r"\A(?:{}){end}", translation.pattern))
                .backtrack_limit(MAX_BACKTRACKS)
                .build()
                .map_err(|_| "it is too large or too intricate to compile. Simplify it".to_owned())
        };
        Ok(Self {
            whole: compile(r"\z")?,
            first: compile("")?,
            groups: translation.groups,
            backtracks: translation.backtracks,
        })
    }

    pub fn groups(&self) -> &Groups {
        &self.groups
    }

    /// `RegexRouter` tests the whole value but replaces the first match, which may be shorter.
    pub fn first_match_if_whole<'a>(&self, value: &'a str) -> Result<Option<Captures<'a, str>>, TooComplex> {
        if self.matches(value)? { self.first.captures(value).map_err(|_| TooComplex::Backtracking) } else { Ok(None) }
    }

    /// Whether it matches the whole value.
    pub fn matches(&self, value: &str) -> Result<bool, TooComplex> {
        if self.backtracks && value.chars().nth(MAX_BACKTRACKED_CHARS).is_some() {
            return Err(TooComplex::TooLongToBacktrack);
        }
        if value.chars().nth(MAX_CHARS).is_some() {
            return Err(TooComplex::TooLong);
        }
        self.whole.is_match(value).map_err(|_| TooComplex::Backtracking)
    }
}
