//! Contracts from a registry with Confluent's REST API.
//!
//! Nothing here touches a network or sleeps. The host tries a row, and goes round this loop until it has its contract:
//!
//! 1. Start a GET for each of [`Registry::take_requests`]. Do so after a row that had its contract too.
//! 2. On [`Stall::Wait`], wait that long, or until an answer comes.
//! 3. Give each answer to [`Registry::answer`], and try the row again.

mod answer;
mod endpoint;
mod fetch;
mod memory;
mod question;
mod settings;

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use hashbrown::HashMap;
use outbox_router_json::text::quoted;

pub use answer::{Answer, MAX_ANSWER_BYTES};
pub use endpoint::{Credentials, Endpoint, EndpointError};
pub use question::{Question, Version};
pub use settings::Settings;

use crate::Contracts;
use fetch::{Fetch, Progress};
use memory::{Known, Memory};
use question::Key;

/// The least time between two questions about one subject.
const PACE: Duration = Duration::from_secs(1);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(8);

/// A GET for the host to start. It follows no redirect. It has no `Debug`, since it holds credentials.
pub struct Request {
    /// Goes back with the answer.
    pub ticket: u32,
    pub url: String,
    /// The value of the header of this name.
    pub authorization: Option<String>,
    /// For the whole answer, with its body.
    pub timeout: Duration,
}

/// Why a row cannot go on.
#[derive(Debug, PartialEq, Eq)]
pub enum Stall {
    Wait(Duration),
    /// The registry's trouble has outlasted the timeout.
    GiveUp(Trouble),
}

/// What went wrong with a registry, in words that hold no credentials and nothing of an error's body.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("when asked for the subject {}, it {problem}", quoted(subject))]
pub struct Trouble {
    pub subject: String,
    pub problem: String,
}

/// A question that has no answer yet.
#[derive(Default)]
struct Open {
    /// The attempt under way, and the ticket of its request.
    attempt: Option<(Fetch, u32)>,
    failures: u32,
    last_failure: Option<(Trouble, Instant)>,
}

pub struct Registry {
    settings: Settings,
    memory: Memory,
    open: HashMap<Key, Open>,
    /// When each subject that was asked about lately may be asked about again.
    paced: HashMap<String, Instant>,
    /// What a `Retry-After` asked for, which holds for all subjects.
    quiet_until: Option<Instant>,
    requests: Vec<Request>,
    tickets: u32,
    /// Each failure moves on to the next of the endpoint's URLs.
    failures: usize,
}

impl Registry {
    pub fn new(settings: Settings) -> Self {
        let (memory, open, paced, requests) = Default::default();
        Self { settings, memory, open, paced, quiet_until: None, requests, tickets: 0, failures: 0 }
    }

    /// The subject's contracts as last heard, or nothing if it had none. An old answer is renewed in the background.
    pub fn contracts(&mut self, question: Question<'_>, now: Instant) -> Result<Option<Arc<Contracts>>, Stall> {
        if !endpoint::can_exist(question.subject, question.version) {
            return Ok(None);
        }
        let Some(known) = self.memory.get(question.subject, question.version, now) else {
            return Err(self.stall(question, now));
        };
        let contracts = known.contracts();
        if !known.is_final(question.version) && now.duration_since(known.asked.0) >= self.settings.refresh {
            self.ask_if_due(question, now);
        }
        Ok(contracts)
    }

    /// Whether a row may be refused on `used`, which [`Self::contracts`] gave. Teams register a schema and deploy at
    /// once, so the answer must be newer than the row: than `written`, or than its first try.
    pub fn confirm(
        &mut self,
        question: Question<'_>,
        used: Option<&Arc<Contracts>>,
        written: Option<SystemTime>,
        now: Instant,
    ) -> Result<(), Stall> {
        let is_newer =
            |known: &Known| known.asked.0 >= question.since || written.is_some_and(|written| known.asked.1 > written);
        let known = self.memory.get(question.subject, question.version, now);
        if known.and_then(Known::contracts).as_ref().map(Arc::as_ptr) != used.map(Arc::as_ptr) {
            // Another answer has come in meanwhile.
            return Err(Stall::Wait(Duration::ZERO));
        }
        let is_sure = known.is_some_and(|known| known.is_final(question.version) || is_newer(known));
        if is_sure || !endpoint::can_exist(question.subject, question.version) {
            Ok(())
        } else {
            Err(self.stall(question, now))
        }
    }

    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Takes in what a request led to. Trouble is returned for the host's log and counters; the retry is seen to.
    pub fn answer(&mut self, ticket: u32, answer: &Answer<'_>, now: Instant) -> Result<(), Trouble> {
        let is_asker = |open: &Open| open.attempt.as_ref().is_some_and(|(_, asked)| *asked == ticket);
        let Some((key, mut open)) = self.open.extract_if(|_, open| is_asker(open)).next() else { return Ok(()) };
        let Some((fetch, _)) = open.attempt.take() else { return Ok(()) };
        let earlier = self.memory.get(&key.0, key.1, now);
        match fetch.advance(answer, &key.0, earlier, &self.settings) {
            Ok(Progress::Done(known)) => self.memory.put(key, known, now),
            Ok(Progress::Needs(fetch, subject, version)) => {
                open.attempt = Some((fetch, self.request(&subject, version)));
                self.open.insert(key, open);
            }
            Err(problem) => {
                let trouble = Trouble { subject: key.0.clone(), problem };
                self.paced.insert(key.0.clone(), now + (PACE * (1 << open.failures.min(8))).min(LONGEST_BACK_OFF));
                self.quiet_until = self.quiet_until.max(answer.retry_after().map(|delay| now + delay));
                self.failures += 1;
                open.failures += 1;
                open.last_failure = Some((trouble.clone(), now));
                self.open.insert(key, open);
                return Err(trouble);
            }
        }
        Ok(())
    }

    fn stall(&mut self, question: Question<'_>, now: Instant) -> Stall {
        let left = self.settings.timeout.saturating_sub(now.duration_since(question.since));
        let open = self.open.get(&(question.subject.to_owned(), question.version));
        // A request under way is always heard out, and a row always gets one of its own if one may be made.
        let failure = open.filter(|open| open.attempt.is_none()).and_then(|open| open.last_failure.as_ref());
        let is_silenced = self.quiet_until.is_some_and(|until| until > now);
        match failure {
            Some((trouble, at)) if left.is_zero() && (*at >= question.since || is_silenced) => {
                return Stall::GiveUp(trouble.clone());
            }
            None if left.is_zero() && is_silenced && open.is_none_or(|open| open.attempt.is_none()) => {
                let problem = "had answered with a Retry-After that is not over".into();
                return Stall::GiveUp(Trouble { subject: question.subject.into(), problem });
            }
            _ => {}
        }
        let until_due = self.ask_if_due(question, now).unwrap_or(PACE);
        Stall::Wait(if left.is_zero() { until_due } else { until_due.min(left) })
    }

    /// Starts an attempt unless one is under way. If it is too early for one, tells how much.
    fn ask_if_due(&mut self, question: Question<'_>, now: Instant) -> Option<Duration> {
        if let Some(due) = self.paced.get(question.subject).copied().max(self.quiet_until).filter(|&due| due > now) {
            return Some(due - now);
        }
        let key = (question.subject.to_owned(), question.version);
        if self.open.get(&key).is_none_or(|open| open.attempt.is_none()) {
            self.paced.retain(|_, due| *due > now);
            self.paced.insert(key.0.clone(), now + PACE);
            if self.open.len() >= memory::MAX_ENTRIES {
                self.open.retain(|_, open| open.attempt.is_some());
            }
            let ticket = self.request(question.subject, question.version);
            self.open.entry(key).or_default().attempt = Some((Fetch::new((now, SystemTime::now())), ticket));
        }
        None
    }

    fn request(&mut self, subject: &str, version: Version) -> u32 {
        self.tickets = self.tickets.wrapping_add(1);
        let timeout = self.settings.timeout.clamp(Duration::from_secs(5), Duration::from_secs(30));
        self.requests.push(Request {
            ticket: self.tickets,
            url: self.settings.endpoint.url(self.failures, subject, version),
            authorization: self.settings.endpoint.authorization().map(String::from),
            timeout,
        });
        self.tickets
    }
}
