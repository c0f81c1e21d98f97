//! Infers a tree's shape, with schemas named and typed as Debezium's router does it.

use std::sync::OnceLock;

use hashbrown::HashMap;

use super::fixes;
use super::names::push_name;
use super::settings::{NameStyle, Settings};
use super::shape::{Position, Shape, StructType, Type};
use super::tree::{Kinds, Node, NodeId, ROOT, Tree, kind};
use crate::text;

/// A struct's name is its whole path, so long keys deep down could cost far more than their text.
const NAME_ALLOWANCE: usize = 1 << 20;
/// A larger schema is a map in disguise.
const MAX_FIELDS: usize = 10_000;
/// `JsonConverter` cannot write a schema of 500 levels.
const MAX_LEVELS: u16 = 200;
/// Connect would take a struct with such a name for a decimal, date or time.
const LOGICAL_NAMES: &str = "org.apache.kafka.connect.data.";
const REGEX_NAME: &str = "io.debezium.mongodb.regex";

pub struct KeyCollision;

type Paths = HashMap<NodeId, Vec<u16>>;

pub fn infer(tree: &Tree, settings: &Settings, root_name: &[u16]) -> Result<Shape, KeyCollision> {
    let inference = Inference { tree, settings, in_payload: in_payload(tree) };
    let types = inference.schema(root_name);
    let namesakes = inference.namesakes();
    if types.is_some() && !namesakes.is_empty() {
        return Err(KeyCollision);
    }
    let positions: Box<[_]> = inference.ids().map(|id| inference.position(id)).collect();
    let mut names = Vec::new();
    let name_end = |id: usize| {
        if positions[id] == Position::Member {
            inference.push_name(&mut names, id);
        }
        names.len() as u32
    };
    let name_ends = inference.ids().map(name_end).collect();
    let fixes: Box<[_]> =
        inference.ids().map(|id| inference.fixes(id, types.as_ref().map(|types| &types[id]))).collect();
    Ok(Shape {
        positions,
        types: types.unwrap_or_default().into(),
        names: names.into(),
        name_ends,
        fixes: if fixes.iter().any(|&bits| bits != 0) { fixes } else { Box::default() },
        namesakes,
        handle: OnceLock::new(),
    })
}

/// For each node, whether it is inside the payload. The settings leave what wraps that alone.
fn in_payload(tree: &Tree) -> Vec<bool> {
    let holds_payload = |id: NodeId| match tree.nodes[0].kinds & (kind::EVENT | kind::ENVELOPE) {
        kind::EVENT => id != ROOT,
        kind::ENVELOPE => id == tree.nodes[0].first_member,
        _ => true,
    };
    let mut inside = vec![false; tree.nodes.len()];
    for (id, node) in tree.nodes.iter().enumerate() {
        inside[id] = inside[node.parent as usize] || holds_payload(node.parent);
    }
    inside
}

/// Works in passes over the nodes, where parents come before children, since recursion could
/// overrun the stack of a JVM thread.
struct Inference<'a> {
    tree: &'a Tree,
    settings: &'a Settings,
    in_payload: Vec<bool>,
}

impl Inference<'_> {
    fn ids(&self) -> std::ops::Range<usize> {
        0..self.tree.nodes.len()
    }

    fn node(&self, id: usize) -> &Node {
        &self.tree.nodes[id]
    }

    fn is_member(&self, id: usize) -> bool {
        id != 0 && self.node(id).kinds & kind::ELEMENT == 0
    }

    fn position(&self, id: usize) -> Position {
        if !self.is_member(id) {
            Position::Unnamed
        } else if self.node(id).kinds & kind::VALUES & !self.unwanted(id) == 0 {
            Position::Dropped
        } else {
            Position::Member
        }
    }

    fn push_name(&self, name: &mut Vec<u16>, id: usize) {
        let style = if self.in_payload[id] { self.settings.names } else { NameStyle::AsWritten };
        push_name(name, self.tree.key(id as NodeId), style);
    }

    /// The kinds of value that the settings drop from this node.
    fn unwanted(&self, id: usize) -> Kinds {
        if self.is_member(id) && self.in_payload[id] { self.tree.dropped } else { 0 }
    }

    fn namesakes(&self) -> Box<[(NodeId, NodeId)]> {
        let mut firsts = HashMap::new();
        let namesake = |id| {
            let mut name = Vec::new();
            self.push_name(&mut name, id);
            let first = *firsts.entry((self.node(id).parent, name)).or_insert(id);
            (first != id).then_some((id as NodeId, first as NodeId))
        };
        match self.settings.names {
            NameStyle::AsWritten => Box::default(),
            _ => self.ids().filter(|&id| self.position(id) == Position::Member).filter_map(namesake).collect(),
        }
    }

    /// The type of each node. Nothing if no schema fits.
    fn schema(&self, root_name: &[u16]) -> Option<Vec<Type>> {
        if self.is_too_large_for_a_schema() {
            return None;
        }
        let mut types = self.ids().map(|id| self.type_of(id)).collect::<Option<Vec<_>>>()?;
        let mut paths = self.paths(&types, root_name)?;
        let mut uneven = vec![false; types.len()];
        for id in self.ids().rev().filter(|&id| self.node(id).kinds & kind::OBJECT != 0) {
            let mut members = Vec::from_iter(self.tree.members(id as NodeId));
            members.retain(|&member| self.position(member as usize) == Position::Member);
            let differs =
                |&member: &NodeId| uneven[member as usize] || self.differs_between_objects(member as usize, &types);
            uneven[id] = members.iter().any(differs);
            if let Type::Struct(of) = &mut types[id] {
                // Debezium's schema for elements is required where it had to merge theirs.
                of.is_required = uneven[id] && self.node(id).kinds & (kind::ELEMENT | kind::NULL) == kind::ELEMENT;
                (of.name, of.members) = (paths.remove(&(id as NodeId)), members);
                if self.is_bson() {
                    self.adapt_to_mongodb(id, of);
                }
            }
        }
        Some(types)
    }

    fn is_too_large_for_a_schema(&self) -> bool {
        let mut levels = vec![0; self.tree.nodes.len()];
        let is_too_deep = |id: usize| {
            let is_container = self.node(id).kinds & (kind::OBJECT | kind::ARRAY | kind::EMPTY_ARRAY) != 0;
            levels[id] = levels[self.node(id).parent as usize] + u16::from(is_container);
            levels[id] > MAX_LEVELS
        };
        self.ids().filter(|&id| self.position(id) == Position::Member).nth(MAX_FIELDS).is_some()
            || self.ids().any(is_too_deep)
    }

    fn is_bson(&self) -> bool {
        self.node(0).kinds & kind::BSON != 0
    }

    /// Where Debezium's router for MongoDB differs from that for tables.
    fn adapt_to_mongodb(&self, id: usize, of: &mut StructType) {
        of.is_required = false;
        if self.node(id).kinds & kind::REGEX != 0 {
            of.name = Some(text::utf16(REGEX_NAME));
        } else if of.members.is_empty() {
            of.name = None;
        }
    }

    /// A struct is left blank.
    fn type_of(&self, id: usize) -> Option<Type> {
        let node = self.node(id);
        let values = node.kinds & kind::VALUES & !kind::NULL;
        let only = |kinds: Kinds| values & !kinds == 0;
        let is_nameless = self.tree.key(id as NodeId).is_empty() && self.position(id) == Position::Member;
        Some(match values {
            _ if is_nameless || node.kinds & kind::SCHEMALESS != 0 => return None,
            0 if self.is_bson() => Type::String,
            0 | kind::BYTES => Type::Bytes,
            kind::DATE => Type::Timestamp,
            kind::BOOLEAN => Type::Boolean,
            kind::STRING => Type::String,
            kind::INT => Type::Int32,
            kind::OBJECT => Type::Struct(Box::default()),
            _ if only(kind::ARRAY | kind::EMPTY_ARRAY) => {
                Type::Array { element: Some(node.element).filter(|&element| element != ROOT) }
            }
            _ if only(kind::INT | kind::LONG | kind::WIDE) => Type::Int64,
            _ if only(kind::INT | kind::LONG | kind::DOUBLE) => Type::Float64,
            _ if values & kind::DECIMAL != 0
                && only(kind::INT | kind::LONG | kind::WIDE | kind::DOUBLE | kind::DECIMAL) =>
            {
                Type::Decimal { scale: node.scale }
            }
            _ => return None,
        })
    }

    /// The path of each container: dotted keys from the root's name, begun anew in an array of
    /// arrays. Nothing if the paths cannot be schema names.
    fn paths(&self, types: &[Type], root_name: &[u16]) -> Option<Paths> {
        let mut allowance = NAME_ALLOWANCE + self.tree.signature().len();
        // Debezium's router for MongoDB joins a key to a missing name all the same.
        let unnamed = self.is_bson().then(|| text::utf16("null"));
        let mut paths = Paths::from([(ROOT, root_name.to_vec())]);
        for id in self.ids().skip(1).filter(|&id| matches!(types[id], Type::Struct(_) | Type::Array { .. })) {
            let parent = paths.get(&self.node(id).parent).map(Vec::as_slice);
            let path = if self.is_member(id) {
                let prefix = parent.or(unnamed.as_deref()).filter(|parent| !text::is_blank(parent));
                let mut path = prefix.map_or_else(Vec::new, |prefix| [prefix, &[b'.'.into()]].concat());
                self.push_name(&mut path, id);
                Some(path)
            } else {
                parent.filter(|_| matches!(types[id], Type::Struct(_))).map(<[u16]>::to_vec)
            };
            if let Some(path) = path {
                allowance = allowance.checked_sub(path.len())?;
                if path.get(..LOGICAL_NAMES.len()).is_some_and(|start| text::equals(start, LOGICAL_NAMES)) {
                    return None;
                }
                paths.insert(id as NodeId, path);
            }
        }
        Some(paths)
    }

    /// Whether objects taken one by one would not all get the same field for this member.
    fn differs_between_objects(&self, member: usize, types: &[Type]) -> bool {
        let node = self.node(member);
        let has = |kinds| node.kinds & kinds != 0;
        let empty_differs = self.settings.drop_empty_arrays || types[node.element as usize] != Type::String;
        has(kind::UNEVEN)
            || has(kind::NULL) && has(kind::VALUES & !kind::NULL)
            || has(kind::EMPTY_ARRAY) && has(kind::ARRAY) && empty_differs
    }

    /// `chosen` is the node's type, unless the value is schemaless.
    fn fixes(&self, id: usize, chosen: Option<&Type>) -> u8 {
        let has = |kinds| self.node(id).kinds & kinds != 0;
        let when = |wanted: bool, bits: u8| if wanted { bits } else { 0 };
        match chosen {
            Some(Type::Int64) => when(has(kind::INT), fixes::TO_LONG),
            Some(Type::Float64) => when(has(kind::INT | kind::LONG), fixes::TO_DOUBLE),
            Some(Type::Decimal { .. }) => fixes::TO_DECIMAL,
            Some(_) => when(has(kind::EMPTY_ARRAY) && self.position(id) == Position::Dropped, fixes::OMIT_EMPTY_ARRAY),
            None => {
                when(has(kind::DECIMAL), fixes::DECIMAL_TO_TEXT)
                    | when(has(kind::DATE), fixes::DATE_TO_LONG)
                    | when(has(self.unwanted(id) & kind::NULL), fixes::OMIT_NULL)
                    | when(has(self.unwanted(id) & kind::EMPTY_ARRAY), fixes::OMIT_EMPTY_ARRAY)
            }
        }
    }
}
