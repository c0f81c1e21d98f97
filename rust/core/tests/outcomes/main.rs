//! What the core makes of each kind of record.

mod bounds;
mod columns;
mod formats;
mod kafka_limits;
mod metrics;
mod options;
mod redaction;
mod routing;

use outbox_router_testkit::{Message, TestRecord, TestRouter};

const DEAD_LETTERS: (&str, &str) = ("route.dead.letter.topic", "dead");
const EXPAND: (&str, &str) = ("table.expand.json.payload", "true");
const PLACEMENT: &str = "table.fields.additional.placement";

#[track_caller]
fn route(options: &[(&str, &str)], record: &TestRecord) -> Message {
    TestRouter::new(options).route(record).message()
}

/// Why the record is a bad row, if it is one.
#[track_caller]
fn reason(options: &[(&str, &str)], record: &TestRecord) -> Option<String> {
    route(&[options, &[DEAD_LETTERS]].concat(), record).reason()
}
