//! Starting an agent host by its recipe, confined to a home and a workspace of its own.

pub mod browser;
mod foreign;
mod home;
mod recipe;
mod sandbox;
mod template;
mod turns;
mod user;

use std::{cell::OnceCell, rc::Rc, time::Duration};

use anyhow::Result;
use tokio::{
    sync::{Mutex, mpsc},
    task::JoinSet,
};

use self::{home::Home, sandbox::Sandbox, user::User};
pub use self::{home::Places, recipe::Recipe, user::Errand};
use super::Application;
use crate::{
    platform::confinement::Means,
    protocol::Transport,
    transcript::{
        ByPeers, Peers,
        adapter::{Command, Server},
    },
    transport::Mailbox,
};

/// What the host is asked. The fake model takes no notice of it.
const PROMPT: &str = "Use the tools that you are given.";

pub struct Host {
    pub recipe: Rc<Recipe>,
    means: Means,
    /// Made at the first launch, when Ctrl-C is already being handled.
    sandbox: OnceCell<Rc<Sandbox>>,
    login_turn: Rc<Mutex<()>>,
}

/// Dropping it kills the host, and then removes its home.
pub struct RunningHost {
    user: JoinSet<()>,
    commands: mpsc::UnboundedSender<(u64, Command)>,
    home: Rc<Home>,
}

impl Host {
    /// This process may leave the network with its hosts, so call it before starting a thread or opening a port.
    pub fn new(recipe: Recipe) -> Host {
        let means = if recipe.inherits { Means::default() } else { Means::acquire(recipe.network) };
        Host { recipe: recipe.into(), means, sandbox: OnceCell::new(), login_turn: Rc::default() }
    }

    /// One line on what the host can still do, if the system cannot confine it fully.
    pub fn what_is_open(&self) -> Option<String> {
        sandbox::what_is_open(&self.recipe, self.means)
    }

    /// Whether its browser can reach its callback, whose port nobody knows beforehand.
    pub fn reaches_all_of_loopback(&self) -> bool {
        self.recipe.network || self.means.namespaces || !self.means.limits_tcp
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
        let home = self.home(&Places { servers: &servers, model: nowhere, project: "project", browser: None })?;
        let (process, _, stdout) = home.start(&self.recipe.version)?;
        process.keep(stdout);
        let _ = tokio::time::timeout(limit, process.exited()).await;
        let printed = home.end().await;
        let mut words = printed.split_whitespace().map(|word| word.trim_start_matches('v').trim_end_matches('.'));
        let is_version = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('.');
        Ok(words.find(is_version).unwrap_or_default().to_owned())
    }

    /// Its exit is told to `mailbox`.
    pub fn launch(&self, places: &Places<'_>, errand: Errand, mailbox: &Mailbox) -> Result<RunningHost> {
        let home = Rc::new(self.home(places)?);
        home.write_files()?;
        let (sender, commands) = mpsc::unbounded_channel();
        let user = User {
            home: home.clone(),
            mailbox: mailbox.clone(),
            commands,
            errand,
            login_turn: self.login_turn.clone(),
        };
        let mut running = RunningHost { user: JoinSet::new(), commands: sender, home };
        running.user.spawn_local(user.work());
        Ok(running)
    }

    fn home(&self, places: &Places) -> Result<Home> {
        let sandbox = match self.sandbox.get() {
            Some(sandbox) => sandbox.clone(),
            None => Sandbox::new(&self.recipe, self.means)?.into(),
        };
        Home::new(self.recipe.clone(), self.sandbox.get_or_init(|| sandbox).clone(), places)
    }
}

impl RunningHost {
    /// The directory that it was told to open, if its recipe names one.
    pub fn workspace(&self) -> Option<String> {
        self.home.recipe.opens_workspace().then(|| self.home.workspace())
    }

    /// Ends it if it is still running, and gives the end of its output.
    pub async fn end(mut self) -> String {
        self.user.shutdown().await;
        self.home.end().await
    }
}

impl Application for RunningHost {
    /// The fake model asks for the calls, and the user has a part only in the end of a turn.
    fn command(&mut self, id: u64, _peers: Peers, command: Command) {
        if command.ends_turn() {
            let _ = self.commands.send((id, command));
        }
    }
}
