//! All that the routing of one record reads and writes.

use hashbrown::HashMap;

use super::Row;
use super::topics::Routes;
use crate::boundary::{Cell, Change, Hint, Id, Level, Reply};
use crate::clock;
use crate::config::Config;
use crate::expand::Expander;
use crate::fault::{Fault, Stop};
use crate::json::{Reader, write};
use crate::metrics::Counters;
use crate::plan::{CONVERTER_HEADERS, Table};
use crate::router::Router;
use crate::text::quoted;
use crate::warnings::{LAST_TURN_NOTE, Turn, Warning};

/// What was worked out for earlier records of a table.
#[derive(Default)]
pub struct Caches {
    pub(super) routes: Routes,
    pub(super) envelopes: HashMap<Box<[u32]>, Id>,
}

#[derive(Default)]
pub struct Scratch {
    pub reader: Reader,
    pub expander: Expander,
}

pub struct Job<'a> {
    pub router: &'a Router,
    pub table: &'a Table,
    pub counters: &'a Counters,
    pub caches: &'a mut Caches,
    pub scratch: &'a mut Scratch,
    pub reply: &'a mut Reply,
    pub change: Change,
    /// The cells that the shim sent.
    pub sent: Row<'a>,
    /// The cells that the plan's columns refer to: the same, unless they are from a logical message.
    pub row: Row<'a>,
    pub was_not_json: bool,
    pub went_schemaless: bool,
}

impl<'a> Job<'a> {
    #[inline]
    pub(super) fn config(&self) -> &'a Config {
        &self.router.config
    }

    pub(super) fn need_whole_row(&self) -> Result<(), Stop> {
        if self.change.has(Hint::WholeRow) { Ok(()) } else { Err(Box::new(Fault::NeedsWholeRow)) }
    }

    pub(super) fn feeds_cloudevents_converter(&self) -> Result<bool, Stop> {
        let present = self.change.watched_headers().ok_or(Fault::NeedsWholeRow)?;
        Ok(present.count_ones() as usize == CONVERTER_HEADERS.len())
    }

    /// Logs a sentence about the event, unless too many of its kind were logged of late.
    pub(super) fn warn(
        &mut self,
        warning: Warning,
        level: Level,
        predicate: impl FnOnce() -> String,
    ) -> Result<(), Stop> {
        let now = clock::now_ms() / 1000;
        if !self.router.warnings.is_due(warning, now) {
            return Ok(());
        }
        self.need_whole_row()?;
        let note = match self.router.warnings.take_turn(warning, now) {
            Turn::Granted => "",
            Turn::Last => LAST_TURN_NOTE,
            Turn::Denied => return Ok(()),
        };
        let line = format!("{} {}.{note}", self.subject(), predicate());
        self.reply.log(level, &line);
        Ok(())
    }

    /// Names the event by its id, or else by its offset. Needs the whole row.
    pub(super) fn subject(&self) -> String {
        let topic = || write::plain(self.sent.cell(self.table.topic));
        let table = quoted(&self.table.name.clone().unwrap_or_else(topic));
        let id = self.table.event.as_ref().map_or(Cell::Absent, |plan| self.row.cell(plan.id.slot));
        if !id.is_null() {
            return format!("Outbox event {} from {table}", quoted(&write::plain(id)));
        }
        let entries = self.sent.cell(self.table.offset).parts().pairs();
        let offset: Vec<_> = entries
            .map(|(name, value)| format!("{}={}", write::plain(name), write::plain(value)))
            // These hold primary keys.
            .filter(|entry| !entry.starts_with("incremental_snapshot"))
            .collect();
        format!("The record from {table} at offset {}", quoted(&offset.join(", ")))
    }
}
