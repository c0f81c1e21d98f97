//! JSON expansion. One pass writes the values to a tape and gathers a [`tree`] of the paths in the
//! text. The tree's signature names a [`shape`], whose schemas the shim builds once and keeps.

mod names;
mod number;
mod recorder;
mod shape;
mod tape;
mod tree;

use hashbrown::DefaultHashBuilder;
use indexmap::IndexMap;
pub use names::NameStyle;

use crate::{Invalid, Reader};
use outbox_router_boundary::{Id, Op, Reply};
use recorder::Recorder;
use shape::{Shape, Unshaped};
use tree::{Kinds, Tree, kind};

/// What becomes of a number that neither int64 nor a double can carry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inexact {
    String,
    Decimal,
    Double,
}

pub struct Settings {
    /// The name of the outermost struct's schema.
    pub root_name: Vec<u16>,
    pub drop_nulls: bool,
    pub drop_empty_arrays: bool,
    pub inexact: Inexact,
    pub names: NameStyle,
}

impl Settings {
    fn dropped_kinds(&self) -> Kinds {
        let nulls = if self.drop_nulls { kind::NULL } else { 0 };
        nulls | if self.drop_empty_arrays { kind::EMPTY_ARRAY } else { 0 }
    }
}

/// What a text is to the message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Payload,
    /// A payload that goes into an envelope, which takes one of the converter's levels.
    Enveloped,
    /// A CloudEvent, with the payload as its data.
    Event,
    /// An envelope whose first member is a payload for which no schema fits, with the length of its other members.
    Envelope {
        after_payload: usize,
    },
}

pub struct Expansion {
    pub shape: Id,
    /// Nothing for a schemaless value.
    pub schema: Option<Id>,
    /// Where the tape starts in the reply's words.
    pub tape: u32,
    /// The text that the tape refers to, if not the given one.
    pub rewritten: Option<Vec<u16>>,
}

pub enum Unexpanded {
    Invalid(Invalid),
    /// JSON, but neither an object nor an array.
    Scalar,
    KeyCollision,
}

#[derive(Default)]
pub struct Expander {
    tree: Tree,
    /// By their whole signature, never by its hash alone.
    shapes: IndexMap<Box<[u8]>, Shape, DefaultHashBuilder>,
    /// Events come in runs of one shape, and comparing with that spares the hash.
    latest: usize,
}

impl Expander {
    pub fn scratch_bytes(&self) -> usize {
        self.tree.bytes()
    }

    pub fn shrink(&mut self) {
        self.tree = Tree::default();
    }

    pub fn forget(&mut self) {
        self.shapes = IndexMap::default();
    }

    /// Writes the tape into the reply. On failure the reply's ops are as they were.
    pub fn expand(
        &mut self,
        text: &[u16],
        role: Role,
        settings: &Settings,
        reader: &mut Reader,
        reply: &mut Reply,
    ) -> Result<Expansion, Unexpanded> {
        let max_depth = crate::MAX_DEPTH - usize::from(role == Role::Enveloped);
        self.tree.dropped = settings.dropped_kinds();
        let after_payload = if let Role::Envelope { after_payload } = role { after_payload } else { 0 };
        let mark = reply.words.len();
        let mut rewritten: Option<Vec<u16>> = None;
        loop {
            let text = rewritten.as_deref().unwrap_or(text);
            reply.put([Op::Skip as u32]);
            let tape = reply.open_count();
            let mut recorder =
                Recorder::new(text, settings.inexact, text.len().saturating_sub(after_payload), &mut self.tree, reply);
            let failure = match reader.visit(text, max_depth, &mut recorder) {
                Err(invalid) => Unexpanded::Invalid(invalid),
                Ok(()) if !self.tree.is_container() => Unexpanded::Scalar,
                Ok(()) => match self.fit_shape(tape, role, settings, reply) {
                    Ok((shape, schema)) => {
                        reply.close_count(tape);
                        return Ok(Expansion { shape, schema, tape: tape as u32, rewritten });
                    }
                    Err(Unshaped::KeyCollision) => Unexpanded::KeyCollision,
                    Err(Unshaped::DuplicateKeys) => {
                        assert!(rewritten.is_none(), "one rewrite removes all duplicates");
                        reply.words.truncate(mark);
                        let distinct = crate::without_duplicate_keys(text, max_depth, reader);
                        rewritten = Some(distinct.map_err(Unexpanded::Invalid)?);
                        continue;
                    }
                },
            };
            reply.words.truncate(mark);
            return Err(failure);
        }
    }

    fn fit_shape(
        &mut self,
        tape: usize,
        role: Role,
        settings: &Settings,
        reply: &mut Reply,
    ) -> Result<(Id, Option<Id>), Unshaped> {
        if self.tree.has_duplicate_keys {
            return Err(Unshaped::DuplicateKeys);
        }
        if settings.inexact == Inexact::Decimal {
            tape::measure_decimals(reply, tape, &mut self.tree);
        }
        self.tree.seal(match role {
            Role::Payload | Role::Enveloped => 0,
            Role::Event => kind::EVENT,
            Role::Envelope { .. } => kind::ENVELOPE | kind::SCHEMALESS,
        });
        let signature = self.tree.signature();
        if self.shapes.get_index(self.latest).is_none_or(|(latest, _)| **latest != *signature) {
            self.latest = match self.shapes.get_index_of(signature) {
                Some(index) => index,
                None => self.add_shape(settings, reply)?,
            };
        }
        let shape = &self.shapes[self.latest];
        if !shape.fixes.is_empty() {
            tape::fix(reply, tape, &shape.fixes, &self.tree);
        }
        if !shape.namesakes.is_empty() && tape::has_collision(reply, tape, &self.tree, &shape.namesakes) {
            return Err(Unshaped::KeyCollision);
        }
        Ok((shape.id, shape.schema))
    }

    #[inline(never)]
    fn add_shape(&mut self, settings: &Settings, reply: &mut Reply) -> Result<usize, Unshaped> {
        if self.tree.find_duplicate_keys() {
            return Err(Unshaped::DuplicateKeys);
        }
        let shape = shape::compile(&self.tree, settings, reply)?;
        let signature = self.tree.signature();
        reply.charge(signature.len() + shape.fixes.len() + size_of_val(&*shape.namesakes));
        Ok(self.shapes.insert_full(signature.into(), shape).0)
    }
}
