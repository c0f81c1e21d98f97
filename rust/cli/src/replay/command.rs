//! One transaction, with a DELETE and an INSERT for each dead letter.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use outbox_router_core::json::tokens::Kind;
use outbox_router_core::text::quoted;

use super::dialect::Dialect;
use super::literal::Literals;
use crate::connector::{Connector, Database, only_with_router};
use crate::input::{Arrays, Document, Documents, Json, Members};
use crate::table::{Ddl, Modes, Table};

/// Turn dead letters into SQL that inserts their rows again
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outbox-router replay --ddl outbox.sql dead-letters.jsonl | psql -v ON_ERROR_STOP=1
  jq -c '.aggregatetype = \"SalesOrder\"' dead-letters.jsonl | outbox-router replay --ddl outbox.sql --dialect mysql -")]
pub struct Arguments {
    /// The values of dead letters, one a line
    dead_letters: PathBuf,
    /// SQL that creates the outbox table
    #[arg(long, value_name = "FILE")]
    ddl: PathBuf,
    /// The database [default: that of the connector or the DDL]
    #[arg(long, ignore_case = true)]
    dialect: Option<Dialect>,
    /// The table, if the rows fit several of the DDL
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// The connector that wrote them, if it sets time.precision.mode or binary.handling.mode
    #[arg(long, value_name = "FILE")]
    connector: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let connector = arguments.connector.as_ref().map(|path| only_with_router(path, &[])).transpose()?;
    let database = arguments.dialect.map(Dialect::database).or(connector.as_ref().and_then(Connector::database));
    let ddl = Ddl::read(&arguments.ddl, database, arguments.table.as_deref())?;
    ensure!(!ddl.tables.is_empty(), "{} creates no table", ddl.file_name);
    let literals = Literals {
        dialect: match ddl.database {
            Database::Postgres => Dialect::Postgres,
            Database::MySql => Dialect::MySql,
            _ => bail!("replay writes SQL for PostgreSQL and MySQL only"),
        },
        modes: connector.as_ref().map_or(Ok(Modes::by_default(ddl.database)), |it| Modes::of(it, ddl.database))?,
        modes_are_assumed: connector.is_none(),
    };
    let mut letters = Documents::open(&arguments.dead_letters)?.beside_output();

    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", literals.dialect.opening())?;
    let written = letters.for_each(Arrays::AreLists, |letter| Ok(writeln!(out, "{}", sql(letter, &ddl, &literals)?)?));
    // A client at the end of a pipe has run all that came before.
    writeln!(out, "{}", if written.is_ok() { "COMMIT;" } else { "ROLLBACK;" })?;
    out.flush()?;
    written
}

fn sql(letter: Document<'_>, ddl: &Ddl, literals: &Literals) -> Result<String> {
    const NO_ROW: &str = "this is no dead letter, whose value is a row as a JSON object";
    match letter.json.kind() {
        Kind::Object => statements(&letter.members, ddl, literals),
        // As JsonConverter writes it without a schema.
        Kind::String => {
            let text = letter.json.text()?;
            statements(&Json::parse(&text).ok().and_then(|row| row.members().ok()).context(NO_ROW)?, ddl, literals)
        }
        _ => bail!(NO_ROW),
    }
}

fn statements(row: &Members<'_>, ddl: &Ddl, literals: &Literals) -> Result<String> {
    // As JsonConverter writes it with a schema.
    if let [(first, schema), (second, value)] = &row[..]
        && (first == "schema" && schema.kind() == Kind::Object && second == "payload" && value.kind() == Kind::String)
    {
        return sql(Document { line: 0, json: *value, members: Vec::new() }, ddl, literals);
    }
    let (table, dialect) = (table_for(row, ddl)?, literals.dialect);
    let mut values = vec![None; table.columns.len()];
    for (index, value) in row.iter().filter_map(|(name, value)| Some((table.position(name)?, *value))) {
        let column = &table.columns[index];
        if !column.is_computed {
            let literal = literals.of_column(column, value);
            values[index] = Some(literal.with_context(|| format!("column {}", quoted(&column.name)))?);
        }
    }

    let parts = table.qualifier.iter().chain([&table.name]);
    let table_name = parts.map(|part| dialect.name(part)).collect::<Vec<_>>().join(".");
    let mut sql = String::new();
    if !table.primary_key.is_empty() {
        // The row may still be there, and an update would publish nothing.
        let condition = |name: &String| {
            let value = table.position(name).and_then(|index| values[index].as_ref());
            let value = value.with_context(|| format!("the row lacks {}, of the primary key", quoted(name)))?;
            Ok(format!("{} = {value}", dialect.name(name)))
        };
        let conditions = table.primary_key.iter().map(condition).collect::<Result<Vec<_>>>()?;
        sql = format!("DELETE FROM {table_name} WHERE {};\n", conditions.join(" AND "));
    }
    let given = table.columns.iter().zip(values).filter_map(|(it, value)| Some((dialect.name(&it.name), value?)));
    let (names, values): (Vec<_>, Vec<_>) = given.unzip();
    let overriding = if table.has_identity { " OVERRIDING SYSTEM VALUE" } else { "" };
    Ok(format!("{sql}INSERT INTO {table_name} ({}){overriding} VALUES ({});", names.join(", "), values.join(", ")))
}

fn table_for<'a>(row: &Members<'_>, ddl: &'a Ddl) -> Result<&'a Table> {
    ensure!(!row.is_empty(), "the row has no columns");
    let lacked = |table: &Table| row.iter().map(|(name, _)| name).find(|name| table.position(name).is_none());
    match (&ddl.tables.iter().filter(|table| lacked(table).is_none()).collect::<Vec<_>>()[..], &ddl.tables[..]) {
        ([table], _) => Ok(table),
        ([], [table]) => {
            let name = lacked(table).map(|name| quoted(name)).unwrap_or_default();
            bail!("the row has the column {name}, which table {} in {} lacks", ddl.table_names(), ddl.file_name)
        }
        ([], _) => bail!("no table in {} has all the columns of the row", ddl.file_name),
        _ => bail!("the row fits several tables in {}. Choose one with --table", ddl.file_name),
    }
}
