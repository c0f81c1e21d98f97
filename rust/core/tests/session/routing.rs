//! Topics, operations, columns and bad rows.

use outbox_router_core::boundary::Hint;

use crate::shim::{Field, Outcome, READ_TIME, Record, Shim, Value};
use crate::{DEAD_LETTERS, PLACEMENT, reason, route};

#[test]
fn an_insert_becomes_an_event() {
    let mut record = Record::insert("{}");
    record.headers.push(("tenant".into(), "a".into()));
    let message = route(&[], &record);
    assert_eq!((&*message.topic, message.partition, message.timestamp), ("outbox.event.order", None, Some(READ_TIME)));
    assert_eq!((message.key, message.value), ("k1".into(), "{}".into()));
    assert_eq!(Value::Map(message.headers), Value::map(&[("tenant", "a"), ("id", "e1")]));
}

#[test]
fn topics_follow_javas_regex_and_replacement() {
    let mut shim = Shim::new(&[("route.topic.regex", r"(\w+)\.v\d"), ("route.topic.replacement", "$1_${column:type}")]);
    for (value, event_type, topic) in [
        ("order.v1", "Placed", "order_Placed"),
        ("order.v1", "Paid", "order_Paid"),
        ("order.v1", "Placed", "order_Placed"),
        ("order", "Placed", "order"),
        ("ordré.v1", "Placed", "ordré.v1"),
    ] {
        let record = Record::insert("{}").with(Field::new("aggregatetype", value)).with(Field::new("type", event_type));
        assert_eq!(shim.route(&record).message().topic, topic);
    }
}

#[test]
fn a_refusal_names_its_option() {
    for (option, value) in [("route.topic.regex", "(a"), ("route.topic.replacement", "$2"), (PLACEMENT, "type:body")] {
        assert_eq!(Shim::configure(&[(option, value)]).err().expect(value).option, option);
    }
}

#[test]
fn only_inserts_and_snapshot_reads_are_published() {
    let mut shim = Shim::new(&[]);
    assert_eq!(shim.route(&Record::insert("{}").by("r")).message().topic, "outbox.event.order");
    let tombstone = Record { hints: Hint::NullValue as u8, ..Record::insert("{}") };
    for record in [Record::insert("{}").by("d"), Record::insert("{}").by("t"), tombstone] {
        assert!(matches!(shim.route(&record), Outcome::Drop) && shim.log.is_empty(), "{record:?}");
    }
    let heartbeat = Field::of("", "io.debezium.connector.common.Heartbeat", Vec::new());
    assert!(matches!(shim.route(&Record { value: heartbeat, ..Record::default() }), Outcome::Pass));
}

#[test]
fn updates_follow_their_option() {
    let update = Record::insert("{}").by("u");
    for (behavior, levels) in [("warn", &["Warn"][..]), ("error", &["Error"]), ("ignore", &[])] {
        let mut shim = Shim::new(&[("table.op.invalid.behavior", behavior)]);
        assert!(matches!(shim.route(&update), Outcome::Drop));
        assert_eq!(Vec::from_iter(shim.log.iter().flat_map(|line| line.split(": Outbox event 'e1'").next())), levels);
    }
    assert!(Shim::new(&[("table.op.invalid.behavior", "fatal")]).route(&update).failure().contains("was updated"));
}

#[test]
fn a_column_matches_exactly_or_as_the_only_one_alike() {
    let key_among = |names: &[&str]| {
        let record = names.iter().fold(Record::insert("{}"), |record, &name| record.with(Field::new(name, name)));
        Shim::new(&[("table.field.event.key", "orderid"), DEAD_LETTERS]).route(&record)
    };
    assert_eq!(key_among(&["ORDER_ID"]).message().key, "ORDER_ID".into());
    assert_eq!(key_among(&["ORDER_ID", "orderid"]).message().key, "orderid".into());
    assert!(key_among(&["ORDER_ID", "OrderId"]).failure().contains("several columns match 'orderid'"));
    assert!(key_among(&["order"]).failure().contains("no column matches 'orderid'"));
}

#[test]
fn columns_go_where_they_are_placed() {
    let options = [(PLACEMENT, "type:header:kind,n:partition,extra:headers"), ("table.field.event.timestamp", "at")];
    let at = Field { schema_name: Some("io.debezium.time.MicroTimestamp"), ..Field::new("at", Value::Long(5_999)) };
    let extra = Field::new("extra", r#"{"id":"other","a":"b\n","none":null,"list":[1, 2]}"#);
    let message = route(&options, &Record::insert("{}").with(Field::new("n", Value::Int(3))).with(at).with(extra));
    assert_eq!((message.partition, message.timestamp), (Some(3), Some(5)));
    let headers = [("id", "e1"), ("kind", "Placed"), ("a", "b\n"), ("list", "[1, 2]")];
    assert_eq!(Value::Map(message.headers), Value::map(&headers));
}

#[test]
fn a_trace_context_becomes_a_header_but_never_a_second_one() {
    let parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    let mut record = Record::insert("{}").with(Field::new("tracingspancontext", &*format!("#\ntraceparent={parent}")));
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
        let record = Record::insert("{}").with(Field::new("tracingspancontext", &*form.replace('@', parent)));
        assert_eq!(route(&[], &record).header("traceparent"), Some(&parent.into()), "{form:.30}");
    }
}

#[test]
fn a_traceparent_with_a_wrong_character_anywhere_is_ignored() {
    let parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    for (at, wrong) in (0..parent.len()).flat_map(|at| ["/", ":", "`", "g", "A"].map(|wrong| (at, wrong))) {
        let context = [&parent[..at], wrong, &parent[at + 1..]].concat();
        let record = Record::insert("{}").with(Field::new("tracingspancontext", &*context));
        assert_eq!(route(&[], &record).header("traceparent"), None, "{context}");
    }
}

#[test]
fn each_bad_row_has_its_reason() {
    for (option, column, expected) in [
        (None, Field::new("aggregatetype", Value::Null), "null_route"),
        (None, Field::new("aggregatetype", "a b"), "illegal_topic"),
        (None, Field::new("payload", "__debezium_unavailable_value"), "unavailable_payload"),
        (Some(("value.format", "json")), Field::new("payload", "{} x"), "not_json"),
        (Some(("table.field.event.timestamp", "at")), Field::new("at", Value::Long(1_785_401_135)), "invalid_time"),
        (Some((PLACEMENT, "n:partition")), Field::new("n", Value::Long(1 << 31)), "invalid_partition"),
        (Some((PLACEMENT, "extra:headers")), Field::new("extra", "[]"), "invalid_headers"),
    ] {
        assert_eq!(reason(option.as_slice(), &Record::insert("{}").with(column)).as_deref(), Some(expected));
    }
}

#[test]
fn a_bad_row_fails_the_task_or_becomes_a_dead_letter() {
    let record = Record::insert("secret").with(Field::new("aggregatetype", Value::Null));
    let record = record.with(Field::new("raw", Value::Bytes(vec![0, 255])));
    let failure = Shim::new(&[]).route(&record).failure();
    assert!(failure.contains("'e1'") && !failure.contains("secret") && !failure.contains("k1"), "{failure}");
    let letter = route(&[DEAD_LETTERS], &record);
    let row = r#"{"id":"e1","aggregateid":"k1","type":"Placed","payload":"secret","aggregatetype":null,"raw":"AP8="}"#;
    assert_eq!((&*letter.topic, letter.key, letter.value), ("dead", "k1".into(), row.into()));
}

#[test]
fn a_logical_message_with_the_prefix_is_a_row() {
    let mut shim = Shim::new(&[("route.message.prefix", "outbox")]);
    let content = br#"{"id":7,"aggregate_type":"order","aggregateId":"k\u0031","payload":{"a": 1.50}}"#;
    let message = shim.route(&Record::logical_message("outbox", content)).message();
    assert_eq!((&*message.topic, message.header("id")), ("outbox.event.order", Some(&Value::Long(7))));
    assert_eq!((message.key, message.value), ("k1".into(), r#"{"a": 1.50}"#.into()));
    assert!(matches!(shim.route(&Record::logical_message("audit", content)), Outcome::Pass));
    assert!(shim.route(&Record::logical_message("outbox", b"[]")).failure().contains("invalid_message"));
}
