//! `outbox-router`: one more host of the core, so that it decides about a row or an option as the jar does.

mod check;
mod connector;
mod infer;
mod input;
mod preview;
mod replay;
mod scalar;
mod table;
mod terminal;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use crate::terminal::{ERROR, printable};

/// Try a connector with Outbox Router, draft its contracts and replay its dead letters, all without a cluster
#[derive(Parser)]
#[command(
    name = "outbox-router",
    version,
    after_help = "\
Examples:
  outbox-router check connector.json --ddl outbox.sql
  outbox-router preview connector.json rows.jsonl
  outbox-router infer avro --name OrderPlaced orders.jsonl
  outbox-router replay --ddl outbox.sql dead-letters.jsonl

In place of a file, - is standard input."
)]
enum Command {
    Check(check::Arguments),
    Preview(preview::Arguments),
    Infer(infer::Arguments),
    Replay(replay::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(arguments) => check::run(&arguments),
        Command::Preview(arguments) => preview::run(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Infer(arguments) => infer::run(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Replay(arguments) => replay::run(&arguments).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        // The reader has seen enough, as `head` does.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        anstream::eprintln!("{ERROR}error{ERROR:#}: {}", printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}
