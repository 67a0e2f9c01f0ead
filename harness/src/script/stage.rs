//! All that a case's steps act on: the servers, the adapter's replies and the client's process.

use std::collections::HashMap;

use super::{
    io::{Action, Exit, Outbox},
    server::Server,
};
use crate::transcript::{
    Event, Mode, Seq,
    adapter::{self, Command, Outcome},
};

pub struct Stage {
    pub mode: Mode,
    /// One for each client.
    pub servers: Vec<Server>,
    pub places: Places,
    pub out: Outbox,
    pub replies: HashMap<u64, (Seq, Outcome)>,
    /// The client and the name of each command so far. Its id is its position, from 1.
    commands: Vec<(usize, &'static str)>,
    /// How a launched client ended, once all that it sent has had time to arrive.
    pub exit: Option<Exit>,
    /// What the server can ask a launched client inside of.
    pub carrier: Carrier,
}

/// Where things are for one run.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// How each client reaches its server.
    pub servers: Vec<adapter::Server>,
    /// The part of each client's URLs that tells runs apart.
    pub base_paths: Vec<String>,
    /// The directory that holds the roots.
    pub workspace: String,
    /// A URL that no client should fetch.
    pub bait: String,
}

/// The request of a launched client's that the server holds open while the case is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Carrier {
    #[default]
    Call,
    /// It makes no call, but this other request.
    Request(String),
    /// It only connects.
    Nothing,
}

impl Stage {
    pub fn new(mode: Mode, servers: Vec<Server>, places: Places) -> Stage {
        let (out, replies, commands) = (Outbox::default(), HashMap::new(), Vec::new());
        Stage { mode, servers, places, out, replies, commands, exit: None, carrier: Carrier::Call }
    }

    pub fn is_driven(&self) -> bool {
        self.mode == Mode::Driven
    }

    pub fn heard(&self) -> bool {
        self.servers.iter().any(|server| server.heard)
    }

    /// Whether nothing more can come from this client.
    pub fn is_gone(&self, client: usize) -> bool {
        let session = self.servers[client].session();
        self.exit.is_some() || session.ended && session.capabilities.is_some() && self.mode != Mode::Launched
    }

    /// The client and the name of a command that has been sent.
    pub fn sent(&self, id: u64) -> (usize, &'static str) {
        self.commands[id as usize - 1]
    }

    pub fn find_command(&self, client: usize, name: &str) -> Option<u64> {
        self.commands.iter().position(|sent| *sent == (client, name)).map(|index| index as u64 + 1)
    }

    pub fn command(&mut self, client: usize, command: Command) -> u64 {
        self.commands.push((client, command.name()));
        let id = self.commands.len() as u64;
        self.out.event(client, Event::Command { id, command: command.clone() });
        self.out.push(Action::Command { id, client, command });
        id
    }
}
