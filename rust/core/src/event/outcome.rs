//! What becomes of a record.

use std::borrow::Cow;

use super::headers::Headers;
use super::part::Part;
use super::trace::Spans;
use crate::name::Name;
use crate::reason::{DropReason, Reason};

#[derive(Debug)]
pub enum Outcome<'a> {
    Event(Box<Event<'a>>),
    /// A bad row, as a message for the dead-letter topic.
    DeadLetter(Reason, Box<Event<'a>>),
    Dropped(DropReason),
    /// The record goes on as it came.
    Pass,
    /// The task must stop, with this error.
    Failure(String),
    /// The same, even where errors are tolerated, since the record would be lost.
    Halt(String),
}

/// A Kafka message.
#[derive(Debug)]
pub struct Event<'a> {
    pub topic: Cow<'a, Name>,
    pub partition: Option<i32>,
    /// In milliseconds since 1970.
    pub timestamp: Option<i64>,
    pub key: Part<'a>,
    pub value: Part<'a>,
    pub headers: Headers<'a>,
    /// For a host with OpenTelemetry to record.
    pub spans: Option<Box<Spans<'a>>>,
}

impl<'a> Event<'a> {
    /// An event that has only its topic and the headers that its record came with.
    pub(crate) fn new(topic: Cow<'a, Name>, incoming_headers: &'a [String]) -> Box<Self> {
        // Allocated first, so that it is written where it stays.
        Box::write(
            Box::new_uninit(),
            Self {
                topic,
                partition: None,
                timestamp: None,
                key: Part::Nothing,
                value: Part::Nothing,
                headers: Headers::new(incoming_headers),
                spans: None,
            },
        )
    }
}
