//! Lines of input: the regex, its replacement, a route value, the placement list, and then any
//! options as NAME=VALUE.

#![no_main]

use outbox_router_testkit::{Column, Routed, TestRecord, TestRouter, Value};

const REGEX: &str = "route.topic.regex";
const REPLACEMENT: &str = "route.topic.replacement";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.split('\n');
    let [regex, replacement, route, placements] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let mut options =
        vec![(REGEX, regex), (REPLACEMENT, replacement), ("table.fields.additional.placement", placements)];
    options.extend(lines.filter_map(|line| line.split_once('=')));
    let Ok(mut router) = TestRouter::configure(&options) else { return };
    let mut record = TestRecord::insert(r#"{"a":[1]}"#).with(Column::new("aggregatetype", route));
    record = record.with(Column::new("n", Value::Int(3))).with(Column::new("none", Value::Null));
    let topic = |outcome| if let Routed::Message(message) = outcome { Some(message.topic) } else { None };
    let first = topic(router.route(&record));
    record.logs_events = true;
    assert_eq!(topic(router.route(&record)), first, "the remembered topic differs");
    // The whole match in place of itself changes nothing, whatever the regex.
    if let Some(topic) = first.filter(|_| replacement == "$0" && options.len() == 3) {
        assert_eq!(topic, route);
    }
});
