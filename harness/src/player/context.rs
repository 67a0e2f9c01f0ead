//! All that the steps of a case act on: the services, and the application behind the client.

use serde_json::Value;

use crate::{
    boundary::{Action, Outbox},
    case::{Case, Verb},
    protocol::{Cell, Message, message::CALLS},
    services::{
        BAIT_PATH, Services, mcp,
        model::{MODEL_PATH, Manner, Seat},
        oauth::Origins,
    },
    transcript::{
        ByPeers, ClientId, Event, Exit, Peers, Seq,
        adapter::{self, Command, Outcome},
    },
};

/// What an application can be told to do, and what it can tell. It is all that the player knows of it.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// It carries out commands, and says what each returned.
    pub takes_commands: bool,
    /// Its exit is reported. Until then, a client that has lost its server may start another.
    pub reports_exit: bool,
    /// A person is at it, who takes time to answer a question and can change the roots when asked to.
    pub has_person: bool,
    /// Only the fake model can carry its commands out, so it calls tools and closes, and sets its client up in its own way.
    pub has_only_model: bool,
    /// Its client is connected to a proxy, and the server sees only that.
    pub is_behind_proxy: bool,
}

impl Abilities {
    pub const NONE: Abilities = Abilities {
        takes_commands: false,
        reports_exit: false,
        has_person: false,
        has_only_model: false,
        is_behind_proxy: false,
    };

    /// Whether its client has the roots and callbacks that `connect` names.
    pub fn sets_client_up(self) -> bool {
        self.takes_commands && !self.has_only_model
    }
}

/// Where things are for one run.
#[derive(Clone, Debug, Default)]
pub struct Addresses {
    /// How each client reaches each of its servers.
    pub servers: ByPeers<adapter::Server>,
    /// The part of those URLs that tells runs apart.
    pub base_paths: ByPeers<String>,
    /// The directory that holds the roots.
    pub workspace: String,
    /// A URL that no client should fetch.
    pub bait: String,
    /// For a case with `auth`.
    pub origins: Option<Origins>,
}

impl Addresses {
    /// Moves the main server's endpoint to the root of the resource's origin.
    pub fn protect(&mut self, origins: Origins) {
        self.servers[Peers::MAIN] = adapter::Server::Http { url: origins.endpoint() };
        self.base_paths[Peers::MAIN].clear();
        self.origins = Some(origins);
    }
}

impl Addresses {
    /// The base URL of the fake model, which stands beside the MCP endpoint.
    pub fn model(&self) -> String {
        let base = self.origins.as_ref().map_or(self.bait.trim_end_matches(BAIT_PATH), |origins| &origins.resource);
        format!("{base}{MODEL_PATH}")
    }
}

/// What a client that is started for each run does by itself.
#[derive(Clone, Debug, Default)]
pub struct Conduct {
    pub own_request: OwnRequest,
    /// It does not exit when it is done.
    pub lingers: bool,
    /// It exits with 0 when it is done.
    pub exits_cleanly: bool,
    pub capabilities: Option<Value>,
    pub reading: Reading,
    /// The control has been played, and the client made its call there.
    pub has_called: bool,
    /// How many handshakes it makes only to try the server out, before the one that it goes on with.
    pub trials: usize,
    /// What its model has to do differently, if it is a host.
    pub manner: Manner,
    /// The run's place, if it shares the host's launch with others.
    pub seat: Option<Seat>,
}

/// How a client that takes no commands shows that it has read what the server sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reading {
    #[default]
    Unknown,
    /// In the control, it printed the text of its call's result.
    Prints,
    /// It is asked one more question. `is_proven`: it answered that in the control.
    Answers { is_proven: bool },
    /// In the control, it did neither.
    Unseen,
}

impl Reading {
    pub fn is_proven(self) -> bool {
        matches!(self, Reading::Prints | Reading::Answers { is_proven: true })
    }
}

/// The request of the client's that the server holds open while the case is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum OwnRequest {
    #[default]
    Call,
    /// It makes no call, but a request with this method.
    Other(String),
    /// It only connects.
    None,
}

impl OwnRequest {
    /// Whether a client that makes no further request can show what `case` is about.
    pub fn suffices_for(&self, case: &Case, cell: Cell) -> bool {
        let has = |wanted: fn(&Verb) -> bool| case.steps.iter().any(|step| wanted(&step.verb));
        let speaks_first = has(|verb| matches!(verb, Verb::Ask(_) | Verb::Send(_)));
        let needs_call = case.is_control() || case.needs_own_call() || speaks_first && cell.revision.has_round_trips();
        match self {
            // What it does with authorization depends on the scenario, so the control does not show it.
            _ if case.auth.is_some() => true,
            OwnRequest::Call => true,
            OwnRequest::Other(_) => !needs_call,
            // It may be gone before it reads anything, so only a message from it proves something.
            OwnRequest::None => !needs_call && has(|verb| matches!(verb, Verb::Ask(_) | Verb::Expect { .. })),
        }
    }
}

pub struct Context {
    pub abilities: Abilities,
    pub conduct: Conduct,
    pub addresses: Addresses,
    pub services: ByPeers<Services>,
    pub commands: Commands,
    /// How the application has exited, once all that it sent has had time to arrive.
    pub exit: Option<Exit>,
    pub out: Outbox,
}

/// The commands that the application has been given. The id of each is its position, from 1.
#[derive(Default)]
pub struct Commands(Vec<SentCommand>);

pub struct SentCommand {
    pub peers: Peers,
    pub name: &'static str,
    /// What it returned, and in which entry.
    pub reply: Option<(Seq, Outcome)>,
}

impl Context {
    pub fn new(abilities: Abilities, conduct: Conduct, addresses: Addresses, services: ByPeers<Services>) -> Context {
        let commands = Commands::default();
        Context { abilities, conduct, addresses, services, commands, exit: None, out: Outbox::default() }
    }

    pub fn has_exited(&self) -> bool {
        self.exit.is_some()
    }

    pub fn server(&self, peers: Peers) -> &mcp::Server {
        &self.services[peers].mcp
    }

    pub fn server_mut(&mut self, peers: Peers) -> &mut mcp::Server {
        &mut self.services[peers].mcp
    }

    /// Answers a held request of this client's.
    pub fn reply(&mut self, peers: Peers, key: mcp::Key, reply: &mcp::Reply) {
        self.services[peers].mcp.reply(key, reply, &mut self.out);
    }

    /// Gives the default answer to each held call of this client's that no step has taken.
    pub fn answer_unclaimed_calls(&mut self, peers: Peers) {
        while let Some(call) = self.server_mut(peers).claim(|held| CALLS.contains(&held.message.method())) {
            self.reply(peers, call.key, &mcp::Reply::default());
        }
    }

    /// Has every server answer what it holds, and hold nothing from now on.
    pub fn answer_all_held(&mut self) {
        for services in self.services.values_mut() {
            services.mcp.release(&mut self.out);
        }
    }

    pub fn has_heard_client(&self) -> bool {
        self.services.values().any(Services::has_heard_client)
    }

    /// Whether nothing more can come from this client.
    pub fn has_left(&self, peers: Peers) -> bool {
        if self.abilities.reports_exit {
            return self.has_exited();
        }
        let session = self.server(peers).session();
        session.ended && session.capabilities.is_some()
    }

    /// Gives the command's id.
    pub fn command(&mut self, peers: Peers, command: Command) -> u64 {
        self.commands.0.push(SentCommand { peers, name: command.name(), reply: None });
        let id = self.commands.0.len() as u64;
        self.out.event(peers, Event::Command { id, command: command.clone() });
        // A model finds its commands in the record.
        let has_model = peers.client == ClientId::FIRST && self.services[Peers::MAIN].model.is_some();
        if !has_model || !matches!(command, Command::Request(_)) {
            self.out.push(Action::Command { id, peers, command });
        }
        id
    }

    /// Lets the model act on what has happened. Gives its next reply to a command, if it has one.
    pub fn model_reply(&mut self) -> Option<(u64, Outcome)> {
        self.services[Peers::MAIN].model.as_mut()?.advance(&mut self.out)
    }

    /// Records what a command returned, and gives the position of that entry.
    pub fn command_returned(&mut self, id: u64, outcome: Outcome) -> Seq {
        let command = &mut self.commands.0[id as usize - 1];
        let seq = self.out.event(command.peers, Event::Reply { id, outcome: outcome.clone() });
        command.reply = Some((seq, outcome));
        seq
    }
}

impl Commands {
    pub fn get(&self, id: u64) -> &SentCommand {
        &self.0[id as usize - 1]
    }

    pub fn find(&self, client: ClientId, name: &str) -> Option<u64> {
        let index = self.0.iter().position(|sent| sent.peers.client == client && sent.name == name)?;
        Some(index as u64 + 1)
    }

    pub fn any_returned(&self) -> bool {
        self.0.iter().any(|sent| sent.reply.is_some())
    }
}
