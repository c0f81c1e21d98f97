//! The columns besides the payload: a time, a trace context, an object of headers, and any column
//! in a dead letter.

#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use outbox_router_fuzz::{assert_too_deep, bare, route_or_divert, stretch, text, without_mark};
use outbox_router_testkit::{Column, TestRecord, Text, Value, oracle};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    match choice % 5 {
        0 => time(Column::new("at", text(bytes))),
        1 => time(binary_time(choice / 5, bytes)),
        2 => trace_context(text(bytes)),
        3 => header_object(text(&stretch(bytes))),
        _ => dead_letter(bytes),
    }
});

fn longs(bytes: &[u8]) -> impl Iterator<Item = i64> {
    bytes.as_chunks().0.iter().map(|&chunk| i64::from_le_bytes(chunk))
}

fn binary_time(choice: u8, bytes: &[u8]) -> Column {
    let count = Value::Long(longs(bytes).next().unwrap_or(0));
    let names = ["year", "month", "day", "hour", "minute", "second", "nanos", "offsetSeconds"];
    let parts = bytes.as_chunks().0.iter().map(|&chunk| Value::Int(i32::from_le_bytes(chunk)));
    let (schema_name, value) = match choice % 5 {
        0 => (None, count),
        1 => (Some("io.debezium.time.Timestamp"), count),
        2 => (Some("io.debezium.time.MicroTimestamp"), count),
        3 => (Some("io.debezium.time.NanoTimestamp"), count),
        _ => {
            let fields = names.into_iter().map(Text::from).zip(parts).collect();
            (Some("io.debezium.time.StructuredZonedTimestamp"), Value::Struct(fields))
        }
    };
    let mut column = Column::new("at", value);
    column.schema.name = schema_name.map(String::from);
    column
}

/// The time that the router writes into a CloudEvent must read back as the same.
fn time(column: Column) {
    let route = |column| {
        let options = vec![("table.field.event.timestamp", "at"), ("cloudevents.mode", "binary")];
        route_or_divert(options, &TestRecord::insert("{}").with(column))
    };
    let message = route(column);
    assert!(message.reason().is_none_or(|reason| reason == "invalid_time"), "{message:?}");
    if let Some(written) = message.header("ce_time") {
        let again = route(Column::new("at", written.clone()));
        assert_eq!((again.timestamp, again.header("ce_time")), (message.timestamp, Some(written)));
    }
}

/// What is read, written again as properties with every unit escaped, must read as the same.
fn trace_context(context: Text) {
    let route = |context| {
        route_or_divert(Vec::new(), &TestRecord::insert("{}").with(Column::new("tracingspancontext", context)))
    };
    let message = route(context);
    assert_eq!(message.reason(), None);
    let escaped = |text: &str| text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>();
    let lines = message.trace_context.iter().map(|(name, value)| format!("{}={}\n", escaped(name), escaped(value)));
    let again = route(lines.collect::<String>().as_str().into());
    assert_eq!((&again.trace_context, &again.headers), (&message.trace_context, &message.headers));
    for (_, value) in &message.headers {
        assert!(value.text().lossy().bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')), "{value:?}");
    }
}

fn header_object(object: Text) {
    let options = vec![("table.fields.additional.placement", "extra:headers")];
    let message = route_or_divert(options, &TestRecord::insert("{}").with(Column::new("extra", object.clone())));
    if message.topic == "dead"
        && message.header("outbox.error.message").is_some_and(|error| error.text().lossy().contains("deep"))
    {
        return assert_too_deep(&object);
    }
    let members = match oracle::parse(&object) {
        Some(Value::Map(members)) => members,
        Some(Value::Null) => Vec::new(),
        _ if without_mark(&object).0.iter().all(|&unit| unit <= 0x20) => Vec::new(),
        _ => return assert_eq!(message.reason().as_deref(), Some("invalid_headers")),
    };
    let members: Vec<_> =
        members.iter().filter(|(name, value)| *value != Value::Null && *name != "id".into()).collect();
    assert_eq!(message.headers[0], ("id".into(), "e1".into()));
    assert_eq!(message.headers.len(), 1 + members.len());
    for ((name, value), header) in members.into_iter().zip(&message.headers[1..]) {
        assert_eq!(*name, header.0);
        match value {
            Value::Text(value) => assert_eq!(bare(value), header.1),
            _ => assert_eq!(oracle::parse(header.1.text()).as_ref(), Some(value)),
        }
    }
}

fn dead_letter(bytes: &[u8]) {
    let (name, bits) = (String::from_utf8_lossy(bytes), longs(bytes).next().unwrap_or(0));
    let values = vec![
        text(bytes).into(),
        Value::Bytes(bytes.into()),
        Value::Long(bits),
        Value::Double(f64::from_bits(bits as u64)),
        Value::Float(f32::from_bits(bits as u32)),
        Value::Map(vec![(name.as_ref().into(), Value::List(vec![text(bytes).into(), Value::Null]))]),
    ];
    let record = TestRecord::insert(Value::List(values)).with(Column::new(&format!(" {name}"), Value::Boolean(true)));
    let record = record.with(Column::new("aggregatetype", Value::Null));
    let row = oracle::parse(route_or_divert(Vec::new(), &record).value.text()).expect("the row is JSON");
    assert_eq!(row.members().len(), record.body.len());
    for (column, (name, written)) in record.body.iter().zip(row.members()) {
        assert_eq!(*name, column.name.as_str().into());
        assert_written(&column.value, written);
    }
}

fn assert_written(value: &Value, json: &Value) {
    match (value, json) {
        (Value::Bytes(bytes), _) => assert_eq!(*json, BASE64_STANDARD.encode(bytes).as_str().into()),
        (Value::Long(value), Value::Decimal(digits)) => assert_eq!(digits.parse(), Ok(*value)),
        (Value::Double(value), Value::Decimal(digits)) => assert_eq!(digits.parse(), Ok(*value)),
        (Value::Float(value), Value::Decimal(digits)) => assert_eq!(digits.parse(), Ok(*value)),
        (Value::Double(value), Value::Text(_)) => assert!(!value.is_finite()),
        (Value::Float(value), Value::Text(_)) => assert!(!value.is_finite()),
        (Value::List(items), Value::List(others)) if items.len() == others.len() => {
            items.iter().zip(others).for_each(|(item, other)| assert_written(item, other));
        }
        _ => assert_eq!(value, json),
    }
}
