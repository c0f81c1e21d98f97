//! An expanded payload as `JsonConverter` writes it without its schema.

use std::fmt::Write;
use std::ops::Range;
use std::slice;

use outbox_router_core::Cell;
use outbox_router_core::json::expand::{Expansion, Item, Token, Type};
use outbox_router_core::json::write;

pub fn write_json(expansion: &Expansion, source: &[u16], out: &mut String) {
    let source = expansion.rewritten.as_deref().unwrap_or(source);
    Writer { expansion, source, tokens: expansion.tape.tokens.iter(), out }.next_value();
}

/// As Java prints it: plain from 0.001 to below 10^7, and otherwise like `1.0E7`.
pub fn write_double(number: f64, out: &mut String) {
    if !number.is_finite() {
        Cell::Double(number).write_json(out);
    } else if number == 0.0 || (1e-3..1e7).contains(&number.abs()) {
        let _ = write!(out, "{number:?}");
    } else {
        let text = format!("{number:E}");
        out.push_str(&if text.contains('.') { text } else { text.replace('E', ".0E") });
    }
}

struct Writer<'a> {
    expansion: &'a Expansion,
    source: &'a [u16],
    tokens: slice::Iter<'a, Token>,
    out: &'a mut String,
}

impl Writer<'_> {
    fn next_value(&mut self) {
        let Some(&token) = self.tokens.next() else { return };
        let cell = match self.expansion.tape.item(token, self.source) {
            Item::Null | Item::Omitted => Cell::Null,
            Item::Boolean(value) => Cell::Boolean(value),
            Item::Int(value) => Cell::Long(value.into()),
            Item::Long(value) | Item::Date(value) => Cell::Long(value),
            Item::Text(units) | Item::Base64(units) => Cell::Text(units),
            Item::Decimal(digits) => Cell::Decimal(digits),
            Item::Double(number) => return write_double(number, self.out),
            Item::Array { elements } => return self.array(elements),
            Item::Object { members } => return self.object(token.node as usize, members),
        };
        cell.write_json(self.out);
    }

    fn array(&mut self, elements: usize) {
        self.out.push('[');
        for index in 0..elements {
            self.out.push_str(if index > 0 { "," } else { "" });
            self.next_value();
        }
        self.out.push(']');
    }

    /// A struct has all the fields of its schema in their order, which the text mostly keeps.
    fn object(&mut self, node: usize, members: usize) {
        self.out.push('{');
        let start = self.out.len();
        let mut written: Vec<(u32, Range<usize>)> = Vec::with_capacity(members);
        for _ in 0..members {
            let Some(&member) = self.tokens.as_slice().first() else { break };
            if matches!(self.expansion.tape.item(member, self.source), Item::Omitted) {
                self.tokens.next();
                continue;
            }
            self.key(member.node);
            let value_start = self.out.len() - start;
            self.next_value();
            written.push((member.node, value_start..self.out.len() - start));
        }
        if let Some(Type::Struct(of)) = self.expansion.shape.types().map(|types| &types[node])
            && !of.members.iter().eq(written.iter().map(|(node, _)| node))
        {
            let values = self.out.split_off(start);
            written.sort_by_key(|(node, _)| *node);
            for &field in &of.members {
                self.key(field);
                let found = written.binary_search_by_key(&field, |(node, _)| *node);
                self.out.push_str(found.map_or("null", |index| &values[written[index].1.clone()]));
            }
        }
        self.out.push('}');
    }

    fn key(&mut self, node: u32) {
        self.out.push_str(if self.out.ends_with('{') { "" } else { "," });
        write::units(self.out, self.expansion.shape.name(node as usize));
        self.out.push(':');
    }
}
