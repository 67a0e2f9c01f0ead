//! What is known of one session.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    rc::Rc,
};

use serde_json::Value;

use super::{CANCELLED_REQUESTS, OPEN_REQUESTS, Recorded, TURNED_AWAY_REQUESTS, pairing::OpenRequests};
use crate::{
    protocol::{
        Message, Revision,
        id::{Id, IdSet},
        message::{CALLS, CANCELLED, is_answered_at_once},
    },
    transcript::{Link, Seq},
};

/// One handshake and all that follows it, or in a revision without a handshake one connection.
#[derive(Default)]
pub struct Session {
    /// The revision that the server has agreed to.
    pub revision: Option<Revision>,
    pub handshake: Handshake,
    pub server_has_spoken: bool,
    /// The client has sent something unreadable, which may have been meant as any message.
    pub is_garbled: bool,
    pub server_capabilities: Option<Value>,
    pub client_requests: ClientRequests,
    pub server_requests: ServerRequests,
    /// The latest round trips, retried or not.
    pub recent_round_trips: VecDeque<Rc<RoundTrip>>,
    /// Those that have not been retried.
    pub(super) open_round_trips: VecDeque<Rc<RoundTrip>>,
    /// The server's latest notification, until something answers it.
    pub last_notification: Option<Rc<Recorded>>,
    /// Responses with an unknown id, which may yet turn out to be meant for an open request.
    pub(super) unpaired: Vec<Rc<Recorded>>,
    pub(super) last_entry: Seq,
}

#[derive(Default)]
pub struct Handshake {
    pub request: Option<Rc<Recorded>>,
    /// The server's response, a result or an error.
    pub response: Option<Rc<Recorded>>,
    /// The client has sent `notifications/initialized`.
    pub initialized: bool,
    /// The first thing, other than a probe, a ping or the cancellation of one, that the client sent before `initialize`.
    pub before_request: Option<Rc<Recorded>>,
    /// It opened with `server/discover`, so the record has the connection from its beginning.
    pub follows_probe: bool,
    /// The first few things that it sent while `initialize` was unanswered.
    pub before_response: Vec<Rc<Recorded>>,
    /// It has made a request since the response.
    pub has_later_request: bool,
}

pub struct ClientRequest {
    pub message: Rc<Recorded>,
    pub link: Link,
    /// The application's command that it carries out.
    pub command: Option<u64>,
}

/// A request of the server's, or an entry of `inputRequests`.
#[derive(Clone)]
pub struct ServerRequest {
    pub message: Rc<Recorded>,
    /// The server kept its own rules: the request is well formed, its id is new and the handshake was over.
    pub is_legitimate: bool,
    /// It fits its schema.
    pub is_valid: bool,
    pub is_batched: bool,
    /// It came while a call of the client's was open, and over HTTP on that call's stream.
    pub is_inside_call: bool,
    /// The server no longer waits for it.
    pub is_abandoned: bool,
}

/// An `input_required` result.
pub struct RoundTrip {
    pub call: Rc<Recorded>,
    pub command: Option<u64>,
    pub state: Option<Value>,
    /// By key.
    pub requests: Vec<(String, ServerRequest)>,
}

#[derive(Default)]
pub struct ClientRequests {
    /// Those that the server has not answered.
    pub open: OpenRequests<ClientRequest>,
    /// Every id that the client has used.
    pub used: IdSet,
    /// The latest requests that HTTP has turned away unread, as with a redirect. Each may come again under its id.
    turned_away: VecDeque<Id>,
    by_link: BTreeSet<(Link, Id)>,
    /// How many of the open ones are calls, on each link that has any.
    calls: HashMap<Link, usize>,
    cancelled: Cancelled,
}

#[derive(Default)]
pub struct ServerRequests {
    /// Those that the client has not answered.
    pub open: OpenRequests<ServerRequest>,
    pub(super) answered: IdSet,
    /// Ids whose answers say nothing: the server used them for two requests at once, or they were let go.
    pub(super) ignored: IdSet,
    /// Those that can become overdue, oldest first.
    timed: BTreeSet<(Seq, Id)>,
    cancelled: Cancelled,
}

/// The latest cancelled requests, oldest first. The entry tells a request from a later one with the same id.
#[derive(Default)]
struct Cancelled(VecDeque<(Seq, Id)>);

impl Cancelled {
    /// Gives the one that there is no more room for.
    fn push(&mut self, request: &Recorded) -> Option<(Seq, Id)> {
        self.0.push_back((request.position.seq, request.id()));
        if self.0.len() > CANCELLED_REQUESTS { self.0.pop_front() } else { None }
    }
}

impl Session {
    /// Whether `message` is the cancellation of a request that the client has made.
    pub fn cancels_request(&self, message: &Value) -> bool {
        message.method() == CANCELLED && self.client_requests.used.contains(&Id::of(&message.params()["requestId"]))
    }
}

impl Handshake {
    pub fn is_accepted(&self) -> bool {
        self.response.as_ref().is_some_and(|response| response.get("result").is_some())
    }

    pub fn offered(&self) -> Option<&str> {
        self.request.as_ref()?.params()["protocolVersion"].as_str()
    }

    pub fn agreed(&self) -> Option<&str> {
        self.response.as_ref()?["result"]["protocolVersion"].as_str()
    }
}

impl ServerRequest {
    pub fn method(&self) -> &str {
        self.message.method()
    }

    /// Whether the client owes an answer that the server still waits for.
    pub fn is_awaited(&self) -> bool {
        self.is_legitimate && !self.is_abandoned
    }
}

impl ClientRequests {
    /// Gives the request that made way for it: one with the same id, or the oldest of too many.
    pub(super) fn open(&mut self, request: ClientRequest) -> Option<ClientRequest> {
        let message = request.message.clone();
        let id = message.id();
        let mut displaced = self.close(&id);
        if self.open.len() >= OPEN_REQUESTS {
            displaced = self.close(&self.open.oldest_id()?);
        }
        if CALLS.contains(&message.method()) {
            *self.calls.entry(request.link).or_default() += 1;
        }
        self.used.insert(id.clone());
        self.turned_away.retain(|earlier| *earlier != id);
        self.by_link.insert((request.link, id));
        self.open.open(&message["id"], request);
        displaced
    }

    pub(super) fn close(&mut self, id: &Id) -> Option<ClientRequest> {
        let request = self.open.remove(id)?;
        self.by_link.remove(&(request.link, id.clone()));
        if CALLS.contains(&request.message.method())
            && let Some(count) = self.calls.get_mut(&request.link)
        {
            *count -= 1;
            if *count == 0 {
                self.calls.remove(&request.link);
            }
        }
        Some(request)
    }

    /// Whether the server has taken a request with this id.
    pub fn has_spent(&self, id: &Id) -> bool {
        self.used.contains(id) && !self.turned_away.contains(id)
    }

    pub(super) fn turn_away(&mut self, id: Id) {
        if self.turned_away.len() == TURNED_AWAY_REQUESTS {
            self.turned_away.pop_front();
        }
        self.turned_away.push_back(id);
    }

    /// Closes one of the requests that came on `link`.
    pub(super) fn close_one_on(&mut self, link: Link) -> Option<ClientRequest> {
        let (found, id) = self.by_link.range((link, Id::Integer(i128::MIN))..).next()?.clone();
        if found == link { self.close(&id) } else { None }
    }

    /// Gives an earlier cancelled request that is let go.
    pub(super) fn cancel(&mut self, id: &Id) -> Option<ClientRequest> {
        let (seq, earlier) = self.cancelled.push(&self.open.get(id)?.message)?;
        if self.open.get(&earlier)?.message.position.seq == seq { self.close(&earlier) } else { None }
    }

    /// Whether a call is open on this link, or without one on any.
    pub(super) fn has_call(&self, link: Option<Link>) -> bool {
        match link {
            Some(link) => self.calls.contains_key(&link),
            None => !self.calls.is_empty(),
        }
    }
}

impl ServerRequests {
    /// Gives the request that made way for it: one with the same id, or the oldest of too many.
    pub(super) fn open(&mut self, request: ServerRequest) -> Option<ServerRequest> {
        let message = request.message.clone();
        let id = message.id();
        let mut displaced = self.let_go(&id);
        if self.open.len() >= OPEN_REQUESTS {
            displaced = self.let_go(&self.open.oldest_id()?);
        }
        if request.is_legitimate && is_answered_at_once(message.method()) {
            self.timed.insert((message.position.seq, id));
        }
        self.open.open(&message["id"], request);
        displaced
    }

    /// Notes that a request which was taken from the open ones has been answered.
    pub(super) fn note_answered(&mut self, request: &ServerRequest) {
        self.stop_timing(request);
        self.answered.insert(request.message.id());
    }

    /// The server stops waiting. Gives the request as it was before.
    pub(super) fn abandon(&mut self, id: &Id) -> Option<ServerRequest> {
        let request = self.open.get_mut(id)?;
        let before = request.clone();
        request.is_abandoned = true;
        self.stop_timing(&before);
        Some(before)
    }

    /// Gives an earlier cancelled request that is let go.
    pub(super) fn cancel(&mut self, id: &Id) -> Option<ServerRequest> {
        let request = self.abandon(id)?;
        let (seq, earlier) = self.cancelled.push(&request.message)?;
        if self.open.get(&earlier)?.message.position.seq == seq { self.let_go(&earlier) } else { None }
    }

    pub(super) fn overdue(&self, ms: u64) -> impl Iterator<Item = &ServerRequest> {
        let timed = self.timed.iter().filter_map(|(_, id)| self.open.get(id));
        timed.take_while(move |request| request.message.position.ms < Some(ms))
    }

    /// Whether it is certain that the server never used an id which is neither open, answered nor ignored.
    pub(super) fn knows_every_id(&self) -> bool {
        self.answered.is_complete() && self.ignored.is_complete()
    }

    pub(super) fn stop_timing(&mut self, request: &ServerRequest) {
        self.timed.remove(&(request.message.position.seq, request.message.id()));
    }

    fn let_go(&mut self, id: &Id) -> Option<ServerRequest> {
        let request = self.open.remove(id)?;
        self.stop_timing(&request);
        self.ignored.insert(id.clone());
        Some(request)
    }
}
