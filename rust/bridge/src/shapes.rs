//! An expansion's shape as Connect's schemas and fields.

use outbox_router_core::json::expand::{Position, Shape, StructType, Type};

use crate::codes::{Definition, Scalar};
use crate::objects::{Id, Objects, struct_definition};
use crate::reply::{NONE, Reply};

/// A larger shape is a map in disguise. It would share nothing, and looking would cost most of its time.
const MAX_SHARED_NODES: usize = 4096;
/// Short keys repeat even there, and a field for each would take many times their text.
const SHORT_NAME: usize = 2;

/// The ids of the shape's object and of its root's schema. They are defined on first use.
pub fn ids(shape: &Shape, objects: &mut Objects, reply: &mut Reply) -> (Id, Id) {
    let both = *shape.handle.get_or_init(|| {
        let shares = shape.positions().len() <= MAX_SHARED_NODES;
        let (id, schema) = Definer { shape, objects, reply, shares }.define();
        u64::from(id) << 32 | u64::from(schema)
    });
    ((both >> 32) as Id, both as Id)
}

struct Definer<'a> {
    shape: &'a Shape,
    objects: &'a mut Objects,
    reply: &'a mut Reply,
    shares: bool,
}

impl Definer<'_> {
    fn define(&mut self) -> (Id, Id) {
        let nodes = self.shape.positions().len();
        let (fields, schema) = match self.shape.types() {
            Some(types) => self.typed_fields(types),
            None => ((0..nodes).map(|node| self.field(node, 0, NONE)).collect(), NONE),
        };
        (self.object(&[&[Definition::Shape as u32, nodes as u32], &fields[..]].concat()), schema)
    }

    /// The field that takes each node's values, and the root's schema. Children come before their parents.
    fn typed_fields(&mut self, types: &[Type]) -> (Vec<Id>, Id) {
        let (mut schemas, mut fields) = (vec![NONE; types.len()], vec![NONE; types.len()]);
        for (node, of) in types.iter().enumerate().rev() {
            schemas[node] = match of {
                Type::Boolean => self.objects.scalar(Scalar::Boolean),
                Type::Int32 => self.objects.scalar(Scalar::Int32),
                Type::Int64 => self.objects.scalar(Scalar::Int64),
                Type::Float64 => self.objects.scalar(Scalar::Float64),
                Type::String => self.objects.scalar(Scalar::String),
                Type::Bytes => self.objects.scalar(Scalar::Bytes),
                Type::Timestamp => self.objects.scalar(Scalar::Timestamp),
                Type::Decimal { scale } => self.object(&[Definition::Decimal as u32, (*scale).into()]),
                Type::Array { element } => {
                    let element =
                        element.map_or_else(|| self.objects.scalar(Scalar::String), |node| schemas[node as usize]);
                    self.object(&[Definition::Array as u32, element])
                }
                Type::Struct(of) => self.struct_schema(of, &schemas, &mut fields),
            };
            if self.shape.positions()[node] == Position::Unnamed {
                fields[node] = self.field(node, 0, schemas[node]);
            }
        }
        (fields, schemas[0])
    }

    fn struct_schema(&mut self, of: &StructType, schemas: &[Id], fields: &mut [Id]) -> Id {
        let mut named = Vec::with_capacity(of.members.len());
        for (index, member) in of.members.iter().map(|&member| member as usize).enumerate() {
            named.push(self.field(member, index, schemas[member]));
            // Values are put through fields without a name, which all shapes share and the CPU's cache keeps.
            fields[member] = if self.shares { self.objects.field(NONE, index, schemas[member]) } else { named[index] };
        }
        let name = of.name.as_ref().map_or(NONE, |name| self.objects.text(name, self.reply));
        self.object(&struct_definition(name, !of.is_required, None, &named))
    }

    fn field(&mut self, node: usize, index: usize, schema: Id) -> Id {
        match self.shape.positions()[node] {
            Position::Unnamed | Position::Dropped => self.objects.field(NONE, index, schema),
            Position::Member if self.shares || schema == NONE && self.shape.name(node).len() <= SHORT_NAME => {
                let name = self.objects.text(self.shape.name(node), self.reply);
                self.objects.field(name, index, schema)
            }
            Position::Member => {
                let [offset, length] = self.objects.counted_text(self.shape.name(node), self.reply);
                self.objects.lone(&[Definition::LoneField as u32, offset, length, index as u32, schema])
            }
        }
    }

    fn object(&mut self, definition: &[u32]) -> Id {
        if self.shares { self.objects.shared(definition) } else { self.objects.lone(definition) }
    }
}
