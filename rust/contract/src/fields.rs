//! Matches an object's members to the fields of a record or message, in whatever order they come.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hashbrown::HashMap;
use outbox_router_json::tokens::Value;

use crate::violation::{Checked, Problem};

/// What becomes of a member that an Avro record or a Protobuf message has no field for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnknownFields {
    #[default]
    Refuse,
    Ignore,
}

/// The names that fields go by.
pub struct FieldNames {
    fields: usize,
    names: Vec<Name>,
    positions: HashMap<Box<str>, u32>,
    /// The name that the last object began with.
    first: AtomicU32,
}

struct Name {
    text: Box<str>,
    field: usize,
    /// The name that came next last time. A table's payloads mostly keep one order, so this spares the hashing.
    next: AtomicU32,
}

/// For each field of the objects that are being written: its value, and under which name it came.
pub type Slots<'a> = Vec<Option<(Value<'a>, u32)>>;

impl FieldNames {
    /// `names` pairs each name with its field's position. Of equal names the first counts.
    pub fn new<'n>(fields: usize, names: impl Iterator<Item = (usize, &'n str)>) -> Self {
        let mut this = Self { fields, names: Vec::new(), positions: HashMap::new(), first: AtomicU32::new(0) };
        for (field, text) in names {
            if this.positions.try_insert(text.into(), this.names.len() as u32).is_ok() {
                this.names.push(Name { text: text.into(), field, next: AtomicU32::new(0) });
            }
        }
        this
    }

    /// Appends a slot for each field. `unknown` hears of each other key.
    #[inline]
    pub fn fill<'a>(
        &'a self,
        slots: &mut Slots<'a>,
        object: Value<'a>,
        mut unknown: impl FnMut(Value<'a>) -> Checked<'a>,
    ) -> Checked<'a> {
        let start = slots.len();
        slots.resize(start + self.fields, None);
        let slots = &mut slots[start..];
        let mut guess = &self.first;
        for (key, value) in object.members_with_repeats() {
            let mut position = guess.load(Relaxed);
            if self.names.get(position as usize).is_none_or(|name| key.as_plain() != Some(name.text.as_bytes())) {
                let Some(&found) = self.positions.get(&*key.text()) else {
                    unknown(key)?;
                    continue;
                };
                position = found;
                guess.store(position, Relaxed);
            }
            let name = &self.names[position as usize];
            if let Some((earlier, other_name)) = slots[name.field].replace((value, position))
                && other_name != position
                && (earlier.kind(), earlier.as_written()) != (value.kind(), value.as_written())
            {
                return Err(Problem::TwoNames(&name.text).into());
            }
            guess = &name.next;
        }
        Ok(())
    }

    /// The name that a slot's value came under.
    pub fn name(&self, position: u32) -> &str {
        &self.names[position as usize].text
    }
}

impl UnknownFields {
    pub(crate) fn meet(self, key: Value<'_>) -> Checked<'_> {
        match self {
            Self::Refuse => Err(Problem::Unknown(key.text()).into()),
            Self::Ignore => Ok(()),
        }
    }
}
