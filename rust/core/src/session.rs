//! One end of the boundary. A session serves one thread at a time and shares only the router with
//! its siblings, so a record takes a lock only if its route is new.

use std::sync::Arc;

use crate::boundary::{Cell, Cells, Change, Command, Expr, Level, Op, Reply, Status};
use crate::config::{Config, Options, Refusal};
use crate::metrics::{self, Counters, Metrics};
use crate::plan::Table;
use crate::route::{self, Caches, Job, Row, Scratch};
use crate::router::Router;
use crate::warnings::Warnings;

/// For the caches of all of a router's sessions, in the JVM and here together.
const CACHE_BYTES: usize = 64 << 20;
/// A buffer that has grown past this is given back after the record.
const BUFFER_BYTES: usize = 8 << 20;
/// Below both, no bound is near.
const SMALL_REQUEST_BYTES: usize = 4 << 10;
const SMALL_CACHE_BYTES: usize = 256 << 10;
const TABLE_BYTES_PER_WORD: usize = 64;

#[derive(Default)]
pub struct Session {
    router: Option<(Arc<Router>, Arc<Counters>)>,
    tables: Vec<(Table, Caches)>,
    scratch: Scratch,
    cell_starts: Vec<u32>,
    reply: Reply,
}

impl Session {
    /// A session for another thread of the same router.
    pub fn sibling(&self) -> Self {
        let router = self.router.as_ref().map(|(router, _)| (Arc::clone(router), router.metrics.new_counters()));
        Self { router, ..Self::default() }
    }

    pub fn words(&self) -> &Vec<u32> {
        &self.reply.words
    }

    pub fn chars(&self) -> &Vec<u16> {
        &self.reply.chars
    }

    /// Gives the answer for a record.
    ///
    /// # Panics
    /// If the request is not as [`crate::boundary`] describes it.
    #[inline]
    pub fn route(&mut self, change: Change, cells: &[u64]) -> u64 {
        let (router, counters) = self.router.as_ref().expect("the session is configured");
        self.reply.begin();
        let (table, caches) = &mut self.tables[change.table()];
        let row = Row::new(cells, &mut self.cell_starts);
        route::route(Job {
            router,
            table,
            counters,
            caches,
            scratch: &mut self.scratch,
            reply: &mut self.reply,
            change,
            sent: row,
            row,
            was_not_json: false,
            went_schemaless: false,
        });
        let answer = self.reply.finish();
        if self.reply.is_final() { answer | self.tidy(size_of_val(cells)) } else { answer }
    }

    /// Keeps the caches and buffers within their bounds.
    #[inline]
    fn tidy(&mut self, request_bytes: usize) -> u64 {
        if request_bytes < SMALL_REQUEST_BYTES && self.reply.cached_bytes() < SMALL_CACHE_BYTES {
            return 0;
        }
        let mut status = 0;
        let sessions = self.router.as_ref().map_or(1, |(router, _)| Arc::strong_count(router).max(2) - 1);
        if self.reply.cached_bytes() > CACHE_BYTES / sessions {
            self.reply.forget();
            self.tables = Vec::new();
            self.scratch.expander.forget();
            status |= Status::Forget as u64;
        }
        let buffers = [
            request_bytes,
            self.reply.words.capacity() * 4,
            self.reply.chars.capacity() * 2,
            self.scratch.reader.capacity(),
            self.scratch.expander.scratch_bytes(),
        ];
        if buffers.iter().any(|&bytes| bytes > BUFFER_BYTES) {
            status |= Status::Oversized as u64;
        }
        status
    }

    /// Gives the answer to a command.
    ///
    /// # Panics
    /// If the request is not as [`crate::boundary`] describes it.
    pub fn call(&mut self, command: Command, cells: &[u64]) -> u64 {
        self.reply.begin();
        self.manage(command, Cells(cells));
        self.reply.finish()
    }

    fn manage(&mut self, command: Command, mut request: Cells<'_>) {
        let outcome = match command {
            Command::Describe => return self.describe(request),
            Command::Metrics => return self.report(),
            Command::Shrink => return self.shrink(),
            Command::Configure => self.configure(request),
            Command::CheckEach => options(request.pull().parts()).map(|_| self.done()),
            Command::CheckTogether => match options(request.pull().parts()) {
                Ok(given) => Config::new(&given).map(|_| self.done()),
                // `CheckEach` reports that, and the user should read it once.
                Err(_) => return self.done(),
            },
        };
        if let Err(refusal) = outcome {
            self.reply.put([Op::Refuse as u32]);
            self.reply.put_str(&refusal.option);
            self.reply.put_str(&refusal.to_string());
        }
    }

    fn done(&mut self) {
        self.reply.put([Op::Result as u32, Expr::Null as u32]);
    }

    fn configure(&mut self, mut request: Cells<'_>) -> Result<(), Refusal> {
        let options = options(request.pull().parts())?;
        let context = request.pull().string().unwrap_or_default();
        let router = Router {
            config: Config::new(&options)?,
            has_opentelemetry: matches!(request.pull(), Cell::Boolean(true)),
            metrics: Metrics::default(),
            warnings: Warnings::default(),
        };
        let counters = router.metrics.new_counters();
        self.router = Some((Arc::new(router), counters));
        options.warnings().for_each(|warning| self.reply.log(Level::Warn, &warning));
        self.reply.put([Op::Result as u32]);
        self.reply.list_expr(2);
        metrics::owner(&context).iter().for_each(|part| self.reply.str_expr(part));
        Ok(())
    }

    fn describe(&mut self, mut request: Cells<'_>) {
        let (router, _) = self.router.as_ref().expect("the session is configured");
        self.reply.charge(request.0.len() * TABLE_BYTES_PER_WORD);
        let table = Table::new(self.tables.len() as u32, request.pull(), router, &mut self.reply);
        self.reply.put([Op::Result as u32, Expr::Pooled as u32, table.id]);
        self.cell_starts.resize(self.cell_starts.len().max(table.reads), 0);
        self.tables.push((table, Caches::default()));
    }

    fn report(&mut self) {
        let (router, _) = self.router.as_ref().expect("the session is configured");
        self.reply.put([Op::Result as u32]);
        router.metrics.report(&mut self.reply);
    }

    fn shrink(&mut self) {
        self.scratch.reader = Default::default();
        self.scratch.expander.shrink();
        self.reply.words = vec![0];
        self.reply.chars = Vec::new();
        self.done();
    }
}

/// An option whose value is null counts as not given.
fn options(given: Cells<'_>) -> Result<Options, Refusal> {
    Options::checked(given.pairs().filter_map(|(name, value)| Some((name.string()?, option_text(value)?))))
}

/// Connect hands over strings, but `ConfigDef` and embedding programs also booleans and lists.
fn option_text(value: Cell<'_>) -> Option<String> {
    match value {
        Cell::Null => None,
        Cell::List(items) => Some(items.map(crate::json::write::plain).collect::<Vec<_>>().join(",")),
        _ => Some(crate::json::write::plain(value)),
    }
}
