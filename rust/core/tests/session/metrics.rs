//! What the router counts.

use outbox_router_core::boundary::Command;

use crate::shim::{Field, Record, Shim, Value};
use crate::{DEAD_LETTERS, EXPAND};

#[track_caller]
fn count(shim: &mut Shim, attribute: &str, labels: &[&str]) -> i64 {
    let report = shim.ask(Command::Metrics, &[]).expect("metrics are never refused");
    let parts = report.items().iter().map(Value::items).find(|parts| parts[0] == attribute.into()).expect(attribute);
    let labels = Vec::from_iter(labels.iter().map(|&label| Value::from(label)));
    match parts[3].items().iter().map(Value::items).find(|row| row.starts_with(&labels)) {
        Some([.., Value::Long(count)]) => *count,
        _ => panic!("{attribute} has no row for {labels:?}"),
    }
}

#[test]
fn each_record_is_counted_once_whichever_session_routes_it() {
    let mut shim = Shim::new(&[EXPAND, DEAD_LETTERS]);
    let mut sibling = shim.sibling();
    let unroutable = Record::insert("{}").with(Field::new("aggregatetype", Value::Null));
    let events = ["{}", "plain", r#"[1,"a"]"#].map(Record::insert);
    for record in events.into_iter().chain([unroutable, Record::insert("{}").by("u")]) {
        shim.route(&record);
        sibling.route(&record);
    }
    drop(sibling);
    for (attribute, labels, expected) in [
        ("EventsRouted", &[][..], 6),
        ("Events", &["outbox.event.order", "Placed"], 6),
        ("PayloadsNotJson", &[], 2),
        ("PayloadsSchemaless", &[], 2),
        ("PayloadSizeSum", &[], 28),
        ("PayloadSizeBuckets", &["64"], 6),
        ("LagMsCount", &[], 6),
        ("Dropped", &["update"], 2),
        ("Dropped", &["delete"], 0),
        ("BadRows", &["null_route"], 2),
        ("DeadLetters", &["null_route"], 2),
    ] {
        assert_eq!(count(&mut shim, attribute, labels), expected, "{attribute}");
    }
}

#[test]
fn event_types_past_a_thousand_share_one_count() {
    let mut shim = Shim::new(&[]);
    for number in 0..1005 {
        shim.route(&Record::insert("{}").with(Field::new("type", &*format!("T{number}"))));
    }
    assert_eq!(count(&mut shim, "Events", &["outbox.event.order", "T999"]), 1);
    assert_eq!(count(&mut shim, "Events", &["(other)", "(other)"]), 5);
}
