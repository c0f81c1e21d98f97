//! The limits on payloads, and on the memory that a session keeps.

use outbox_router_core::boundary::Status;

use crate::shim::{Field, Record, Shim, Text, Value};
use crate::{DEAD_LETTERS, EXPAND, PLACEMENT, reason, route};

#[test]
fn nesting_ends_at_a_thousand_levels() {
    let nested = |levels| Record::insert(&*("[".repeat(levels) + &"]".repeat(levels)));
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
    let record = Record::insert(Value::Bytes(vec![b'1'; (64 << 20) + 1]));
    assert!(Shim::new(&[("value.format", "json")]).route(&record).failure().contains("payload_too_large"));
    assert_eq!(reason(&[], &record), None);
}

#[test]
fn a_long_dead_letter_holds_its_payload_whole() {
    // Shifted by one unit, so that in one of the two a surrogate pair lies across any edge.
    for payload in ["é\"".repeat(20_000), "😀".repeat(20_000), format!("x{}", "😀".repeat(20_000))] {
        let letter = route(&[("value.format", "json"), DEAD_LETTERS], &Record::insert(&*payload)).value.text().lossy();
        assert!(letter.ends_with(&format!(r#""payload":"{}"}}"#, payload.replace('"', "\\\""))));
    }
}

#[test]
fn full_caches_are_forgotten_and_built_anew() {
    let mut shim = Shim::new(&[EXPAND]);
    // Siblings share the allowance, which makes it small enough to fill quickly.
    let _siblings = Vec::from_iter((0..63).map(|_| shim.sibling()));
    let mut times_forgotten = 0;
    for number in 0..3000 {
        let (route, key) = (format!("r{number}"), format!("k{number}"));
        let record = Record::insert(&*format!(r#"{{"{key}":{number}}}"#)).with(Field::new("aggregatetype", &*route));
        let message = shim.route(&record).message();
        assert_eq!(message.topic, format!("outbox.event.{route}"));
        assert_eq!(message.value.members(), [(key.as_str().into(), Value::Int(number))]);
        times_forgotten += usize::from(shim.was_told(Status::Forget));
    }
    assert!((2..10).contains(&times_forgotten), "forgotten {times_forgotten} times");
}

#[test]
fn oversized_buffers_are_given_back() {
    let mut shim = Shim::new(&[EXPAND]);
    let letters = vec![u16::from(b'a'); 5 << 20];
    let large = Text([Text::from(r#"["\n"#).0, letters, Text::from(r#""]"#).0].concat());
    assert_eq!(shim.route(&Record::insert(large)).message().value.items()[0].text().0.len(), (5 << 20) + 1);
    assert!(shim.was_told(Status::Oversized));
    assert!(shim.session().chars().capacity() < 1 << 20);
    assert_eq!(shim.route(&Record::insert(r#"["\n"]"#)).message().value.items(), ["\n".into()]);
    assert!(!shim.was_told(Status::Oversized));
}
