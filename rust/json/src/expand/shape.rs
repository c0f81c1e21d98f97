//! Compiles a tree into Connect schemas, named and typed as Debezium's router does it.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Settings;
use super::names::{NameStyle, push_name};
use super::tape::fix;
use super::tree::{Kinds, Node, NodeId, ROOT, Tree, kind};
use crate::text;
use outbox_router_boundary::{Definition, Id, NO_ID, Reply, Scalar};

/// A struct's name is its whole path, so long keys deep down could cost far more than their text.
const NAME_ALLOWANCE: usize = 4 << 20;
const NAME_UNITS_PER_SIGNATURE_BYTE: usize = 16;
/// Connect would take a struct with such a name for a decimal, date or time.
const LOGICAL_NAMES: &str = "org.apache.kafka.connect.data.";

/// A larger shape is a map in disguise. It would share nothing, and looking would cost most of its time.
const MAX_SHARED_NODES: usize = 4096;

pub struct Shape {
    pub id: Id,
    pub schema: Option<Id>,
    /// For each node; empty if the tape is right as recorded.
    pub fixes: Box<[u8]>,
    /// Members of a schemaless value, each with the first that got the same name. Maps stay apart, so
    /// they collide only within one object.
    pub namesakes: Box<[(NodeId, NodeId)]>,
}

pub enum Unshaped {
    DuplicateKeys,
    KeyCollision,
}

type Paths = HashMap<NodeId, Vec<u16>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Scalar(Scalar),
    Decimal,
    Struct,
    Array,
}

pub fn compile(tree: &Tree, settings: &Settings, reply: &mut Reply) -> Result<Shape, Unshaped> {
    let compiler =
        Compiler { tree, settings, in_payload: in_payload(tree), shares: tree.nodes.len() <= MAX_SHARED_NODES };

    let typed = compiler.types().and_then(|types| Some((compiler.names(&types)?, types)));
    let namesakes = compiler.namesakes();
    if typed.is_some() && !namesakes.is_empty() {
        return Err(Unshaped::KeyCollision);
    }
    reply.set_sharing(compiler.shares);

    let (places, schema, types) = match typed {
        Some((names, types)) => {
            let (places, schema) = compiler.schemas(&types, &names, reply);
            (places, Some(schema), Some(types))
        }
        None => (compiler.ids().map(|id| compiler.field(id, 0, NO_ID, reply)).collect(), None, None),
    };
    let fixes: Box<[u8]> = compiler.ids().map(|id| compiler.fixes(id, types.as_ref().map(|types| types[id]))).collect();
    let id = reply.define_list(&[Definition::Shape as u32], &places);
    reply.set_sharing(true);
    Ok(Shape { id, schema, namesakes, fixes: if fixes.iter().any(|&bits| bits != 0) { fixes } else { Box::default() } })
}

/// For each node, whether it is inside the payload. The options leave what wraps that alone.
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
struct Compiler<'a> {
    tree: &'a Tree,
    settings: &'a Settings,
    in_payload: Vec<bool>,
    shares: bool,
}

impl Compiler<'_> {
    fn ids(&self) -> std::ops::Range<usize> {
        0..self.tree.nodes.len()
    }

    fn node(&self, id: usize) -> &Node {
        &self.tree.nodes[id]
    }

    fn is_member(&self, id: usize) -> bool {
        id != 0 && self.node(id).kinds & kind::ELEMENT == 0
    }

    fn push_name(&self, name: &mut impl Extend<u16>, id: usize) {
        let style = if self.in_payload[id] { self.settings.names } else { NameStyle::AsWritten };
        push_name(name, self.tree.key(id as NodeId), style);
    }

    /// The kinds of value that the options drop from this node.
    fn unwanted(&self, id: usize) -> Kinds {
        if self.is_member(id) && self.in_payload[id] { self.tree.dropped } else { 0 }
    }

    fn is_dropped(&self, id: usize) -> bool {
        self.node(id).kinds & kind::VALUES & !self.unwanted(id) == 0
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        self.ids().filter(|&id| self.is_member(id))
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
            _ => self.members().filter(|&id| !self.is_dropped(id)).filter_map(namesake).collect(),
        }
    }

    /// Without a name unless the node is a member that the options keep.
    fn field(&self, id: usize, index: usize, schema: Id, reply: &mut Reply) -> Id {
        if !self.is_member(id) || self.is_dropped(id) {
            return reply.nameless_field(index, schema);
        }
        let mut name = SmallVec::<[u16; 32]>::new();
        self.push_name(&mut name, id);
        reply.field(&name, index, schema)
    }

    /// Nothing if no schema fits.
    fn types(&self) -> Option<Vec<Type>> {
        let type_of = |id| {
            let values = self.node(id).kinds & kind::VALUES & !kind::NULL;
            let only = |kinds: Kinds| values & !kinds == 0;
            let is_nameless = self.is_member(id) && !self.is_dropped(id) && self.tree.key(id as NodeId).is_empty();
            Some(match values {
                _ if is_nameless || self.node(id).kinds & kind::SCHEMALESS != 0 => return None,
                0 => Type::Scalar(Scalar::Bytes),
                kind::BOOLEAN => Type::Scalar(Scalar::Boolean),
                kind::STRING => Type::Scalar(Scalar::String),
                kind::INT => Type::Scalar(Scalar::Int32),
                kind::OBJECT => Type::Struct,
                _ if only(kind::ARRAY | kind::EMPTY_ARRAY) => Type::Array,
                _ if only(kind::INT | kind::LONG | kind::WIDE) => Type::Scalar(Scalar::Int64),
                _ if only(kind::INT | kind::LONG | kind::DOUBLE) => Type::Scalar(Scalar::Float64),
                _ if values & kind::DECIMAL != 0
                    && only(kind::INT | kind::LONG | kind::WIDE | kind::DOUBLE | kind::DECIMAL) =>
                {
                    Type::Decimal
                }
                _ => return None,
            })
        };
        self.ids().map(type_of).collect()
    }

    /// The path of each container: dotted keys from the root's name, begun anew in an array of
    /// arrays. Nothing if the paths cannot be schema names.
    fn names(&self, types: &[Type]) -> Option<Paths> {
        let mut allowance = NAME_ALLOWANCE + NAME_UNITS_PER_SIGNATURE_BYTE * self.tree.signature().len();
        let mut paths = Paths::from([(ROOT, self.settings.root_name.clone())]);
        for id in self.ids().skip(1).filter(|&id| matches!(types[id], Type::Struct | Type::Array)) {
            let parent = paths.get(&self.node(id).parent).map(Vec::as_slice);
            let path = if self.is_member(id) {
                let prefix = parent.filter(|parent| !text::is_blank(parent));
                let mut path = prefix.map_or_else(Vec::new, |prefix| [prefix, &[b'.'.into()]].concat());
                self.push_name(&mut path, id);
                Some(path)
            } else {
                parent.filter(|_| types[id] == Type::Struct).map(<[u16]>::to_vec)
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

    /// The field that takes each node's values, and the root's schema.
    fn schemas(&self, types: &[Type], names: &Paths, reply: &mut Reply) -> (Vec<Id>, Id) {
        let mut schemas = vec![NO_ID; types.len()];
        let mut places = vec![NO_ID; types.len()];
        let mut uneven = vec![false; types.len()];
        let mut fields = Vec::new();
        for id in self.ids().rev() {
            let node = self.node(id);
            schemas[id] = match types[id] {
                Type::Scalar(scalar) => reply.scalar_schema(scalar),
                Type::Decimal => reply.define(&[Definition::Decimal as u32, node.scale.into()]),
                Type::Array => {
                    let element = match node.element {
                        ROOT => reply.scalar_schema(Scalar::String),
                        element => schemas[element as usize],
                    };
                    reply.define(&[Definition::Array as u32, element])
                }
                Type::Struct => {
                    fields.clear();
                    let members = self.tree.members(id as NodeId).map(|member| member as usize);
                    for member in members.filter(|&member| !self.is_dropped(member)) {
                        let named = self.field(member, fields.len(), schemas[member], reply);
                        // Values are put through fields without a name, which all shapes share and the CPU's cache keeps.
                        places[member] =
                            if self.shares { reply.nameless_field(fields.len(), schemas[member]) } else { named };
                        fields.push(named);
                        uneven[id] |= uneven[member] || self.differs_between_objects(member, types);
                    }
                    // Debezium's schema for elements is required where it had to merge theirs.
                    let required = uneven[id] && node.kinds & (kind::ELEMENT | kind::NULL) == kind::ELEMENT;
                    let name = names.get(&(id as NodeId)).map_or(NO_ID, |name| reply.pooled_text(name));
                    reply.struct_schema(name, !required, None, &fields)
                }
            };
            if !self.is_member(id) {
                places[id] = reply.nameless_field(0, schemas[id]);
            }
        }
        (places, schemas[0])
    }

    /// Whether objects taken one by one would not all get the same field for this member.
    fn differs_between_objects(&self, member: usize, types: &[Type]) -> bool {
        let node = self.node(member);
        let has = |kinds| node.kinds & kinds != 0;
        let empty_differs =
            self.settings.drop_empty_arrays || types[node.element as usize] != Type::Scalar(Scalar::String);
        has(kind::UNEVEN)
            || has(kind::NULL) && has(kind::VALUES & !kind::NULL)
            || has(kind::EMPTY_ARRAY) && has(kind::ARRAY) && empty_differs
    }

    /// `chosen` is the node's type, unless the value is schemaless.
    fn fixes(&self, id: usize, chosen: Option<Type>) -> u8 {
        let has = |kinds| self.node(id).kinds & kinds != 0;
        let when = |wanted: bool, bits: u8| if wanted { bits } else { 0 };

        match chosen {
            Some(Type::Scalar(Scalar::Int64)) => when(has(kind::INT), fix::TO_LONG),
            Some(Type::Scalar(Scalar::Float64)) => when(has(kind::INT | kind::LONG), fix::TO_DOUBLE),
            Some(Type::Decimal) => fix::TO_DECIMAL,
            Some(_) => when(self.is_dropped(id) && has(kind::EMPTY_ARRAY), fix::OMIT_EMPTY_ARRAY),
            None => {
                when(has(kind::DECIMAL), fix::DECIMAL_TO_TEXT)
                    | when(has(self.unwanted(id) & kind::NULL), fix::OMIT_NULL)
                    | when(has(self.unwanted(id) & kind::EMPTY_ARRAY), fix::OMIT_EMPTY_ARRAY)
            }
        }
    }
}
