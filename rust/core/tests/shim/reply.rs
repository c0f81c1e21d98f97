//! Carries out the ops and expressions of a reply.

use std::rc::Rc;

use outbox_router_core::Session;
use outbox_router_core::boundary::{Expr, Level, Moves, Op, Status, Verdict};

use super::pool::{Pool, Table};
use super::{Record, Refusal, Schema, Text, Value, tape};

#[derive(Debug)]
pub enum Outcome {
    Emit(Box<Message>),
    Drop,
    Pass,
    Fail(String),
}

#[derive(Debug, Default)]
pub struct Message {
    pub topic: String,
    pub partition: Option<u32>,
    pub timestamp: Option<i64>,
    pub key: Value,
    pub headers: Vec<(Text, Value)>,
    pub value: Value,
    pub schema: Option<Rc<Schema>>,
    /// What OpenTelemetry would be given.
    pub trace_context: Vec<(Text, Text)>,
}

impl Outcome {
    #[track_caller]
    pub fn message(self) -> Message {
        let Self::Emit(message) = self else { panic!("no message, but {self:?}") };
        *message
    }

    #[track_caller]
    pub fn failure(self) -> String {
        let Self::Fail(failure) = self else { panic!("no failure, but {self:?}") };
        failure
    }
}

impl Message {
    pub fn header(&self, name: &str) -> Option<&Value> {
        let name = Text::from(name);
        self.headers.iter().rfind(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Why this is a dead letter, if it is one.
    pub fn reason(&self) -> Option<String> {
        self.header("outbox.error.reason").map(|reason| reason.text().lossy())
    }
}

/// Reads a run of words, and panics past its end.
pub struct Words<'a> {
    pub rest: &'a [u32],
    pub chars: &'a [u16],
}

impl Words<'_> {
    pub fn word(&mut self) -> u32 {
        *self.rest.split_off_first().expect("the reply goes on")
    }

    pub fn code<T>(&mut self, decode: fn(u32) -> Option<T>) -> T {
        decode(self.word()).expect("the code is known")
    }

    pub fn flag(&mut self) -> bool {
        self.code(|word| (word <= 1).then_some(word == 1))
    }

    pub fn nullable(&mut self) -> Option<u32> {
        Some(self.word()).filter(|&word| word != u32::MAX)
    }

    pub fn long(&mut self) -> i64 {
        i64::from(self.word()) | i64::from(self.word()) << 32
    }

    pub fn text(&mut self) -> Text {
        Text(self.chars[self.word() as usize..][..self.word() as usize].into())
    }

    pub fn slice(&mut self) -> std::ops::Range<usize> {
        self.word() as usize..self.word() as usize
    }

    pub fn counted<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.word()).map(|_| read(self)).collect()
    }
}

pub struct Reply<'a> {
    answer: u64,
    /// All words before the definitions.
    ops: &'a [u32],
    words: Words<'a>,
    pool: &'a Pool,
    log: &'a mut Vec<String>,
}

impl<'a> Reply<'a> {
    /// Adds the definitions to the pool.
    pub fn open(answer: u64, session: &'a Session, pool: &'a mut Pool, log: &'a mut Vec<String>) -> Self {
        let (mut ops, chars) = (&session.words()[..], &session.chars()[..]);
        if answer & Status::Written as u64 == 0 {
            ops = &[0, Op::End as u32];
        } else if ops[0] != 0 {
            let rest;
            (ops, rest) = ops.split_at(ops[0] as usize);
            let mut definitions = Words { rest, chars };
            pool.define(&mut definitions);
            assert_eq!(definitions.rest, [0; 0], "words follow the definitions");
        }
        Self { answer, ops, words: Words { rest: &ops[1..], chars }, pool, log }
    }

    /// The next op that is not a log line.
    pub fn op(&mut self) -> Op {
        loop {
            match self.words.code(Op::from_code) {
                Op::Log => {
                    let level = self.words.code(Level::from_code);
                    self.log.push(format!("{level:?}: {}", self.words.text().lossy()));
                }
                op => return op,
            }
        }
    }

    pub fn pooled_id(&mut self) -> u32 {
        assert_eq!(self.words.code(Expr::from_code), Expr::Pooled);
        self.words.word()
    }

    pub fn result(mut self) -> Result<Value, Refusal> {
        match self.op() {
            Op::Result => Ok(self.expression(&Record::default())),
            Op::Refuse => Err(Refusal { option: self.words.text().lossy(), message: self.words.text().lossy() }),
            op => panic!("{op:?} is no result"),
        }
    }

    /// Nothing if the core wants the whole row.
    pub fn outcome(mut self, table: &Table, record: &Record) -> Option<Outcome> {
        let op = self.op();
        let verdict = Verdict::from_code((self.answer >> 8) as u8 as u32).expect("the verdict is known");
        let outcome = match (verdict, op) {
            (Verdict::Emit, _) => Some(Outcome::Emit(self.message(op, table, record).into())),
            (Verdict::Resend, Op::End) => None,
            (Verdict::Drop, Op::End) => Some(Outcome::Drop),
            (Verdict::Pass, Op::End) => Some(Outcome::Pass),
            (Verdict::Fail, Op::Result) => {
                let message = self.expression(record).text().lossy();
                assert_eq!(self.op(), Op::End);
                Some(Outcome::Fail(message))
            }
            _ => panic!("{op:?} does not go with {verdict:?}"),
        };
        assert_eq!(self.words.rest, [0; 0], "words follow the last op");
        outcome
    }

    fn message(&mut self, mut op: Op, table: &Table, record: &Record) -> Message {
        let mut message = Message {
            topic: self.pool.text((self.answer >> 32) as u32).lossy(),
            timestamp: table.read_time(record),
            headers: record.headers.clone(),
            ..Message::default()
        };
        if op == Op::Trace {
            message.trace_context = self.trace(record);
            op = self.op();
        }
        if self.answer & Moves::KeyAndHeaders as u64 != 0 {
            message.key = table.key.read(record);
            message.headers.extend(table.headers.iter().map(|(name, column)| (name.clone(), column.read(record))));
        }
        if self.answer & Moves::Payload as u64 != 0 {
            (message.schema, message.value) = (Some(Rc::new(Schema::OfColumn)), table.payload.read(record));
        }
        while op != Op::End {
            match op {
                Op::Partition => message.partition = Some(self.words.word()),
                Op::Timestamp => message.timestamp = Some(self.words.long()),
                Op::Key => message.key = self.typed(record).1,
                Op::Value => (message.schema, message.value) = self.typed(record),
                Op::Header => message.headers.push((self.name(), self.typed(record).1)),
                Op::RemoveHeader => {
                    let name = self.name();
                    message.headers.retain(|(other, _)| *other != name);
                }
                Op::UnlessHeader => {
                    let name = self.name();
                    self.skip_if(message.headers.iter().any(|(other, _)| *other == name));
                }
                Op::Skip => self.skip_if(true),

                _ => panic!("{op:?} is no part of a message"),
            }
            op = self.op();
        }
        assert!(message.partition.is_none_or(|partition| i32::try_from(partition).is_ok()), "a negative partition");
        assert!(message.timestamp.is_none_or(|time| time >= 0), "the producer refuses a negative timestamp");
        message
    }

    fn name(&mut self) -> Text {
        self.pool.text(self.words.word())
    }

    fn skip_if(&mut self, skips: bool) {
        let after = self.words.word() as usize;
        let after = &self.words.rest[after..];
        if skips {
            self.words.rest = after;
        }
    }

    fn trace(&mut self, record: &Record) -> Vec<(Text, Text)> {
        let _tracer = self.name();
        let entries = self.words.nullable().unwrap_or(0);
        let context = (0..entries).map(|_| (self.words.text(), self.words.text())).collect();
        for _span in 0..2 {
            let _ = (self.name(), self.pool.column(&mut self.words).read(record));
            self.words.counted(|words| (self.pool.text(words.word()), self.pool.column(words).read(record)));
        }
        context
    }

    fn typed(&mut self, record: &Record) -> (Option<Rc<Schema>>, Value) {
        let schema = self.words.nullable().map(|id| self.pool.schema(id));
        let value = self.expression(record);
        tape::assert_fits(&value, schema.as_deref());
        (schema, value)
    }

    fn string(&mut self, record: &Record) -> Vec<u16> {
        let Value::Text(Text(units)) = self.expression(record) else { panic!("the expression is no string") };
        units
    }

    fn expression(&mut self, record: &Record) -> Value {
        match self.words.code(Expr::from_code) {
            Expr::Null => Value::Null,
            Expr::Pooled => self.name().into(),
            Expr::Column => self.pool.held_column(self.words.word()).read(record),
            Expr::Text => self.words.text().into(),
            Expr::Long => Value::Long(self.words.long()),
            Expr::Boolean => Value::Boolean(self.words.flag()),
            Expr::Bytes => {
                let (offset, length) = (self.words.word() as usize, self.words.word() as usize);
                let units = &self.words.chars[offset..][..length.div_ceil(2)];
                Value::Bytes(units.iter().flat_map(|unit| unit.to_ne_bytes()).take(length).collect())
            }
            Expr::Slice => {
                let part = self.words.slice();
                Text(self.string(record)[part].into()).into()
            }
            Expr::Join => Text([self.string(record), self.string(record), self.string(record)].concat()).into(),
            Expr::AsBytes => match self.expression(record) {
                Value::Text(text) => Value::Bytes(text.lossy().into()),
                other => other,
            },
            Expr::FromUtf8 => match self.expression(record) {
                Value::Bytes(bytes) => Text(str::from_utf8(&bytes).unwrap().encode_utf16().collect()).into(),
                other => panic!("{other:?} is no bytes"),
            },
            Expr::Struct => {
                let schema = self.pool.schema(self.words.word());
                let Schema::Struct { fields, .. } = &*schema else { panic!("{schema:?} is no struct") };
                let names = fields.iter().flat_map(|field| field.name.clone());
                Value::Struct(names.map(|name| (name, self.expression(record))).collect())
            }
            Expr::List => Value::List((0..self.words.word()).map(|_| self.expression(record)).collect()),
            Expr::Expanded => {
                let (shape, start) = (self.pool.shape(self.words.word()), self.words.word() as usize);
                let entries = &self.ops[start..][..self.ops[start - 1] as usize];
                tape::read(Words { rest: entries, chars: self.words.chars }, &shape, &self.string(record))
            }
        }
    }
}
