//! An event as a message of the CloudEvents Kafka binding, in structured or binary mode.

use outbox_router_json::expand::Role;
use outbox_router_json::{Invalid, Members, write};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::contract::{self, Held};
use super::inputs::{Inputs, Tools};
use super::splice::{SourceText, Splice};
use super::{expanded, payload};
use crate::cell::Cell;
use crate::cloudevents::{self, Attributes, Data, Draft, NotAnEvent};
use crate::config::{ContentMode, Format};
use crate::event::routes::route_value;
use crate::event::time::EventTime;
use crate::event::{Header, Headers, Part, heap};
use crate::reason::Reason;
use crate::stop::Stop;

const CONTENT_TYPE: &str = "content-type";
const JSON: &str = "application/json";
const STRUCTURED: &str = "application/cloudevents+json";
const AMONG_TEXT: &str = "whose bytes cannot stand among text values. Set value.format=bytes, with a converter for \
                          bytes, and restart the task to route it";
/// What must be escaped in one segment of a URI's path.
const NOT_IN_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// A payload that is no event yet.
#[derive(Clone, Copy)]
enum Content<'a> {
    None,
    Json(&'a SourceText<'a>),
    Text(&'a SourceText<'a>),
    Bytes(&'a [u8]),
}

/// Whether the binding gives the header a meaning, so that it is the router's even on an event that lacks it.
pub fn is_reserved_header(name: &str) -> bool {
    let attributes = ["specversion", "id", "source", "type", "subject", "time", "dataschema", "datacontenttype"];
    name == CONTENT_TYPE || name.strip_prefix("ce_").is_some_and(|attribute| attributes.contains(&attribute))
}

pub fn make<'a>(
    inputs: &Inputs<'_, '_>,
    mode: ContentMode,
    is_tombstone: bool,
    tools: &mut Tools<'_>,
    headers: &mut Headers<'a>,
) -> Result<Part<'a>, Stop> {
    let column = inputs.payload();
    let must_be_json = must_be_json(inputs);
    if is_tombstone && mode == ContentMode::Structured {
        return Ok(Part::Nothing);
    } else if is_tombstone || column.cell.is_null() {
        return wrap(inputs, mode, Content::None, tools, headers);
    }
    payload::check_size(column)?;
    let opaque = match column.cell {
        Cell::Bytes(bytes) if !must_be_json => Some(Content::Bytes(bytes)),
        _ => None,
    };
    let source = match (payload::source(column), opaque) {
        (Err(_), Some(bytes)) => return wrap(inputs, mode, bytes, tools, headers),
        (source, _) => source?,
    };
    let content = match (Members::of(&source.units, tools.reader), opaque) {
        (Ok(Some(members)), _) if members.contains("specversion") => {
            return forward(inputs, mode, &source, members, tools, headers);
        }
        (Ok(_) | Err(Invalid::Syntax { .. }), Some(bytes)) => bytes,
        (Err(Invalid::TooDeep), Some(bytes)) if source.units[0] != u16::from(b'{') => bytes,
        (Ok(_), None) => Content::Json(&source),
        (Err(syntax @ Invalid::Syntax { .. }), None) if !must_be_json => {
            tools.notices.push(expanded::not_json(column, syntax));
            Content::Text(&source)
        }
        (Err(invalid), _) => return Err(payload::invalid(column, &invalid)),
    };
    wrap(inputs, mode, content, tools, headers)
}

/// A payload that is an event already.
fn forward<'a>(
    inputs: &Inputs<'_, '_>,
    mode: ContentMode,
    event: &SourceText<'_>,
    members: Members<'_>,
    tools: &mut Tools<'_>,
    headers: &mut Headers<'a>,
) -> Result<Part<'a>, Stop> {
    let bad = |reason, problem: &str| inputs.payload().bad(reason, problem);
    let (attributes, data) = cloudevents::read(&event.units, members).map_err(|problem| {
        bad(Reason::InvalidCloudEvent, &format!("has specversion but is no valid CloudEvent: {problem}"))
    })?;
    let held = match &data {
        Data::None => Held::Unchecked,
        Data::Json(part) => contract::hold(inputs, Some(&event.units[part.clone()]), tools)?,
        Data::Text(_) | Data::Bytes(_) => contract::hold(inputs, None, tools)?,
    };
    if mode == ContentMode::Structured {
        return structured_value(inputs, event.json(), tools, headers);
    }
    if attributes.content_type().is_some_and(|name| name.to_ascii_lowercase().starts_with("application/cloudevents")) {
        let problem = "holds a CloudEvent whose datacontenttype would make readers take its data for the event. \
                       Use cloudevents.mode=structured";
        return Err(bad(Reason::InvalidCloudEvent, problem));
    }
    let attribute_headers = attribute_headers(&attributes);
    if !heap::headers_fit(&attribute_headers, inputs.max_heap) {
        return Err(bad(Reason::PayloadTooLarge, &format!("has so many extensions that it {}", heap::TOO_LARGE)));
    }
    headers.set(attribute_headers);
    match data {
        Data::None => Ok(Part::Nothing),
        Data::Json(part) => {
            if attributes.content_type().is_none() {
                headers.set(vec![Header::text(CONTENT_TYPE, JSON)]);
            }
            json_data(inputs, event.part(part), held, tools, headers)
        }
        Data::Text(_) if must_be_json(inputs) => {
            Err(bad(Reason::NotJson, "holds a CloudEvent whose data is not JSON, as value.format=json needs"))
        }
        Data::Text(units) => Ok(text_or_bytes(inputs, SourceText::owned(units).whole())),
        Data::Bytes(bytes) if inputs.values_are_bytes() => Ok(Part::Bytes(bytes)),
        Data::Bytes(_) => Err(bad(Reason::BinaryData, &format!("holds a CloudEvent with data_base64, {AMONG_TEXT}"))),
    }
}

/// Makes an event of the row, with the payload as its data.
fn wrap<'a>(
    inputs: &Inputs<'_, '_>,
    mode: ContentMode,
    content: Content<'_>,
    tools: &mut Tools<'_>,
    headers: &mut Headers<'a>,
) -> Result<Part<'a>, Stop> {
    let attributes = row_attributes(inputs, content)?;
    let held = match content {
        Content::Json(source) => contract::hold(inputs, Some(&source.units), tools)?,
        _ => Held::Unchecked,
    };
    if mode == ContentMode::Binary {
        headers.set(attribute_headers(&attributes));
        return match content {
            Content::None => Ok(Part::Nothing),
            Content::Json(source) => json_data(inputs, source.json(), held, tools, headers),
            Content::Text(source) => Ok(text_or_bytes(inputs, source.whole())),
            Content::Bytes(_) if inputs.values_are_bytes() => Ok(payload::as_bytes(inputs.payload())),
            Content::Bytes(_) => {
                Err(inputs.payload().bad(Reason::BinaryData, format!("holds binary data, {AMONG_TEXT}")))
            }
        };
    }
    let mut event = String::with_capacity(320);
    event.push('{');
    for (name, value) in attributes.iter() {
        write::key(&mut event, name);
        write::string(&mut event, value);
    }
    let nothing = SourceText::owned(Vec::new());
    let mut spliced = &nothing;
    match content {
        Content::None => {}
        Content::Json(source) => {
            write::key(&mut event, "data");
            spliced = source;
        }
        Content::Text(source) => {
            write::key(&mut event, "data");
            write::units(&mut event, &source.units);
        }
        Content::Bytes(bytes) => {
            write::key(&mut event, "data_base64");
            Cell::Bytes(bytes).write_json(&mut event);
        }
    }
    structured_value(inputs, Splice { before: event, after: "}".into(), ..spliced.json() }, tools, headers)
}

fn row_attributes(inputs: &Inputs<'_, '_>, content: Content<'_>) -> Result<Attributes, Stop> {
    let Inputs { config, roles, row, .. } = inputs;
    let event_type = row.column(*roles.event_type.as_ref().map_err(Stop::unroutable)?);
    let id = roles.id.ok_or_else(|| {
        Stop::unroutable("a CloudEvent needs an id, and table.field.event.id is empty. Name a column")
    })?;
    let text_of = |column| Some(row.cell(column)).filter(|cell| !cell.is_null()).map(Cell::plain);
    let source = match &config.cloudevents_source {
        Some(source) => source.clone(),
        None => format!("/{}", utf8_percent_encode(&route_value(row.column(roles.route_by))?, NOT_IN_SEGMENT)),
    };
    let draft = Draft {
        id: text_of(id),
        source: Some(source),
        event_type: event_type.cell.name_part(),
        subject: roles.key.and_then(text_of).filter(|subject| !subject.is_empty()),
        time: inputs.time.or(inputs.record.read_time.map(EventTime::from_millis)).and_then(EventTime::rfc3339),
        content_type: match content {
            Content::None => None,
            Content::Json(_) => Some(JSON.into()),
            Content::Text(_) => Some("text/plain; charset=utf-8".into()),
            Content::Bytes(_) => Some("application/octet-stream".into()),
        },
        ..Draft::default()
    };
    draft.validate().map_err(|problem| {
        let column = match problem {
            NotAnEvent::Missing("id") | NotAnEvent::Empty("id") => row.column(id),
            NotAnEvent::Missing("type") | NotAnEvent::Empty("type") => event_type,
            _ => inputs.payload(),
        };
        column.bad(Reason::InvalidCloudEvent, format!("gives no valid CloudEvent: {problem}"))
    })
}

fn attribute_headers<'a>(attributes: &Attributes) -> Vec<Header<'a>> {
    let header_name = |name| if name == "datacontenttype" { CONTENT_TYPE.into() } else { ["ce_", name].concat() };
    attributes.iter().map(|(name, value)| Header::text(header_name(name), value)).collect()
}

fn structured_value<'a>(
    inputs: &Inputs<'_, '_>,
    event: Splice<'_>,
    tools: &mut Tools<'_>,
    headers: &mut Headers<'a>,
) -> Result<Part<'a>, Stop> {
    headers.set(vec![Header::text(CONTENT_TYPE, STRUCTURED)]);
    match inputs.config.value.format() {
        Format::Expanded(_) => expanded::or_text(inputs, event, Role::Event, tools),
        _ => Ok(text_or_bytes(inputs, event)),
    }
}

/// The value in binary mode, where the data is JSON.
fn json_data<'a>(
    inputs: &Inputs<'_, '_>,
    data: Splice<'_>,
    held: Held,
    tools: &mut Tools<'_>,
    headers: &mut Headers<'a>,
) -> Result<Part<'a>, Stop> {
    if let Held::Encoded(bytes) = held {
        headers.set(contract::content_type(inputs).map(|it| Header::text(CONTENT_TYPE, it)).into_iter().collect());
        return Ok(Part::Bytes(bytes));
    }
    match inputs.config.value.format() {
        Format::Expanded(_) if !inputs.values_are_bytes() => expanded::or_text(inputs, data, Role::Payload, tools),
        _ => Ok(text_or_bytes(inputs, data)),
    }
}

fn must_be_json(inputs: &Inputs<'_, '_>) -> bool {
    matches!(inputs.config.value.format(), Format::Json | Format::Encoded)
}

fn text_or_bytes<'a>(inputs: &Inputs<'_, '_>, value: Splice<'_>) -> Part<'a> {
    if inputs.values_are_bytes() { Part::TextAsBytes(value.into_text()) } else { Part::Text(value.into_text()) }
}
