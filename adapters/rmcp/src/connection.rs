//! One client, and the calls that commands make on it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rmcp::model::*;
use rmcp::service::{
    ClientInitializeError, ClientLifecycleMode, PeerRequestOptions, QuitReason, RunningService,
    serve_client_with_lifecycle_and_ct as serve,
};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{RoleClient, ServiceError};
use serde_json::{Value, json};
use tokio::sync::{Mutex, OnceCell, RwLock};
use tokio_util::sync::CancellationToken;

use crate::application::{Application, Server};
use crate::oauth::OAuth;
use crate::{Failure, MODERN, Reply, client_error, parse};

const AUTHORIZATIONS_PER_CALL: usize = 3;

type Client = RunningService<RoleClient, Arc<Application>>;

/// Why a call failed, with the server's challenge if it asked for authorization.
struct Refusal {
    failure: Failure,
    challenge: Option<String>,
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self { failure, challenge: None }
    }
}

impl From<ServiceError> for Refusal {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::McpError(error) => Failure::Server(error).into(),
            error => Self { challenge: error.auth_challenge().map(str::to_owned), failure: client_error(error) },
        }
    }
}

impl From<ClientInitializeError> for Refusal {
    fn from(error: ClientInitializeError) -> Self {
        Self { challenge: error.auth_challenge().map(str::to_owned), failure: client_error(error) }
    }
}

pub struct Connection {
    pub application: Arc<Application>,
    /// Written by `connect` and `close`, and read for as long as a request is open.
    client: RwLock<Option<Client>>,
    oauth: OnceCell<OAuth>,
    shutdown: CancellationToken,
    /// The commands that `cancel` can name.
    cancellable: Mutex<HashMap<u64, CancellationToken>>,
}

impl Connection {
    pub fn new(command: &Value) -> Result<Self, Failure> {
        Ok(Self {
            application: Arc::new(Application::new(parse(command)?)),
            client: RwLock::default(),
            oauth: OnceCell::new(),
            shutdown: CancellationToken::new(),
            cancellable: Mutex::default(),
        })
    }

    pub async fn connect(&self) -> Reply {
        let mut client = self.client.write().await;
        let setup = &self.application.setup;
        if let (Some(auth), Server::Http { url }) = (&setup.auth, &setup.server) {
            self.oauth.get_or_try_init(|| OAuth::new(url, auth)).await?;
        }
        *client = Some(self.authorizing(|| self.open()).await?);
        Ok(json!({}))
    }

    async fn open(&self) -> Result<Client, Refusal> {
        let setup = &self.application.setup;
        let mode = if setup.auto || setup.revision == MODERN {
            ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::V_2026_07_28], legacy_version: None }
        } else {
            ClientLifecycleMode::Initialize
        };
        let application = self.application.clone();
        let shutdown = self.shutdown.child_token();
        let connected = match &setup.server {
            Server::Stdio { command, args } => {
                let mut server = tokio::process::Command::new(command);
                server.args(args);
                serve(application, TokioChildProcess::new(server).map_err(client_error)?, mode, shutdown).await
            }
            Server::Http { url } => {
                let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str());
                for (name, value) in &setup.headers {
                    let name = name.parse().map_err(client_error)?;
                    config.custom_headers.insert(name, value.parse().map_err(client_error)?);
                }
                if let Some(oauth) = self.oauth.get() {
                    config.auth_header = oauth.enterprise_token.get().cloned();
                    let transport = StreamableHttpClientTransport::with_client(oauth.http_client(), config);
                    serve(application, transport, mode, shutdown).await
                } else {
                    serve(application, StreamableHttpClientTransport::from_config(config), mode, shutdown).await
                }
            }
        };
        Ok(connected?)
    }

    /// Makes a call. Where the server answers with a challenge, authorizes and calls again.
    async fn authorizing<T, F>(&self, call: impl Fn() -> F) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, Refusal>>,
    {
        if let Some(oauth) = self.oauth.get() {
            for _ in 0..AUTHORIZATIONS_PER_CALL {
                let finished_before = oauth.finished();
                match call().await {
                    Err(Refusal { challenge: Some(challenge), .. }) => {
                        self.until_closed(oauth.authorize(&challenge, finished_before)).await??;
                    }
                    other => return other.map_err(|refusal| refusal.failure),
                }
            }
        }
        call().await.map_err(|refusal| refusal.failure)
    }

    pub async fn until_closed<T>(&self, future: impl Future<Output = T>) -> Result<T, Failure> {
        self.shutdown.run_until_cancelled(future).await.ok_or_else(|| client_error("the client was closed"))
    }

    async fn cancellation(&self, command: &Value) -> Result<CancellationToken, Failure> {
        let cancel = CancellationToken::new();
        self.cancellable.lock().await.insert(parse(&command["id"])?, cancel.clone());
        Ok(cancel)
    }

    pub async fn cancel(&self, command: u64) {
        if let Some(cancel) = self.cancellable.lock().await.get(&command) {
            cancel.cancel();
        }
    }

    /// The SDK cancels a request when its future is dropped.
    pub async fn request(&self, command: &Value) -> Reply {
        let cancel = self.cancellation(command).await?;
        let reply = cancel.run_until_cancelled(self.authorizing(|| self.call(command))).await;
        reply.unwrap_or_else(|| Err(client_error("the request was cancelled")))
    }

    /// The SDK asks for progress on every request, so `progress` needs no code.
    async fn call(&self, command: &Value) -> Result<Value, Refusal> {
        let client = self.client.read().await;
        let client = client.as_ref().ok_or_else(|| client_error("the client is not connected"))?;
        let method = command["method"].as_str().unwrap_or_default();
        let params = &command["params"];
        if let Some(limit) = command["timeoutMs"].as_u64() {
            // Only the generic call takes a time limit. It makes no `input_required` round trips.
            let request = parse(&json!({"method": method, "params": params}))?;
            let options = PeerRequestOptions::with_timeout(Duration::from_millis(limit));
            let handle = client.send_request_with_option(request, options).await?;
            return Ok(json!(handle.await_response().await?));
        }
        let all_pages = params.as_object().is_none_or(|params| params.is_empty());
        Ok(match method {
            "tools/list" if all_pages => json!({"tools": client.list_all_tools().await?}),
            "tools/list" => json!(client.list_tools(parse(params)?).await?),
            "tools/call" => json!(client.call_tool(parse(params)?).await?),
            "prompts/list" if all_pages => json!({"prompts": client.list_all_prompts().await?}),
            "prompts/list" => json!(client.list_prompts(parse(params)?).await?),
            "prompts/get" => json!(client.get_prompt(parse(params)?).await?),
            "resources/list" if all_pages => json!({"resources": client.list_all_resources().await?}),
            "resources/list" => json!(client.list_resources(parse(params)?).await?),
            "resources/templates/list" if all_pages => {
                json!({"resourceTemplates": client.list_all_resource_templates().await?})
            }
            "resources/templates/list" => json!(client.list_resource_templates(parse(params)?).await?),
            "resources/read" => json!(client.read_resource(parse(params)?).await?),
            "resources/subscribe" => client.subscribe(parse(params)?).await.map(|()| json!({}))?,
            "resources/unsubscribe" => client.unsubscribe(parse(params)?).await.map(|()| json!({}))?,
            "completion/complete" => json!(client.complete(parse(params)?).await?),
            "logging/setLevel" => client.set_level(parse(params)?).await.map(|()| json!({}))?,
            "skills/list" if all_pages => json!({"skills": client.list_all_skills().await?}),
            "skills/list" => json!(client.list_skills(parse(params)?).await?),
            "skills/get" => json!(client.get_skill(parse(params)?).await?),
            "resources/directory/read" => json!(client.read_resource_directory(parse(params)?).await?),
            _ => return Err(Failure::Unsupported(format!("no call for {method}")).into()),
        })
    }

    pub async fn listen(&self, command: &Value) -> Reply {
        let id = command["id"].as_u64();
        let cancel = self.cancellation(command).await?;
        let client = self.client.read().await;
        let client = client.as_ref().ok_or_else(|| client_error("the client is not connected"))?;
        let opened = cancel.run_until_cancelled(client.listen(parse(&command["notifications"])?)).await;
        let mut subscription =
            opened.ok_or_else(|| client_error("the request was cancelled"))?.map_err(client_error)?;
        let reply = json!({"notifications": subscription.acknowledged()});
        let application = self.application.clone();
        tokio::spawn(async move {
            while let Some(Ok(Some(notification))) = cancel.run_until_cancelled(subscription.next()).await {
                application.receive(id, json!(notification)).await;
            }
            if cancel.is_cancelled()
                && let Err(error) = subscription.cancel().await
            {
                eprintln!("could not cancel the subscription: {error}");
            }
        });
        Ok(reply)
    }

    pub async fn set_roots(&self, roots: Vec<Root>) -> Reply {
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

    pub async fn close(&self) -> Reply {
        self.shutdown.cancel();
        if let Some(mut client) = self.client.write().await.take()
            && let Err(error) | Ok(QuitReason::JoinError(error)) = client.close().await
        {
            return Err(client_error(error));
        }
        Ok(json!({}))
    }
}
