//! The application around one client: its answers to the server, and what it has received.

use std::collections::HashMap;

use rmcp::model::*;
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ClientHandler, RoleClient};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, Notify, watch};

use crate::oauth::Auth;

/// The fields of a `connect` command.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub revision: String,
    pub server: Server,
    #[serde(default)]
    pub headers: HashMap<String, String>,
    pub auth: Option<Auth>,
    #[serde(default)]
    pub auto: bool,
    #[serde(default)]
    pub list_changed: bool,
    roots: Option<Vec<Root>>,
    sampling: Option<Sampling>,
    elicitation: Option<Elicitation>,
}

#[derive(Deserialize)]
#[serde(tag = "transport", rename_all = "lowercase")]
pub enum Server {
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
pub struct Application {
    pub setup: Setup,
    capabilities: ClientCapabilities,
    pub roots: Mutex<Result<Vec<Root>, ErrorData>>,
    pub is_held: watch::Sender<bool>,
    /// Notifications and requests, each with the id of the `listen` command that it came through, if any.
    received: Mutex<Vec<(Option<u64>, Value)>>,
    arrival: Notify,
}

impl Application {
    pub fn new(setup: Setup) -> Self {
        let mut capabilities = ClientCapabilities::default();
        if setup.roots.is_some() {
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
        if let Some(extension) = setup.auth.as_ref().and_then(Auth::extension) {
            capabilities.extensions.get_or_insert_default().insert(extension.to_owned(), JsonObject::new());
        }
        let roots = Mutex::new(Ok(setup.roots.clone().unwrap_or_default()));
        Self {
            setup,
            capabilities,
            roots,
            is_held: watch::Sender::new(false),
            received: Mutex::default(),
            arrival: Notify::new(),
        }
    }

    pub async fn receive(&self, subscription: Option<u64>, notification: Value) {
        self.received.lock().await.push((subscription, notification));
        self.arrival.notify_waiters();
    }

    /// Begins a callback for a request of the server's, and ends when it may answer.
    async fn callback(&self, method: &str, params: Value, context: &RequestContext<RoleClient>) {
        self.receive(None, json!({"method": method, "params": params})).await;
        let mut is_held = self.is_held.subscribe();
        let released = async { is_held.wait_for(|is_held| !is_held).await.is_ok() };
        if context.ct.run_until_cancelled(released).await.is_none() {
            self.receive(None, json!({"method": "notifications/cancelled"})).await;
        }
    }

    pub async fn next_received(&self, method: &Value, subscription: Option<u64>) -> Value {
        loop {
            let arrival = self.arrival.notified();
            let mut received = self.received.lock().await;
            let found = received.iter().position(|(through, notification)| {
                notification["method"] == *method && (subscription.is_none() || subscription == *through)
            });
            if let Some(index) = found {
                return received.remove(index).1;
            }
            drop(received);
            arrival.await;
        }
    }
}

impl ClientHandler for Application {
    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(self.capabilities.clone(), Implementation::from_build_env())
    }

    async fn list_roots(&self, context: RequestContext<RoleClient>) -> Result<ListRootsResult, ErrorData> {
        if self.capabilities.roots.is_none() {
            return ().list_roots(context).await;
        }
        self.callback("roots/list", json!({}), &context).await;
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
        self.callback("sampling/createMessage", json!(params), &context).await;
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
        self.callback("elicitation/create", json!(params), &context).await;
        let mut result = ElicitResult::new(answer.action.clone());
        if answer.action == ElicitationAction::Accept
            && matches!(params, ElicitRequestParams::FormElicitationParams { .. })
        {
            result.content = answer.content.clone();
        }
        Ok(result)
    }

    async fn on_progress(&self, params: ProgressNotificationParam, _: NotificationContext<RoleClient>) {
        self.receive(None, json!({"method": "notifications/progress", "params": params})).await;
    }

    async fn on_logging_message(&self, params: LoggingMessageNotificationParam, _: NotificationContext<RoleClient>) {
        self.receive(None, json!({"method": "notifications/message", "params": params})).await;
    }

    async fn on_resource_updated(&self, params: ResourceUpdatedNotificationParam, _: NotificationContext<RoleClient>) {
        self.receive(None, json!({"method": "notifications/resources/updated", "params": params})).await;
    }

    async fn on_resource_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.receive(None, json!({"method": "notifications/resources/list_changed"})).await;
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.receive(None, json!({"method": "notifications/tools/list_changed"})).await;
    }

    async fn on_prompt_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.receive(None, json!({"method": "notifications/prompts/list_changed"})).await;
    }
}
