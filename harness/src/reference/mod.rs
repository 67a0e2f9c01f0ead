//! The built-in client: an adapter like any other, around a plain, correct client. It shares no logic with the rules or
//! the script. A fault or a quirk is a small named edit of what the client sends or hears.

mod client;
mod edit;
mod faults;
mod headers;
mod http;
mod quirks;
mod serving;
mod wire;

use std::{collections::HashMap, io::Write, path::Path, rc::Rc};

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

use self::{
    client::Client,
    edit::{Edit, Editor},
};
pub use self::{faults::faults, quirks::quirks};
use crate::{engine::block_on, protocol::Revision, text, transcript::adapter::FEATURES};

/// The command that starts the adapter. `variants` are faults and quirks, with commas between them.
pub fn command(program: &Path, variants: &str) -> Result<Vec<String>, String> {
    let variants: Vec<_> = variants.split(',').filter(|name| !name.is_empty()).map(String::from).collect();
    edits(&variants)?;
    Ok([vec![program.to_string_lossy().into_owned(), "reference-adapter".to_owned()], variants].concat())
}

fn edits(variants: &[String]) -> Result<Vec<Edit>, String> {
    let faults = faults().into_iter().map(|fault| (fault.name, fault.edits));
    let all: Vec<_> = faults.chain(quirks().into_iter().map(|quirk| (quirk.name, quirk.edits))).collect();
    let find = |wanted: &String| {
        let hint = || text::suggestion(wanted, all.iter().map(|(name, _)| *name));
        let found = all.iter().find(|(name, _)| name == wanted).map(|(_, edits)| edits.clone());
        found.ok_or_else(|| {
            format!("the reference client has no fault `{wanted}`{} (`mcp-proctor list --faults` shows them)", hint())
        })
    };
    Ok(variants.iter().map(find).collect::<Result<Vec<_>, _>>()?.concat())
}

/// Speaks the adapter protocol on stdin and stdout.
pub fn serve(variants: &[String]) -> Result<()> {
    let edits: Rc<[Edit]> = edits(variants).map_err(|cause| anyhow!(cause))?.into();
    block_on(async {
        let (mut lines, mut clients) =
            (BufReader::new(tokio::io::stdin()).lines(), HashMap::<String, Rc<Client>>::new());
        while let Some(line) = lines.next_line().await? {
            let mut command: Value = serde_json::from_str(&line)?;
            let name = command["client"].as_str().unwrap_or_default().to_owned();
            if command["op"] == "connect" {
                clients.insert(name.clone(), Client::new(Editor::new(edits.clone(), command.clone())));
            }
            let client = if command["op"] == "close" { clients.remove(&name) } else { clients.get(&name).cloned() };
            client.iter().for_each(|client| client.editor.obeys(&mut command));
            tokio::task::spawn_local(async move {
                let mut reply = match &client {
                    Some(client) => obey(client, &command).await,
                    None => hello(),
                };
                client.iter().for_each(|client| client.editor.returns(&mut reply));
                if !reply.is_null() {
                    reply["id"] = command["id"].clone();
                    let _ = writeln!(std::io::stdout(), "{reply}");
                }
            });
        }
        Ok(())
    })
}

fn hello() -> Value {
    json!({"ok": {
        "name": "reference", "version": env!("CARGO_PKG_VERSION"), "revisions": Revision::ALL, "transports": ["stdio", "http", "sse"],
        "features": FEATURES, "parallel": 32, "rootsInput": "uri", "notifies": "library",
    }})
}

async fn obey(client: &Rc<Client>, command: &Value) -> Value {
    let outcome = match command["op"].as_str().unwrap_or_default() {
        "connect" => client.connect(command).await,
        "request" => client.request(command).await,
        "set_roots" => client.set_roots(&command["roots"]).await,
        "break_roots" => Ok(client.break_roots()),
        "cancel" => Ok(client.cancel(&command["request"])),
        "close" => client.close().await,
        _ => return json!({"error": {"kind": "unsupported", "message": "unknown op"}}),
    };
    outcome.map_or_else(
        |failure| json!({"error": {"kind": "client", "message": failure.message}}),
        |result| json!({"ok": result}),
    )
}
