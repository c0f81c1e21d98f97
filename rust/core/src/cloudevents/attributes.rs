//! An event's attributes, held and validated by the SDK. Data never enters the SDK, which would
//! round its numbers.

use std::borrow::Cow;

use cloudevents::event::AttributeValue;
use cloudevents::{AttributesReader, AttributesWriter, Event, EventBuilder, EventBuilderV10};
use fluent_uri::{Uri, UriRef};
use mediatype::MediaType;
use outbox_router_json::text::quoted;

/// Names the attribute at fault, but no value, since that is part of the payload.
#[derive(Debug, thiserror::Error)]
pub enum NotAnEvent {
    #[error("its specversion is not \"1.0\"")]
    Version,
    #[error("it has no {0}")]
    Missing(&'static str),
    #[error("its {0} is empty")]
    Empty(&'static str),
    #[error("its {0} is not a string")]
    NoString(&'static str),
    #[error("its {0} holds a control character, a noncharacter or a lone surrogate")]
    Forbidden(String),
    #[error("its source is no URI reference")]
    Source,
    #[error("its dataschema is no absolute URI")]
    Schema,
    #[error("its time is not as RFC 3339 writes it")]
    Time,
    #[error("its datacontenttype is no media type, such as application/json")]
    ContentType,
    #[error("the name of its extension {} has other characters than a-z and 0-9", quoted(.0))]
    ExtensionName(String),
    #[error("its extension {} is not a string, a boolean or a 32-bit integer", quoted(.0))]
    ExtensionType(String),
    #[error("it has both data and data_base64")]
    TwoData,
    #[error("its data_base64 is not base64")]
    Base64,
    #[error("its data is not a string although its datacontenttype is not JSON")]
    DataType,
}

/// Besides RFC 3986, readers in Java want something after a scheme's colon and after `//`.
pub fn is_source(text: &str) -> bool {
    let is_stump = |uri: UriRef<&str>| {
        let nothing_follows = uri.path().is_empty() && !uri.has_query();
        nothing_follows && uri.authority().map_or(uri.has_scheme(), |authority| authority.as_str().is_empty())
    };
    !text.is_empty() && UriRef::parse(text).is_ok_and(|uri| !is_stump(uri))
}

pub struct Attributes {
    event: Event,
    /// As written, which the SDK does not keep: it brings times to UTC, normalises URLs and shuffles extensions.
    verbatim: Vec<(Cow<'static, str>, String)>,
}

/// The attributes that the specification defines, before they are validated.
#[derive(Default)]
pub struct Draft {
    pub id: Option<String>,
    pub source: Option<String>,
    pub event_type: Option<String>,
    pub subject: Option<String>,
    pub time: Option<String>,
    pub content_type: Option<String>,
    pub schema: Option<String>,
    pub extensions: Vec<(String, String)>,
}

impl Draft {
    pub fn validate(self) -> Result<Attributes, NotAnEvent> {
        let filled = |value: Option<String>, name| match value {
            Some(value) if value.is_empty() => Err(NotAnEvent::Empty(name)),
            _ => Ok(value),
        };
        let required = |value, name| filled(value, name)?.ok_or(NotAnEvent::Missing(name));
        let source = required(self.source, "source")?;
        if !is_source(&source) {
            return Err(NotAnEvent::Source);
        }
        // Not `default()`, which would invent the attributes that are missing.
        let mut builder =
            EventBuilderV10::new().id(required(self.id, "id")?).source(source).ty(required(self.event_type, "type")?);
        let mut verbatim = Vec::new();
        if let Some(time) = self.time {
            // The SDK lets a space stand for the T; other SDKs do not.
            if time.contains(' ') {
                return Err(NotAnEvent::Time);
            }
            builder = builder.time(time.as_str());
            verbatim.push(("time".into(), time));
        }
        if let Some(schema) = self.schema {
            if Uri::parse(schema.as_str()).is_err() || !is_source(&schema) {
                return Err(NotAnEvent::Schema);
            }
            verbatim.push(("dataschema".into(), schema));
        }
        verbatim.extend(self.extensions.into_iter().map(|(name, value)| (name.into(), value)));
        // The time is all that is left for the builder to refuse.
        let mut event = builder.build().map_err(|_| NotAnEvent::Time)?;
        event.set_subject(filled(self.subject, "subject")?);
        let content_type = filled(self.content_type, "datacontenttype")?;
        if content_type.as_ref().is_some_and(|name| MediaType::parse(name.trim_ascii()).is_err()) {
            return Err(NotAnEvent::ContentType);
        }
        event.set_datacontenttype(content_type);
        Ok(Attributes { event, verbatim })
    }
}

impl Attributes {
    pub fn content_type(&self) -> Option<&str> {
        self.event.datacontenttype()
    }

    /// Each attribute's name and text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let held = self.event.iter_attributes().filter_map(|(name, value)| match value {
            AttributeValue::SpecVersion(_) => Some((name, "1.0")),
            AttributeValue::String(text) => Some((name, text)),
            AttributeValue::URIRef(text) => Some((name, text.as_str())),
            _ => None,
        });
        held.chain(self.verbatim.iter().map(|(name, text)| (name.as_ref(), text.as_str())))
    }
}
