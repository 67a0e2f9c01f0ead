//! The messages of the adapter protocol, version 1. `docs/adapters.md` explains them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::protocol::{Revision, extension::Extension};

pub const PROTOCOL: u32 = 1;

macro_rules! features {
    ($($variant:ident = $name:literal,)*) => {
        /// Something that an adapter may list as a thing that it can do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($variant),* }

        impl Feature {
            pub const ALL: &[Feature] = &[$(Feature::$variant),*];
        }

        /// The name of every feature.
        pub const FEATURES: [&str; [$($name),*].len()] = [$($name),*];
    };
}

features! {
    Roots = "roots",
    RootsChange = "roots.change",
    RootsBreak = "roots.break",
    Sampling = "sampling",
    SamplingTools = "sampling.tools",
    Elicitation = "elicitation",
    ElicitationUrl = "elicitation.url",
    ElicitationDefaults = "elicitation.defaults",
    Cancel = "cancel",
    Timeout = "timeout",
    TimeoutConnect = "timeout.connect",
    Progress = "progress",
    VersionsAuto = "versions.auto",
    TransportsAuto = "transports.auto",
    Headers = "headers",
    Notifications = "notifications",
    Subscriptions = "subscriptions",
    SubscriptionsRouting = "subscriptions.routing",
    Tasks = "tasks",
    TasksReceiver = "tasks.receiver",
    Auth = "auth",
    AuthState = "auth.state",
    AuthClient = "auth.client",
    AuthMetadataUrl = "auth.metadataUrl",
    AuthClientCredentials = "auth.clientCredentials",
    AuthPrivateKey = "auth.privateKey",
    AuthEnterprise = "auth.enterprise",
    AuthWorkload = "auth.workload",
    AuthDpop = "auth.dpop",
    Model = "model",
    ModelPrompts = "model.prompts",
    Proxy = "proxy",
    Restart = "restart",
    Errors = "errors",
    Callbacks = "callbacks",
    Environment = "environment",
    Skills = "skills",
    SkillsRead = "skills.read",
    Events = "events",
    Apps = "apps",
}

impl Feature {
    pub fn name(self) -> &'static str {
        FEATURES[self as usize]
    }

    pub fn of(extension: Extension) -> Feature {
        match extension {
            Extension::Skills => Feature::Skills,
            Extension::Events => Feature::Events,
            Extension::Apps => Feature::Apps,
        }
    }
}

/// A line on the adapter's stdin.
#[derive(Serialize, JsonSchema)]
pub struct CommandLine<'a> {
    pub id: u64,
    #[serde(flatten)]
    pub command: &'a Command,
    /// The client that it is for. Only `hello` has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<&'a str>,
}

/// A line on the adapter's stdout.
#[derive(Deserialize, JsonSchema)]
pub struct ReplyLine {
    pub id: u64,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Command {
    Hello {
        protocol: u32,
    },
    Connect(Box<Connect>),
    Request(Request),
    SetRoots {
        roots: Vec<Root>,
    },
    BreakRoots,
    Cancel {
        request: u64,
    },
    Notification {
        method: String,
        /// The id of the `listen` command whose subscription the notification was handed to.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        subscription: Option<u64>,
    },
    Listen {
        notifications: serde_json::Map<String, Value>,
    },
    FinishTasks,
    /// From now on the application's callbacks wait before they answer.
    HoldCallbacks,
    ReleaseCallbacks,
    /// Takes the oldest request with this method that a callback was given.
    Callback {
        method: String,
    },
    /// Closes the client, and connects a new one that has the same setup and the same store.
    Restart,
    /// Waits for the model to end its turn, and then prompts it again.
    NextPrompt,
    /// Loads the skill with this URI, or reads the file at `path` in a skill that has been loaded.
    ReadSkill {
        uri: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        path: Option<String>,
    },
    Subscribe(Subscription),
    /// Takes the oldest event that the `subscribe` command with this id has delivered.
    Event {
        subscription: u64,
    },
    /// Lists the tools, and sorts them into those for the model and those for an app's page.
    SplitTools,
    Use(OptionUse),
    Close,
}

/// Values by the names of the library's options. The harness passes them on without knowing what they mean.
pub type Options = BTreeMap<String, Value>;

/// A call that belongs to one of the adapter's options.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OptionUse {
    pub option: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub with: Value,
}

/// The events that the application wants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Subscription {
    /// That of the event type.
    pub name: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub arguments: Value,
    /// One that the application has stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Connect {
    pub revision: Revision,
    pub server: Server,
    pub roots: Option<Vec<Root>>,
    pub list_changed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sampling: Option<Sampling>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elicitation: Option<Elicitation>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub auto: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u64>,
    /// The base URL of a model, which is to use the server's tools.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub auth: Option<super::auth::Auth>,
    /// The application's own HTTP headers for this server.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headers: BTreeMap<String, String>,
    /// The application listens for the server's notifications.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub notifications: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tasks: Option<Tasks>,
    /// The client is a proxy, and replies are to say all that the application behind it was told.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proxy: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub environment: Option<Environment>,
    /// Those that the application turns on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extensions: Vec<Extension>,
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    pub options: Options,
}

/// What the application wants its stdio server to be started with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Environment {
    /// In addition to those that the client passes on by itself.
    pub variables: BTreeMap<String, String>,
    pub directory: String,
}

/// The application turns on the client's tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tasks {
    /// The client also runs the server's requests as tasks.
    pub receiver: bool,
}

/// Where the client finds the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "transport", rename_all = "lowercase")]
pub enum Server {
    Stdio { command: String, args: Vec<String> },
    Http { url: String },
    Sse { url: String },
    Auto { url: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Root {
    pub uri: String,
    /// A deliberately bad root has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// What the application's sampling callback does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sampling {
    pub answer: SamplingAnswer,
    pub result: Value,
    pub tools: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SamplingAnswer {
    Accept,
    Reject,
    Fail,
}

impl Default for Sampling {
    fn default() -> Self {
        let content = serde_json::json!({"type": "text", "text": "Paris"});
        let result = serde_json::json!({"role": "assistant", "content": content, "model": "test-model"});
        Sampling { answer: SamplingAnswer::Accept, result, tools: false }
    }
}

/// What the application's elicitation callback does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Elicitation {
    pub modes: Vec<ElicitationMode>,
    pub action: ElicitationAction,
    pub content: serde_json::Map<String, Value>,
    pub defaults: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ElicitationMode {
    Form,
    Url,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ElicitationAction {
    Accept,
    Decline,
    Cancel,
}

impl Default for Elicitation {
    fn default() -> Self {
        let content = [("colour".to_owned(), "green".into())].into_iter().collect();
        Elicitation { modes: vec![ElicitationMode::Form], action: ElicitationAction::Accept, content, defaults: false }
    }
}

/// A request for the client to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Request {
    pub method: String,
    /// In a case, these default to a call of the server's own tool, prompt or resource.
    pub params: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub progress: bool,
    /// Runs the tool as a task where the server allows it, and follows the task to its end.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub task: bool,
    /// Those of the adapter's options that hold for this request alone.
    #[serde(skip_serializing_if = "Options::is_empty")]
    pub options: Options,
}

impl Default for Request {
    fn default() -> Self {
        Request {
            method: "tools/call".to_owned(),
            params: Value::Null,
            timeout_ms: None,
            progress: false,
            task: false,
            options: Options::new(),
        }
    }
}

impl Request {
    /// Whether it is a `tools/call` with no time limit, progress, task or option.
    pub fn is_plain_call(&self) -> bool {
        *self == Request { params: self.params.clone(), ..Request::default() }
    }

    /// The message that it should put on the wire, without its envelope.
    pub fn as_message(&self) -> Value {
        serde_json::json!({"method": self.method, "params": self.params})
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Ok(Value),
    Error(Failure),
}

impl Outcome {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Outcome::Ok(_) => None,
            Outcome::Error(failure) => Some(failure),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Failure {
    pub kind: FailureKind,
    #[serde(default)]
    pub message: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub code: Value,
    /// The `data` of a JSON-RPC error.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub data: Value,
    /// All else that the application can read from the error. Snapshots show only an error that has it.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub details: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    /// The client's API reported an error.
    Client,
    Unsupported,
    /// The adapter's own fault.
    Adapter,
}

/// The `ok` of the reply to `hello`. Names that this release does not know are ignored.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hello {
    pub name: String,
    #[serde(default)]
    pub version: String,
    pub revisions: Vec<String>,
    pub transports: Vec<String>,
    #[serde(default)]
    pub features: Vec<String>,
    /// The names of the library's options that a case may set.
    #[serde(default)]
    pub options: Vec<String>,
    pub parallel: Option<std::num::NonZeroUsize>,
    pub roots_input: Option<String>,
    pub notifies: Option<String>,
    /// By the name of a transport: what holds only there.
    #[serde(default)]
    pub on: BTreeMap<String, OnTransport>,
}

/// What an adapter can do on one transport only.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct OnTransport {
    /// In addition to those that it has everywhere.
    #[serde(default)]
    pub features: Vec<String>,
    /// A lower limit than its general one.
    pub parallel: Option<std::num::NonZeroUsize>,
}

impl Command {
    pub fn name(&self) -> &'static str {
        match self {
            Command::Hello { .. } => "hello",
            Command::Connect(_) => "connect",
            Command::Request(_) => "request",
            Command::SetRoots { .. } => "set_roots",
            Command::BreakRoots => "break_roots",
            Command::Cancel { .. } => "cancel",
            Command::Notification { .. } => "notification",
            Command::Listen { .. } => "listen",
            Command::FinishTasks => "finish_tasks",
            Command::HoldCallbacks => "hold_callbacks",
            Command::ReleaseCallbacks => "release_callbacks",
            Command::Callback { .. } => "callback",
            Command::Restart => "restart",
            Command::NextPrompt => "next_prompt",
            Command::ReadSkill { .. } => "read_skill",
            Command::Subscribe(_) => "subscribe",
            Command::Event { .. } => "event",
            Command::SplitTools => "split_tools",
            Command::Use(_) => "use",
            Command::Close => "close",
        }
    }

    /// Whether a host carries it out by ending its model's turn.
    pub fn ends_turn(&self) -> bool {
        matches!(self, Command::Cancel { .. } | Command::NextPrompt | Command::Restart | Command::Close)
    }
}
