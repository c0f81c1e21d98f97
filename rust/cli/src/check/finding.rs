//! What happens, and the lines that mend it.

use std::io::{Result, Write};

use crate::connector::{Connector, Transform};
use crate::terminal::{ERROR, FAINT, GOOD, NOTE, WARNING, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    /// The setting that it is about.
    setting: String,
    text: String,
    edits: Vec<Edit>,
}

#[derive(PartialEq, Eq)]
enum Edit {
    Set(String, String),
    /// Without its value, which may be a secret.
    Remove(String),
}

impl Finding {
    pub fn new(severity: Severity, setting: impl Into<String>, text: impl Into<String>) -> Self {
        Self { severity, setting: setting.into(), text: text.into(), edits: Vec::new() }
    }

    pub fn error(setting: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(Severity::Error, setting, text)
    }

    pub fn warning(setting: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(Severity::Warning, setting, text)
    }

    pub fn note(setting: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(Severity::Note, setting, text)
    }

    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.edits.push(Edit::Set(name.into(), value.into()));
        self
    }

    /// Gives the user's own value to the router's `option`. A registry's may hold credentials, also in its URL.
    pub fn move_to(self, transform: Transform<'_>, option: &str, value: &str) -> Self {
        self.set(transform.setting(option), if option.starts_with("contract.registry.") { "..." } else { value })
    }

    pub fn remove(mut self, name: impl Into<String>) -> Self {
        self.edits.push(Edit::Remove(name.into()));
        self
    }

    /// Another value for the setting that it is about mends it.
    pub fn set_to(self, value: impl Into<String>) -> Self {
        let name = self.setting.clone();
        self.set(name, value)
    }

    pub fn print(&self, connector: &Connector, out: &mut impl Write) -> Result<()> {
        let (style, label) = match self.severity {
            Severity::Error => (ERROR, "error"),
            Severity::Warning => (WARNING, "warning"),
            Severity::Note => (NOTE, "note"),
        };
        writeln!(out, "{}: {style}{label}{style:#}: {}", connector.place_of(&self.setting), printable(&self.text))?;
        for edit in &self.edits {
            match edit {
                Edit::Set(name, value) => {
                    writeln!(
                        out,
                        "  {FAINT}set{FAINT:#}    {GOOD}{}{GOOD:#}",
                        printable(&connector.syntax.line(name, value))
                    )?;
                }
                Edit::Remove(name) => writeln!(out, "  {FAINT}remove{FAINT:#} {}", printable(name))?,
            }
        }
        writeln!(out)
    }
}
