//! Configures the router from the connector, and takes each row through it.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use bumpalo::Bump;
use outbox_router_core::{Config, Options, Source};

use super::host::{Fate, Host};
use super::records::{Records, RowForm};
use super::report::{self, Tally};
use crate::connector::{ConnectorArguments, Database, RouterTransform, Transform, has_placeholder, only_with_router};
use crate::input::{Arrays, Documents};
use crate::table::{Ddl, Modes, outbox};
use crate::terminal::note;

const BUFFER_BYTES: usize = 256 << 10;
/// A worker waits five minutes for a registry in trouble. A person does not.
const REGISTRY_PATIENCE_MS: u64 = 3000;
/// How the options start that change no message here.
const WITHOUT_EFFECT: [&str; 5] =
    ["tracing.operation.", "tracing.with.", "contract.registry.refresh.", "predicate", "plugin.version"];

/// Show what becomes of each row: its message, its dead letter, its drop or its failure
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  outbox-router preview connector.json rows.jsonl --ddl outbox.sql
  psql -Atc 'SELECT row_to_json(o) FROM outbox o LIMIT 5' | outbox-router preview connector.json -
  mongoexport -d shop -c outbox | outbox-router preview connector.json - --json | jq -r .topic")]
pub struct Arguments {
    #[command(flatten)]
    connector: ConnectorArguments,
    /// Rows as JSON objects, one a line, or change records as JsonConverter writes them
    rows: PathBuf,
    /// Print one line of JSON for each row
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let connector = only_with_router(&arguments.connector.path, &arguments.connector.overrides)?;
    let router = RouterTransform::all(&connector).next().context("the connector has no router")?;
    let (options, config) = configure(router)?;
    let mut host = Host::new(config);
    let form = row_form(router, &options, &arguments.connector, &mut host)?;
    let records = Records::new(form, options.is("table.input.format", "row"), connector.get("topic.prefix"));
    let mut rows = Documents::open(&arguments.rows)?.beside_output();
    print_notes(router, &options);

    let is_terminal = io::stdout().is_terminal();
    let stdout: Box<dyn Write> =
        if arguments.json { Box::new(io::stdout().lock()) } else { Box::new(anstream::stdout()) };
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, stdout);
    let (mut arena, mut tally) = (Bump::new(), Tally::default());
    let shown = rows.for_each(Arrays::AreLists, |row| {
        arena.reset();
        let routed = host.route(&records.read(&row, &arena)?, &arena)?;
        tally.count(&routed.fate);
        let print = if arguments.json { report::as_json } else { report::for_people };
        print(&mut out, row.line, &routed)?;
        if is_terminal {
            out.flush()?;
        }
        match routed.fate {
            Fate::Halt(_) => bail!("the rows from here on need the registry"),
            _ => Ok(()),
        }
    });
    if shown.is_ok() && !arguments.json {
        writeln!(out, "{tally}")?;
    }
    shown.and(Ok(out.flush()?))
}

fn configure(RouterTransform { transform, source, .. }: RouterTransform<'_>) -> Result<(Options, Config)> {
    let mut given = transform.options();
    given.retain(|(name, _)| !WITHOUT_EFFECT.iter().any(|start| name.starts_with(start)));
    if given.iter().any(|(name, url)| name == "contract.registry.url" && !url.is_empty()) {
        let timeout = "contract.registry.timeout.ms";
        let millis = transform.get(timeout).and_then(|it| it.parse().ok()).unwrap_or(u64::MAX);
        given.retain(|(name, _)| name != timeout);
        given.push((timeout.into(), REGISTRY_PATIENCE_MS.min(millis).to_string()));
    }
    let place = |option: &str| transform.connector.place_of(&transform.setting(option));
    if let Some((option, _)) = given.iter().find(|(name, value)| source.knows(name) && has_placeholder(value)) {
        let setting = transform.setting(option);
        bail!("{}: {option} comes from a config provider. Give it with --set {setting}=VALUE", place(option));
    }
    let configured = Options::checked_for(source, given).and_then(|options| Ok((Config::new(&options)?, options)));
    let (config, options) = configured.map_err(|refusal| anyhow!("{}: {refusal}", place(&refusal.option)))?;
    Ok((options, config))
}

fn row_form(
    router: RouterTransform<'_>,
    options: &Options,
    arguments: &ConnectorArguments,
    host: &mut Host,
) -> Result<RowForm> {
    if router.source == Source::Collections {
        return Ok(RowForm::Documents);
    }
    let connector = router.transform.connector;
    let read = |path: &PathBuf| Ddl::read(path, connector.database(), arguments.table.as_deref());
    match (arguments.ddl.as_ref().map(read).transpose()?, options.list("route.message.prefix").first()) {
        (ddl, Some(prefix)) if ddl.as_ref().is_none_or(|ddl| ddl.tables.is_empty()) => {
            Ok(RowForm::Messages { prefix: prefix.clone() })
        }
        (None, _) => Ok(RowForm::Untyped),
        (Some(ddl), _) => {
            let modes = Modes::of(connector, ddl.database)?;
            let mut table = outbox::find(&ddl, connector, &modes, &mut host.scratch_session())?.clone();
            table.qualifier = table.qualifier.or((ddl.database == Database::Postgres).then(|| "public".into()));
            Ok(RowForm::Typed { table, modes })
        }
    }
}

fn print_notes(router: RouterTransform<'_>, options: &Options) {
    if router.is_debeziums {
        note(&format!("The connector has Debezium's router. This shows what {} would do.", router.source.class()));
    }
    options.warnings().for_each(|warning| note(&warning));
    let all = Transform::all(router.transform.connector).map(|transform| transform.alias);
    let others: Vec<_> = all.filter(|alias| *alias != router.transform.alias).collect();
    if !others.is_empty() {
        note(&format!("Only the router is applied here, not: {}.", others.join(", ")));
    }
}
