//! The case format. `docs/cases.md` explains it.

mod hosts;
mod members;
mod needs;
pub mod pattern;
mod payload;
mod proxies;
mod reach;
mod step;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

pub use self::{
    reach::{Goal, Reach},
    step::{Ask, Disruption, Do, Question, Step, Verb},
};
use crate::{
    outcome::Cell,
    protocol::{Revisions, Transport, uri::file_uri},
    services::{mcp::ServerSetup, oauth::AuthSetup},
    transcript::{
        Heading,
        adapter::{Elicitation, Request, Root, Sampling, Tasks},
    },
};

/// The version of the case format.
const FORMAT: u32 = 1;

/// One conversation, written once for all revisions and transports.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Its path without the extension.
    #[serde(skip)]
    pub id: String,
    /// The version of the case format. Default 1.
    #[serde(default, deserialize_with = "known_format")]
    #[schemars(with = "Option<u32>")]
    #[expect(dead_code, reason = "checked while it is read")]
    format: (),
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
    /// It waits out a clock of the client's, and runs only with `--slow`.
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
    #[serde(default)]
    pub client: ClientSetup,
    /// A second client in the same process, with a server of its own.
    pub other: Option<ClientSetup>,
    #[serde(default, deserialize_with = "server")]
    pub server: ServerSetup,
    /// With `--launch`: the official suite's scenario in which a client makes this case's requests by itself.
    pub official: Option<Official>,
    /// Makes the server a protected resource. `docs/authorization.md` explains it.
    pub auth: Option<AuthSetup>,
    pub steps: Vec<Step>,
}

/// A scenario of the official conformance suite.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Official {
    /// The value of `MCP_CONFORMANCE_SCENARIO`.
    pub scenario: String,
    /// The members of `MCP_CONFORMANCE_CONTEXT`, apart from `name`.
    #[serde(default)]
    pub context: serde_json::Map<String, Value>,
}

fn server<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ServerSetup, D::Error> {
    let mut setup = ServerSetup::deserialize(deserializer)?;
    setup.lists_mut().into_iter().try_for_each(payload::generate_items).map_err(de::Error::custom)?;
    setup.values_mut().try_for_each(payload::generate).map_err(de::Error::custom)?;
    for (index, page) in setup.pages.iter().enumerate() {
        if setup.pages[..index].iter().any(|earlier| earlier.next == page.next) {
            return Err(de::Error::custom(format!("two pages have the cursor {:?}", page.next)));
        }
    }
    Ok(setup)
}

fn url_suffix<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let suffix = String::deserialize(deserializer)?;
    let path = suffix.split('?').next().unwrap_or_default();
    if !matches!(path, "" | "/") || !suffix.chars().all(|c| c.is_ascii_graphic() && c != '#') {
        return Err(de::Error::custom(format!("{suffix:?} is not a slash, a query or both, such as `/?tenant=a`")));
    }
    Ok(suffix)
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(()),
        other => Err(de::Error::custom(format!("this release reads case format {FORMAT}, not {other}"))),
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
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ClientSetup {
    /// Absent: the client has no roots support.
    pub roots: Option<Vec<RootSpec>>,
    pub list_changed: bool,
    pub sampling: Option<Sampling>,
    pub elicitation: Option<Elicitation>,
    /// What the client must work out for itself.
    pub detects: Option<Detects>,
    /// The client's time limit for the handshake.
    pub timeout_ms: Option<u64>,
    /// The application's own HTTP headers for the server.
    #[serde(deserialize_with = "crate::services::mcp::headers")]
    pub headers: crate::transcript::Headers,
    /// What follows the endpoint's path in the URL that the client is given: a slash, a query or both.
    #[serde(deserialize_with = "url_suffix")]
    pub url_suffix: String,
    /// The application listens for the server's notifications.
    pub notifications: bool,
    /// The application turns on the client's tasks.
    pub tasks: Option<Tasks>,
    /// The client is an agent host, and the fake model makes the calls.
    pub model: bool,
    /// The client is a proxy with an application behind it, and the case compares its two ends.
    pub proxy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Detects {
    Version,
    Transport,
}

/// A root to hand to the client: a directory's name, or one of the longer forms.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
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

/// The part of a case's file that is to blame.
pub enum Place {
    Key(&'static str),
    Step(usize),
}

impl Case {
    pub fn heading(&self) -> Heading {
        Heading {
            id: self.id.clone(),
            title: self.title.clone(),
            breaks: self.breaks.clone(),
            control: self.is_control(),
        }
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.revisions.contains(cell.revision)
            && (self.transports.is_empty() || self.transports.contains(&cell.transport))
    }

    pub fn setups(&self) -> impl Iterator<Item = &ClientSetup> {
        [&self.client].into_iter().chain(&self.other)
    }

    /// Every root that it hands to a client.
    pub fn roots(&self) -> impl Iterator<Item = &RootSpec> {
        let later = self.actions().filter_map(|action| match action {
            Do::SetRoots(roots) => Some(roots),
            _ => None,
        });
        self.setups().filter_map(|setup| setup.roots.as_ref()).chain(later).flatten()
    }

    /// Finds what is wrong across steps, and where.
    pub fn check(&self, check_rule: &dyn Fn(&str) -> Result<(), String>) -> Result<(), (Place, String)> {
        let at = |key| move |cause| (Place::Key(key), cause);
        if self.steps.is_empty() {
            return Err((Place::Key("steps"), "`steps` is empty, so the case would judge nothing".to_owned()));
        }
        if !Cell::all().any(|cell| self.covers(cell)) {
            return Err((Place::Key("transports"), format!("none of its transports exists in {}", self.revisions)));
        }
        self.check_auth().map_err(at("auth"))?;
        for (key, setup) in ["client", "other"].into_iter().zip(self.setups()) {
            setup.roots.iter().flatten().try_for_each(RootSpec::check).map_err(at(key))?;
        }
        self.declares.iter().try_for_each(|declares| step::check_pattern(declares, &[])).map_err(at("declares"))?;
        for (index, step) in self.steps.iter().enumerate() {
            let checked = self.check_order(index).and_then(|()| step.check(&self.steps[..index]));
            let checked = checked.and_then(|()| step.rule.as_deref().map_or(Ok(()), check_rule));
            checked.map_err(|cause| (Place::Step(index), cause))?;
        }
        Ok(())
    }

    /// A step for a client that is not there could only wait out the timeout.
    fn check_order(&self, index: usize) -> Result<(), String> {
        let step = &self.steps[index];
        let first =
            |is_it: fn(&Verb) -> bool| self.steps.iter().position(|it| it.other == step.other && is_it(&it.verb));
        let connect = first(|verb| matches!(verb, Verb::Do(Do::Connect)));
        let close = first(|verb| matches!(verb, Verb::Do(Do::Close)));
        let cause = match step.verb {
            _ if step.other && self.other.is_none() => {
                "`other: true` needs a second client, set up under the case's `other`"
            }
            Verb::Do(Do::Notification(_) | Do::NotificationOf { .. })
                if self.setups().nth(step.client()).is_some_and(|setup| !setup.notifications) =>
            {
                "`do: {notification: …}` needs `notifications: true` where the client is set up"
            }
            Verb::Do(Do::Request(Request { task: true, .. }) | Do::FinishTasks)
                if self.setups().nth(step.client()).is_some_and(|setup| setup.tasks.is_none()) =>
            {
                "a step about tasks needs `tasks` where the client is set up"
            }
            Verb::Pause(_) | Verb::Forbid(_) | Verb::Offer(_) => return Ok(()),
            Verb::Do(Do::Connect) if connect < Some(index) => "the client has connected already",
            _ if connect > Some(index) => "it comes before `do: connect`",
            Verb::Do(_) | Verb::Ask(_) | Verb::Send(_) if close.is_some_and(|close| close < index) => {
                "it comes after `do: close`"
            }
            _ => return Ok(()),
        };
        Err(cause.to_owned())
    }
}
