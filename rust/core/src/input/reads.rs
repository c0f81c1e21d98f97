//! What a host is to read from each record of one schema.

use super::schema::Schema;

#[derive(Clone, Debug, Default)]
pub struct Reads {
    /// The field of the value whose own fields are the record's cells, such as `after`. Nothing for the value itself.
    pub body: Option<usize>,
    /// For each field of the body.
    pub limits: Vec<Limits>,
    pub operation: Option<Path>,
    pub read_time: Option<Path>,
    pub commit_time: Option<Path>,
    pub transaction: Option<Path>,
    pub connector: Option<Path>,
    /// Whether each record is needed whole, so that the host need not try without details first.
    pub always_whole: bool,
}

/// How much of a field to read. A text or bytes past the limit is handed over as its head, and a field without a
/// limit as absent. A host is free to read more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub quick: Option<usize>,
    /// For a whole record.
    pub whole: Option<usize>,
}

/// Where a value stands in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// A field of the value.
    Field(usize),
    /// A field of a field of the value.
    Nested(usize, usize),
    /// The record's own timestamp.
    Timestamp,
}

impl Limits {
    pub(super) const HEAD: usize = 0;
    pub(super) const ALL: usize = usize::MAX;

    pub(super) fn raise(&mut self, limit: usize) {
        self.quick = self.quick.max(Some(limit));
        self.raise_whole(limit);
    }

    pub(super) fn raise_whole(&mut self, limit: usize) {
        self.whole = self.whole.max(Some(limit));
    }
}

impl Path {
    pub(super) fn field(value: &Schema, name: &str) -> Option<Self> {
        Some(Self::Field(value.field(name)?.0))
    }

    /// A field of the envelope's `source` block.
    pub(super) fn source(value: &Schema, name: &str) -> Option<Self> {
        let (outer, source) = value.field("source")?;
        Some(Self::Nested(outer, source.field(name)?.0))
    }
}
