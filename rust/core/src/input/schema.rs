//! The schema of a record's value, as much of it as the router looks at.

pub const DECIMAL: &str = "org.apache.kafka.connect.data.Decimal";
pub const VARIABLE_DECIMAL: &str = "io.debezium.data.VariableScaleDecimal";
pub const DATE: &str = "org.apache.kafka.connect.data.Date";
/// That of a MongoDB document. The names of the schemas of its fields start with it.
pub const DOCUMENT_SCHEMA: &str = "io.debezium.data.Json";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schema {
    /// Nothing for a value without a schema.
    pub kind: Option<Type>,
    pub name: Option<String>,
    pub is_required: bool,
    /// Whether Connect would put a default in place of NULL.
    pub has_default: bool,
    /// Of a struct. An array or a map has one, without a name, for its values.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub schema: Schema,
}

/// Connect's types, which are read and shown under Connect's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Type {
    Int8,
    Int16,
    Int32,
    Int64,
    Float32,
    Float64,
    Boolean,
    String,
    Bytes,
    Array,
    Map,
    Struct,
}

impl Schema {
    pub fn of(kind: Type) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub fn of_struct<'a>(name: &str, fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let fields = fields.into_iter().map(|(name, schema)| Field { name: name.into(), schema }).collect();
        Self { fields, ..Self::of(Type::Struct).named(name) }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn is(&self, kind: Type) -> bool {
        self.kind == Some(kind)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    pub fn name_ends_with(&self, suffix: &str) -> bool {
        self.name.as_ref().is_some_and(|name| name.ends_with(suffix))
    }

    pub fn is_binary(&self) -> bool {
        self.is(Type::Bytes) && !self.is_named(DECIMAL)
    }

    /// The field's position, and its schema.
    pub fn field(&self, name: &str) -> Option<(usize, &Self)> {
        let index = self.fields.iter().position(|field| field.name == name)?;
        Some((index, &self.fields[index].schema))
    }
}
