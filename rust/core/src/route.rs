//! The decisions about one row. Nothing here counts or logs, since a host may have to ask twice.

use std::borrow::Cow;

use crate::config::{Config, OnUpdate, ValueKind};
use crate::dead_letter::{self, BadRow};
use crate::event::routes::Route;
use crate::event::{Event, Headers, Outcome, Part, Spans, object_headers, time, trace};
use crate::input::{Plan, Record, Row};
use crate::notice::Notice;
use crate::reason::{DropReason, Reason};
use crate::router::Router;
use crate::stop::{Need, Stop};
use crate::subject::subject;
use crate::value::{self, Inputs, Tools};

const WAY_ON: &str = "The row is already in the database's log, so changing it does not help. To go on, set \
                      route.dead.letter.topic and restart the task, then insert a repaired row.";
const NO_DEAD_LETTERS: &str =
    " Debezium's CloudEventsConverter refuses dead letters, so replace it with cloudevents.mode first.";

/// The event for a new row.
pub fn event<'a>(
    router: &'a Router,
    plan: &'a Plan,
    route: &'a Route,
    record: &Record<'a>,
    row: &Row<'_>,
    tools: &mut Tools<'_>,
) -> Result<Event<'a>, Stop> {
    let (config, roles) = (&router.config, plan.roles()?);
    if record.is_for_sink {
        return Err(Stop::unroutable(
            "it is in a sink connector. Move the router to the source connector that reads the outbox",
        ));
    }
    if !route.is_legal {
        tools.notices.push(Notice::IllegalTopic { column: row.column(roles.route_by).name.into() });
    }
    let time = match roles.time {
        Some((column, unit)) => time::read(row.column(column), unit)?,
        None => None,
    };
    let partition = match roles.partition {
        Some(column) => row.column(column).whole_number(Reason::InvalidPartition, 0)?,
        None => None,
    };

    let mut headers = Headers::new(record.headers);
    for (name, column) in &roles.headers {
        headers.add_column(name, row.column(*column));
    }
    let trace_context = roles.trace_context.and_then(|column| trace::read(row.cell(column)));
    if let Some(context) = &trace_context {
        trace::forward(context, &mut headers);
    }
    let inputs = Inputs { config, roles, route, record, row, time, payload_is_binary: plan.payload_is_binary };
    let value = value::make(&inputs, tools, &mut headers)?;
    for &column in &roles.header_objects {
        let mut members = object_headers::read(row.column(column), tools.reader)?;
        if let ValueKind::CloudEvent(..) = config.value {
            members.retain(|header| !value::is_reserved_header(header.name.text()));
        }
        headers.fill_in(members);
    }

    let has_spans = router.host.records_spans && (trace_context.is_some() || !config.spans_need_context);
    Ok(Event {
        topic: Cow::Borrowed(&route.topic),
        partition,
        timestamp: time.map(|time| time.millis).or(record.read_time),
        key: Part::of(row.column(roles.key)),
        value,
        headers,
        spans: has_spans.then(|| Box::new(Spans { context: trace_context.unwrap_or_default(), plans: &plan.spans })),
    })
}

/// An update is never published.
pub fn update(config: &Config, notices: &mut Vec<Notice>) -> Result<DropReason, Stop> {
    match config.on_update {
        OnUpdate::Ignore => {}
        OnUpdate::Log(level) => notices.push(Notice::Update(level)),
        OnUpdate::Fail => {
            return Err(Stop::unroutable(
                "a row was updated, and table.op.invalid.behavior is fatal. An outbox takes inserts and deletes \
                 only. To go on without the update, set the option to warn or ignore",
            ));
        }
    }
    Ok(DropReason::Update)
}

/// A dead letter or a failure, for a row that did not become an event.
#[cold]
pub fn stopped<'a>(
    stop: Stop,
    config: &Config,
    plan: &Plan,
    record: &Record<'a>,
    (row, source_json): (&Row<'_>, Option<&[u16]>),
    notices: &mut Vec<Notice>,
) -> Result<Outcome<'a>, Need> {
    // They were about an event that there will not be.
    notices.clear();
    let (reason, cause) = match stop {
        Stop::Needs(need) => return Err(need),
        Stop::Unroutable(cause) => {
            return Ok(Outcome::Failure(format!("{} cannot be routed: {cause}.", subject(plan, record, row)?)));
        }
        Stop::BadRow { reason, cause } => (reason, cause),
    };
    let error = format!("{} is a bad row ({}): {cause}.", subject(plan, record, row)?, reason.code());
    notices.push(Notice::BadRow(reason));
    let Some(topic) = &config.dead_letter_topic else {
        let caveat = if record.feeds_cloudevents_converter() { NO_DEAD_LETTERS } else { "" };
        return Ok(Outcome::Failure(format!("{error} {WAY_ON}{caveat}")));
    };
    notices.push(Notice::DeadLetter { topic: topic.clone(), reason, cause });
    match dead_letter::make(config, topic, plan, record, &BadRow { reason, error: &error, row, source_json }) {
        Ok(letter) => Ok(Outcome::DeadLetter(reason, letter)),
        Err(stop) => stopped(stop, config, plan, record, (row, source_json), notices),
    }
}
