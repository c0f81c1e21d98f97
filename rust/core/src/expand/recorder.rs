//! The visitor that writes the tape and grows the tree.

use super::number::{self, Number};
use super::tree::{NodeId, ROOT, Tree, kind};
use super::{Inexact, names, tape};
use crate::boundary::{Entry, Reply};
use crate::json::{Literal, Span, Visitor, strings};

pub struct Recorder<'a> {
    text: &'a [u16],
    inexact: Inexact,
    tree: &'a mut Tree,
    reply: &'a mut Reply,
    tape_start: usize,
    /// The node of the value that comes next.
    node: NodeId,
    /// Where the next backslash is, and the next unit that narrowing may have changed or that starts
    /// an escape. Searching ahead spares most strings and keys a search of their own.
    next_escape: usize,
    next_unusual: usize,
    key_scratch: Vec<u8>,
}

pub struct Container {
    node: NodeId,
    /// The node of its elements, or of its latest member.
    child: NodeId,
    count: u32,
    /// Where its entry is in the reply's words.
    entry: u32,
    is_object: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(text: &'a [u16], inexact: Inexact, tree: &'a mut Tree, reply: &'a mut Reply) -> Self {
        let tape_start = reply.words.len();
        Self {
            text,
            inexact,
            tree,
            reply,
            tape_start,
            node: ROOT,
            next_escape: 0,
            next_unusual: 0,
            key_scratch: Vec::new(),
        }
    }

    #[inline(always)]
    fn record(&mut self, kinds: u16, entry: Entry, data: [u32; 2]) {
        self.tree.node(self.node).kinds |= kinds;
        self.reply.put([tape::head(entry, self.node), data[0], data[1]]);
    }

    #[inline(always)]
    fn string(&mut self, narrow: &[u8], inside: Span) {
        if self.next_escape < inside.start {
            self.next_escape = inside.start + memchr::memchr(b'\\', &narrow[inside.start..]).unwrap_or(narrow.len());
        }
        if self.next_escape >= inside.end {
            return self.record(kind::STRING, Entry::Slice, [inside.start as u32, inside.end as u32]);
        }
        let offset = self.reply.chars.len();
        strings::unescape_into(&mut self.reply.chars, &self.text[inside]);
        self.record(kind::STRING, Entry::Text, [offset as u32, (self.reply.chars.len() - offset) as u32]);
    }

    #[inline(always)]
    fn integer(&mut self, value: i64) {
        let (kinds, entry) = match i32::try_from(value) {
            Ok(_) => (kind::INT, Entry::Int),
            Err(_) if value.unsigned_abs() <= 1 << 53 => (kind::LONG, Entry::Long),
            Err(_) => (kind::WIDE, Entry::Long),
        };
        self.record(kinds, entry, tape::halves(value as u64));
    }

    #[inline(always)]
    fn double(&mut self, value: f64) {
        self.record(kind::DOUBLE, Entry::Double, tape::halves(value.to_bits()));
    }

    #[cold]
    fn unusual_number(&mut self, span: Span) {
        let digits = crate::text::string(&self.text[span.clone()]);
        match (number::read(&digits), self.inexact) {
            (Number::Integer(value), _) => self.integer(value),
            (Number::Double(value), _) | (Number::Inexact(value), Inexact::Double) => self.double(value),
            (Number::Inexact(_), Inexact::Decimal) if number::decimal_scale(&digits).is_some() => {
                let stored = self.reply.store_str(&digits);
                self.record(kind::DECIMAL, Entry::Decimal, stored);
            }
            (Number::Inexact(_), _) => self.record(kind::STRING, Entry::Slice, [span.start as u32, span.end as u32]),
        }
    }
}

impl Visitor for Recorder<'_> {
    type Frame = Container;
    const READS_NUMBERS: bool = true;

    fn restart(&mut self) {
        self.tree.restart();
        self.reply.words.truncate(self.tape_start);
        (self.node, self.next_escape, self.next_unusual) = (ROOT, 0, 0);
    }

    #[inline(always)]
    fn open(&mut self, is_object: bool, _: usize) -> Container {
        let entry = self.reply.words.len() as u32;
        self.tree.node(self.node).objects += u32::from(is_object);
        self.reply.put([tape::head(if is_object { Entry::Object } else { Entry::Array }, self.node), 0, 0]);
        Container { node: self.node, child: ROOT, count: 0, entry, is_object }
    }

    #[inline(always)]
    fn key(&mut self, object: &mut Container, narrow: &[u8], key: Span) {
        if self.next_unusual < key.start {
            self.next_unusual = key.start + memchr::memchr2(b'\\', 0x7f, &narrow[key.start..]).unwrap_or(narrow.len());
        }
        let key = if self.next_unusual >= key.end {
            &narrow[key]
        } else {
            names::pack(&strings::unescape(&self.text[key]), &mut self.key_scratch);
            &self.key_scratch
        };
        self.node = self.tree.member(object.node, object.child, key);
        object.child = self.node;
        object.count += 1;
    }

    #[inline(always)]
    fn element(&mut self, array: &mut Container) {
        if array.count == 0 {
            array.child = self.tree.element(array.node);
        }
        self.node = array.child;
        array.count += 1;
    }

    #[inline(always)]
    fn literal(&mut self, literal: Literal, narrow: &[u8], span: Span) {
        match literal {
            Literal::String => self.string(narrow, span.start + 1..span.end - 1),
            Literal::Integer(value) => self.integer(value),
            Literal::Float(value) if number::is_plainly_carried(value, &narrow[span.clone()]) => self.double(value),
            Literal::Float(_) | Literal::Number => self.unusual_number(span),
            Literal::Boolean(value) => self.record(kind::BOOLEAN, Entry::Boolean, [value.into(), 0]),
            Literal::Null => self.record(kind::NULL, Entry::Null, [0, 0]),
        }
    }

    #[inline(always)]
    fn close(&mut self, container: Container, _: usize) {
        self.tree.node(container.node).kinds |= match container {
            Container { is_object: true, .. } => kind::OBJECT,
            Container { count: 0, .. } => kind::EMPTY_ARRAY,
            _ => kind::ARRAY,
        };
        self.reply.words[container.entry as usize + 1] = container.count;
    }
}
