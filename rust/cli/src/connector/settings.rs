//! The settings of one connector, or of a worker.

use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex_lite::{Captures, Regex};

use super::file::{self, Settings, Syntax};
use crate::input::TextFile;

/// A config provider's `${provider:key}`. The router's own `${column:NAME}` looks the same.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{([\w.-]+):([^}]*)\}").expect("the pattern is valid"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Database {
    Postgres,
    MySql,
    MongoDb,
    SqlServer,
    Oracle,
}

pub struct Connector {
    file: Rc<TextFile>,
    pub syntax: Syntax,
    settings: Settings,
}

impl Connector {
    /// All that the file holds, with `overrides` laid over each.
    pub fn read_all(path: &Path, overrides: &[(String, String)]) -> Result<Vec<Self>> {
        let file = Rc::new(TextFile::read(path)?);
        let (syntax, all) = file::parse(&file)?;
        ensure!(all.iter().any(|settings| !settings.is_empty()), "{} holds no settings", file.name);
        let connector = |mut settings: Settings| {
            settings.extend(overrides.iter().cloned());
            Self { file: file.clone(), syntax, settings }
        };
        Ok(all.into_iter().map(connector).collect())
    }

    pub fn file_name(&self) -> &str {
        &self.file.name
    }

    /// The file's name, and the line of the setting if it has one.
    pub fn place_of(&self, name: &str) -> String {
        let sets_it = |line: &str| {
            let rest = line.trim_start().trim_start_matches(['"', '\'']).strip_prefix(name);
            rest.is_some_and(|rest| rest.starts_with(['"', '\'', '=', ':', ' ']))
        };
        match self.file.text.lines().position(sets_it) {
            Some(index) => format!("{}:{}", self.file.name, index + 1),
            None => self.file.name.clone(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.settings.keys().map(String::as_str)
    }

    /// Trimmed, as Connect reads it. Nothing if it is empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn is(&self, name: &str, choice: &str) -> bool {
        self.get(name).is_some_and(|value| value.eq_ignore_ascii_case(choice))
    }

    pub fn list(&self, name: &str) -> Vec<&str> {
        self.get(name).unwrap_or_default().split(',').map(str::trim).filter(|item| !item.is_empty()).collect()
    }

    /// The settings under a prefix, without it, and with each `${env:NAME}` that is set here filled in.
    pub fn under(&self, prefix: &str) -> Vec<(String, String)> {
        let variable = |found: &Captures<'_>| {
            (&found[1] == "env").then(|| std::env::var(&found[2]).ok()).flatten().unwrap_or_else(|| found[0].into())
        };
        let settings = self.settings.iter().filter_map(|(name, value)| Some((name.strip_prefix(prefix)?, value)));
        settings.map(|(name, value)| (name.into(), PLACEHOLDER.replace_all(value, variable).into())).collect()
    }

    /// Nothing for a connector that is not one of these of Debezium's.
    pub fn database(&self) -> Option<Database> {
        let class = self.get("connector.class")?;
        let simple = class.rsplit('.').next().filter(|_| class.starts_with("io.debezium.") || !class.contains('.'))?;
        match simple.trim_end_matches("Connector") {
            "Postgres" => Some(Database::Postgres),
            "MySql" | "MariaDb" => Some(Database::MySql),
            "MongoDb" => Some(Database::MongoDb),
            "SqlServer" => Some(Database::SqlServer),
            "Oracle" => Some(Database::Oracle),
            _ => None,
        }
    }

    /// Whether `table.include.list` takes a table. Where the DDL names no schema or database, any will do.
    pub fn includes_table(&self, qualifier: Option<&str>, table: &str) -> bool {
        self.list("table.include.list").into_iter().any(|pattern| {
            let pattern = PLACEHOLDER.replace_all(pattern, ".*");
            let Ok(regex) = Regex::new(&format!("(?i)^(?:{pattern})$")) else { return false };
            let words = pattern.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).chain(["public"]);
            let mut qualifiers = qualifier.map_or_else(|| words.collect(), |given| vec![given]).into_iter();
            qualifiers.any(|qualifier| regex.is_match(&format!("{qualifier}.{table}")))
        })
    }
}

/// Whether only a worker's config provider knows the value.
pub fn has_placeholder(value: &str) -> bool {
    PLACEHOLDER.captures_iter(value).any(|found| &found[1] != "column")
}

/// A class without its package, which Connect takes as its alias.
pub fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or_default()
}
