//! The visitor that writes the tape and grows the tree.

use super::number::{self, Number};
use super::tree::{Key, Kinds, NodeId, Place, ROOT, Tree, kind};
use super::{Inexact, names, tape};
use crate::text;
use crate::{Literal, Narrowed, Span, Visitor, escapes};
use outbox_router_boundary::{Entry, Reply};

pub struct Recorder<'a> {
    text: &'a [u16],
    inexact: Inexact,
    /// Numbers from here on are an envelope's columns, which are never rounded.
    payload_end: usize,
    tree: &'a mut Tree,
    reply: &'a mut Reply,
    tape_start: usize,
    /// The node of the value that comes next.
    node: NodeId,
    /// How many of the text's escapes lie behind.
    escapes_passed: usize,
    /// Where the next hidden unit is. Searching ahead spares most keys a search of their own.
    next_hidden: usize,
    key_scratch: Vec<u8>,
}

pub struct Container {
    node: NodeId,
    element: NodeId,
    place: Place,
    count: u32,
    /// Where its entry is in the reply's words.
    entry: u32,
    is_object: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(
        text: &'a [u16],
        inexact: Inexact,
        payload_end: usize,
        tree: &'a mut Tree,
        reply: &'a mut Reply,
    ) -> Self {
        let tape_start = reply.words.len();
        Self {
            text,
            inexact,
            payload_end,
            tree,
            reply,
            tape_start,
            node: ROOT,
            escapes_passed: 0,
            next_hidden: 0,
            key_scratch: Vec::new(),
        }
    }

    #[inline(always)]
    fn record(&mut self, kinds: Kinds, entry: Entry, data: [u32; 2]) {
        self.tree.node(self.node).kinds |= kinds;
        self.reply.put([tape::head(entry, self.node), data[0], data[1]]);
    }

    #[inline(always)]
    fn string(&mut self, narrowed: &Narrowed, inside: Span) {
        if narrowed.escapes.get(self.escapes_passed).is_none_or(|escape| escape.start as usize >= inside.end) {
            return self.record(kind::STRING, Entry::Slice, [inside.start as u32, inside.end as u32]);
        }
        let offset = self.resolve(narrowed, inside);
        self.record(kind::STRING, Entry::Text, [offset as u32, (self.reply.chars.len() - offset) as u32]);
    }

    /// Appends a string's value to the reply's chars, and gives its offset there.
    #[inline(never)]
    fn resolve(&mut self, narrowed: &Narrowed, inside: Span) -> usize {
        let offset = self.reply.chars.len();
        let mut ahead = &narrowed.escapes[self.escapes_passed..];
        escapes::resolve(&mut self.reply.chars, self.text, inside, &mut ahead);
        self.escapes_passed = narrowed.escapes.len() - ahead.len();
        offset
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

    /// A double may yet become a decimal, which must have the value of the text.
    #[inline(always)]
    fn carried_double(&mut self, value: f64, text: &[u8]) {
        if self.inexact == Inexact::Decimal
            && let Some(digits) = number::other_than_shortest(value, text)
        {
            self.tree.spellings.insert((self.reply.words.len() - self.tape_start) / 3, digits);
        }
        self.double(value);
    }

    #[cold]
    fn unusual_number(&mut self, span: Span) {
        let digits = text::string(&self.text[span.clone()]);
        let inexact = if span.start < self.payload_end { self.inexact } else { Inexact::String };
        match (number::read(&digits), inexact) {
            (Number::Integer(value), _) => self.integer(value),
            (Number::Double(value), _) => self.carried_double(value, digits.as_bytes()),
            (Number::Inexact(value), Inexact::Double) => self.double(value),
            (Number::Inexact(_), Inexact::Decimal) if number::fits_decimal(&digits) => {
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
        (self.node, self.escapes_passed, self.next_hidden) = (ROOT, 0, 0);
    }

    #[inline(always)]
    fn open(&mut self, is_object: bool, _: usize) -> Container {
        let entry = self.reply.words.len() as u32;
        if is_object {
            self.tree.count_object(self.node);
        }
        self.reply.put([tape::head(if is_object { Entry::Object } else { Entry::Array }, self.node), 0, 0]);
        Container { node: self.node, element: ROOT, place: Place::default(), count: 0, entry, is_object }
    }

    #[inline(always)]
    fn key(&mut self, object: &mut Container, narrowed: &Narrowed, key: Span) {
        let narrow = narrowed.bytes();
        if self.next_hidden < key.start {
            self.next_hidden = narrowed.next_hidden(key.start);
        }
        let key = if self.next_hidden >= key.end {
            Key { onward: &narrow[key.start..], length: key.len() }
        } else {
            let offset = self.resolve(narrowed, key);
            names::pack(&self.reply.chars[offset..], &mut self.key_scratch);
            self.reply.chars.truncate(offset);
            Key { onward: &self.key_scratch, length: self.key_scratch.len() }
        };
        self.node = self.tree.member(object.node, &mut object.place, key);
        object.count += 1;
    }

    #[inline(always)]
    fn element(&mut self, array: &mut Container) {
        if array.count == 0 {
            array.element = self.tree.element(array.node);
        }
        self.node = array.element;
        array.count += 1;
    }

    #[inline(always)]
    fn literal(&mut self, literal: Literal, narrowed: &Narrowed, span: Span) {
        match literal {
            Literal::String => self.string(narrowed, span.start + 1..span.end - 1),
            Literal::Integer(value) => self.integer(value),
            Literal::Float(value) if number::is_plainly_carried(value, &narrowed.bytes()[span.clone()]) => {
                self.carried_double(value, &narrowed.bytes()[span])
            }
            Literal::Float(_) | Literal::Number => self.unusual_number(span),
            Literal::Boolean(value) => self.record(kind::BOOLEAN, Entry::Boolean, [value.into(), 0]),
            Literal::Null => self.record(kind::NULL, Entry::Null, [0, 0]),
        }
    }

    #[inline(always)]
    fn close(&mut self, container: &mut Container, _: usize) {
        self.tree.node(container.node).kinds |= match container {
            Container { is_object: true, .. } => kind::OBJECT,
            Container { count: 0, .. } => kind::EMPTY_ARRAY,
            _ => kind::ARRAY,
        };
        self.reply.words[container.entry as usize + 1] = container.count;
    }
}
