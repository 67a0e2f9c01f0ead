//! Starting an agent host by its recipe, in a home of its own.

mod recipe;
mod template;

use std::{io, path::Path, time::Duration};

use serde_json::{Value, json};
use tempfile::TempDir;

pub use self::recipe::Recipe;
use self::template::{Template, Values};
use super::{
    Application,
    process::{Process, cannot_start},
};
use crate::{
    platform, player::Abilities, protocol::Transport, services::model::SERVER_NAME, transcript::adapter::Server,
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
    /// `{cache}`, which all launches share.
    cache: TempDir,
}

/// Dropping it kills the host, and then removes its home.
pub struct RunningHost {
    process: Process,
    _directory: TempDir,
}

/// Where a host finds the harness in one run.
pub struct Places<'a> {
    pub server: &'a Server,
    pub model: &'a str,
    pub workspace: &'a str,
}

impl Host {
    pub fn new(recipe: Recipe) -> io::Result<Host> {
        Ok(Host { recipe, cache: temporary_directory()? })
    }

    /// The transports that the recipe allows, of those `wanted`. The old one is used only on request.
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
    pub async fn version(&self, limit: Duration) -> Result<String, String> {
        if self.recipe.version.is_empty() {
            return Ok(String::new());
        }
        let nowhere = "http://127.0.0.1:0";
        let workspace = temporary_directory().map_err(cannot_prepare)?;
        let workspace = workspace.path().to_string_lossy();
        let places =
            Places { server: &Server::Http { url: nowhere.to_owned() }, model: nowhere, workspace: &workspace };
        let running = self.start(&self.recipe.version, &places, false)?;
        let _ = tokio::time::timeout(limit, running.process.exited()).await;
        let printed = running.end().await;
        let mut words = printed.split_whitespace().map(|word| word.trim_start_matches('v').trim_end_matches('.'));
        let is_version = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('.');
        Ok(words.find(is_version).unwrap_or_default().to_owned())
    }

    /// Its exit is told to `mailbox`.
    pub fn launch(&self, places: &Places<'_>, mailbox: &Mailbox) -> Result<RunningHost, String> {
        let running = self.start(&self.recipe.command, places, true)?;
        running.process.report_exit(mailbox);
        Ok(running)
    }

    fn start(&self, words: &[Template], places: &Places, writes_files: bool) -> Result<RunningHost, String> {
        let directory = temporary_directory().map_err(cannot_prepare)?;
        let values = self.prepare(directory.path(), places).map_err(cannot_prepare)?;
        if writes_files {
            self.write_files(&values).map_err(cannot_prepare)?;
        }
        let program = words[0].text(&values);
        let mut command = platform::command(&program);
        command.args(words[1..].iter().map(|word| word.text(&values)));
        if !self.recipe.inherits {
            let home = directory.path().join("home");
            command.env_clear();
            command.envs(INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
            command.envs(HOME_VARIABLES.map(|name| (name, &home)));
            command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, directory.path().join("tmp"))));
            command.current_dir(self.recipe.cwd.as_ref().map_or(places.workspace.to_owned(), |cwd| cwd.text(&values)));
        }
        command.envs(self.recipe.env.iter().map(|(name, value)| (name, value.text(&values))));
        // Its stdin is closed at once, so a host that reads more of its prompt from there does not wait.
        let (process, _, stdout) = Process::spawn(command).map_err(|error| self.cannot_start(&program, &error))?;
        process.keep(stdout);
        Ok(RunningHost { process, _directory: directory })
    }

    /// Makes what the placeholders stand for, in `directory`.
    fn prepare(&self, directory: &Path, places: &Places) -> io::Result<Values> {
        let home = directory.join("home");
        let config = directory.join("mcp.json");
        std::fs::create_dir(&home)?;
        std::fs::create_dir(directory.join("tmp"))?;
        let mut values = Values::from([
            ("{model}", places.model.into()),
            ("{prompt}", PROMPT.into()),
            ("{workspace}", places.workspace.into()),
            ("{home}", path_value(&home)),
            ("{config}", path_value(&config)),
            ("{cache}", path_value(self.cache.path())),
            ("{here}", path_value(&self.recipe.directory)),
        ]);
        let (transport, usual_entry) = match places.server {
            Server::Stdio { command, args } => {
                let words: Vec<_> = [command].into_iter().chain(args).map(String::as_str).collect();
                values.insert("{server}", path_value(&platform::write_launcher(&directory.join("server"), &words)?));
                (Transport::Stdio, json!({"command": command, "args": args}))
            }
            Server::Http { url } | Server::Auto { url } => (Transport::Http, json!({"type": "http", "url": url})),
            Server::Sse { url } => (Transport::Sse, json!({"type": "sse", "url": url})),
        };
        values.extend(usual_entry.get("url").map(|url| ("{url}", url.clone())));
        let own_entry = self.recipe.server.as_ref().and_then(|entries| entries.on(transport));
        let entry = own_entry.map_or(usual_entry, |template| template.value(&values));
        std::fs::write(config, json!({"mcpServers": {SERVER_NAME: entry}}).to_string())?;
        values.insert("{entry}", entry);
        Ok(values)
    }

    fn write_files(&self, values: &Values) -> io::Result<()> {
        for (path, content) in &self.recipe.files {
            let path = path.template().text(values);
            if let Some(parent) = Path::new(&path).parent() {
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

/// The fake model carries its commands out.
impl Application for RunningHost {
    fn abilities(&self) -> Abilities {
        Abilities { takes_commands: true, reports_exit: true, has_only_model: true, ..Abilities::default() }
    }
}

fn temporary_directory() -> io::Result<TempDir> {
    TempDir::with_prefix("host-")
}

fn path_value(path: &Path) -> Value {
    path.to_string_lossy().into()
}

fn cannot_prepare(error: io::Error) -> String {
    format!("cannot write the host's files in {}: {error}", std::env::temp_dir().display())
}
