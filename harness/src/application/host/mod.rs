//! Starting an agent host by its recipe, confined to a home and a workspace of its own.

mod foreign;
mod recipe;
mod sandbox;
mod template;

use std::{
    cell::OnceCell,
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};
use tokio::process::Command;

pub use self::recipe::Recipe;
use self::{
    sandbox::{Directory, Sandbox},
    template::{Template, Values},
};
use super::{
    Application,
    process::{Process, cannot_start},
};
use crate::{
    platform::{self, confinement::Means},
    protocol::Transport,
    services::model::server_name,
    transcript::{ByPeers, adapter::Server},
    transport::Mailbox,
};

/// What the host is asked. The fake model takes no notice of it.
const PROMPT: &str = "Use the tools that you are given.";

/// All that a host gets of the user's environment. Windows starts no program without the last three.
const INHERITED: [&str; 4] = ["PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC"];

/// The variables by which programs find the user's own files.
const HOME_VARIABLES: [&str; 4] = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

pub struct Host {
    pub recipe: Recipe,
    means: Means,
    /// Made at the first launch, when Ctrl-C is already being handled.
    sandbox: OnceCell<Sandbox>,
}

/// Dropping it kills the host, and then removes its home.
pub struct RunningHost {
    process: Process,
    /// The directory that it was told to open, if its recipe names one.
    pub workspace: Option<String>,
    _directory: Directory,
}

/// Where a host finds the harness in one run.
pub struct Places<'a> {
    pub servers: &'a ByPeers<Server>,
    pub model: &'a str,
    /// The name of the directory that it works in.
    pub project: &'a str,
}

impl Places<'_> {
    /// The ports of the model and of the servers. A stdio server has its port among its arguments.
    fn ports(&self) -> Vec<u16> {
        let words = self.servers.values().flat_map(|server| match server {
            Server::Stdio { args, .. } => args.as_slice(),
            Server::Http { url } | Server::Auto { url } | Server::Sse { url } => std::slice::from_ref(url),
        });
        let parts = words.map(String::as_str).chain([self.model]).flat_map(|word| word.split('/'));
        parts.filter_map(|part| part.parse().ok()).map(|address: SocketAddr| address.port()).collect()
    }
}

impl Host {
    /// This process may leave the network with its hosts, so call it before starting a thread or opening a port.
    pub fn new(recipe: Recipe) -> Host {
        let means = if recipe.inherits { Means::default() } else { Means::acquire(recipe.network) };
        Host { recipe, means, sandbox: OnceCell::new() }
    }

    /// One line on what the host can still do, if the system cannot confine it fully.
    pub fn what_is_open(&self) -> Option<String> {
        sandbox::what_is_open(&self.recipe, self.means)
    }

    /// The transports that the recipe allows, of those `wanted`. HTTP+SSE is used only if it is wanted or the only one.
    pub fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        let mut possible = self.recipe.transports();
        if let Some(impossible) = wanted.iter().find(|transport| !possible.contains(transport)) {
            return Err(format!("--transport {impossible}: the host's command or recipe cannot name a server on it"));
        }
        if !wanted.is_empty() {
            return Ok(wanted.to_vec());
        }
        if possible.len() > 1 {
            possible.retain(|transport| *transport != Transport::Sse);
        }
        Ok(possible)
    }

    /// The first word that begins with a digit in what the recipe's `version` prints. It is empty if there is none.
    pub async fn version(&self, limit: Duration) -> Result<String> {
        if self.recipe.version.is_empty() {
            return Ok(String::new());
        }
        let nowhere = "http://127.0.0.1:0";
        let servers = ByPeers::only_main(Server::Http { url: nowhere.to_owned() });
        let places = Places { servers: &servers, model: nowhere, project: "project" };
        let running = self.start(&self.recipe.version, &places, false)?;
        let _ = tokio::time::timeout(limit, running.process.exited()).await;
        let printed = running.end().await;
        let mut words = printed.split_whitespace().map(|word| word.trim_start_matches('v').trim_end_matches('.'));
        let is_version = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('.');
        Ok(words.find(is_version).unwrap_or_default().to_owned())
    }

    /// Its exit is told to `mailbox`.
    pub fn launch(&self, places: &Places<'_>, mailbox: &Mailbox) -> Result<RunningHost> {
        let running = self.start(&self.recipe.command, places, true)?;
        running.process.report_exit(mailbox);
        Ok(running)
    }

    fn sandbox(&self) -> Result<&Sandbox> {
        if let Some(sandbox) = self.sandbox.get() {
            return Ok(sandbox);
        }
        let sandbox = Sandbox::new(&self.recipe, self.means)?;
        Ok(self.sandbox.get_or_init(|| sandbox))
    }

    fn start(&self, words: &[Template], places: &Places, writes_files: bool) -> Result<RunningHost> {
        let sandbox = self.sandbox()?;
        let directory = sandbox.new_directory()?;
        let cannot_prepare = || format!("cannot write the host's files in {}", directory.path().display());
        let values = self.prepare(sandbox, directory.path(), places).with_context(cannot_prepare)?;
        if writes_files {
            self.write_files(sandbox, &values).with_context(cannot_prepare)?;
        }
        let workspace = values["{workspace}"].as_str().unwrap_or_default().to_owned();
        let program = words[0].text(&values);
        let mut command = platform::command(&program);
        command.args(words[1..].iter().map(|word| word.text(&values)));
        if !self.recipe.inherits {
            replace_environment(&mut command, &sandbox.inside(directory.path()));
            let cwd = self.recipe.cwd.as_ref().map_or_else(|| workspace.clone(), |cwd| cwd.text(&values));
            let mut writable = self.further_writable(&values)?;
            writable.push(directory.path().to_owned());
            sandbox.confine(&mut command, &self.recipe, &std::path::absolute(cwd)?, writable, places.ports())?;
        }
        command.envs(self.recipe.env.iter().map(|(name, value)| (name, value.text(&values))));
        // Its stdin is closed at once, so a host that reads more of its prompt from there does not wait.
        let (process, _, stdout) =
            Process::spawn(command).map_err(|error| anyhow!(self.cannot_start(&program, &error)))?;
        process.keep(stdout);
        Ok(RunningHost {
            process,
            workspace: self.recipe.opens_workspace().then_some(workspace),
            _directory: directory,
        })
    }

    /// The recipe's `writable`.
    fn further_writable(&self, values: &Values) -> Result<Vec<PathBuf>> {
        let find = |template: &Template| {
            let path = self.recipe.directory.join(template.text(values));
            platform::real_path(&path).with_context(|| format!("the recipe's `writable` names {}", path.display()))
        };
        let is_own = |path: &Template| ["{home}", "{workspace}", "{cache}"].iter().any(|own| path.has(own));
        self.recipe.writable.iter().filter(|path| !is_own(path)).map(find).collect()
    }

    /// Makes what the placeholders stand for, in `directory`.
    fn prepare(&self, sandbox: &Sandbox, directory: &Path, places: &Places) -> io::Result<Values> {
        let path_value = |path: &Path| Value::from(sandbox.inside(path).to_string_lossy());
        let [home, tmp, setup] = ["home", "tmp", "setup"].map(|name| directory.join(name));
        let workspace = directory.join("workspace").join(places.project);
        let config = setup.join("mcp.json");
        [&home, &tmp, &setup, &workspace].into_iter().try_for_each(std::fs::create_dir_all)?;
        let mut values = Values::from([
            ("{model}", places.model.into()),
            ("{prompt}", PROMPT.into()),
            ("{workspace}", path_value(&workspace)),
            ("{home}", path_value(&home)),
            ("{config}", path_value(&config)),
            ("{cache}", path_value(sandbox.cache.path())),
            ("{here}", path_value(&self.recipe.directory)),
        ]);
        let mut entries = serde_json::Map::new();
        let common = values.clone();
        for (peers, server) in places.servers.iter() {
            let launcher =
                setup.join(if peers.server.is_main() { "server".to_owned() } else { server_name(peers.server) });
            let own = self.with_server(common.clone(), server, &launcher, sandbox)?;
            entries.insert(server_name(peers.server), own["{entry}"].clone());
            if peers.server.is_main() {
                values = own;
            }
        }
        std::fs::write(config, json!({"mcpServers": entries}).to_string())?;
        values.insert("{servers}", entries.into());
        Ok(values)
    }

    /// Adds the placeholders that stand for one server. On stdio, its program is written to `launcher`.
    fn with_server(
        &self,
        mut values: Values,
        server: &Server,
        launcher: &Path,
        sandbox: &Sandbox,
    ) -> io::Result<Values> {
        let (transport, usual_entry) = match server {
            Server::Stdio { command, args } => {
                let words: Vec<_> = [command].into_iter().chain(args).map(String::as_str).collect();
                let program = sandbox.inside(&platform::write_launcher(launcher, &words)?);
                values.insert("{server}", program.to_string_lossy().into());
                (Transport::Stdio, json!({"command": command, "args": args}))
            }
            Server::Http { url } | Server::Auto { url } => (Transport::Http, json!({"type": "http", "url": url})),
            Server::Sse { url } => (Transport::Sse, json!({"type": "sse", "url": url})),
        };
        values.extend(usual_entry.get("url").map(|url| ("{url}", url.clone())));
        let own_entry = self.recipe.server.as_ref().and_then(|entries| entries.on(transport));
        let entry = own_entry.map_or(usual_entry, |template| template.value(&values));
        values.insert("{entry}", entry);
        Ok(values)
    }

    fn write_files(&self, sandbox: &Sandbox, values: &Values) -> io::Result<()> {
        for (path, content) in &self.recipe.files {
            let path = sandbox.outside(path.template().text(values).as_ref());
            if let Some(parent) = path.parent() {
                std::fs::create_dir_all(parent)?;
            }
            std::fs::write(path, content.text(values))?;
        }
        Ok(())
    }

    fn cannot_start(&self, program: &str, error: &io::Error) -> String {
        let cause = cannot_start("host", program, error);
        match &self.recipe.install {
            Some(install) if error.kind() == io::ErrorKind::NotFound => format!("{cause} on PATH; try `{install}`"),
            _ => cause,
        }
    }
}

impl RunningHost {
    /// Ends it if it is still running, and gives the end of its output.
    pub async fn end(self) -> String {
        self.process.end().await;
        self.process.log.since(0)
    }
}

/// It takes no commands directly: the fake model asks it for the calls.
impl Application for RunningHost {}

/// Leaves `command` nothing of the user's environment but `PATH`. `directory` is the launch's own.
fn replace_environment(command: &mut Command, directory: &Path) {
    command.env_clear();
    command.envs(INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs(HOME_VARIABLES.map(|name| (name, directory.join("home"))));
    command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, directory.join("tmp"))));
}
