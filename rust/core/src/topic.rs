//! The names that Kafka takes for a topic.

pub const LEGAL_NAMES: &str = "1 to 249 ASCII letters, digits, '.', '_' and '-'";

pub fn is_legal(topic: &str) -> bool {
    (1..=249).contains(&topic.len())
        && !matches!(topic, "." | "..")
        && topic.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}
