//! An event as Kafka gets it from `OutboxConverter` and Connect's default header converter.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use outbox_router_contract::Contract;
use outbox_router_core::event::{Expanded, Text};
use outbox_router_core::input::Schema;
use outbox_router_core::json::write;
use outbox_router_core::{Cell, Event, Part, text};

use super::expansion;
use crate::scalar;

const MILLIS_PER_DAY: i64 = 86_400_000;

pub struct Message {
    pub topic: String,
    pub partition: Option<i32>,
    pub timestamp: Option<i64>,
    pub key: Written,
    pub headers: Vec<(String, Option<String>)>,
    pub value: Written,
}

pub enum Written {
    Null,
    Text(String),
    Bytes(Vec<u8>),
    /// Bytes in a contract's format, and the JSON that they stand for.
    Decoded {
        format: &'static str,
        bytes: Vec<u8>,
        json: String,
    },
}

impl Message {
    pub fn decode(&mut self, contract: &Contract) {
        if let Written::Bytes(bytes) = &mut self.value
            && let Some((format, json)) = contract.decode(bytes)
        {
            self.value = Written::Decoded { format, bytes: std::mem::take(bytes), json };
        }
    }
}

impl Written {
    /// As text, with the name of its encoding unless it is the text that Kafka gets.
    pub fn shown(&self) -> Option<(Cow<'_, str>, Option<&'static str>)> {
        Some(match self {
            Self::Null => return None,
            Self::Text(text) => (text.into(), None),
            Self::Bytes(bytes) => match str::from_utf8(bytes) {
                Ok(text) => (text.into(), None),
                Err(_) => (BASE64_STANDARD.encode(bytes).into(), Some("base64")),
            },
            Self::Decoded { format, json, .. } => (json.into(), Some(*format)),
        })
    }
}

/// The record's cells, to which an event refers.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub cells: &'a [Cell<'a>],
    pub schema: &'a Schema,
}

impl Values<'_> {
    pub fn message(self, event: &Event<'_>) -> Message {
        let headers = event.headers.added.iter().map(|it| (it.name.text().into(), self.header(&it.value)));
        Message {
            topic: event.topic.text().into(),
            partition: event.partition,
            timestamp: event.timestamp,
            key: self.written(&event.key),
            headers: headers.collect(),
            value: self.written(&event.value),
        }
    }

    fn written(self, part: &Part<'_>) -> Written {
        match (part, self.cell(part)) {
            (Part::Text(Text::Utf8(text)) | Part::RequiredText(Text::Utf8(text)), _) => Written::Text(text.clone()),
            (Part::Text(text) | Part::RequiredText(text), _) => Written::Text(utf8(&text.units(self.cells))),
            (Part::TextAsBytes(text), _) => Written::Bytes(utf8(&text.units(self.cells)).into()),
            (_, Some(Cell::Null | Cell::Absent)) => Written::Null,
            (_, Some(Cell::Text(units))) => Written::Text(utf8(units)),
            (_, Some(Cell::Bytes(bytes))) => Written::Bytes(bytes.into()),
            _ => {
                let mut json = String::new();
                self.write_json(part, &mut json);
                Written::Text(json)
            }
        }
    }

    fn header(self, part: &Part<'_>) -> Option<String> {
        if let Some(Cell::Date(millis)) = self.cell(part) {
            return header_time(millis);
        }
        match self.written(part) {
            Written::Null => None,
            Written::Text(text) => Some(text),
            Written::Bytes(bytes) | Written::Decoded { bytes, .. } => Some(BASE64_STANDARD.encode(bytes)),
        }
    }

    /// Nothing for a part that no cell can hold as it is.
    fn cell<'a>(self, part: &'a Part<'_>) -> Option<Cell<'a>>
    where
        Self: 'a,
    {
        Some(match part {
            Part::Nothing | Part::NullColumn(_) | Part::NullText | Part::NullBytes => Cell::Null,
            Part::Column(place) | Part::ColumnAsBytes(place) => self.cells[*place],
            Part::Bytes(bytes) => Cell::Bytes(bytes),
            Part::Int(value) => Cell::Long((*value).into()),
            Part::Long(value) => Cell::Long(*value),
            Part::Double(value) => Cell::Double(*value),
            Part::Timestamp(millis) => Cell::Date(*millis),
            Part::Boolean(value) => Cell::Boolean(*value),
            Part::Text(_) | Part::RequiredText(_) | Part::TextAsBytes(_) | Part::Expanded(_) | Part::Envelope(_) => {
                return None;
            }
        })
    }

    fn write_json(self, part: &Part<'_>, out: &mut String) {
        let is_date = |place: usize| self.schema.fields[place].schema.is_named("org.apache.kafka.connect.data.Date");
        match (part, self.cell(part)) {
            (Part::Text(text) | Part::RequiredText(text), _) => write::units(out, &text.units(self.cells)),
            (Part::TextAsBytes(text), _) => Cell::Bytes(utf8(&text.units(self.cells)).as_bytes()).write_json(out),
            (Part::Expanded(expanded), _) => {
                let Expanded { expansion, source, .. } = &**expanded;
                expansion::write_json(expansion, &source.units(self.cells), out);
            }
            (Part::Envelope(envelope), _) => {
                out.push('{');
                for (name, part) in &envelope.fields {
                    write::key(out, name.text());
                    self.write_json(part, out);
                }
                out.push('}');
            }
            (Part::Column(place), Some(Cell::Date(millis))) if is_date(*place) => {
                Cell::Long(millis.div_euclid(MILLIS_PER_DAY)).write_json(out);
            }
            (_, Some(Cell::Double(number))) => expansion::write_double(number, out),
            (_, cell) => cell.unwrap_or_default().write_json(out),
        }
    }
}

/// Java writes half of a surrogate pair as a question mark.
fn utf8(units: &[u16]) -> String {
    if encoding_rs::mem::utf16_valid_up_to(units) == units.len() {
        return text::string(units);
    }
    char::decode_utf16(units.iter().copied()).map(|c| c.unwrap_or('?')).collect()
}

/// The header converter goes by the value: within the first day it is a time, and at midnight a date.
fn header_time(millis: i64) -> Option<String> {
    let time = scalar::date_time(i128::from(millis) * 1_000_000)?;
    Some(match millis {
        ..MILLIS_PER_DAY => format!("{:.3}Z", time.time()),
        _ if millis % MILLIS_PER_DAY == 0 => time.date().to_string(),
        _ => format!("{time:.3}Z"),
    })
}
