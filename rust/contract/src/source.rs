//! Schemas as text, before they are compiled.

/// A file of a folder, or a schema of a registry.
#[derive(Clone, Debug)]
pub struct Source {
    /// What other sources call it: a path within the folder with `/` between its parts, or a reference's name.
    pub name: String,
    pub text: String,
}

/// A source that cannot be read or compiled.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} {problem}", outbox_router_json::text::quoted(name))]
pub struct Broken {
    pub name: String,
    pub problem: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self { name: name.into(), text: text.trim_start_matches('\u{feff}').into() }
    }

    pub(crate) fn broken(&self, problem: impl ToString) -> Broken {
        Broken { name: self.name.clone(), problem: problem.to_string() }
    }

    pub(crate) fn json(&self) -> Result<serde_json::Value, Broken> {
        serde_json::from_str(&self.text).map_err(|error| self.broken(format!("is not JSON: {error}")))
    }
}
