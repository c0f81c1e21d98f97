//! Rewrites a text so that each key stands once in its object: the last value, in the first place.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::narrowed::Narrowed;
use crate::reader::{Dialect, Invalid, Literal, Reader, Visitor};
use crate::strings;
use crate::text::Span;

#[inline(never)]
pub fn without_duplicate_keys(
    dialect: Dialect,
    text: &[u16],
    max_depth: usize,
    reader: &mut Reader,
) -> Result<Vec<u16>, Invalid> {
    let mut finder = Finder { text, edits: BTreeMap::new(), last_value: 0..0 };
    reader.visit_in(dialect, text, max_depth, &mut finder)?;
    let mut rewritten = Vec::with_capacity(text.len());
    let mut pending = Vec::from_iter(Some(0..text.len()));
    while let Some(span) = pending.pop() {
        match finder.edits.range(span.clone()).next() {
            Some((&start, edit)) => {
                rewritten.extend_from_slice(&text[span.start..start]);
                pending.extend([edit.end..span.end, edit.replacement.clone()]);
            }
            None => rewritten.extend_from_slice(&text[span]),
        }
    }
    Ok(rewritten)
}

struct Edit {
    end: usize,
    replacement: Span,
}

struct Finder<'a> {
    text: &'a [u16],
    /// By where they start.
    edits: BTreeMap<usize, Edit>,
    last_value: Span,
}

#[derive(Default)]
struct Container<'a> {
    start: usize,
    first_values: HashMap<Cow<'a, [u16]>, Span>,
    /// The key whose value is being read, and where the value before it ends.
    member: Option<(Span, usize)>,
}

impl<'a> Finder<'a> {
    fn end_member(&mut self, object: &mut Container<'a>) {
        let Some((key, previous_end)) = object.member.take() else {
            return;
        };
        let value = self.last_value.clone();
        match object.first_values.entry(strings::unescape(&self.text[key])) {
            Entry::Vacant(unseen) => drop(unseen.insert(value)),
            Entry::Occupied(first) => {
                self.edits.insert(previous_end, Edit { end: value.end, replacement: 0..0 });
                self.edits.insert(first.get().start, Edit { end: first.get().end, replacement: value });
            }
        }
    }
}

impl<'a> Visitor for Finder<'a> {
    type Frame = Container<'a>;

    fn restart(&mut self) {
        self.edits.clear();
    }

    fn open(&mut self, _: bool, start: usize) -> Container<'a> {
        Container { start, ..Container::default() }
    }

    fn key(&mut self, object: &mut Container<'a>, _: &Narrowed, key: Span) {
        self.end_member(object);
        object.member = Some((key, self.last_value.end));
    }

    fn literal(&mut self, _: Literal, _: &Narrowed, span: Span) {
        self.last_value = span;
    }

    fn close(&mut self, container: &mut Container<'a>, end: usize) {
        self.end_member(container);
        self.last_value = container.start..end;
    }
}
