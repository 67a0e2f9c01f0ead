//! Reads the logs that people have as transcripts. The format is recognised from the content; `docs/logs.md` describes each.

mod bare;
mod claude_desktop;
mod gaps;
mod har;
mod http;
mod inspector;
mod source;
mod sse;
mod time;
mod vscode;

use std::io::BufRead;

use anyhow::{Result, anyhow, bail};

use self::{
    gaps::Gaps,
    source::{Document, Lines},
};
use crate::transcript::{Begin, Entry, read_line};

const FORMATS: &str = r#"this is not a log that `check` reads. It reads:
  - one {"from": "client" or "server", "message": {…}} on each line, and the files of --transcripts
  - bare JSON-RPC messages, one on each line, as `tee` saves them
  - Claude Desktop's mcp.log and mcp-server-NAME.log
  - VS Code's output for an MCP server, at the log level Debug
  - the MCP Inspector's Protocol and Network exports
  - HAR 1.2"#;

/// How many lines may come before the first one that shows the format. A server's stderr can fill many.
const LINES_TO_RECOGNISE: u64 = 10_000;

/// Takes each entry with the number of its line in the file.
pub type Sink<'a> = dyn FnMut(Entry, u64) -> Result<()> + 'a;

/// Gives the entries of the log to `sink`, and returns notices about what it had to leave out.
///
/// `name` is the file's, for messages. A log that shows its transport begins with a copy of `begin` that names it.
pub fn read(input: impl BufRead, name: &str, begin: &Begin, sink: &mut Sink) -> Result<Vec<String>> {
    let mut lines = Lines::new(input, name);
    let Some(format) = recognise(&mut lines)? else { return Ok(Vec::new()) };
    let mut gaps = Gaps::new(sink);
    match format {
        Format::Transcript => return read_transcript(lines, sink),
        Format::Bare => bare::read(lines, &mut gaps)?,
        Format::ClaudeDesktop => claude_desktop::read(lines, &mut gaps)?,
        Format::VsCode => vscode::read(lines, &mut gaps)?,
        Format::Document => read_document(&lines.into_document()?, begin, &mut gaps)?,
    }
    gaps.finish(name)
}

enum Format {
    Transcript,
    Bare,
    ClaudeDesktop,
    VsCode,
    /// The whole file is one JSON value.
    Document,
}

/// Reads up to the first line that shows the format, and leaves that line to be read again. An empty file has no format.
fn recognise(lines: &mut Lines<impl BufRead>) -> Result<Option<Format>> {
    let name = lines.name;
    // What is wrong with the first line, if it was meant to be a transcript's.
    let mut first_mistake: Option<String> = None;
    let mut is_first = true;
    while lines.advance_unchecked()? && lines.number <= LINES_TO_RECOGNISE {
        let line = lines.text();
        if is_first && (source::begins_har(line) || source::begins_document(line) && !bare::recognises(line)) {
            return Ok(Some(Format::Document));
        }
        lines.check_length()?;
        let format = match read_line(line) {
            Ok(_) if is_first => Some(Format::Transcript),
            Ok(_) => bail!(first_mistake.unwrap_or_default()),
            Err(_) if bare::recognises(line) => Some(Format::Bare),
            Err(_) if claude_desktop::recognises(line) => Some(Format::ClaudeDesktop),
            Err(_) if vscode::recognises(line) => Some(Format::VsCode),
            Err(bad) if is_first && bad.resembles_entry => Some(Format::Transcript),
            Err(bad) => {
                first_mistake.get_or_insert_with(|| format!("{name}:{}: {}", lines.number, bad.cause));
                None
            }
        };
        if format.is_some() {
            lines.repeat();
            return Ok(format);
        }
        is_first = false;
    }
    if is_first { Ok(None) } else { Err(unknown_format(name)) }
}

fn unknown_format(name: &str) -> anyhow::Error {
    anyhow!("{name}: {FORMATS}")
}

fn read_transcript(mut lines: Lines<impl BufRead>, sink: &mut Sink) -> Result<Vec<String>> {
    let name = lines.name;
    while lines.advance()? {
        let number = lines.number;
        match read_line(lines.text()) {
            Ok(entry) => sink(entry, number)?,
            Err(bad) if bad.unfinished && !lines.advance()? => {
                return Ok(vec![format!("{name} is cut short in line {number}, which was left out.")]);
            }
            Err(bad) => bail!("{name}:{number}: {}", bad.cause),
        }
    }
    Ok(Vec::new())
}

fn read_document(document: &Document, begin: &Begin, gaps: &mut Gaps) -> Result<()> {
    if let Some(exchanges) = har::exchanges(document)? {
        return http::read(exchanges, begin, gaps);
    }
    match inspector::recognise(document)? {
        Some(inspector::Export::Protocol) => inspector::read_protocol(document, gaps),
        Some(inspector::Export::Network) => http::read(inspector::exchanges(document)?, begin, gaps),
        None => Err(unknown_format(document.name)),
    }
}
