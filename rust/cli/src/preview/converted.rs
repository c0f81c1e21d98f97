//! Values that `JsonConverter` wrote beside their schemas.

use anyhow::{Context, Result, anyhow};
use bumpalo::Bump;
use outbox_router_core::Cell;
use outbox_router_core::input::{Field, Schema, Type};
use outbox_router_core::json::tokens::Kind;
use outbox_router_core::text::quoted;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::cells;
use crate::input::{Json, member};
use crate::scalar;

const MILLIS_PER_DAY: i64 = 86_400_000;

/// A schema as the converter writes it.
#[derive(Deserialize)]
pub struct Declared {
    #[serde(rename = "type")]
    kind: DeclaredType,
    name: Option<String>,
    #[serde(default)]
    field: String,
    #[serde(default)]
    optional: bool,
    default: Option<IgnoredAny>,
    #[serde(default)]
    parameters: Parameters,
    #[serde(default)]
    fields: Vec<Declared>,
    #[serde(alias = "values")]
    items: Option<Box<Declared>>,
}

#[derive(Default, Deserialize)]
struct Parameters {
    scale: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct DeclaredType(Type);

impl TryFrom<String> for DeclaredType {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.as_str() {
            "float" => Ok(Self(Type::Float32)),
            "double" => Ok(Self(Type::Float64)),
            _ => name.to_uppercase().parse().map(Self).map_err(|_| format!("there is no type {}", quoted(&name))),
        }
    }
}

impl Declared {
    pub fn parse(schema: Json<'_>) -> Result<Self> {
        serde_json::from_str(schema.as_written()).map_err(|error| anyhow!("this is no schema of Connect's: {error}"))
    }

    pub fn schema(&self) -> Schema {
        let inner = self.fields.iter().chain(self.items.as_deref());
        Schema {
            kind: Some(self.kind.0),
            name: self.name.clone(),
            is_required: !self.optional,
            has_default: self.default.is_some(),
            fields: inner.map(|it| Field { name: it.field.clone(), schema: it.schema() }).collect(),
        }
    }

    pub fn cell<'a>(&self, json: Json<'_>, arena: &'a Bump) -> Result<Cell<'a>> {
        let name = |name: &str| Cell::Text(cells::units(name, arena));
        let items = || self.items.as_deref().context("its schema does not tell what it holds");
        let integer = || json.as_written().parse::<i64>().ok().context("it is no integer");
        let logical = self.name.as_deref().and_then(|name| name.strip_prefix("org.apache.kafka.connect.data."));
        Ok(match (self.kind.0, logical) {
            _ if json.is_null() => Cell::Null,
            (_, Some("Date")) => Cell::Date(integer()?.saturating_mul(MILLIS_PER_DAY)),
            (_, Some("Time" | "Timestamp")) => Cell::Date(integer()?),
            (_, Some("Decimal")) if json.kind() == Kind::Number => {
                Cell::Decimal(cells::units(json.as_written(), arena))
            }
            (_, Some("Decimal")) => {
                let scale = self.parameters.scale.as_ref().and_then(|it| it.parse().ok()).context("it has no scale")?;
                Cell::Decimal(cells::units(&scalar::decimal(&json.text()?, scale)?, arena))
            }
            (Type::Int8 | Type::Int16 | Type::Int32 | Type::Int64, _) => Cell::Long(integer()?),
            (Type::Float32, _) => Cell::Float(json.text()?.parse()?),
            (Type::Float64, _) => Cell::Double(json.text()?.parse()?),
            (Type::Boolean, _) => Cell::Boolean(json.as_written().parse()?),
            (Type::String, _) => cells::text(json, arena),
            (Type::Bytes, _) => Cell::Bytes(arena.alloc_slice_copy(&scalar::base64(&json.text()?)?)),
            (Type::Array, _) => {
                let cells = json.elements()?.into_iter().map(|element| items()?.cell(element, arena));
                Cell::List(arena.alloc_slice_copy(&cells.collect::<Result<Vec<_>>>()?))
            }
            (Type::Map, _) => {
                let cells = json.members()?.into_iter().map(|(key, it)| Ok((name(&key), items()?.cell(it, arena)?)));
                Cell::Map(arena.alloc_slice_copy(&cells.collect::<Result<Vec<_>>>()?))
            }
            (Type::Struct, _) => {
                let members = json.members()?;
                let field = |it: &Self| {
                    let cell = it.cell(member(&members, &it.field).unwrap_or(Json::NULL), arena);
                    Ok((name(&it.field), cell.with_context(|| format!("field {}", quoted(&it.field)))?))
                };
                Cell::Map(arena.alloc_slice_copy(&self.fields.iter().map(field).collect::<Result<Vec<_>>>()?))
            }
        })
    }
}
