//! VS Code's output channel for one MCP server: `DATE TIME [LEVEL] [editor -> server] MESSAGE`.

use std::io::BufRead;

use anyhow::{Result, bail};

use super::{
    gaps::{Gaps, Place},
    source::Lines,
    time,
};
use crate::protocol::Side;

/// The time of a line, and what follows its level.
fn parse(line: &[u8]) -> Option<(u64, &[u8])> {
    let end = memchr::memmem::find(line, b"] ")?;
    let (timestamp, level) = str::from_utf8(&line[..end]).ok()?.split_once(" [")?;
    if !timestamp.contains(' ') || !matches!(level, "trace" | "debug" | "info" | "warning" | "error") {
        return None;
    }
    Some((time::parse(timestamp)?, &line[end + 2..]))
}

pub fn recognises(line: &[u8]) -> bool {
    // Many programs begin their lines with a time and a level.
    let openings: [&[u8]; 4] = [b"Starting server ", b"Connection state: ", b"[editor -> ", b"[server -> "];
    parse(line).is_some_and(|(_, text)| openings.iter().any(|opening| text.starts_with(opening)))
}

pub fn read(mut lines: Lines<impl BufRead>, gaps: &mut Gaps) -> Result<()> {
    while lines.advance()? {
        let Some((ms, text)) = parse(lines.text()) else { continue };
        let place = Place { line: lines.number, ms: Some(ms), connection: 0 };
        if let Some(message) = text.strip_prefix(b"[editor -> server] ") {
            gaps.logged_message(place, Side::Client, message)?;
        } else if let Some(message) = text.strip_prefix(b"[server -> editor] ") {
            gaps.logged_message(place, Side::Server, message)?;
        } else if text.starts_with(b"Starting server ") {
            // The log level may have been raised only after this connection's handshake.
            gaps.reconnect(0);
        }
    }
    if !gaps.has_client_message() {
        bail!(
            "{}: nothing to judge, since VS Code logs messages only at the level Debug. Choose it with the command \
             `Developer: Set Log Level`, and restart the server",
            lines.name
        );
    }
    Ok(())
}
