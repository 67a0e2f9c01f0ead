//! The case format. `docs/cases.md` explains it.

mod calls;
mod check;
mod layout;
mod members;
mod needs;
mod payload;
mod probes;
mod queries;
mod reach;
pub mod real;
mod servers;
mod setup;
mod sharing;
mod step;
mod written;

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use self::{
    calls::Calls,
    written::{
        WrittenStep, each_without_defaults, optional_without_defaults, values_without_defaults, without_defaults,
    },
};
pub use self::{
    check::{Mistake, Place},
    needs::{CommandKind, Need},
    reach::{Goal, Reach},
    servers::MOST_SERVERS,
    step::{Ask, Disruption, Do, Question, Step, Verb},
};
use crate::{
    protocol::{Cell, Revisions, Transport, extension::Extension, uri::file_uri},
    services::{
        mcp::{ServerSetup, skills},
        oauth::AuthSetup,
    },
    transcript::{
        ClientId, Heading,
        adapter::{Elicitation, Options, Root, Sampling, Tasks},
        imitation::Imitation,
    },
};

/// The version of the case format.
const FORMAT: u32 = 1;

/// One conversation, written once for all revisions and transports.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, bound(serialize = "AnyStep: Serialize + Default"))]
#[schemars(rename = "Case")]
pub struct Case<AnyStep = Step> {
    /// Its path without the extension.
    #[serde(skip)]
    pub id: String,
    /// The version of the case format. Default 1.
    #[serde(default, deserialize_with = "known_format")]
    format: Option<u32>,
    /// What a correct client does, in one line.
    pub title: String,
    /// A revision, or a range such as `2025-03-26..2025-11-25` with either end optional. Default: all.
    #[serde(default)]
    #[schemars(with = "Option<String>")]
    pub revisions: Revisions,
    /// Default: all.
    #[serde(default, deserialize_with = "transports")]
    #[schemars(with = "Option<Transports>")]
    pub transports: Vec<Transport>,
    /// The suite version in which the case first took this form.
    #[serde(default)]
    pub since: u32,
    /// It waits for one of the client's timers to run out, and runs only with `--slow`.
    #[serde(default)]
    pub slow: bool,
    /// It runs early. If it goes wrong, the cases that ask for this method, expect it or name it in `after` are skipped.
    pub probe: Option<String>,
    /// Further probes that it depends on.
    #[serde(default)]
    pub after: Vec<String>,
    /// Probes that it does not depend on after all, because it can tell why they went wrong.
    #[serde(default)]
    pub despite: Vec<String>,
    /// How the server breaks its own rules here, on purpose.
    pub breaks: Option<String>,
    /// No further call can work after the steps, so the closing check is left out.
    #[serde(default)]
    pub ends: bool,
    /// A pattern for the capabilities on the wire. A client that does not fit is not applicable.
    pub declares: Option<Value>,
    #[serde(default, serialize_with = "without_defaults")]
    pub client: ClientSetup,
    /// A second client in the same process, with a server of its own unless it names one.
    #[serde(serialize_with = "optional_without_defaults")]
    pub other: Option<ClientSetup>,
    #[serde(default, deserialize_with = "server", serialize_with = "without_defaults")]
    pub server: ServerSetup,
    /// Further servers, by name. Each is set up like `server`, whose name is `main`.
    #[serde(default, deserialize_with = "servers", serialize_with = "values_without_defaults")]
    pub servers: BTreeMap<String, ServerSetup>,
    /// With `--launch`: the official suite's scenario in which a client makes this case's requests by itself.
    pub official: Option<Official>,
    /// Makes the server a protected resource. `docs/authorization.md` explains it.
    #[serde(serialize_with = "optional_without_defaults")]
    pub auth: Option<AuthSetup>,
    #[serde(serialize_with = "each_without_defaults")]
    pub steps: Vec<AnyStep>,
    /// The profile with which it is a working day.
    #[serde(skip)]
    pub day: Option<Arc<real::Profile>>,
    /// The real programs whose habits it has been given for one run.
    #[serde(skip)]
    pub imitation: Option<Imitation>,
    /// If those have deviations: the same case with none of them, and then, if there are several, with each alone.
    #[serde(skip)]
    pub narrower: Vec<Rc<Case>>,
}

/// A case as it stands in its file: its steps are not yet checked, and values such as `$text` are not yet generated.
pub type WrittenCase = Case<WrittenStep>;

/// A scenario of the official conformance suite.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Official {
    /// The value of `MCP_CONFORMANCE_SCENARIO`.
    pub scenario: String,
    /// The members of `MCP_CONFORMANCE_CONTEXT`, apart from `name`.
    #[serde(default)]
    pub context: serde_json::Map<String, Value>,
}

fn server<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ServerSetup, D::Error> {
    let setup = ServerSetup::deserialize(deserializer)?;
    for (index, page) in setup.pages.iter().enumerate() {
        if setup.pages[..index].iter().any(|earlier| earlier.next == page.next) {
            return Err(de::Error::custom(format!("two pages have the cursor {:?}", page.next)));
        }
    }
    Ok(setup)
}

fn servers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, ServerSetup>, D::Error> {
    #[derive(Deserialize)]
    struct Checked(#[serde(deserialize_with = "server")] ServerSetup);

    let servers = BTreeMap::<String, Checked>::deserialize(deserializer)?;
    Ok(servers.into_iter().map(|(name, Checked(setup))| (name, setup)).collect())
}

fn url_suffix<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let suffix = String::deserialize(deserializer)?;
    let path = suffix.split('?').next().unwrap_or_default();
    if !matches!(path, "" | "/") || !suffix.chars().all(|c| c.is_ascii_graphic() && c != '#') {
        return Err(de::Error::custom(format!("{suffix:?} is not a slash, a query or both, such as `/?tenant=a`")));
    }
    Ok(suffix)
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(Some(FORMAT)),
        other => Err(de::Error::custom(format!("this release reads format {FORMAT}, not {other}"))),
    }
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "describes for `schema case` what `transports` reads")]
enum Transports {
    One(Transport),
    Several(Vec<Transport>),
}

fn transports<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Transport>, D::Error> {
    let names = match Value::deserialize(deserializer)? {
        Value::Array(names) => names,
        name => vec![name],
    };
    let parse = |name: &Value| name.as_str().map_or_else(|| name.to_string().parse(), str::parse);
    names.iter().map(parse).collect::<Result<_, _>>().map_err(de::Error::custom)
}

/// How the application sets the client up.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ClientSetup {
    /// The names of its servers. Default: `main`, or for the second client a server of its own.
    pub servers: Vec<String>,
    /// Absent: the client has no roots support.
    pub roots: Option<Vec<RootSpec>>,
    pub list_changed: bool,
    #[serde(serialize_with = "optional_without_defaults")]
    pub sampling: Option<Sampling>,
    #[serde(serialize_with = "optional_without_defaults")]
    pub elicitation: Option<Elicitation>,
    /// What the client must work out for itself.
    pub detects: Option<Detects>,
    /// The client's time limit for the handshake.
    pub timeout_ms: Option<u64>,
    /// The application's own HTTP headers for the server.
    #[serde(deserialize_with = "crate::services::amendment::headers")]
    pub headers: crate::transcript::Headers,
    /// What follows the endpoint's path in the URL that the client is given: a slash, a query or both.
    #[serde(deserialize_with = "url_suffix")]
    pub url_suffix: String,
    /// The application listens for the server's notifications.
    pub notifications: bool,
    /// The application turns on the client's tasks.
    #[serde(serialize_with = "optional_without_defaults")]
    pub tasks: Option<Tasks>,
    /// The client is an agent host, and the fake model makes the calls.
    pub model: bool,
    /// The host's user begins by running the server's prompt `greeting`.
    pub runs_prompt: bool,
    /// The client is a proxy with an application behind it, and the case compares its two ends.
    pub proxy: bool,
    /// Under `other`: the second application connects to the first one's proxy, which alone talks to the servers.
    pub same_proxy: bool,
    /// The application reads the `code` and `data` of errors.
    pub errors: bool,
    /// The snapshot shows what the stdio server is started with.
    pub environment: Option<ServerEnvironment>,
    /// Those that the application turns on. A client without one of them is not applicable.
    pub extensions: Vec<Extension>,
    /// Options of the library, by the names that its adapter lists. A client without one of them is not applicable.
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ServerEnvironment {
    /// The application leaves it to the client.
    Default,
    /// The application gives a variable and a working directory.
    Given,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Detects {
    Version,
    Transport,
}

/// A root to hand to the client: a directory's name, or one of the longer forms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a root is a directory's name in quotes, `{dir: …, name: …}`, `{many: COUNT}` or `{bad: URI}`"
)]
pub enum RootSpec {
    /// A directory of the workspace, with that as its name.
    Named(String),
    Directory {
        dir: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    Many {
        many: u16,
    },
    /// A URI that the client should not pass on. `{uri}` and `{path}` stand for the workspace.
    Bad {
        bad: String,
    },
}

impl RootSpec {
    /// The roots that it stands for, below the absolute path `workspace`.
    pub fn resolve(&self, workspace: &str) -> Vec<Root> {
        let directory = |dir: &str, name: Option<&String>| {
            let path = std::path::Path::new(workspace).join(dir).to_string_lossy().into_owned();
            Root { uri: file_uri(&path), path: Some(path), name: name.cloned() }
        };
        match self {
            RootSpec::Named(dir) => vec![directory(dir, Some(dir))],
            RootSpec::Directory { dir, name } => vec![directory(dir, name.as_ref())],
            RootSpec::Many { many } => (0..*many).map(|index| directory(&format!("many/{index:04}"), None)).collect(),
            RootSpec::Bad { bad } => {
                let uri = bad.replace("{uri}", &file_uri(workspace)).replace("{path}", workspace);
                vec![Root { uri, path: None, name: None }]
            }
        }
    }

    /// The directory of the workspace that it names, if it names one.
    pub fn directory(&self) -> Option<&str> {
        match self {
            RootSpec::Named(dir) | RootSpec::Directory { dir, .. } => Some(dir),
            RootSpec::Many { .. } | RootSpec::Bad { .. } => None,
        }
    }

    fn check(&self) -> Result<(), String> {
        let Some(dir) = self.directory() else { return Ok(()) };
        if dir.contains([':', '\0']) || dir.split(['/', '\\']).any(|part| matches!(part, "" | "." | "..")) {
            return Err(format!("the root `{dir}` is not a directory's name inside the workspace; use `{{bad: …}}`"));
        }
        Ok(())
    }
}

impl WrittenCase {
    /// The case as the content of a file, without the keys that have their default value.
    pub fn to_yaml(&self) -> String {
        let written = without_defaults(self, serde_json::value::Serializer).expect("a case is JSON");
        layout::to_yaml(&written)
    }
}

impl Case {
    pub fn heading(&self) -> Heading {
        Heading {
            id: self.id.clone(),
            title: self.title.clone(),
            breaks: self.breaks.clone(),
            setup: self.setup_in_words(),
            control: self.is_control(),
            last_call: self.last_call(),
            imitation: self.imitation.clone(),
            shares_proxy: self.shares_proxy(),
            runs_prompt: self.client.runs_prompt,
            servers: self.server_names().into_iter().filter(|_| !self.servers.is_empty()).map(String::from).collect(),
        }
    }

    /// Whether its server may send what the specification does not allow.
    pub fn may_break_rules(&self) -> bool {
        self.breaks.is_some() || self.imitation.as_ref().is_some_and(|imitation| !imitation.deviations.is_empty())
    }

    /// Whether it is played on this revision and transport.
    pub fn covers(&self, cell: Cell) -> bool {
        self.names(cell) && self.steps.iter().all(|step| step.can_be_played_in(cell))
    }

    /// Whether its `revisions` and `transports` include the cell.
    fn names(&self, cell: Cell) -> bool {
        self.revisions.contains(cell.revision)
            && (self.transports.is_empty() || self.transports.contains(&cell.transport))
    }

    pub fn setups(&self) -> impl Iterator<Item = &ClientSetup> {
        [&self.client].into_iter().chain(&self.other)
    }

    pub fn setup(&self, client: ClientId) -> Option<&ClientSetup> {
        self.setups().nth(client.0)
    }

    /// Every root that it hands to a client.
    pub fn roots(&self) -> impl Iterator<Item = &RootSpec> {
        let later = self.actions().filter_map(|action| match action {
            Do::SetRoots(roots) => Some(roots),
            _ => None,
        });
        self.setups().filter_map(|setup| setup.roots.as_ref()).chain(later).flatten()
    }

    /// Checks a case that has been read, and makes it ready to be played.
    pub fn prepare(&mut self, check_rule: &dyn Fn(&str) -> Result<(), String>) -> Result<(), Mistake> {
        generate_payloads(&mut self.server).map_err(|cause| (Place::Key("server"), cause))?;
        self.servers.values_mut().try_for_each(generate_payloads).map_err(|cause| (Place::Key("servers"), cause))?;
        self.assign_servers()?;
        self.check(check_rule)?;
        if self.breaks.is_none() && Calls::after_all_steps(self).answers_cancelled_call {
            self.breaks = Some("it answers a call that the client has cancelled".to_owned());
        }
        Ok(())
    }
}

fn generate_payloads(server: &mut ServerSetup) -> Result<(), String> {
    server.lists_mut().into_iter().try_for_each(payload::generate_items)?;
    server.values_mut().try_for_each(payload::generate)?;
    skills::check(&server.skills)
}
