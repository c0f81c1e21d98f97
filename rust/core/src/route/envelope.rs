//! The payload with further columns around it, as a struct or as JSON text.

use smallvec::SmallVec;

use super::Job;
use super::topics::Route;
use super::value::{Splice, Text};
use crate::boundary::{Cell, Expr, NO_ID, Op};
use crate::config::{Format, PAYLOAD_FIELD};
use crate::expand::Expansion;
use crate::fault::{Reason, Stop};
use crate::json::write;
use crate::plan::{Column, EventPlan};
use crate::text;

const MILLIS_PER_DAY: i64 = 86_400_000;

impl Job<'_> {
    #[inline(never)]
    pub(super) fn struct_envelope(
        &mut self,
        plan: &EventPlan,
        route: Route,
        expanded: Option<(&Expansion, &Splice<'_>)>,
    ) -> Result<(), Stop> {
        let version = match &plan.schema_version {
            Some(column) => self.whole_number(column, Reason::InvalidSchemaVersion, i32::MIN)?,
            None => None,
        };
        let payload_schema = expanded.and_then(|(expansion, _)| expansion.schema);
        // All that the schema is made of, so that it never goes stale.
        let mut key = SmallVec::<[u32; 12]>::new();
        key.push(payload_schema.unwrap_or_else(|| self.column_schema(&plan.payload)));
        for (_, column) in &plan.envelope {
            key.push(if self.lacks(column) { NO_ID } else { self.column_schema(column) });
        }
        key.extend_from_slice(&[route.envelope_name, version.is_some().into(), version.unwrap_or(0) as u32]);
        let schema = match self.caches.envelopes.get(&key[..]) {
            Some(&schema) => schema,
            None => {
                let names = [PAYLOAD_FIELD].into_iter().chain(plan.envelope.iter().map(|(name, _)| name.as_str()));
                let mut fields = Vec::new();
                for (name, &schema) in names.zip(&key).filter(|&(_, &schema)| schema != NO_ID) {
                    fields.push(self.reply.field(&text::utf16(name), fields.len(), schema));
                }
                let schema = self.reply.struct_schema(route.envelope_name, false, version, &fields);
                self.reply.charge(size_of_val(&key[..]));
                self.caches.envelopes.insert(key[..].into(), schema);
                schema
            }
        };
        self.reply.put([Op::Value as u32, schema, Expr::Struct as u32, schema]);
        match expanded {
            Some((expansion, source)) => self.expanded_expr(expansion, source),
            None => self.column_expr(&plan.payload),
        }
        for (_, column) in &plan.envelope {
            if !self.lacks(column) {
                self.column_expr(column);
            }
        }
        Ok(())
    }

    /// Hands the envelope's JSON, with `payload` in it character for character, to `then`.
    pub(super) fn with_text_envelope<T>(
        &mut self,
        plan: &EventPlan,
        payload: &Text<'_>,
        then: impl FnOnce(&mut Self, &Splice<'_>) -> T,
    ) -> T {
        let mut before = String::from("{");
        write::key(&mut before, PAYLOAD_FIELD);
        let mut after = String::with_capacity(128);
        for (name, column) in plan.envelope.iter().filter(|(_, column)| !self.lacks(column)) {
            self.write_member(&mut after, name, column);
        }
        after.push('}');
        then(self, &Splice { before: &before, after: &after, ..payload.json() })
    }

    pub(super) fn write_member(&self, object: &mut String, name: &str, column: &Column) {
        write::key(object, name);
        match self.row.cell(column.slot) {
            Cell::Date(millis) if column.schema_name() == Some("org.apache.kafka.connect.data.Date") => {
                write::cell(object, Cell::Long(millis.div_euclid(MILLIS_PER_DAY)));
            }
            // As in a struct, where such a member is a string.
            Cell::Json(units) if self.config().format == Format::Connect => write::cell(object, Cell::Text(units)),
            value => write::cell(object, value),
        }
    }
}
