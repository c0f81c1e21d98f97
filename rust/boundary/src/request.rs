//! Reads and writes the cells of a request.

use crate::{Hint, Tag};

/// The words that ask for a record's routing.
#[derive(Clone, Copy)]
pub struct Change(pub [u64; 3]);

impl Change {
    #[inline]
    pub fn has(self, hint: Hint) -> bool {
        self.0[0] & hint as u64 != 0
    }

    /// Nothing if the shim has not looked.
    pub fn watched_headers(self) -> Option<u8> {
        self.has(Hint::Watched).then_some((self.0[0] >> 8) as u8)
    }

    #[inline]
    pub fn operation(self) -> u16 {
        (self.0[0] >> 16) as u16
    }

    #[inline]
    pub fn table(self) -> usize {
        (self.0[0] >> 32) as usize
    }

    #[inline]
    pub fn read_time(self) -> Option<i64> {
        Some(self.0[1] as i64).filter(|&time| time != i64::MIN)
    }

    #[inline]
    pub fn commit_time(self) -> Option<i64> {
        Some(self.0[2] as i64).filter(|&time| time != i64::MIN)
    }
}

/// One value that the shim has sent.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    Null,
    Absent,
    Boolean(bool),
    Long(i64),
    Double(f64),
    Float(f32),
    Date(i64),
    Text(&'a [u16]),
    Bytes(&'a [u8]),
    Decimal(&'a [u16]),
    Json(&'a [u16]),
    List(Cells<'a>),
    Map(Cells<'a>),
    Head { binary: bool, length: usize, first: u16 },
    NestedHead,
}

/// A run of cells.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a>(pub &'a [u64]);

impl<'a> Cell<'a> {
    /// The words that the cell with this header takes, the header included.
    #[inline]
    pub fn width(header: u64) -> usize {
        ((header >> 32) as usize + 15) / 8
    }

    /// The cell with which `words` begin.
    #[inline(always)]
    pub fn first(words: &'a [u64]) -> Self {
        let header = words[0];
        let size = (header >> 32) as usize;
        let small = (header >> 8) as u16;
        let data = &words[1..];
        let units = || &bytemuck::cast_slice(data)[..size / 2];
        let head = |binary| Self::Head { binary, length: data[0] as usize, first: small };
        match Tag::from_code(u32::from(header as u8)).expect("the shim sends known tags") {
            Tag::Null => Self::Null,
            Tag::Absent => Self::Absent,
            Tag::Boolean => Self::Boolean(small != 0),
            Tag::Long => Self::Long(data[0] as i64),
            Tag::Double => Self::Double(f64::from_bits(data[0])),
            Tag::Float => Self::Float(f64::from_bits(data[0]) as f32),
            Tag::Date => Self::Date(data[0] as i64),
            Tag::Text => Self::Text(units()),
            Tag::Bytes => Self::Bytes(&bytemuck::cast_slice(data)[..size]),
            Tag::Decimal => Self::Decimal(units()),
            Tag::Json => Self::Json(units()),
            Tag::List => Self::List(Cells(&data[..size / 8])),
            Tag::Map => Self::Map(Cells(&data[..size / 8])),
            Tag::TextHead => head(false),
            Tag::BytesHead => head(true),
            Tag::NestedHead => Self::NestedHead,
        }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self, Self::Null | Self::Absent)
    }

    pub fn string(self) -> Option<String> {
        match self {
            Self::Text(units) => Some(String::from_utf16_lossy(units)),
            _ => None,
        }
    }

    /// The cells within a list or map; none for any other cell.
    pub fn parts(self) -> Cells<'a> {
        match self {
            Self::List(cells) | Self::Map(cells) => cells,
            _ => Cells(&[]),
        }
    }
}

impl<'a> Cells<'a> {
    /// The next cell, or null past the end.
    pub fn pull(&mut self) -> Cell<'a> {
        self.next().unwrap_or(Cell::Null)
    }

    pub fn pairs(mut self) -> impl Iterator<Item = (Cell<'a>, Cell<'a>)> {
        std::iter::from_fn(move || Some((self.next()?, self.next()?)))
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cell<'a>;

    fn next(&mut self) -> Option<Cell<'a>> {
        let (cell, rest) = self.0.split_at(Cell::width(*self.0.first()?));
        self.0 = rest;
        Some(Cell::first(cell))
    }
}

/// Writes cells as the shim does, for rows that are made from a logical message.
#[derive(Default)]
pub struct RequestWriter(pub Vec<u64>);

impl RequestWriter {
    pub fn push(&mut self, cell: Cell<'_>) -> &mut Self {
        use bytemuck::cast_slice;
        match cell {
            Cell::Null => self.put(Tag::Null, 0, &[]),
            Cell::Absent => self.put(Tag::Absent, 0, &[]),
            Cell::Boolean(value) => self.put(Tag::Boolean, value.into(), &[]),
            Cell::Long(value) => self.put(Tag::Long, 0, &value.to_ne_bytes()),
            Cell::Double(value) => self.put(Tag::Double, 0, &value.to_ne_bytes()),
            Cell::Float(value) => self.put(Tag::Float, 0, &f64::from(value).to_ne_bytes()),
            Cell::Date(value) => self.put(Tag::Date, 0, &value.to_ne_bytes()),
            Cell::Text(units) => self.put(Tag::Text, 0, cast_slice(units)),
            Cell::Bytes(bytes) => self.put(Tag::Bytes, 0, bytes),
            Cell::Decimal(units) => self.put(Tag::Decimal, 0, cast_slice(units)),
            Cell::Json(units) => self.put(Tag::Json, 0, cast_slice(units)),
            Cell::List(cells) => self.put(Tag::List, 0, cast_slice(cells.0)),
            Cell::Map(cells) => self.put(Tag::Map, 0, cast_slice(cells.0)),
            Cell::Head { binary, length, first } => {
                let tag = if binary { Tag::BytesHead } else { Tag::TextHead };
                self.put(tag, first, &(length as u64).to_ne_bytes())
            }
            Cell::NestedHead => self.put(Tag::NestedHead, 0, &[]),
        }
    }

    fn put(&mut self, tag: Tag, small: u16, data: &[u8]) -> &mut Self {
        self.0.push(tag as u64 | u64::from(small) << 8 | (data.len() as u64) << 32);
        let start = self.0.len();
        self.0.resize(start + data.len().div_ceil(8), 0);
        bytemuck::cast_slice_mut(&mut self.0[start..])[..data.len()].copy_from_slice(data);
        self
    }
}
