//! How each database quotes. No text can end its quotes early, under any setting of the server or its client.

use anyhow::{Result, ensure};

use crate::connector::Database;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Dialect {
    #[value(alias = "postgresql")]
    Postgres,
    #[value(name = "mysql", alias = "mariadb")]
    MySql,
}

impl Dialect {
    pub fn database(self) -> Database {
        match self {
            Self::Postgres => Database::Postgres,
            Self::MySql => Database::MySql,
        }
    }

    /// Sets what the literals rely on, and begins the transaction.
    pub fn opening(self) -> &'static str {
        match self {
            Self::Postgres => "SET client_encoding = 'UTF8';\nBEGIN;",
            Self::MySql => {
                "SET NAMES utf8mb4;\n\
                 SET time_zone = '+00:00', sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '');\n\
                 START TRANSACTION;"
            }
        }
    }

    pub fn name(self, name: &str) -> String {
        match self {
            Self::Postgres => format!("\"{}\"", name.replace('"', "\"\"")),
            Self::MySql => format!("`{}`", name.replace('`', "``")),
        }
    }

    /// On one line, since clients change line ends.
    pub fn text(self, text: &str) -> Result<String> {
        ensure!(self == Self::MySql || !text.contains('\0'), "it has a NUL character, which PostgreSQL cannot store");
        let mut inside = String::with_capacity(text.len());
        for c in text.chars() {
            match (c, self) {
                ('\'', _) => inside.push_str("''"),
                ('\\', _) => inside.push_str("\\\\"),
                ('\n', _) => inside.push_str("\\n"),
                ('\r', _) => inside.push_str("\\r"),
                ('\0', Self::MySql) => inside.push_str("\\0"),
                ('\x1a', Self::MySql) => inside.push_str("\\Z"),
                (..' ', Self::Postgres) => inside.push_str(&format!("\\x{:02x}", c as u8)),
                _ => inside.push(c),
            }
        }
        let prefix = if self == Self::Postgres && inside.contains('\\') { "E" } else { "" };
        Ok(format!("{prefix}'{inside}'"))
    }

    pub fn bytes(self, bytes: &[u8]) -> String {
        match self {
            Self::Postgres => format!("decode('{}', 'hex')", hex::encode(bytes)),
            Self::MySql => format!("X'{}'", hex::encode(bytes)),
        }
    }
}
