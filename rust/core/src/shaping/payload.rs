//! Redaction of a payload's text, and of the JSON that it carries: quoted as a whole, or as a CloudEvent's data.

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use outbox_router_json::extended::{self, Field, Value};
use outbox_router_json::redact::{Rule, redact};
use outbox_router_json::{Dialect, Invalid, Members, Reader, strings, text, without_mark, write};

const DATA: &str = "data";
const VERSION: &str = "specversion";

/// The rest of a sentence about the payload.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("is a CloudEvent whose data is not JSON")]
    Data,
}

pub fn redacted(rules: &[Rule], json: &[u16], dialect: Dialect, reader: &mut Reader) -> Result<Vec<u16>, Unfit> {
    let outer = with_data_redacted(rules, json, dialect, reader)?;
    let json = outer.as_deref().unwrap_or(json);
    let json = redact(json, dialect, rules, reader)?.unwrap_or_else(|| json.into());
    // An application that serializes twice stores one string.
    let Some(inner) = unquoted(&json).filter(|inner| holds_members(inner)) else { return Ok(json) };
    let event = with_data_redacted(rules, &inner, Dialect::Json, reader)?;
    let redacted = redact(event.as_deref().unwrap_or(&inner), Dialect::Json, rules, reader)?.or(event);
    Ok(redacted.map_or(json, |redacted| quoted(&redacted)))
}

pub fn quoted(string: &[u16]) -> Vec<u16> {
    let mut json = String::new();
    write::units(&mut json, string);
    text::utf16(&json)
}

/// Nothing unless the payload is a CloudEvent. Its data is what readers take for the payload, so paths start there too.
fn with_data_redacted(
    rules: &[Rule],
    json: &[u16],
    dialect: Dialect,
    reader: &mut Reader,
) -> Result<Option<Vec<u16>>, Unfit> {
    let fields = match extended::fields(json, reader) {
        Ok(fields) => fields.unwrap_or_default(),
        // Only the full reader takes a number of thousands of digits.
        Err(_) if !Members::of(json, reader)?.is_some_and(|members| members.contains(VERSION)) => return Ok(None),
        Err(problem) => return Err(problem.into()),
    };
    let named = |name| fields.iter().filter(move |field| text::equals(&field.name, name));
    if named(VERSION).next().is_none() {
        return Ok(None);
    }
    let is_other_format = |field: &Field<'_>| matches!(&field.value, Value::Text(name) if !text::string(name).to_ascii_lowercase().contains("json"));
    let is_text = named("datacontenttype").any(is_other_format);
    let takes_all = rules.iter().any(|rule| rule.takes(DATA));
    let rules = Vec::from_iter(rules.iter().cloned().chain(rules.iter().filter_map(|rule| rule.within(DATA))));

    let (mut event, mut done) = (Vec::with_capacity(json.len()), 0);
    for field in &fields {
        let is_base64 = text::equals(&field.name, "data_base64");
        let new = match &field.value {
            _ if !is_base64 && !text::equals(&field.name, DATA) => None,
            _ if takes_all => is_base64.then(|| text::utf16("null")),
            Value::Text(digits) if is_base64 => of_bytes(&rules, &decoded(digits)?, reader)?,
            Value::Bytes(bytes) if dialect == Dialect::Extended => of_bytes(&rules, bytes, reader)?,
            Value::Text(data) if is_text || holds_members(data) => of_data(&rules, data, reader)?.map(|it| quoted(&it)),
            _ => redact(&json[field.span.clone()], dialect, &rules, reader)?,
        };
        if let Some(new) = new {
            event.extend_from_slice(&json[done..field.span.start]);
            event.extend(new);
            done = field.span.end;
        }
    }
    event.extend_from_slice(&json[done..]);
    Ok(Some(event))
}

fn of_data(rules: &[Rule], data: &[u16], reader: &mut Reader) -> Result<Option<Vec<u16>>, Unfit> {
    if text::is_blank(data) {
        return Ok(None);
    }
    redact(data, Dialect::Json, rules, reader).map_err(|_| Unfit::Data)
}

fn of_bytes(rules: &[Rule], bytes: &[u8], reader: &mut Reader) -> Result<Option<Vec<u16>>, Unfit> {
    let redacted = of_data(rules, &text::decode_utf8(bytes).ok_or(Unfit::Data)?, reader)?;
    Ok(redacted.map(|data| quoted(&text::utf16(&BASE64_STANDARD.encode(text::string(&data))))))
}

/// Databases put line breaks in, and some writers leave the padding out.
fn decoded(base64: &[u16]) -> Result<Vec<u8>, Unfit> {
    let digits = text::string(base64).replace(|c: char| c.is_ascii_whitespace() || c == '=', "");
    BASE64_STANDARD_NO_PAD.decode(digits).map_err(|_| Unfit::Data)
}

/// The value of a valid text, if that is a string.
fn unquoted(json: &[u16]) -> Option<Vec<u16>> {
    let value = &json[without_mark(json)];
    let (start, end) = (value.iter().position(|&unit| unit > 0x20)?, value.iter().rposition(|&unit| unit > 0x20)?);
    Some(strings::unescape(strings::inside_quotes(&value[start..=end])?).into())
}

/// Whether a string starts as an object with a key does, perhaps inside arrays. Prose does not.
fn holds_members(string: &[u16]) -> bool {
    let marks = string[without_mark(string)].iter().filter(|&&unit| unit > 0x20);
    marks.skip_while(|&&unit| unit == u16::from(b'[')).take(2).eq(&[u16::from(b'{'), u16::from(b'"')])
}
