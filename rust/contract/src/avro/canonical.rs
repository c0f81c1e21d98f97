//! The schema's Parsing Canonical Form, whose fingerprint names it in the single-object encoding.
//! The parser's own form keeps parts of logical types, which gives fingerprints that no other library knows.

use apache_avro::rabin::Rabin;
use digest::Digest;

use super::schema::{Scalar, Schema, Shape, Size, TypeId};

impl Schema {
    pub fn single_object_header(&self) -> Vec<u8> {
        let form = self.canonical_form(self.root, &mut vec![false; self.types.len()]);
        [&[0xc3, 0x01], &Rabin::digest(form)[..]].concat()
    }

    /// Names and symbols need no escapes, since the parser allows only letters, digits, dots and underscores.
    fn canonical_form(&self, id: TypeId, defined: &mut [bool]) -> String {
        let name = self.types[id].name.as_deref().unwrap_or_default();
        if std::mem::replace(&mut defined[id], true) {
            return format!(r#""{name}""#);
        }
        let mut form = |id| self.canonical_form(id, defined);
        let primitive = match &self.types[id].shape {
            Shape::Record(record) => {
                let fields =
                    record.fields.iter().map(|it| format!(r#"{{"name":"{}","type":{}}}"#, it.name, form(it.of)));
                return format!(r#"{{"name":"{name}","type":"record","fields":{}}}"#, list(fields));
            }
            Shape::Array(items) => return format!(r#"{{"type":"array","items":{}}}"#, form(*items)),
            Shape::Map(values) => return format!(r#"{{"type":"map","values":{}}}"#, form(*values)),
            Shape::Union(union) => return list(union.branches.iter().map(|&(_, branch)| form(branch))),
            Shape::Scalar(Scalar::Enum { symbols, .. }) => {
                let symbols = list(symbols.iter().map(|symbol| format!(r#""{symbol}""#)));
                return format!(r#"{{"name":"{name}","type":"enum","symbols":{symbols}}}"#);
            }
            Shape::Scalar(Scalar::Binary(_, Size::Fixed(size))) => {
                return format!(r#"{{"name":"{name}","type":"fixed","size":{size}}}"#);
            }
            Shape::Scalar(Scalar::Binary(_, Size::Any)) => "bytes",
            Shape::Scalar(Scalar::Null) => "null",
            Shape::Scalar(Scalar::Boolean) => "boolean",
            Shape::Scalar(Scalar::Time(time)) if time.is_int() => "int",
            Shape::Scalar(Scalar::Int) => "int",
            Shape::Scalar(Scalar::Long | Scalar::Time(_)) => "long",
            Shape::Scalar(Scalar::Float) => "float",
            Shape::Scalar(Scalar::Double) => "double",
            Shape::Scalar(Scalar::String | Scalar::UuidText) => "string",
        };
        format!(r#""{primitive}""#)
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}
