//! Columns as databases really hold them.

use outbox_router_core::DropReason;
use outbox_router_core::input::Field;
use outbox_router_testkit::{Column, Routed, TestRecord, TestRouter, Value};

use crate::{DEAD_LETTERS, PLACEMENT, route};

const PARENT: &str = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

fn decimal(name: &str, unscaled: &[u8], scale: i32) -> Column {
    let parts = vec![("scale".into(), Value::Int(scale)), ("value".into(), Value::Bytes(unscaled.into()))];
    Column::new(name, Value::Struct(parts)).typed("io.debezium.data.VariableScaleDecimal")
}

fn array_of(element: Column) -> Column {
    let mut array = Column::new(&element.name, Value::List(vec![element.value, Value::Null]));
    array.schema.fields = vec![Field { name: String::new(), schema: element.schema }];
    array
}

#[test]
fn a_variable_scale_decimal_is_a_number() {
    let record = TestRecord::insert("{}").with(decimal("id", &[42], 0)).with(decimal("p", &[30], 1));
    let record = record.with(decimal("at", &1_700_000_000_000_i64.to_be_bytes(), 0));
    let message = route(
        &[("cloudevents.mode", "binary"), (PLACEMENT, "p:partition"), ("table.field.event.timestamp", "at")],
        &record,
    );
    assert_eq!((message.header("ce_id"), message.partition), (Some(&"42".into()), Some(3)));
    assert_eq!(message.timestamp, Some(1_700_000_000_000));
}

#[test]
fn logical_types_are_written_alike_inside_arrays() {
    let date = Column::new("days", Value::Date(2 * 86_400_000)).typed("org.apache.kafka.connect.data.Date");
    let record = TestRecord::insert("{}").with(array_of(decimal("prices", &[0x07, 0xc6], 2))).with(array_of(date));
    let message = route(&[("value.format", "json"), (PLACEMENT, "prices:envelope,days:envelope")], &record);
    assert_eq!(message.value, r#"{"payload":{},"prices":[19.90,null],"days":[2,null]}"#.into());
}

#[test]
fn only_sixteen_bytes_outside_the_payload_become_a_uuid() {
    let (bytes, text) = (Value::Bytes((0..16).collect()), "00010203-0405-0607-0809-0a0b0c0d0e0f");
    let record = TestRecord::insert(bytes.clone()).with(Column::new("aggregateid", bytes.clone()));
    let record = record.with(Column::new("id", Value::Bytes(vec![7; 17])));
    let options = [("table.binary.uuid.format", "text"), DEAD_LETTERS];
    let message = route(&options, &record);
    assert_eq!(
        (message.header("id"), &message.key, &message.value),
        (Some(&Value::Bytes(vec![7; 17])), &text.into(), &bytes)
    );
    assert_eq!(route(&options, &record.clone().with(Column::new("aggregatetype", Value::Null))).key, text.into());
    assert_eq!(route(&[], &record).key, bytes);
}

#[test]
fn an_update_of_the_primary_key_is_an_update() {
    let record = TestRecord::insert("{}").with_header("__debezium.oldkey", "e0");
    assert!(matches!(TestRouter::new(&[]).route(&record), Routed::Dropped(DropReason::Update)));
}

#[test]
fn only_a_cloudevent_needs_an_id() {
    let no_id = ("table.field.event.id", "");
    assert_eq!(route(&[no_id], &TestRecord::insert("{}")).headers, []);
    let failure = TestRouter::new(&[no_id, ("cloudevents.mode", "binary")]).route(&TestRecord::insert("{}")).failure();
    assert!(failure.contains("table.field.event.id is empty"), "{failure}");
}

#[test]
fn traceparent_is_never_doubled() {
    let placed = (PLACEMENT, "trace:header:traceparent");
    let context = || Column::new("tracingspancontext", &*format!(r#" {{"TraceParent": "{PARENT}", "n": 1}}"#));
    let with_trace = |value: Value| TestRecord::insert("{}").with(Column::new("trace", value));
    for record in [
        with_trace(PARENT.into()).with_header("traceparent", "older"),
        with_trace(Value::Null).with_header("traceparent", PARENT),
        with_trace(Value::Null).with(context()),
        with_trace(PARENT.into()).with(context()),
    ] {
        let headers = route(&[placed], &record).headers.into_iter().filter(|(name, _)| *name == "traceparent".into());
        assert_eq!(Vec::from_iter(headers.map(|(_, value)| value)), [PARENT.into()], "{record:?}");
    }
}
