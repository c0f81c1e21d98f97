//! The placement `headers`: one header for each member of a column's JSON object.

use outbox_router_json::{Invalid, Members, Reader, strings, text, without_mark};

use super::headers::Header;
use super::part::{Part, Text};
use crate::cell::Cell;
use crate::input::Column;
use crate::reason::Reason;
use crate::stop::Stop;

/// Strings stand bare, and other values as JSON text. A null gives no header.
pub fn read<'a>(column: Column<'_>, reader: &mut Reader) -> Result<Vec<Header<'a>>, Stop> {
    let json = match column.cell {
        Cell::Head { .. } => return Err(column.bad(Reason::InvalidHeaders, Invalid::TooLarge)),
        cell => cell.json_source().ok_or_else(|| column.bad(Reason::InvalidHeaders, "is not UTF-8"))?,
    };
    let json = &json[without_mark(&json)];
    if text::is_blank(json) {
        return Ok(Vec::new());
    }
    let members = match Members::of(json, reader).map_err(|invalid| column.bad(Reason::InvalidHeaders, invalid))? {
        Some(members) => members.distinct(),
        None if text::string(json).trim() == "null" => return Ok(Vec::new()),
        None => {
            return Err(column.bad(Reason::InvalidHeaders, "is no JSON object, which its placement as headers needs"));
        }
    };
    let header = |key: &[u16], value: &[u16]| {
        let bare = strings::inside_quotes(value).map_or(value.into(), strings::bare);
        Header::new(strings::with_lone_surrogates_escaped(key), Part::RequiredText(Text::Utf16(bare.into_owned())))
    };
    let present = members.filter(|member| !text::equals(&json[member.value.clone()], "null"));
    Ok(present.map(|member| header(&member.key, &json[member.value])).collect())
}
