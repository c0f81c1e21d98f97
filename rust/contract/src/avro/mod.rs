//! Avro (specification 1.12): a schema compiled to a table of types, and payloads written in its binary encoding.

mod canonical;
mod compile;
#[cfg(feature = "decode")]
mod decode;
mod encode;
mod link;
mod scalar;
mod time;
mod union;

use hashbrown::HashMap;

pub use compile::compile;

use crate::fields::FieldNames;

pub struct Schema {
    types: Vec<Type>,
    root: TypeId,
}

/// A position in [`Schema::types`].
type TypeId = usize;

struct Type {
    shape: Shape,
    /// The full name of a record, an enum or a fixed.
    name: Option<String>,
    /// What a value must be, for a violation.
    expected: String,
}

enum Shape {
    Scalar(Scalar),
    Record(Record),
    Array(TypeId),
    Map(TypeId),
    Union(union::Union),
}

enum Scalar {
    Null,
    Boolean,
    Int,
    Long,
    Float,
    Double,
    String,
    Enum { symbols: Vec<String>, positions: HashMap<String, usize> },
    Time(time::Time),
    UuidText,
    Binary(Content, Size),
}

/// What a `bytes` or a `fixed` holds.
#[derive(Clone, Copy)]
enum Content {
    Raw,
    Uuid,
    Decimal { precision: usize, scale: usize },
    BigDecimal,
}

#[derive(Clone, Copy)]
enum Size {
    Any,
    Fixed(usize),
}

struct Record {
    fields: Vec<Field>,
    names: FieldNames,
}

struct Field {
    name: String,
    of: TypeId,
    /// What is written when a payload leaves the field out.
    absent: Option<Vec<u8>>,
}
