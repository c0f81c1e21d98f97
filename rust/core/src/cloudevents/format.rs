//! Reads an event in the JSON format.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::attributes::{Attributes, Draft, NotAnEvent};
use outbox_router_json::text;
use outbox_router_json::{Members, Span, strings};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub enum Data {
    None,
    /// Where it stands in the event's text.
    Json(Span),
    Text(Vec<u16>),
    Bytes(Vec<u8>),
}

fn is_json_type(content_type: &str) -> bool {
    let media_type = content_type.split(';').next().unwrap_or_default().trim().as_bytes();
    media_type
        .last_chunk::<5>()
        .is_some_and(|end| matches!(end[0], b'/' | b'+') && end[1..].eq_ignore_ascii_case(b"json"))
}

pub fn read(json: &[u16], members: Members<'_>) -> Result<(Attributes, Data), NotAnEvent> {
    let mut draft = Draft::default();
    let (mut version, mut data, mut base64) = (None, None, None);
    for member in members.distinct() {
        let name = text::string(&member.key);
        let value = &json[member.value.clone()];
        let (field, name) = match name.as_str() {
            "data" => {
                data = Some(member.value);
                continue;
            }
            // A null attribute is one that is not set.
            _ if text::equals(value, "null") => continue,
            "data_base64" => {
                base64 = Some(strings::inside_quotes(value).ok_or(NotAnEvent::NoString("data_base64"))?);
                continue;
            }
            "specversion" => (&mut version, "specversion"),
            "id" => (&mut draft.id, "id"),
            "source" => (&mut draft.source, "source"),
            "type" => (&mut draft.event_type, "type"),
            "subject" => (&mut draft.subject, "subject"),
            "time" => (&mut draft.time, "time"),
            "datacontenttype" => (&mut draft.content_type, "datacontenttype"),
            "dataschema" => (&mut draft.schema, "dataschema"),
            _ => {
                draft.extensions.push(extension(name, value)?);
                continue;
            }
        };
        *field = Some(string(strings::inside_quotes(value).ok_or(NotAnEvent::NoString(name))?, name)?);
    }
    if version.as_deref() != Some("1.0") {
        return Err(NotAnEvent::Version);
    }
    let attributes = draft.validate()?;
    let data = match (data, base64) {
        (None, None) => Data::None,
        (Some(_), Some(_)) => return Err(NotAnEvent::TwoData),
        (None, Some(escaped)) => Data::Bytes(decode(escaped)?),
        (Some(data), None) if attributes.content_type().is_none_or(is_json_type) => Data::Json(data),
        (Some(data), None) => match strings::inside_quotes(&json[data.clone()]) {
            Some(escaped) => Data::Text(strings::bare(escaped).into()),
            None if text::equals(&json[data], "null") => Data::None,
            None => return Err(NotAnEvent::DataType),
        },
    };
    Ok((attributes, data))
}

/// Line breaks are passed over: PostgreSQL's `encode` and MySQL's `TO_BASE64` put them in.
fn decode(escaped: &[u16]) -> Result<Vec<u8>, NotAnEvent> {
    let mut digits = text::string(&strings::unescape(escaped));
    digits.retain(|c| !c.is_ascii_whitespace());
    BASE64.decode(digits).map_err(|_| NotAnEvent::Base64)
}

fn string(escaped: &[u16], name: &str) -> Result<String, NotAnEvent> {
    let is_forbidden =
        |c: char| c.is_control() || matches!(c, '\u{fdd0}'..='\u{fdef}') || u32::from(c) & 0xfffe == 0xfffe;
    let value = String::from_utf16(&strings::unescape(escaped)).ok();
    value
        .filter(|value| !value.contains(is_forbidden))
        .ok_or_else(|| NotAnEvent::Forbidden(name.chars().take(200).collect()))
}

fn extension(name: String, value: &[u16]) -> Result<(String, String), NotAnEvent> {
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        return Err(NotAnEvent::ExtensionName(name));
    }
    let value = match strings::inside_quotes(value) {
        Some(escaped) => string(escaped, &name)?,
        None => Some(text::string(value))
            .filter(|value| matches!(value.as_str(), "true" | "false") || value.parse::<i32>().is_ok())
            .ok_or_else(|| NotAnEvent::ExtensionType(name.clone()))?,
    };
    Ok((name, value))
}
