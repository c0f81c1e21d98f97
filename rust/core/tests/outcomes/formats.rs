//! Each kind of value: exact JSON, bytes, tombstones, expansions, envelopes and CloudEvents.

use crate::{EXPAND, PLACEMENT, reason, route};
use outbox_router_testkit::{Column, TestRecord, Value};

const EVENT: &str = r#""specversion":"1.0","id":"1","source":"/shop","type":"Paid""#;

#[test]
fn exact_json_is_kept_character_for_character() {
    let (json, record) = (("value.format", "json"), TestRecord::insert("\u{feff}{\"a\": 1.50}"));
    assert_eq!(route(&[json], &record).value, r#"{"a": 1.50}"#.into());
    let envelope = route(&[json, (PLACEMENT, "type:envelope")], &record);
    assert_eq!(envelope.value, r#"{"payload":{"a": 1.50},"type":"Placed"}"#.into());
}

#[test]
fn text_becomes_bytes_as_utf8() {
    assert_eq!(route(&[("value.format", "bytes")], &TestRecord::insert("é")).value, Value::Bytes(vec![0xc3, 0xa9]));
}

#[test]
fn only_a_blank_payload_is_a_tombstone() {
    let value = |payload| route(&[("route.tombstone.on.empty.payload", "true")], &TestRecord::insert(payload)).value;
    assert_eq!([value(""), value(" \n"), value(" x")], [Value::Null, Value::Null, " x".into()]);
}

#[test]
fn a_payload_is_wrapped_as_a_cloudevent() {
    let message = route(&[("cloudevents.mode", "structured")], &TestRecord::insert("[1.50]"));
    let event = concat!(
        r#"{"specversion":"1.0","id":"e1","type":"Placed","source":"/order","datacontenttype":"application/json","#,
        r#""subject":"k1","time":"2026-07-30T08:45:35.263Z","data":[1.50]}"#
    );
    assert_eq!(message.value, event.into());
    assert_eq!(message.header("content-type"), Some(&"application/cloudevents+json".into()));
}

#[test]
fn an_event_is_taken_apart_in_binary_mode() {
    let options = [("cloudevents.mode", "binary"), ("value.format", "bytes")];
    let record = TestRecord::insert(&*format!(r#"{{{EVENT},"tries":2,"data_base64":"AAH/"}}"#));
    let message = route(&options, &record);
    assert_eq!([message.header("ce_type"), message.header("ce_tries")], [Some(&"Paid".into()), Some(&"2".into())]);
    assert_eq!(message.value, Value::Bytes(vec![0, 1, 255]));
    assert_eq!(reason(&options[..1], &record).as_deref(), Some("binary_data"));
}

#[test]
fn an_invalid_event_is_a_bad_row() {
    for flaw in [r#""id":"""#, r#""time":"today""#, r#""Tries":2"#, r#""data":1,"data_base64":"""#] {
        let record = TestRecord::insert(&*format!("{{{EVENT},{flaw}}}"));
        let reason = reason(&[("cloudevents.mode", "structured")], &record);
        assert_eq!(reason.as_deref(), Some("invalid_cloudevent"), "{flaw}");
    }
}

#[test]
fn json_that_no_schema_fits_is_schemaless_except_for_debeziums_converter() {
    let record = TestRecord::insert(r#"{"a":[1,"a"]}"#);
    assert!(matches!(route(&[EXPAND], &record).value, Value::Map(_)));
    let record = record.with_header("source", Value::Null).with_header("op", "c");
    assert_eq!(reason(&[EXPAND], &record).as_deref(), Some("schemaless_payload"));
}

#[test]
fn text_that_cannot_be_expanded_is_published_unchanged() {
    for text in ["", "7", "{} x"] {
        assert_eq!(route(&[EXPAND], &TestRecord::insert(text)).value, text.into());
    }
}

#[test]
fn an_envelope_cannot_hold_a_required_column_that_is_unset() {
    let mut unset = Column::new("type", Value::Null);
    unset.schema.is_required = true;
    let record = TestRecord::insert("{}").with(unset);
    assert_eq!(reason(&[(PLACEMENT, "type:envelope")], &record).as_deref(), Some("unset_column"));
}
