//! A column of a dead letter, which is as the connector emitted it, as the SQL for its value.

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE, Engine};
use jiff::civil::DateTime;
use outbox_router_core::json::instant;
use outbox_router_core::json::tokens::Kind;

use super::dialect::Dialect;
use crate::input::Json;
use crate::scalar::{self, INFINITY, NANOS_PER_DAY, NEGATIVE_INFINITY};
use crate::table::{BinaryMode, Column, Modes, SqlType, TimeForm, Unit};

/// What Debezium puts in place of a value that was not in the log.
const UNAVAILABLE: &[u8] = b"__debezium_unavailable_value";
/// As milliseconds, from 1973 to the year 5138.
const LIKELY_MILLIS: std::ops::Range<i64> = 100_000_000_000..100_000_000_000_000;
const ASK_FOR_CONNECTOR: &str = "Pass --connector, whose time.precision.mode tells the unit";

pub struct Literals {
    pub dialect: Dialect,
    pub modes: Modes,
    /// Whether `modes` are Debezium's defaults for want of the connector.
    pub modes_are_assumed: bool,
}

impl Literals {
    pub fn of_column(&self, column: &Column, value: Json<'_>) -> Result<String> {
        let literal = self.of(&column.of, value)?;
        Ok(if matches!(column.of, SqlType::Array(_)) { format!("{literal}::{}", column.declared) } else { literal })
    }

    fn of(&self, of: &SqlType, value: Json<'_>) -> Result<String> {
        let text = value.text()?;
        check_available(text.as_bytes())?;
        let count = || text.parse::<i64>().map_err(|_| anyhow!("it is no whole number"));
        match (of, value.kind()) {
            (_, Kind::Null) => Ok("NULL".into()),
            (SqlType::Json, _) => self.dialect.text(&text),
            (SqlType::Array(element), Kind::Array) => {
                let elements = value.elements()?.into_iter().map(|it| self.of(element, it));
                Ok(format!("ARRAY[{}]", elements.collect::<Result<Vec<_>>>()?.join(", ")))
            }
            (SqlType::Decimal { .. }, Kind::Object) => scalar::variable_scale_decimal(value),
            (SqlType::Binary { .. }, Kind::String) => Ok(self.dialect.bytes(&self.bytes(&text)?)),
            (SqlType::Bits { length }, Kind::String) => Ok(bits(&scalar::base64(&text)?, *length)),
            (SqlType::Date, Kind::Number) => {
                Ok(format!("'{}'", in_range(i128::from(count()?) * NANOS_PER_DAY).context("it is no date")?.date()))
            }
            (SqlType::Time { .. }, Kind::Number) => Ok(time_of_day(i128::from(count()?) * self.unit(of).nanos())),
            (SqlType::Timestamp { .. }, Kind::Number) => self.timestamp(count()?, self.unit(of)),
            (SqlType::Interval, Kind::Number) => Ok(format!("'{} microseconds'", count()?)),
            (SqlType::Date | SqlType::Time { .. }, Kind::String) => self.dialect.text(text.trim_end_matches('Z')),
            (SqlType::ZonedTimestamp { .. }, Kind::String) if self.dialect == Dialect::Postgres => {
                self.dialect.text(&text)
            }
            (SqlType::Timestamp { .. } | SqlType::ZonedTimestamp { .. }, Kind::String) => {
                match instant::parse(&text).and_then(|time| in_range(time.as_nanos())) {
                    Some(time) => Ok(date_and_time(time)),
                    None => self.dialect.text(&text),
                }
            }
            // PostgreSQL reads a quoted 1 as a bit and as a boolean.
            (SqlType::Boolean, Kind::Boolean) if self.dialect == Dialect::Postgres => {
                Ok(format!("'{}'", u8::from(text == "true")))
            }
            (SqlType::Boolean | SqlType::Integer { .. }, Kind::Boolean | Kind::Number)
            | (SqlType::Real | SqlType::Double | SqlType::Decimal { .. }, Kind::Number) => Ok(text.into()),
            (_, Kind::String) | (SqlType::Text, Kind::Number | Kind::Boolean) => self.dialect.text(&text),
            _ => bail!("its value cannot be converted back. Write it as a string that the database reads"),
        }
    }

    fn unit(&self, of: &SqlType) -> Unit {
        if let TimeForm::Count(unit) = self.modes.time_form(of) { unit } else { Unit::Millis }
    }

    fn timestamp(&self, count: i64, unit: Unit) -> Result<String> {
        match count {
            INFINITY => return Ok("'infinity'".into()),
            NEGATIVE_INFINITY => return Ok("'-infinity'".into()),
            _ => {}
        }
        ensure!(
            !(self.modes_are_assumed && unit != Unit::Millis && LIKELY_MILLIS.contains(&count)),
            "it is either a time in the early 1970s or a count of milliseconds. {ASK_FOR_CONNECTOR}"
        );
        match in_range(i128::from(count) * unit.nanos()) {
            Some(time) => Ok(date_and_time(time)),
            None if self.modes_are_assumed => bail!("it is outside the years 1 to 9999. {ASK_FOR_CONNECTOR}"),
            None => bail!("it is outside the years 1 to 9999. Write it as a string that the database reads"),
        }
    }

    fn bytes(&self, text: &str) -> Result<Vec<u8>> {
        // As `table.binary.uuid.format=text` writes 16 bytes.
        if let Some(uuid) = scalar::uuid(text).filter(|_| self.modes.binary == BinaryMode::Bytes) {
            return Ok(uuid);
        }
        let bytes = match self.modes.binary {
            BinaryMode::UrlSafe => BASE64_URL_SAFE.decode(text).map_err(|_| anyhow!("it is not base64"))?,
            BinaryMode::Hex => hex::decode(text).map_err(|_| anyhow!("it is not hexadecimal"))?,
            _ => {
                // Random bytes of a UUID's length look like this in base64 once in 10^10 times.
                let is_hex = text.len() >= 32 && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
                ensure!(
                    !(self.modes_are_assumed && is_hex),
                    "it may be base64 or hexadecimal. Pass --connector, whose binary.handling.mode tells which"
                );
                scalar::base64(text)?
            }
        };
        check_available(&bytes)?;
        Ok(bytes)
    }
}

/// The replay would delete the row that has the real value.
fn check_available(value: &[u8]) -> Result<()> {
    ensure!(value != UNAVAILABLE, "it is Debezium's placeholder for a value that was not in the log. Put the value in");
    Ok(())
}

fn in_range(nanos_since_1970: i128) -> Option<DateTime> {
    scalar::date_time(nanos_since_1970).filter(|time| time.year() >= 1)
}

fn date_and_time(time: DateTime) -> String {
    format!("'{} {}'", time.date(), time.time())
}

/// MySQL's may be negative, or longer than a day.
fn time_of_day(nanos: i128) -> String {
    let (sign, seconds, micros) = (if nanos < 0 { "-" } else { "" }, nanos.abs() / 1_000_000_000, nanos.abs() / 1000);
    format!("'{sign}{:02}:{:02}:{:02}.{:06}'", seconds / 3600, seconds / 60 % 60, seconds % 60, micros % 1_000_000)
}

/// Debezium puts the lowest byte first.
fn bits(bytes: &[u8], length: Option<u32>) -> String {
    let all: String = bytes.iter().rev().map(|byte| format!("{byte:08b}")).collect();
    format!("B'{:0>1$}'", all.trim_start_matches('0'), length.unwrap_or(1).min(u16::MAX.into()) as usize)
}
