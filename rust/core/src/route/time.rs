//! An event's time, from any of the forms in which connectors and people write one.

use jiff::Timestamp;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use super::Job;
use crate::boundary::{Cell, Cells};
use crate::fault::{Reason, Stop, bad_column};
use crate::plan::EventPlan;
use crate::text;
use jiff::civil::DateTime;

/// What PostgreSQL's driver and Debezium make of `infinity`, whatever the unit.
const INFINITY: i64 = 9_223_372_036_825_200_000;
/// As milliseconds, from 1973 to the year 5138. Seconds fall below it and microseconds above.
const PLAIN_MILLIS: std::ops::RangeInclusive<i64> = 100_000_000_000..=100_000_000_000_000;

#[derive(Clone, Copy)]
pub enum TimeUnit {
    Millis,
    Micros,
    Nanos,
    /// Text, a struct, or a number whose schema does not tell its unit.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventTime {
    pub millis: i64,
    /// Past the millisecond.
    nanos: u32,
}

impl EventTime {
    pub fn from_millis(millis: i64) -> Self {
        Self { millis, nanos: 0 }
    }

    /// Nothing past the year 9999.
    pub fn rfc3339(self) -> Option<String> {
        let nanos = self.millis.rem_euclid(1000) as i32 * 1_000_000 + self.nanos as i32;
        Timestamp::new(self.millis.div_euclid(1000), nanos).ok().map(|time| time.to_string())
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum Unreadable {
    #[error("is a plain number outside 10^11 to 10^14, so it does not count milliseconds since 1970")]
    OtherUnit,
    #[error("is neither a time like 2026-07-30T08:45:35Z nor a count of milliseconds")]
    NoTime,
}

impl TimeUnit {
    /// Nothing for a type that holds no point in time.
    pub fn of(schema_name: Option<&str>) -> Option<Self> {
        match schema_name.unwrap_or_default() {
            "io.debezium.time.Timestamp" | "org.apache.kafka.connect.data.Timestamp" => Some(Self::Millis),
            "io.debezium.time.MicroTimestamp" => Some(Self::Micros),
            "io.debezium.time.NanoTimestamp" => Some(Self::Nanos),
            "io.debezium.time.StructuredTimestamp" | "io.debezium.time.StructuredZonedTimestamp" => Some(Self::Plain),
            ""
            | "io.debezium.time.ZonedTimestamp"
            | "io.debezium.time.IsoTimestamp"
            | "org.apache.kafka.connect.data.Decimal" => Some(Self::Plain),
            _ => None,
        }
    }

    /// Nothing for NULL, infinity and times before 1970, which Kafka cannot hold.
    #[inline]
    fn read(self, value: Cell<'_>) -> Result<Option<EventTime>, Unreadable> {
        let count = match value {
            Cell::Null | Cell::Absent => return Ok(None),
            Cell::Long(count) | Cell::Date(count) => count,
            Cell::Text(units) | Cell::Decimal(units) | Cell::Json(units) => return parse(units),
            Cell::Double(count) => return parse_unusual(&count.to_string()),
            Cell::Map(fields) => return from_fields(fields),
            _ => return Err(Unreadable::NoTime),
        };
        let (millis, nanos) = match self {
            Self::Plain if !PLAIN_MILLIS.contains(&count) => return Err(Unreadable::OtherUnit),
            Self::Plain | Self::Millis => (count, 0),
            Self::Micros => (count / 1000, count % 1000 * 1000),
            Self::Nanos => (count / 1_000_000, count % 1_000_000),
        };
        Ok((0..INFINITY).contains(&count).then_some(EventTime { millis, nanos: nanos as u32 }))
    }
}

/// A time without an offset is in UTC, as Debezium takes a `timestamp` column to be.
fn parse(units: &[u16]) -> Result<Option<EventTime>, Unreadable> {
    let units = &units[crate::json::without_mark(units)];
    let narrow: smallvec::SmallVec<[u8; 40]> = units.iter().map(|&unit| unit.min(0x7f) as u8).collect();
    let text = str::from_utf8(&narrow).map_err(|_| Unreadable::NoTime)?.trim();
    let Ok(pieces) = Pieces::parse(text) else {
        return parse_unusual(text);
    };
    from_pieces(&pieces)
}

fn from_pieces(pieces: &Pieces<'_>) -> Result<Option<EventTime>, Unreadable> {
    let offset = match pieces.to_numeric_offset() {
        Some(offset) => offset,
        None if pieces.time_zone_annotation().is_none() => Offset::UTC,
        None => return Err(Unreadable::NoTime),
    };
    from_civil(pieces.date().to_datetime(pieces.time().ok_or(Unreadable::NoTime)?), offset.seconds())
}

/// Debezium's structured timestamps. A special value is an infinity, and has no other fields.
fn from_fields(fields: Cells<'_>) -> Result<Option<EventTime>, Unreadable> {
    let field = |wanted| {
        fields
            .pairs()
            .find(|(name, _)| matches!(name, Cell::Text(name) if text::equals(name, wanted)))
            .map(|(_, value)| value)
    };
    let number = |name| if let Some(Cell::Long(number)) = field(name) { number } else { 0 };
    if field("specialValue").is_some_and(|special| !special.is_null()) || number("year") < 1969 {
        return Ok(None);
    }
    let [month, day, hour, minute, second] =
        ["month", "day", "hour", "minute", "second"].map(|name| number(name) as i8);
    let time = DateTime::new(
        number("year").min(i16::MAX.into()) as i16,
        month,
        day,
        hour,
        minute,
        second,
        number("nanos") as i32,
    );
    from_civil(time.map_err(|_| Unreadable::NoTime)?, number("offsetSeconds") as i32)
}

fn from_civil(time: DateTime, offset_seconds: i32) -> Result<Option<EventTime>, Unreadable> {
    // Not a Timestamp, whose range ends before 9999-12-31.
    let since_epoch = time.duration_since(jiff::civil::date(1970, 1, 1).at(0, 0, 0, 0))
        - jiff::SignedDuration::from_secs(offset_seconds.into());
    let nanos = since_epoch.subsec_nanos() as u32 % 1_000_000;
    Ok((!since_epoch.is_negative()).then_some(EventTime { millis: since_epoch.as_millis() as i64, nanos }))
}

#[cold]
fn parse_unusual(text: &str) -> Result<Option<EventTime>, Unreadable> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if let (Ok(count), true) = (whole.parse(), is_digits(fraction)) {
        let nanos = format!("{fraction:0<6.6}").parse().unwrap_or(0);
        return Ok(TimeUnit::Plain.read(Cell::Long(count))?.map(|time| EventTime { nanos, ..time }));
    }
    let text = text.to_ascii_lowercase();
    let year = text.get(1..).and_then(|rest| rest.split_once('-')).map_or("", |(year, _)| year);
    let is_endless_year = text.starts_with('+') && year.len() >= 9 || text.starts_with('-') && year.len() >= 4;
    if matches!(text.as_str(), "" | "infinity" | "+infinity" | "-infinity") || is_endless_year && is_digits(year) {
        return Ok(None);
    }
    // "08:45:35 +0200", "08:45:35 UTC", and both, as SQL clients and Go print them.
    let words: Vec<_> = text.split_whitespace().collect();
    let (time, zone) = words.split_at(words.len().min(if words[0].contains(':') { 1 } else { 2 }));
    let offset = match zone {
        [] => "",
        ["utc" | "gmt" | "z"] => "z",
        [offset] | [offset, _] if offset.starts_with(['+', '-']) => offset,
        _ => return Err(Unreadable::NoTime),
    };
    from_pieces(&Pieces::parse(&format!("{}{offset}", time.join("t"))).map_err(|_| Unreadable::NoTime)?)
}

impl Job<'_> {
    /// Nothing if the event takes the time of reading.
    #[inline]
    pub(super) fn event_time(&self, plan: &EventPlan) -> Result<Option<EventTime>, Stop> {
        let Some((column, unit)) = &plan.time else { return Ok(None) };
        unit.read(self.row.cell(column.slot)).map_err(|problem| bad_column(Reason::InvalidTime, &column.name, problem))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(text: &str) -> Result<Option<i64>, Unreadable> {
        parse(&crate::text::utf16(text)).map(|time| time.map(|time| time.millis))
    }

    #[test]
    fn spellings_of_one_instant_agree() {
        for text in [
            "2026-07-30T08:45:35.263905Z",
            "2026-07-30t08:45:35.263z",
            "\u{feff} 2026-07-30 08:45:35.263 ",
            "2026-07-30 10:45:35.263+02",
            "2026-07-30 10:45:35,263 +0200",
            "2026-07-30 10:45:35.263 +0200 CEST",
            "2026-07-30  08:45:35.263 UTC",
            "2026-07-30T10:45:35.263+02:00[Europe/Oslo]",
            "20260730T084535.263Z",
            "1785401135263",
            "1785401135263.905000",
        ] {
            assert_eq!(millis(text), Ok(Some(1_785_401_135_263)), "{text}");
        }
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
        assert_eq!(TimeUnit::Micros.read(Cell::Long(INFINITY)), Ok(None));
        assert_eq!(TimeUnit::Micros.read(Cell::Long(-1)), Ok(None));
        assert_eq!(millis("9999-12-31T23:59:59Z"), Ok(Some(253_402_300_799_000)));
    }

    #[test]
    fn ambiguous_times_are_not_guessed() {
        for text in [
            "01/02/2026 08:45",
            "-hello-world",
            "2026-07-30",
            "2026-07-30 08:45:35 CST",
            "2026-07-30T08:45[Europe/Oslo]",
        ] {
            assert_eq!(millis(text), Err(Unreadable::NoTime), "{text}");
        }
        assert_eq!(millis("1785401135"), Err(Unreadable::OtherUnit));
    }
}
