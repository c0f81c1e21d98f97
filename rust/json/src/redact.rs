//! Removes or masks members of a JSON text, and keeps all else character for character.

use std::str::FromStr;

use crate::narrowed::Narrowed;
use crate::reader::{Dialect, Invalid, Literal, MAX_DEPTH, Reader, Visitor};
use crate::strings;
use crate::text::{self, Span};

const MASK: &str = r#""***""#;
const DOT: u16 = b'.' as u16;
const STAR: u16 = b'*' as u16;

/// Where two rules meet, the greater one holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Mask,
    Remove,
}

/// `PATH:remove` or `PATH:mask`. A path is keys joined by dots, with `*` for any key. It passes through arrays.
#[derive(Clone, Debug)]
pub struct Rule {
    path: Vec<u16>,
    action: Action,
}

/// A rule that would match nothing leaks in silence, so the spellings of other path languages are refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRule {
    #[error("must end in ':remove' or ':mask'")]
    NoAction,
    #[error("has an empty key")]
    EmptyKey,
    #[error("must start with a key of the payload, as in 'customer.email:mask'")]
    Rooted,
    #[error("must name no array index, since a path passes through arrays: write 'items.serial'")]
    Index,
    #[error("must have no quotes around its keys: write 'customer.email'")]
    Quoted,
    #[error("may use '*' only for one whole key")]
    PartialWildcard,
    #[error("holds more than one rule: put commas between them")]
    Several,
}

impl Rule {
    /// Whether it removes or masks the whole value of this top-level key.
    pub fn takes(&self, key: &str) -> bool {
        self.past(key).is_some_and(<[u16]>::is_empty)
    }

    /// The same rule for the value of this top-level key, if its path leads into that.
    pub fn within(&self, key: &str) -> Option<Self> {
        self.past(key).filter(|rest| !rest.is_empty()).map(|rest| Self { path: rest.into(), action: self.action })
    }

    fn past(&self, key: &str) -> Option<&[u16]> {
        Some(Trail { rest: &self.path, action: self.action }.past(&text::utf16(key))?.rest)
    }
}

impl FromStr for Rule {
    type Err = BadRule;

    fn from_str(rule: &str) -> Result<Self, BadRule> {
        let (path, action) = rule.rsplit_once(':').ok_or(BadRule::NoAction)?;
        let action = match action.trim().to_ascii_lowercase().as_str() {
            "remove" => Action::Remove,
            "mask" => Action::Mask,
            _ => return Err(BadRule::NoAction),
        };
        let follows_action = |rest: &str| {
            let rest = rest.trim_start().to_ascii_lowercase();
            let after = rest.strip_prefix("remove").or(rest.strip_prefix("mask"));
            after.is_some_and(|after| after.starts_with(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-')))
        };
        if path.split(':').skip(1).any(follows_action) {
            return Err(BadRule::Several);
        }
        let keys: Vec<_> = path.split('.').map(str::trim).collect();
        if keys[0] == "$" || keys[0].starts_with('/') {
            return Err(BadRule::Rooted);
        }
        keys.iter().try_for_each(|key| check_key(key))?;
        Ok(Self { path: text::utf16(&keys.join(".")), action })
    }
}

fn check_key(key: &str) -> Result<(), BadRule> {
    let index = key.strip_suffix(']').and_then(|key| key.rsplit_once('['));
    if key.is_empty() {
        Err(BadRule::EmptyKey)
    } else if index.is_some_and(|(_, index)| index.chars().all(|c| c == '*' || c.is_ascii_digit())) {
        Err(BadRule::Index)
    } else if key.trim_end_matches(']').ends_with(['"', '\'']) {
        Err(BadRule::Quoted)
    } else if key != "*" && key.contains('*') {
        Err(BadRule::PartialWildcard)
    } else {
        Ok(())
    }
}

/// The text with the rules applied, or nothing if none applies.
pub fn redact(
    text: &[u16],
    dialect: Dialect,
    rules: &[Rule],
    reader: &mut Reader,
) -> Result<Option<Vec<u16>>, Invalid> {
    let mut redactor =
        Redactor { text, rules, trails: Vec::new(), ahead: 0, due: None, out: Vec::new(), done: 0, last_end: 0 };
    reader.visit_in(dialect, text, MAX_DEPTH, &mut redactor)?;
    Ok((redactor.done > 0).then(|| {
        redactor.keep_until(text.len());
        redactor.out
    }))
}

/// What is left of a rule's path at some place in the text.
#[derive(Clone, Copy)]
struct Trail<'a> {
    rest: &'a [u16],
    action: Action,
}

impl Trail<'_> {
    /// A key with dots in it takes as many steps, since a path has no other way to name it.
    fn past(self, key: &[u16]) -> Option<Self> {
        let rest = match self.rest {
            [STAR, rest @ ..] => rest,
            path => path.strip_prefix(key)?,
        };
        match rest {
            [] => Some(Self { rest, ..self }),
            [DOT, rest @ ..] => Some(Self { rest, ..self }),
            _ => None,
        }
    }
}

struct Redactor<'a> {
    text: &'a [u16],
    rules: &'a [Rule],
    /// The trails of each open container, outermost first, and from `ahead` on those of the next value.
    trails: Vec<Trail<'a>>,
    ahead: usize,
    /// What to do with the next value.
    due: Option<Action>,
    out: Vec<u16>,
    /// The text before this has been copied or left out.
    done: usize,
    /// Where the latest value ends.
    last_end: usize,
}

struct Container {
    start: usize,
    trails: Span,
    due: Option<Action>,
    has_kept_member: bool,
    /// Its first members are gone, so the comma after them must go too.
    has_stray_comma: bool,
}

impl Redactor<'_> {
    fn keep_until(&mut self, end: usize) {
        self.out.extend_from_slice(&self.text[self.done..end]);
        self.done = end;
    }

    fn end_value(&mut self, due: Option<Action>, value: Span) {
        self.last_end = value.end;
        let Some(action) = due else { return };
        if action == Action::Mask {
            self.keep_until(value.start);
            self.out.extend(MASK.encode_utf16());
        }
        self.done = value.end;
    }
}

impl Visitor for Redactor<'_> {
    type Frame = Container;

    fn restart(&mut self) {
        self.trails = self.rules.iter().map(|rule| Trail { rest: &rule.path, action: rule.action }).collect();
        self.out.clear();
        (self.ahead, self.due, self.done) = (0, None, 0);
    }

    fn open(&mut self, _: bool, start: usize) -> Container {
        let trails = self.ahead..self.trails.len();
        Container { start, trails, due: self.due.take(), has_kept_member: false, has_stray_comma: false }
    }

    fn key(&mut self, object: &mut Container, _: &Narrowed, key: Span) {
        self.trails.truncate(object.trails.end);
        self.ahead = object.trails.end;
        if object.trails.is_empty() {
            return;
        }
        let member_start = key.start - 1;
        let key = strings::unescape(&self.text[key]);
        for index in object.trails.clone() {
            match self.trails[index].past(&key) {
                Some(Trail { rest: [], action }) => self.due = self.due.max(Some(action)),
                trail => self.trails.extend(trail),
            }
        }
        if self.due.is_some() {
            self.trails.truncate(self.ahead);
        }

        if std::mem::take(&mut object.has_stray_comma) {
            self.done = member_start;
        }
        if self.due != Some(Action::Remove) {
            object.has_kept_member = true;
        } else if object.has_kept_member {
            self.keep_until(self.last_end);
        } else {
            self.keep_until(member_start);
            object.has_stray_comma = true;
        }
    }

    fn element(&mut self, array: &mut Container) {
        self.trails.truncate(array.trails.end);
        self.ahead = array.trails.start;
    }

    fn literal(&mut self, literal: Literal, _: &Narrowed, span: Span) {
        let due = self.due.take().filter(|action| !matches!((action, literal), (Action::Mask, Literal::Null)));
        self.end_value(due, span);
    }

    fn close(&mut self, container: &mut Container, end: usize) {
        self.end_value(container.due, container.start..end);
    }
}
