//! The Java objects that the shim keeps between records: names, fields and schemas. Equal definitions
//! share one object, so shapes share their parts.

use hashbrown::HashMap;
use outbox_router_core::{Name, text};

use crate::codes::{Definition, Scalar};
use crate::reply::Reply;

pub type Id = u32;

/// What an object, and each word of its definition, is taken to cost on both sides together.
const OBJECT_BYTES: usize = 160;
const STRUCT_WORD_BYTES: usize = 52;
const WORD_BYTES: usize = 8;

#[derive(Default)]
pub struct Objects {
    /// Definitions that the shim has not yet seen.
    pub unsent: Vec<u32>,
    /// An estimate of the memory that all objects hold.
    pub bytes: usize,
    count: Id,
    texts: HashMap<Box<[u16]>, Id>,
    shared: HashMap<Vec<u32>, Id>,
    scalars: [Option<Id>; 8],
}

impl Objects {
    /// The object for a [`Definition`] with its words, which is an earlier one if that is equal.
    pub fn shared(&mut self, definition: &[u32]) -> Id {
        let id = *self.shared.entry_ref(definition).or_insert(self.count);
        if id == self.count { self.lone(definition) } else { id }
    }

    /// A new object, which is neither looked for nor remembered.
    pub fn lone(&mut self, definition: &[u32]) -> Id {
        let word_bytes = if definition[0] == Definition::Struct as u32 { STRUCT_WORD_BYTES } else { WORD_BYTES };
        self.bytes += OBJECT_BYTES + definition.len() * word_bytes;
        self.unsent.extend_from_slice(definition);
        self.count += 1;
        self.count - 1
    }

    pub fn text(&mut self, units: &[u16], reply: &mut Reply) -> Id {
        if let Some(&id) = self.texts.get(units) {
            return id;
        }
        let [offset, length] = self.counted_text(units, reply);
        let id = self.lone(&[Definition::Text as u32, offset, length]);
        self.texts.insert(units.into(), id);
        id
    }

    /// Stores a text that an object will keep.
    pub fn counted_text(&mut self, units: &[u16], reply: &mut Reply) -> [u32; 2] {
        self.bytes += 2 * size_of_val(units);
        reply.store(units)
    }

    /// For a name that outlives the record.
    pub fn name(&mut self, name: &Name, reply: &mut Reply) -> Id {
        *name.handle.get_or_init(|| self.text(&text::utf16(name.text()), reply))
    }

    pub fn scalar(&mut self, scalar: Scalar) -> Id {
        if let Some(id) = self.scalars[scalar as usize] {
            return id;
        }
        let id = self.lone(&[Definition::Scalar as u32, scalar as u32]);
        *self.scalars[scalar as usize].insert(id)
    }

    pub fn field(&mut self, name: Id, index: usize, schema: Id) -> Id {
        self.shared(&[Definition::Field as u32, name, index as u32, schema])
    }
}

pub fn struct_definition(name: Id, is_optional: bool, version: Option<i32>, fields: &[Id]) -> Vec<u32> {
    let (has_version, version) = (version.is_some().into(), version.unwrap_or(0) as u32);
    [&[Definition::Struct as u32, name, is_optional.into(), has_version, version, fields.len() as u32], fields].concat()
}
