//! One attempt at a subject: its version, then each schema that it refers to, in turn.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use outbox_router_json::text::quoted;

use super::answer::{Answer, MAX_ANSWER_BYTES, Reference};
use super::memory::{Found, Known};
use super::question::Version;
use super::settings::Settings;
use crate::{Contracts, Framing, Source};

const MAX_REFERENCES: usize = 500;
const MAX_BYTES: usize = 2 * MAX_ANSWER_BYTES;

pub struct Fetch {
    asked: (Instant, SystemTime),
    id: u32,
    /// The subject's own schema, then one for each of the first `references`.
    sources: Vec<Source>,
    references: Vec<Reference>,
}

pub enum Progress {
    Needs(Fetch, String, Version),
    Done(Known),
}

impl Fetch {
    pub fn new(asked: (Instant, SystemTime)) -> Self {
        Self { asked, id: 0, sources: Vec::new(), references: Vec::new() }
    }

    pub fn advance(
        mut self,
        answer: &Answer<'_>,
        subject: &str,
        earlier: Option<&Known>,
        settings: &Settings,
    ) -> Result<Progress, String> {
        let asked = self.asked;
        let done = |found| Ok(Progress::Done(Known { asked, found }));
        let reference = self.sources.len().checked_sub(1).map(|position| &self.references[position]);
        let registered = match (answer.read(settings.format)?, reference) {
            (Some(registered), _) => registered,
            (None, None) => return done(None),
            (None, Some(reference)) => {
                return Err(format!("lacked the subject {} that it refers to", quoted(&reference.subject)));
            }
        };
        if reference.is_none() {
            self.id = registered.id;
            if let Some(same) = earlier.and_then(|known| known.found.as_ref()).filter(|found| found.id == self.id) {
                return done(Some(same.clone()));
            }
        }
        let name = reference.map_or_else(|| format!("schema-{}", self.id), |reference| reference.name.clone());
        self.sources.push(Source::new(name, &registered.text));
        for reference in registered.references {
            if self.references.len() <= MAX_REFERENCES
                && self.references.iter().all(|known| known.name != reference.name)
            {
                self.references.push(reference);
            }
        }

        let bytes = self.sources.iter().map(|source| source.text.len()).sum();
        if self.references.len() > MAX_REFERENCES || bytes > MAX_BYTES {
            return Err(format!("gave a schema with more than {MAX_REFERENCES} references or {} MiB", MAX_BYTES >> 20));
        }
        if let Some(Reference { subject, version, .. }) = self.references.get(self.sources.len() - 1).cloned() {
            return Ok(Progress::Needs(self, subject, version));
        }
        let framing = if settings.is_framed { Framing::Confluent { id: self.id } } else { Framing::None };
        let contracts = Contracts::of_subject(settings.format, subject, &self.sources, framing)
            .map_err(|broken| format!("gave a schema that cannot be used: {broken}"))?;
        done(Some(Found { id: self.id, bytes, contracts: Arc::new(contracts) }))
    }
}
