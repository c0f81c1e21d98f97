//! An event's time, from any of the forms in which connectors and people write one.

use jiff::SignedDuration;
use jiff::civil::DateTime;
use outbox_router_json::instant;

use crate::cell::Cell;
use crate::input::{Column, TimeUnit};
use crate::reason::Reason;
use crate::stop::Stop;

/// What PostgreSQL's driver and Debezium make of `infinity`, whatever the unit.
const INFINITY: i64 = 9_223_372_036_825_200_000;
/// As milliseconds, from 1973 to the year 5138. Seconds fall below it and microseconds above.
const PLAIN_MILLIS: std::ops::RangeInclusive<i64> = 100_000_000_000..=100_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventTime {
    pub millis: i64,
    /// Past the millisecond.
    nanos: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Unreadable {
    #[error("is a plain number outside 10^11 to 10^14, so it does not count milliseconds since 1970")]
    OtherUnit,
    #[error("is neither a time like 2026-07-30T08:45:35Z nor a count of milliseconds")]
    NoTime,
}

/// Nothing for NULL, infinity and times before 1970, which Kafka cannot hold.
pub fn read(column: Column<'_>, unit: TimeUnit) -> Result<Option<EventTime>, Stop> {
    match column.cell {
        Cell::Null | Cell::Absent => Ok(None),
        Cell::Int(count) => of_count(count.into(), unit),
        Cell::Long(count) => of_count(count, unit),
        Cell::Date(millis) => of_count(millis, TimeUnit::Millis),
        cell @ (Cell::Text(_) | Cell::Decimal(_) | Cell::Json(_)) => of_text(&cell.plain()),
        Cell::Double(count) => of_text(&count.to_string()),
        cell @ Cell::Map(_) => of_struct(cell),
        _ => Err(Unreadable::NoTime),
    }
    .map_err(|problem| column.bad(Reason::InvalidTime, problem))
}

impl EventTime {
    pub fn from_millis(millis: i64) -> Self {
        Self { millis, nanos: 0 }
    }

    fn since_1970(time: SignedDuration) -> Option<Self> {
        let nanos = time.subsec_nanos() as u32 % 1_000_000;
        (!time.is_negative()).then_some(Self { millis: time.as_millis() as i64, nanos })
    }

    /// Nothing past the year 9999.
    pub fn rfc3339(self) -> Option<String> {
        // Not a `Timestamp`, whose range ends before 9999-12-31.
        let since_1970 = SignedDuration::from_millis(self.millis) + SignedDuration::from_nanos(self.nanos.into());
        Some(format!("{}Z", jiff::civil::date(1970, 1, 1).at(0, 0, 0, 0).checked_add(since_1970).ok()?))
    }
}

fn of_count(count: i64, unit: TimeUnit) -> Result<Option<EventTime>, Unreadable> {
    let (millis, nanos) = match unit {
        TimeUnit::Plain if !PLAIN_MILLIS.contains(&count) => return Err(Unreadable::OtherUnit),
        TimeUnit::Plain | TimeUnit::Millis => (count, 0),
        TimeUnit::Micros => (count / 1000, count % 1000 * 1000),
        TimeUnit::Nanos => (count / 1_000_000, count % 1_000_000),
    };
    Ok((0..INFINITY).contains(&count).then_some(EventTime { millis, nanos: nanos as u32 }))
}

/// A time without an offset is in UTC, as Debezium takes a `timestamp` column to be.
fn of_text(text: &str) -> Result<Option<EventTime>, Unreadable> {
    if let Some(time) = instant::parse(text) {
        return Ok(EventTime::since_1970(time));
    }
    let text = text.trim_start_matches('\u{feff}').trim().to_ascii_lowercase();
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    if let (Ok(count), true) = (whole.parse(), is_digits(fraction)) {
        let nanos = format!("{fraction:0<6.6}").parse().unwrap_or(0);
        return Ok(of_count(count, TimeUnit::Plain)?.map(|time| EventTime { nanos, ..time }));
    }
    let year = text.get(1..).and_then(|rest| rest.split_once('-')).map_or("", |(year, _)| year);
    let is_endless_year = text.starts_with('+') && year.len() >= 9 || text.starts_with('-') && year.len() >= 4;
    if matches!(text.as_str(), "" | "infinity" | "+infinity" | "-infinity") || is_endless_year && is_digits(year) {
        return Ok(None);
    }
    Err(Unreadable::NoTime)
}

/// Debezium's structured timestamps. A special value is an infinity, and has no other fields.
fn of_struct(fields: Cell<'_>) -> Result<Option<EventTime>, Unreadable> {
    let number = |name| if let Cell::Long(number) = fields.member(name) { number } else { 0 };
    if !fields.member("specialValue").is_null() || number("year") < 1969 {
        return Ok(None);
    }
    let year = number("year").min(i16::MAX.into()) as i16;
    let [month, day, hour, minute, second] =
        ["month", "day", "hour", "minute", "second"].map(|name| number(name) as i8);
    let time = DateTime::new(year, month, day, hour, minute, second, number("nanos") as i32)
        .map_err(|_| Unreadable::NoTime)?;
    Ok(EventTime::since_1970(instant::since_1970(time, number("offsetSeconds") as i32)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(text: &str) -> Result<Option<i64>, Unreadable> {
        of_text(text).map(|time| time.map(|time| time.millis))
    }

    #[test]
    fn a_time_is_text_or_a_count_of_milliseconds() {
        for text in ["2026-07-30 10:45:35.263+02", "1785401135263", "\u{feff} 1785401135263.905000 "] {
            assert_eq!(millis(text), Ok(Some(1_785_401_135_263)), "{text}");
        }
        assert_eq!(millis("9999-12-31T23:59:59Z"), Ok(Some(253_402_300_799_000)));
    }

    #[test]
    fn what_kafka_cannot_hold_is_no_time() {
        for text in [
            "infinity",
            "-Infinity",
            "1969-12-31T23:59:59.999Z",
            "+292278994-08-16T23:00:00Z",
            "-0044-03-15T00:00:00Z",
            "",
        ] {
            assert_eq!(millis(text), Ok(None), "{text}");
        }
        assert_eq!(of_count(INFINITY, TimeUnit::Micros), Ok(None));
        assert_eq!(of_count(-1, TimeUnit::Micros), Ok(None));
    }

    #[test]
    fn ambiguous_times_are_not_guessed() {
        for text in ["01/02/2026 08:45", "-hello-world", "2026-07-30"] {
            assert_eq!(millis(text), Err(Unreadable::NoTime), "{text}");
        }
        assert_eq!(millis("1785401135"), Err(Unreadable::OtherUnit));
    }
}
