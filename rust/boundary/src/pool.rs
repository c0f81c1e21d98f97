//! Objects that the shim keeps between records. Equal definitions share one id, so shapes share
//! their names, fields and schemas.

use hashbrown::HashMap;

use crate::{Definition, Reply, Scalar};

pub type Id = u32;
pub const NO_ID: Id = u32::MAX;

/// What an object, and each word of its definition, is taken to cost on both sides together.
const OBJECT_BYTES: usize = 160;
const STRUCT_WORD_BYTES: usize = 52;
const WORD_BYTES: usize = 8;

#[derive(Default)]
pub(crate) struct Pool {
    /// Definitions that the shim has not yet seen.
    pub unsent: Vec<u32>,
    /// An estimate of the memory that the session's caches hold.
    pub bytes: usize,
    /// Whether new objects are neither looked for nor remembered.
    unshared: bool,
    count: Id,
    texts: HashMap<Box<[u16]>, Id>,
    objects: HashMap<Box<[u32]>, Id>,
    scalars: [Option<Id>; 8],
}

impl Pool {
    fn add(&mut self, definition: &[u32], bytes: usize) -> Id {
        self.unsent.extend_from_slice(definition);
        self.bytes += OBJECT_BYTES + bytes;
        self.count += 1;
        self.count - 1
    }
}

impl Reply {
    pub fn pooled_text(&mut self, units: &[u16]) -> Id {
        if !self.pool.unshared
            && let Some(&id) = self.pool.texts.get(units)
        {
            return id;
        }
        let [offset, length] = self.store(units);
        let id = self.pool.add(&[Definition::Text as u32, offset, length], units.len() * 4);
        if !self.pool.unshared {
            self.pool.texts.insert(units.into(), id);
        }
        id
    }

    pub fn pooled_str(&mut self, name: &str) -> Id {
        let units: smallvec::SmallVec<[u16; 32]> = name.encode_utf16().collect();
        self.pooled_text(&units)
    }

    /// The id for a [`Definition`] with its words.
    pub fn define(&mut self, definition: &[u32]) -> Id {
        if !self.pool.unshared
            && let Some(&id) = self.pool.objects.get(definition)
        {
            return id;
        }
        let is_struct = definition[0] == Definition::Struct as u32;
        let word_bytes = if is_struct { STRUCT_WORD_BYTES } else { WORD_BYTES };
        let id = self.pool.add(definition, definition.len() * word_bytes);
        if !self.pool.unshared {
            self.pool.objects.insert(definition.into(), id);
        }
        id
    }

    #[inline]
    pub fn scalar_schema(&mut self, scalar: Scalar) -> Id {
        if let Some(id) = self.pool.scalars[scalar as usize] {
            return id;
        }
        let id = self.pool.add(&[Definition::Scalar as u32, scalar as u32], 0);
        self.pool.scalars[scalar as usize] = Some(id);
        id
    }

    pub fn field(&mut self, name: Id, index: usize, schema: Id) -> Id {
        self.define(&[Definition::Field as u32, name, index as u32, schema])
    }

    pub fn struct_schema(&mut self, name: Id, optional: bool, version: Option<i32>, fields: &[Id]) -> Id {
        let head = [
            Definition::Struct as u32,
            name,
            optional.into(),
            version.is_some().into(),
            version.unwrap_or(0) as u32,
            fields.len() as u32,
        ];
        self.define(&[&head, fields].concat())
    }

    /// While off, each definition makes an object of its own.
    pub fn set_sharing(&mut self, shares: bool) {
        self.pool.unshared = !shares;
    }

    /// Counts an entry of another cache, which is forgotten along with the pool.
    pub fn charge(&mut self, bytes: usize) {
        self.pool.bytes += OBJECT_BYTES + bytes;
    }

    pub fn cached_bytes(&self) -> usize {
        self.pool.bytes
    }

    pub fn forget(&mut self) {
        self.pool = Pool::default();
    }
}
