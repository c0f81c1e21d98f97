//! A payload as exact JSON and expanded under all options, alone and in an envelope.

#![no_main]

use outbox_router_fuzz::{Options, assert_too_deep, route_or_divert, stretch, text, without_mark};
use outbox_router_testkit::oracle::{self, Rules};
use outbox_router_testkit::{Message, TestRecord, Text, Value};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, payload @ ..] = input else { return };
    let payload = text(&stretch(payload));
    let has_envelope = choice / Rules::COUNT % 2 == 1;
    let route = |mut options: Options| {
        options.extend(has_envelope.then_some(("table.fields.additional.placement", "type:envelope:the-type")));
        route_or_divert(options, &TestRecord::insert(payload.clone()))
    };
    let rules = Rules::nth(*choice);
    let (exact, expanded) = (route(vec![("value.format", "json")]), route(rules.options()));
    match expanded.reason().as_deref() {
        Some("unavailable_payload") => assert_eq!(payload, "__debezium_unavailable_value".into()),
        Some("payload_too_deep") => assert_too_deep(&payload),
        _ => {
            check_exact(&payload, has_envelope, &exact);
            check_expanded(&payload, has_envelope, rules, &expanded);
        }
    }
});

fn check_exact(payload: &Text, has_envelope: bool, message: &Message) {
    if !oracle::is_json(payload) {
        return assert_eq!(message.reason().as_deref(), Some("not_json"));
    }
    let (before, after) = if has_envelope { (r#"{"payload":"#, r#","the-type":"Placed"}"#) } else { ("", "") };
    let expected = [before.into(), without_mark(payload), after.into()].map(|part| part.0).concat();
    assert_eq!(*message.value.text(), Text(expected));
}

fn check_expanded(payload: &Text, has_envelope: bool, rules: Rules, message: &Message) {
    let json = oracle::parse(payload).filter(|json| matches!(json, Value::Map(_) | Value::List(_)));
    if let Some(reason) = message.reason() {
        return assert!(reason == "key_collision" && json.is_some_and(|json| rules.may_collide(&json)), "{reason}");
    }
    let mut value = &message.value;
    if has_envelope {
        assert_eq!(value.members()[1..], [("the-type".into(), "Placed".into())]);
        value = value.get("payload").expect("the envelope has the payload");
    }
    match json {
        Some(json) => rules.assert_expands(&json, value),
        None => assert_eq!(value.text(), payload),
    }
}
