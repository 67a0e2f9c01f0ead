//! An mcp-proctor adapter for rmcp, the MCP Rust SDK.
//!
//! It reads one command per line on stdin, calls the SDK, and writes one reply per line on stdout.

#![expect(deprecated, reason = "roots and sampling are deprecated as of 2026-07-28")]

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rmcp::model::*;
use rmcp::service::{
    ClientLifecycleMode, PeerRequestOptions, QuitReason, RequestContext, RunningService,
    serve_client_with_lifecycle_and_ct as serve,
};
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{ClientHandler, RoleClient};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::sync::{Mutex, RwLock};
use tokio_util::sync::CancellationToken;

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
        ],
        "parallel": 32,
        "rootsInput": "uri",
        "notifies": "application",
    })
}

/// An error reply, by whose error it is.
#[derive(Serialize)]
#[serde(tag = "kind", content = "message", rename_all = "lowercase")]
enum Failure {
    Client(String),
    Unsupported(String),
    Adapter(String),
}

type Reply = Result<Value, Failure>;

fn client_error(error: impl ToString) -> Failure {
    Failure::Client(error.to_string())
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T, Failure> {
    T::deserialize(value).map_err(|error| Failure::Adapter(error.to_string()))
}

/// The fields of a `connect` command.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Setup {
    revision: String,
    server: Server,
    #[serde(default)]
    auto: bool,
    #[serde(default)]
    list_changed: bool,
    sampling: Option<Sampling>,
    elicitation: Option<Elicitation>,
}

#[derive(Deserialize)]
#[serde(tag = "transport", rename_all = "lowercase")]
enum Server {
    Stdio { command: String, args: Vec<String> },
    Http { url: String },
}

#[derive(Deserialize)]
struct Sampling {
    answer: String,
    #[serde(default)]
    result: Value,
    #[serde(default)]
    tools: bool,
}

#[derive(Deserialize)]
struct Elicitation {
    modes: Vec<String>,
    action: ElicitationAction,
    content: Option<Value>,
}

/// The application's callbacks. Where it has none, `()` supplies the SDK's default.
struct Application {
    setup: Setup,
    capabilities: ClientCapabilities,
    roots: Mutex<Result<Vec<Root>, ErrorData>>,
}

impl ClientHandler for Application {
    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(self.capabilities.clone(), Implementation::from_build_env())
    }

    async fn list_roots(&self, context: RequestContext<RoleClient>) -> Result<ListRootsResult, ErrorData> {
        if self.capabilities.roots.is_none() {
            return ().list_roots(context).await;
        }
        self.roots.lock().await.clone().map(ListRootsResult::new)
    }

    async fn create_message(
        &self,
        params: CreateMessageRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<CreateMessageResult, ErrorData> {
        let Some(sampling) = &self.setup.sampling else {
            return ().create_message(params, context).await;
        };
        match sampling.answer.as_str() {
            "reject" => Err(ErrorData::new(ErrorCode(-1), "User rejected sampling request", None)),
            "fail" => Err(ErrorData::internal_error("the sampling callback failed", None)),
            _ => CreateMessageResult::deserialize(&sampling.result)
                .map_err(|error| ErrorData::internal_error(error.to_string(), None)),
        }
    }

    async fn create_elicitation(
        &self,
        params: ElicitRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let Some(answer) = &self.setup.elicitation else {
            return ().create_elicitation(params, context).await;
        };
        let mut result = ElicitResult::new(answer.action.clone());
        if answer.action == ElicitationAction::Accept
            && matches!(params, ElicitRequestParams::FormElicitationParams { .. })
        {
            result.content = answer.content.clone();
        }
        Ok(result)
    }
}

/// One client, and the application around it.
struct Connection {
    application: Arc<Application>,
    /// Written by `connect` and `close`, and read for as long as a request is open.
    client: RwLock<Option<RunningService<RoleClient, Arc<Application>>>>,
    shutdown: CancellationToken,
    requests: Mutex<HashMap<u64, CancellationToken>>,
}

impl Connection {
    fn new(command: &Value) -> Result<Self, Failure> {
        let setup: Setup = parse(command)?;
        let roots: Option<Vec<Root>> = parse(&command["roots"])?;
        let mut capabilities = ClientCapabilities::default();
        if roots.is_some() {
            capabilities.roots.get_or_insert_default().list_changed = setup.list_changed.then_some(true);
        }
        if let Some(sampling) = &setup.sampling {
            capabilities.sampling.get_or_insert_default().tools = sampling.tools.then(Default::default);
        }
        if let Some(Elicitation { modes, .. }) = &setup.elicitation {
            let elicitation = capabilities.elicitation.get_or_insert_default();
            elicitation.form = modes.iter().any(|mode| mode == "form").then(Default::default);
            elicitation.url = modes.iter().any(|mode| mode == "url").then(Default::default);
        }
        let roots = Mutex::new(Ok(roots.unwrap_or_default()));
        Ok(Self {
            application: Arc::new(Application { setup, capabilities, roots }),
            client: RwLock::default(),
            shutdown: CancellationToken::new(),
            requests: Mutex::default(),
        })
    }

    async fn connect(&self) -> Reply {
        let mut client = self.client.write().await;
        let setup = &self.application.setup;
        let mode = if setup.auto || setup.revision == MODERN {
            ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::V_2026_07_28], legacy_version: None }
        } else {
            ClientLifecycleMode::Initialize
        };
        let (application, shutdown) = (self.application.clone(), self.shutdown.clone());
        let connected = match &setup.server {
            Server::Stdio { command, args } => {
                let mut server = tokio::process::Command::new(command);
                server.args(args);
                serve(application, TokioChildProcess::new(server).map_err(client_error)?, mode, shutdown).await
            }
            Server::Http { url } => {
                serve(application, StreamableHttpClientTransport::from_uri(url.as_str()), mode, shutdown).await
            }
        };
        *client = Some(connected.map_err(client_error)?);
        Ok(json!({}))
    }

    /// The SDK cancels a request when its future is dropped.
    async fn request(&self, command: &Value) -> Reply {
        let cancel = CancellationToken::new();
        self.requests.lock().await.insert(parse(&command["id"])?, cancel.clone());
        let reply = cancel.run_until_cancelled(self.call(command)).await;
        reply.unwrap_or_else(|| Err(client_error("the request was cancelled")))
    }

    /// The SDK asks for progress on every request, so `progress` needs no code.
    async fn call(&self, command: &Value) -> Reply {
        let client = self.client.read().await;
        let client = client.as_ref().ok_or_else(|| client_error("the client is not connected"))?;
        let (method, params) = (command["method"].as_str().unwrap_or_default(), &command["params"]);
        let result = match (method, command["timeoutMs"].as_u64()) {
            // Only the generic call takes a time limit. It makes no `input_required` round trips.
            (_, Some(limit)) => {
                let request = parse(&json!({"method": method, "params": params}))?;
                let options = PeerRequestOptions::with_timeout(Duration::from_millis(limit));
                let handle = client.send_request_with_option(request, options).await.map_err(client_error)?;
                handle.await_response().await.map(|result| json!(result))
            }
            ("tools/list", _) => client.list_tools(parse(params)?).await.map(|result| json!(result)),
            ("tools/call", _) => client.call_tool(parse(params)?).await.map(|result| json!(result)),
            ("prompts/get", _) => client.get_prompt(parse(params)?).await.map(|result| json!(result)),
            ("resources/read", _) => client.read_resource(parse(params)?).await.map(|result| json!(result)),
            _ => return Err(Failure::Unsupported(format!("no call for {method}"))),
        };
        result.map_err(client_error)
    }

    async fn set_roots(&self, roots: Vec<Root>) -> Reply {
        if let Ok(current) = &mut *self.application.roots.lock().await {
            *current = roots;
        }
        let setup = &self.application.setup;
        if setup.list_changed
            && setup.revision != MODERN
            && let Ok(client) = self.client.try_read()
            && let Some(client) = &*client
        {
            client.notify_roots_list_changed().await.map_err(client_error)?;
        }
        Ok(json!({}))
    }

    async fn close(&self) -> Reply {
        self.shutdown.cancel();
        if let Some(mut client) = self.client.write().await.take()
            && let Err(error) | Ok(QuitReason::JoinError(error)) = client.close().await
        {
            return Err(client_error(error));
        }
        Ok(json!({}))
    }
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
        "set_roots" => connection().await?.set_roots(parse(&command["roots"])?).await,
        "break_roots" => {
            let error = ErrorData::internal_error("the roots callback failed", None);
            *connection().await?.application.roots.lock().await = Err(error);
            Ok(json!({}))
        }
        "cancel" => {
            if let Some(cancel) = connection().await?.requests.lock().await.get(&parse(&command["request"])?) {
                cancel.cancel();
            }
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
                Err(error) => println!("{}", json!({"id": id, "error": error})),
            }
        });
    }
    // Let the replies that are ready be written.
    tokio::task::yield_now().await;
    Ok(())
}
