//! For a connector with Debezium's router: what the switch to ours would change. `docs/migrating.md` has all of it.

use outbox_router_core::Source;
use outbox_router_core::text::quoted;

use super::finding::Finding;
use super::review::{Outbox, Review};

/// Each option whose default differs under expansion, its value for Debezium's output, and the change.
const EXPANSION: [(&str, &str, &str); 3] = [
    ("table.json.payload.null.behavior", "ignore", "keep the null members that Debezium drops"),
    ("table.json.payload.empty.array.behavior", "ignore", "keep the empty arrays that Debezium drops"),
    (
        "table.json.payload.inexact.number.behavior",
        "double",
        "hold a number that no double carries as a string of its digits, where Debezium rounds it",
    ),
];

/// How the names of the options start that only our router has.
const OURS_ALONE: [&str; 13] = [
    "value.format",
    "cloudevents.",
    "contract.",
    "payload.",
    "route.dead.",
    "route.key",
    "route.max.",
    "route.message.",
    "route.partition.",
    "route.type.",
    "table.binary.",
    "table.field.event.id.header",
    "table.input.",
];

pub fn describe(review: &Review<'_>, outbox: Option<&Outbox>) -> Vec<Finding> {
    if !review.transform.is_debeziums {
        return Vec::new();
    }
    let (class, source) = (review.setting("type"), review.transform.source);
    let text = "This is Debezium's router, and the findings are for the switch to Outbox Router. Topics, keys, \
                partitions, timestamps and values stay the same, except as follows and as docs/migrating.md lists.";
    let mut findings = vec![Finding::note(&class, text).set_to(source.class())];

    if review.options.flag("table.expand.json.payload") && source == Source::Tables {
        for (option, value, change) in EXPANSION.into_iter().filter(|(option, ..)| !review.sets(option)) {
            let text = format!("After the switch, expanded payloads {change}. This keeps the old output.");
            findings.push(
                Finding::note(review.setting("table.expand.json.payload"), text).set(review.setting(option), value),
            );
        }
    }
    for (option, _) in review.transform.transform.options() {
        if source.knows(&option) && OURS_ALONE.iter().any(|start| option.starts_with(start)) {
            let text = format!("Debezium's router ignores {option}. It takes effect with the switch.");
            findings.push(Finding::warning(review.setting(&option), text).set(&class, source.class()));
        }
    }
    let published = outbox.iter().flat_map(|outbox| outbox.key.iter().chain(&outbox.headers)).map(|it| &it.column);
    let is_key = |name: &String| outbox.is_some_and(|outbox| outbox.table.primary_key.contains(name));
    for column in published.filter(|column| column.has_default && !column.is_required && !is_key(&column.name)) {
        let text =
            format!("After the switch, a NULL in {} is published as null, not as its default.", quoted(&column.name));
        findings.push(Finding::note(&class, text));
    }
    let trace_column = review.options.text("tracing.span.context.field");
    if outbox.is_some_and(|outbox| outbox.table.position(trace_column).is_some()) {
        let text = "After the switch, a row's trace context becomes a traceparent header, also without OpenTelemetry. \
                    This turns that off, and tracing with it.";
        findings.push(Finding::note(&class, text).set(review.setting("tracing.span.context.field"), ""));
    }
    if !review.sets("route.dead.letter.topic") {
        let text = "After the switch, a bad row can go to a dead-letter topic instead of failing the task.";
        findings
            .push(Finding::note(&class, text).set(review.setting("route.dead.letter.topic"), "outbox.dead-letters"));
    }
    findings
}
