//! Finds a bare value's branch: the first that holds it exactly, else the first that loses least.
//!
//! Mostly the value's kind leaves one branch. Otherwise each is tried by writing it. A trial remembers how each
//! container fared under each type, so that nested unions take linear time and not exponential.

use std::mem::{replace, take};

use hashbrown::HashMap;
use outbox_router_json::tokens::Value;

use super::schema::{TypeId, Union};
use super::writer::{Loss, Writer};
use crate::violation::{Checked, Fault};
use crate::wire::put_signed;

impl<'a> Writer<'a, '_> {
    #[inline(never)]
    pub(super) fn choose(&mut self, id: TypeId, union: &'a Union, value: Value<'a>) -> Checked<'a> {
        self.trials.open_unions += 1;
        let outcome = self.best_branch(id, union, value);
        self.trials.open_unions -= 1;
        if self.trials.open_unions == 0 && !self.trials.outcomes.is_empty() {
            self.trials.outcomes = HashMap::new();
        }
        outcome
    }

    fn best_branch(&mut self, id: TypeId, union: &'a Union, value: Value<'a>) -> Checked<'a> {
        let (start, mut best, mut near_misses) = (self.out.bytes.len(), None, Vec::new());
        let (is_trial, loss_before) = (replace(&mut self.is_trial, true), self.loss);
        let mut is_written = false;
        for &branch in if self.is_default { &union.branches } else { union.candidates(value.kind()) } {
            let gaps = self.trials.gaps;
            self.out.bytes.truncate(start);
            self.loss = Loss::default();
            is_written = false;
            match self.branch(branch, value) {
                Ok(()) if best.is_none_or(|(least, _)| self.loss < least) => {
                    (best, is_written) = (Some((self.loss, branch)), self.trials.gaps == gaps);
                    if self.loss == Loss::default() || self.is_default {
                        break;
                    }
                }
                Err(fault) if fault.is_inside() => near_misses.push(fault),
                _ => {}
            }
        }
        (self.is_trial, self.loss) = (is_trial, loss_before);

        let Some((loss, branch)) = best else {
            // If only one record knows the object's keys, its fault says more than the union's.
            let only = near_misses.pop().filter(|_| near_misses.is_empty());
            return Err(only.unwrap_or_else(|| Fault::expected(&self.types[id].expected)));
        };
        self.loss.add(loss);
        if is_written || is_trial {
            self.trials.gaps += u64::from(!is_written);
            return Ok(());
        }
        self.out.bytes.truncate(start);
        self.branch(branch, value)
    }

    #[inline(never)]
    fn branch(&mut self, (position, branch): (usize, TypeId), value: Value<'a>) -> Checked<'a> {
        put_signed(&mut self.out.bytes, position as i64);
        self.value(branch, value)
    }

    /// Within a trial, writes a container unless it is known how that ends.
    #[inline(never)]
    pub(super) fn container_once(&mut self, id: TypeId, value: Value<'a>) -> Checked<'a> {
        if let Some(known) = self.trials.outcomes.get(&(value.index(), id)) {
            self.trials.gaps += 1;
            return known.map(|loss| self.loss.add(loss)).ok_or_else(|| Fault::expected(&self.types[id].expected));
        }
        let (loss_before, before) = (take(&mut self.loss), (self.trials.outcomes.len(), self.trials.gaps));
        let outcome = self.container(id, value);
        // Most branches of a wide union fail on the object's own keys, which is as quick to find again.
        let looked_inside = before != (self.trials.outcomes.len(), self.trials.gaps);
        if looked_inside || outcome.as_ref().err().is_none_or(Fault::is_inside) {
            self.trials.outcomes.insert((value.index(), id), outcome.is_ok().then_some(self.loss));
        }
        self.loss.add(loss_before);
        outcome
    }
}
