//! JSON expansion: a text becomes typed values under a schema that is inferred from it.
//!
//! One pass writes the values to a [`Tape`] and gathers a tree of the paths in the text. The tree's
//! signature names a [`Shape`], which holds the schema and serves every text with the same tree.

mod expander;
mod fixes;
mod inference;
mod length;
mod names;
mod number;
mod recorder;
mod settings;
mod shape;
mod tape;
mod tree;

pub use expander::{Expander, Expansion, Unexpanded};
pub use length::string_length;
pub use settings::{Inexact, NameStyle, Role, Settings};
pub use shape::{Position, Shape, StructType, Type};
pub use tape::{Item, Tape, Token, TokenKind};
