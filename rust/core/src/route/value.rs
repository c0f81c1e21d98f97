//! An event's value: the payload as it is, checked, expanded or as bytes.

use std::borrow::Cow;

use super::Job;
use super::time::EventTime;
use super::topics::Route;
use crate::boundary::{Cell, Expr, Id, Level, Moves, NO_ID, Op, Scalar};
use crate::config::Format;
use crate::expand::{Expansion, Role, Settings, Unexpanded};
use crate::fault::{Reason, Stop, bad_column};
use crate::json::{Invalid, Span, without_mark, write};
use crate::plan::EventPlan;
use crate::text::{self, quoted};
use crate::warnings::Warning;

/// What Debezium puts in place of a value that is not in the log.
const UNAVAILABLE: &str = "__debezium_unavailable_value";

/// A text, which the shim may hold already.
pub struct Text<'a> {
    pub units: Cow<'a, [u16]>,
    /// The column whose string this is.
    pub column: Option<Id>,
}

/// A part of a text between two others. The part is not copied if the shim holds its text.
pub struct Splice<'a> {
    pub before: &'a str,
    pub text: &'a Text<'a>,
    pub part: Span,
    pub after: &'a str,
}

impl<'a> Text<'a> {
    pub fn owned(units: Vec<u16>) -> Self {
        Self { units: units.into(), column: None }
    }

    pub fn part(&self, part: Span) -> Splice<'_> {
        Splice { before: "", text: self, part, after: "" }
    }

    pub fn whole(&self) -> Splice<'_> {
        self.part(0..self.units.len())
    }

    /// A byte order mark is no part of the JSON, and would break it for a consumer.
    pub fn json(&self) -> Splice<'_> {
        self.part(without_mark(&self.units))
    }
}

impl Splice<'_> {
    pub fn is_bare(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub fn units(&self) -> Cow<'_, [u16]> {
        let part = &self.text.units[self.part.clone()];
        if self.is_bare() {
            part.into()
        } else {
            [&text::utf16(self.before), part, &text::utf16(self.after)].concat().into()
        }
    }
}

impl<'a> Job<'a> {
    #[inline(always)]
    pub(super) fn is_tombstone(&self, plan: &EventPlan, payload: Cell<'_>) -> Result<bool, Stop> {
        if self.is_unavailable(payload)? {
            let problem = "holds Debezium's placeholder for a value that was not in the log";
            return Err(bad_column(Reason::UnavailablePayload, &plan.payload.name, problem));
        }
        Ok(self.config().tombstones && self.is_empty(payload)?)
    }

    #[inline(always)]
    pub(super) fn value(
        &mut self,
        plan: &EventPlan,
        route: Route,
        time: Option<EventTime>,
        is_tombstone: bool,
    ) -> Result<(), Stop> {
        let config = self.config();
        match (config.cloudevents, config.format, &config.expansion) {
            (Some(mode), ..) => self.cloudevent(plan, mode, time, is_tombstone),
            _ if is_tombstone => Ok(()),
            (None, Format::Connect, None) => self.unchanged(plan, route),
            (None, Format::Connect, Some(settings)) => self.expanded(plan, route, settings),
            (None, Format::Json, _) => self.exact_json(plan),
            (None, Format::Bytes, _) => self.bytes(plan),
        }
    }

    #[inline(always)]
    fn is_unavailable(&self, payload: Cell<'_>) -> Result<bool, Stop> {
        match payload {
            Cell::Head { length, first: 0x5f, .. } if length == UNAVAILABLE.len() => {
                self.need_whole_row().map(|()| false)
            }
            Cell::Text(units) => Ok(units.len() == UNAVAILABLE.len() && text::equals(units, UNAVAILABLE)),
            Cell::Bytes(bytes) => Ok(bytes == UNAVAILABLE.as_bytes()),
            _ => Ok(false),
        }
    }

    #[inline(always)]
    fn is_empty(&self, payload: Cell<'_>) -> Result<bool, Stop> {
        match payload {
            Cell::Head { binary: false, first: ..=0x20, .. } => self.need_whole_row().map(|()| false),
            Cell::Text(units) => Ok(text::is_blank(units)),
            Cell::Bytes(bytes) => Ok(bytes.is_empty()),
            _ => Ok(payload.is_null()),
        }
    }

    #[inline(always)]
    fn unchanged(&mut self, plan: &EventPlan, route: Route) -> Result<(), Stop> {
        match &plan.payload.held {
            _ if self.config().has_envelope => return self.struct_envelope(plan, route, None),
            Some(_) => self.reply.moves(Moves::Payload),
            None => self.typed(&[Op::Value as u32], &plan.payload),
        }
        Ok(())
    }

    #[inline(never)]
    fn bytes(&mut self, plan: &EventPlan) -> Result<(), Stop> {
        match self.row.cell(plan.payload.slot) {
            Cell::Null | Cell::Absent | Cell::Text(_) | Cell::Bytes(_) | Cell::Head { .. } => {
                self.open_text_value(true);
                self.column_expr(&plan.payload);
            }
            _ => {
                self.need_whole_row()?;
                self.text_value(&self.payload_text(plan)?.whole());
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn exact_json(&mut self, plan: &EventPlan) -> Result<(), Stop> {
        let is_null = self.row.cell(plan.payload.slot).is_null();
        if is_null && !self.config().has_envelope {
            self.reply.value(Scalar::String);
            self.reply.put([Expr::Null as u32]);
            return Ok(());
        }
        let text = if is_null { Text::owned(text::utf16("null")) } else { self.payload_text(plan)? };
        self.scratch.reader.check(&text.units).map_err(|invalid| invalid_payload(plan, &invalid))?;
        if self.config().has_envelope {
            self.with_text_envelope(plan, &text, Self::text_value);
        } else {
            self.text_value(&text.json());
        }
        Ok(())
    }

    #[inline(never)]
    fn expanded(&mut self, plan: &EventPlan, route: Route, settings: &Settings) -> Result<(), Stop> {
        match self.row.cell(plan.payload.slot) {
            Cell::Text(_) | Cell::Head { binary: false, .. } => {}
            Cell::Null | Cell::Absent => return self.unchanged(plan, route),
            _ => {
                self.warn_unexpanded(plan, &"is not text")?;
                return self.unchanged(plan, route);
            }
        }
        let text = self.payload_text(plan)?;
        let mark = self.reply.words.len();
        let role = if self.config().has_envelope { Role::Enveloped } else { Role::Payload };
        let Some(expansion) = self.expand(plan, &text.units, role, settings)? else {
            return self.unchanged(plan, route);
        };
        if !self.config().has_envelope {
            self.expanded_value(&expansion, &text.whole());
            Ok(())
        } else if expansion.schema.is_some() {
            self.struct_envelope(plan, route, Some((&expansion, &text.whole())))
        } else {
            // A struct cannot hold a value without a schema, so the envelope has none either.
            self.reply.words.truncate(mark);
            self.with_text_envelope(plan, &text, |job, json| {
                job.deliver_json(plan, json, Role::Envelope { after_payload: json.after.encode_utf16().count() })
            })
        }
    }

    /// Hands JSON text over as the options say: expanded, as text or as bytes.
    pub(super) fn deliver_json(&mut self, plan: &EventPlan, json: &Splice<'_>, role: Role) -> Result<(), Stop> {
        if let Some(settings) = &self.config().expansion
            && let Some(expansion) = self.expand(plan, &json.units(), role, settings)?
        {
            self.expanded_value(&expansion, json);
        } else {
            self.text_value(json);
        }
        Ok(())
    }

    /// Nothing for a text that is to be published unchanged.
    #[inline(always)]
    fn expand(
        &mut self,
        plan: &EventPlan,
        json: &[u16],
        role: Role,
        settings: &Settings,
    ) -> Result<Option<Expansion>, Stop> {
        let bad = |reason, problem| Err(bad_column(reason, &plan.payload.name, problem));
        match self.scratch.expander.expand(json, role, settings, &mut self.scratch.reader, self.reply) {
            Ok(Expansion { schema: None, .. }) if self.feeds_cloudevents_converter()? => bad(
                Reason::SchemalessPayload,
                "holds JSON that no Connect schema fits, such as an array of mixed types, and Debezium's \
                 CloudEventsConverter would turn that into a tombstone. Use cloudevents.mode in its place and restart the task to route it",
            ),
            Ok(expansion) => {
                self.went_schemaless = expansion.schema.is_none();
                Ok(Some(expansion))
            }
            Err(Unexpanded::KeyCollision) => bad(
                Reason::KeyCollision,
                "has two keys in one object, or in the objects of one array, to which field.name.adjustment.mode gives the same name",
            ),
            Err(Unexpanded::Scalar) => {
                self.warn_unexpanded(plan, &"is neither a JSON object nor an array").map(|()| None)
            }
            Err(Unexpanded::Invalid(syntax @ Invalid::Syntax { .. })) => {
                self.warn_unexpanded(plan, &syntax).map(|()| None)
            }
            Err(Unexpanded::Invalid(limit)) => Err(invalid_payload(plan, &limit)),
        }
    }

    #[cold]
    pub(super) fn warn_unexpanded(&mut self, plan: &EventPlan, problem: &dyn std::fmt::Display) -> Result<(), Stop> {
        self.was_not_json = true;
        self.warn(Warning::NotExpanded, Level::Warn, || {
            format!("is published with its payload unchanged: column {} {problem}. Find what writes such rows, or refuse them with value.format=json", quoted(&plan.payload.name))
        })
    }

    #[inline(always)]
    pub(super) fn payload_text(&self, plan: &EventPlan) -> Result<Text<'a>, Stop> {
        match self.row.cell(plan.payload.slot) {
            Cell::Text(units) => {
                Ok(Text { units: units.into(), column: plan.payload.held.as_ref().map(|held| held.id) })
            }
            Cell::Head { .. } => Err(invalid_payload(plan, &Invalid::TooLarge)),
            other => match write::source(other) {
                Some(units) => Ok(Text { units, column: None }),
                None => Err(bad_column(Reason::NotJson, &plan.payload.name, "is not JSON (it is not UTF-8)")),
            },
        }
    }

    pub(super) fn text_value(&mut self, splice: &Splice<'_>) {
        self.open_text_value(self.config().format == Format::Bytes);
        self.splice_expr(splice);
    }

    /// An expression must follow: of a string, or with `as_bytes` also of bytes.
    pub(super) fn open_text_value(&mut self, as_bytes: bool) {
        self.reply.value(if as_bytes { Scalar::Bytes } else { Scalar::String });
        if as_bytes {
            self.reply.put([Expr::AsBytes as u32]);
        }
    }

    fn expanded_value(&mut self, expansion: &Expansion, source: &Splice<'_>) {
        self.reply.put([Op::Value as u32, expansion.schema.unwrap_or(NO_ID)]);
        self.expanded_expr(expansion, source);
    }

    pub(super) fn expanded_expr(&mut self, expansion: &Expansion, source: &Splice<'_>) {
        self.reply.put([Expr::Expanded as u32, expansion.shape, expansion.tape]);
        match &expansion.rewritten {
            Some(rewritten) => self.reply.text_expr(rewritten),
            None => self.splice_expr(source),
        }
    }

    pub(super) fn splice_expr(&mut self, splice: &Splice<'_>) {
        let Splice { before, text, part, after } = splice;
        if !splice.is_bare() {
            self.reply.put([Expr::Join as u32]);
            self.reply.str_expr(before);
        }
        match text.column {
            Some(column) if part.len() == text.units.len() => self.reply.put([Expr::Column as u32, column]),
            Some(column) => self.reply.slice_expr(column, part.clone()),
            None => self.reply.text_expr(&text.units[part.clone()]),
        }
        if !splice.is_bare() {
            self.reply.str_expr(after);
        }
    }
}

pub fn invalid_payload(plan: &EventPlan, invalid: &Invalid) -> Stop {
    bad_column(Reason::of_payload(invalid), &plan.payload.name, invalid)
}
