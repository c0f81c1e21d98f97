//! A file of JSON values: one a line, or indented over many. Only the value at hand is in memory.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::json::{Json, Members, Object};
use super::source::{Source, line_ends, not_utf8};

const BUFFER_BYTES: usize = 256 << 10;
const PROGRESS_AFTER: Duration = Duration::from_secs(1);

/// What an array at the top of the file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrays {
    /// A list of documents, as `json_agg` and `mongoexport --jsonArray` print it.
    AreLists,
    AreValues,
}

pub struct Document<'a> {
    /// Where it starts.
    pub line: usize,
    pub json: Json<'a>,
    /// Empty unless it is an object.
    pub members: Members<'a>,
}

pub struct Documents {
    pub name: String,
    reader: BufReader<Box<dyn Read>>,
    /// Whole lines. What stands before `start` is done with.
    text: String,
    start: usize,
    /// The line of `start`.
    line: usize,
    progress: ProgressBar,
    may_show_progress: bool,
}

impl Documents {
    pub fn open(path: &Path) -> Result<Self> {
        let Source { name, length, reader } = Source::open(path)?;
        let template = if length.is_some() { "{wide_bar} {percent}%, {eta} left" } else { "{spinner} {bytes} read" };
        let progress = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template)?)
            .with_finish(ProgressFinish::AndClear);
        let reader = BufReader::with_capacity(BUFFER_BYTES, Box::new(progress.wrap_read(reader)) as Box<dyn Read>);
        let may_show_progress = io::stderr().is_terminal();
        Ok(Self { name, reader, text: String::new(), start: 0, line: 1, progress, may_show_progress })
    }

    /// For a command that prints as it reads. On a terminal its output shows the progress, and a bar would tear it.
    pub fn beside_output(self) -> Self {
        Self { may_show_progress: self.may_show_progress && !io::stdout().is_terminal(), ..self }
    }

    /// An error of `each` gets the file's name and the line.
    pub fn for_each(&mut self, arrays: Arrays, mut each: impl FnMut(Document<'_>) -> Result<()>) -> Result<()> {
        let mut open_list = None;
        while self.start < self.text.len() || self.read_more()? {
            let rest = &self.text[self.start..];
            let length = match rest.as_bytes()[0] {
                b' ' | b'\t' | b'\r' | b'\n' => 1,
                b'[' if arrays == Arrays::AreLists && open_list.is_none() => {
                    open_list = Some(self.line);
                    1
                }
                b',' if open_list.is_some() => 1,
                b']' if open_list.take().is_some() => 1,
                // Where files were joined.
                _ if rest.starts_with('\u{feff}') => '\u{feff}'.len_utf8(),
                _ => match first_value(rest) {
                    Ok((json, members)) => {
                        let document = Document { line: self.line, json, members };
                        each(document).with_context(|| format!("{}:{}", self.name, self.line))?;
                        json.as_written().len()
                    }
                    Err(error) => {
                        ensure!(error.is_eof() && self.read_more()?, self.not_json(&error));
                        continue;
                    }
                },
            };
            self.line += line_ends(&self.text.as_bytes()[self.start..self.start + length]);
            self.start += length;
        }
        self.progress.finish_and_clear();
        ensure!(open_list.is_none(), "{}:{}: this array is never closed", self.name, open_list.unwrap_or_default());
        Ok(())
    }

    /// Doubles what is left, so that a value of many lines is parsed only a few times. False at the end of the file.
    fn read_more(&mut self) -> Result<bool> {
        self.text.drain(..self.start);
        self.start = 0;
        let left = self.text.len();
        while self.text.len() <= 2 * left {
            if self.may_show_progress && self.progress.elapsed() > PROGRESS_AFTER {
                self.progress.set_draw_target(ProgressDrawTarget::stderr());
                self.may_show_progress = false;
            }
            match self.reader.read_line(&mut self.text) {
                Ok(0) => break,
                Ok(_) => {}
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(not_utf8(&self.name, self.line + line_ends(self.text.as_bytes())));
                }
                Err(error) => return Err(error).with_context(|| format!("{} cannot be read", self.name)),
            }
        }
        Ok(self.text.len() > left)
    }

    fn not_json(&self, error: &serde_json::Error) -> anyhow::Error {
        let message = error.to_string();
        let problem = message.split(" at line ").next().unwrap_or_default();
        let place = match (error.line(), error.column()) {
            _ if error.is_eof() => "the file ends within it".into(),
            (2, 0) => "the line ends within a string".into(),
            (1, column) => format!("{problem} at its byte {column}"),
            (line, _) => format!("{problem} in line {}", self.line + line - 1),
        };
        anyhow!("{}:{}: the value that starts here is not JSON: {place}", self.name, self.line)
    }
}

/// Finds the value's end and an object's members in one pass.
fn first_value(text: &str) -> serde_json::Result<(Json<'_>, Members<'_>)> {
    if text.starts_with('{') {
        let mut values = Deserializer::from_str(text).into_iter();
        let members = values.next().transpose()?.map(|Object(members)| members);
        return Ok((Json(&text[..values.byte_offset()]), members.unwrap_or_default()));
    }
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    Ok((Json(&text[..values.byte_offset()]), Vec::new()))
}
