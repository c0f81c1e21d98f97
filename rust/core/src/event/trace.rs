//! The writer's trace context: handed to OpenTelemetry where that is present, and otherwise
//! forwarded as the headers of W3C Trace Context.

use outbox_router_json::{Members, Reader, strings, text};

use super::headers::{Header, Headers};
use super::properties;
use crate::cell::Cell;
use crate::input::SpanPlan;

const PARENT: &str = "traceparent";
const STATE: &str = "tracestate";

/// Names and values.
pub type Context = Vec<(String, String)>;

/// Two nested spans. The headers that the host's propagator sets for the outer one follow the incoming
/// headers, and stand in place of any others with their names.
#[derive(Debug)]
pub struct Spans<'a> {
    /// That of the writer, in which the outer span starts.
    pub context: Context,
    pub plans: &'a [SpanPlan; 2],
}

impl Spans<'_> {
    /// The instrumentation scope of Debezium's spans, which users' trace queries may select by.
    pub const TRACER: &'static str = "io.debezium.transforms.tracing.TracingSpanUtil";
}

/// From Java properties text, a JSON object or a bare `traceparent`. Nothing for NULL.
pub fn read(cell: Cell<'_>, reader: &mut Reader) -> Option<Context> {
    if cell.is_null() {
        return None;
    }
    let units = cell.json_source()?;
    let text = text::string(&units);
    let text = text.trim_start_matches('\u{feff}');
    Some(match text.trim_ascii() {
        bare if is_traceparent(bare) => vec![(PARENT.into(), bare.into())],
        object if object.starts_with('{') => string_members(&units, reader).unwrap_or_else(|| properties::read(text)),
        _ => properties::read(text),
    })
}

fn string_members(json: &[u16], reader: &mut Reader) -> Option<Context> {
    let members = Members::of(json, reader).ok()??.distinct();
    let string = |json| Some(text::string(&strings::unescape(strings::inside_quotes(json)?)));
    Some(members.filter_map(|member| Some((text::string(&member.key), string(&json[member.value])?))).collect())
}

/// Makes room for a column that is placed as the header `name`, and says whether to add it. A value stands in place
/// of an earlier `traceparent`, and a NULL yields to any other.
#[inline]
pub fn admits(name: &str, value: Cell<'_>, context: Option<&Context>, headers: &mut Headers<'_>) -> bool {
    if name != PARENT {
        return true;
    }
    if value.is_null() {
        return !headers.has(PARENT) && context.is_none();
    }
    headers.remove(&[PARENT].into());
    true
}

/// A malformed context is ignored, and a `traceparent` that is there already stays.
pub fn forward(context: &Context, headers: &mut Headers<'_>) {
    let entry = |wanted| {
        context.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim_ascii())
    };
    let Some(parent) = entry(PARENT).filter(|parent| is_traceparent(parent) && !headers.has(PARENT)) else { return };
    headers.added.push(Header::text(PARENT, parent));
    let is_printable = |state: &str| !state.is_empty() && state.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t'));
    if let Some(state) = entry(STATE).filter(|state| is_printable(state) && !headers.has(STATE)) {
        headers.added.push(Header::text(STATE, state));
    }
}

fn is_traceparent(text: &str) -> bool {
    let is_hex = |digits: &str, length| {
        digits.len() == length && digits.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
    };
    let is_id = |digits: &str, length| is_hex(digits, length) && digits.bytes().any(|digit| digit != b'0');
    let mut parts = text.splitn(5, '-');
    let [version, trace, parent, flags] = std::array::from_fn(|_| parts.next().unwrap_or_default());
    // Later versions may have further parts.
    let fits_version =
        parts.next().is_none_or(|more| version != "00" && more.bytes().all(|byte| byte.is_ascii_graphic()));
    is_hex(version, 2) && version != "ff" && is_id(trace, 32) && is_id(parent, 16) && is_hex(flags, 2) && fits_version
}
