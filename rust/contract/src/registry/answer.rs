//! What a registry's answer means.

use std::time::Duration;

use jiff::Timestamp;
use outbox_router_json::text::quoted;
use serde_json::Value;

use super::question::Version;
use crate::Format;
use crate::stack::Stack;

/// A host stops reading an answer that is longer.
pub const MAX_ANSWER_BYTES: usize = 8 << 20;
const NO_SUBJECT: u64 = 40401;
const NO_VERSION: u64 = 40402;
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3600);

/// What a host's GET led to.
pub enum Answer<'a> {
    /// The body is cut a byte after [`MAX_ANSWER_BYTES`] at the earliest.
    Http { status: u16, retry_after: Option<&'a str>, body: &'a [u8] },
    /// No whole answer came, for this reason.
    Failed(&'a str),
}

/// One version of a subject.
pub struct Registered {
    pub id: u32,
    pub text: String,
    pub references: Vec<Reference>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Reference {
    pub name: String,
    pub subject: String,
    pub version: Version,
}

impl Answer<'_> {
    /// Nothing if the registry says that there is no such subject or version. The error goes on from "it".
    pub(super) fn read(&self, format: Format) -> Result<Option<Registered>, String> {
        let (status, body) = match *self {
            Self::Failed(reason) => return Err(format!("gave no answer ({reason})")),
            Self::Http { status, body, .. } => (status, body),
        };
        let with = |what: &str| format!("answered with status {status}{what}");
        if body.len() > MAX_ANSWER_BYTES {
            return Err(with(&format!(" and more than {} MiB", MAX_ANSWER_BYTES >> 20)));
        }
        let read = || {
            let json = serde_json::from_slice(body).unwrap_or(Value::Null);
            match (status, json["error_code"].as_u64()) {
                (200, _) => {
                    let registered =
                        registered(&json).ok_or_else(|| with(" and something that is no schema in JSON"))?;
                    check_type(json["schemaType"].as_str().unwrap_or("AVRO"), format).map(|()| Some(registered))
                }
                (404, Some(NO_SUBJECT | NO_VERSION)) => Ok(None),
                (404, _) => Err(with(" and no error code for a missing subject, so the URL is likely wrong")),
                (300..=399, _) => Err(with(", and a redirect is never followed")),
                (401 | 403, _) => Err(with(", so the credentials are likely wrong")),
                _ => Err(with("")),
            }
        };
        Stack::default().run(0, read).unwrap_or_else(|| Err(with(", but there was no memory to read the answer")))
    }

    /// The header gives seconds or a date.
    pub(super) fn retry_after(&self) -> Option<Duration> {
        let Self::Http { retry_after: Some(text), .. } = self else { return None };
        let until = |date| Duration::try_from(Timestamp::now().duration_until(date)).ok();
        let date = || until(jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text.trim()).ok()?);
        Some(text.trim().parse().ok().map(Duration::from_secs).or_else(date)?.min(LONGEST_RETRY_AFTER))
    }
}

fn registered(json: &Value) -> Option<Registered> {
    let reference = |json: &Value| {
        // Confluent writes -1 for the latest.
        let version =
            json["version"].as_i64().map(|it| if it == -1 { Version::Latest } else { Version::Number(it) })?;
        Some(Reference { name: json["name"].as_str()?.into(), subject: json["subject"].as_str()?.into(), version })
    };
    Some(Registered {
        id: json["id"].as_u64()?.try_into().ok()?,
        text: json["schema"].as_str()?.into(),
        references: json["references"].as_array().into_iter().flatten().map(reference).collect::<Option<_>>()?,
    })
}

fn check_type(found: &str, format: Format) -> Result<(), String> {
    let wanted = match format {
        Format::Avro => "AVRO",
        Format::Protobuf => "PROTOBUF",
        Format::JsonSchema => "JSON",
    };
    if found.eq_ignore_ascii_case(wanted) {
        Ok(())
    } else {
        Err(format!("gave a schema of the type {}, not {wanted}", quoted(found)))
    }
}
