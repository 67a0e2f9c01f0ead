//! What makes the client talk: an adapter that takes commands, a program that is launched for each run, the reference
//! client behind a proxy, or a person.

mod adapter;
mod clients;
mod host;
mod launch;
mod no_proxy;
mod pool;
mod port;
mod process;
mod proxy;

#[cfg(test)]
pub use self::{adapter::AdapterProcess, process::Tree};
pub use self::{
    adapter::{Adapter, AdapterCommand, AdapterProgram, Loss},
    clients::AdapterClients,
    host::{Errand, Host, Places, Recipe, RunningHost, browser},
    launch::{Launched, Launcher},
    pool::{Lease, Pool, Sharing},
    process::{Output, Process, cannot_start},
    proxy::{Proxy, ProxyRun},
};
use crate::transcript::{Peers, adapter::Command};

/// The application behind the client in one run. What it has to tell goes to the run's mailbox.
pub trait Application {
    /// Is called only if it takes commands.
    fn command(&mut self, _id: u64, _peers: Peers, _command: Command) {}

    /// Every client of the run is closed.
    fn release(&mut self) {}

    /// It cannot be trusted with another run.
    fn retire(&mut self) {}
}

/// A host that a person has started, and works by hand.
pub struct Person;

impl Application for Person {}
