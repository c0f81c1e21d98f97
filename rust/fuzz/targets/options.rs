//! Lines of input: the regex, its replacement, a route value, the placement list, and then any
//! options as NAME=VALUE.

#![no_main]

use outbox_router_core::boundary::{Command, Hint};
use outbox_router_fuzz::shim::{Field, Outcome, Record, Shim, Value};

const REGEX: &str = "route.topic.regex";
const REPLACEMENT: &str = "route.topic.replacement";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.split('\n');
    let [regex, replacement, route, placements] = std::array::from_fn(|_| lines.next().unwrap_or_default());
    let mut options =
        vec![(REGEX, regex), (REPLACEMENT, replacement), ("table.fields.additional.placement", placements)];
    options.extend(lines.filter_map(|line| line.split_once('=')));
    let mut shim = match Shim::configure(&options) {
        Ok(shim) => shim,
        Err(refusal) => {
            let check = |command| Shim::default().ask(command, &[Value::map(&options)]).err();
            let validated = check(Command::CheckEach).or_else(|| check(Command::CheckTogether));
            return assert_eq!(validated.expect("validation refuses it too").message, refusal.message);
        }
    };
    let mut record = Record::insert(r#"{"a":[1]}"#).with(Field::new("aggregatetype", route));
    record = record.with(Field::new("n", Value::Int(3))).with(Field::new("none", Value::Null));
    let topic = |outcome| if let Outcome::Emit(message) = outcome { Some(message.topic) } else { None };
    let first = topic(shim.route(&record));
    record.hints = Hint::Debug as u8 | Hint::WholeRow as u8;
    assert_eq!(topic(shim.route(&record)), first, "the remembered topic differs");
    // The whole match in place of itself changes nothing, whatever the regex.
    if let Some(topic) = first.filter(|_| replacement == "$0" && options.len() == 3) {
        assert_eq!(topic, route);
    }
});
