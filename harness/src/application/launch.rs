//! Starting a client that knows nothing of the harness, with the placeholders in its command filled in.

use std::path::Path;

use serde_json::{Value, json};
use tokio::process::Command;

use super::{Application, Process, cannot_start};
use crate::{
    case::Official,
    platform,
    protocol::{Cell, Transport},
    services::model::server_name,
    transcript::{ServerId, adapter::Server},
    transport::Mailbox,
};

const URL: &str = "{url}";
const SERVER: &str = "{server}";
const CONFIG: &str = "{config}";
const WORKSPACE: &str = "{workspace}";

const SCENARIO: &str = "MCP_CONFORMANCE_SCENARIO";

/// What the official suite puts into a client's environment for a scenario.
fn scenario_variables(official: &Official) -> Vec<(&'static str, String)> {
    let mut variables = vec![(SCENARIO, official.scenario.clone())];
    if !official.context.is_empty() {
        let mut context = json!(official.context);
        context["name"] = official.scenario.as_str().into();
        variables.push(("MCP_CONFORMANCE_CONTEXT", context.to_string()));
    }
    variables
}

/// A server as it stands under `mcpServers`.
pub(super) fn config_entry(server: &Server) -> Value {
    match server {
        Server::Stdio { command, args } => json!({"command": command, "args": args}),
        Server::Http { url } | Server::Auto { url } => json!({"type": "http", "url": url}),
        Server::Sse { url } => json!({"type": "sse", "url": url}),
    }
}

pub struct Launcher {
    words: Vec<String>,
}

impl Launcher {
    pub fn new(mut words: Vec<String>) -> Result<Launcher, String> {
        let has = |words: &[String], placeholder| words.iter().any(|word| word.contains(placeholder));
        let known = [URL, SERVER, CONFIG, WORKSPACE];
        let is_placeholder = |word: &&str| {
            let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            name.is_some_and(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic()))
        };
        let mut values = words.iter().filter_map(|word| word.rsplit('=').next()).filter(is_placeholder);
        if let Some(unknown) = values.find(|word| !known.contains(word)) {
            return Err(format!("there is no placeholder {unknown}; there are {}", known.join(", ")));
        }
        if has(&words, URL) && has(&words, SERVER) {
            return Err(format!("{URL} is for HTTP and {SERVER} is for stdio, so a command can have only one of them"));
        }
        if ![URL, SERVER, CONFIG].iter().any(|placeholder| has(&words, placeholder)) {
            words.push(URL.to_owned());
        }
        Ok(Launcher { words })
    }

    fn has(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// The transports that the placeholders allow, of those `wanted`. The old one is used only on request.
    pub fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        let possible = |transport: &Transport| !self.has(if *transport == Transport::Stdio { URL } else { SERVER });
        if let Some(impossible) = wanted.iter().find(|transport| !possible(transport)) {
            let needed = if *impossible == Transport::Stdio { SERVER } else { URL };
            return Err(format!("--transport {impossible} needs {needed} or {CONFIG} in the client's command"));
        }
        let defaults = [Transport::Stdio, Transport::Http].into_iter().filter(possible).collect();
        Ok(if wanted.is_empty() { defaults } else { wanted.to_vec() })
    }

    pub fn takes_several_servers(&self) -> bool {
        self.has(CONFIG)
    }

    /// The command with its placeholders filled in. Only `{config}` has more than the first of `servers`. `stem` is a
    /// path that this run's files may begin with.
    pub fn command(&self, servers: &[(ServerId, Server)], workspace: &str, stem: &Path) -> Result<Command, String> {
        let unwritable = |error| format!("cannot write {}: {error}", stem.display());
        let (url, program) = match &servers[0].1 {
            Server::Stdio { command, args } => {
                let words: Vec<_> = [command].into_iter().chain(args).map(String::as_str).collect();
                let program =
                    self.has(SERVER).then(|| platform::write_launcher(stem, &words)).transpose().map_err(unwritable)?;
                ("", program.unwrap_or_default())
            }
            Server::Http { url } | Server::Auto { url } | Server::Sse { url } => (url.as_str(), Default::default()),
        };
        let config = stem.with_extension("json");
        if self.has(CONFIG) {
            let entries: Value = servers.iter().map(|(id, server)| (server_name(*id), config_entry(server))).collect();
            std::fs::write(&config, json!({"mcpServers": entries}).to_string()).map_err(unwritable)?;
        }
        let (program, config) = (program.to_string_lossy(), config.to_string_lossy());
        let fill = |word: &String| {
            word.replace(URL, url).replace(SERVER, &program).replace(CONFIG, &config).replace(WORKSPACE, workspace)
        };
        let mut command = platform::command(&fill(&self.words[0]));
        command.args(self.words[1..].iter().map(fill));
        Ok(command)
    }

    /// Its exit is told to `mailbox`.
    pub fn launch(
        &self,
        server: &Server,
        cell: Cell,
        official: Option<&Official>,
        workspace: &str,
        stem: &Path,
        mailbox: &Mailbox,
    ) -> Result<Launched, String> {
        let mut command = self.command(&[(ServerId::MAIN, server.clone())], workspace, stem)?;
        command.env("MCP_CONFORMANCE_PROTOCOL_VERSION", cell.revision.as_str());
        if let Some(official) = official {
            command.envs(scenario_variables(official));
        } else if std::env::var_os(SCENARIO).is_none() {
            command.env(SCENARIO, "tools_call");
        }
        // Its stdin is closed at once, so a client that reads a prompt from there does not wait for one.
        let (process, _, stdout) =
            Process::spawn(command).map_err(|error| cannot_start("client", &self.words[0], &error))?;
        process.keep(stdout);
        process.report_exit(mailbox);
        Ok(Launched { process, workspace: self.has(WORKSPACE).then(|| workspace.to_owned()) })
    }
}

/// A client that has been started for one run.
pub struct Launched {
    pub process: Process,
    /// The directory that its command names, if it names one.
    pub workspace: Option<String>,
}

impl Application for Launched {}
