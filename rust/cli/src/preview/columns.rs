//! A column's value as a database prints it in JSON, as the cell that Debezium would emit for it.

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, Engine};
use bigdecimal::{BigDecimal, RoundingMode};
use bumpalo::Bump;
use jiff::civil::{Date, Time};
use outbox_router_core::Cell;
use outbox_router_core::input::Type;
use outbox_router_core::json::instant;
use outbox_router_core::json::tokens::Kind;

use super::cells;
use crate::input::Json;
use crate::scalar::{self, INFINITY, NANOS_PER_DAY, NEGATIVE_INFINITY};
use crate::table::{BinaryMode, Modes, SqlType, TimeForm};

const NANOS_PER_MILLI: i128 = 1_000_000;

#[derive(Clone, Copy)]
pub struct Columns<'a, 'modes> {
    pub modes: &'modes Modes,
    /// Whether the row has passed through `JsonConverter`, where a decimal in a string is base64.
    pub is_converted: bool,
    pub arena: &'a Bump,
}

impl<'a> Columns<'a, '_> {
    pub fn cell(self, of: &SqlType, json: Json<'_>) -> Result<Cell<'a>> {
        let parsed = |what: &'static str| move |_| anyhow!("it is no {what}");
        Ok(match of {
            _ if json.is_null() => Cell::Null,
            SqlType::Text | SqlType::Json | SqlType::Uuid | SqlType::ZonedTime => cells::text(json, self.arena),
            SqlType::Interval | SqlType::Bits { .. } => cells::untyped(json, self.arena),
            SqlType::Boolean => Cell::Boolean(boolean(&json.text()?).context("it is neither true nor false")?),
            SqlType::Integer { .. } => {
                let text = json.text()?;
                Cell::Long(integer(&text).or_else(|| boolean(&text).map(i64::from)).context("it is no integer")?)
            }
            SqlType::Real => Cell::Float(json.text()?.trim().parse().map_err(parsed("number"))?),
            SqlType::Double => Cell::Double(json.text()?.trim().parse().map_err(parsed("number"))?),
            SqlType::Decimal { scale } => self.decimal(json, *scale)?,
            SqlType::Binary { .. } if self.is_converted && self.modes.binary != BinaryMode::Bytes => {
                cells::text(json, self.arena)
            }
            SqlType::Binary { .. } => self.binary(&bytes(json)?),
            SqlType::Date | SqlType::Time { .. } | SqlType::Timestamp { .. } => self.time(of, json)?,
            SqlType::ZonedTimestamp { precision } => {
                match instant::parse(&json.text()?).and_then(|time| scalar::date_time(time.as_nanos())) {
                    Some(time) => self.text(&format!("{time:.0$}Z", *precision.min(&9) as usize)),
                    None => cells::text(json, self.arena),
                }
            }
            SqlType::Array(element) => {
                let cells = json.elements()?.into_iter().map(|it| self.cell(element, it));
                Cell::List(self.arena.alloc_slice_copy(&cells.collect::<Result<Vec<_>>>()?))
            }
        })
    }

    fn text(self, text: &str) -> Cell<'a> {
        Cell::Text(cells::units(text, self.arena))
    }

    fn binary(self, bytes: &[u8]) -> Cell<'a> {
        match self.modes.binary {
            BinaryMode::Bytes => Cell::Bytes(self.arena.alloc_slice_copy(bytes)),
            BinaryMode::Base64 => self.text(&BASE64_STANDARD.encode(bytes)),
            BinaryMode::UrlSafe => self.text(&BASE64_URL_SAFE.encode(bytes)),
            BinaryMode::Hex => self.text(&hex::encode(bytes)),
        }
    }

    fn decimal(self, json: Json<'_>, scale: Option<u32>) -> Result<Cell<'a>> {
        let kind = self.modes.schema(&SqlType::Decimal { scale }).kind;
        let digits = match json.kind() {
            Kind::Object => scalar::variable_scale_decimal(json)?,
            Kind::String if self.is_converted && kind == Some(Type::Bytes) => {
                scalar::decimal(&json.text()?, scale.unwrap_or(0).try_into()?)?
            }
            _ => json.text()?.trim().into(),
        };
        let mut number: BigDecimal = digits.parse().ok().context("it is no decimal")?;
        ensure!(i16::try_from(number.fractional_digit_count()).is_ok(), "its exponent is out of range");
        if let Some(scale) = scale {
            number = number.with_scale_round(i16::try_from(scale)?.into(), RoundingMode::HalfUp);
        }
        Ok(match kind {
            Some(Type::Float64) => Cell::Double(digits.parse()?),
            Some(Type::String) => self.text(&number.to_plain_string()),
            Some(Type::Struct) => {
                let (unscaled, scale) = number.into_bigint_and_exponent();
                let unscaled = Cell::Bytes(self.arena.alloc_slice_copy(&unscaled.to_signed_bytes_be()));
                Cell::Map(self.arena.alloc([(self.text("scale"), Cell::Long(scale)), (self.text("value"), unscaled)]))
            }
            _ => Cell::Decimal(cells::units(&number.to_plain_string(), self.arena)),
        })
    }

    /// A number is the count that the connector emits, as in a dead letter or a change record.
    fn time(self, of: &SqlType, json: Json<'_>) -> Result<Cell<'a>> {
        let form = self.modes.time_form(of);
        let unit = match form {
            _ if *of == SqlType::Date => NANOS_PER_DAY,
            TimeForm::Count(unit) => unit.nanos(),
            TimeForm::Connect | TimeForm::Iso => NANOS_PER_MILLI,
        };
        let text = json.text()?;
        let nanos = match (text.trim(), form) {
            ("infinity" | "-infinity", TimeForm::Iso) => return Ok(self.text(&text)),
            ("infinity", _) => return Ok(Cell::Long(INFINITY)),
            ("-infinity", _) => return Ok(Cell::Long(NEGATIVE_INFINITY)),
            _ if json.kind() == Kind::Number => integer(&text).map(|count| i128::from(count) * unit),
            (text, _) => nanos(of, text),
        };
        let nanos = nanos.context("it is not written as ISO 8601 has it, like 2026-07-30T08:45:35")?;
        let count = |unit| i64::try_from(nanos.div_euclid(unit)).ok().context("it is out of range");
        Ok(match form {
            TimeForm::Count(_) => Cell::Long(count(unit)?),
            TimeForm::Connect => Cell::Date(count(NANOS_PER_MILLI)?),
            TimeForm::Iso => {
                let time = scalar::date_time(nanos).context("it is out of range")?;
                self.text(&match of {
                    SqlType::Date => format!("{}Z", time.date()),
                    SqlType::Time { .. } => format!("{}Z", time.time()),
                    _ => format!("{time}Z"),
                })
            }
        })
    }
}

/// Since 1970, or since midnight.
fn nanos(of: &SqlType, text: &str) -> Option<i128> {
    let duration = match of {
        SqlType::Date => instant::since_1970(text.trim_end_matches('Z').parse::<Date>().ok()?.into(), 0),
        SqlType::Time { .. } => match text.trim_end_matches('Z').parse::<Time>() {
            Ok(time) => time.duration_since(Time::midnight()),
            // MySQL's may be negative, or longer than a day.
            Err(_) => text.parse().ok()?,
        },
        _ => instant::parse(text)?,
    };
    Some(duration.as_nanos())
}

/// Also `7.0`, as tools print it that know only floats.
fn integer(text: &str) -> Option<i64> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

fn boolean(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "t" | "1" => Some(true),
        "false" | "f" | "0" => Some(false),
        _ => None,
    }
}

/// PostgreSQL prints `\x00ff`, MySQL `base64:type15:AP8=` and Connect `AP8=`. A UUID stands for its 16 bytes, and a
/// nested payload for its text.
fn bytes(json: Json<'_>) -> Result<Vec<u8>> {
    let text = json.text()?;
    if json.kind() != Kind::String {
        Ok(text.as_bytes().into())
    } else if let Some(digits) = text.strip_prefix("\\x") {
        hex::decode(digits).ok().context("it is not hexadecimal")
    } else if let Some(uuid) = scalar::uuid(&text) {
        Ok(uuid)
    } else {
        let encoded = text.strip_prefix("base64:type").and_then(|rest| rest.split_once(':')).map_or(&*text, |it| it.1);
        scalar::base64(&encoded.replace('\n', "")).ok().context("it is neither base64 nor hexadecimal after \\x")
    }
}
