//! Finds the tables in a file of SQL. Migrations and dumps hold much else, so only columns and keys are parsed.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use outbox_router_core::text::quoted;
use sqlparser::ast::{
    AlterColumnOperation, AlterTableOperation, ColumnOption, DataType, Expr, Ident, ObjectName, RenameTableNameKind,
    TableConstraint,
};
use sqlparser::dialect::{Dialect, GenericDialect, MsSqlDialect, MySqlDialect, PostgreSqlDialect};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, TokenWithSpan, Tokenizer};

use super::column::{Column, SqlType, Table};
use super::script::{database_of, statements_only};
use crate::connector::Database;
use crate::input::TextFile;

pub struct Ddl {
    pub file_name: String,
    pub database: Database,
    pub tables: Vec<Table>,
    /// PostgreSQL's domains by name. A connector writes a domain as the type under it.
    domains: HashMap<String, SqlType>,
}

impl Ddl {
    /// Without a database, the text tells MySQL's from PostgreSQL's. With `only`, other tables are left out.
    pub fn read(path: &Path, database: Option<Database>, only: Option<&str>) -> Result<Self> {
        let file = TextFile::read(path)?;
        let mut ddl = Self::parse(&file, database)?;
        if let Some(name) = only {
            ddl.tables.retain(|it| it.name.eq_ignore_ascii_case(name) || it.full_name().eq_ignore_ascii_case(name));
            if ddl.tables.is_empty() {
                bail!("{} creates no table {}", file.name, quoted(name));
            }
        }
        Ok(ddl)
    }

    fn parse(file: &TextFile, database: Option<Database>) -> Result<Self> {
        let text = statements_only(&file.text);
        let database = database.unwrap_or_else(|| database_of(&text));
        let mut ddl = Self { file_name: file.name.clone(), database, tables: Vec::new(), domains: HashMap::new() };
        let mut tokens = Tokenizer::new(ddl.dialect(), &text)
            .tokenize_with_location()
            .map_err(|error| anyhow!("{}:{}: this is not SQL: {}", file.name, error.location.line, error.message))?;
        tokens.retain(|token| !matches!(token.token, Token::Whitespace(_)));
        for statement in tokens.split(|it| it.token == Token::SemiColon || is_word(it, "go")) {
            if let [create, domain, rest @ ..] = statement
                && is_word(create, "create")
                && is_word(domain, "domain")
            {
                let line = create.span.start.line;
                ddl.create_domain(rest).with_context(|| format!("{}:{line}: this domain cannot be read", file.name))?;
                continue;
            }
            let Some(table) = statement.iter().take(5).position(|token| is_word(token, "table")) else { continue };
            let done = match &statement[0] {
                first if is_word(first, "create") && !is_word(&statement[1], "publication") => {
                    ddl.create(&statement[table + 1..])
                }
                first if is_word(first, "alter") && table == 1 => ddl.alter(&statement[2..]),
                first if is_word(first, "rename") && table == 1 => ddl.rename_tables(&statement[2..]),
                _ => Ok(()),
            };
            done.with_context(|| format!("{}:{}: this table cannot be read", file.name, statement[0].span.start.line))?;
        }
        Ok(ddl)
    }

    pub fn table_names(&self) -> String {
        self.tables.iter().map(|table| quoted(&table.full_name())).collect::<Vec<_>>().join(", ")
    }

    fn dialect(&self) -> &'static dyn Dialect {
        match self.database {
            Database::Postgres => &PostgreSqlDialect {},
            Database::MySql => &MySqlDialect {},
            Database::SqlServer => &MsSqlDialect {},
            Database::Oracle | Database::MongoDb => &GenericDialect {},
        }
    }

    fn parser(&self, tokens: &[TokenWithSpan]) -> Parser<'static> {
        Parser::new(self.dialect()).with_tokens_with_locations(tokens.into())
    }

    /// `tokens` follow the word TABLE.
    fn create(&mut self, tokens: &[TokenWithSpan]) -> Result<(), ParserError> {
        let mut parser = self.parser(tokens);
        let _ = parser.parse_keywords(&[Keyword::IF, Keyword::NOT, Keyword::EXISTS]);
        let (qualifier, name) = self.table_name(&parser.parse_object_name(false)?);
        // A partition or a copy has no columns of its own.
        if !parser.consume_token(&Token::LParen) {
            return Ok(());
        }
        let (items, is_closed) = items(&tokens[parser.index()..]);
        if !is_closed {
            return Err(ParserError::ParserError("its list of columns is never closed".into()));
        }
        let primary_key_name = format!("{name}_pkey");
        let mut table =
            Table { qualifier, name, primary_key_name, has_identity: has_identity(tokens), ..Table::default() };
        for item in items.into_iter().filter(|item| !item.is_empty() && !is_word(&item[0], "like")) {
            match self.parser(item).parse_optional_table_constraint() {
                Ok(Some(constraint)) => self.constrain(&mut table, &constraint),
                Err(_) if !is_word(&item[0], "primary") => {}
                Err(error) => return Err(error),
                Ok(None) => {
                    let column = self.parser(item).parse_column_def()?;
                    let options = column.options.into_iter().map(|it| it.option);
                    self.put_column(&mut table, None, &column.name, &column.data_type, options);
                }
            }
        }
        self.put_table(table);
        Ok(())
    }

    fn create_domain(&mut self, tokens: &[TokenWithSpan]) -> Result<(), ParserError> {
        let mut parser = self.parser(tokens);
        let (_, name) = self.table_name(&parser.parse_object_name(false)?);
        let _ = parser.parse_keyword(Keyword::AS);
        self.domains.insert(name, self.sql_type(&parser.parse_data_type()?));
        Ok(())
    }

    fn sql_type(&self, data_type: &DataType) -> SqlType {
        let domain = match data_type {
            DataType::Custom(name, _) => self.domains.get(&self.table_name(name).1),
            _ => None,
        };
        domain.cloned().unwrap_or_else(|| SqlType::of(&data_type.to_string(), self.database))
    }

    /// A table that had its name must have been dropped.
    fn put_table(&mut self, table: Table) {
        self.tables.retain(|other| other.full_name() != table.full_name());
        self.tables.push(table);
    }

    fn take_table(&mut self, name: &ObjectName) -> Option<Table> {
        let (qualifier, name) = self.table_name(name);
        let may_be = |it: &Table| it.qualifier.is_none() || qualifier.is_none() || it.qualifier == qualifier;
        let index = self.tables.iter().position(|it| it.name == name && may_be(it))?;
        Some(self.tables.remove(index))
    }

    /// MySQL's `RENAME TABLE a TO b, c TO a`.
    fn rename_tables(&mut self, tokens: &[TokenWithSpan]) -> Result<(), ParserError> {
        for item in items(tokens).0 {
            let mut parser = self.parser(item);
            let Some(table) = self.take_table(&parser.parse_object_name(false)?) else { continue };
            parser.expect_keyword(Keyword::TO)?;
            let (qualifier, name) = self.table_name(&parser.parse_object_name(false)?);
            self.put_table(Table { qualifier: qualifier.or(table.qualifier), name, ..table });
        }
        Ok(())
    }

    fn alter(&mut self, tokens: &[TokenWithSpan]) -> Result<(), ParserError> {
        let mut parser = self.parser(tokens);
        let _ = (parser.parse_keywords(&[Keyword::IF, Keyword::EXISTS]), parser.parse_keyword(Keyword::ONLY));
        let Some(mut table) = self.take_table(&parser.parse_object_name(false)?) else { return Ok(()) };
        table.has_identity |= has_identity(tokens);
        for item in items(&tokens[parser.index()..]).0 {
            match self.parser(item).parse_alter_table_operation() {
                Ok(operation) => self.apply(&mut table, operation),
                Err(error) if matches!(item, [add, it, ..] if is_word(add, "add") && is_word(it, "column")) => {
                    return Err(error);
                }
                // Storage, ownership and the like.
                Err(_) => {}
            }
        }
        self.put_table(table);
        Ok(())
    }

    fn apply(&self, table: &mut Table, operation: AlterTableOperation) {
        use AlterTableOperation::*;
        match operation {
            AddConstraint { constraint, .. } => self.constrain(table, &constraint),
            AddColumn { column_def: it, .. } => {
                let options = it.options.into_iter().map(|it| it.option);
                self.put_column(table, Some(&it.name), &it.name, &it.data_type, options);
            }
            ChangeColumn { old_name, new_name, data_type, options, .. } => {
                self.put_column(table, Some(&old_name), &new_name, &data_type, options);
            }
            ModifyColumn { col_name, data_type, options, .. } => {
                self.put_column(table, Some(&col_name), &col_name, &data_type, options);
            }
            DropColumn { column_names, .. } => {
                table.columns.retain(|column| column_names.iter().all(|name| self.name(name) != column.name));
                // PostgreSQL drops the whole key with one of its columns, and MySQL shortens it.
                let left: Vec<_> =
                    table.primary_key.iter().filter(|it| table.position(it).is_some()).cloned().collect();
                let is_kept = left == table.primary_key || self.database == Database::MySql;
                table.primary_key = if is_kept { left } else { Vec::new() };
            }
            DropConstraint { name, .. } if self.name(&name) == table.primary_key_name => table.primary_key.clear(),
            DropPrimaryKey { .. } => table.primary_key.clear(),
            RenameColumn { old_column_name, new_column_name } => self.rename(table, &old_column_name, &new_column_name),
            RenameTable { table_name: RenameTableNameKind::To(name) | RenameTableNameKind::As(name) } => {
                table.name = self.table_name(&name).1;
            }
            AlterColumn { column_name, op } => {
                let Some(index) = table.position(&self.name(&column_name)) else { return };
                let column = &mut table.columns[index];
                match op {
                    AlterColumnOperation::SetNotNull => column.is_required = true,
                    AlterColumnOperation::DropNotNull => column.is_required = false,
                    AlterColumnOperation::SetDefault { .. } => column.has_default = true,
                    AlterColumnOperation::DropDefault => column.has_default = false,
                    AlterColumnOperation::SetDataType { data_type, .. } => {
                        column.declared = data_type.to_string();
                        column.of = self.sql_type(&data_type);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Adds a column, or puts it in the place of the one that it `replaces`.
    fn put_column(
        &self,
        table: &mut Table,
        replaces: Option<&Ident>,
        name: &Ident,
        data_type: &DataType,
        options: impl IntoIterator<Item = ColumnOption>,
    ) {
        let declared = data_type.to_string();
        let of = self.sql_type(data_type);
        let mut column =
            Column { name: self.name(name), declared, of, is_required: false, has_default: false, is_computed: false };
        for option in options {
            match option {
                ColumnOption::NotNull => column.is_required = true,
                ColumnOption::Default(value) => column.has_default = !value.to_string().starts_with("NULL"),
                ColumnOption::PrimaryKey(_) => table.primary_key = vec![column.name.clone()],
                ColumnOption::Generated { generation_expr, .. } => column.is_computed = generation_expr.is_some(),
                _ => {}
            }
        }
        replaces.inspect(|old| self.rename(table, old, name));
        match replaces.and_then(|_| table.position(&column.name)) {
            Some(index) => table.columns[index] = column,
            None => table.columns.push(column),
        }
    }

    fn rename(&self, table: &mut Table, old: &Ident, new: &Ident) {
        let Some(index) = table.position(&self.name(old)) else { return };
        let old = std::mem::replace(&mut table.columns[index].name, self.name(new));
        table.primary_key.iter_mut().filter(|name| **name == old).for_each(|name| *name = self.name(new));
    }

    fn constrain(&self, table: &mut Table, constraint: &TableConstraint) {
        let TableConstraint::PrimaryKey(key) = constraint else { return };
        let name = |part: &Expr| match part {
            Expr::Identifier(name) => Some(self.name(name)),
            // MySQL's `id(16)`, a key on the start of a column.
            Expr::Function(prefix) => Some(self.table_name(&prefix.name).1),
            _ => None,
        };
        if let Some(name) = &key.name {
            table.primary_key_name = self.name(name);
        }
        table.primary_key = key.columns.iter().filter_map(|part| name(&part.column.expr)).collect();
    }

    fn table_name(&self, name: &ObjectName) -> (Option<String>, String) {
        let mut parts = name.0.iter().rev().filter_map(|part| part.as_ident()).map(|part| self.name(part));
        let name = parts.next().unwrap_or_default();
        (parts.next(), name)
    }

    /// As the database stores it.
    fn name(&self, name: &Ident) -> String {
        match (name.quote_style, self.database) {
            (None, Database::Postgres) => name.value.to_ascii_lowercase(),
            (None, Database::Oracle) => name.value.to_ascii_uppercase(),
            _ => name.value.clone(),
        }
    }
}

/// The parts between commas, up to a closing bracket that none of them opened, and whether there is one.
fn items(tokens: &[TokenWithSpan]) -> (Vec<&[TokenWithSpan]>, bool) {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.token {
            Token::Comma | Token::RParen if depth == 0 => {
                items.push(&tokens[start..index]);
                start = index + 1;
                if token.token == Token::RParen {
                    return (items, true);
                }
            }
            Token::LParen | Token::LBracket => depth += 1,
            Token::RParen | Token::RBracket => depth -= 1,
            _ => {}
        }
    }
    items.push(&tokens[start..]);
    (items, false)
}

fn has_identity(tokens: &[TokenWithSpan]) -> bool {
    tokens.windows(2).any(|pair| is_word(&pair[0], "as") && is_word(&pair[1], "identity"))
}

fn is_word(token: &TokenWithSpan, word: &str) -> bool {
    matches!(&token.token, Token::Word(it) if it.quote_style.is_none() && it.value.eq_ignore_ascii_case(word))
}
