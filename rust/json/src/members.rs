//! The members of a text's top-level object, each as the span of its value's own text.

use std::borrow::Cow;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;

use crate::narrowed::Narrowed;
use crate::reader::{Invalid, Literal, MAX_DEPTH, Reader, Visitor};
use crate::strings;
use crate::text::{self, Span};

pub struct Member<'a> {
    pub key: Cow<'a, [u16]>,
    pub value: Span,
}

pub struct Members<'a> {
    text: &'a [u16],
    spans: Vec<(Span, Span)>,
    depth: usize,
    is_object: bool,
}

impl<'a> Members<'a> {
    /// Checks the whole text. Nothing if it is JSON but no object.
    pub fn of(text: &'a [u16], reader: &mut Reader) -> Result<Option<Self>, Invalid> {
        Self::nested(text, MAX_DEPTH, reader)
    }

    pub fn nested(text: &'a [u16], max_depth: usize, reader: &mut Reader) -> Result<Option<Self>, Invalid> {
        let mut members = Self { text, spans: Vec::with_capacity(16), depth: 0, is_object: false };
        reader.visit(text, max_depth, &mut members)?;
        Ok(members.is_object.then_some(members))
    }

    pub fn contains(&self, name: &str) -> bool {
        let mut keys = self.spans.iter().map(|(key, _)| &self.text[key.clone()]);
        keys.any(|key| key.len() >= name.len() && text::equals(&strings::unescape(key), name))
    }

    /// Of duplicate keys the last value stands, in the place of the first.
    pub fn distinct(self) -> impl Iterator<Item = Member<'a>> {
        let members = self.spans.into_iter().map(|(key, value)| (strings::unescape(&self.text[key]), value));
        let by_key: IndexMap<_, _, DefaultHashBuilder> = members.collect();
        by_key.into_iter().map(|(key, value)| Member { key, value })
    }

    #[inline]
    fn value(&mut self, span: Span) {
        if self.depth == 1
            && let Some((_, value)) = self.spans.last_mut()
        {
            *value = span;
        }
    }
}

impl Visitor for Members<'_> {
    /// Where the container starts.
    type Frame = usize;

    fn restart(&mut self) {
        self.spans.clear();
        self.depth = 0;
    }

    #[inline]
    fn open(&mut self, is_object: bool, start: usize) -> usize {
        if self.depth == 0 {
            self.is_object = is_object;
        }
        self.depth += 1;
        start
    }

    #[inline]
    fn key(&mut self, _: &mut usize, _: &Narrowed, key: Span) {
        if self.depth == 1 {
            self.spans.push((key, 0..0));
        }
    }

    #[inline]
    fn literal(&mut self, _: Literal, _: &Narrowed, span: Span) {
        self.value(span);
    }

    #[inline]
    fn close(&mut self, &mut start: &mut usize, end: usize) {
        self.depth -= 1;
        self.value(start..end);
    }
}
