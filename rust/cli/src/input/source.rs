//! Opens a file as UTF-8, or as what its byte order mark says.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// In bytes, unless it is a stream.
    pub length: Option<u64>,
    pub reader: Box<dyn Read>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, length, raw): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".into(), None, Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            let file = File::open(path).with_context(|| format!("{name} cannot be read"))?;
            (name, file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()), Box::new(file))
        };
        let reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw);
        Ok(Self { name, length, reader: Box::new(reader) })
    }
}

/// A file that is read whole.
pub struct TextFile {
    pub name: String,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self> {
        let Source { name, mut reader, .. } = Source::open(path)?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).with_context(|| format!("{name} cannot be read"))?;
        let text = String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            not_utf8(&name, 1 + line_ends(valid))
        })?;
        Ok(Self { name, text })
    }
}

pub fn not_utf8(name: &str, line: usize) -> anyhow::Error {
    anyhow!("{name}:{line}: the text is not UTF-8. Save the file in that encoding")
}

pub fn line_ends(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}
