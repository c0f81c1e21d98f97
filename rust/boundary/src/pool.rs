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
    objects: HashMap<Vec<u32>, Id>,
    scalars: [Option<Id>; 8],
}

impl Pool {
    /// For the object whose definition ends the unsent ones.
    fn next_id(&mut self, bytes: usize) -> Id {
        self.bytes += OBJECT_BYTES + bytes;
        self.count += 1;
        self.count - 1
    }

    fn add(&mut self, definition: &[u32], bytes: usize) -> Id {
        self.unsent.extend_from_slice(definition);
        self.next_id(bytes)
    }

    /// The id for the definition that `parts` make. It is taken back if there is such an object already.
    fn share(&mut self, parts: &[&[u32]]) -> Id {
        let start = self.unsent.len();
        parts.iter().for_each(|part| self.unsent.extend_from_slice(part));
        let definition = &self.unsent[start..];
        if !self.unshared {
            let id = *self.objects.entry_ref(definition).or_insert(self.count);
            if id != self.count {
                self.unsent.truncate(start);
                return id;
            }
        }
        let word_bytes = if definition[0] == Definition::Struct as u32 { STRUCT_WORD_BYTES } else { WORD_BYTES };
        self.next_id(definition.len() * word_bytes)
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
        self.pool.share(&[definition])
    }

    /// For a definition that ends with a count and as many ids.
    pub fn define_list(&mut self, head: &[u32], ids: &[Id]) -> Id {
        self.pool.share(&[head, &[ids.len() as u32], ids])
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

    pub fn field(&mut self, name: &[u16], index: usize, schema: Id) -> Id {
        if self.pool.unshared {
            let [offset, length] = self.store(name);
            return self
                .pool
                .add(&[Definition::LoneField as u32, offset, length, index as u32, schema], name.len() * 4);
        }
        let name = self.pooled_text(name);
        self.define(&[Definition::Field as u32, name, index as u32, schema])
    }

    pub fn nameless_field(&mut self, index: usize, schema: Id) -> Id {
        self.define(&[Definition::Field as u32, NO_ID, index as u32, schema])
    }

    pub fn struct_schema(&mut self, name: Id, optional: bool, version: Option<i32>, fields: &[Id]) -> Id {
        let head =
            [Definition::Struct as u32, name, optional.into(), version.is_some().into(), version.unwrap_or(0) as u32];
        self.define_list(&head, fields)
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
