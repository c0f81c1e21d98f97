//! Plays the Java shim against a [`Session`], and panics at any reply that the shim could not carry
//! out. The fuzz targets use it too.

pub mod oracle;
mod pool;
mod record;
mod reply;
mod tape;
mod value;

use std::collections::HashMap;

use outbox_router_core::Session;
use outbox_router_core::boundary::{Command, Hint, Op, RequestWriter, Status};

use pool::Pool;
pub use pool::Schema;
pub use record::{Field, READ_TIME, Record};
use reply::Reply;
pub use reply::{Message, Outcome};
pub use value::{Text, Value};

#[derive(Debug)]
pub struct Refusal {
    pub option: String,
    pub message: String,
}

#[derive(Default)]
pub struct Shim {
    session: Session,
    pool: Pool,
    /// The id of the table for each description.
    tables: HashMap<Vec<u64>, u32>,
    /// The log lines and the answer of the latest record or command.
    pub log: Vec<String>,
    answer: u64,
}

impl Shim {
    pub fn new(options: &[(&str, &str)]) -> Self {
        Self::configure(options).expect("the options are valid")
    }

    pub fn configure(options: &[(&str, &str)]) -> Result<Self, Refusal> {
        let mut shim = Self::default();
        let has_opentelemetry = Value::Boolean(true);
        shim.ask(Command::Configure, &[Value::map(options), Value::Null, has_opentelemetry])?;
        Ok(shim)
    }

    pub fn sibling(&self) -> Self {
        Self { session: self.session.sibling(), ..Self::default() }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn was_told(&self, status: Status) -> bool {
        self.answer & status as u64 != 0
    }

    pub fn ask(&mut self, command: Command, arguments: &[Value]) -> Result<Value, Refusal> {
        let mut request = RequestWriter::default();
        arguments.iter().for_each(|argument| argument.write(&mut request, usize::MAX));
        let answer = self.session.call(command, &request.0);
        Reply::open(answer, &self.session, &mut self.pool, &mut self.log).result()
    }

    pub fn route(&mut self, record: &Record) -> Outcome {
        self.log.clear();
        let table = self.table(record);
        let outcome = self.attempt(table, record, record.hints).unwrap_or_else(|| {
            self.attempt(table, record, record.hints | Hint::WholeRow as u8).expect("the whole row is enough")
        });
        if self.was_told(Status::Forget) {
            self.pool = Pool::default();
            self.tables.clear();
        }
        if self.was_told(Status::Oversized) {
            self.ask(Command::Shrink, &[]).expect("shrinking is never refused");
        }
        outcome
    }

    /// Nothing if the core wants the whole row.
    fn attempt(&mut self, table: u32, record: &Record, hints: u8) -> Option<Outcome> {
        let table = self.pool.table(table);
        let (change, cells) = table.request(record, hints);
        self.answer = self.session.route(change, &cells);
        Reply::open(self.answer, &self.session, &mut self.pool, &mut self.log).outcome(&table, record)
    }

    fn table(&mut self, record: &Record) -> u32 {
        let mut description = RequestWriter::default();
        record.value.describe().write(&mut description, usize::MAX);
        *self.tables.entry(description.0).or_insert_with_key(|description| {
            let answer = self.session.call(Command::Describe, description);
            let mut reply = Reply::open(answer, &self.session, &mut self.pool, &mut self.log);
            assert_eq!(reply.op(), Op::Result);
            reply.pooled_id()
        })
    }
}
