//! The clients and servers of a run.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of a run's clients. Nearly all runs have only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClientId(pub usize);

/// One of a run's servers. Nearly all runs have only the main one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ServerId(pub usize);

/// A client, and one of the servers that it talks to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peers {
    pub client: ClientId,
    pub server: ServerId,
}

impl ClientId {
    pub const FIRST: ClientId = ClientId(0);
    /// The one that a case sets up under `other`.
    pub const OTHER: ClientId = ClientId(1);

    /// With the server that has the same number, which a client has unless its case says otherwise.
    pub const fn with_own_server(self) -> Peers {
        Peers { client: self, server: ServerId(self.0) }
    }
}

impl ServerId {
    /// The one that a case sets up under `server`.
    pub const MAIN: ServerId = ServerId(0);

    pub fn is_main(&self) -> bool {
        *self == ServerId::MAIN
    }
}

impl Peers {
    /// Every run has these two. What concerns the run as a whole is recorded for them.
    pub const MAIN: Peers = ClientId::FIRST.with_own_server();
}

/// One value for each client of a run with each of its servers, in the case's order.
#[derive(Clone, Debug)]
pub struct ByPeers<T>(Vec<(Peers, T)>);

impl<T> ByPeers<T> {
    pub fn only_main(value: T) -> ByPeers<T> {
        ByPeers(vec![(Peers::MAIN, value)])
    }

    pub fn new(all: impl IntoIterator<Item = Peers>, mut value: impl FnMut(Peers) -> T) -> ByPeers<T> {
        ByPeers(all.into_iter().map(|peers| (peers, value(peers))).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Peers, &T)> {
        self.0.iter().map(|(peers, value)| (*peers, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    /// A second client that has no values is an application behind the first one's proxy, and shares that one's.
    fn position(&self, peers: Peers) -> usize {
        let is_behind_proxy = peers.client == ClientId::OTHER && self.iter().all(|(own, _)| own.client != peers.client);
        let wanted = if is_behind_proxy { Peers { client: ClientId::FIRST, ..peers } } else { peers };
        self.0.iter().position(|(own, _)| *own == wanted).expect("a run has only the peers that its case names")
    }
}

impl<T> Default for ByPeers<T> {
    fn default() -> Self {
        ByPeers(Vec::new())
    }
}

impl<T> Index<Peers> for ByPeers<T> {
    type Output = T;

    fn index(&self, peers: Peers) -> &T {
        &self.0[self.position(peers)].1
    }
}

impl<T> IndexMut<Peers> for ByPeers<T> {
    fn index_mut(&mut self, peers: Peers) -> &mut T {
        let position = self.position(peers);
        &mut self.0[position].1
    }
}
