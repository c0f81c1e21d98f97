//! From a route value to a topic name, as Kafka's `RegexRouter` does it.

mod dialect;
mod pattern;
mod template;

pub use pattern::{Pattern, TooComplex};
use template::Piece;
pub use template::Template;

pub const LEGAL_NAMES: &str = "1 to 249 ASCII letters, digits, '.', '_' and '-'";

pub struct TopicRule {
    pub pattern: Pattern,
    pub template: Template,
}

pub enum NoTopic {
    TooComplex(TooComplex),
    /// This one of the template's columns is NULL.
    NullColumn(usize),
}

impl TopicRule {
    /// `columns` holds a value for each of the template's columns.
    pub fn apply(&self, route: &str, columns: &[Option<String>]) -> Result<String, NoTopic> {
        let Some(groups) = self.pattern.first_match_if_whole(route).map_err(NoTopic::TooComplex)? else {
            return Ok(route.into());
        };
        let mut topic = String::new();
        for piece in &self.template.pieces {
            match *piece {
                Piece::Literal(c) => topic.push(c),
                Piece::Group(number) => topic.push_str(groups.get(number).map_or("", |group| group.as_str())),
                Piece::Column(index) => topic.push_str(columns[index].as_ref().ok_or(NoTopic::NullColumn(index))?),
            }
        }
        topic.push_str(&route[groups.get(0).map_or(0, |matched| matched.end())..]);
        Ok(topic)
    }
}

pub fn is_legal(topic: &str) -> bool {
    (1..=249).contains(&topic.len())
        && !matches!(topic, "." | "..")
        && topic.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}
