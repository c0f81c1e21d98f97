//! A session of the core, with the memory through which the shim talks to it. It serves one thread at a time.

use std::sync::Arc;

use bumpalo::Bump;
use outbox_router_core::{Level, LogLine, PlanId, Refusal, Session};

use crate::budget::Holding;
use crate::codes::{Area, Command, Definition, Expr, LogLevel, Status, Verdict};
use crate::objects::Objects;
use crate::parts::{ColumnSchemas, PartWriter};
use crate::reply::Reply;
use crate::request::{self, Call, Cells};
use crate::{commands, outcome, registry};

/// Buffers that have grown past this are given back after the record.
const MAX_BUFFER_BYTES: usize = 16 << 20;
/// What the shim and the core hold for a session before its first plan.
const SESSION_BYTES: usize = 20 << 10;
/// What a plan takes on both sides, the schema that the shim keeps as its key included, for each byte that describes it.
const PLAN_BYTES_PER_DESCRIBED_BYTE: usize = 8;

#[derive(Default)]
pub struct Endpoint {
    /// Nothing until it is configured.
    session: Option<Session>,
    plans: Vec<PlanState>,
    plan_bytes: usize,
    header_names: Vec<String>,
    request: Vec<u16>,
    arena: Bump,
    reply: Reply,
    log: Vec<LogLine>,
    objects: Objects,
    holding: Holding,
    /// Where the words and the chars were when the shim last took views of them.
    viewed: [(usize, usize); 2],
}

struct PlanState {
    columns: Vec<ColumnSchemas>,
    /// What the session kept for the plan after its last record.
    kept_bytes: usize,
}

impl Endpoint {
    /// An endpoint for another thread of the same router.
    pub fn sibling(&self) -> Self {
        let session = self.session.as_ref().map(|session| Session::new(Arc::clone(session.router())));
        Self { session, ..Self::default() }
    }

    /// Gives the answer for a record.
    ///
    /// # Panics
    /// If the request is not as this crate describes it.
    pub fn route(&mut self, call: Call) -> u64 {
        self.reply.clear();
        self.arena.reset();
        let session = self.session.as_mut().expect("the endpoint is configured");
        let (id, plan) = (PlanId(call.plan()), &mut self.plans[call.plan()]);
        let record = call.record(plan.columns.len(), Cells::new(&self.request, &self.arena), &self.header_names);
        let mut writer = PartWriter { reply: &mut self.reply, objects: &mut self.objects, columns: &mut plan.columns };
        let verdict = outcome::write(&session.route(id, &record, &mut self.log), &mut writer);

        let kept_bytes = session.kept_bytes(id);
        self.plan_bytes += kept_bytes - std::mem::replace(&mut plan.kept_bytes, kept_bytes);
        let session_buffers = session.buffer_bytes();
        let requests = if session.router().has_requests() { Status::HasRequests as u64 } else { 0 };
        let answer = self.finish(verdict) | requests;
        // The shim must not leave in the middle of a record.
        if matches!(verdict, Verdict::SendWhole | Verdict::Wait) {
            answer
        } else {
            answer | self.weigh(session_buffers)
        }
    }

    /// Gives the answer to a command whose cells take this many chars.
    ///
    /// # Panics
    /// If the request is not as this crate describes it.
    pub fn command(&mut self, command: Command, chars: usize) -> u64 {
        self.reply.clear();
        self.arena.reset();
        let verdict = match self.carry_out(command, chars) {
            Ok(()) => Verdict::Result,
            Err(refusal) => {
                self.reply.put_text(&refusal.to_string());
                Verdict::Fail
            }
        };
        let is_spent = command == Command::Weigh && self.holding.is_over_share();
        self.finish(verdict) | if is_spent { Status::Spent as u64 } else { 0 }
    }

    fn carry_out(&mut self, command: Command, chars: usize) -> Result<(), Refusal> {
        let (mut request, reply) = (Cells::new(&self.request, &self.arena), &mut self.reply);
        match (command, &mut self.session) {
            (Command::Configure, _) => {
                self.session = Some(Session::new(Arc::new(commands::configure(request, reply, &mut self.log)?)));
            }
            (Command::CheckEach, _) => commands::check(request, false, reply)?,
            (Command::CheckTogether, _) => commands::check(request, true, reply)?,
            (Command::Plan, Some(session)) => {
                let id = session.plan(&request::field(request.next()).schema);
                commands::write_reads(id.0, session.reads(id), reply);
                self.plans.push(PlanState { columns: vec![[None; 2]; session.reads(id).limits.len()], kept_bytes: 0 });
                self.plan_bytes += 2 * chars * PLAN_BYTES_PER_DESCRIBED_BYTE;
            }
            (Command::Metrics, Some(session)) => commands::write_metrics(session.router(), reply),
            (Command::Requests, Some(session)) => registry::write_requests(session.router(), reply),
            (Command::Answer, Some(session)) => registry::answer(session.router(), request, reply, &mut self.log),
            (Command::Plan | Command::Metrics | Command::Requests | Command::Answer, None) => {
                panic!("the endpoint is not configured")
            }
            (Command::Headers, _) => {
                self.header_names = request::items(request.next()).iter().map(|name| name.plain()).collect();
                reply.put([Expr::Null as u32]);
            }
            (Command::Weigh, _) => reply.put([Expr::Null as u32]),
        }
        Ok(())
    }

    /// Completes the reply, and gives its answer.
    fn finish(&mut self, verdict: Verdict) -> u64 {
        let mut answer = (verdict as u64) << 8;
        if !self.log.is_empty() || !self.objects.unsent.is_empty() {
            answer |= Status::HasPreamble as u64 | (self.reply.words.len() as u64) << 32;
            self.write_preamble();
        }
        if self.reply_areas() == self.viewed { answer } else { answer | Status::Moved as u64 }
    }

    #[cold]
    fn write_preamble(&mut self) {
        self.reply.put_count(self.log.len());
        for line in self.log.drain(..) {
            self.reply.put([match line.level {
                Level::Debug => LogLevel::Debug,
                Level::Warn => LogLevel::Warn,
                Level::Error => LogLevel::Error,
            } as u32]);
            self.reply.put_text(&line.text);
        }
        self.reply.words.extend(std::mem::take(&mut self.objects.unsent));
        self.reply.put([Definition::End as u32]);
    }

    /// The status bits that keep memory within its bounds.
    fn weigh(&mut self, session_buffers: usize) -> u64 {
        let [(_, words), (_, chars)] = self.reply_areas();
        let buffers = session_buffers + size_of_val(&self.request[..]) + self.arena.allocated_bytes() + words + chars;
        if buffers > MAX_BUFFER_BYTES {
            return Status::Spent as u64;
        }
        self.holding
            .grow_to(SESSION_BYTES + buffers + self.plan_bytes + self.objects.bytes)
            .map_or(0, |status| status as u64)
    }

    /// An area's address and size in bytes. The request's is first grown to `request_bytes`, keeping what it holds.
    pub fn view(&mut self, area: Area, request_bytes: usize) -> (*mut u8, usize) {
        let index = match area {
            Area::Request => {
                self.request.reserve_exact(request_bytes.div_ceil(2).saturating_sub(self.request.len()));
                self.request.resize(self.request.capacity(), 0);
                return (self.request.as_mut_ptr().cast(), size_of_val(&self.request[..]));
            }
            Area::Words => 0,
            Area::Chars => 1,
        };
        self.viewed[index] = self.reply_areas()[index];
        let (address, bytes) = self.viewed[index];
        (address as *mut u8, bytes.min(i32::MAX as usize))
    }

    /// Whole capacities, so that views outlast replies of any length. The shim reads only what a
    /// reply has written, and writes nothing here.
    fn reply_areas(&self) -> [(usize, usize); 2] {
        let Reply { words, chars } = &self.reply;
        [(words.as_ptr() as usize, words.capacity() * 4), (chars.as_ptr() as usize, chars.capacity() * 2)]
    }
}
