//! Text with `${...}` in it, which is filled in for each event. A value stays text: it is never read as a template.
//!
//! The topic's template has the syntax of Java's `Matcher.appendReplacement` as well.

use heck::{ToKebabCase, ToSnakeCase};
use outbox_router_json::text::{quoted, trim};

use crate::regex::Groups;

/// What a template may refer to besides columns.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// The groups of the topic's regex. Without them, only the syntax is checked.
    Groups(Option<&'a Groups>),
    /// `${topic}`.
    Topic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Group(usize),
    /// An index into [`Template::columns`].
    Column(usize),
    Topic,
}

#[derive(Clone, Copy, Debug)]
enum Filter {
    Lower,
    Upper,
    Snake,
    Kebab,
}

#[derive(Clone, Debug)]
enum Piece {
    Literal(char),
    Variable(Variable, Option<Filter>),
}

#[derive(Clone, Debug, Default)]
pub struct Template {
    pieces: Vec<Piece>,
    /// The names of the columns that it refers to.
    pub columns: Vec<String>,
}

impl Template {
    pub fn parse(mut rest: &str, scope: Scope<'_>) -> Result<Self, String> {
        let mut template = Self::default();
        while let Some(c) = take(&mut rest) {
            let piece = match (c, scope) {
                ('\\', _) => Piece::Literal(take(&mut rest).ok_or("it ends in a backslash. Remove it")?),
                ('$', _) if rest.starts_with('{') => {
                    let (inside, after) = rest[1..].split_once('}').ok_or("a '${' is never closed. Add the '}'")?;
                    rest = after;
                    match inside.rsplit_once('|') {
                        Some((name, filter)) => {
                            Piece::Variable(template.variable(trim(name), scope)?, Some(Filter::named(trim(filter))?))
                        }
                        None => Piece::Variable(template.variable(inside, scope)?, None),
                    }
                }
                ('$', Scope::Groups(groups)) => Piece::Variable(numbered_group(&mut rest, groups)?, None),
                _ => Piece::Literal(c),
            };
            template.pieces.push(piece);
        }
        Ok(template)
    }

    /// All that does not depend on a value.
    pub fn fixed_text(&self) -> String {
        self.pieces.iter().filter_map(|piece| if let Piece::Literal(c) = piece { Some(c) } else { None }).collect()
    }

    pub fn has_variables(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Variable(..)))
    }

    /// The first error of `value_of` ends it.
    pub fn fill<E>(&self, mut value_of: impl FnMut(Variable) -> Result<String, E>) -> Result<String, E> {
        let mut text = String::new();
        for piece in &self.pieces {
            match *piece {
                Piece::Literal(c) => text.push(c),
                Piece::Variable(variable, None) => text += &value_of(variable)?,
                Piece::Variable(variable, Some(filter)) => text += &filter.apply(&value_of(variable)?),
            }
        }
        Ok(text)
    }

    fn variable(&mut self, name: &str, scope: Scope<'_>) -> Result<Variable, String> {
        if let Some(column) = name.strip_prefix("column:").map(trim).filter(|column| !column.is_empty()) {
            self.columns.push(column.into());
            return Ok(Variable::Column(self.columns.len() - 1));
        }
        let group = match scope {
            Scope::Topic if trim(name) == "topic" => return Ok(Variable::Topic),
            Scope::Topic => {
                return Err(format!("{} stands for nothing. Write ${{column:NAME}} or ${{topic}}", quoted(name)));
            }
            Scope::Groups(Some(groups)) => {
                groups.number(name).or(name.parse().ok().filter(|&number| number <= groups.count()))
            }
            Scope::Groups(None) => (Groups::is_name(name) || name.parse::<usize>().is_ok()).then_some(0),
        };
        group.map(Variable::Group).ok_or_else(|| {
            format!(
                "route.topic.regex has no group named {}. Name one of its groups, or a column as ${{column:NAME}}",
                quoted(name)
            )
        })
    }
}

impl Filter {
    fn named(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "lower" => Ok(Self::Lower),
            "upper" => Ok(Self::Upper),
            "snake" => Ok(Self::Snake),
            "kebab" => Ok(Self::Kebab),
            _ => Err(format!("{} is no filter. Use lower, upper, snake or kebab", quoted(name))),
        }
    }

    fn apply(self, value: &str) -> String {
        match self {
            Self::Lower => value.to_lowercase(),
            Self::Upper => value.to_uppercase(),
            Self::Snake => value.to_snake_case(),
            Self::Kebab => value.to_kebab_case(),
        }
    }
}

/// Digits belong to the number for as long as there is such a group.
fn numbered_group(rest: &mut &str, groups: Option<&Groups>) -> Result<Variable, String> {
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
    Ok(Variable::Group(number))
}

fn take(rest: &mut &str) -> Option<char> {
    let mut chars = rest.chars();
    let first = chars.next();
    *rest = chars.as_str();
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(template: &str, value: &str) -> Result<String, String> {
        Template::parse(template, Scope::Topic)?.fill(|_| Ok(value.into()))
    }

    #[test]
    fn filters_change_letter_case_and_separators() {
        for (value, kebab) in
            [("OrderLine", "order-line"), ("HTTPRequest", "http-request"), ("Sales Order", "sales-order")]
        {
            assert_eq!(filled("${column:a|kebab}", value).unwrap(), kebab);
            assert_eq!(filled("${ topic | Snake }", value).unwrap(), kebab.replace('-', "_"));
        }
        assert_eq!(filled("${topic|lower}.${topic|upper}", "Été").unwrap(), "été.ÉTÉ");
    }

    #[test]
    fn a_value_is_never_read_as_a_template() {
        assert_eq!(filled(r"$1 \${topic} ${topic}", r"${topic}\").unwrap(), r"$1 ${topic} ${topic}\");
    }

    #[test]
    fn unknown_names_and_filters_are_refused() {
        assert!(filled("${type}", "").unwrap_err().contains("${column:NAME}"));
        assert!(filled("${topic|camel}", "").unwrap_err().contains("kebab"));
    }
}
