//! The commands: what they read of a request, and what they write.

use outbox_router_core::input::Reads;
use outbox_router_core::{Cell, Config, Host, Level, LogLine, Options, Refusal, Router, Source, metrics};

use crate::budget;
use crate::codes::Expr;
use crate::reply::{NONE, Reply};
use crate::request::{self, Cells};

pub fn configure(mut request: Cells<'_>, reply: &mut Reply, log: &mut Vec<LogLine>) -> Result<Router, Refusal> {
    let options = options(&mut request)?;
    let config = Config::new(&options)?;
    let logging_context = request.next().plain();
    let records_spans = request.next() == Cell::Boolean(true);
    let Cell::Long(max_heap) = request.next() else { panic!("the shim sends the size of the heap") };
    budget::set_for_heap(max_heap as usize);
    log.extend(options.warnings().map(|text| LogLine { level: Level::Warn, text }));
    reply.text_list_expr(&metrics::owner(&logging_context));
    Ok(Router::new(config, Host { records_spans, max_heap: Some(max_heap as usize) }))
}

/// Refuses only the option in question, since the shim asks about each and the user should read an error once.
pub fn check(mut request: Cells<'_>, together: bool, reply: &mut Reply) -> Result<(), Refusal> {
    let option = request.next().plain();
    let refusal = match options(&mut request) {
        Ok(options) if together => Config::refusal(&options, &option),
        Err(refusal) if !together => Some(refusal),
        _ => None,
    };
    match refusal {
        Some(refusal) if refusal.option == option => return Err(refusal),
        _ => reply.put([Expr::Null as u32]),
    }
    Ok(())
}

fn options(request: &mut Cells<'_>) -> Result<Options, Refusal> {
    let source = if request.next() == Cell::Boolean(true) { Source::Collections } else { Source::Tables };
    Options::checked_for(source, request::options(request.next()))
}

pub fn write_reads(plan: usize, reads: &Reads, reply: &mut Reply) {
    let word = |number: Option<usize>| number.map_or(NONE, |number| number.min(i32::MAX as usize) as u32);
    reply.put([plan as u32, word(reads.body), reads.always_whole.into()]);
    for path in [reads.operation, reads.read_time, reads.commit_time, reads.transaction, reads.connector] {
        reply.put_path(path);
    }
    reply.put_count(reads.limits.len());
    for limits in &reads.limits {
        reply.put([word(limits.quick), word(limits.whole)]);
    }
}

pub fn write_metrics(router: &Router, reply: &mut Reply) {
    let attributes = metrics::report(&router.metrics);
    reply.list_expr(attributes.len());
    for attribute in attributes {
        reply.list_expr(4);
        reply.text_expr(&attribute.name);
        reply.text_expr(attribute.help);
        reply.text_list_expr(attribute.labels);
        reply.list_expr(attribute.rows.len());
        for (labels, count) in attribute.rows {
            reply.list_expr(labels.len() + 1);
            labels.iter().for_each(|label| reply.text_expr(label));
            reply.long_expr(count as i64);
        }
    }
}
