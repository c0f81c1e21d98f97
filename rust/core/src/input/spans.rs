//! The names and attributes of the two OpenTelemetry spans, which are those of Debezium's router.

use super::reads::Path;
use super::schema::Schema;
use crate::name::Name;

#[derive(Debug)]
pub struct SpanPlan {
    pub name: Name,
    /// Where the record has the span's start, in milliseconds.
    pub start: Option<Path>,
    pub attributes: Vec<(Name, Path)>,
}

/// The span for the write to the database's log, and within it that for reading the change.
pub fn plan(value: &Schema, read_span_name: &str) -> [SpanPlan; 2] {
    let mut of_source = Vec::new();
    if let Some((outer, source)) = value.field("source") {
        for (inner, field) in source.fields.iter().enumerate() {
            let name = match field.name.as_str() {
                "db" => "instance",
                "connector" => "type",
                "name" => "cdc-name",
                other => other,
            };
            of_source.push((Name::new(format!("db.{name}")), Path::Nested(outer, inner)));
        }
    }
    let of_change = ["op", "ts_ms"].into_iter().filter_map(|name| Some((Name::new(name), Path::field(value, name)?)));
    [
        SpanPlan { name: Name::new("db-log-write"), start: Path::source(value, "ts_ms"), attributes: of_source },
        SpanPlan {
            name: Name::new(read_span_name),
            start: Path::field(value, "ts_ms"),
            attributes: of_change.collect(),
        },
    ]
}
