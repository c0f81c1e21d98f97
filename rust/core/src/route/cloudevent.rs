//! An event as a message of the CloudEvents Kafka binding, in structured or binary mode.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use smallvec::SmallVec;

use super::Job;
use super::time::EventTime;
use super::value::{Splice, Text, invalid_payload};
use crate::boundary::{Cell, Id, Op, Scalar};
use crate::cloudevents::{self, Attributes, Data, Draft, NotAnEvent};
use crate::config::{ContentMode, Format};
use crate::expand::Role;
use crate::fault::{Reason, Stop, bad_column, fatal};
use crate::json::{Invalid, Members, write};
use crate::plan::{Column, EventPlan};

const JSON: &str = "application/json";
const STRUCTURED: &str = "application/cloudevents+json";
/// What must be escaped in one segment of a URI's path.
const NOT_IN_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// Headers that the binding gives a meaning, so they are the router's even on an event that has none of them.
pub const RESERVED_HEADERS: [&str; 9] = [
    "content-type",
    "ce_specversion",
    "ce_id",
    "ce_source",
    "ce_type",
    "ce_subject",
    "ce_time",
    "ce_dataschema",
    "ce_datacontenttype",
];

/// A payload that is no event yet.
#[derive(Clone, Copy)]
enum Content<'a> {
    None,
    Json(&'a Text<'a>),
    Text(&'a Text<'a>),
    Bytes(&'a [u8]),
}

impl Job<'_> {
    #[inline(never)]
    pub(super) fn cloudevent(
        &mut self,
        plan: &EventPlan,
        mode: ContentMode,
        time: Option<EventTime>,
        is_tombstone: bool,
    ) -> Result<(), Stop> {
        let must_be_json = self.config().format == Format::Json;
        let payload = self.row.cell(plan.payload.slot);
        if is_tombstone && mode == ContentMode::Structured {
            return Ok(());
        } else if is_tombstone || payload.is_null() {
            return self.wrap(plan, mode, time, Content::None);
        }
        let opaque = match payload {
            Cell::Bytes(bytes) if !must_be_json => Some(Content::Bytes(bytes)),
            _ => None,
        };
        let text = match (self.payload_text(plan), opaque) {
            (Err(_), Some(bytes)) => return self.wrap(plan, mode, time, bytes),
            (text, _) => text?,
        };
        let content = match (Members::of(&text.units, &mut self.scratch.reader), opaque) {
            (Ok(Some(members)), _) if members.contains("specversion") => {
                return self.forward(plan, mode, &text, members);
            }
            (Ok(_) | Err(Invalid::Syntax { .. }), Some(bytes)) => bytes,
            (Err(Invalid::TooDeep), Some(bytes)) if text.units[0] != u16::from(b'{') => bytes,
            (Ok(_), None) => Content::Json(&text),
            (Err(syntax @ Invalid::Syntax { .. }), None) if !must_be_json => {
                self.warn_unexpanded(plan, &syntax)?;
                Content::Text(&text)
            }
            (Err(invalid), _) => return Err(invalid_payload(plan, &invalid)),
        };
        self.wrap(plan, mode, time, content)
    }

    /// A payload that is an event already.
    fn forward(
        &mut self,
        plan: &EventPlan,
        mode: ContentMode,
        event: &Text<'_>,
        members: Members<'_>,
    ) -> Result<(), Stop> {
        let bad = |reason, problem: &str| Err(bad_column(reason, &plan.payload.name, problem));
        let (attributes, data) = match cloudevents::read(&event.units, members) {
            Ok(parts) => parts,
            Err(problem) => {
                return bad(
                    Reason::InvalidCloudEvent,
                    &format!("has specversion but is no valid CloudEvent: {problem}"),
                );
            }
        };
        if mode == ContentMode::Structured {
            self.reply.set_header("content-type", STRUCTURED);
            return self.deliver_json(plan, &event.json(), Role::Event);
        }
        if attributes
            .content_type()
            .is_some_and(|name| name.to_ascii_lowercase().starts_with("application/cloudevents"))
        {
            let problem = "holds a CloudEvent whose datacontenttype would make readers take its data for the event. \
                           Use cloudevents.mode=structured";
            return bad(Reason::InvalidCloudEvent, problem);
        }
        self.attribute_headers(&attributes);
        match data {
            Data::None => {}
            Data::Json(part) => {
                if attributes.content_type().is_none() {
                    self.reply.set_header("content-type", JSON);
                }
                return self.data_value(plan, &event.part(part), true);
            }
            Data::Text(_) if self.config().format == Format::Json => {
                return bad(Reason::NotJson, "holds a CloudEvent whose data is not JSON, as value.format=json needs");
            }
            Data::Text(units) => return self.data_value(plan, &Text::owned(units).whole(), false),
            Data::Bytes(_) if !self.values_are_bytes(plan) => {
                let problem = "holds a CloudEvent with data_base64, whose bytes cannot stand among text values. Set \
                               value.format=bytes, with a converter for bytes, and restart the task to route it";
                return bad(Reason::BinaryData, problem);
            }
            Data::Bytes(bytes) => {
                self.reply.value(Scalar::Bytes);
                self.reply.bytes_expr(&bytes);
            }
        }
        Ok(())
    }

    fn wrap(
        &mut self,
        plan: &EventPlan,
        mode: ContentMode,
        time: Option<EventTime>,
        content: Content<'_>,
    ) -> Result<(), Stop> {
        let attributes = self.row_attributes(plan, time, content)?;
        if mode == ContentMode::Binary {
            self.attribute_headers(&attributes);
            return match content {
                Content::None => Ok(()),
                Content::Json(text) => self.data_value(plan, &text.json(), true),
                Content::Text(text) => self.data_value(plan, &text.whole(), false),
                Content::Bytes(_) => {
                    self.open_text_value(true);
                    self.column_expr(&plan.payload);
                    Ok(())
                }
            };
        }
        let mut event = String::with_capacity(320);
        event.push('{');
        for (name, value) in attributes.iter() {
            write::key(&mut event, name);
            write::string(&mut event, value);
        }
        let nothing = Text::owned(Vec::new());
        let mut data = |name, value: Option<Cell<'_>>| {
            write::key(&mut event, name);
            value.inspect(|&value| write::cell(&mut event, value));
        };
        let json = match content {
            Content::None => &nothing,
            Content::Json(text) => {
                data("data", None);
                text
            }
            Content::Text(text) => {
                data("data", Some(Cell::Text(&text.units)));
                &nothing
            }
            Content::Bytes(bytes) => {
                data("data_base64", Some(Cell::Bytes(bytes)));
                &nothing
            }
        };
        self.reply.set_header("content-type", STRUCTURED);
        self.deliver_json(plan, &Splice { before: &event, after: "}", ..json.json() }, Role::Event)
    }

    fn row_attributes(
        &self,
        plan: &EventPlan,
        time: Option<EventTime>,
        content: Content<'_>,
    ) -> Result<Attributes, Stop> {
        let type_column = plan.event_type.as_ref().map_err(fatal)?;
        let text_of =
            |column: &Column| Some(self.row.cell(column.slot)).filter(|cell| !cell.is_null()).map(write::plain);
        let source = match &self.config().cloudevents_source {
            Some(source) => source.clone(),
            None => format!("/{}", utf8_percent_encode(&self.route_value(plan)?, NOT_IN_SEGMENT)),
        };
        let draft = Draft {
            id: text_of(&plan.id),
            source: Some(source),
            event_type: self.name_part(type_column),
            subject: text_of(&plan.key).filter(|subject| !subject.is_empty()),
            time: time.or(self.change.read_time().map(EventTime::from_millis)).and_then(EventTime::rfc3339),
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
                NotAnEvent::Missing("id") | NotAnEvent::Empty("id") => &plan.id,
                NotAnEvent::Missing("type") | NotAnEvent::Empty("type") => type_column,
                _ => &plan.payload,
            };
            bad_column(Reason::InvalidCloudEvent, &column.name, format!("gives no valid CloudEvent: {problem}"))
        })
    }

    fn attribute_headers(&mut self, attributes: &Attributes) {
        let mut names = SmallVec::<[Id; 12]>::new();
        // All removals first: each scans the headers, which would be quadratic among many extensions.
        for (name, _) in attributes.iter() {
            let header = if name == "datacontenttype" { "content-type".into() } else { ["ce_", name].concat() };
            names.push(self.reply.pooled_str(&header));
            self.reply.put([Op::RemoveHeader as u32, names[names.len() - 1]]);
        }
        for (name, (_, value)) in names.into_iter().zip(attributes.iter()) {
            self.reply.string_header(name);
            self.reply.str_expr(value);
        }
    }

    /// The value in binary mode.
    fn data_value(&mut self, plan: &EventPlan, data: &Splice<'_>, is_json: bool) -> Result<(), Stop> {
        if is_json && !self.values_are_bytes(plan) {
            return self.deliver_json(plan, data, Role::Payload);
        }
        self.open_text_value(self.values_are_bytes(plan));
        self.splice_expr(data);
        Ok(())
    }
}
