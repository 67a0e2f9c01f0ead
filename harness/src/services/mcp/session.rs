//! The sessions that one client has with the fake server.

use std::ops::{Index, IndexMut};

use serde_json::Value;

use crate::{protocol::Revision, transcript::Link};

/// One handshake and all that follows it, or from 2026-07-28 one connection.
#[derive(Default)]
pub struct Session {
    /// Set once the server has agreed to it.
    pub revision: Option<Revision>,
    /// What the client offered in `initialize`, if it is a known revision.
    pub offered: Option<Revision>,
    pub initialized: bool,
    /// Set once the client has got past probing.
    pub capabilities: Option<Value>,
    /// The server process, or the stream for messages outside any call.
    pub link: Option<Link>,
    /// It lasted only as long as its link, which is gone.
    pub ended: bool,
    /// Its id is answered with 404.
    pub expired: bool,
    /// The client opened it only to try the server out, so the case is not played on it.
    pub is_trial: bool,
    /// The client has ended it with a DELETE.
    pub deleted: bool,
}

/// Sessions by their number in the transcript. There is always one.
pub struct Sessions {
    all: Vec<Session>,
    /// The one that the case is played on: the latest to have got past probing.
    pub main: usize,
}

impl Session {
    pub fn has_handshake(&self) -> bool {
        self.revision.is_some_and(Revision::has_handshake)
    }

    pub fn is_modern(&self) -> bool {
        self.revision.is_some_and(Revision::is_modern)
    }

    /// Whether the handshake is over, or in the era without one, the client has made a request that is no probe.
    pub fn is_established(&self) -> bool {
        if self.is_modern() { self.capabilities.is_some() } else { self.initialized }
    }

    fn is_unused(&self) -> bool {
        self.capabilities.is_none() && self.link.is_none() && !self.ended && !self.is_trial
    }
}

impl Default for Sessions {
    fn default() -> Self {
        Sessions { all: vec![Session::default()], main: 0 }
    }
}

impl Sessions {
    /// Gives the number of a new session, which is the latest one if nothing has happened on that.
    pub fn open(&mut self) -> usize {
        if !self[self.latest()].is_unused() {
            self.add();
        }
        self.latest()
    }

    pub fn add(&mut self) {
        self.all.push(Session::default());
    }

    pub fn latest(&self) -> usize {
        self.all.len() - 1
    }

    pub fn position(&self, is_it: impl Fn(&Session) -> bool) -> Option<usize> {
        self.all.iter().position(is_it)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Session> {
        self.all.iter()
    }
}

impl Index<usize> for Sessions {
    type Output = Session;

    fn index(&self, number: usize) -> &Session {
        &self.all[number]
    }
}

impl IndexMut<usize> for Sessions {
    fn index_mut(&mut self, number: usize) -> &mut Session {
        &mut self.all[number]
    }
}
