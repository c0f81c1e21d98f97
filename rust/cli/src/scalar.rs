//! Decimals, bytes and times, between the forms that Connect and the databases give them.

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use bigdecimal::BigDecimal;
use bigdecimal::num_bigint::BigInt;
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use crate::input::{Json, member};

pub const NANOS_PER_DAY: i128 = 86_400_000_000_000;
/// The counts that PostgreSQL's driver and Debezium make of `infinity` and `-infinity`, whatever the unit.
pub const INFINITY: i64 = 9_223_372_036_825_200_000;
pub const NEGATIVE_INFINITY: i64 = -9_223_372_036_832_400_000;

pub fn base64(text: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(text).map_err(|_| anyhow!("it is not base64"))
}

/// The 16 bytes of a UUID's text.
pub fn uuid(text: &str) -> Option<Vec<u8>> {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12]).then(|| hex::decode(text.replace('-', "")).ok())?
}

/// The digits of Connect's decimal: the base64 of an integer, and the place of its point.
pub fn decimal(unscaled: &str, scale: i16) -> Result<String> {
    Ok(BigDecimal::new(BigInt::from_signed_bytes_be(&base64(unscaled)?), scale.into()).to_plain_string())
}

/// The digits of Debezium's `VariableScaleDecimal`.
pub fn variable_scale_decimal(object: Json<'_>) -> Result<String> {
    let members = object.members()?;
    let (scale, value) = member(&members, "scale").zip(member(&members, "value")).context("it is no decimal")?;
    decimal(&value.text()?, scale.as_written().parse().map_err(|_| anyhow!("its scale is out of range"))?)
}

/// In UTC. Nothing outside the years -9999 to 9999.
pub fn date_time(nanos_since_1970: i128) -> Option<DateTime> {
    let seconds = i64::try_from(nanos_since_1970 / 1_000_000_000).ok()?;
    let since_1970 = SignedDuration::new(seconds, (nanos_since_1970 % 1_000_000_000) as i32);
    date(1970, 1, 1).at(0, 0, 0, 0).checked_add(since_1970).ok()
}
