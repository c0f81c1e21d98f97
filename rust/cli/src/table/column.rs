//! Tables, columns, and the types that Debezium tells apart.

use crate::connector::Database;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Its schema or database, if the DDL names one.
    pub qualifier: Option<String>,
    pub name: String,
    pub columns: Vec<Column>,
    pub primary_key: Vec<String>,
    /// The name of its constraint, as PostgreSQL gives it.
    pub primary_key_name: String,
    pub has_identity: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// The type as SQL writes it.
    pub declared: String,
    pub of: SqlType,
    pub is_required: bool,
    pub has_default: bool,
    /// Whether the database computes it from other columns.
    pub is_computed: bool,
}

/// Precisions count the digits of a second's fraction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SqlType {
    /// Also any type that is not named here, such as an enum.
    Text,
    Json,
    Uuid,
    Boolean,
    Integer {
        bits: u8,
    },
    Real,
    Double,
    /// Without a scale, each value has its own.
    Decimal {
        scale: Option<u32>,
    },
    Binary {
        length: Option<u32>,
    },
    Bits {
        length: Option<u32>,
    },
    Date,
    Time {
        precision: u32,
    },
    ZonedTime,
    Timestamp {
        precision: u32,
    },
    ZonedTimestamp {
        precision: u32,
    },
    Interval,
    Array(Box<SqlType>),
}

impl Table {
    /// The column of exactly this name, or else in another letter case.
    pub fn position(&self, name: &str) -> Option<usize> {
        let names = || self.columns.iter().map(|column| &column.name);
        names().position(|it| it == name).or_else(|| names().position(|it| it.eq_ignore_ascii_case(name)))
    }

    pub fn full_name(&self) -> String {
        self.qualifier.as_ref().map_or_else(|| self.name.clone(), |qualifier| format!("{qualifier}.{}", self.name))
    }
}

impl SqlType {
    /// From a type as the SQL parser prints it, such as `TIMESTAMP(3) WITH TIME ZONE`.
    pub fn of(declared: &str, database: Database) -> Self {
        let declared = declared.to_ascii_lowercase().replace("pg_catalog.", "");
        if let Some(element) = declared.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
            return Self::Array(Box::new(Self::of(element.0, database)));
        }
        let words: Vec<_> = declared.split([' ', '(', ')', ',']).filter(|word| !word.is_empty()).collect();
        let mut numbers = words.iter().filter_map(|word| word.parse().ok());
        let (first, second) = (numbers.next(), numbers.next());
        let is_mysql = database == Database::MySql;
        let integer =
            |bits: u8| Self::Integer { bits: if words.contains(&"unsigned") { 64.min(2 * bits) } else { bits } };
        let precision = first.unwrap_or(if is_mysql { 0 } else { 6 });
        let has_zone = words.contains(&"with");
        match words.first().copied().unwrap_or_default() {
            "json" | "jsonb" => Self::Json,
            "uuid" => Self::Uuid,
            "bool" | "boolean" => Self::Boolean,
            "bit" if first.unwrap_or(1) == 1 && !words.contains(&"varying") => Self::Boolean,
            "bit" | "varbit" => Self::Bits { length: first },
            "tinyint" => Self::Integer { bits: 16 },
            "smallint" | "int2" | "smallserial" | "serial2" => integer(16),
            "serial" if is_mysql => integer(64),
            "mediumint" | "year" => Self::Integer { bits: 32 },
            "int" | "integer" | "int4" | "serial" | "serial4" => integer(32),
            "bigint" | "int8" | "bigserial" | "serial8" | "oid" => integer(64),
            "float4" | "binary_float" => Self::Real,
            "real" if !is_mysql => Self::Real,
            "float" if is_mysql => Self::Real,
            "real" | "float" | "float8" | "double" | "binary_double" => Self::Double,
            "money" => Self::Decimal { scale: Some(2) },
            "number" if first.is_some_and(|digits| digits < 19) && second.unwrap_or(0) == 0 => integer(64),
            "numeric" | "decimal" | "dec" | "number" => {
                Self::Decimal { scale: second.or((first.is_some() || is_mysql).then_some(0)) }
            }
            "binary" | "varbinary" | "raw" => Self::Binary { length: first },
            "bytea" | "blob" | "tinyblob" | "mediumblob" | "longblob" => Self::Binary { length: None },
            "date" if database == Database::Oracle => Self::Timestamp { precision: 0 },
            "date" => Self::Date,
            "timetz" => Self::ZonedTime,
            "time" if has_zone => Self::ZonedTime,
            "time" => Self::Time { precision },
            "timestamptz" | "datetimeoffset" => Self::ZonedTimestamp { precision },
            "timestamp" if has_zone || is_mysql => Self::ZonedTimestamp { precision },
            "datetime" if database == Database::SqlServer => Self::Timestamp { precision: 3 },
            "datetime2" => Self::Timestamp { precision: first.unwrap_or(7) },
            "timestamp" | "datetime" => Self::Timestamp { precision },
            "interval" => Self::Interval,
            _ => Self::Text,
        }
    }
}
