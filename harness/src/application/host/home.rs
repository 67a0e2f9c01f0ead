//! The directories of one run, with the host's files in them and the processes that share them.

use std::{
    cell::RefCell,
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, Result, anyhow};
use serde_json::{Map, Value, json};
use tokio::process::{ChildStdin, ChildStdout, Command};

use super::{
    PROMPT, Recipe, browser,
    sandbox::{Directory, Sandbox},
    template::{Template, Values},
};
use crate::{
    application::{
        launch::config_entry,
        port::free_port,
        process::{Process, cannot_start},
    },
    platform,
    protocol::Transport,
    services::model::server_name,
    transcript::{ByPeers, adapter::Server},
};

/// All that a host gets of the user's environment. Windows starts no program without the last three.
const INHERITED: [&str; 4] = ["PATH", "PATHEXT", "SYSTEMROOT", "COMSPEC"];

/// The variables by which programs find the user's own files.
const HOME_VARIABLES: [&str; 4] = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];

/// Where a host finds the harness in one run.
pub struct Places<'a> {
    pub servers: &'a ByPeers<Server>,
    pub model: &'a str,
    /// The name of the directory that it works in.
    pub project: &'a str,
    /// In a run with a login: the `mcp-proctor` program, which is then the browser.
    pub browser: Option<&'a Path>,
}

/// The fields are dropped in order: no process is left when the files go.
pub struct Home {
    processes: RefCell<Vec<Rc<Process>>>,
    pub recipe: Rc<Recipe>,
    values: Values,
    ports: Vec<u16>,
    /// The program that opens a page, as the host knows it.
    opener: Option<PathBuf>,
    directory: Directory,
    sandbox: Rc<Sandbox>,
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

impl Home {
    pub fn new(recipe: Rc<Recipe>, sandbox: Rc<Sandbox>, places: &Places) -> Result<Home> {
        let directory = sandbox.new_directory()?;
        let (processes, values, opener) = Default::default();
        let mut home = Home { processes, recipe, values, ports: places.ports(), opener, directory, sandbox };
        home.prepare(places).with_context(|| home.cannot_write())?;
        Ok(home)
    }

    /// Writes the recipe's `files`.
    pub fn write_files(&self) -> Result<()> {
        for (path, content) in &self.recipe.files {
            let path = self.sandbox.outside(self.text(&path.template()).as_ref());
            let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            made.and_then(|()| std::fs::write(path, self.text(content))).with_context(|| self.cannot_write())?;
        }
        Ok(())
    }

    pub fn text(&self, template: &Template) -> String {
        template.text(&self.values)
    }

    /// Whether the run has a login.
    pub fn has_browser(&self) -> bool {
        self.opener.is_some()
    }

    pub fn workspace(&self) -> String {
        self.values["{workspace}"].as_str().unwrap_or_default().to_owned()
    }

    pub fn start(&self, words: &[Template]) -> Result<(Rc<Process>, ChildStdin, ChildStdout)> {
        self.start_words(&Vec::from_iter(words.iter().map(|word| self.text(word))))
    }

    fn start_words(&self, words: &[String]) -> Result<(Rc<Process>, ChildStdin, ChildStdout)> {
        let program = &words[0];
        let mut command = platform::command(program);
        command.args(&words[1..]);
        if !self.recipe.inherits {
            self.replace_environment(&mut command)?;
            let cwd = self.recipe.cwd.as_ref().map_or_else(|| self.workspace(), |cwd| self.text(cwd));
            let mut writable = self.further_writable()?;
            writable.push(self.directory.path().to_owned());
            let cwd = std::path::absolute(cwd)?;
            self.sandbox.confine(&mut command, &self.recipe, &cwd, writable, self.ports.clone())?;
        }
        command.envs(self.recipe.env.iter().map(|(name, value)| (name, self.text(value))));
        let (process, stdin, stdout) =
            Process::spawn(command).map_err(|error| anyhow!(self.cannot_start(program, &error)))?;
        let process = Rc::new(process);
        self.processes.borrow_mut().push(process.clone());
        Ok((process, stdin, stdout))
    }

    /// How often the browser has been started.
    pub fn pages_opened(&self) -> usize {
        let files = std::fs::read_dir(self.directory.path().join("bin")).into_iter().flatten().flatten();
        let tallies = files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|it| it == "opened"));
        tallies.map(|path| std::fs::read_to_string(path).unwrap_or_default().lines().count()).sum()
    }

    pub fn open_in_browser(&self, url: &str) -> Result<()> {
        let Some(opener) = &self.opener else { return Ok(()) };
        self.start_words(&[opener.to_string_lossy().into_owned(), url.to_owned()]).map(drop)
    }

    /// Ends the processes that are still running, and gives the end of each one's output.
    pub async fn end(&self) -> String {
        let mut logs = Vec::new();
        for process in self.processes.take() {
            process.end().await;
            logs.push(process.log.since(0));
        }
        logs.retain(|log| !log.is_empty());
        logs.join("\n")
    }

    /// Makes what the placeholders stand for.
    fn prepare(&mut self, places: &Places) -> io::Result<()> {
        let path_value = |path: &Path| Value::from(self.sandbox.inside(path).to_string_lossy());
        let [home, tmp, setup, bin] = ["home", "tmp", "setup", "bin"].map(|name| self.directory.path().join(name));
        let workspace = self.directory.path().join("workspace").join(places.project);
        let config = setup.join("mcp.json");
        [&home, &tmp, &setup, &bin, &workspace].into_iter().try_for_each(std::fs::create_dir_all)?;
        let common = Values::from([
            ("{model}", places.model.into()),
            ("{prompt}", PROMPT.into()),
            ("{workspace}", path_value(&workspace)),
            ("{home}", path_value(&home)),
            ("{config}", path_value(&config)),
            ("{cache}", path_value(self.sandbox.cache.path())),
            ("{here}", path_value(&self.recipe.directory)),
            ("{port}", free_port()?.into()),
        ]);
        let mut entries = Map::new();
        for (peers, server) in places.servers.iter() {
            let name = server_name(peers.server);
            let mut own = common.clone();
            own.insert("{name}", name.as_str().into());
            let launcher = setup.join(if peers.server.is_main() { "server" } else { &name });
            self.add_server(&mut own, server, &launcher, places.browser.is_some() && peers.server.is_main())?;
            entries.insert(name, own["{entry}"].clone());
            if peers.server.is_main() {
                self.values = own;
            }
        }
        self.values.insert("{names}", Vec::from_iter(entries.keys().cloned()).join(",").into());
        let servers = if self.recipe.entries_have_names() { in_a_row(entries) } else { entries.into() };
        std::fs::write(config, json!({"mcpServers": servers}).to_string())?;
        self.values.insert("{servers}", servers);
        for (program, name) in places.browser.iter().flat_map(|it| browser::OPENERS.map(|name| (it, name))) {
            let opener = platform::write_opener(&bin.join(name), &[&program.to_string_lossy(), browser::COMMAND])?;
            self.opener.get_or_insert(self.sandbox.inside(&opener));
        }
        Ok(())
    }

    /// Adds the placeholders that stand for one server. On stdio, its program is written to `launcher`.
    fn add_server(&self, values: &mut Values, server: &Server, launcher: &Path, logs_in: bool) -> io::Result<()> {
        let transport = match server {
            Server::Stdio { command, args } => {
                let words: Vec<_> = [command].into_iter().chain(args).map(String::as_str).collect();
                let program = self.sandbox.inside(&platform::write_launcher(launcher, &words)?);
                values.insert("{server}", program.to_string_lossy().into());
                Transport::Stdio
            }
            Server::Http { .. } | Server::Auto { .. } => Transport::Http,
            Server::Sse { .. } => Transport::Sse,
        };
        let usual_entry = config_entry(server);
        values.extend(usual_entry.get("url").map(|url| ("{url}", url.clone())));
        let entry = self.recipe.entry(transport, logs_in).map_or(usual_entry, |template| template.value(values));
        values.insert("{entry}", entry);
        Ok(())
    }

    /// Leaves `command` nothing of the user's environment but `PATH`.
    fn replace_environment(&self, command: &mut Command) -> Result<()> {
        let directory = self.sandbox.inside(self.directory.path());
        command.env_clear();
        command.envs(INHERITED.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs(HOME_VARIABLES.map(|name| (name, directory.join("home"))));
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, directory.join("tmp"))));
        if let Some(opener) = &self.opener {
            let usual = std::env::var_os("PATH").unwrap_or_default();
            let path = [directory.join("bin")].into_iter().chain(std::env::split_paths(&usual));
            command.env("PATH", std::env::join_paths(path)?).env("BROWSER", opener);
            // A link that is printed must not be wrapped.
            command.env("COLUMNS", "4000");
        }
        Ok(())
    }

    /// The recipe's `writable`.
    fn further_writable(&self) -> Result<Vec<PathBuf>> {
        let find = |template: &Template| {
            let path = self.recipe.directory.join(self.text(template));
            platform::real_path(&path).with_context(|| format!("the recipe's `writable` names {}", path.display()))
        };
        let is_own = |path: &Template| ["{home}", "{workspace}", "{cache}"].iter().any(|own| path.has(own));
        self.recipe.writable.iter().filter(|path| !is_own(path)).map(find).collect()
    }

    fn cannot_write(&self) -> String {
        format!("cannot write the host's files in {}", self.directory.path().display())
    }

    fn cannot_start(&self, program: &str, error: &io::Error) -> String {
        let cause = cannot_start("host", program, error);
        match &self.recipe.install {
            Some(install) if error.kind() == io::ErrorKind::NotFound => format!("{cause} on PATH; try `{install}`"),
            _ => cause,
        }
    }
}

/// Entries that hold their own names: texts as lines, and others as a list.
fn in_a_row(entries: Map<String, Value>) -> Value {
    let texts: Option<Vec<_>> = entries.values().map(Value::as_str).collect();
    texts.map_or_else(|| entries.values().cloned().collect(), |texts| texts.join("\n").into())
}
