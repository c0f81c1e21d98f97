//! The attributes of the router's MBean.

use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexMap;

use super::{Counter, Counters, DROP_CODES, Histogram, Metrics, lock};
use crate::boundary::Reply;
use crate::fault::Reason;

/// Connector and task, from the worker's logging context: `[orders|task-0] `.
pub fn owner(context: &str) -> [&str; 2] {
    let inside = context.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inside.and_then(|inside| inside.rsplit_once("|task-")).map_or(["none"; 2], Into::into)
}

struct Attribute {
    name: String,
    help: &'static str,
    labels: &'static [&'static str],
    rows: Vec<(Vec<String>, u64)>,
}

struct Report<'a> {
    sessions: Vec<&'a Counters>,
    attributes: Vec<Attribute>,
}

impl Metrics {
    pub fn report(&self, reply: &mut Reply) {
        let sessions = lock(&self.sessions).clone();
        let mut report = Report { sessions: sessions.iter().map(AsRef::as_ref).collect(), attributes: Vec::new() };
        let names = lock(&self.streams).clone();
        let mut streams = IndexMap::new();
        for stream in (0..names.len()).chain([super::MAX_STREAMS]) {
            let labels =
                names.get_index(stream).map_or_else(|| vec!["(other)".to_owned(); 2], |labels| labels.to_vec());
            *streams.entry(labels).or_default() += report.sum(|counters| &counters.streams[stream]);
        }
        streams.retain(|_, count| *count > 0);
        report.single("EventsRouted", "Events routed.", streams.values().sum());
        report.table(
            "Events",
            "Events routed, by topic and type.",
            &["topic", "eventType"],
            streams.into_iter().collect(),
        );
        let last = report.sessions.iter().map(|counters| counters.last_event_ms.load(Relaxed)).max();
        report.single("LastEventTimeMs", "When the last event was routed, or 0.", last.unwrap_or(0));
        let not_json = report.sum(|counters| &counters.not_json);
        report.single(
            "PayloadsNotJson",
            "Events published although their payload was not the JSON expected.",
            not_json,
        );
        let schemaless = report.sum(|counters| &counters.schemaless);
        report.single("PayloadsSchemaless", "Events expanded without a schema.", schemaless);
        report.by_reason("Dropped", "Records that are no events.", &DROP_CODES, |counters| &counters.dropped);
        report.by_reason("BadRows", "Bad rows, dead letters included.", &Reason::CODES, |counters| &counters.bad_rows);
        report.by_reason("DeadLetters", "Dead letters.", &Reason::CODES, |counters| &counters.dead_letters);
        report.histogram("PayloadSize", "Payload sizes, in characters or bytes.", (6..=26).step_by(2), |counters| {
            &counters.payload_size
        });
        // From 8 ms, since the clock ticks about every 4, to over an hour.
        report.histogram("LagMs", "Milliseconds from commit to routing.", 3..=22, |counters| &counters.lag_ms);
        report.write(reply);
    }
}

impl Report<'_> {
    fn sum(&self, counter: impl Fn(&Counters) -> &Counter) -> u64 {
        self.sessions.iter().fold(0, |sum, counters| sum.wrapping_add(counter(counters).get()))
    }

    fn table(&mut self, name: &str, help: &'static str, labels: &'static [&str], rows: Vec<(Vec<String>, u64)>) {
        self.attributes.push(Attribute { name: name.into(), help, labels, rows });
    }

    fn single(&mut self, name: &str, help: &'static str, value: u64) {
        self.table(name, help, &[], vec![(Vec::new(), value)]);
    }

    fn by_reason(&mut self, name: &str, help: &'static str, codes: &[&str], counts: fn(&Counters) -> &[Counter]) {
        let row =
            |(index, &code): (usize, &&str)| (vec![code.to_owned()], self.sum(|counters| &counts(counters)[index]));
        let rows = codes.iter().enumerate().map(row).collect();
        self.table(name, help, &["reason"], rows);
    }

    /// Shows the buckets that end at 2 to each of `powers`.
    fn histogram(
        &mut self,
        name: &str,
        help: &'static str,
        powers: impl Iterator<Item = usize>,
        histogram: fn(&Counters) -> &Histogram,
    ) {
        let buckets: Vec<_> =
            (0..=u64::BITS as usize).map(|bucket| self.sum(|counters| &histogram(counters).buckets[bucket])).collect();
        let count = buckets.iter().sum();
        let row = |power: usize| (vec![(1u64 << power).to_string()], buckets[..=power].iter().sum());
        let rows = powers.map(row).chain([(vec!["+Inf".into()], count)]).collect();
        self.table(&format!("{name}Buckets"), help, &["le"], rows);
        self.single(&format!("{name}Count"), help, count);
        self.single(&format!("{name}Sum"), help, self.sum(|counters| &histogram(counters).sum));
    }

    fn write(&self, reply: &mut Reply) {
        reply.list_expr(self.attributes.len());
        for attribute in &self.attributes {
            reply.list_expr(4);
            reply.str_expr(&attribute.name);
            reply.str_expr(attribute.help);
            reply.list_expr(attribute.labels.len());
            attribute.labels.iter().for_each(|label| reply.str_expr(label));
            reply.list_expr(attribute.rows.len());
            for (labels, count) in &attribute.rows {
                reply.list_expr(labels.len() + 1);
                labels.iter().for_each(|label| reply.str_expr(label));
                reply.long_expr(*count as i64);
            }
        }
    }
}
