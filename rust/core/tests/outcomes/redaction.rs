//! Redaction of JSON that a payload carries inside it.

use crate::{DEAD_LETTERS, route};
use outbox_router_testkit::{TestRecord, TestRouter, Value};

const EVENT: &str = r#""specversion":"1.0","id":"1","source":"/shop","type":"Paid""#;
/// `{"ssn":1,"n":2}` with a line break, and `{"n":2}`.
const BASE64: (&str, &str) = (r"eyJzc24iOjEs\nIm4iOjJ9", "eyJuIjoyfQ==");

fn event(members: &str) -> String {
    format!("{{{EVENT},{members}}}")
}

fn redacted(rules: &str, payload: &str) -> Value {
    route(&[("payload.redact", rules)], &TestRecord::insert(payload)).value
}

#[test]
fn a_path_finds_an_events_data_in_each_of_its_forms() {
    for rule in ["ssn:remove", "data.ssn:remove", "*.ssn:remove"] {
        for data in [
            r#""data":{"ssn":1,"n":2}"#.into(),
            r#""datacontenttype":"text/plain","data":"{\"ssn\":1,\"n\":2}""#.into(),
            format!(r#""data_base64":"{}""#, BASE64.0),
        ] {
            let options = [("payload.redact", rule), ("cloudevents.mode", "binary"), ("value.format", "bytes")];
            let value = route(&options, &TestRecord::insert(&*event(&data))).value;
            assert_eq!(value, Value::Bytes(br#"{"n":2}"#.into()), "{rule} in {data}");
        }
    }
}

#[test]
fn a_dead_letter_holds_the_redacted_data() {
    let content = format!(r#"{{"payload":{}}}"#, event(&format!(r#""data_base64":"{}""#, BASE64.0)));
    let options = [("payload.redact", "ssn:remove"), ("route.message.prefix", "outbox"), DEAD_LETTERS];
    let letter = route(&options, &TestRecord::logical_message("outbox", content.as_bytes()));
    assert_eq!(letter.value, content.replace(BASE64.0, BASE64.1).as_str().into());
}

#[test]
fn a_rule_for_all_the_data_takes_binary_data_too() {
    assert_eq!(
        redacted("data:remove", &event(r#""data_base64":"AAH/""#)),
        event(r#""data_base64":null"#).as_str().into()
    );
}

#[test]
fn data_that_is_no_json_goes_nowhere() {
    for data in [r#""data_base64":"AAH/""#, r#""datacontenttype":"text/xml","data":"<ssn/>""#, r#""data":"{\"ssn\":1""#]
    {
        let mut router = TestRouter::new(&[("payload.redact", "ssn:remove"), DEAD_LETTERS]);
        assert!(router.route(&TestRecord::insert(&*event(data))).failure().contains("data is not JSON"), "{data}");
    }
}

#[test]
fn a_payload_that_was_serialized_twice_is_redacted_inside() {
    assert_eq!(redacted("ssn:mask", r#" "[{\"ssn\":1,\"n\":1.50}]" "#), r#""[{\"ssn\":\"***\",\"n\":1.50}]""#.into());
}

#[test]
fn all_else_stays_as_it_is() {
    let long = format!(r#"{{"n":{}}}"#, "7".repeat(5000));
    let others = [r#""[INFO] {ssn}""#, r#"{"data":{"ssn":1},"data_base64":"?"}"#, "null", "\u{feff}{}", &long];
    for payload in
        others.map(String::from).into_iter().chain([event(r#""data":"prose""#), event(r#""data_base64":"""#)])
    {
        assert_eq!(redacted("ssn:remove", &payload), payload.as_str().into());
    }
}
