//! What all runs of one command share: the machine, the settings, and what is known of the client.

use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use anyhow::Result;

use super::{
    Job, Timeouts,
    idle::IdleRuns,
    machine::{Machine, Reservation},
    run::Prepared,
};
use crate::{
    case::{RootSpec, real::Likeness},
    outcome::Client,
    protocol::schema::Schemas,
    report::secrets::Mask,
    transcript::{Begin, FORMAT, Mode},
    transport::mailbox,
};

/// The name of the directory that `{workspace}` stands for. Each of its odd characters needs encoding in a URI.
pub const PROJECT_NAME: &str = "my app #1 100% naïve";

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
    /// The real programs that the fake server imitates.
    pub likeness: Likeness,
    /// Where to save transcripts.
    pub transcripts: Option<PathBuf>,
    /// Where to save a host's requests to its model.
    pub model_requests: Option<PathBuf>,
    /// Some report shows conversations, which are most of what a finished run weighs.
    pub keeps_conversations: bool,
    /// The conversations are wanted as snapshots show them.
    pub keeps_renditions: bool,
    pub schemas: Rc<Schemas>,
    /// Hides the credentials that the client is started with.
    pub secrets: Rc<Mask>,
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
            likeness: Likeness::default(),
            transcripts: None,
            model_requests: None,
            keeps_conversations: false,
            keeps_renditions: true,
            schemas: Rc::new(Schemas::embedded()),
            secrets: Rc::default(),
        }
    }
}

pub struct Site {
    pub settings: Settings,
    mode: Mode,
    /// What reports call the client, if the driver knows.
    pub client: RefCell<Option<Client>>,
    /// See [`Timeouts::short`].
    pub short_wait: Cell<Option<Duration>>,
    pub idle_runs: IdleRuns,
    machine: Rc<dyn Machine>,
}

impl Site {
    pub fn new(settings: Settings, mode: Mode, machine: Rc<dyn Machine>) -> Site {
        let (client, short_wait, idle_runs) = Default::default();
        Site { settings, mode, client, short_wait, idle_runs, machine }
    }

    /// The first entry of a run's transcript.
    pub fn begin(&self, job: &Job) -> Begin {
        let begin = Begin::new(self.mode, job.case.heading(), job.cell.transport, &self.settings.allow_roots);
        let format = if job.case.needs_newest_format() { FORMAT } else { begin.format };
        Begin { format, revision: Some(job.cell.revision), client: self.client.borrow().clone(), ..begin }
    }

    /// The directory that holds the roots.
    pub fn workspace(&self) -> &str {
        self.machine.workspace()
    }

    /// A path that the files of the run with this token may begin with. It is outside the workspace.
    pub fn file_stem(&self, token: &str) -> PathBuf {
        Path::new(self.workspace()).with_file_name(format!("server-{token}"))
    }

    /// Makes the directory that a launched program is told to open, and gives its path.
    pub fn make_project_directory(&self) -> Result<String> {
        let directory = Path::new(self.workspace()).join(PROJECT_NAME);
        self.machine.make_directory(&directory)?;
        Ok(directory.to_string_lossy().into_owned())
    }

    pub fn make_roots<'a>(&self, roots: impl Iterator<Item = &'a RootSpec>) -> Result<()> {
        // A bad root that climbs out of a directory should name a real one, so that only the climbing is wrong with it.
        let landmarks = ["app", "secrets"].map(|name| Path::new(self.workspace()).join(name));
        let paths =
            roots.flat_map(|root| root.resolve(self.workspace())).filter_map(|root| root.path.map(PathBuf::from));
        landmarks.into_iter().chain(paths).try_for_each(|path| self.machine.make_directory(&path))
    }

    /// Makes a run reachable. On an origin of its own, every request to that port is the run's.
    pub fn prepare(&self, job: &Job, own_origin: bool) -> Result<(Prepared, Reservation)> {
        let (mailbox, arrivals) = mailbox();
        let (addresses, reservation) = self.machine.reserve(job, own_origin, mailbox)?;
        let timeouts = Timeouts {
            message: self.settings.timeout,
            startup: self.settings.startup_timeout,
            short: self.short_wait.get(),
        };
        let prepared = Prepared {
            job: job.clone(),
            begin: self.begin(job),
            addresses,
            arrivals,
            timeouts,
            idle_runs: self.idle_runs.clone(),
            is_on_hold: Rc::default(),
        };
        Ok((prepared, reservation))
    }
}
