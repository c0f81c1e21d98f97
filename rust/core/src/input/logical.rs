//! Values that mean something else than their Connect type says: Debezium's decimals, dates, and UUIDs as bytes.

use bumpalo::Bump;
use num_bigint::{BigInt, Sign};
use outbox_router_json::text;

use super::schema::{self, Schema};
use crate::cell::Cell;

pub const UUID_BYTES: usize = 16;
const MILLIS_PER_DAY: i64 = 86_400_000;
/// No database has a decimal with a larger scale. Past it, the zeros are not written out.
const MAX_PLAIN_SCALE: u64 = 200_000;

/// Whether [`plain`] changes values of this schema.
pub fn is_within(schema: &Schema) -> bool {
    schema.is_named(schema::VARIABLE_DECIMAL)
        || schema.fields.iter().any(|field| field.schema.is_named(schema::DATE) || is_within(&field.schema))
}

/// Makes a number of each `VariableScaleDecimal`, and a count of days of each date inside a list or struct.
pub fn plain<'a>(cell: Cell<'a>, schema: &Schema, arena: &'a Bump) -> Cell<'a> {
    let inner = |cell, field: Option<&schema::Field>| {
        field.map_or(cell, |field| as_json_has_it(plain(cell, &field.schema, arena), &field.schema))
    };
    match cell {
        Cell::Map(_) if schema.is_named(schema::VARIABLE_DECIMAL) => match (cell.member("value"), cell.member("scale"))
        {
            (Cell::Bytes(unscaled), Cell::Long(scale)) => {
                Cell::Decimal(arena.alloc_slice_copy(&text::utf16(&digits(unscaled, scale))))
            }
            _ => cell,
        },
        Cell::List(items) => {
            Cell::List(arena.alloc_slice_fill_iter(items.iter().map(|&item| inner(item, schema.fields.first()))))
        }
        Cell::Map(members) => {
            let field = |index| schema.fields.get(if schema.is(schema::Type::Struct) { index } else { 0 });
            let members = members.iter().enumerate().map(|(index, &(name, value))| (name, inner(value, field(index))));
            Cell::Map(arena.alloc_slice_fill_iter(members))
        }
        _ => cell,
    }
}

/// `JsonConverter` writes a date as days, where it writes a time or timestamp as milliseconds.
pub fn as_json_has_it<'a>(cell: Cell<'a>, schema: &Schema) -> Cell<'a> {
    match cell {
        Cell::Date(millis) if schema.is_named(schema::DATE) => Cell::Long(millis.div_euclid(MILLIS_PER_DAY)),
        _ => cell,
    }
}

/// Nothing unless the cell has 16 bytes, or is NULL, which must have the schema of text too.
pub fn uuid_text<'a>(cell: Cell<'_>, arena: &'a Bump) -> Option<Cell<'a>> {
    let uuid = match cell {
        Cell::Bytes(bytes) => uuid::Uuid::from_slice(bytes).ok()?,
        Cell::Null => return Some(Cell::Null),
        _ => return None,
    };
    Some(Cell::Text(
        arena.alloc_slice_copy(&text::utf16(uuid.hyphenated().encode_lower(&mut uuid::Uuid::encode_buffer()))),
    ))
}

fn digits(unscaled: &[u8], scale: i64) -> String {
    let number = BigInt::from_signed_bytes_be(unscaled);
    let (sign, digits) = (if number.sign() == Sign::Minus { "-" } else { "" }, number.magnitude().to_string());
    let places = scale.unsigned_abs() as usize;
    if scale.unsigned_abs() > MAX_PLAIN_SCALE {
        format!("{number}E{}", -scale)
    } else if scale <= 0 {
        number.to_string() + &"0".repeat(if number.sign() == Sign::NoSign { 0 } else { places })
    } else {
        let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = padded.split_at(padded.len() - places);
        format!("{sign}{whole}.{fraction}")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_decimal_is_written_out_at_any_scale() {
        for (unscaled, scale, expected) in [
            (&[0x07, 0xc6][..], 2, "19.90"),
            (&[0xfb], 3, "-0.005"),
            (&[0x2a], 0, "42"),
            (&[0xff], -2, "-100"),
            (&[0], -2, "0"),
            (&[1], 2_000_000_000, "1E-2000000000"),
        ] {
            assert_eq!(super::digits(unscaled, scale), expected);
        }
    }
}
