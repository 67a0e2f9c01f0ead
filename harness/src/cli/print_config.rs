//! `serve --print-config`: this server as an entry of a host's MCP configuration.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Value, json};

use super::args::Serve;
use crate::protocol::Transport;

#[derive(Args)]
pub struct PrintConfig {
    /// Print the snippet for the host's MCP configuration, and exit
    #[arg(long)]
    print_config: bool,
}

/// The text to print instead of serving, if the user asked for it.
pub fn requested(args: &Serve) -> Result<Option<String>> {
    if !args.print_config.print_config {
        return Ok(None);
    }
    let entry = entry(args)?;
    if args.transport != Transport::Stdio {
        let _ = writeln!(
            io::stderr(),
            "A host does not start an HTTP server: run this command yourself, without --print-config."
        );
    }
    Ok(Some(snippet(entry)))
}

/// The configuration of a server that is listening on `port`.
pub fn for_port(transport: Transport, port: u16) -> String {
    snippet(http_entry(transport, port))
}

fn snippet(entry: Value) -> String {
    format!("{:#}\n", json!({"mcpServers": {"proctor": entry}}))
}

fn http_entry(transport: Transport, port: u16) -> Value {
    json!({"type": transport, "url": format!("http://127.0.0.1:{port}/{}", if transport == Transport::Sse { "sse" } else { "mcp" })})
}

/// This command as a host's configuration has it. A host starts its servers in any directory, so paths are absolute.
fn entry(args: &Serve) -> Result<Value> {
    if args.transport != Transport::Stdio {
        return Ok(http_entry(
            args.transport,
            args.port
                .filter(|port| *port != 0)
                .context("--print-config needs --port, since the URL must be known in advance")?,
        ));
    }
    let judging = &args.judging;
    let others = [&judging.baseline, &judging.schema_dir, &args.live.transcripts].into_iter().flatten();
    let listed = others.chain(&judging.allow_roots).chain(&args.cases.directories).map(|path| path.as_path());
    let paths: Vec<_> = judging.outputs.paths().chain(listed).collect();
    let absolute = |word: &str| match paths.contains(&Path::new(word)) {
        true => std::path::absolute(word).map_or(word.to_owned(), |path| path.to_string_lossy().into_owned()),
        false => word.to_owned(),
    };
    let word = |word: String| match word.split_once('=').filter(|_| word.starts_with("--")) {
        Some((option, value)) => format!("{option}={}", absolute(value)),
        None => absolute(&word),
    };
    let words: Vec<_> = std::env::args().skip(2).filter(|word| word != "--print-config").map(word).collect();
    Ok(json!({"command": std::env::current_exe()?, "args": ([vec!["serve".to_owned()], words].concat())}))
}
