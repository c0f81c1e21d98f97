//! Regular expressions in Java's dialect.

mod dialect;
mod pattern;

pub use dialect::Groups;
pub use pattern::{Pattern, TooComplex};
