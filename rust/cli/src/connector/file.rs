//! The forms in which people keep settings: the REST body, the bare config, properties, and Strimzi's resources.

use anyhow::{Result, anyhow, bail};
use indexmap::IndexMap;
use java_properties::PropertiesIter;
use outbox_router_core::json::tokens::Kind;
use yaml_rust2::{Yaml, YamlLoader};

use crate::input::{Json, TextFile};

/// Deeper than any form holds its settings.
const MAX_DEPTH: usize = 8;

pub type Settings = IndexMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Json,
    Properties,
    Yaml,
}

impl Syntax {
    /// A setting as a line of such a file.
    pub fn line(self, name: &str, value: &str) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Json => format!("{}: {}", quoted(name), quoted(value)),
            Self::Properties => format!("{name}={}", value.replace('\\', "\\\\")),
            Self::Yaml => format!("{name}: {}", quoted(value)),
        }
    }
}

/// The settings of each connector or worker in the file.
pub fn parse(file: &TextFile) -> Result<(Syntax, Vec<Settings>)> {
    let TextFile { name, text } = file;
    let ending = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_yaml = matches!(ending.as_str(), "yaml" | "yml");
    let (syntax, documents) = if !is_yaml && (ending == "json" || text.trim_start().starts_with(['{', '['])) {
        let json = Json::parse(text).map_err(|error| anyhow!("{name}:{}: this is not JSON: {error}", error.line()))?;
        (Syntax::Json, vec![tree(json, MAX_DEPTH).map_err(|error| error.context(name.clone()))?])
    } else {
        match (ending != "properties").then(|| YamlLoader::load_from_str(text)) {
            Some(Ok(documents)) if is_yaml || documents.iter().any(Yaml::is_hash) => (Syntax::Yaml, documents),
            Some(Err(error)) if is_yaml || text.contains("apiVersion:") => {
                bail!("{name}:{}: this is not YAML: {}", error.marker().line(), error.info())
            }
            _ => return Ok((Syntax::Properties, vec![properties(file)?])),
        }
    };
    Ok((syntax, documents.iter().flat_map(settings_in).collect()))
}

fn properties(file: &TextFile) -> Result<Settings> {
    let mut settings = Settings::new();
    PropertiesIter::new_with_encoding(file.text.as_bytes(), encoding_rs::UTF_8)
        .read_into(|name, value| drop(settings.insert(name, value)))
        .map_err(|error| anyhow!("{}:{}: this is no property: {error}", file.name, error.line_number().unwrap_or(1)))?;
    Ok(settings)
}

/// JSON as YAML's tree, so that both are searched alike.
fn tree(json: Json<'_>, depth: usize) -> Result<Yaml> {
    Ok(match json.kind() {
        Kind::Null => Yaml::Null,
        _ if depth == 0 => Yaml::Null,
        Kind::Array => Yaml::Array(json.elements()?.into_iter().map(|it| tree(it, depth - 1)).collect::<Result<_>>()?),
        Kind::Object => {
            let members = json.members()?.into_iter();
            let members = members.map(|(key, value)| Ok((Yaml::String(key.into()), tree(value, depth - 1)?)));
            Yaml::Hash(members.collect::<Result<_>>()?)
        }
        _ => Yaml::String(json.text()?.into()),
    })
}

fn settings_in(document: &Yaml) -> Vec<Settings> {
    if let Some(list) = document.as_vec().or(document["items"].as_vec()) {
        return list.iter().flat_map(settings_in).collect();
    }
    let spec = &document["spec"];
    let config = [&spec["config"], &spec["configs"], &document["config"], document].into_iter().find_map(Yaml::as_hash);
    let pairs = config.into_iter().flatten().filter_map(|(name, value)| scalar(name).zip(scalar(value)));
    let mut settings: Settings = pairs.collect();
    settings.extend(scalar(&spec["class"]).map(|class| ("connector.class".into(), class)));
    settings.extend(scalar(&spec["version"]).map(|version| ("connector.plugin.version".into(), version)));
    if settings.is_empty() { Vec::new() } else { vec![settings] }
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        Yaml::Array(items) => Some(items.iter().filter_map(scalar).collect::<Vec<_>>().join(",")),
        _ => None,
    }
}
