//! An event's headers, and which of two with one name wins.

use std::borrow::Cow;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::part::{Part, Text};
use crate::cell::Cell;
use crate::input::Row;
use crate::name::Name;

/// Those that the record came with, less the replaced ones, and then the added ones.
#[derive(Debug)]
pub struct Headers<'a> {
    /// The names of those that the record came with.
    pub incoming: &'a [String],
    /// Indices into `incoming`.
    pub replaced: Vec<usize>,
    pub added: SmallVec<[Header<'a>; 2]>,
}

#[derive(Debug)]
pub struct Header<'a> {
    pub name: Cow<'a, Name>,
    pub value: Part<'a>,
}

impl<'a> Header<'a> {
    pub(crate) fn new(name: impl Into<String>, value: Part<'a>) -> Self {
        Self { name: Cow::Owned(Name::new(name)), value }
    }

    pub(crate) fn text(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self::new(name, Part::RequiredText(Text::Utf8(value.into())))
    }
}

impl<'a> Headers<'a> {
    pub(crate) fn new(incoming: &'a [String]) -> Self {
        Self { incoming, replaced: Vec::new(), added: SmallVec::new() }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let kept = self.incoming.iter().enumerate().filter(|(index, _)| !self.replaced.contains(index));
        kept.map(|(_, name)| name.as_str()).chain(self.added.iter().map(|header| header.name.text()))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names().any(|other| other == name)
    }

    /// Adds a header beside any with its name, as Debezium's router does.
    pub(crate) fn add_column(&mut self, name: &'a Name, row: &Row<'_>, column: usize) {
        if !matches!(row.cell(column), Cell::Absent) {
            let last = self.added.len();
            self.added.resize_with(last + 1, || Header { name: Cow::Borrowed(name), value: Part::Nothing });
            self.added[last].value.set(row, column);
        }
    }

    /// Adds headers in place of all that have their names.
    pub(crate) fn set(&mut self, headers: Vec<Header<'a>>) {
        self.remove(&headers.iter().map(|header| header.name.text()).collect());
        self.added.extend(headers);
    }

    /// Adds those of the headers whose names are not taken yet.
    pub(crate) fn fill_in(&mut self, mut headers: Vec<Header<'a>>) {
        let taken: HashSet<_> = self.names().collect();
        headers.retain(|header| !taken.contains(header.name.text()));
        drop(taken);
        self.added.extend(headers);
    }

    pub(crate) fn remove(&mut self, names: &HashSet<&str>) {
        self.replaced.extend((0..self.incoming.len()).filter(|&index| names.contains(self.incoming[index].as_str())));
        self.added.retain(|header| !names.contains(header.name.text()));
    }
}
