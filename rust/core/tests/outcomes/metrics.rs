//! What the router counts.

use std::sync::Arc;

use crate::{DEAD_LETTERS, EXPAND};
use outbox_router_core::metrics;
use outbox_router_testkit::{Column, TestRecord, TestRouter, Value};

#[track_caller]
fn count(router: &TestRouter, attribute: &str, labels: &[&str]) -> u64 {
    let report = metrics::report(&router.session.router().metrics);
    let rows = &report.iter().find(|found| found.name == attribute).expect(attribute).rows;
    rows.iter().find(|(found, _)| found == labels).unwrap_or_else(|| panic!("{attribute} has no row for {labels:?}")).1
}

#[test]
fn each_record_is_counted_once_whichever_session_routes_it() {
    let mut router = TestRouter::new(&[EXPAND, DEAD_LETTERS]);
    let mut sibling = TestRouter::of(Arc::clone(router.session.router()));
    let unroutable = TestRecord::insert("{}").with(Column::new("aggregatetype", Value::Null));
    let events = ["{}", "plain", r#"[1,"a"]"#].map(TestRecord::insert);
    for record in events.into_iter().chain([unroutable, TestRecord::insert("{}").by('u')]) {
        router.route(&record);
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
        assert_eq!(count(&router, attribute, labels), expected, "{attribute}");
    }
}

#[test]
fn event_types_past_a_thousand_share_one_count() {
    let mut router = TestRouter::new(&[]);
    for number in 0..1005 {
        router.route(&TestRecord::insert("{}").with(Column::new("type", &*format!("T{number}"))));
    }
    assert_eq!(count(&router, "Events", &["outbox.event.order", "T999"]), 1);
    assert_eq!(count(&router, "Events", &["(other)", "(other)"]), 5);
}
