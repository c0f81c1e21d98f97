//! The objects that the core defines. Using an id of the wrong kind, or one not yet defined, panics.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

use outbox_router_core::boundary::{Change, Definition, Hint, RequestWriter, Scalar};

use super::reply::Words;
use super::{Record, Text, Value};

#[derive(Debug)]
pub enum Schema {
    Scalar(Scalar),
    Decimal { scale: u32 },
    Array(Rc<Schema>),
    Struct { name: Option<Text>, optional: bool, version: Option<i32>, fields: Vec<Rc<Place>> },
    OfColumn,
}

/// Connect's `Field`.
#[derive(Debug)]
pub struct Place {
    pub name: Option<Text>,
    pub index: usize,
    pub schema: Option<Rc<Schema>>,
}

pub type Shape = [Option<Rc<Place>>];

/// Nothing for a column that the table lacks.
#[derive(Clone, Copy)]
pub struct Column(Option<(u32, Option<u32>)>);

pub struct Table {
    number: u32,
    /// The operation, the time of reading and the time of the commit.
    change: [Column; 3],
    pub key: Column,
    pub payload: Column,
    /// The quick reads and the whole row's, with their limits.
    reads: [Vec<(Column, u32)>; 2],
    watched_headers: Vec<Text>,
    watches: Cell<bool>,
    pub headers: Vec<(Text, Column)>,
}

enum Object {
    Text(Text),
    Schema(Rc<Schema>),
    Place(Rc<Place>),
    Shape(Rc<Shape>),
    Column(Column),
    Table(Rc<Table>),
}

#[derive(Default)]
pub struct Pool(Vec<Object>);

macro_rules! getters {
    ($($name:ident: $kind:ident($type:ty),)*) => {$(
        pub fn $name(&self, id: u32) -> $type {
            let Object::$kind(object) = &self.0[id as usize] else { panic!("{id} is no {}", stringify!($kind)) };
            Clone::clone(object)
        }
    )*};
}

impl Pool {
    getters! {
        text: Text(Text),
        schema: Schema(Rc<Schema>),
        place: Place(Rc<Place>),
        shape: Shape(Rc<Shape>),
        held_column: Column(Column),
        table: Table(Rc<Table>),
    }

    pub fn column(&self, words: &mut Words<'_>) -> Column {
        words.nullable().map_or(Column(None), |id| self.held_column(id))
    }

    pub fn define(&mut self, words: &mut Words<'_>) {
        let schema = |schema| Object::Schema(Rc::new(schema));
        loop {
            let object = match words.code(Definition::from_code) {
                Definition::End => return,
                Definition::Text => Object::Text(words.text()),
                Definition::Scalar => schema(Schema::Scalar(words.code(Scalar::from_code))),
                Definition::Decimal => schema(Schema::Decimal { scale: words.word() }),
                Definition::Array => schema(Schema::Array(self.schema(words.word()))),
                Definition::Struct => schema(self.read_struct(words)),
                kind @ (Definition::Field | Definition::LoneField) => Object::Place(Rc::new(Place {
                    name: if kind == Definition::Field {
                        words.nullable().map(|id| self.text(id))
                    } else {
                        Some(words.text())
                    },
                    index: words.word() as usize,
                    schema: words.nullable().map(|id| self.schema(id)),
                })),
                Definition::Shape => {
                    Object::Shape(words.counted(|words| words.nullable().map(|id| self.place(id))).into())
                }
                Definition::Column => {
                    let _table = words.word();
                    Object::Column(Column(Some((words.word(), words.nullable()))))
                }
                Definition::ColumnSchema => {
                    let _ = (self.held_column(words.word()), words.flag());
                    schema(Schema::OfColumn)
                }
                Definition::Table => Object::Table(Rc::new(self.read_table(words))),
            };
            self.0.push(object);
        }
    }

    fn read_struct(&self, words: &mut Words<'_>) -> Schema {
        let name = words.nullable().map(|id| self.text(id));
        let optional = words.flag();
        let version = words.flag().then_some(words.word() as i32);
        let fields = words.counted(|words| self.place(words.word()));
        let mut names = HashSet::new();
        for (index, field) in fields.iter().enumerate() {
            assert!(field.index == index && field.schema.is_some(), "{field:?} cannot be field {index}");
            let name = field.name.as_ref().expect("a struct's field has a name");
            assert!(!name.0.is_empty() && names.insert(name), "Connect refuses the field name {name:?}");
        }
        Schema::Struct { name, optional, version, fields }
    }

    fn read_table(&self, words: &mut Words<'_>) -> Table {
        let (number, _row) = (words.word(), words.word());
        Table {
            number,
            change: std::array::from_fn(|_| self.column(words)),
            key: self.column(words),
            payload: self.column(words),
            reads: std::array::from_fn(|_| reversed(words.counted(|words| (self.column(words), words.word())))),
            watches: Cell::new(false),
            watched_headers: words.counted(|words| self.text(words.word())),
            headers: reversed(words.counted(|words| (self.text(words.word()), self.column(words)))),
        }
    }
}

fn reversed<T>(list: Vec<T>) -> Vec<T> {
    list.into_iter().rev().collect()
}

impl Column {
    pub fn read(self, record: &Record) -> Value {
        self.0.map_or(Value::Null, |(outer, inner)| record.read(outer, inner))
    }
}

impl Table {
    pub fn read_time(&self, record: &Record) -> Option<i64> {
        if let Value::Long(millis) = self.change[1].read(record) { Some(millis) } else { None }
    }

    pub fn request(&self, record: &Record, hints: u8) -> (Change, Vec<u64>) {
        let [operation, read_time, commit_time] = self.change.map(|column| column.read(record));
        let letter = match operation {
            Value::Text(Text(units)) if units.len() == 1 => units[0],
            _ => 0,
        };
        let is_present = |name: &Text| record.headers.iter().any(|(other, _)| other == name);
        let present = self.watched_headers.iter().rfold(0, |bits, name| bits << 1 | u64::from(is_present(name)));
        let is_whole = hints & Hint::WholeRow as u8 != 0;
        self.watches.set(self.watches.get() || is_whole);
        let watched = if self.watches.get() { present << 8 | Hint::Watched as u64 } else { 0 };
        let first = u64::from(self.number) << 32 | u64::from(letter) << 16 | watched | u64::from(hints);
        let time = |time| if let Value::Long(millis) = time { millis } else { i64::MIN } as u64;
        let mut request = RequestWriter::default();
        for (column, limit) in &self.reads[usize::from(is_whole)] {
            column.read(record).write(&mut request, *limit as usize);
        }
        (Change([first, time(read_time), time(commit_time)]), request.0)
    }
}
