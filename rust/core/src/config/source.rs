//! Whether a router reads tables or MongoDB's collections, and what its options are called for that.
//!
//! The core knows each option by its name for tables. `collection-options.tsv` has those that go by another name
//! for collections, or by none.

use once_cell::sync::Lazy;

pub const TABLE_ROUTER: &str = "dev.outboxrouter.OutboxRouter";
pub const COLLECTION_ROUTER: &str = "dev.outboxrouter.MongoOutboxRouter";

/// Debezium's router for MongoDB documents the other name, but reads this one.
const UNDER_BOTH_NAMES: &str = "table.op.invalid.behavior";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Tables,
    Collections,
}

struct Renaming {
    for_tables: &'static str,
    /// Empty for an option that collections lack.
    for_collections: &'static str,
    /// Empty unless it differs.
    default: &'static str,
}

static RENAMINGS: Lazy<Vec<Renaming>> = Lazy::new(|| {
    let rows = include_str!("../../collection-options.tsv").lines().skip(1);
    rows.map(|row| {
        let fields: Vec<_> = row.split('\t').collect();
        Renaming { for_tables: fields[0], for_collections: fields[1], default: fields[2] }
    })
    .collect()
});

impl Source {
    /// The transform's class.
    pub fn class(self) -> &'static str {
        if self == Self::Tables { TABLE_ROUTER } else { COLLECTION_ROUTER }
    }

    fn renamings(self) -> impl Iterator<Item = &'static Renaming> {
        let renamings = if self == Self::Collections { &RENAMINGS[..] } else { &[] };
        renamings.iter().filter(|renaming| !renaming.for_collections.is_empty())
    }

    /// The core's name for an option that the user has given, or why it belongs to the other router.
    pub(super) fn core_name(self, given: &str) -> Result<&str, String> {
        if self == Self::Tables && given.starts_with("collection.") {
            return Err(format!("it is for MongoDB. Set the transform's type to {COLLECTION_ROUTER}, or remove it"));
        }
        let of_tables = RENAMINGS.iter().find(|renaming| renaming.for_tables == given);
        match of_tables.filter(|_| self == Self::Collections && given != UNDER_BOTH_NAMES) {
            Some(Renaming { for_collections: "", .. }) => Err(format!("it is only for {TABLE_ROUTER}. Remove it")),
            Some(renaming) => Err(format!("it is for {TABLE_ROUTER}. Write {}", renaming.for_collections)),
            None => Ok(self.renamings().find(|of| of.for_collections == given).map_or(given, |of| of.for_tables)),
        }
    }

    /// An option's default, where that is not the one for tables.
    pub(super) fn default_of(self, option: &str) -> Option<&'static str> {
        self.renamings().find(|of| of.for_tables == option && !of.default.is_empty()).map(|of| of.default)
    }

    /// A text about options, with the names that the user knows them by.
    pub fn reworded(self, text: &str) -> String {
        self.renamings().fold(text.into(), |text, renaming| {
            let mut pieces = text.split(renaming.for_tables);
            let start = pieces.next().unwrap_or_default().to_owned();
            pieces.fold(start, |text, rest| {
                let is_longer_name = rest.strip_prefix('.').is_some_and(|more| more.starts_with(char::is_alphabetic));
                text + if is_longer_name { renaming.for_tables } else { renaming.for_collections } + rest
            })
        })
    }
}
