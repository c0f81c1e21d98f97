//! `route.topic.replacement`: the syntax of Java's `Matcher.appendReplacement`, and `${column:NAME}`.

use super::dialect::Groups;
use crate::text::{quoted, trim};

pub enum Piece {
    Literal(char),
    Group(usize),
    Column(usize),
}

#[derive(Default)]
pub struct Template {
    pub(super) pieces: Vec<Piece>,
    pub columns: Vec<String>,
}

impl Template {
    /// Without `groups`, only the syntax is checked.
    pub fn parse(mut rest: &str, groups: Option<&Groups>) -> Result<Self, String> {
        let mut template = Self::default();
        while let Some(c) = take(&mut rest) {
            let piece = match c {
                '\\' => Piece::Literal(take(&mut rest).ok_or("it ends in a backslash. Remove it")?),
                '$' if rest.starts_with('{') => {
                    let (name, after) = rest[1..].split_once('}').ok_or("a '${' is never closed. Add the '}'")?;
                    rest = after;
                    template.named(name, groups)?
                }
                '$' => numbered(&mut rest, groups)?,
                _ => Piece::Literal(c),
            };
            template.pieces.push(piece);
        }
        Ok(template)
    }

    fn named(&mut self, name: &str, groups: Option<&Groups>) -> Result<Piece, String> {
        if let Some(column) = name.strip_prefix("column:").map(trim).filter(|column| !column.is_empty()) {
            self.columns.push(column.into());
            return Ok(Piece::Column(self.columns.len() - 1));
        }
        let number = match groups {
            Some(groups) => groups.number(name),
            None => Groups::is_name(name).then_some(0),
        };
        number.map(Piece::Group).ok_or_else(|| {
            format!(
                "route.topic.regex has no group named {}. Name one of its groups, or a column as ${{column:NAME}}",
                quoted(name)
            )
        })
    }
}

/// Digits belong to the number for as long as there is such a group.
fn numbered(rest: &mut &str, groups: Option<&Groups>) -> Result<Piece, String> {
    let count = groups.map_or(9, Groups::count);
    let first = take(rest).and_then(|c| c.to_digit(10));
    let mut number = first.ok_or("a '$' is followed by no group. Write $1, ${name} or ${column:NAME}")? as usize;
    if number > count {
        return Err(format!("route.topic.regex has no group {number}. Add the group, or refer to another"));
    }
    while let Some(digit) = rest.chars().next().and_then(|c| c.to_digit(10))
        && number * 10 + digit as usize <= count
    {
        number = number * 10 + digit as usize;
        take(rest);
    }
    Ok(Piece::Group(number))
}

fn take(rest: &mut &str) -> Option<char> {
    let mut chars = rest.chars();
    let first = chars.next();
    *rest = chars.as_str();
    first
}
