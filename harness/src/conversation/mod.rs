//! Reads a transcript as sessions, requests with their answers, round trips, and what the application was told.
//!
//! It knows no feature and no rule. It tells an [`Observer`] each [`Fact`], with a [`View`] of what went before.

mod application;
mod client;
mod facts;
pub mod pairing;
mod reader;
mod responses;
mod server;
mod session;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use self::reader::Reader;
pub use self::{
    application::Application,
    facts::*,
    session::{RoundTrip, ServerRequest, Session},
};
use crate::{
    protocol::{
        Message, Revision, Side, Transport,
        id::{Id, IdSet},
        json,
        schema::Schemas,
    },
    transcript::{Begin, ClientId, Event, Frame, LinkChange, Peers, What},
};

/// Unanswered requests that are followed in each direction of one session. Past that the oldest is let go, and its
/// answer is not judged.
pub const OPEN_REQUESTS: usize = 10_000;

/// Cancelled requests that are followed in each direction of one session, since an answer may cross the cancellation.
pub const CANCELLED_REQUESTS: usize = 64;

/// Requests of one session that are remembered after HTTP has asked for them again, so that their ids may come back.
const TURNED_AWAY_REQUESTS: usize = 64;

/// Open connections that are followed at once. Past that, those that have been quiet for longest are let go.
pub const OPEN_CONNECTIONS: usize = 1_000;

/// Closed connections that are kept, since what became of their requests is recorded after they close.
pub const CLOSED_CONNECTIONS: usize = 16;

/// Is told what a transcript holds.
pub trait Observer {
    fn observe(&mut self, fact: &Fact<'_>, view: &View<'_>);
    /// What follows is in this revision, which the server has agreed to.
    fn revision_agreed(&mut self, revision: Revision);
    /// The client speaks this revision, whether or not the server will agree.
    fn revision_attempted(&mut self, revision: Revision);
    /// The record itself is at fault, or the harness's own side of it, so it says nothing about the client.
    fn record_is_invalid(&mut self, reason: String);
    /// Something that the client sent could not be followed.
    fn message_skipped(&mut self, reason: String);
}

pub struct Conversation {
    schemas: Rc<Schemas>,
    record: Record,
    applications: BTreeMap<ClientId, Application>,
    sessions: BTreeMap<Connection, Session>,
    /// Oldest first.
    closed: VecDeque<Connection>,
    /// The numbers of the connections that were let go.
    released: BTreeMap<Peers, IdSet>,
}

impl Conversation {
    pub fn new(schemas: Rc<Schemas>, begin: Begin) -> Conversation {
        Conversation {
            schemas,
            record: Record::of(begin),
            applications: BTreeMap::new(),
            sessions: BTreeMap::new(),
            closed: VecDeque::new(),
            released: BTreeMap::new(),
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Reads the next entry.
    pub fn read(&mut self, peers: Peers, what: &What, position: Position, observer: &mut dyn Observer) {
        let connection = self.connection(peers, connection_number(what));
        if self.was_released(connection) && !needs_no_history(what) {
            if matches!(what, What::Frame(Frame { from: Side::Client, .. })) {
                let limits = format!("{OPEN_CONNECTIONS} open and {CLOSED_CONNECTIONS} closed connections");
                observer.message_skipped(format!("the client went back to a connection past the limit of {limits}"));
            }
            return;
        }
        let is_new = !self.sessions.contains_key(&connection);
        let mut reader = self.reader(connection, position, observer);
        match what {
            What::Frame(frame) => reader.frame(frame),
            What::Event(event) => reader.event(event),
        }
        if self.record.is_one_run {
            return;
        }
        self.track_closing(connection, what, position, observer);
        if is_new && self.sessions.len() > OPEN_CONNECTIONS + self.closed.len() {
            self.release_quietest(position, observer);
        }
    }

    /// The connection with this number, or without a number the newest between these two.
    pub fn connection(&self, peers: Peers, number: Option<usize>) -> Connection {
        if let Some(number) = number {
            return Connection { peers, number };
        }
        let first = Connection { peers, number: 0 };
        let last = Connection { peers, number: usize::MAX };
        self.sessions.range(first..=last).next_back().map_or(first, |(newest, _)| *newest)
    }

    /// The revision that the server has agreed to on this connection.
    pub fn agreed_revision(&self, connection: Connection) -> Option<Revision> {
        self.sessions.get(&connection)?.revision
    }

    /// The revision that this connection is held to.
    pub fn revision(&self, connection: Connection) -> Revision {
        self.agreed_revision(connection).unwrap_or(self.record.default_revision())
    }

    /// The server stops waiting for an answer. Gives the request if the client owed one and has sent none.
    pub fn give_up(
        &mut self,
        connection: Connection,
        id: &Id,
        position: Position,
        observer: &mut dyn Observer,
    ) -> Option<ServerRequest> {
        if self.was_released(connection) {
            return None;
        }
        self.reader(connection, position, observer).give_up(id)
    }

    /// The requests that were sent before `ms`, that the server still waits for, and that no person has to answer.
    pub fn overdue(&self, ms: u64) -> impl Iterator<Item = (Connection, &ServerRequest)> {
        self.sessions.iter().flat_map(move |(connection, session)| {
            session.server_requests.overdue(ms).map(|request| (*connection, request))
        })
    }

    /// Nothing more will come on any connection so far.
    pub fn end_sessions(&mut self, position: Position, observer: &mut dyn Observer) {
        while let Some(connection) = self.sessions.keys().next().copied() {
            self.disconnect(connection, position, observer);
        }
        self.closed.clear();
        self.released.clear();
    }

    fn reader<'a>(&'a mut self, connection: Connection, at: Position, observer: &'a mut dyn Observer) -> Reader<'a> {
        let session = self.sessions.entry(connection).or_default();
        session.last_entry = at.seq;
        if let Some(revision) = session.revision {
            observer.revision_agreed(revision);
        }
        Reader {
            schemas: &self.schemas,
            record: &self.record,
            application: self.applications.entry(connection.peers.client).or_default(),
            revision: session.revision.unwrap_or(self.record.default_revision()),
            session,
            observer,
            connection,
            position: at,
            is_commanded: false,
            is_probe: false,
        }
    }

    fn was_released(&self, connection: Connection) -> bool {
        let Some(released) = self.released.get(&connection.peers) else { return false };
        released.contains(&connection.as_id()) && !self.sessions.contains_key(&connection)
    }

    fn track_closing(&mut self, connection: Connection, what: &What, at: Position, observer: &mut dyn Observer) {
        let closes = match what {
            What::Frame(frame) => {
                if frame.from == Side::Client {
                    self.closed.retain(|closed| *closed != connection);
                }
                false
            }
            What::Event(Event::HttpRequest { request, .. }) => request.method == "DELETE",
            What::Event(Event::Link { change: LinkChange::Closed, .. }) => self.record.transport != Transport::Http,
            What::Event(_) => false,
        };
        if closes && !self.closed.contains(&connection) {
            self.closed.push_back(connection);
        }
        if self.closed.len() > CLOSED_CONNECTIONS {
            self.release(self.closed[0], at, observer);
        }
    }

    /// Lets a tenth go at once, so that the sorting is rare.
    fn release_quietest(&mut self, position: Position, observer: &mut dyn Observer) {
        let mut by_age: Vec<_> = self.sessions.iter().map(|(key, session)| (session.last_entry, *key)).collect();
        by_age.sort_unstable();
        for (_, connection) in by_age.into_iter().take(OPEN_CONNECTIONS / 10) {
            self.release(connection, position, observer);
        }
    }

    fn release(&mut self, connection: Connection, position: Position, observer: &mut dyn Observer) {
        self.disconnect(connection, position, observer);
        self.closed.retain(|closed| *closed != connection);
        self.released.entry(connection.peers).or_default().insert(connection.as_id());
    }

    fn disconnect(&mut self, connection: Connection, position: Position, observer: &mut dyn Observer) {
        let mut reader = self.reader(connection, position, observer);
        reader.end_session();
        reader.tell(Fact::ConnectionEnd);
        self.sessions.remove(&connection);
    }
}

fn connection_number(what: &What) -> Option<usize> {
    match what {
        What::Frame(Frame { session, .. })
        | What::Event(
            Event::HttpRequest { session, .. }
            | Event::HttpResponse { session, .. }
            | Event::Primed { session, .. }
            | Event::Endpoint { session, .. }
            | Event::Link { session, .. },
        ) => Some(*session),
        What::Event(_) => None,
    }
}

/// Whether an entry can be read without what went before on its connection.
fn needs_no_history(what: &What) -> bool {
    match what {
        What::Frame(frame) if frame.from == Side::Client => json::read(&frame.bytes)
            .is_ok_and(|document| document.value.method() == "initialize" || document.value.is_modern()),
        _ => connection_number(what).is_none(),
    }
}
