//! A record's value schema, as the shim describes it.

use crate::boundary::Cell;

pub struct Field {
    pub name: String,
    /// The name of Connect's `Schema.Type`; empty if there is no schema.
    pub connect_type: String,
    pub schema_name: Option<String>,
    /// Whether Connect would put a default in place of NULL.
    pub has_default: bool,
    pub fields: Vec<Field>,
}

impl Field {
    pub fn read(description: Cell<'_>) -> Self {
        let mut parts = description.parts();
        Self {
            name: parts.pull().string().unwrap_or_default(),
            connect_type: parts.pull().string().unwrap_or_default(),
            schema_name: parts.pull().string(),
            has_default: matches!(parts.pull(), Cell::Boolean(true)),
            fields: parts.pull().parts().map(Self::read).collect(),
        }
    }

    pub fn field(&self, name: &str) -> Option<(usize, &Self)> {
        self.fields.iter().enumerate().find(|(_, field)| field.name == name)
    }

    pub fn name_ends_with(&self, suffix: &str) -> bool {
        self.schema_name.as_ref().is_some_and(|name| name.ends_with(suffix))
    }
}
