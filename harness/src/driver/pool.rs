//! Shares adapter processes out among runs.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use tokio::{sync::Notify, time::timeout};

use super::{Adapter, adapter::Loss};
use crate::transcript::adapter::Hello;

/// If no run has ended for this long, all are waiting for something that is not coming, and another process can help.
const STALL: Duration = Duration::from_secs(1);
const MOST_PROCESSES: usize = 8;

pub struct Pool {
    command: Vec<String>,
    patience: Duration,
    /// Clients that one process may have open.
    parallel: usize,
    /// Runs at once, in all processes.
    jobs: usize,
    workers: Vec<Rc<Worker>>,
    released: Rc<Notify>,
    /// A second process would not start.
    stunted: bool,
}

struct Worker {
    adapter: Rc<Adapter>,
    clients: Cell<usize>,
    /// For each run on it, whether it has had company.
    runs: RefCell<Vec<Rc<Cell<bool>>>>,
    used: Cell<bool>,
}

/// One run's share of a process.
pub struct Lease {
    worker: Rc<Worker>,
    clients: Cell<usize>,
    had_company: Rc<Cell<bool>>,
    released: Rc<Notify>,
    /// No run came before it on this process.
    pub is_first: bool,
}

impl Pool {
    pub async fn start(command: Vec<String>, patience: Duration, jobs: Option<usize>) -> Result<(Pool, Hello), String> {
        let (adapter, hello) = Adapter::start(&command, patience).await?;
        let parallel = hello.parallel.map_or(1, usize::from);
        let jobs = jobs.unwrap_or(parallel.clamp(MOST_PROCESSES, 64));
        let workers = vec![Worker::new(adapter)];
        Ok((Pool { command, patience, parallel, jobs, workers, released: Rc::default(), stunted: false }, hello))
    }

    /// Waits for room for `clients` more. With `alone`, the run has its process to itself.
    pub async fn lease(&mut self, clients: usize, alone: bool) -> Result<Lease, String> {
        loop {
            self.workers.retain(|worker| worker.adapter.loss().is_none());
            let running: usize = self.workers.iter().map(|worker| worker.runs.borrow().len()).sum();
            let has_room = |worker: &&Rc<Worker>| match alone {
                true => worker.clients.get() == 0,
                false => worker.clients.get() + clients <= self.parallel,
            };
            if let Some(worker) = self.workers.iter().find(has_room).filter(|_| running < self.jobs) {
                return Ok(Lease::new(worker.clone(), clients, self.released.clone()));
            }
            let can_grow = running < self.jobs && self.workers.len() < MOST_PROCESSES && !self.stunted;
            // Runs in a wide process are slow because it is busy, and then another would only slow them further.
            let helps = alone || self.parallel < MOST_PROCESSES;
            let stalled = self.workers.is_empty() || timeout(STALL, self.released.notified()).await.is_err();
            if self.workers.is_empty() || stalled && can_grow && helps {
                match Adapter::start(&self.command, self.patience).await {
                    Ok((adapter, _)) => self.workers.push(Worker::new(adapter)),
                    Err(cause) if self.workers.is_empty() => return Err(cause),
                    Err(_) => self.stunted = true,
                }
            }
        }
    }

    pub async fn stop(self) {
        let stops =
            self.workers.into_iter().map(|worker| tokio::task::spawn_local(async move { worker.adapter.stop().await }));
        for stop in stops.collect::<Vec<_>>() {
            let _ = stop.await;
        }
    }
}

impl Worker {
    fn new(adapter: Rc<Adapter>) -> Rc<Worker> {
        Rc::new(Worker { adapter, clients: Cell::new(0), runs: RefCell::default(), used: Cell::new(false) })
    }
}

impl Lease {
    fn new(worker: Rc<Worker>, clients: usize, released: Rc<Notify>) -> Lease {
        let had_company = Rc::new(Cell::new(false));
        let mut runs = worker.runs.borrow_mut();
        runs.push(had_company.clone());
        runs.iter().filter(|_| runs.len() > 1).for_each(|run| run.set(true));
        drop(runs);
        worker.clients.set(worker.clients.get() + clients);
        Lease { is_first: !worker.used.replace(true), worker, clients: Cell::new(clients), had_company, released }
    }

    pub fn adapter(&self) -> &Rc<Adapter> {
        &self.worker.adapter
    }

    pub fn had_company(&self) -> bool {
        self.had_company.get()
    }

    /// Gives the process no further runs.
    pub async fn retire(&self) {
        self.adapter().lose(Loss::Stuck).await;
    }

    pub fn release(&self) {
        self.worker.clients.set(self.worker.clients.get() - self.clients.take());
        self.worker.runs.borrow_mut().retain(|run| !Rc::ptr_eq(run, &self.had_company));
        self.released.notify_one();
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release();
    }
}
