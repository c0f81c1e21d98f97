//! `replay`: dead letters of format 1 as SQL that inserts their rows again.

mod command;
mod dialect;
mod literal;

pub use command::{Arguments, run};
