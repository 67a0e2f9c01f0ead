//! A proxy in memory. Each pair of an application and a server has a reference client, which stands for the
//! application and the proxy together.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use anyhow::Result;
use serde_json::{Value, json};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender},
    task::spawn_local,
};

use super::{
    programs::{Reference, default_transports},
    timing::Timing,
};
use crate::{
    application::{Application, Output, Process},
    boundary::Input,
    engine::parts::{Launch, Program, ProxyProgram, Running},
    protocol::Transport,
    services::model::server_name,
    transcript::{
        ByPeers, Peers, ServerId,
        adapter::{Command, CommandLine, Outcome, ReplyLine, Server},
    },
    transport::{Arrival, Mailbox},
};

/// The client of the server with the number n gets each command under its id plus n times this.
const IDS_PER_SERVER: u64 = 1 << 32;

pub struct Proxy(pub Reference);

pub struct StartedProxy {
    process: Process,
    servers: ByPeers<Server>,
    commands: UnboundedSender<Value>,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    open: HashMap<u64, OpenCommand>,
    /// The servers that could not be connected to, which are left out of a listing.
    down: Vec<ServerId>,
}

/// A command that one client or several have been given.
struct OpenCommand {
    is_connect: bool,
    clients: usize,
    replies: Vec<(ServerId, Outcome)>,
}

impl Program for Proxy {
    type Running = StartedProxy;

    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        default_transports(wanted)
    }

    fn start(&self, launch: &Launch) -> Result<StartedProxy> {
        let (process, commands, replies) = self.0.for_run(launch).run_adapter();
        let state = Rc::default();
        spawn_local(pass_replies_on(replies, Rc::clone(&state), launch.mailbox.clone(), self.0.machine.timing.clone()));
        Ok(StartedProxy { process, servers: launch.addresses.servers.clone(), commands, state })
    }
}

impl ProxyProgram for Proxy {
    fn listens(&self) -> bool {
        true
    }

    fn takes_several_servers(&self) -> bool {
        true
    }
}

impl StartedProxy {
    fn send(&self, id: u64, peers: Peers, mut command: Command) {
        let offset = peers.server.0 as u64 * IDS_PER_SERVER;
        if let Command::Cancel { request } = &mut command {
            *request += offset;
        }
        let client = format!("{}-{}", peers.client.0, peers.server.0);
        let mut line = json!(CommandLine { id: id + offset, command: &command, client: Some(&client) });
        if let Command::Connect(connect) = command {
            line["serverName"] = server_name(peers.server).into();
            if !peers.server.is_main() {
                line["server"] = json!(self.servers[peers]);
            }
            // The application's headers end at the proxy.
            line["incomingHeaders"] = json!(connect.headers);
            line["headers"] = json!({});
        }
        let _ = self.commands.send(line);
    }
}

impl Application for StartedProxy {
    fn command(&mut self, id: u64, peers: Peers, command: Command) {
        let mut state = self.state.borrow_mut();
        let is_addressed = |other: &Peers| match &command {
            Command::Request(request) if request.method == "tools/list" => {
                *other == peers || !state.down.contains(&other.server)
            }
            Command::Request(_) | Command::Notification { .. } | Command::Callback { .. } => *other == peers,
            _ => true,
        };
        let all = self.servers.iter().map(|(upstream, _)| Peers { server: upstream.server, ..peers });
        let addressed: Vec<_> = all.filter(is_addressed).collect();
        let is_connect = matches!(command, Command::Connect(_));
        state.open.insert(id, OpenCommand { is_connect, clients: addressed.len(), replies: Vec::new() });
        for peers in addressed {
            self.send(id, peers, command.clone());
        }
    }
}

impl Running for StartedProxy {
    async fn end(self) -> Output {
        self.process.end_with_output().await
    }
}

async fn pass_replies_on(
    mut replies: UnboundedReceiver<Value>,
    state: Rc<RefCell<State>>,
    mailbox: Mailbox,
    timing: Timing,
) {
    while let Some(reply) = replies.recv().await {
        timing.delay().await;
        let ReplyLine { id, outcome } = serde_json::from_value(reply).unwrap();
        let (server, id) = (ServerId((id / IDS_PER_SERVER) as usize), id % IDS_PER_SERVER);
        let whole = state.borrow_mut().take_reply(id, server, outcome);
        if let Some(outcome) = whole {
            let _ = mailbox.send(Arrival(Input::Reply { id, outcome }, None)).await;
        }
    }
}

impl State {
    fn take_reply(&mut self, id: u64, server: ServerId, outcome: Outcome) -> Option<Outcome> {
        let command = self.open.get_mut(&id)?;
        if command.is_connect && outcome.failure().is_some() {
            self.down.push(server);
        }
        command.add(server, outcome)
    }
}

impl OpenCommand {
    /// Once every client has replied, it gives the first success, with the tools of all under their servers' names.
    fn add(&mut self, server: ServerId, outcome: Outcome) -> Option<Outcome> {
        self.replies.push((server, outcome));
        if self.replies.len() < self.clients {
            return None;
        }
        self.replies.sort_by_key(|(server, outcome)| (outcome.failure().is_some(), *server));
        let mut first = self.replies[0].1.clone();
        if let Outcome::Ok(result) = &mut first
            && self.clients > 1
            && result.get("tools").is_some()
        {
            result["tools"] =
                self.replies.iter().flat_map(|(server, outcome)| renamed_tools(*server, outcome)).collect();
        }
        Some(first)
    }
}

fn renamed_tools(server: ServerId, listing: &Outcome) -> Vec<Value> {
    let mut tools = json!(listing)["ok"]["tools"].as_array().cloned().unwrap_or_default();
    for tool in &mut tools {
        tool["name"] = format!("{}.{}", server_name(server), tool["name"].as_str().unwrap_or_default()).into();
    }
    tools
}
