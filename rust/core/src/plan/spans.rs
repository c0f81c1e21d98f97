//! The names and attributes of the two spans, which are those of Debezium's router.

use super::columns::Binder;
use super::schema::Field;
use crate::boundary::{Id, NO_ID};
use crate::config::Config;

/// The words of [`crate::boundary::Op::Trace`] that describe the spans.
pub fn plan(value: &Field, config: &Config, binder: &mut Binder<'_>) -> Vec<u32> {
    let mut of_source = Vec::new();
    if let Some((outer, source)) = value.field("source") {
        for (inner, field) in source.fields.iter().enumerate() {
            let name = match field.name.as_str() {
                "db" => "instance",
                "connector" => "type",
                "name" => "cdc-name",
                other => other,
            };
            of_source.push((format!("db.{name}"), binder.column_id(outer, Some(inner))));
        }
    }
    let of_change = ["op", "ts_ms"].map(|name| Some((name.to_owned(), binder.path_id(value, name, None)?)));
    let write_start = binder.path_id(value, "source", Some("ts_ms"));
    let read_start = binder.path_id(value, "ts_ms", None);
    let mut span = |name: &str, start: Option<Id>, attributes: Vec<(String, Id)>| {
        let mut words = vec![binder.reply.pooled_str(name), start.unwrap_or(NO_ID), attributes.len() as u32];
        words.extend(attributes.into_iter().flat_map(|(name, column)| [binder.reply.pooled_str(&name), column]));
        words
    };
    let write = span("db-log-write", write_start, of_source);
    [write, span(&config.span_name, read_start, of_change.into_iter().flatten().collect())].concat()
}
