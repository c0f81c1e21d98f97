//! The writer's trace context: handed to OpenTelemetry where that is present, and otherwise
//! forwarded as the headers of W3C Trace Context.

mod properties;

use super::Job;
use crate::boundary::{Cell, Op};
use crate::json::write;
use crate::plan::EventPlan;
use crate::text;
use properties::Entries;

/// The instrumentation scope of Debezium's spans, which users' trace queries may select by.
const TRACER: &str = "io.debezium.transforms.tracing.TracingSpanUtil";
const PARENT: &str = "traceparent";
const STATE: &str = "tracestate";
pub const TRACE_HEADERS: [&str; 2] = [PARENT, STATE];

impl Job<'_> {
    #[inline]
    pub(super) fn start_spans(&mut self, plan: &EventPlan) {
        if let Some(spans) = &self.table.spans {
            self.trace(plan, spans);
        }
    }

    #[inline(never)]
    fn trace(&mut self, plan: &EventPlan, spans: &[u32]) {
        let text = self.trace_text(plan);
        if text.is_none() && self.config().spans_need_context {
            return;
        }
        let tracer = self.reply.pooled_str(TRACER);
        let context = read_context(text.as_deref().unwrap_or_default());
        self.reply.put([Op::Trace as u32, tracer, context.len() as u32]);
        for (name, value) in &context {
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
        let Some(text) = self.trace_text(plan) else { return };
        let context = read_context(&text);
        let entry = |wanted| {
            context.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim_ascii())
        };
        let Some(parent) = entry(PARENT).filter(|parent| is_traceparent(parent)) else {
            return;
        };
        let state = entry(STATE)
            .filter(|state| !state.is_empty() && state.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')));
        let [name, state_name] = plan.trace_headers;
        self.unless_header(name, |job| {
            job.reply.string_header(name);
            job.reply.str_expr(parent);
            if let Some(state) = state {
                job.unless_header(state_name, |job| {
                    job.reply.string_header(state_name);
                    job.reply.str_expr(state);
                });
            }
        });
    }

    fn trace_text(&self, plan: &EventPlan) -> Option<String> {
        match self.row.cell(plan.trace_context.as_ref()?.slot) {
            Cell::Null | Cell::Absent => None,
            value => Some(text::string(&write::source(value)?)),
        }
    }
}

fn read_context(text: &str) -> Entries<'_> {
    let text = text.trim_start_matches('\u{feff}');
    let bare = text.trim_ascii();
    if is_traceparent(bare) { smallvec::smallvec![(PARENT.into(), bare.into())] } else { properties::read(text) }
}

fn is_traceparent(text: &str) -> bool {
    let Some((known, extension)) = text.as_bytes().split_at_checked(55) else {
        return false;
    };
    let hex_digits: u8 = known.iter().map(|byte| u8::from(matches!(byte, b'0'..=b'9' | b'a'..=b'f'))).sum();
    let is_zero = |digits: &[u8]| digits.iter().all(|&digit| digit == b'0');
    let may_extend = !is_zero(&known[..2]) && extension.starts_with(b"-") && extension.iter().all(u8::is_ascii_graphic);
    hex_digits == 52
        && [known[2], known[35], known[52]] == *b"---"
        && !known.starts_with(b"ff")
        && !is_zero(&known[3..35])
        && !is_zero(&known[36..52])
        && (extension.is_empty() || may_extend)
}
