//! A payload, an event already or not, in both content modes. The two messages must tell one event.

#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use outbox_router_fuzz::{Options, as_text, bare, route_or_divert, stretch, text, without_mark};
use outbox_router_testkit::oracle::{self, Rules};
use outbox_router_testkit::{Message, TestRecord, Text, Value};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, payload @ ..] = input else { return };
    let bytes = stretch(payload);
    let payload = text(&bytes);
    let record = TestRecord::insert(if choice & 1 == 0 { payload.clone().into() } else { Value::Bytes(bytes.clone()) });
    let route = |mode, mut options: Options| {
        options.push(("cloudevents.mode", mode));
        route_or_divert(options, &record)
    };
    let format = vec![("value.format", ["connect", "bytes", "json"][usize::from(choice / 2 % 3)])];
    let (structured, binary) = (route("structured", format.clone()), route("binary", format));
    let rules = Rules::nth(choice / 6);
    let expanded = [route("structured", rules.options()), route("binary", rules.options())];
    if structured.reason().is_some() {
        return assert_eq!(binary.reason(), structured.reason());
    }

    let event_text = as_text(&structured.value);
    let event = oracle::parse(&event_text).expect("a structured event is JSON");
    for name in ["specversion", "id", "source", "type"] {
        assert!(event.get(name).is_some_and(|value| !value.text().0.is_empty()), "the event has no {name}");
    }
    // UTF-8 has no lone surrogates, so bytes cannot give them back.
    if str::from_utf8(&bytes).is_err() {
        return;
    }
    if event_text != without_mark(&payload) {
        check_wrapped(&event, &payload, &bytes);
    }
    if binary.reason().is_none() {
        check_binary(&event, &binary);
    }
    if let (None, Some(data), true) = (expanded[0].reason(), event.get("data"), choice & 1 == 0) {
        rules.assert_expands(data, expanded[0].value.get("data").expect("the expanded event has data"));
    }
});

fn check_wrapped(event: &Value, payload: &Text, bytes: &[u8]) {
    let json = oracle::parse(payload);
    assert!(!matches!(&json, Some(json @ Value::Map(_)) if json.get("specversion").is_some()), "an event is wrapped");
    match event.get("data_base64") {
        Some(digits) => assert_eq!(*digits, BASE64_STANDARD.encode(bytes).as_str().into()),
        None => assert_eq!(event.get("data"), Some(&json.unwrap_or(payload.clone().into()))),
    }
}

fn check_binary(event: &Value, message: &Message) {
    for (name, value) in event.members().iter().filter(|(_, value)| *value != Value::Null) {
        let header = match name.lossy().as_str() {
            "data" | "data_base64" => continue,
            "datacontenttype" => "content-type".into(),
            name => format!("ce_{name}"),
        };
        let expected = match value {
            Value::Boolean(value) => value.to_string().as_str().into(),
            Value::Decimal(digits) => digits.as_str().into(),
            _ => value.clone(),
        };
        assert_eq!(message.header(&header), Some(&expected));
    }
    match (event.get("data_base64"), event.get("data"), &message.value) {
        (Some(Value::Text(digits)), _, value) => {
            let Value::Bytes(bytes) = value else { panic!("{value:?} is not the bytes of data_base64") };
            let significant = |digits: String| digits.replace(|c: char| c == '=' || c.is_ascii_whitespace(), "");
            assert_eq!(significant(BASE64_STANDARD.encode(bytes)), significant(digits.lossy()));
        }
        (_, None, value) => assert_eq!(*value, Value::Null),
        (_, Some(data), Value::Null) => assert_eq!(*data, Value::Null),
        (_, Some(data), value) => {
            let is_bare = matches!(data, Value::Text(data) if bare(data) == as_text(value).into());
            assert!(is_bare || oracle::parse(&as_text(value)).as_ref() == Some(data), "{data:?} became {value:?}");
        }
    }
}
