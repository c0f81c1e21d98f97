//! Runs the program as its users do.

mod check;
mod files;
mod infer;
mod preview;
mod replay;
mod support;
