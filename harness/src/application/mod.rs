//! What makes the client talk: an adapter that takes commands, a program that is launched for each run, the reference
//! client behind a proxy, or a person.

mod adapter;
mod clients;
mod host;
mod launch;
mod no_proxy;
mod pool;
mod process;
mod proxy;

pub use self::{
    adapter::{Adapter, Loss},
    clients::AdapterClients,
    host::{Host, Places, Recipe},
    launch::Launcher,
    pool::{Lease, Pool, Sharing},
    process::cannot_start,
    proxy::{Proxy, ProxyRun},
};
use crate::{player::Abilities, transcript::adapter::Command};

/// The application behind the client in one run. What it has to tell goes to the run's mailbox.
pub trait Application {
    fn abilities(&self) -> Abilities;

    /// Is called only if it takes commands.
    fn command(&mut self, _id: u64, _client: usize, _command: Command) {}

    /// Every client of the run is closed.
    fn release(&mut self) {}

    /// It cannot be trusted with another run.
    fn retire(&mut self) {}
}

/// A host that a person has started, and works by hand.
pub struct Person;

impl Application for Person {
    fn abilities(&self) -> Abilities {
        Abilities { has_person: true, ..Abilities::default() }
    }
}
