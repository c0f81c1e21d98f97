//! What the fuzz targets share. Each reads its input as a few bytes of choices and then text.

pub mod contracts;

use std::cell::RefCell;
use std::collections::HashMap;

use outbox_router_testkit::{Message, Routed, TestRecord, TestRouter, Text, Value, oracle};

/// Bounds the memory of the routers' caches.
const RECORDS_PER_GENERATION: usize = 20_000;
const MAX_STRETCHED_BYTES: usize = 10_000;
const MAX_DEPTH: usize = 1000;

pub type Options = Vec<(&'static str, &'static str)>;

thread_local! {
    static ROUTERS: RefCell<(usize, HashMap<Options, TestRouter>)> = RefCell::default();
}

/// Routers outlive an input. That spares compiling a regex each time, and tries their caches.
pub fn route(options: Options, record: &TestRecord) -> Routed {
    ROUTERS.with_borrow_mut(|(records, routers)| {
        *records += 1;
        if *records % RECORDS_PER_GENERATION == 0 {
            routers.clear();
        }
        routers.entry(options).or_insert_with_key(|options| TestRouter::new(options)).route(record)
    })
}

/// With a dead-letter topic, no row may fail the task. The value of a dead letter is a JSON object.
pub fn route_or_divert(mut options: Options, record: &TestRecord) -> Message {
    options.push(("route.dead.letter.topic", "dead"));
    let message = route(options, record).message();
    if message.topic == "dead" {
        let row = as_text(&message.value);
        assert!(oracle::is_json(&row) && row.lossy().trim_start().starts_with('{'), "{row:?} is no row");
    }
    message
}

/// The bytes 1, 2 and 3 repeat the byte before them, so that short inputs reach the limits of the
/// escapes' block, of nesting and of the parser's numbers.
pub fn stretch(input: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &byte in input {
        match (byte, bytes.last()) {
            (1..=3, Some(&last)) if bytes.len() < MAX_STRETCHED_BYTES => {
                bytes.resize(bytes.len() + [29, MAX_DEPTH - 2, 4297][usize::from(byte) - 1], last);
            }
            _ => bytes.push(byte),
        }
    }
    bytes
}

/// What is not UTF-8 becomes lone surrogates, as a Java string may hold them.
pub fn text(bytes: &[u8]) -> Text {
    let mut units = Vec::new();
    for chunk in bytes.utf8_chunks() {
        units.extend(chunk.valid().encode_utf16());
        units.extend(chunk.invalid().iter().map(|&byte| 0xdc00 | u16::from(byte)));
    }
    Text(units)
}

pub fn as_text(value: &Value) -> Text {
    match value {
        Value::Bytes(bytes) => str::from_utf8(bytes).expect("the value is UTF-8").into(),
        _ => value.text().clone(),
    }
}

pub fn without_mark(text: &Text) -> Text {
    Text(text.0.strip_prefix(&[0xfeff]).unwrap_or(&text.0).into())
}

/// How a string of JSON stands in a header or a text value: a lone surrogate stays an escape.
pub fn bare(text: &Text) -> Value {
    oracle::escape_lone_surrogates(text).as_str().into()
}

/// An envelope may take one of the levels.
pub fn assert_too_deep(text: &Text) {
    let opened = text.lossy().matches(['[', '{']).count();
    assert!(opened >= MAX_DEPTH, "{opened} levels are not too deep");
}
