//! A log as numbered lines, or as one JSON document whose parts know their lines.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    decode::{self, Mistake},
    files, limits,
};

/// A line holds one message, in the worst case escaped or in Base64, and the facts about it.
const LINE_BYTES: usize = 2 * limits::MESSAGE_BYTES;

/// The lines that are not blank, one at a time. A line ends with LF, CRLF or CR.
pub struct Lines<'a, R> {
    input: R,
    pub name: &'a str,
    /// Of the current line, from 1.
    pub number: u64,
    /// The current line, with the first byte of its line end.
    line: Vec<u8>,
    repeats: bool,
}

impl<'a, R: BufRead> Lines<'a, R> {
    pub fn new(input: R, name: &'a str) -> Self {
        Lines { input, name, number: 0, line: Vec::new(), repeats: false }
    }

    pub fn text(&self) -> &[u8] {
        // Files that were joined end to end each bring their own byte order mark.
        self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii()
    }

    /// Moves to the next line. False at the end of the input.
    pub fn advance(&mut self) -> Result<bool> {
        let found = self.advance_unchecked()?;
        self.check_length()?;
        Ok(found)
    }

    /// Like [`Lines::advance`], but a line that is too long is read in part and is no error yet.
    pub fn advance_unchecked(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.repeats) {
            return Ok(true);
        }
        loop {
            let follows_return = self.line.ends_with(b"\r");
            self.read_line().with_context(|| format!("cannot read {}", self.name))?;
            if self.line.is_empty() {
                return Ok(false);
            }
            if !(follows_return && self.line == b"\n") {
                self.number += 1;
            }
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
    }

    pub fn check_length(&self) -> Result<()> {
        if self.line.len() > LINE_BYTES {
            bail!("{}:{}: {}", self.name, self.number, limits::too_long("the message on this line"));
        }
        Ok(())
    }

    /// Makes the next [`Lines::advance`] stay on the current line.
    pub fn repeat(&mut self) {
        self.repeats = true;
    }

    fn read_line(&mut self) -> std::io::Result<()> {
        self.line.clear();
        while self.line.len() <= LINE_BYTES {
            let available = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', available);
            let length = end.map_or(available.len(), |end| end + 1);
            self.line.extend_from_slice(&available[..length]);
            self.input.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        Ok(())
    }

    /// The current line and all that follows it.
    pub fn into_document(self) -> Result<Document<'a>> {
        let name = self.name;
        let mut bytes = vec![b'\n'; self.number as usize - 1];
        bytes.extend(self.line);
        let mut rest = self.input.take(limits::DOCUMENT_BYTES as u64);
        rest.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        if bytes.len() > limits::DOCUMENT_BYTES {
            bail!("{name} is longer than the limit of {} MiB for a JSON export", limits::DOCUMENT_BYTES >> 20);
        }
        let text = files::into_text(name, bytes)?;
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Ok(Document { name, text, line_ends })
    }
}

/// Whether a file's first line opens a list of objects, or an object that spans lines.
pub fn begins_document(line: &[u8]) -> bool {
    let rest = line.get(1..).unwrap_or_default().trim_ascii_start();
    match line.first() {
        Some(b'[') => matches!(rest.first(), None | Some(b'{' | b']')),
        Some(b'{') => rest.is_empty(),
        _ => false,
    }
}

/// Whether a file's first line opens a HAR file. That line may be the whole file.
pub fn begins_har(line: &[u8]) -> bool {
    line.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(br#""log""#))
}

pub struct Document<'a> {
    pub name: &'a str,
    text: String,
    /// The offset of each line feed.
    line_ends: Vec<usize>,
}

impl Document<'_> {
    pub fn is_list(&self) -> bool {
        self.text.trim_start().starts_with('[')
    }

    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        decode::from_text(&self.text).map_err(|Mistake { line, column, cause, unfinished }| {
            if unfinished {
                return anyhow!("{}: nothing to judge, since its JSON is cut short in line {line}", self.name);
            }
            anyhow!("{}:{line}:{column}: {cause}", self.name)
        })
    }

    /// Reads a value that was borrowed from this document.
    pub fn parse_part<'a, T: Deserialize<'a>>(&self, part: &'a RawValue) -> Result<T> {
        decode::from_text(part.get()).map_err(|mistake| {
            let line = self.line_of(part) + mistake.line.saturating_sub(1) as u64;
            anyhow!("{}:{line}: {}", self.name, mistake.cause)
        })
    }

    /// The line on which a value that was borrowed from this document begins.
    pub fn line_of(&self, part: &RawValue) -> u64 {
        let offset = part.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.line_ends.partition_point(|end| *end < offset) as u64 + 1
    }
}
