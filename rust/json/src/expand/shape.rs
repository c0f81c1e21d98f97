//! What all texts with the same paths and types have in common: a node for each path, with its field
//! name and its type. Node 0 is the root, and a parent comes before its children.

use std::sync::OnceLock;

#[derive(Debug)]
pub struct Shape {
    pub(super) positions: Box<[Position]>,
    /// Empty for a schemaless value.
    pub(super) types: Box<[Type]>,
    /// The nodes' names, end to end, and where each ends.
    pub(super) names: Box<[u16]>,
    pub(super) name_ends: Box<[u32]>,
    /// For each node; empty if the tape is right as recorded.
    pub(super) fixes: Box<[u8]>,
    /// Members of a schemaless value, each with the first that got the same name. Maps stay apart, so
    /// they collide only within one object.
    pub(super) namesakes: Box<[(u32, u32)]>,
    /// Free for the caller to note what it has built for this shape.
    pub handle: OnceLock<u64>,
}

/// Where a node's values stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// The whole value, or the elements of an array.
    Unnamed,
    Member,
    /// A member that the settings leave out.
    Dropped,
}

/// Every type is optional, unless a struct says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Boolean,
    Int32,
    Int64,
    Float64,
    String,
    /// Also of a node of JSON that is only ever null.
    Bytes,
    Timestamp,
    Decimal {
        scale: u16,
    },
    /// An array that is only ever empty has no node for its elements, and counts as one of strings.
    Array {
        element: Option<u32>,
    },
    Struct(Box<StructType>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StructType {
    pub name: Option<Vec<u16>>,
    pub is_required: bool,
    /// The nodes of its fields.
    pub members: Vec<u32>,
}

impl Shape {
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// For each node, unless no schema fits the value.
    pub fn types(&self) -> Option<&[Type]> {
        (!self.types.is_empty()).then_some(&self.types)
    }

    pub fn is_member(&self, node: usize) -> bool {
        self.positions[node] == Position::Member
    }

    pub fn is_dropped(&self, node: usize) -> bool {
        self.positions[node] == Position::Dropped
    }

    /// Empty unless the node is a [`Position::Member`].
    pub fn name(&self, node: usize) -> &[u16] {
        let start = node.checked_sub(1).map_or(0, |previous| self.name_ends[previous]);
        &self.names[start as usize..self.name_ends[node] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        let of_struct = |of: &StructType| {
            size_of::<StructType>() + size_of_val(&*of.members) + of.name.as_deref().map_or(0, size_of_val)
        };
        let structs = self.types.iter().map(|of| if let Type::Struct(of) = of { of_struct(of) } else { 0 });
        let slices = size_of_val(&*self.types) + size_of_val(&*self.names) + size_of_val(&*self.name_ends);
        2 * size_of::<Self>()
            + self.positions.len()
            + self.fixes.len()
            + size_of_val(&*self.namesakes)
            + slices
            + structs.sum::<usize>()
    }
}
