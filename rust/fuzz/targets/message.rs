//! The content of a logical message.

#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use outbox_router_fuzz::{as_text, assert_too_deep, bare, route_or_divert, stretch, text, without_mark};
use outbox_router_testkit::oracle::{self, Rules};
use outbox_router_testkit::{Message, TestRecord, Text, Value};

const PLACEMENTS: (&str, &str) = ("table.fields.additional.placement", "type:envelope,n:partition,h:headers,x:header");
const OPTIONAL: (&str, &str) = ("table.field.additional.missing", "ignore");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, content @ ..] = input else { return };
    let content = stretch(content);
    let record = TestRecord::logical_message("outbox", &content);
    let route = |options: &[_]| route_or_divert([&[("route.message.prefix", "outbox")], options].concat(), &record);
    route(&match choice % 6 {
        0 => vec![PLACEMENTS, OPTIONAL, ("table.field.event.schema.version", "n")],
        1 => vec![PLACEMENTS, OPTIONAL, ("value.format", "json")],
        2 => [vec![PLACEMENTS, OPTIONAL], Rules::nth(choice / 6).options()].concat(),
        3 => vec![("cloudevents.mode", "structured"), ("table.field.event.timestamp", "at")],
        4 => vec![("cloudevents.mode", "binary"), ("route.tombstone.on.empty.payload", "true")],
        _ => vec![("value.format", "bytes"), ("route.topic.replacement", "${column:type}")],
    });

    let message = route(&[]);
    if message.reason().as_deref() == Some("payload_too_deep") {
        return assert_too_deep(&text(&content));
    }
    match str::from_utf8(&content).ok().and_then(|json| oracle::parse(&json.into())) {
        Some(row @ Value::Map(_)) => check_row(&row, &text(&content), &message),
        _ => {
            assert_eq!(message.reason().as_deref(), Some("invalid_message"));
            let expected = Value::map(&[("prefix", "outbox"), ("content", &BASE64_STANDARD.encode(&content))]);
            assert_eq!(oracle::parse(message.value.text()), Some(expected));
        }
    }
});

fn check_row(row: &Value, content: &Text, message: &Message) {
    if let Some(reason) = message.reason() {
        let is_complete = ["id", "aggregatetype", "aggregateid", "payload"].iter().all(|name| row.get(name).is_some());
        let has_one_type = row.get("type").is_some();
        assert!(reason != "invalid_message" || !(is_complete && has_one_type), "the row is complete");
        return assert_eq!(as_text(&message.value), without_mark(content));
    }
    let id = message.header("id").expect("the event has an id");
    for (name, got) in [("id", id), ("aggregateid", &message.key), ("payload", &message.value)] {
        match (row.get(name), got) {
            // It was found under another spelling.
            (None, _) => {}
            (Some(Value::Text(member)), _) => assert_eq!(bare(member), *got),
            (Some(Value::Decimal(digits)), Value::Long(value)) => assert_eq!(digits.parse(), Ok(*value)),
            (Some(member), Value::Text(json)) => assert_eq!(oracle::parse(json).as_ref(), Some(member)),
            (Some(member), _) => assert_eq!(member, got),
        }
    }
}
