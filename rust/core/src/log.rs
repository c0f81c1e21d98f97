//! Lines for the host's log, and a limit on the rate of those that records can cause.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const WINDOW_SECONDS: u64 = 60;
const LINES_PER_WINDOW: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Debug,
    Warn,
    Error,
}

#[derive(Debug, PartialEq, Eq)]
pub struct LogLine {
    pub level: Level,
    pub text: String,
}

/// Each kind of warning has an allowance of its own, so that a frequent one hides no other.
#[derive(Clone, Copy)]
pub enum Warning {
    Update,
    NotJson,
    IllegalTopic,
    DeadLetter,
    LargeMessage,
    TimeAhead,
    NumberAsText,
    Registry,
}

/// For each kind of warning, when its window began (in the high bits) and the lines since.
#[derive(Default)]
pub struct RateLimit([AtomicU64; 16]);

impl RateLimit {
    pub fn allows(&self, warning: Warning, now_ms: i64) -> bool {
        next(self.0[warning as usize].load(Relaxed), now_ms).is_some()
    }

    /// Takes one line of the allowance, if one is left, and gives the note that the line must end with.
    pub fn take(&self, warning: Warning, now_ms: i64) -> Option<&'static str> {
        let before = self.0[warning as usize].fetch_update(Relaxed, Relaxed, |state| next(state, now_ms)).ok()?;
        let is_last = next(before, now_ms)? & 0xff == LINES_PER_WINDOW;
        Some(if is_last { " More of these are not logged for up to a minute." } else { "" })
    }
}

fn next(state: u64, now_ms: i64) -> Option<u64> {
    let now = now_ms.unsigned_abs() / 1000;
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
        let limit = RateLimit::default();
        let granted = |warning, second: i64| (0..20).filter_map(|_| limit.take(warning, second * 1000)).count();
        assert_eq!(granted(Warning::Update, 1000), 5);
        assert_eq!(granted(Warning::Update, 1059), 0);
        assert_eq!(granted(Warning::DeadLetter, 1059), 5);
        assert_eq!(granted(Warning::Update, 1060), 5);
    }
}
