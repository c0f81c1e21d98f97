//! All that the samples hold at one path.

use indexmap::IndexMap;
use outbox_router_core::json::tokens::{Kind, Value};

/// An object with more keys is a map, which also bounds the memory.
const MAX_FIELDS: usize = 1000;
/// A double carries any number of this many digits.
const DOUBLE_DIGITS: usize = 15;

#[derive(Default)]
pub struct Seen {
    /// How many values, nulls among them.
    pub count: u64,
    pub has_null: bool,
    pub has_boolean: bool,
    pub has_string: bool,
    pub numbers: Option<Numbers>,
    /// The elements of arrays.
    pub elements: Option<Box<Seen>>,
    pub objects: Option<Box<Objects>>,
}

#[derive(Clone, Copy, Default)]
pub struct Numbers {
    /// Whether one is not written as an integer of 64 bits.
    pub exceeds_long: bool,
    /// Whether a double would change one's digits.
    pub exceeds_double: bool,
    pub has_fraction: bool,
    /// The most digits before and after the point.
    pub whole_digits: u64,
    pub scale: u64,
}

#[derive(Default)]
pub struct Objects {
    pub count: u64,
    pub fields: IndexMap<String, Seen>,
    /// In place of the fields, once the objects are known to be maps.
    pub values: Option<Seen>,
}

impl Seen {
    pub fn add(&mut self, value: Value<'_>) {
        self.count += 1;
        match value.kind() {
            Kind::Null => self.has_null = true,
            Kind::Boolean => self.has_boolean = true,
            Kind::String => self.has_string = true,
            Kind::Number => self.numbers.get_or_insert_default().merge(Numbers::of(&value.text())),
            Kind::Array => {
                let elements = self.elements.get_or_insert_default();
                value.elements().for_each(|element| elements.add(element));
            }
            Kind::Object => self.objects.get_or_insert_default().add(value),
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.has_null |= other.has_null;
        self.has_boolean |= other.has_boolean;
        self.has_string |= other.has_string;
        if let Some(numbers) = other.numbers {
            self.numbers.get_or_insert_default().merge(numbers);
        }
        if let Some(elements) = other.elements {
            self.elements.get_or_insert_default().merge(*elements);
        }
        if let Some(objects) = other.objects {
            self.objects.get_or_insert_default().merge(*objects);
        }
    }

    /// Which kinds of value there are besides null.
    fn kinds(&self) -> [bool; 5] {
        [self.has_boolean, self.has_string, self.numbers.is_some(), self.elements.is_some(), self.objects.is_some()]
    }
}

impl Numbers {
    fn of(text: &str) -> Self {
        let (mantissa, exponent) = text.trim_start_matches('-').split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.trim_start_matches('-').split_once('.').unwrap_or((mantissa, ""));
        let exponent = exponent.parse().map_or(i32::MAX.into(), |exponent: i32| i64::from(exponent));
        let digits = format!("{whole}{fraction}");
        let digits = digits.trim_matches(['-', '0']);
        // Programs print a double with up to 17 digits, which it then carries too.
        let is_carried = |double: f64| {
            let printed = format!("{:.*e}", digits.len() - 1, double.abs()).replace('.', "");
            double.is_normal() && (digits.len() <= DOUBLE_DIGITS || printed.starts_with(digits))
        };
        Self {
            exceeds_long: text.parse::<i64>().is_err(),
            exceeds_double: !digits.is_empty() && (digits.len() > 17 || !text.parse().is_ok_and(is_carried)),
            has_fraction: text.contains(['.', 'e', 'E']),
            whole_digits: (whole.trim_start_matches('-').len() as i64 + exponent).max(0) as u64,
            scale: (fraction.len() as i64 - exponent).max(0) as u64,
        }
    }

    fn merge(&mut self, other: Self) {
        self.exceeds_long |= other.exceeds_long;
        self.exceeds_double |= other.exceeds_double;
        self.has_fraction |= other.has_fraction;
        self.whole_digits = self.whole_digits.max(other.whole_digits);
        self.scale = self.scale.max(other.scale);
    }
}

impl Objects {
    fn add(&mut self, object: Value<'_>) {
        self.count += 1;
        object.members().for_each(|(key, value)| self.place(&key.text()).add(value));
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        if let Some(values) = other.values {
            self.make_map().merge(values);
        }
        other.fields.into_iter().for_each(|(key, seen)| self.place(&key).merge(seen));
    }

    fn place(&mut self, key: &str) -> &mut Seen {
        match self.fields.get_index_of(key) {
            Some(index) => &mut self.fields[index],
            None if self.values.is_some() || self.fields.len() >= MAX_FIELDS => self.make_map(),
            None => self.fields.entry(key.into()).or_default(),
        }
    }

    pub fn make_map(&mut self) -> &mut Seen {
        let values = self.values.get_or_insert_default();
        self.fields.drain(..).for_each(|(_, seen)| values.merge(seen));
        values
    }

    /// Whether the keys are data: each looks like an id, or they are many, rarely repeat and have values of one kind.
    pub fn are_maps(&self) -> bool {
        let is_rare = |seen: &Seen| seen.count * 4 <= self.count;
        let mut kinds = self.fields.values().map(Seen::kinds).filter(|kinds| kinds.contains(&true));
        let is_one_kind = kinds.next().is_none_or(|first| kinds.all(|other| other == first));
        self.fields.keys().all(|key| is_id(key))
            || self.fields.len() >= 12 && is_one_kind && self.fields.values().all(is_rare)
    }
}

/// Such as `42`, `SKU-7`, `user_1001`, a UUID, a date or an e-mail address, but not `line2`, `sha256` or `+1`.
fn is_id(key: &str) -> bool {
    let digits = key.bytes().filter(u8::is_ascii_digit).count();
    let starts_as_word = key.starts_with(|c: char| c.is_alphanumeric());
    let is_numbered = digits > 0 && (digits == key.len() || key.contains(['-', ':']));
    starts_as_word && (is_numbered || digits >= 4 || digits >= 2 && key.contains('_') || key.contains('@'))
}
