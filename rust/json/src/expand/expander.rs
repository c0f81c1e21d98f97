//! Expands one text after another, and remembers their shapes.

use std::sync::Arc;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;

use super::fixes;
use super::inference::{self, KeyCollision};
use super::length::json_length;
use super::recorder::Recorder;
use super::settings::{Inexact, Role, Settings};
use super::shape::Shape;
use super::tape::Tape;
use super::tree::{Kinds, Tree, kind};
use crate::duplicates::without_duplicate_keys;
use crate::reader::{Dialect, Invalid, MAX_DEPTH, Reader};
use crate::text;

/// As JSON, a value with a schema is at most twice its text and this.
const GROWTH_ALLOWANCE: usize = 64 << 10;
/// A larger shape will hardly come again. Its memory is given back before the caller builds the value.
const MAX_KEPT_NODES: usize = 50_000;

#[derive(Debug)]
pub struct Expansion {
    pub shape: Arc<Shape>,
    pub tape: Tape,
    /// Roughly the bytes that the schema adds to the value as JSON: nulls for absent members, and zeros for a common scale.
    pub padding: usize,
    /// The text that the tape's slices refer to, if not the given one.
    pub rewritten: Option<Vec<u16>>,
}

#[derive(Debug)]
pub enum Unexpanded {
    Invalid(Invalid),
    /// JSON, but neither an object nor an array.
    Scalar,
    /// Two keys would get one field name.
    KeyCollision,
}

pub struct Expander {
    settings: Settings,
    /// The name of the outermost struct's schema.
    root_name: Vec<u16>,
    tree: Tree,
    /// By their whole signature, never by its hash alone.
    shapes: IndexMap<Box<[u8]>, Arc<Shape>, DefaultHashBuilder>,
    /// The most that the shapes and the tree have held.
    shape_bytes: usize,
    tree_bytes: usize,
    /// Events come in runs of one shape, and comparing with that spares the hash.
    latest: usize,
}

impl Expansion {
    /// The value's length in bytes as `JsonConverter` writes it. `source` is the text that the tape refers to.
    pub fn json_length(&self, source: &[u16]) -> usize {
        json_length(&self.shape, &self.tape, source)
    }
}

impl Expander {
    pub fn new(settings: Settings, root_name: &str) -> Self {
        let nulls = if settings.drop_nulls { kind::NULL } else { 0 };
        let tree = Tree::new(nulls | if settings.drop_empty_arrays { kind::EMPTY_ARRAY } else { 0 });
        let root_name = text::utf16(root_name);
        Self { settings, root_name, tree, shapes: IndexMap::default(), shape_bytes: 0, tree_bytes: 0, latest: 0 }
    }

    /// At least the memory that is kept from one text to the next. It never shrinks.
    pub fn kept_bytes(&self) -> usize {
        self.tree_bytes + self.shape_bytes
    }

    /// Names the outermost struct's schema from here on.
    pub fn set_root_name(&mut self, name: &str) {
        if !text::equals(&self.root_name, name) {
            self.root_name = text::utf16(name);
            self.shapes.clear();
        }
    }

    pub fn expand(&mut self, text: &[u16], role: Role, reader: &mut Reader) -> Result<Expansion, Unexpanded> {
        self.expand_in(Dialect::Json, text, role, reader)
    }

    pub fn expand_in(
        &mut self,
        dialect: Dialect,
        text: &[u16],
        role: Role,
        reader: &mut Reader,
    ) -> Result<Expansion, Unexpanded> {
        if let Some(expansion) = self.expand_bounded(dialect, text, role, reader)? {
            return Ok(expansion);
        }
        let rewritten = without_duplicate_keys(dialect, text, max_depth(role), reader).map_err(Unexpanded::Invalid)?;
        let expansion =
            self.expand_bounded(dialect, &rewritten, role, reader)?.expect("one rewrite removes all duplicates");
        Ok(Expansion { rewritten: Some(rewritten), ..expansion })
    }

    /// Does without a schema where that would blow the value up. Nothing for a text that has a key twice in one object.
    fn expand_bounded(
        &mut self,
        dialect: Dialect,
        text: &[u16],
        role: Role,
        reader: &mut Reader,
    ) -> Result<Option<Expansion>, Unexpanded> {
        // No character becomes more than an escape of six bytes.
        let may_be_large = |expansion: &Expansion| 6 * (text.len() + expansion.padding) > GROWTH_ALLOWANCE;
        let padded = match self.expand_once(dialect, text, role, 0, reader)? {
            Some(expansion) if expansion.padding > 0 && may_be_large(&expansion) => expansion,
            other => return Ok(other),
        };
        let (length, text_length) = (padded.json_length(text), text::utf8_length(text));
        let bound = 2 * text_length + GROWTH_ALLOWANCE;
        if length <= bound {
            return Ok(Some(padded));
        }
        let bare = self.expand_once(dialect, text, role, kind::SCHEMALESS, reader)?.expect("the keys were distinct");
        // The converter's own spelling, such as 1000000.0 for 1e6, may pass the bound with or without a schema.
        let bare_length = bare.json_length(text);
        let is_no_gain = bare_length > bound && length <= bare_length + text_length + GROWTH_ALLOWANCE;
        Ok(Some(if is_no_gain { padded } else { bare }))
    }

    /// `root` is bits for the tree's root.
    fn expand_once(
        &mut self,
        dialect: Dialect,
        text: &[u16],
        role: Role,
        root: Kinds,
        reader: &mut Reader,
    ) -> Result<Option<Expansion>, Unexpanded> {
        let after_payload = if let Role::Envelope { after_payload } = role { after_payload } else { 0 };
        let payload_end = text.len().saturating_sub(after_payload);
        let mut recorder = Recorder::new(dialect, text, self.settings.inexact, payload_end, &mut self.tree);
        let read = reader.visit_in(dialect, text, max_depth(role), &mut recorder);
        let mut tape = recorder.tape;
        self.tree_bytes = self.tree_bytes.max(self.tree.bytes());
        read.map_err(Unexpanded::Invalid)?;
        if !self.tree.is_container() {
            return Err(Unexpanded::Scalar);
        }
        if self.tree.has_duplicate_keys {
            return Ok(None);
        }
        let zeros =
            if self.settings.inexact == Inexact::Decimal { fixes::measure_decimals(&tape, &mut self.tree) } else { 0 };
        let bson = if dialect == Dialect::Extended { kind::BSON } else { 0 };
        let nulls = self.tree.seal(
            root | bson
                | match role {
                    Role::Payload | Role::Enveloped => 0,
                    Role::Event => kind::EVENT,
                    Role::Envelope { .. } => kind::ENVELOPE | kind::SCHEMALESS,
                },
        );
        self.latest = match self.known_shape() {
            Some(index) => index,
            None if self.tree.find_duplicate_keys() => return Ok(None),
            None => self.add_shape().map_err(|KeyCollision| Unexpanded::KeyCollision)?,
        };
        let shape = &self.shapes[self.latest];
        if !shape.fixes.is_empty() {
            fixes::apply(&mut tape, &shape.fixes, &self.tree);
        }
        if !shape.namesakes.is_empty() && fixes::has_collision(&tape, &self.tree, &shape.namesakes) {
            return Err(Unexpanded::KeyCollision);
        }
        let padding = if shape.types().is_some() { nulls + zeros } else { 0 };
        let expansion = Expansion { shape: Arc::clone(shape), tape, padding, rewritten: None };
        if self.tree.nodes.len() > MAX_KEPT_NODES {
            self.tree = Tree::new(self.tree.dropped);
            self.shapes.swap_remove_index(self.latest);
        }
        Ok(Some(expansion))
    }

    fn known_shape(&self) -> Option<usize> {
        match self.shapes.get_index(self.latest) {
            Some((latest, _)) if **latest == *self.tree.signature() => Some(self.latest),
            _ => self.shapes.get_index_of(self.tree.signature()),
        }
    }

    #[inline(never)]
    fn add_shape(&mut self) -> Result<usize, KeyCollision> {
        let shape = inference::infer(&self.tree, &self.settings, &self.root_name)?;
        let signature = self.tree.signature();
        self.shape_bytes += signature.len() + shape.bytes();
        Ok(self.shapes.insert_full(signature.into(), Arc::new(shape)).0)
    }
}

fn max_depth(role: Role) -> usize {
    MAX_DEPTH - usize::from(role == Role::Enveloped)
}
