//! What a dump or a migration holds besides the SQL that counts, and which database it is for.

use std::sync::LazyLock;

use regex_lite::Regex;
use sqlparser::dialect::MySqlDialect;
use sqlparser::tokenizer::{Token, Tokenizer};

use crate::connector::Database;

/// Where goose, sql-migrate, dbmate and Play start a migration, or the part that undoes it.
static DIRECTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\s*-- *(?:\+goose +|\+migrate +|migrate:|!)(?:up|(down))s?\b").expect("the pattern is valid")
});

/// Words that only MySQL's DDL has.
const MYSQL_WORDS: [&str; 10] = [
    "auto_increment",
    "datetime",
    "engine",
    "utf8mb4",
    "longtext",
    "longblob",
    "blob",
    "binary",
    "varbinary",
    "tinyint",
];

/// With empty lines in place of psql's own commands, the rows of a dump, and the parts that undo a migration.
pub fn statements_only(text: &str) -> String {
    let (mut is_in_rows, mut is_undoing) = (false, false);
    let lines = text.lines().map(|line| {
        if is_in_rows || line.starts_with("COPY ") && line.trim_end().ends_with(" FROM stdin;") {
            is_in_rows = line.trim_end() != "\\.";
            return "";
        }
        if let Some(direction) = line.contains("--").then(|| DIRECTION.captures(line)).flatten() {
            is_undoing = direction.get(1).is_some();
        }
        if is_undoing || line.starts_with('\\') { "" } else { line }
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub fn database_of(text: &str) -> Database {
    let mut tokens = Tokenizer::new(&MySqlDialect {}, text).tokenize().unwrap_or_default();
    tokens.retain(|token| !matches!(token, Token::Whitespace(_)));
    let is_among = |token: &Token, words: &[&str]| match token {
        Token::Word(it) => it.quote_style.is_none() && words.iter().any(|word| it.value.eq_ignore_ascii_case(word)),
        _ => false,
    };
    // A column may be called `engine` or `datetime` in any database.
    let precedes_name = |token: &Token| {
        matches!(token, Token::LParen | Token::Comma | Token::Period)
            || is_among(token, &["table", "column", "add", "exists"])
    };
    let has = |words: &[&str]| tokens.windows(2).any(|pair| !precedes_name(&pair[0]) && is_among(&pair[1], words));
    let has_backticks = tokens.iter().any(|token| matches!(token, Token::Word(word) if word.quote_style == Some('`')));
    let is_mysql = has_backticks || has(&MYSQL_WORDS) && !has(&["jsonb", "timestamptz", "bytea", "zone"]);
    if is_mysql { Database::MySql } else { Database::Postgres }
}
