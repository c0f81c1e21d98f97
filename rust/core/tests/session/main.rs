//! The core by itself, driven through its boundary as the Java shim drives it.

#[path = "../shim/mod.rs"]
pub mod shim;

mod bounds;
mod expansion;
mod formats;
mod metrics;
mod routing;

use shim::{Message, Record, Shim};

const DEAD_LETTERS: (&str, &str) = ("route.dead.letter.topic", "dead");
const EXPAND: (&str, &str) = ("table.expand.json.payload", "true");
const PLACEMENT: &str = "table.fields.additional.placement";

#[track_caller]
fn route(options: &[(&str, &str)], record: &Record) -> Message {
    Shim::new(options).route(record).message()
}

/// Why the record is a bad row, if it is one.
#[track_caller]
fn reason(options: &[(&str, &str)], record: &Record) -> Option<String> {
    route(&[options, &[DEAD_LETTERS]].concat(), record).reason()
}
