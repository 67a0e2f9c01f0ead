//! What all runs of one command share: ports, the workspace on disk, and the settings.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet, hash_map::Entry},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Job, Timeouts, run::Prepared};
use crate::{
    case::RootSpec,
    outcome::{Cell, Client},
    platform,
    player::Addresses,
    protocol::{Transport, schema::Schemas},
    services::{BAIT_PATH, mcp::Habit, oauth::Origins},
    transcript::{Begin, Mode, adapter::Server},
    transport::{Listener, Mailbox, Route, Routes, Ticket, mailbox, relay},
};

#[derive(Clone)]
pub struct Settings {
    /// The `mcp-proctor` program, for clients to spawn as their stdio server.
    pub program: PathBuf,
    pub timeout: Duration,
    pub startup_timeout: Duration,
    pub jobs: Option<usize>,
    pub allow_roots: Vec<String>,
    pub allow_origins: Vec<String>,
    /// Adapter features to leave unused.
    pub without: Vec<String>,
    /// Where to save transcripts.
    pub transcripts: Option<PathBuf>,
    /// Some report shows conversations, which are most of what a finished run weighs.
    pub keeps_conversations: bool,
    pub schemas: Rc<Schemas>,
}

impl Settings {
    pub const TIMEOUT: Duration = Timeouts::DEFAULT.message;
    pub const STARTUP_TIMEOUT: Duration = Timeouts::DEFAULT.startup;

    pub fn new(program: PathBuf) -> Settings {
        Settings {
            program,
            timeout: Settings::TIMEOUT,
            startup_timeout: Settings::STARTUP_TIMEOUT,
            jobs: None,
            allow_roots: Vec::new(),
            allow_origins: Vec::new(),
            without: Vec::new(),
            transcripts: None,
            keeps_conversations: false,
            schemas: Rc::new(Schemas::embedded()),
        }
    }
}

pub struct Site {
    pub settings: Settings,
    mode: Mode,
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
pub struct Reservation {
    pub mailbox: Mailbox,
    /// One for each client.
    tickets: Vec<Ticket>,
    listener: Rc<Listener>,
    /// The two authorization servers of a case with `auth`.
    issuers: Option<[Rc<Listener>; 2]>,
}

impl Reservation {
    /// A name that no other run has.
    pub fn token(&self) -> &str {
        &self.tickets[0].token
    }

    fn origins(&self) -> Option<Origins> {
        let [issuer, other] = self.issuers.as_ref()?;
        Some(Origins { resource: self.listener.origin(), issuer: issuer.origin(), other: other.origin() })
    }

    fn url(&self, ticket: &Ticket, path: &str) -> String {
        format!("http://{}/{}{path}", self.listener.address, ticket.token)
    }
}

impl Site {
    pub fn new(settings: Settings, mode: Mode) -> Result<Site> {
        let temporary = || format!("cannot make a directory in {}", std::env::temp_dir().display());
        let scratch = tempfile::Builder::new().prefix("mcp-proctor-").tempdir().with_context(temporary)?;
        let workspace = platform::real_path(scratch.path()).with_context(temporary)?.join("workspace");
        let routes = Routes::new(&settings.allow_origins);
        let relays = Listener::relays(routes.clone()).context("cannot listen on loopback")?;
        Ok(Site {
            settings,
            mode,
            client: RefCell::default(),
            routes,
            relays,
            listeners: RefCell::default(),
            workspace: workspace.to_string_lossy().into_owned(),
            made: RefCell::default(),
            scratch,
        })
    }

    /// The first entry of a run's transcript.
    pub fn begin(&self, job: &Job) -> Begin {
        let begin = Begin::new(self.mode, job.case.heading(), job.cell.transport, &self.settings.allow_roots);
        Begin { revision: Some(job.cell.revision), client: self.client.borrow().clone(), ..begin }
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

    /// Makes a run reachable. On an origin of its own, every request to that port is the run's.
    pub fn prepare(&self, job: &Job, own_origin: bool) -> Result<(Prepared, Reservation)> {
        let (mailbox, arrivals) = mailbox();
        let reservation = self.reserve(job, own_origin, mailbox)?;
        let server = |ticket: &Ticket| match job.cell.transport {
            Transport::Stdio => Server::Stdio {
                command: self.settings.program.to_string_lossy().into_owned(),
                args: vec![relay::COMMAND.to_owned(), self.relays.address.to_string(), ticket.token.clone()],
            },
            Transport::Http => Server::Http { url: reservation.url(ticket, "/mcp") },
            Transport::Sse => Server::Sse { url: reservation.url(ticket, "/sse") },
        };
        let mut addresses = Addresses {
            servers: reservation.tickets.iter().map(server).collect(),
            base_paths: reservation.tickets.iter().map(|ticket| format!("/{}", ticket.token)).collect(),
            workspace: self.workspace.clone(),
            bait: reservation.url(&reservation.tickets[0], BAIT_PATH),
            origins: None,
        };
        if let Some(origins) = reservation.origins() {
            addresses.protect(origins);
        }
        let timeouts = Timeouts { message: self.settings.timeout, startup: self.settings.startup_timeout };
        Ok((Prepared { job: job.clone(), begin: self.begin(job), addresses, arrivals, timeouts }, reservation))
    }

    fn reserve(&self, job: &Job, own_origin: bool, mailbox: Mailbox) -> Result<Reservation> {
        let first = Route::new(mailbox.clone());
        let clients = 0..job.case.setups().count();
        let tickets: Vec<_> = clients.map(|client| self.routes.add(Route { client, ..first.clone() })).collect();
        let lower_case = job.case.server.has(Habit::LowerCaseHeaders);
        let listen = |routes| Listener::http(0, routes, lower_case).map(Rc::new).context("cannot listen on loopback");
        // What a client detects must not be something that it remembers from another run.
        let detects = job.case.client.detects.is_some() || !job.case.server.hold.is_empty();
        if own_origin || detects || job.case.auth.is_some() {
            let own = || listen(self.routes.with_default(&tickets[0]));
            let listener = own()?;
            let issuers = if job.case.auth.is_some() { Some([own()?, own()?]) } else { None };
            return Ok(Reservation { mailbox, tickets, listener, issuers });
        }
        let listener = match self.listeners.borrow_mut().entry((job.cell, lower_case)) {
            Entry::Occupied(shared) => shared.get().clone(),
            Entry::Vacant(place) => place.insert(listen(self.routes.clone())?).clone(),
        };
        Ok(Reservation { mailbox, tickets, listener, issuers: None })
    }
}
