//! Shares adapter processes out among runs.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use tokio::{
    sync::Notify,
    task::JoinSet,
    time::{Instant, sleep},
};

use super::{Adapter, AdapterProgram};
use crate::transcript::adapter::Hello;

/// A process that has begun no run for this long is waiting for something that is not coming, and another can help.
const STALL: Duration = Duration::from_secs(1);
const MOST_PROCESSES: usize = 8;

/// A process that has served this many runs has enough to do for another core to help. The harness has one thread, and
/// keeps up with about [`MOST_BUSY_PROCESSES`].
const MANY_RUNS: usize = 150;
const MOST_BUSY_PROCESSES: usize = 4;

pub struct Pool {
    program: Rc<dyn AdapterProgram>,
    startup_timeout: Duration,
    /// Clients that one process may have open.
    parallel: usize,
    /// Runs at once, in all processes.
    jobs: usize,
    /// How many processes share the work of a long command: one for each core, if each can have several runs.
    busy_processes: usize,
    workers: Vec<Rc<Worker>>,
    leases: usize,
    /// At most one process, which starts while the others go on with their runs.
    starting: JoinSet<Result<(Rc<Adapter>, Hello), String>>,
    released: Rc<Notify>,
    /// A second process would not start.
    cannot_grow: bool,
}

/// What else a run's process may be used for.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Any,
    /// Other runs before it and after it.
    InTurn,
    /// No run before it or beside it.
    None,
}

struct Worker {
    adapter: Rc<Adapter>,
    clients: Cell<usize>,
    /// For each run on it, whether another has run beside it.
    runs: RefCell<Vec<Rc<Cell<bool>>>>,
    /// Runs that are not over, even if they have closed their clients.
    unfinished: Cell<usize>,
    latest_lease: Cell<Option<Instant>>,
    /// It has left the pool.
    spent: Cell<bool>,
}

/// One run's share of a process.
pub struct Lease {
    worker: Rc<Worker>,
    clients: Cell<usize>,
    was_shared: Rc<Cell<bool>>,
    released: Rc<Notify>,
    /// No run came before it on this process.
    pub is_first: bool,
}

impl Pool {
    pub fn new(program: Rc<dyn AdapterProgram>) -> Pool {
        Pool {
            program,
            startup_timeout: Duration::ZERO,
            parallel: 1,
            jobs: 1,
            busy_processes: 1,
            workers: Vec::new(),
            leases: 0,
            starting: JoinSet::new(),
            released: Rc::default(),
            cannot_grow: false,
        }
    }

    /// Starts the first process. It comes before any lease.
    pub async fn start(&mut self, startup_timeout: Duration, jobs: Option<usize>) -> Result<Hello, String> {
        let (adapter, hello) = Adapter::start(&*self.program, startup_timeout).await?;
        self.startup_timeout = startup_timeout;
        self.parallel = hello.parallel.map_or(1, usize::from);
        self.jobs = jobs.unwrap_or(self.parallel.clamp(MOST_PROCESSES, 64));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.busy_processes = cores.min(self.jobs / MOST_PROCESSES).min(MOST_BUSY_PROCESSES);
        self.workers.push(Worker::new(adapter));
        Ok(hello)
    }

    /// Waits for room for `clients` more. A run that `races_a_timer` gets the oldest process, since a new one is slow.
    pub async fn lease(&mut self, clients: usize, sharing: Sharing, races_a_timer: bool) -> Result<Lease, String> {
        self.leases += 1;
        if self.leases > MANY_RUNS && self.workers.len() < self.busy_processes && !self.cannot_grow {
            self.start_process();
        }
        loop {
            if let Some(Ok(started)) = self.starting.try_join_next() {
                self.add_worker(started)?;
            }
            let is_spent = |worker: &mut Rc<Worker>| {
                let used = worker.latest_lease.get().is_some() && worker.clients.get() == 0;
                worker.adapter.loss().is_some() || sharing == Sharing::None && used
            };
            for worker in self.workers.extract_if(.., is_spent) {
                worker.spent.set(true);
                worker.dismiss_if_done();
            }
            let running: usize = self.workers.iter().map(|worker| worker.runs.borrow().len()).sum();
            let has_room = |worker: &&Rc<Worker>| match sharing {
                Sharing::Any => worker.clients.get() + clients <= self.parallel,
                Sharing::InTurn | Sharing::None => worker.clients.get() == 0,
            };
            let load = |worker: &&Rc<Worker>| if races_a_timer { 0 } else { worker.clients.get() };
            if let Some(worker) = self.workers.iter().filter(has_room).min_by_key(load).filter(|_| running < self.jobs)
            {
                return Ok(Lease::new(worker.clone(), clients, self.released.clone()));
            }
            let can_grow = running < self.jobs && self.workers.len() < MOST_PROCESSES && !self.cannot_grow;
            // Runs in a wide process are slow because it is busy, and then another would only slow them further.
            let helps = sharing != Sharing::Any || self.parallel < MOST_PROCESSES;
            let is_stalled = |worker: &&Rc<Worker>| worker.latest_lease.get().is_some_and(|at| at.elapsed() >= STALL);
            let stalled = 2 * self.workers.iter().filter(is_stalled).count() > self.workers.len();
            if self.workers.is_empty() || stalled && can_grow && helps {
                self.start_process();
            }
            tokio::select! {
                Some(Ok(started)) = self.starting.join_next() => self.add_worker(started)?,
                () = self.released.notified() => {}
                () = sleep(STALL / 10) => {}
            }
        }
    }

    fn start_process(&mut self) {
        if self.starting.is_empty() {
            let (program, startup_timeout) = (self.program.clone(), self.startup_timeout);
            self.starting.spawn_local(async move { Adapter::start(&*program, startup_timeout).await });
        }
    }

    /// A process that does not start matters only if there is no other.
    fn add_worker(&mut self, started: Result<(Rc<Adapter>, Hello), String>) -> Result<(), String> {
        match started {
            Ok((adapter, _)) => self.workers.push(Worker::new(adapter)),
            Err(cause) if self.workers.is_empty() => return Err(cause),
            Err(_) => self.cannot_grow = true,
        }
        Ok(())
    }

    pub async fn stop(&mut self) {
        let stops =
            self.workers.drain(..).map(|worker| tokio::task::spawn_local(async move { worker.adapter.stop().await }));
        for stop in stops.collect::<Vec<_>>() {
            let _ = stop.await;
        }
    }
}

impl Worker {
    fn new(adapter: Rc<Adapter>) -> Rc<Worker> {
        Rc::new(Worker {
            adapter,
            clients: Cell::new(0),
            runs: RefCell::default(),
            unfinished: Cell::new(0),
            latest_lease: Cell::new(None),
            spent: Cell::new(false),
        })
    }

    /// A stuck process may be spinning or flooding, so it goes as soon as no run needs it.
    fn dismiss_if_done(&self) {
        if self.unfinished.get() == 0 && (self.spent.get() || self.adapter.loss().is_some()) {
            self.adapter.dismiss();
        }
    }
}

impl Lease {
    fn new(worker: Rc<Worker>, clients: usize, released: Rc<Notify>) -> Lease {
        let was_shared = Rc::new(Cell::new(false));
        let mut runs = worker.runs.borrow_mut();
        runs.push(was_shared.clone());
        if runs.len() > 1 {
            runs.iter().for_each(|run| run.set(true));
        }
        drop(runs);
        worker.clients.set(worker.clients.get() + clients);
        worker.unfinished.set(worker.unfinished.get() + 1);
        let is_first = worker.latest_lease.replace(Some(Instant::now())).is_none();
        Lease { is_first, worker, clients: Cell::new(clients), was_shared, released }
    }

    pub fn adapter(&self) -> &Rc<Adapter> {
        &self.worker.adapter
    }

    pub fn was_shared(&self) -> bool {
        self.was_shared.get()
    }

    /// The run is over, and needs the process no more.
    pub fn finish(&self) {
        self.release();
        self.worker.unfinished.set(self.worker.unfinished.get() - 1);
        self.worker.dismiss_if_done();
    }

    /// Makes room for another run.
    pub fn release(&self) {
        self.worker.clients.set(self.worker.clients.get() - self.clients.take());
        self.worker.runs.borrow_mut().retain(|run| !Rc::ptr_eq(run, &self.was_shared));
        self.released.notify_one();
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release();
    }
}
