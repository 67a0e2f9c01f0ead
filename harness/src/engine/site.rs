//! What all runs of one command share: ports, the workspace on disk, and the settings.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Job;
use crate::{
    case::{Habit, RootSpec},
    outcome::{Cell, Client},
    platform,
    protocol::{Transport, schema::Schemas},
    script::{BAIT_PATH, Places, io::Patience},
    transcript::adapter::Server,
    transport::{Listener, Mailbox, Route, Routes, Ticket, relay},
};

#[derive(Clone)]
pub struct Settings {
    /// The `mcp-proctor` program, for clients to spawn as their stdio server.
    pub program: PathBuf,
    pub timeout: Duration,
    pub startup_timeout: Duration,
    pub jobs: Option<usize>,
    pub allow_roots: Vec<String>,
    /// Adapter features to leave unused.
    pub without: Vec<String>,
    /// Where to save transcripts.
    pub transcripts: Option<PathBuf>,
    /// Some report shows conversations, which are most of what a finished run weighs.
    pub keeps_conversations: bool,
    pub schemas: Rc<Schemas>,
}

impl Settings {
    pub const TIMEOUT: Duration = Duration::from_secs(5);
    pub const STARTUP_TIMEOUT: Duration = Duration::from_secs(30);

    pub fn new(program: PathBuf) -> Settings {
        Settings {
            program,
            timeout: Settings::TIMEOUT,
            startup_timeout: Settings::STARTUP_TIMEOUT,
            jobs: None,
            allow_roots: Vec::new(),
            without: Vec::new(),
            transcripts: None,
            keeps_conversations: false,
            schemas: Rc::new(Schemas::embedded()),
        }
    }

    pub fn duration(&self, patience: Patience) -> Duration {
        match patience {
            Patience::Message => self.timeout,
            Patience::Startup => self.startup_timeout,
            Patience::AtMost(limit) => limit.min(self.timeout),
            Patience::Exactly(time) => time,
        }
    }
}

pub struct Site {
    pub settings: Settings,
    /// What the adapter said of its client.
    pub client: RefCell<Option<Client>>,
    routes: Routes,
    relays: Listener,
    /// Clients may remember a server's era by its origin, so each revision and transport has a port of its own.
    listeners: RefCell<HashMap<(Cell, bool), Rc<Listener>>>,
    /// The directory that holds the roots.
    pub workspace: String,
    made: RefCell<HashSet<PathBuf>>,
    pub scratch: TempDir,
}

/// Keeps one run reachable.
pub struct Booking {
    pub places: Places,
    _tickets: Vec<Ticket>,
    _listener: Rc<Listener>,
}

impl Site {
    pub fn new(settings: Settings) -> Result<Site> {
        let temporary = || format!("cannot make a directory in {}", std::env::temp_dir().display());
        let scratch = tempfile::Builder::new().prefix("mcp-proctor-").tempdir().with_context(temporary)?;
        let workspace = platform::real_path(scratch.path()).with_context(temporary)?.join("workspace");
        let routes = Routes::default();
        let relays = Listener::relays(routes.clone()).context("cannot listen on loopback")?;
        let workspace = workspace.to_string_lossy().into_owned();
        let (client, listeners, made) = Default::default();
        Ok(Site { settings, client, routes, relays, listeners, workspace, made, scratch })
    }

    pub fn make_directory(&self, path: &Path) -> Result<()> {
        if self.made.borrow_mut().insert(path.to_owned()) {
            std::fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
        }
        Ok(())
    }

    pub fn make_roots<'a>(&self, roots: impl Iterator<Item = &'a RootSpec>) -> Result<()> {
        // A bad root that climbs out of a directory should name a real one, so that only the climbing is wrong with it.
        let landmarks = ["app", "secrets"].map(|name| Path::new(&self.workspace).join(name));
        let paths =
            roots.flat_map(|root| root.resolve(&self.workspace)).filter_map(|root| root.path.map(PathBuf::from));
        landmarks.into_iter().chain(paths).try_for_each(|path| self.make_directory(&path))
    }

    pub fn book(&self, job: &Job, mailbox: &Mailbox) -> Result<Booking> {
        let lower_case = job.case.server.habits.contains(&Habit::LowerCaseHeaders);
        // What a client detects must not be something that it remembers from another run.
        let shared = job.case.client.detects.is_none() && job.case.server.hold.is_empty();
        let known = self.listeners.borrow().get(&(job.cell, lower_case)).filter(|_| shared).cloned();
        let listener = match known {
            Some(listener) => listener,
            None => Rc::new(Listener::http(0, self.routes.clone(), lower_case).context("cannot listen on loopback")?),
        };
        if shared {
            self.listeners.borrow_mut().insert((job.cell, lower_case), listener.clone());
        }
        let last_link = Rc::default();
        let route = |client| Route { mailbox: mailbox.clone(), client, last_link: Rc::clone(&last_link) };
        let tickets: Vec<_> = (0..job.case.setups().count()).map(|client| self.routes.add(route(client))).collect();
        let url = |ticket: &Ticket, path| format!("http://{}/{}{path}", listener.address, ticket.token);
        let server = |ticket: &Ticket| match job.cell.transport {
            Transport::Stdio => Server::Stdio {
                command: self.settings.program.to_string_lossy().into_owned(),
                args: vec![relay::COMMAND.to_owned(), self.relays.address.to_string(), ticket.token.clone()],
            },
            Transport::Http => Server::Http { url: url(ticket, "/mcp") },
            Transport::Sse => Server::Sse { url: url(ticket, "/sse") },
        };
        let places = Places {
            servers: tickets.iter().map(server).collect(),
            base_paths: tickets.iter().map(|ticket| format!("/{}", ticket.token)).collect(),
            workspace: self.workspace.clone(),
            bait: url(&tickets[0], BAIT_PATH),
        };
        Ok(Booking { places, _tickets: tickets, _listener: listener })
    }
}
