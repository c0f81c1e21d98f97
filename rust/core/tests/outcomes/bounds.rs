//! The limits on payloads.

use crate::{DEAD_LETTERS, EXPAND, PLACEMENT, reason, route};
use outbox_router_testkit::{TestRecord, TestRouter, Value};

#[test]
fn nesting_ends_at_a_thousand_levels() {
    let nested = |levels| TestRecord::insert(&*("[".repeat(levels) + &"]".repeat(levels)));
    for option in [EXPAND, ("value.format", "json"), ("cloudevents.mode", "structured")] {
        assert_eq!(reason(&[option], &nested(1000)), None);
        assert_eq!(reason(&[option], &nested(1001)).as_deref(), Some("payload_too_deep"));
    }
    let enveloped = [EXPAND, (PLACEMENT, "type:envelope")];
    assert_eq!(reason(&enveloped, &nested(999)), None);
    assert_eq!(reason(&enveloped, &nested(1000)).as_deref(), Some("payload_too_deep"));
}

#[test]
fn a_payload_over_64_mib_is_a_bad_row_only_if_it_is_parsed() {
    let record = TestRecord::insert(Value::Bytes(vec![b'1'; (64 << 20) + 1]));
    assert!(TestRouter::new(&[("value.format", "json")]).route(&record).failure().contains("payload_too_large"));
    assert_eq!(reason(&[], &record), None);
}

#[test]
fn a_long_dead_letter_holds_its_payload_whole() {
    // Shifted by one unit, so that in one of the two a surrogate pair lies across any edge.
    for payload in ["é\"".repeat(20_000), "😀".repeat(20_000), format!("x{}", "😀".repeat(20_000))] {
        let letter =
            route(&[("value.format", "json"), DEAD_LETTERS], &TestRecord::insert(&*payload)).value.text().lossy();
        assert!(letter.ends_with(&format!(r#""payload":"{}"}}"#, payload.replace('"', "\\\""))));
    }
}

#[test]
fn a_dead_letter_topic_does_not_lift_the_size_limit() {
    let payload = vec![b'1'; (64 << 20) + 1];
    let options = [("cloudevents.mode", "binary"), ("route.message.prefix", "outbox")];
    for record in [TestRecord::logical_message("outbox", &payload), TestRecord::insert(Value::Bytes(payload))] {
        assert_eq!(reason(&options, &record).as_deref(), Some("payload_too_large"));
    }
}
