//! Prints what became of a row, for people or as a line of JSON.

use std::fmt;
use std::io::{BufWriter, Result, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde::Serialize;

use super::host::{Fate, Routed};
use super::message::{Message, Written};
use crate::terminal::{ERROR, FAINT, GOOD, NOTE, WARNING, counted, printable};

type Out = BufWriter<Box<dyn Write>>;

pub fn for_people(out: &mut Out, line: usize, routed: &Routed) -> Result<()> {
    write!(out, "{FAINT}line {line}{FAINT:#} ")?;
    match &routed.fate {
        Fate::Event(event) => {
            writeln!(out, "{GOOD}message{GOOD:#} to {}", printable(&event.topic))?;
            parts(out, event)?;
        }
        Fate::DeadLetter(reason, letter) => {
            writeln!(out, "{WARNING}dead letter{WARNING:#} to {} ({})", printable(&letter.topic), reason.code())?;
            parts(out, letter)?;
        }
        Fate::Dropped(reason) => writeln!(out, "{NOTE}dropped{NOTE:#} ({})", reason.code())?,
        Fate::Pass => writeln!(out, "{NOTE}passes{NOTE:#} unchanged")?,
        Fate::Failure(error) | Fate::Halt(error) => {
            writeln!(out, "{ERROR}fails the task{ERROR:#}\n  {}", printable(error))?;
        }
    }
    // A dead letter's headers say the same.
    if !matches!(routed.fate, Fate::DeadLetter(..)) {
        routed.warnings.iter().try_for_each(|warning| part(out, "warning", warning))?;
    }
    writeln!(out)
}

fn parts(out: &mut Out, message: &Message) -> Result<()> {
    let shown = |written: &Written| match written.shown() {
        None => "(null)".into(),
        Some((text, None)) => text.into_owned(),
        Some((text, Some(encoding))) => format!("({encoding}) {text}"),
    };
    part(out, "key", &shown(&message.key))?;
    if let Some(partition) = message.partition {
        part(out, "partition", &partition.to_string())?;
    }
    if let Some(millis) = message.timestamp {
        part(out, "timestamp", &Timestamp::from_millisecond(millis).map_or(millis.to_string(), |it| it.to_string()))?;
    }
    for (name, value) in &message.headers {
        part(out, "header", &format!("{name}: {}", value.as_deref().unwrap_or("(null)")))?;
    }
    part(out, "value", &shown(&message.value))
}

fn part(out: &mut Out, label: &str, text: &str) -> Result<()> {
    let lines: Vec<_> = text.split('\n').map(printable).collect();
    writeln!(out, "  {FAINT}{label:9}{FAINT:#}  {}", lines.join("\n             "))
}

pub fn as_json(out: &mut Out, line: usize, routed: &Routed) -> Result<()> {
    write!(out, "{{\"line\":{line}")?;
    match &routed.fate {
        Fate::Event(event) => members(out, event)?,
        Fate::DeadLetter(reason, letter) => {
            member(out, "deadLetter", reason.code())?;
            members(out, letter)?;
        }
        Fate::Dropped(reason) => member(out, "dropped", reason.code())?,
        Fate::Pass => member(out, "unchanged", true)?,
        Fate::Failure(error) | Fate::Halt(error) => member(out, "error", error)?,
    }
    if !routed.warnings.is_empty() {
        member(out, "warnings", &routed.warnings)?;
    }
    out.write_all(b"}\n")
}

fn members(out: &mut Out, message: &Message) -> Result<()> {
    member(out, "topic", &message.topic)?;
    written(out, ["key", "keyEncoding"], &message.key)?;
    member(out, "partition", message.partition)?;
    member(out, "timestamp", message.timestamp)?;
    member(out, "headers", Headers(&message.headers))?;
    written(out, ["value", "valueEncoding"], &message.value)?;
    match &message.value {
        Written::Decoded { bytes, .. } => member(out, "valueBytes", BASE64_STANDARD.encode(bytes)),
        _ => Ok(()),
    }
}

fn written(out: &mut Out, [name, encoding_name]: [&str; 2], written: &Written) -> Result<()> {
    let (text, encoding) = written.shown().unzip();
    member(out, name, text)?;
    encoding.flatten().map_or(Ok(()), |encoding| member(out, encoding_name, encoding))
}

fn member(out: &mut Out, name: &str, value: impl Serialize) -> Result<()> {
    [",\"", name, "\":"].iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
    Ok(serde_json::to_writer(out, &value)?)
}

/// An object in the order of the headers.
struct Headers<'a>(&'a [(String, Option<String>)]);

impl Serialize for Headers<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Default)]
pub struct Tally {
    events: usize,
    dead_letters: usize,
    dropped: usize,
    passed: usize,
    failures: usize,
}

impl Tally {
    pub fn count(&mut self, fate: &Fate) {
        *match fate {
            Fate::Event(_) => &mut self.events,
            Fate::DeadLetter(..) => &mut self.dead_letters,
            Fate::Dropped(_) => &mut self.dropped,
            Fate::Pass => &mut self.passed,
            Fate::Failure(_) | Fate::Halt(_) => &mut self.failures,
        } += 1;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", counted(self.events, "message"))?;
        let others = [
            (self.dead_letters, "dead letter"),
            (self.dropped, "dropped record"),
            (self.passed, "unchanged record"),
            (self.failures, "failure"),
        ];
        others
            .iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|(count, it)| write!(out, ", {}", counted(*count, it)))
    }
}
