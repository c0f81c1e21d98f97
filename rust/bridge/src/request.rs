//! Reads what the shim has sent as the core's own values.

use bumpalo::Bump;
use bytemuck::cast_slice;
use outbox_router_core::Cell;
use outbox_router_core::input::{Details, Field, Record, Schema};

use crate::codes::{Flag, Tag};

/// What a record has besides its cells. Times are in milliseconds, and `i64::MIN` where there is none.
#[derive(Clone, Copy)]
pub struct Call {
    /// [`Flag`]s in bits 0-7, the operation's letter or 0 in bits 16-31, and the plan's number above.
    pub flags: u64,
    pub read_time: i64,
    pub commit_time: i64,
    pub now: i64,
    /// The characters of the headers' names and values, or `u32::MAX` where a value is no text.
    pub header_units: u32,
}

/// The cells of a request, one after another. Lists and maps go into the arena.
pub struct Cells<'a> {
    chars: &'a [u16],
    arena: &'a Bump,
}

impl Call {
    pub(crate) fn plan(self) -> usize {
        (self.flags >> 32) as usize
    }

    fn has(self, flag: Flag) -> bool {
        self.flags & flag as u64 != 0
    }

    /// `fields` is the count of the fields of the record's body.
    pub(crate) fn record<'a>(self, fields: usize, mut request: Cells<'a>, headers: &'a [String]) -> Record<'a> {
        let time = |millis| (millis != i64::MIN).then_some(millis);
        let arena = request.arena;
        let cells = arena.alloc_slice_fill_copy(fields, Cell::Absent);
        cells.iter_mut().for_each(|cell| request.read_into(cell));
        Record {
            cells,
            details: self.has(Flag::Whole).then(|| {
                &*arena.alloc(Details {
                    topic: request.next(),
                    offset: request.next(),
                    transaction: request.next(),
                    connector: request.next(),
                    headers: items(request.next()),
                })
            }),
            operation: char::from_u32(u32::from((self.flags >> 16) as u16)).filter(|&letter| letter != '\0'),
            read_time: time(self.read_time),
            commit_time: time(self.commit_time),
            headers,
            header_units: self.header_units as usize,
            is_tombstone: self.has(Flag::Tombstone),
            is_for_sink: self.has(Flag::Sink),
            now: self.now,
            logs_events: self.has(Flag::Debug),
        }
    }
}

impl<'a> Cells<'a> {
    pub fn new(chars: &'a [u16], arena: &'a Bump) -> Self {
        Self { chars, arena }
    }

    pub fn next(&mut self) -> Cell<'a> {
        let mut cell = Cell::Absent;
        self.read_into(&mut cell);
        cell
    }

    /// In place: copying a cell that was only just written costs more than reading it.
    #[inline(always)]
    fn read_into(&mut self, cell: &mut Cell<'a>) {
        let &[tag, small, low, high] = self.take(4) else { unreachable!("four chars were taken") };
        let size = usize::from(low) | usize::from(high) << 16;
        match Tag::from_code(tag.into()).expect("the shim sends known tags") {
            Tag::Text => *cell = Cell::Text(self.take(size)),
            Tag::TextHead => *cell = Cell::Head { is_binary: false, length: size, first: small },
            other => *cell = self.other(other, small, size),
        }
    }

    fn other(&mut self, tag: Tag, small: u16, size: usize) -> Cell<'a> {
        match tag {
            Tag::Null => Cell::Null,
            Tag::Absent => Cell::Absent,
            Tag::Boolean => Cell::Boolean(small != 0),
            Tag::Long => Cell::Long(self.bits() as i64),
            Tag::Double => Cell::Double(f64::from_bits(self.bits())),
            Tag::Float => Cell::Float(f64::from_bits(self.bits()) as f32),
            Tag::Date => Cell::Date(self.bits() as i64),
            Tag::Text => Cell::Text(self.take(size)),
            Tag::Bytes => Cell::Bytes(&cast_slice(self.take(size.div_ceil(2)))[..size]),
            Tag::Decimal => Cell::Decimal(self.take(size)),
            Tag::List => Cell::List(self.arena.alloc_slice_fill_with(size, |_| self.next())),
            Tag::Map => Cell::Map(self.arena.alloc_slice_fill_with(size, |_| (self.next(), self.next()))),
            Tag::TextHead | Tag::BytesHead => {
                Cell::Head { is_binary: tag == Tag::BytesHead, length: size, first: small }
            }
        }
    }

    fn bits(&mut self) -> u64 {
        self.take(4).iter().rfold(0, |bits, &part| bits << 16 | u64::from(part))
    }

    fn take(&mut self, count: usize) -> &'a [u16] {
        let taken;
        (taken, self.chars) = self.chars.split_at(count);
        taken
    }
}

pub fn items(list: Cell<'_>) -> &[Cell<'_>] {
    if let Cell::List(items) = list { items } else { &[] }
}

/// From a description as [`crate::Command::Plan`] takes it. An empty one stands for no schema.
pub fn field(description: Cell<'_>) -> Field {
    let &[name, kind, schema_name, is_optional, has_default, fields] = items(description) else {
        return Field::default();
    };
    let schema = Schema {
        kind: kind.plain().parse().ok(),
        name: schema_name.name_part(),
        is_required: is_optional == Cell::Boolean(false),
        has_default: has_default == Cell::Boolean(true),
        fields: items(fields).iter().copied().map(field).collect(),
    };
    Field { name: name.plain(), schema }
}

/// An option whose value is null counts as not given. Connect hands over strings, but `ConfigDef` and
/// embedding programs also booleans and lists.
pub fn options(map: Cell<'_>) -> impl Iterator<Item = (String, String)> {
    let text = |value: Cell<'_>| match value {
        Cell::List(items) => items.iter().map(|item| item.plain()).collect::<Vec<_>>().join(","),
        _ => value.plain(),
    };
    let members = if let Cell::Map(members) = map { members } else { &[] };
    members.iter().filter(|(_, value)| !value.is_null()).map(move |&(name, value)| (name.plain(), text(value)))
}
