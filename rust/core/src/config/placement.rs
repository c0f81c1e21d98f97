//! The entries of `table.fields.additional.placement`.

use outbox_router_json::text::{quoted, trim};

/// The envelope's field for the payload, whatever the column is called.
pub const PAYLOAD_FIELD: &str = "payload";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Header,
    Headers,
    Envelope,
    Partition,
}

pub struct Placement {
    pub column: String,
    pub place: Place,
    pub name: String,
}

pub fn parse(list: &str) -> Result<Vec<Placement>, String> {
    let entries = list.split(',').map(trim).filter(|entry| !entry.is_empty());
    let placements: Vec<_> = entries.map(parse_entry).collect::<Result<_, _>>()?;
    let mut fields = vec![PAYLOAD_FIELD];
    for placement in placements.iter().filter(|placement| placement.place == Place::Envelope) {
        if fields.contains(&placement.name.as_str()) {
            return Err(format!(
                "the envelope would have two fields named {}. Give one another name, as COLUMN:envelope:NAME",
                quoted(&placement.name)
            ));
        }
        fields.push(&placement.name);
    }
    Ok(placements)
}

fn parse_entry(entry: &str) -> Result<Placement, String> {
    let parts: Vec<_> = entry.trim_end_matches(':').split(':').map(trim).collect();
    let (column, place, alias) = match parts[..] {
        [column, place] if !column.is_empty() => (column, place, None),
        [column, place, alias] if !column.is_empty() => (column, place, Some(alias)),
        _ => return Err(format!("{} is no placement. Write COLUMN:PLACE or COLUMN:PLACE:NAME", quoted(entry))),
    };
    let place = match place.to_ascii_lowercase().as_str() {
        "header" => Place::Header,
        "headers" if alias.is_some() => {
            return Err(format!(
                "{} has a name, but headers takes its names from the column's JSON keys. Drop the name, or write header",
                quoted(entry)
            ));
        }
        "headers" => Place::Headers,
        "envelope" => Place::Envelope,
        "partition" => Place::Partition,
        _ => {
            return Err(format!("{} names no place. Use header, headers, envelope or partition", quoted(entry)));
        }
    };
    Ok(Placement { column: column.into(), place, name: alias.unwrap_or(column).into() })
}
