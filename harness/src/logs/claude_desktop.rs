//! Claude Desktop's logs: `TIME [SERVER] [LEVEL] TEXT` in a server's own file, and `TIME [LEVEL] [SERVER] TEXT` in `mcp.log`.

use std::{collections::HashMap, io::BufRead};

use anyhow::{Result, bail};

use super::{
    gaps::{Gaps, Place},
    source::Lines,
    time,
};
use crate::protocol::Side;

const LEVELS: [&str; 4] = ["info", "warn", "error", "debug"];

struct Line<'a> {
    ms: u64,
    server: &'a str,
    text: &'a str,
}

/// Lines of any other form are the server's stderr.
fn parse(line: &str) -> Option<Line<'_>> {
    let (timestamp, rest) = line.split_once(" [")?;
    if !timestamp.ends_with('Z') {
        return None;
    }
    let ms = time::parse(timestamp)?;
    let (first, after_first) = rest.split_once("] [")?;
    if LEVELS.contains(&first) {
        // A server's name may hold brackets itself.
        let end = after_first.find("] Message from ").or_else(|| after_first.rfind("] "))?;
        return Some(Line { ms, server: &after_first[..end], text: &after_first[end + 2..] });
    }
    let splits = LEVELS.iter().filter_map(|level| rest.split_once(&format!("] [{level}] ")));
    let (server, text) = splits.min_by_key(|(server, _)| server.len())?;
    Some(Line { ms, server, text })
}

pub fn recognises(line: &[u8]) -> bool {
    parse(&String::from_utf8_lossy(line)).is_some()
}

pub fn read(mut lines: Lines<impl BufRead>, gaps: &mut Gaps) -> Result<()> {
    let mut servers = HashMap::new();
    let mut has_summaries = false;
    while lines.advance()? {
        let is_utf8 = str::from_utf8(lines.text()).is_ok();
        let whole = String::from_utf8_lossy(lines.text());
        let Some(Line { ms, server, text }) = parse(&whole) else { continue };
        let next_number = servers.len();
        let connection = *servers.entry(server.to_owned()).or_insert(next_number);
        let place = Place { line: lines.number, ms: Some(ms), connection };
        let (from, message) = match text.split_once(": ") {
            Some(("Message from client", message)) => (Side::Client, message),
            Some(("Message from server", message)) => (Side::Server, message),
            _ => continue,
        };
        has_summaries |= message.starts_with("method=") || message.starts_with("id=");
        let message = message.strip_suffix(" { metadata: undefined }").unwrap_or(message);
        // What is left of a long message can still be JSON, if the cut lies within one string.
        if is_utf8 && !message.contains(" chars truncated]") {
            gaps.logged_message(place, from, message.as_bytes())?;
        } else {
            gaps.unreadable(place, from, message.as_bytes());
        }
    }
    if has_summaries && !gaps.has_client_message() {
        bail!(
            "{}: this version of Claude Desktop logs no message bodies, so there is nothing to judge. Put `mcp-proctor \
             tap --html REPORT --` in front of the server's command in its configuration instead",
            lines.name
        );
    }
    Ok(())
}
