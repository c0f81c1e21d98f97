//! `preview`: what becomes of each row.
//!
//! A line of the file becomes a record (`records`, with the cells from `columns` or `converted`), the core routes it
//! (`host`), and its outcome is written out (`message`, `expansion`) and printed (`report`).

mod cells;
mod columns;
mod command;
mod converted;
mod expansion;
mod host;
mod message;
mod records;
mod registry;
mod report;

pub use command::{Arguments, run};
