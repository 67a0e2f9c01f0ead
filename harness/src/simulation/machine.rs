//! The simulated computer: addresses for the runs, directories, and the environment of a client's process.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    io,
    ops::Range,
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use anyhow::Result;
use tokio::{
    sync::{Notify, mpsc, oneshot, watch},
    task::spawn_local,
};

use super::{
    WORKSPACE,
    network::{Connection, Network, route, token},
    timing::Timing,
};
use crate::{
    engine::{
        Job,
        parts::{Machine, Reservation},
    },
    player::Addresses,
    protocol::Transport,
    reference::environment::{Environment, Request, Response, ServerCommand, ServerEnds, ServerProcess, Signal},
    services::{BAIT_PATH, mcp::Habit, oauth::Origins},
    transcript::{
        ByPeers, Peers,
        adapter::Server,
        start::{ServerStart, Setting},
    },
    transport::Mailbox,
};

/// Each run has a block of ports: one for its endpoints, and three for a case with `auth`. No socket is ever opened.
const FIRST_PORT: usize = 8000;
const PORTS_PER_RUN: usize = 4;

pub struct SimulatedMachine {
    pub timing: Timing,
    /// The next process to start is blocked during this span of its life.
    pub block: Cell<Option<Range<Duration>>>,
    /// The way to each run, by its number.
    networks: RefCell<Vec<mpsc::UnboundedSender<Connection>>>,
    directories: RefCell<HashSet<PathBuf>>,
}

impl SimulatedMachine {
    pub fn new(timing: Timing) -> Rc<SimulatedMachine> {
        Rc::new(SimulatedMachine {
            timing,
            block: Cell::default(),
            networks: RefCell::default(),
            directories: RefCell::default(),
        })
    }

    /// A connection to a run that does not exist is refused.
    fn connect(&self, run: Option<usize>, connection: Connection) {
        if let Some(network) = self.networks.borrow().get(run.unwrap_or(usize::MAX)) {
            let _ = network.send(connection);
        }
    }
}

impl Machine for SimulatedMachine {
    fn workspace(&self) -> &str {
        WORKSPACE
    }

    fn make_directory(&self, path: &Path) -> Result<()> {
        self.directories.borrow_mut().extend(path.ancestors().map(PathBuf::from));
        Ok(())
    }

    fn reserve(&self, job: &Job, _own_origin: bool, mailbox: Mailbox) -> Result<(Addresses, Reservation)> {
        let run = self.networks.borrow().len();
        let network =
            Network::start(mailbox.clone(), self.timing.clone(), job.case.server.has(Habit::LowerCaseHeaders));
        self.networks.borrow_mut().push(network);
        Ok((addresses(job, run), Reservation::new(mailbox, run.to_string(), ())))
    }
}

fn addresses(job: &Job, run: usize) -> Addresses {
    let origin = |offset: usize| format!("http://127.0.0.1:{}", FIRST_PORT + run * PORTS_PER_RUN + offset);
    let base_path = |peers: Peers| format!("/{}", token(peers));
    let url = |peers: Peers, path: &str| format!("{}{}{path}", origin(0), base_path(peers));
    let server = |peers: Peers| match job.cell.transport {
        Transport::Stdio => {
            Server::Stdio { command: "server".to_owned(), args: vec![format!("{run}.{}", token(peers))] }
        }
        Transport::Http => Server::Http { url: url(peers, "/mcp") },
        Transport::Sse => Server::Sse { url: url(peers, "/sse") },
    };
    let mut addresses = Addresses {
        servers: ByPeers::new(job.case.peers(), server),
        base_paths: ByPeers::new(job.case.peers(), base_path),
        workspace: WORKSPACE.to_owned(),
        bait: url(Peers::MAIN, BAIT_PATH),
        origins: None,
    };
    if job.case.auth.is_some() {
        addresses.protect(Origins { resource: origin(1), issuer: origin(2), other: origin(3) });
    }
    addresses
}

/// The position of the port of `host` among all simulated ports.
fn port_index(host: &str) -> Option<usize> {
    host.rsplit_once(':')?.1.parse::<usize>().ok()?.checked_sub(FIRST_PORT)
}

/// Whether the path tells which client a request to `host` is from. On the other ports, it is always the first.
pub fn is_endpoint_host(host: &str) -> bool {
    port_index(host).is_some_and(|index| index % PORTS_PER_RUN == 0)
}

/// The environment of one simulated process.
pub struct Surroundings {
    pub machine: Rc<SimulatedMachine>,
    pub crashed: Notify,
}

impl Environment for Surroundings {
    fn start_server(&self, command: &ServerCommand) -> io::Result<ServerProcess> {
        let (address, launcher) = command.args.split_last().expect("the server has an argument");
        let (run, token) = address.split_once('.').expect("the argument names a run and a token");
        let peers = route(token).ok_or(io::ErrorKind::NotFound)?;
        let (process, mut ends) = ServerProcess::pair();
        if !launcher.is_empty() {
            put_launcher_before(&mut ends);
        }
        let setting = Setting {
            variables: command.variables.iter().map(|(name, _)| name.to_string()).collect(),
            directory: command.directory.unwrap_or_default().to_owned(),
        };
        let start = ServerStart::of(setting, &Setting::default());
        self.machine.connect(run.parse().ok(), Connection::Stdio { peers, ends, start });
        Ok(process)
    }

    fn send_http(&self, request: Request) -> oneshot::Receiver<io::Result<Response>> {
        let (response, receiver) = oneshot::channel();
        let host = request.url.authority().map_or("", |authority| authority.as_str());
        let run = port_index(host).map(|index| index / PORTS_PER_RUN);
        self.machine.connect(run, Connection::Http { request, response });
        receiver
    }

    fn is_directory(&self, path: &str) -> bool {
        self.machine.directories.borrow().contains(Path::new(path))
    }

    fn crash(&self) {
        self.crashed.notify_one();
    }
}

/// A launcher exits when its server does, or when it is signalled alone. The server lives on then.
fn put_launcher_before(server: &mut ServerEnds) {
    let (to_server, server_signals) = mpsc::unbounded_channel();
    let (server_alive, mut server_exit) = watch::channel(());
    let mut signals = std::mem::replace(&mut server.signals, server_signals);
    let alive = std::mem::replace(&mut server.alive, server_alive);
    spawn_local(async move {
        loop {
            let signal = tokio::select! {
                biased;
                _ = server_exit.changed() => break,
                Some(signal) = signals.recv() => signal,
            };
            if signal == Signal::TerminateChild || to_server.send(signal).is_err() {
                break;
            }
        }
        drop(alive);
    });
}
