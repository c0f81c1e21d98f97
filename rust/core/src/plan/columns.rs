//! Binds names to columns, and gathers what the shim is to read from each record.

use super::EventPlan;
use super::names::{self, Unmatched};
use super::schema::Field;
use crate::boundary::{Definition, Id, NO_ID, Reply, Source};
use crate::config::ColumnName;

/// The position of a cell in a row.
pub type Slot = usize;
pub const NOT_READ: Slot = usize::MAX;

/// Limits of a read. A longer value is sent as its head.
pub const HEAD: u32 = 0;
pub const UNLIMITED: u32 = i32::MAX as u32;

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub slot: Slot,
    /// Nothing for a member of a logical message, which the shim cannot read by itself.
    pub held: Option<Held>,
}

/// A column of the record that the shim holds, so that its value can move by reference.
#[derive(Clone)]
pub struct Held {
    pub id: Id,
    pub schema: Id,
    /// The schema without its default, if NULL would take one.
    pub schema_for_null: Option<Id>,
    pub connect_type: String,
    pub schema_name: Option<String>,
}

impl Column {
    pub fn is_binary(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.connect_type == "BYTES" && !self.is_decimal())
    }

    pub fn is_decimal(&self) -> bool {
        self.schema_name() == Some("org.apache.kafka.connect.data.Decimal")
    }

    pub fn schema_name(&self) -> Option<&str> {
        self.held.as_ref()?.schema_name.as_deref()
    }
}

/// A member that each logical message is searched for. Its position is its slot.
pub struct WantedMember {
    pub name: ColumnName,
    pub required: bool,
}

struct Read {
    column: Id,
    quick_limit: u32,
    whole_limit: u32,
}

pub struct Binder<'a> {
    pub reply: &'a mut Reply,
    pub wanted_members: Vec<WantedMember>,
    table: u32,
    /// The row's columns, and which field of the value holds them if not the value itself.
    row: Option<(&'a Field, Option<usize>)>,
    reads: Vec<Read>,
    quick_reads: Option<usize>,
}

impl<'a> Binder<'a> {
    pub fn new(table: u32, row: Option<(&'a Field, Option<usize>)>, reply: &'a mut Reply) -> Self {
        Self { reply, wanted_members: Vec::new(), table, row, reads: Vec::new(), quick_reads: None }
    }

    pub fn required(&mut self, wanted: &ColumnName) -> Result<Column, String> {
        self.find(wanted, true).map_err(|(_, explanation)| explanation)
    }

    /// As [`Self::required`], but a logical message may lack the member.
    pub fn wished(&mut self, wanted: &ColumnName) -> Result<Column, String> {
        self.find(wanted, false).map_err(|(_, explanation)| explanation)
    }

    pub fn optional(&mut self, wanted: &ColumnName) -> Result<Option<Column>, String> {
        match self.find(wanted, false) {
            Ok(column) => Ok(Some(column)),
            Err((Unmatched::Missing, _)) => Ok(None),
            Err((Unmatched::Ambiguous, explanation)) => Err(explanation),
        }
    }

    fn find(&mut self, wanted: &ColumnName, required: bool) -> Result<Column, (Unmatched, String)> {
        let Some((row, _)) = self.row else {
            self.wanted_members.push(WantedMember { name: wanted.clone(), required });
            return Ok(Column { name: wanted.name.clone(), slot: self.wanted_members.len() - 1, held: None });
        };
        let names = || row.fields.iter().map(|field| field.name.as_str());
        match names::find(&wanted.name, names()) {
            Ok(index) => Ok(self.row_column(index, &row.fields[index])),
            Err(unmatched) => {
                let explanation = unmatched.explain(wanted, names());
                Err((unmatched, explanation))
            }
        }
    }

    pub fn all_columns(&mut self) -> Vec<Column> {
        let fields = self.row.map_or(&[][..], |(row, _)| &row.fields);
        fields.iter().enumerate().map(|(index, field)| self.row_column(index, field)).collect()
    }

    fn row_column(&mut self, index: usize, field: &Field) -> Column {
        let id = match self.row.and_then(|(_, outer)| outer) {
            Some(outer) => self.column_id(outer, Some(index)),
            None => self.column_id(index, None),
        };
        let mut schema = |bare: bool| self.reply.define(&[Definition::ColumnSchema as u32, id, bare.into()]);
        let held = Held {
            id,
            schema: schema(false),
            schema_for_null: field.has_default.then(|| schema(true)),
            connect_type: field.connect_type.clone(),
            schema_name: field.schema_name.clone(),
        };
        Column { name: field.name.clone(), slot: NOT_READ, held: Some(held) }
    }

    pub fn column_id(&mut self, outer: usize, inner: Option<usize>) -> Id {
        let inner = inner.map_or(NO_ID, |inner| inner as u32);
        self.reply.define(&[Definition::Column as u32, self.table, outer as u32, inner])
    }

    /// The column for a field of the value, or a field within that.
    pub fn path_id(&mut self, value: &Field, outer: &str, inner: Option<&str>) -> Option<Id> {
        let (outer, field) = value.field(outer)?;
        let inner = match inner {
            Some(inner) => Some(field.field(inner)?.0),
            None => None,
        };
        Some(self.column_id(outer, inner))
    }

    pub fn read_path(&mut self, value: &Field, outer: &str, inner: Option<&str>, limit: u32) -> Slot {
        self.path_id(value, outer, inner).map_or(NOT_READ, |column| self.read_id(column, limit))
    }

    pub fn read_source(&mut self, source: Source) -> Slot {
        let column = self.column_id(source as usize, None);
        self.read_id(column, UNLIMITED)
    }

    pub fn read(&mut self, column: &mut Column, limit: u32) {
        if let Some(held) = &column.held {
            column.slot = self.read_id(held.id, limit);
        }
    }

    fn read_id(&mut self, column: Id, limit: u32) -> Slot {
        let slot = self.reads.iter().position(|read| read.column == column).unwrap_or_else(|| {
            self.reads.push(Read { column, quick_limit: HEAD, whole_limit: HEAD });
            self.reads.len() - 1
        });
        let read = &mut self.reads[slot];
        read.whole_limit = read.whole_limit.max(limit);
        if self.quick_reads.is_none() {
            read.quick_limit = read.whole_limit;
        }
        slot
    }

    /// How many slots of the row are taken so far.
    pub fn slots(&self) -> usize {
        if self.row.is_some() { self.reads.len() } else { self.wanted_members.len() }
    }

    pub fn reads(&self) -> usize {
        self.reads.len()
    }

    /// Reads from here on are sent only with the whole row.
    pub fn end_quick_reads(&mut self) {
        self.quick_reads = Some(self.reads.len());
    }

    /// `change` is the columns of the operation and the two times.
    pub fn define_table(&mut self, change: [Option<Id>; 3], watched_headers: &[&str], event: Option<&EventPlan>) -> Id {
        let id = |column: &Column| column.held.as_ref().map(|held| held.id);
        let row = self.row.and_then(|(_, outer)| outer).map_or(NO_ID, |outer| outer as u32);
        let mut words = vec![Definition::Table as u32, self.table, row];
        let moved = [event.and_then(|event| id(&event.key)), event.and_then(|event| id(&event.payload))];
        words.extend(change.into_iter().chain(moved).map(|id| id.unwrap_or(NO_ID)));
        let quick_reads = &self.reads[..self.quick_reads.unwrap_or(self.reads.len())];
        words.push(quick_reads.len() as u32);
        words.extend(quick_reads.iter().rev().flat_map(|read| [read.column, read.quick_limit]));
        words.push(self.reads.len() as u32);
        words.extend(self.reads.iter().rev().flat_map(|read| [read.column, read.whole_limit]));
        words.push(watched_headers.len() as u32);
        words.extend(watched_headers.iter().map(|name| self.reply.pooled_str(name)));
        let headers = event.iter().flat_map(|event| &event.headers);
        let headers: Vec<_> = headers.rev().filter_map(|(name, column)| Some([*name, id(column)?])).collect();
        words.push(headers.len() as u32);
        words.extend(headers.as_flattened());
        self.reply.define(&words)
    }
}
