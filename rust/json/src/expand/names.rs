//! JSON keys as the tree holds them and as field names.

use super::settings::NameStyle;

/// Opens the two bytes of a unit that narrowing would not keep.
const WIDE_UNIT: u8 = 0x80;

/// A key as bytes. For plain ASCII those are its narrowed text, so most keys are never packed.
#[cold]
pub fn pack(key: &[u16], packed: &mut Vec<u8>) {
    packed.clear();
    for &unit in key {
        match unit {
            0..0x7f => packed.push(unit as u8),
            _ => packed.extend([WIDE_UNIT, (unit >> 8) as u8, unit as u8]),
        }
    }
}

/// Appends the field name for a packed key. The Avro styles give the names that Debezium gives.
pub fn push_name(name: &mut Vec<u16>, key: &[u8], style: NameStyle) {
    if style == NameStyle::AsWritten && key.is_ascii() {
        return name.extend(key.iter().map(|&byte| u16::from(byte)));
    }
    let mut packed = key;
    loop {
        let is_first = packed.len() == key.len();
        let unit;
        (unit, packed) = match *packed {
            [] => return,
            [WIDE_UNIT, high, low, ref rest @ ..] => (u16::from_be_bytes([high, low]), rest),
            [byte, ref rest @ ..] => (u16::from(byte), rest),
        };
        let ascii = unit.min(0x7f) as u8;
        let is_valid = ascii.is_ascii_alphabetic() || ascii.is_ascii_digit() && !is_first;
        match style {
            NameStyle::Avro if !is_valid => {
                name.push(b'_'.into());
                name.extend(ascii.is_ascii_digit().then_some(unit));
            }
            NameStyle::AvroUnicode if !is_valid => {
                let padding = if unit <= 0xff { "00" } else { "" };
                name.extend(format!("_u{padding}{unit:x}").encode_utf16());
            }
            _ => name.push(unit),
        }
    }
}
