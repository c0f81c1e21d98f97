//! The writer's trace context: handed to OpenTelemetry where that is present, and otherwise
//! forwarded as the headers of W3C Trace Context.

mod properties;

use super::Job;
use crate::boundary::{Cell, NO_ID, Op};
use crate::json::write;
use crate::plan::EventPlan;
use crate::text;

/// The instrumentation scope of Debezium's spans, which users' trace queries may select by.
const TRACER: &str = "io.debezium.transforms.tracing.TracingSpanUtil";
const PARENT: &str = "traceparent";
const STATE: &str = "tracestate";

type Context = Vec<(String, String)>;

impl Job<'_> {
    #[inline]
    pub(super) fn start_spans(&mut self, plan: &EventPlan) {
        if let Some(spans) = &self.table.spans {
            self.trace(plan, spans);
        }
    }

    #[inline(never)]
    fn trace(&mut self, plan: &EventPlan, spans: &[u32]) {
        let context = self.trace_context(plan);
        if context.is_none() && self.config().spans_need_context {
            return;
        }
        let tracer = self.reply.pooled_str(TRACER);
        self.reply.put([Op::Trace as u32, tracer, context.as_ref().map_or(NO_ID, |context| context.len() as u32)]);
        for (name, value) in context.iter().flatten() {
            self.reply.put_str(name);
            self.reply.put_str(value);
        }
        self.reply.words.extend_from_slice(spans);
    }

    #[inline]
    pub(super) fn forward_trace_context(&mut self, plan: &EventPlan) {
        if plan.trace_context.is_some() {
            self.trace_headers(plan);
        }
    }

    #[inline(never)]
    fn trace_headers(&mut self, plan: &EventPlan) {
        let context = self.trace_context(plan).unwrap_or_default();
        let entry =
            |wanted| context.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim());
        let Some(parent) = entry(PARENT).filter(|parent| is_traceparent(parent)) else {
            return;
        };
        let state = entry(STATE)
            .filter(|state| !state.is_empty() && state.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')));
        let name = self.reply.pooled_str(PARENT);
        self.unless_header(name, |job| {
            job.reply.string_header(name);
            job.reply.str_expr(parent);
            if let Some(state) = state {
                job.add_absent_header(&text::utf16(STATE), &text::utf16(state));
            }
        });
    }

    fn trace_context(&self, plan: &EventPlan) -> Option<Context> {
        match self.row.cell(plan.trace_context.as_ref()?.slot) {
            Cell::Null | Cell::Absent => None,
            value => Some(read_context(&text::string(&write::source(value)?))),
        }
    }
}

fn read_context(text: &str) -> Context {
    let text = text.trim_start_matches('\u{feff}');
    if is_traceparent(text.trim()) { vec![(PARENT.into(), text.trim().into())] } else { properties::read(text) }
}

fn is_traceparent(text: &str) -> bool {
    let Some((known, extension)) = text.as_bytes().split_at_checked(55) else {
        return false;
    };
    let is_in_place = |(index, byte): (usize, &u8)| match index {
        2 | 35 | 52 => *byte == b'-',
        _ => matches!(byte, b'0'..=b'9' | b'a'..=b'f'),
    };
    let is_zero = |digits: &[u8]| digits.iter().all(|&digit| digit == b'0');
    let may_extend = !is_zero(&known[..2]) && extension.starts_with(b"-") && extension.iter().all(u8::is_ascii_graphic);
    known.iter().enumerate().all(is_in_place)
        && !known.starts_with(b"ff")
        && !is_zero(&known[3..35])
        && !is_zero(&known[36..52])
        && (extension.is_empty() || may_extend)
}
