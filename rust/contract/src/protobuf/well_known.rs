//! The well-known types that the JSON mapping gives a form of their own.

use std::ops::RangeInclusive;

use outbox_router_json::instant;
use outbox_router_json::tokens::{Kind, Value};

use super::encode::Writer;
use super::schema::{Form, Message, WireType};
use crate::violation::{Checked, Fault, Problem};
use crate::wire::{Length, put_unsigned, string};

/// From the year 1 to the year 9999.
const TIMESTAMP_SECONDS: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;
/// Ten thousand years.
const MAX_DURATION_SECONDS: u64 = 315_576_000_000;
const NANOS_A_SECOND: i128 = 1_000_000_000;

impl<'a> Writer<'a, '_> {
    #[inline(never)]
    pub(super) fn well_known(&mut self, form: Form, message: &'a Message, value: Value<'a>) -> Checked<'a> {
        let field = match (form, value.kind()) {
            (Form::Bare, _) | (Form::Value, Kind::Null) => 0,
            (Form::Value, Kind::Number) => 1,
            (Form::Value, Kind::String) => 2,
            (Form::Value, Kind::Boolean) => 3,
            (Form::Value, Kind::Object) => 4,
            (Form::Value, Kind::Array) => 5,
            (Form::Timestamp, _) => return self.time(value, timestamp, "a time like 2026-07-30T08:45:35Z (RFC 3339)"),
            (Form::Duration, _) => return self.time(value, duration, "a duration in seconds like 1.5s"),
            (Form::FieldMask, _) => return self.field_mask(value),
            (Form::Any, _) => return self.any(value),
        };
        self.field(&message.fields[field], value)
    }

    fn time(&mut self, value: Value<'_>, parse: fn(&str) -> Option<[i64; 2]>, expected: &'static str) -> Checked<'a> {
        let seconds_and_nanos = string(value).and_then(|text| parse(&text)).ok_or_else(|| Fault::expected(expected))?;
        for (count, number) in seconds_and_nanos.into_iter().zip(1..).filter(|&(count, _)| count != 0) {
            self.tag(number, WireType::Varint);
            put_unsigned(&mut self.out.bytes, count.cast_unsigned());
        }
        Ok(())
    }

    fn field_mask(&mut self, value: Value<'_>) -> Checked<'a> {
        let text = string(value).filter(|text| !text.contains(['_', char::REPLACEMENT_CHARACTER]));
        let text = text.ok_or_else(|| Fault::expected("paths in lowerCamelCase with commas between them"))?;
        for path in text.split(',').filter(|path| !path.is_empty()) {
            let snake_case = path.bytes().flat_map(|byte| {
                byte.is_ascii_uppercase().then_some(b'_').into_iter().chain([byte.to_ascii_lowercase()])
            });
            self.tag(1, WireType::Delimited);
            self.out.put_bytes(Length::Unsigned, &snake_case.collect::<Vec<_>>());
        }
        Ok(())
    }

    fn any(&mut self, object: Value<'a>) -> Checked<'a> {
        if object.kind() != Kind::Object {
            return Err(Fault::expected("an object with a @type"));
        }
        if object.members().len() == 0 {
            return Ok(());
        }
        let member = |name: &'static str| {
            let found = object.members().find(|(key, _)| key.text() == name);
            found.map(|(_, value)| value).ok_or_else(|| Fault::from(Problem::Missing(name.into())))
        };
        let url = member("@type")?;
        let unknown_type = || Fault::expected("the URL of a message that the contract knows").in_field("@type");
        let id =
            string(url).and_then(|url| self.types.by_name.get(url.rsplit_once('/')?.1)).ok_or_else(unknown_type)?;
        self.tag(1, WireType::Delimited);
        self.out.put_string(Length::Unsigned, url).ok_or_else(unknown_type)?;

        let message = &self.types.messages[*id];
        let write = |this: &mut Self| {
            if message.form.is_none() {
                return this.object(message, object, Some("@type"));
            }
            let mut others =
                object.members().map(|(key, _)| key).filter(|key| !matches!(&*key.text(), "@type" | "value"));
            others.try_for_each(|key| this.unknown.meet(key))?;
            this.message(*id, member("value")?).map_err(|fault| fault.in_field("value"))
        };
        self.delimited(2, |this| this.nested(write))
    }
}

fn timestamp(text: &str) -> Option<[i64; 2]> {
    // The mapping allows only RFC 3339's spelling, with capitals. A zero here stands for any digit.
    let fits = |text: &str, pattern: &str| {
        text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }).eq(pattern.bytes())
    };
    let (start, rest) = text.split_at_checked(19)?;
    let zone = rest.strip_prefix('.').map_or(rest, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    if !fits(start, "0000-00-00T00:00:00") || !["Z", "+00:00", "-00:00"].iter().any(|pattern| fits(zone, pattern)) {
        return None;
    }
    let nanos = instant::parse(text)?.as_nanos();
    let (seconds, nanos) = (nanos.div_euclid(NANOS_A_SECOND) as i64, nanos.rem_euclid(NANOS_A_SECOND) as i64);
    TIMESTAMP_SECONDS.contains(&seconds).then_some([seconds, nanos])
}

fn duration(text: &str) -> Option<[i64; 2]> {
    let number = text.strip_suffix('s').filter(|number| !number.contains(['e', 'E']))?;
    let nanos = crate::number::Decimal::parse(number)?.shifted(9).to_i128()?;
    let seconds = i64::try_from(nanos / NANOS_A_SECOND).ok().filter(|it| it.unsigned_abs() <= MAX_DURATION_SECONDS)?;
    Some([seconds, (nanos % NANOS_A_SECOND) as i64])
}
