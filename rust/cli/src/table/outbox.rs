//! Which of the DDL's tables is the outbox.

use anyhow::{Result, bail};
use outbox_router_core::Session;
use outbox_router_core::input::{Schema, Type};

use super::column::Table;
use super::ddl::Ddl;
use super::modes::Modes;
use crate::connector::Connector;

/// The schema that the connector gives the table's rows.
pub fn row_schema(table: &Table, modes: &Modes) -> Schema {
    let fields = table.columns.iter().map(|column| modes.field(column)).collect();
    Schema { fields, ..Schema::of(Type::Struct).named(&format!("{}.Value", table.full_name())) }
}

/// The schema of Debezium's change records, as far as the router reads them. `body` is `after` or `message`.
pub fn envelope_schema(name: &str, body: (&str, Schema)) -> Schema {
    let source = Schema::of_struct("Source", [("txId", Schema::of(Type::Int64))]);
    let (operation, time) = (Schema::of(Type::String), Schema::of(Type::Int64));
    Schema::of_struct(name, [body, ("op", operation), ("ts_ms", time), ("source", source)])
}

/// Narrows the tables down until one is left: those that the connector takes, that fit the options, that are so named.
pub fn find<'a>(ddl: &'a Ddl, connector: &Connector, modes: &Modes, session: &mut Session) -> Result<&'a Table> {
    let mut tables: Vec<_> = ddl.tables.iter().collect();
    let mut prefer = |is_likely: &mut dyn FnMut(&Table) -> bool| {
        let likely: Vec<_> = tables.iter().copied().filter(|table| is_likely(table)).collect();
        if !likely.is_empty() {
            tables = likely;
        }
    };
    prefer(&mut |table| connector.includes_table(table.qualifier.as_deref(), &table.name));
    prefer(&mut |table| {
        let plan = session.plan(&envelope_schema("outbox.Envelope", ("after", row_schema(table, modes))));
        session.roles(plan).is_ok()
    });
    prefer(&mut |table| table.name.to_lowercase().contains("outbox"));
    match tables[..] {
        [table] => Ok(table),
        [] => bail!("{} creates no table", ddl.file_name),
        _ => bail!("{} creates the tables {}. Name the outbox with --table", ddl.file_name, ddl.table_names()),
    }
}
