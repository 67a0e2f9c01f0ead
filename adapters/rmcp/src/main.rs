//! An mcp-proctor adapter for rmcp, the MCP Rust SDK.
//!
//! It reads one command per line on stdin, calls the SDK, and writes one reply per line on stdout.

#![expect(deprecated, reason = "roots and sampling are deprecated as of 2026-07-28")]

mod application;
mod connection;
mod oauth;

use std::collections::HashMap;
use std::sync::Arc;

use rmcp::model::{ErrorData, Implementation};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::sync::Mutex;

use connection::Connection;

const MODERN: &str = "2026-07-28";

fn hello() -> Value {
    let library = Implementation::from_build_env();
    json!({
        "name": library.name,
        "version": library.version,
        "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", MODERN],
        "transports": ["stdio", "http"],
        "features": [
            "roots", "roots.change", "roots.break", "sampling", "sampling.tools", "elicitation", "elicitation.url",
            "cancel", "timeout", "progress", "versions.auto",
            "headers", "notifications", "subscriptions", "subscriptions.routing", "errors", "callbacks", "skills",
            "auth", "auth.state", "auth.client", "auth.metadataUrl", "auth.clientCredentials", "auth.enterprise",
        ],
        "parallel": 32,
        "rootsInput": "uri",
        "notifies": "application",
    })
}

/// An error reply, by whose error it is.
enum Failure {
    Client(String),
    /// The SDK has handed over the server's JSON-RPC error.
    Server(ErrorData),
    Unsupported(String),
    Adapter(String),
}

impl Failure {
    fn to_json(&self) -> Value {
        match self {
            Failure::Client(message) => json!({"kind": "client", "message": message, "details": {}}),
            Failure::Server(ErrorData { code, message, data }) => {
                json!({"kind": "client", "message": message, "code": code, "data": data, "details": {}})
            }
            Failure::Unsupported(message) => json!({"kind": "unsupported", "message": message}),
            Failure::Adapter(message) => json!({"kind": "adapter", "message": message}),
        }
    }
}

type Reply = Result<Value, Failure>;

fn client_error(error: impl ToString) -> Failure {
    Failure::Client(error.to_string())
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Failure> {
    T::deserialize(value).map_err(|error| Failure::Adapter(error.to_string()))
}

type Connections = Arc<Mutex<HashMap<String, Arc<Connection>>>>;

async fn run(connections: Connections, command: Value) -> Reply {
    let name = command["client"].as_str().unwrap_or_default();
    let connection = async || {
        let found = connections.lock().await.get(name).cloned();
        found.ok_or_else(|| Failure::Adapter(format!("no client named {name}")))
    };
    match command["op"].as_str().unwrap_or_default() {
        "hello" => Ok(hello()),
        "connect" => {
            let connection = Arc::new(Connection::new(&command)?);
            connections.lock().await.insert(name.to_owned(), connection.clone());
            connection.connect().await
        }
        "request" => connection().await?.request(&command).await,
        "listen" => connection().await?.listen(&command).await,
        "notification" | "callback" => {
            let connection = connection().await?;
            let next = connection.application.next_received(&command["method"], command["subscription"].as_u64());
            connection.until_closed(next).await
        }
        op @ ("hold_callbacks" | "release_callbacks") => {
            connection().await?.application.is_held.send_replace(op == "hold_callbacks");
            Ok(json!({}))
        }
        "set_roots" => connection().await?.set_roots(parse(&command["roots"])?).await,
        "break_roots" => {
            let error = ErrorData::internal_error("the roots callback failed", None);
            *connection().await?.application.roots.lock().await = Err(error);
            Ok(json!({}))
        }
        "cancel" => {
            connection().await?.cancel(parse(&command["request"])?).await;
            Ok(json!({}))
        }
        "close" => {
            let reply = connection().await?.close().await;
            connections.lock().await.remove(name);
            reply
        }
        op => Err(Failure::Unsupported(format!("unknown op {op}"))),
    }
}

// On one thread, commands start in the order in which they were read.
#[tokio::main(flavor = "current_thread")]
async fn main() -> std::io::Result<()> {
    let connections = Connections::default();
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    while let Some(line) = lines.next_line().await? {
        let command: Value = serde_json::from_str(&line)?;
        let id = command["id"].clone();
        let task = tokio::spawn(run(connections.clone(), command));
        tokio::spawn(async move {
            match task.await.unwrap_or_else(|panic| Err(client_error(panic))) {
                Ok(result) => println!("{}", json!({"id": id, "ok": result})),
                Err(error) => println!("{}", json!({"id": id, "error": error.to_json()})),
            }
        });
    }
    // Let the replies that are ready be written.
    tokio::task::yield_now().await;
    Ok(())
}
