//! Which servers a case has, and which of them each client and each step is about.

use super::{Case, Disruption, Do, Mistake, Place, Step, Verb};
use crate::{
    services::mcp::{Habit, ServerSetup},
    text,
    transcript::{ClientId, Peers, ServerId},
};

/// The name of the server that a case sets up under `server`.
const MAIN: &str = "main";

/// The name of the second client's own server, which is set up like the main one.
const OTHER: &str = "other";

/// The most servers under `servers`. A host knows each of a run's servers by one digit.
pub const MOST_SERVERS: usize = 8;

impl Case {
    /// The name of each server, by its number.
    pub fn server_names(&self) -> Vec<&str> {
        let own = self.other.as_ref().filter(|other| other.servers.is_empty() && !other.same_proxy).map(|_| OTHER);
        [MAIN].into_iter().chain(own).chain(self.servers.keys().map(String::as_str)).collect()
    }

    fn server_named(&self, name: &str) -> Option<ServerId> {
        self.server_names().iter().position(|known| *known == name).map(ServerId)
    }

    /// The setup of a server that stands under `servers`.
    pub fn further_server(&self, server: ServerId) -> Option<&ServerSetup> {
        self.servers.get(self.server_names()[server.0])
    }

    pub fn server_setup(&self, server: ServerId) -> &ServerSetup {
        self.further_server(server).unwrap_or(&self.server)
    }

    /// The client with each of its servers. There is at least one, once the case has been checked.
    pub fn peers_of(&self, client: ClientId) -> Vec<Peers> {
        if client == ClientId::OTHER && self.shares_proxy() {
            return self.peers_of(ClientId::FIRST).into_iter().map(|peers| Peers { client, ..peers }).collect();
        }
        let names = self.setup(client).map_or(&[][..], |setup| &setup.servers);
        if names.is_empty() {
            return vec![client.with_own_server()];
        }
        names.iter().filter_map(|name| self.server_named(name)).map(|server| Peers { client, server }).collect()
    }

    /// Each client with its first server.
    pub fn first_peers(&self) -> Vec<Peers> {
        self.clients().map(|client| self.peers_of(client)[0]).collect()
    }

    /// Each client that talks to servers, with each of them.
    pub fn peers(&self) -> Vec<Peers> {
        let talking = self.clients().filter(|client| *client == ClientId::FIRST || !self.shares_proxy());
        talking.flat_map(|client| self.peers_of(client)).collect()
    }

    /// Whether the second application connects to the first one's proxy.
    pub fn shares_proxy(&self) -> bool {
        self.other.as_ref().is_some_and(|other| other.same_proxy)
    }

    fn clients(&self) -> impl Iterator<Item = ClientId> {
        (0..self.setups().count()).map(ClientId)
    }

    /// Whether its transcripts have something that a reader of format 2 would misread.
    pub(super) fn has_named_servers_or_restarts(&self) -> bool {
        let restarts = |step: &Step| matches!(step.verb, Verb::Do(Do::Restart) | Verb::Disrupt(Disruption::Restart));
        self.steps.iter().any(restarts)
            || !self.servers.is_empty()
            || self.peers().iter().any(|peers| *peers != peers.client.with_own_server())
    }

    /// Checks the names of servers, and gives each step its server.
    pub(super) fn assign_servers(&mut self) -> Result<(), Mistake> {
        for (key, setup) in ["client", "other"].into_iter().zip(self.setups()) {
            self.check_names(&setup.servers).map_err(|cause| (Place::Key(key), cause))?;
        }
        if self.client.servers.first().is_some_and(|first| first != MAIN) {
            return Err((Place::Key("client"), format!("the first client's `servers` must begin with `{MAIN}`")));
        }
        self.check_shared_proxy()?;
        self.check_further_servers().map_err(|cause| (Place::Key("servers"), cause))?;
        for index in 0..self.steps.len() {
            self.steps[index].peers = self.peers_of_step(index).map_err(|cause| (Place::Step(index), cause))?;
        }
        Ok(())
    }

    fn check_shared_proxy(&self) -> Result<(), Mistake> {
        if self.client.same_proxy {
            return Err((Place::Key("client"), "`sameProxy` is for the second client, under `other`".to_owned()));
        }
        let Some(other) = self.other.as_ref().filter(|other| other.same_proxy) else { return Ok(()) };
        if !self.client.proxy || !other.servers.is_empty() {
            let cause = "`sameProxy` needs `proxy: true` under `client`, which also names the proxy's servers";
            return Err((Place::Key("other"), cause.to_owned()));
        }
        if !self.revisions.1.has_sessions() {
            let cause = "without sessions the server cannot tell two applications' requests apart; set `revisions: ..2025-11-25`";
            return Err((Place::Key("other"), cause.to_owned()));
        }
        let is_about_the_wire = |step: &Step| !matches!(step.verb, Verb::Do(_) | Verb::Await { .. });
        match self.steps.iter().position(|step| step.peers.client == ClientId::OTHER && is_about_the_wire(step)) {
            Some(index) => {
                let cause = "the server sees only the proxy, so `other: true` goes only with `do` and `await`; name the call in `to`";
                Err((Place::Step(index), cause.to_owned()))
            }
            None => Ok(()),
        }
    }

    fn check_names(&self, names: &[String]) -> Result<(), String> {
        for (index, name) in names.iter().enumerate() {
            if name != MAIN && !self.servers.contains_key(name) {
                let hint = text::suggestion(name, self.server_names());
                return Err(format!("there is no server `{name}` under `servers`{hint}"));
            }
            if names[..index].contains(name) {
                return Err(format!("`servers` has `{name}` twice"));
            }
        }
        Ok(())
    }

    fn check_further_servers(&self) -> Result<(), String> {
        if self.servers.len() > MOST_SERVERS {
            return Err(format!("a case has at most {MOST_SERVERS} further servers"));
        }
        for (name, setup) in &self.servers {
            let cause = if name == MAIN || name == OTHER {
                "has the name of a server that is set up under `server`; give it another"
            } else if !self.setups().any(|client| client.servers.contains(name)) {
                "is no client's server; list it under `client.servers` or `other.servers`"
            } else if setup.has(Habit::LowerCaseHeaders) {
                "cannot have `lower-case-headers`; under `server`, that habit holds for all servers"
            } else {
                continue;
            };
            return Err(format!("`{name}` {cause}"));
        }
        Ok(())
    }

    fn peers_of_step(&self, index: usize) -> Result<Peers, String> {
        let step = &self.steps[index];
        let own = self.peers_of(step.peers.client);
        let request = match &step.verb {
            Verb::Reply { to, .. } => to.as_ref(),
            _ => step.inside.as_ref(),
        };
        let request = request.and_then(|name| self.steps[..index].iter().rfind(|it| it.name.as_ref() == Some(name)));
        let is_ours = |request: &&Step| request.peers.client == step.peers.client || self.shares_proxy();
        let of_request = request.filter(is_ours).map(|request| Peers { client: step.peers.client, ..request.peers });
        let Some(name) = &step.server else { return Ok(of_request.unwrap_or(own[0])) };
        let Some(peers) = own.iter().copied().find(|peers| Some(peers.server) == self.server_named(name)) else {
            let hint = text::suggestion(name, self.server_names().into_iter().filter(|known| known != name));
            return Err(format!("the step's client has no server `{name}`{hint}"));
        };
        match &step.verb {
            Verb::Do(action) if !matches!(action, Do::Call | Do::Request(_)) => {
                Err("`server` goes with a `do` only if that is a `call` or a `request`".to_owned())
            }
            _ if of_request.is_some_and(|of_request| of_request != peers) => {
                Err(format!("`to` names a request to another server than `{name}`"))
            }
            _ => Ok(peers),
        }
    }
}
