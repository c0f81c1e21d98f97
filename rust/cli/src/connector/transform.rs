//! A connector's transforms.

use std::path::Path;

use anyhow::{Result, bail};
use outbox_router_core::Source;

use super::settings::{Connector, simple_name};

#[derive(Clone, Copy)]
pub struct Transform<'a> {
    pub connector: &'a Connector,
    pub alias: &'a str,
}

/// Our router, or Debezium's, which ours would replace.
#[derive(Clone, Copy)]
pub struct RouterTransform<'a> {
    pub transform: Transform<'a>,
    pub source: Source,
    pub is_debeziums: bool,
}

impl<'a> Transform<'a> {
    /// Those that run, in their order.
    pub fn all(connector: &'a Connector) -> impl Iterator<Item = Self> {
        connector.list("transforms").into_iter().map(move |alias| Self { connector, alias })
    }

    /// The connector's name for one of the transform's options.
    pub fn setting(self, option: &str) -> String {
        format!("transforms.{}.{option}", self.alias)
    }

    pub fn get(self, option: &str) -> Option<&'a str> {
        self.connector.get(&self.setting(option))
    }

    pub fn class(self) -> &'a str {
        self.get("type").unwrap_or_default()
    }

    pub fn options(self) -> Vec<(String, String)> {
        self.connector.under(&self.setting(""))
    }

    pub fn as_router(self) -> Option<RouterTransform<'a>> {
        let is = |class: &str| self.class() == class || self.class() == simple_name(class);
        let router = |source, is_debeziums| Some(RouterTransform { transform: self, source, is_debeziums });
        match [Source::Tables, Source::Collections].into_iter().find(|source| is(source.class())) {
            Some(source) => router(source, false),
            None if is("io.debezium.transforms.outbox.EventRouter") => router(Source::Tables, true),
            None if is("io.debezium.connector.mongodb.transforms.outbox.MongoEventRouter") => {
                router(Source::Collections, true)
            }
            None => None,
        }
    }
}

impl<'a> RouterTransform<'a> {
    pub fn all(connector: &'a Connector) -> impl Iterator<Item = Self> {
        Transform::all(connector).filter_map(Transform::as_router)
    }
}

/// The one connector of the file that has a router.
pub fn only_with_router(path: &Path, overrides: &[(String, String)]) -> Result<Connector> {
    let mut connectors = Connector::read_all(path, overrides)?;
    let file = connectors[0].file_name().to_owned();
    connectors.retain(|connector| RouterTransform::all(connector).next().is_some());
    match connectors.len() {
        0 => bail!("{file} has no outbox router among its transforms. `outbox-router check` tells what is missing"),
        1 => Ok(connectors.remove(0)),
        _ => bail!("{file} has several connectors with an outbox router. Give a file with one of them"),
    }
}
