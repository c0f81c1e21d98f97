//! Limits the rate of the log lines that records can cause.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const WINDOW_SECONDS: u64 = 60;
const LINES_PER_WINDOW: u64 = 5;

#[derive(Clone, Copy)]
pub enum Warning {
    Update,
    NotExpanded,
    IllegalTopic,
    DeadLetter,
}

/// For each kind of warning, when its window began (in the high bits) and the lines since.
#[derive(Default)]
pub struct Warnings([AtomicU64; 4]);

pub enum Turn {
    Granted,
    /// Granted, and the last until the window ends.
    Last,
    Denied,
}

pub const LAST_TURN_NOTE: &str = " More of these are not logged for up to a minute.";

impl Warnings {
    pub fn is_due(&self, warning: Warning, now: u64) -> bool {
        next(self.0[warning as usize].load(Relaxed), now).is_some()
    }

    pub fn take_turn(&self, warning: Warning, now: u64) -> Turn {
        match self.0[warning as usize].fetch_update(Relaxed, Relaxed, |state| next(state, now)) {
            Ok(before) if next(before, now).is_some_and(|after| after & 0xff == LINES_PER_WINDOW) => Turn::Last,
            Ok(_) => Turn::Granted,
            Err(_) => Turn::Denied,
        }
    }
}

fn next(state: u64, now: u64) -> Option<u64> {
    if now.abs_diff(state >> 8) >= WINDOW_SECONDS {
        Some(now << 8 | 1)
    } else {
        (state & 0xff < LINES_PER_WINDOW).then_some(state + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_lines_a_minute_for_each_kind() {
        let warnings = Warnings::default();
        let granted =
            |warning, now| (0..20).filter(|_| !matches!(warnings.take_turn(warning, now), Turn::Denied)).count();
        assert_eq!(granted(Warning::Update, 1000), 5);
        assert_eq!(granted(Warning::Update, 1059), 0);
        assert_eq!(granted(Warning::DeadLetter, 1059), 5);
        assert_eq!(granted(Warning::Update, 1060), 5);
    }
}
