//! The options that choose an event's key and partition, leave events out, and redact payloads.

use outbox_router_json::redact::Rule;

use super::options::{Options, Refusal};
use super::shaping_syntax::{patterns, rules, template};
use crate::regex::Pattern;
use crate::template::Template;

pub const KEY_OPTION: &str = "route.key";
pub const PARTITION_OPTION: &str = "route.partition.by";

pub struct Shaping {
    pub key: Option<Template>,
    /// With the count of partitions.
    pub partition: Option<(Template, i64)>,
    /// Empty lets every type through.
    pub included_types: Vec<Pattern>,
    pub excluded_types: Vec<Pattern>,
    pub redaction: Vec<Rule>,
}

impl Shaping {
    /// Nothing if none of the options is set.
    pub fn new(
        options: &Options,
        partition_count: Option<i64>,
        has_partition_column: bool,
    ) -> Result<Option<Box<Self>>, Refusal> {
        let partition = match (options.parsed(PARTITION_OPTION, template)?, partition_count) {
            (None, _) => None,
            (Some(_), _) if has_partition_column => {
                let problem =
                    "table.fields.additional.placement has a column for the partition too. Remove one of the two";
                return Err(Refusal::new(PARTITION_OPTION, problem));
            }
            (Some(_), None) => {
                let problem =
                    "it needs route.partition.count. Set that to the number of partitions that the topics have";
                return Err(Refusal::new(PARTITION_OPTION, problem));
            }
            (template, count) => template.zip(count),
        };
        let shaping = Self {
            key: options.parsed(KEY_OPTION, template)?,
            partition,
            included_types: options.parsed("route.type.include.list", patterns)?,
            excluded_types: options.parsed("route.type.exclude.list", patterns)?,
            redaction: options.parsed("payload.redact", rules)?,
        };
        let is_used =
            shaping.key.is_some() || shaping.partition.is_some() || shaping.filters_types() || shaping.redacts();
        Ok(is_used.then(|| Box::new(shaping)))
    }

    pub fn filters_types(&self) -> bool {
        !(self.included_types.is_empty() && self.excluded_types.is_empty())
    }

    pub fn redacts(&self) -> bool {
        !self.redaction.is_empty()
    }
}
