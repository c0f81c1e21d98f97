//! Topics, operations, columns and bad rows.

use crate::{DEAD_LETTERS, PLACEMENT, reason, route};
use outbox_router_core::Level;
use outbox_router_testkit::{Column, READ_TIME, Routed, TestRecord, TestRouter, Value};

#[test]
fn an_insert_becomes_an_event() {
    let mut record = TestRecord::insert("{}");
    record.headers.push(("tenant".into(), "a".into()));
    let message = route(&[], &record);
    assert_eq!((&*message.topic, message.partition, message.timestamp), ("outbox.event.order", None, Some(READ_TIME)));
    assert_eq!((message.key, message.value), ("k1".into(), "{}".into()));
    assert_eq!(Value::Map(message.headers), Value::map(&[("tenant", "a"), ("id", "e1")]));
}

#[test]
fn an_ordinary_row_is_routed_without_reading_its_payload() {
    let mut router = TestRouter::new(&[DEAD_LETTERS]);
    let record = TestRecord::insert("{}");
    assert_eq!(router.route(&record).message().value, "{}".into());
    assert!(!router.needed_whole);
    let plan = router.session.plan(&record.schema());
    assert_eq!(router.session.reads(plan).limits.last().and_then(|payload| payload.quick), Some(0));
}

#[test]
fn topics_follow_javas_regex_and_replacement() {
    let mut router =
        TestRouter::new(&[("route.topic.regex", r"(\w+)\.v\d"), ("route.topic.replacement", "$1_${column:type}")]);
    for (value, event_type, topic) in [
        ("order.v1", "Placed", "order_Placed"),
        ("order.v1", "Paid", "order_Paid"),
        ("order.v1", "Placed", "order_Placed"),
        ("order", "Placed", "order"),
        ("ordré.v1", "Placed", "ordré.v1"),
    ] {
        let record =
            TestRecord::insert("{}").with(Column::new("aggregatetype", value)).with(Column::new("type", event_type));
        assert_eq!(router.route(&record).message().topic, topic);
    }
}

#[test]
fn only_inserts_and_snapshot_reads_are_published() {
    let mut router = TestRouter::new(&[]);
    assert_eq!(router.route(&TestRecord::insert("{}").by('r')).message().topic, "outbox.event.order");
    let tombstone = TestRecord { is_tombstone: true, ..TestRecord::insert("{}") };
    for record in [TestRecord::insert("{}").by('d'), TestRecord::insert("{}").by('t'), tombstone] {
        assert!(matches!(router.route(&record), Routed::Dropped(_)) && router.log.is_empty(), "{record:?}");
    }
    let heartbeat = TestRecord { schema_name: "io.debezium.connector.common.Heartbeat", ..TestRecord::insert("") };
    assert!(matches!(router.route(&heartbeat), Routed::Pass));
}

#[test]
fn updates_follow_their_option() {
    let update = TestRecord::insert("{}").by('u');
    for (behavior, levels) in [("warn", &[Level::Warn][..]), ("error", &[Level::Error]), ("ignore", &[])] {
        let mut router = TestRouter::new(&[("table.op.invalid.behavior", behavior)]);
        assert!(matches!(router.route(&update), Routed::Dropped(_)));
        assert_eq!(Vec::from_iter(router.log.iter().map(|line| line.level)), levels);
        assert!(router.log.iter().all(|line| line.text.starts_with("Outbox event 'e1'")));
    }
    assert!(
        TestRouter::new(&[("table.op.invalid.behavior", "fatal")]).route(&update).failure().contains("was updated")
    );
}

#[test]
fn a_column_matches_exactly_or_as_the_only_one_alike() {
    let key_among = |names: &[&str]| {
        let record = names.iter().fold(TestRecord::insert("{}"), |record, &name| record.with(Column::new(name, name)));
        TestRouter::new(&[("table.field.event.key", "orderid"), DEAD_LETTERS]).route(&record)
    };
    assert_eq!(key_among(&["ORDER_ID"]).message().key, "ORDER_ID".into());
    assert_eq!(key_among(&["ORDER_ID", "orderid"]).message().key, "orderid".into());
    assert!(key_among(&["ORDER_ID", "OrderId"]).failure().contains("several columns match 'orderid'"));
    assert!(key_among(&["order"]).failure().contains("no column matches 'orderid'"));
}

#[test]
fn columns_go_where_they_are_placed() {
    let options = [(PLACEMENT, "type:header:kind,n:partition,extra:headers"), ("table.field.event.timestamp", "at")];
    let at = Column::new("at", Value::Long(5_999)).typed("io.debezium.time.MicroTimestamp");
    let extra = Column::new("extra", r#"{"id":"other","a":"b\n","none":null,"list":[1, 2]}"#);
    let message = route(&options, &TestRecord::insert("{}").with(Column::new("n", Value::Int(3))).with(at).with(extra));
    assert_eq!((message.partition, message.timestamp), (Some(3), Some(5)));
    let headers = [("id", "e1"), ("kind", "Placed"), ("a", "b\n"), ("list", "[1, 2]")];
    assert_eq!(Value::Map(message.headers), Value::map(&headers));
}

#[test]
fn a_trace_context_becomes_a_header_but_never_a_second_one() {
    let parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    let mut record =
        TestRecord::insert("{}").with(Column::new("tracingspancontext", &*format!("#\ntraceparent={parent}")));
    let message = route(&[], &record);
    assert_eq!(message.trace_context, [("traceparent".into(), parent.into())]);
    assert_eq!(message.header("traceparent"), Some(&parent.into()));
    record.headers.push(("traceparent".into(), "theirs".into()));
    assert_eq!(Value::Map(route(&[], &record).headers), Value::map(&[("traceparent", "theirs"), ("id", "e1")]));
}

#[test]
fn a_trace_context_is_forwarded_whatever_surrounds_it() {
    let parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    let forms = ["\u{feff}\u{feff}@", " @\n", "note=é\ntraceparent=@", "TraceParent : @ ", "traceparent=\\\n @"];
    let long = format!("traceparent=@\nbaggage={}", "x".repeat(70_000));
    for form in forms.into_iter().chain([&*long]) {
        let record = TestRecord::insert("{}").with(Column::new("tracingspancontext", &*form.replace('@', parent)));
        assert_eq!(route(&[], &record).header("traceparent"), Some(&parent.into()), "{form:.30}");
    }
}

#[test]
fn a_traceparent_with_a_wrong_character_anywhere_is_ignored() {
    let parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    for (at, wrong) in (0..parent.len()).flat_map(|at| ["/", ":", "`", "g", "A"].map(|wrong| (at, wrong))) {
        let context = [&parent[..at], wrong, &parent[at + 1..]].concat();
        let record = TestRecord::insert("{}").with(Column::new("tracingspancontext", &*context));
        assert_eq!(route(&[], &record).header("traceparent"), None, "{context}");
    }
}

#[test]
fn each_bad_row_has_its_reason() {
    for (option, column, expected) in [
        (None, Column::new("aggregatetype", Value::Null), "null_route"),
        (None, Column::new("aggregatetype", "a b"), "illegal_topic"),
        (None, Column::new("payload", "__debezium_unavailable_value"), "unavailable_payload"),
        (Some(("value.format", "json")), Column::new("payload", "{} x"), "not_json"),
        (Some(("table.field.event.timestamp", "at")), Column::new("at", Value::Long(1_785_401_135)), "invalid_time"),
        (Some((PLACEMENT, "n:partition")), Column::new("n", Value::Long(1 << 31)), "invalid_partition"),
        (Some((PLACEMENT, "extra:headers")), Column::new("extra", "[]"), "invalid_headers"),
    ] {
        assert_eq!(reason(option.as_slice(), &TestRecord::insert("{}").with(column)).as_deref(), Some(expected));
    }
}

#[test]
fn a_bad_row_fails_the_task_or_becomes_a_dead_letter() {
    let record = TestRecord::insert("secret").with(Column::new("aggregatetype", Value::Null));
    let record = record.with(Column::new("raw", Value::Bytes(vec![0, 255])));
    let failure = TestRouter::new(&[]).route(&record).failure();
    assert!(failure.contains("'e1'") && !failure.contains("secret") && !failure.contains("k1"), "{failure}");
    let letter = route(&[DEAD_LETTERS], &record);
    let row = r#"{"id":"e1","aggregateid":"k1","type":"Placed","payload":"secret","aggregatetype":null,"raw":"AP8="}"#;
    assert_eq!((&*letter.topic, letter.key, letter.value), ("dead", "k1".into(), row.into()));
}

#[test]
fn a_logical_message_with_the_prefix_is_a_row() {
    let mut router = TestRouter::new(&[("route.message.prefix", "outbox")]);
    let content = br#"{"id":7,"aggregate_type":"order","aggregateId":"k\u0031","payload":{"a": 1.50}}"#;
    let message = router.route(&TestRecord::logical_message("outbox", content)).message();
    assert_eq!((&*message.topic, message.header("id")), ("outbox.event.order", Some(&Value::Long(7))));
    assert_eq!((message.key, message.value), ("k1".into(), r#"{"a": 1.50}"#.into()));
    assert!(matches!(router.route(&TestRecord::logical_message("audit", content)), Routed::Pass));
    assert!(router.route(&TestRecord::logical_message("outbox", b"[]")).failure().contains("invalid_message"));
}

#[test]
fn a_dead_letters_key_names_the_events_topic() {
    let options = [DEAD_LETTERS, ("route.key", "${topic}:${column:aggregateid}"), ("value.format", "json")];
    let letter = route(&options, &TestRecord::insert("{"));
    assert_eq!((&*letter.topic, letter.key), (DEAD_LETTERS.1, "outbox.event.order:k1".into()));
}
