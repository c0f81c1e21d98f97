//! A compiled schema: a table of types that refer to each other by position.

use hashbrown::HashMap;
use outbox_router_json::tokens::Kind;

use super::time::Time;
use crate::fields::FieldNames;

pub struct Schema {
    pub(super) types: Vec<Type>,
    pub(super) root: TypeId,
}

/// A position in [`Schema::types`].
pub type TypeId = usize;

pub struct Type {
    pub shape: Shape,
    /// The full name of a record, an enum or a fixed.
    pub name: Option<String>,
    /// What a value must be, for a violation.
    pub expected: String,
}

pub enum Shape {
    Scalar(Scalar),
    Record(Record),
    Array(TypeId),
    Map(TypeId),
    Union(Union),
}

pub enum Scalar {
    Null,
    Boolean,
    Int,
    Long,
    Float,
    Double,
    String,
    Enum { symbols: Vec<String>, positions: HashMap<String, usize> },
    Time(Time),
    UuidText,
    Binary(Content, Size),
}

/// What a `bytes` or a `fixed` holds.
#[derive(Clone, Copy)]
pub enum Content {
    Raw,
    Uuid,
    Decimal { precision: usize, scale: usize },
    BigDecimal,
}

#[derive(Clone, Copy)]
pub enum Size {
    Any,
    Fixed(usize),
}

pub struct Record {
    pub fields: Vec<Field>,
    pub names: FieldNames,
}

pub struct Field {
    pub name: String,
    pub of: TypeId,
    /// What is written when a payload leaves the field out.
    pub absent: Option<Vec<u8>>,
}

impl Scalar {
    pub fn takes(&self, kind: Kind) -> bool {
        match self {
            Self::Null => kind == Kind::Null,
            Self::Boolean => kind == Kind::Boolean,
            Self::Int | Self::Long | Self::Float | Self::Double => kind == Kind::Number,
            Self::Time(_) | Self::Binary(Content::Decimal { .. } | Content::BigDecimal, _) => {
                matches!(kind, Kind::Number | Kind::String)
            }
            Self::String | Self::Enum { .. } | Self::UuidText | Self::Binary(..) => kind == Kind::String,
        }
    }
}

pub struct Union {
    /// With their positions.
    pub branches: Vec<(usize, TypeId)>,
    /// For each kind of JSON value, the branches that may take it.
    by_kind: [Vec<(usize, TypeId)>; 6],
}

impl Union {
    pub fn new(branches: Vec<TypeId>, types: &[Type]) -> Self {
        let branches: Vec<_> = branches.into_iter().enumerate().collect();
        let mut by_kind = <[Vec<_>; 6]>::default();
        for kind in [Kind::Null, Kind::Boolean, Kind::Number, Kind::String, Kind::Array, Kind::Object] {
            let takes = |&(_, branch): &(usize, TypeId)| match &types[branch].shape {
                Shape::Scalar(scalar) => scalar.takes(kind),
                Shape::Array(_) => kind == Kind::Array,
                Shape::Record(_) | Shape::Map(_) => kind == Kind::Object,
                Shape::Union(_) => false,
            };
            by_kind[kind as usize] = branches.iter().copied().filter(takes).collect();
        }
        Self { branches, by_kind }
    }

    #[inline]
    pub fn candidates(&self, kind: Kind) -> &[(usize, TypeId)] {
        &self.by_kind[kind as usize]
    }

    pub fn null_branch(&self) -> Option<usize> {
        self.candidates(Kind::Null).first().map(|&(position, _)| position)
    }
}
