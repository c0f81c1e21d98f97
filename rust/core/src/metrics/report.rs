//! The attributes of the router's MBean.

use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexMap;

use super::counters::{Counter, Histogram, MAX_STREAMS};
use super::registry::{Metrics, OTHER};
use crate::reason::{DropReason, Reason};

/// A table of counts. Without labels it has one row.
#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    pub help: &'static str,
    pub labels: &'static [&'static str],
    pub rows: Vec<(Vec<String>, u64)>,
}

/// Connector and task, from the worker's logging context: `[orders|task-0] `.
pub fn owner(context: &str) -> [&str; 2] {
    let inside = context.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.and_then(|inside| inside.rsplit_once("|task-")).map_or(["none"; 2], Into::into)
}

pub fn report(metrics: &Metrics) -> Vec<Attribute> {
    let (totals, labels) = (metrics.totals(), metrics.stream_labels());
    let mut streams = IndexMap::<_, u64>::new();
    for stream in (0..labels.len()).chain([MAX_STREAMS]) {
        let labels = labels.get_index(stream).map_or_else(|| vec![OTHER.to_owned(); 2], |labels| labels.to_vec());
        *streams.entry(labels).or_default() += totals.streams.0[stream].get();
    }
    streams.retain(|_, count| *count > 0);
    let contracts = metrics.contract_counts();
    let violations = contracts.violations.into_iter().map(|(contract, count)| (vec![contract], count));
    let mut attributes = vec![
        single("EventsRouted", "Events routed.", streams.values().sum()),
        table("Events", "Events routed, by topic and type.", &["topic", "eventType"], streams.into_iter().collect()),
        single("LastEventTimeMs", "When the last event was routed, or 0.", totals.last_event_ms.load(Relaxed) as u64),
        single(
            "PayloadsNotJson",
            "Events published although their payload was not the JSON expected.",
            totals.not_json.get(),
        ),
        single("PayloadsSchemaless", "Events expanded without a schema.", totals.schemaless.get()),
        single(
            "PayloadsWithNumbersAsText",
            "Events in which expansion made a number a string.",
            totals.numbers_as_text.get(),
        ),
        single("TimesAhead", "Events whose time was too far ahead to be their timestamp.", totals.times_ahead.get()),
        by_reason("Dropped", "Records that are no events.", &DropReason::CODES, &totals.dropped.0),
        by_reason("BadRows", "Bad rows, dead letters included.", &Reason::CODES, &totals.bad_rows.0),
        by_reason("DeadLetters", "Dead letters.", &Reason::CODES, &totals.dead_letters.0),
        table("Violations", "Payloads that broke their contract.", &["contract"], violations.collect()),
        single("RegistryCalls", "Requests to the schema registry.", contracts.registry_calls),
        single(
            "RegistryFailures",
            "Requests to the schema registry that gave no usable answer.",
            contracts.registry_failures,
        ),
    ];
    let sizes = (6..=26).step_by(2);
    attributes.extend(histogram("PayloadSize", "Payload sizes, in characters or bytes.", sizes, &totals.payload_size));
    // From 8 ms to over an hour.
    attributes.extend(histogram("LagMs", "Milliseconds from commit to routing.", 3..=22, &totals.lag_ms));
    attributes
}

fn table(name: &str, help: &'static str, labels: &'static [&str], rows: Vec<(Vec<String>, u64)>) -> Attribute {
    Attribute { name: name.into(), help, labels, rows }
}

fn single(name: &str, help: &'static str, value: u64) -> Attribute {
    table(name, help, &[], vec![(Vec::new(), value)])
}

fn by_reason(name: &str, help: &'static str, codes: &[&str], counts: &[Counter]) -> Attribute {
    table(
        name,
        help,
        &["reason"],
        codes.iter().zip(counts).map(|(&code, count)| (vec![code.into()], count.get())).collect(),
    )
}

/// Shows the buckets that end at 2 to each of `powers`.
fn histogram(
    name: &str,
    help: &'static str,
    powers: impl Iterator<Item = usize>,
    histogram: &Histogram,
) -> [Attribute; 3] {
    let buckets = histogram.buckets.0.each_ref().map(Counter::get);
    let count = buckets.iter().sum();
    let row = |power: usize| (vec![(1u64 << power).to_string()], buckets[..=power].iter().sum());
    let rows = powers.map(row).chain([(vec!["+Inf".into()], count)]).collect();
    [
        table(&format!("{name}Buckets"), help, &["le"], rows),
        single(&format!("{name}Count"), help, count),
        single(&format!("{name}Sum"), help, histogram.sum.get()),
    ]
}
