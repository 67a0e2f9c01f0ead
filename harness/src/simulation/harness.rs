//! The harness's side of a simulation: the real engine, with the network and the adapter in memory.

use std::{path::PathBuf, rc::Rc};

use super::{
    WORKSPACE,
    adapter::Adapter,
    network::{self, Network},
    timing::Timing,
};
use crate::{
    application::Application,
    case::Case,
    engine::{self, Job, Prepared, Timeouts},
    outcome::{Cell, Run},
    player::{Abilities, Addresses, Profile},
    protocol::schema::Schemas,
    reference::edit::Edit,
    services::{BAIT_PATH, mcp::Habit},
    transcript::{Begin, Entry, Mode, adapter::Command},
    transport::mailbox,
};

pub async fn run(case: &Rc<Case>, cell: Cell, edits: Vec<Edit>, timing: Timing) -> (Run, Vec<Entry>) {
    let (mailbox, arrivals) = mailbox();
    let network = Network::start(mailbox.clone(), timing.clone(), case.server.has(Habit::LowerCaseHeaders));
    let roots = case.roots().flat_map(|root| root.resolve(WORKSPACE));
    let directories: Vec<_> = roots.filter_map(|root| root.path).map(PathBuf::from).collect();
    let mut adapter = Adapter::start(edits, &directories, network, mailbox, timing);
    let prepared = Prepared {
        job: Job { case: case.clone(), cell, selected: true },
        begin: begin(case, cell),
        addresses: addresses(case, cell),
        arrivals,
        timeouts: Timeouts::DEFAULT,
    };
    let entries = prepared.play(&mut adapter, Profile::default()).await.transcript.end();
    (judge(&entries, super::schemas()), entries)
}

/// Judges the transcript of one run.
pub fn judge(entries: &[Entry], schemas: Rc<Schemas>) -> Run {
    engine::judge(entries, schemas).runs.swap_remove(0)
}

fn begin(case: &Case, cell: Cell) -> Begin {
    let begin = Begin::new(Mode::Driven, case.heading(), cell.transport, &[]);
    Begin { revision: Some(cell.revision), client: Some(engine::client_of(&Adapter::hello())), ..begin }
}

fn addresses(case: &Case, cell: Cell) -> Addresses {
    let clients = 0..case.setups().count();
    let mut addresses = Addresses {
        servers: clients.clone().map(|client| network::server(client, cell.transport)).collect(),
        base_paths: clients.map(network::base_path).collect(),
        workspace: WORKSPACE.to_owned(),
        bait: network::url(0, BAIT_PATH),
        origins: None,
    };
    if case.auth.is_some() {
        addresses.protect(network::origins());
    }
    addresses
}

impl Application for Adapter {
    fn abilities(&self) -> Abilities {
        Abilities { takes_commands: true, ..Abilities::default() }
    }

    fn command(&mut self, id: u64, client: usize, command: Command) {
        self.send(id, client, &command);
    }
}
