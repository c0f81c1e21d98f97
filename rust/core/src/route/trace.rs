//! The writer's trace context: handed to OpenTelemetry where that is present, and otherwise
//! forwarded as the headers of W3C Trace Context.

mod properties;

use wide::u8x16;

use super::Job;
use crate::boundary::{Cell, Op};
use crate::json::write;
use crate::plan::{Column, EventPlan};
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
        let entry = |wanted: &str| {
            context
                .iter()
                .rfind(|(name, _)| name == wanted || name.eq_ignore_ascii_case(wanted))
                .map(|(_, value)| value.trim_ascii())
        };
        let Some(parent) = entry(PARENT).filter(|parent| is_traceparent(parent)) else {
            return;
        };
        let state = entry(STATE)
            .filter(|state| !state.is_empty() && state.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')));
        let [name, state_name] = plan.trace_headers;
        self.unless_header(name, |job| {
            job.reply.string_header(name);
            job.context_part_expr(plan, &text, parent);
            if let Some(state) = state {
                job.unless_header(state_name, |job| {
                    job.reply.string_header(state_name);
                    job.context_part_expr(plan, &text, state);
                });
            }
        });
    }

    /// A part that stands as it is in an ASCII context is a substring of what the shim holds.
    fn context_part_expr(&mut self, plan: &EventPlan, context: &str, part: &str) {
        let start = part.as_ptr().addr().wrapping_sub(context.as_ptr().addr());
        if let Some(Column { slot, held: Some(held), .. }) = &plan.trace_context
            && matches!(self.row.cell(*slot), Cell::Text(units) if units.len() == context.len())
            && start < context.len()
        {
            self.reply.slice_expr(held.id, start..start + part.len());
        } else {
            self.reply.str_expr(part);
        }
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
    let is_zero = |digits: &[u8]| digits.iter().all(|&digit| digit == b'0');
    let may_extend = !is_zero(&known[..2]) && extension.starts_with(b"-") && extension.iter().all(u8::is_ascii_graphic);
    [known[2], known[35], known[52]] == *b"---"
        && [0, 16, 32, 39].iter().fold(0, |places, &at| places | other_than_hex(&known[at..]) << at)
            == 1 << 2 | 1 << 35 | 1 << 52
        && !known.starts_with(b"ff")
        && !is_zero(&known[3..35])
        && !is_zero(&known[36..52])
        && (extension.is_empty() || may_extend)
}

/// A bit for each of the first 16 bytes that is no lower-case hex digit.
#[inline]
fn other_than_hex(bytes: &[u8]) -> u64 {
    let bytes = u8x16::from_array(*bytes.first_chunk().expect("16 bytes are left"));
    let within = |low, high| bytes.max(u8x16::splat(low)).min(u8x16::splat(high)).simd_eq(bytes);
    (!(within(b'0', b'9') | within(b'a', b'f'))).to_bitmask().into()
}
