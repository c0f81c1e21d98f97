//! Dates, times and timestamps: ISO text, or the type's own count.

use outbox_router_json::instant;

const NANOS_A_DAY: i128 = 86_400_000_000_000;

#[derive(Clone, Copy)]
pub struct Time {
    pub clock: Clock,
    pub unit: Unit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    Date,
    OfDay,
    Instant,
    /// A date and time in no zone.
    Local,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Days,
    Millis,
    Micros,
    Nanos,
}

impl Unit {
    pub fn nanos(self) -> i128 {
        match self {
            Self::Days => NANOS_A_DAY,
            Self::Millis => 1_000_000,
            Self::Micros => 1_000,
            Self::Nanos => 1,
        }
    }
}

impl Time {
    /// Whether it annotates an `int`, not a `long`.
    pub fn is_int(self) -> bool {
        matches!((self.clock, self.unit), (Clock::Date, _) | (Clock::OfDay, Unit::Millis))
    }

    pub fn holds(self, count: i64) -> bool {
        match self.clock {
            Clock::Date => i32::try_from(count).is_ok(),
            Clock::OfDay => (0..NANOS_A_DAY).contains(&(i128::from(count) * self.unit.nanos())),
            Clock::Instant | Clock::Local => true,
        }
    }

    /// The count, and whether it was rounded down to the unit.
    pub fn parse(self, text: &str) -> Option<(i64, bool)> {
        let text = text.trim();
        let time = match self.clock {
            Clock::Instant => instant::parse(text),
            Clock::Local => without_offset(text),
            Clock::OfDay => without_offset(&format!("1970-01-01T{text}")),
            Clock::Date => without_offset(&format!("{text}T00:00")).or_else(|| without_offset(text)),
        }?;
        let (nanos, unit) = (time.as_nanos(), self.unit.nanos());
        let is_rounded = nanos.rem_euclid(unit) != 0;
        let count = nanos.div_euclid(unit).try_into().ok()?;
        // A date has no place for a time of day.
        (self.holds(count) && !(is_rounded && self.clock == Clock::Date)).then_some((count, is_rounded))
    }

    pub fn expected(self) -> String {
        let unit = match self.unit {
            Unit::Days => "days",
            Unit::Millis => "milliseconds",
            Unit::Micros => "microseconds",
            Unit::Nanos => "nanoseconds",
        };
        match self.clock {
            Clock::Date => format!("a date like 2026-07-30 or a count of {unit} since 1970"),
            Clock::OfDay => format!("a time like 08:45:35 without an offset or a count of {unit} since midnight"),
            Clock::Instant => format!("a time like 2026-07-30T08:45:35Z or a count of {unit} since 1970"),
            Clock::Local => {
                format!("a time like 2026-07-30T08:45:35 without an offset or a count of {unit} since 1970")
            }
        }
    }
}

/// For types without a zone, where it is unclear whether an offset is to be applied or dropped.
fn without_offset(text: &str) -> Option<jiff::SignedDuration> {
    let offset = text.get("2026-07-30".len()..)?.split_once(['+', '-']).map_or("", |(_, offset)| offset);
    instant::parse(text).filter(|_| !offset.contains(|c| matches!(c, '1'..='9')))
}
