//! An event's key and headers.

use super::Job;
use super::cloudevent::RESERVED_HEADERS;
use crate::boundary::{Cell, Expr, Id, Moves, Op, Scalar};
use crate::fault::{Reason, Stop, bad_column};
use crate::json::{Invalid, Members, strings, without_mark, write};
use crate::plan::{Column, EventPlan};
use crate::text;

impl Job<'_> {
    #[inline]
    pub(super) fn key_and_headers(&mut self, plan: &EventPlan) {
        if plan.key.held.is_some() {
            return self.reply.moves(Moves::KeyAndHeaders);
        }
        self.typed(&[Op::Key as u32], &plan.key);
        for (name, column) in &plan.headers {
            self.column_header(*name, column);
        }
    }

    pub(super) fn column_header(&mut self, name: Id, column: &Column) {
        if !self.lacks(column) {
            self.typed(&[Op::Header as u32, name], column);
        }
    }

    /// Whether this logical message has no such member.
    pub(super) fn lacks(&self, column: &Column) -> bool {
        column.held.is_none() && matches!(self.row.cell(column.slot), Cell::Absent)
    }

    /// An op that ends with a column's schema and value.
    #[inline(never)]
    pub(super) fn typed(&mut self, op: &[u32], column: &Column) {
        let schema = self.column_schema(column);
        self.reply.words.extend_from_slice(op);
        self.reply.put([schema]);
        self.column_expr(column);
    }

    pub(super) fn column_schema(&mut self, column: &Column) -> Id {
        match (&column.held, self.row.cell(column.slot)) {
            (Some(held), Cell::Null) => held.schema_for_null.unwrap_or(held.schema),
            (Some(held), _) => held.schema,
            (None, Cell::Long(_)) => self.reply.scalar_schema(Scalar::Int64),
            (None, Cell::Boolean(_)) => self.reply.scalar_schema(Scalar::Boolean),
            (None, _) => self.reply.scalar_schema(Scalar::String),
        }
    }

    pub(super) fn column_expr(&mut self, column: &Column) {
        match (&column.held, self.row.cell(column.slot)) {
            (Some(held), _) => self.reply.put([Expr::Column as u32, held.id]),
            (None, Cell::Long(value)) => self.reply.long_expr(value),
            (None, Cell::Boolean(value)) => self.reply.put([Expr::Boolean as u32, value.into()]),
            (None, Cell::Text(units) | Cell::Json(units)) => self.reply.text_expr(units),
            (None, _) => self.reply.put([Expr::Null as u32]),
        }
    }

    /// Carries out the ops that `then` writes only if the record has no such header by then.
    pub(super) fn unless_header(&mut self, name: Id, then: impl FnOnce(&mut Self)) {
        self.reply.put([Op::UnlessHeader as u32, name]);
        let skipped = self.reply.open_count();
        then(self);
        self.reply.close_count(skipped);
    }

    /// One header for each member of the column's JSON object.
    #[inline(never)]
    pub(super) fn object_headers(&mut self, column: &Column) -> Result<(), Stop> {
        let bad = |problem: &dyn std::fmt::Display| bad_column(Reason::InvalidHeaders, &column.name, problem);
        let json = match self.row.cell(column.slot) {
            Cell::Head { .. } => return Err(bad(&Invalid::TooLarge)),
            value => write::source(value).ok_or_else(|| bad(&"is not UTF-8"))?,
        };
        let json = &json[without_mark(&json)];
        if text::is_blank(json) {
            return Ok(());
        }
        match Members::of(json, &mut self.scratch.reader).map_err(|invalid| bad(&invalid))? {
            Some(members) => {
                for member in members.distinct() {
                    match &json[member.value] {
                        value if text::equals(value, "null") => {}
                        _ if self.config().cloudevents.is_some()
                            && RESERVED_HEADERS.iter().any(|name| text::equals(&member.key, name)) => {}
                        value => {
                            let bare = strings::inside_quotes(value).map_or(value.into(), strings::bare);
                            let name = self.reply.pooled_text(&member.key);
                            self.unless_header(name, |job| {
                                job.reply.string_header(name);
                                job.reply.text_expr(&bare);
                            });
                        }
                    }
                }
                Ok(())
            }
            None if text::string(json).trim() == "null" => Ok(()),
            None => Err(bad(&"is no JSON object, which its placement as headers needs")),
        }
    }
}
