//! Deciding what a request of the client's gets: a refusal, an answer now, or a wait.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{End, Habit, Key, Offer, Reply, Request, Server, ServerSetup, answers, binding::Response};
use crate::{
    boundary::Outbox,
    protocol::{
        Message, Revision, Transport,
        extension::{POLL_EVENTS, STREAM_EVENTS},
        message::{CALLS, DISCOVER, UNSUPPORTED_VERSION, VERSION_KEY},
    },
    transcript::step::Disagreement,
};

/// How many different methods of the client's are remembered.
const MOST_METHODS: usize = 16;

/// What the server has been told about requests to come.
pub struct Policy {
    /// Every request with one of these methods is held.
    hold_all: Vec<String>,
    /// The first request with each of these methods is held.
    hold_first: Vec<String>,
    /// The reply to every request with a method.
    standing: BTreeMap<String, Reply>,
    /// The versions that a reply has named as the server's own.
    supported: Option<Value>,
    /// The reply to the next request, whatever its method.
    next: Option<Reply>,
}

impl Policy {
    pub fn new(setup: &ServerSetup) -> Policy {
        let of_events = [POLL_EVENTS, STREAM_EVENTS].into_iter().filter(|_| !setup.event_types.is_empty());
        Policy {
            hold_all: CALLS.into_iter().chain(of_events).map(String::from).collect(),
            hold_first: setup.hold.clone(),
            standing: BTreeMap::new(),
            supported: None,
            next: setup.answers.first.clone(),
        }
    }

    /// Whether this request is the first with a method whose first request is held.
    fn take_first(&mut self, method: &str) -> bool {
        let index = self.hold_first.iter().position(|held| held == method);
        index.map(|index| self.hold_first.remove(index)).is_some()
    }

    /// Remembers what `reply` says about the server, so that later answers agree with it.
    fn remember(&mut self, method: &str, reply: &Reply) {
        if reply.always {
            self.standing.insert(method.to_owned(), reply.clone());
        }
        let supported = match (&reply.error, &reply.result) {
            (Some(error), _) => error["data"].get("supported").filter(|_| is_about_versions(method, error)),
            (None, Some(result)) => result.get("supportedVersions"),
            (None, None) => None,
        };
        if let Some(versions) = supported.filter(|versions| versions.is_array()) {
            self.supported = Some(versions.clone());
        }
    }
}

impl Server {
    /// Holds every request with this method, as it does calls.
    pub fn hold_all(&mut self, method: &str) {
        self.policy.hold_all.push(method.to_owned());
    }

    /// Whether a call of its own tool would be refused, or should not be made.
    pub fn refuses_calls(&self) -> bool {
        let has_tools = self.options.setup.capabilities.as_ref().is_none_or(|declared| declared.get("tools").is_some());
        let stands_in_the_way = |method: &String| matches!(method.as_str(), "initialize" | "tools/call" | DISCOVER);
        let is_down = self.options.setup.answers.every.is_some();
        !has_tools || is_down || self.policy.supported.is_some() || self.policy.standing.keys().any(stands_in_the_way)
    }

    /// Changes what the server lists and answers from now on. It announces nothing.
    pub fn offer(&mut self, offer: Offer) {
        self.options.setup.apply(offer);
    }

    /// Answers all that is held, and holds nothing from now on. Streams of events stay open, since a client would only
    /// open them again.
    pub fn release(&mut self, out: &mut Outbox) {
        self.policy.hold_all.retain(|method| method == STREAM_EVENTS);
        self.policy.hold_first.clear();
        while let Some(request) = self.held.iter().find(|request| request.message.method() != STREAM_EVENTS).cloned() {
            let reply = self.refusal(&request).unwrap_or_default();
            self.reply(request.key, &reply, out);
        }
    }

    /// Answers a held request, unless the client has cancelled it.
    pub fn reply(&mut self, key: Key, reply: &Reply, out: &mut Outbox) {
        let Some(request) = self.take_held(key) else { return };
        if !request.is_cancelled {
            return self.answer(&request, reply, out);
        }
        self.policy.remember(request.message.method(), reply);
        // A POST must still get the head of a response, so it gets an event stream on which nothing comes.
        let (binding, mut context) = self.binding(out);
        binding.hold(request.origin, true, &mut context);
    }

    /// Answers a held request even if the client has cancelled it, which the specification tells servers not to do.
    pub fn reply_despite_cancellation(&mut self, key: Key, reply: &Reply, out: &mut Outbox) {
        if let Some(request) = self.take_held(key) {
            self.answer(&request, reply, out);
        }
    }

    /// Takes a held request as cancelled. The exception is `initialize`, which cannot be cancelled.
    pub fn cancel(&mut self, key: Key) {
        if let Some(request) = self.held.iter_mut().find(|request| request.key == key) {
            request.is_cancelled = request.message.method() != "initialize";
        }
    }

    fn take_held(&mut self, key: Key) -> Option<Request> {
        let index = self.held.iter().position(|request| request.key == key)?;
        Some(self.held.remove(index))
    }

    /// Gives the request's key if it is held.
    pub(super) fn request(&mut self, request: Request, out: &mut Outbox) -> Option<Key> {
        let method = request.message.method();
        let refusal = self.refusal(&request);
        if method == "initialize" && self.trials > 0 {
            self.trials -= 1;
            self.sessions[request.origin.session].is_trial = true;
        }
        if self.sessions[request.origin.session].is_trial {
            self.answer(&request, &refusal.unwrap_or_default(), out);
            return None;
        }
        if let Some(reply) = self.policy.next.take_if(|_| refusal.is_none()) {
            self.write_answer(&request, &reply, out);
            return None;
        }
        if refusal.is_none() {
            self.accept(&request);
        } else if self.turns_down_probe(&request) && !self.policy.hold_first.iter().any(|held| held == method) {
            self.turn_down_probe(&request, refusal.unwrap_or_default(), out);
            return None;
        }
        let is_always_held = refusal.is_none()
            && self.policy.hold_all.iter().any(|held| held == method)
            && !answers::reads_content(&request.message, &self.options.setup);
        if !self.policy.take_first(method) && !is_always_held {
            self.answer(&request, &refusal.unwrap_or_default(), out);
            return None;
        }
        let streamed = CALLS.contains(&method) && self.options.setup.streams_replies();
        let (binding, mut context) = self.binding(out);
        binding.hold(request.origin, streamed, &mut context);
        let key = request.key;
        self.held.push(request);
        Some(key)
    }

    /// Whether the request comes from the era without a handshake, which the server does not know.
    fn turns_down_probe(&self, request: &Request) -> bool {
        let is_opened_modern = matches!(self.version_refusal(request), Some((_, Disagreement::OpenedModern)));
        is_opened_modern && !self.policy.standing.contains_key(request.message.method())
    }

    fn turn_down_probe(&mut self, probe: &Request, usual: Reply, out: &mut Outbox) {
        let answers = &self.options.setup.answers;
        if answers.probe_ends_server && self.options.transport == Transport::Stdio {
            let (binding, mut context) = self.binding(out);
            binding.disconnect(probe.origin, End::Orderly, &mut context);
            return;
        }
        let own = answers.probe.clone().filter(|_| probe.message.method() == DISCOVER);
        self.write_answer(probe, &own.unwrap_or(usual), out);
    }

    /// A batch cannot be held, since its responses go back together.
    pub(super) fn answer_in_batch(&mut self, request: &Request) -> String {
        self.accept(request);
        self.response_text(request, &Reply::default()).0
    }

    /// The reply that a request gets whatever it asks for, if there is one.
    fn refusal(&mut self, request: &Request) -> Option<Reply> {
        if let Some(status) = self.binding.refusal(request.origin, &self.sessions) {
            return Some(Reply::default().with_status(status));
        }
        let standing = self.policy.standing.get(request.message.method());
        if let Some(reply) = self.options.setup.answers.every.as_ref().or(standing) {
            return Some(reply.clone());
        }
        let (reply, disagreement) = self.version_refusal(request)?;
        if self.sessions.iter().all(|session| session.revision.is_none()) {
            self.contact.refused = Some(disagreement);
        }
        Some(reply)
    }

    /// The reply to a request of another era or version.
    fn version_refusal(&self, request: &Request) -> Option<(Reply, Disagreement)> {
        let message = &request.message;
        let own = self.options.revision;
        let supported = self.policy.supported.clone().unwrap_or_else(|| json!(self.modern_revisions()));
        if message.method() == "initialize" && own.is_some_and(Revision::is_modern) {
            let reply = unsupported_version(&message.params()["protocolVersion"], &supported);
            return Some((reply, Disagreement::OpenedWithInitialize));
        }
        if !message.is_modern() || self.sessions[request.origin.session].has_handshake() {
            return None;
        }
        if own.unwrap_or(self.options.newest).has_handshake() {
            // Over HTTP, -32601 is also what a modern server says, so a probe gets an error that only older ones have.
            let is_http_probe = self.options.transport == Transport::Http && !CALLS.contains(&message.method());
            let reply = if is_http_probe {
                Reply::error(-32000, "Bad Request: the server is not initialized")
            } else {
                Reply::error(-32601, "Method not found")
            };
            return Some((reply.with_status(400), Disagreement::OpenedModern));
        }
        let version = &message.meta()[VERSION_KEY];
        if version.is_string() && !supported.as_array().is_some_and(|all| all.contains(version)) {
            return Some((unsupported_version(version, &supported), Disagreement::OpenedWithOtherVersion));
        }
        None
    }

    /// The revisions without a handshake that the server speaks.
    fn modern_revisions(&self) -> Vec<Revision> {
        let is_spoken = |revision: &Revision| self.options.revision.is_none_or(|own| own == *revision);
        Revision::ALL.into_iter().filter(|revision| revision.is_modern()).filter(is_spoken).collect()
    }

    /// Learns what a request says of its client and its session.
    fn accept(&mut self, request: &Request) {
        let message = &request.message;
        let method = message.method();
        let is_probe_beside_session = method == DISCOVER
            && self.options.transport == Transport::Stdio
            && self.session().capabilities.is_some()
            && !self.session().ended;
        let named = message.meta()[VERSION_KEY].as_str().and_then(Revision::named).filter(|named| named.is_modern());
        let modern = named.or(self.modern_revisions().pop());
        let is_modern = message.is_modern() || self.options.revision.is_some_and(Revision::is_modern);
        let session = &mut self.sessions[request.origin.session];
        if method == "initialize" {
            session.offered = message.params()["protocolVersion"].as_str().and_then(Revision::named);
        } else if session.revision.is_none() && is_modern {
            session.revision = modern;
        }
        self.contact.refused = None;
        if is_probe_beside_session {
            return;
        }
        if method == "initialize" || session.is_modern() && method != DISCOVER && !message.is_retry() {
            session.capabilities = Some(message.capabilities().cloned().unwrap_or_default());
        }
        self.sessions.main = request.origin.session;
        let methods = &mut self.contact.methods;
        let is_new = methods.len() < MOST_METHODS && !methods.iter().any(|seen| seen == method);
        if is_new && !matches!(method, "initialize" | "ping" | DISCOVER) {
            methods.push(method.to_owned());
        }
    }

    fn answer(&mut self, request: &Request, reply: &Reply, out: &mut Outbox) {
        self.policy.remember(request.message.method(), reply);
        let is_unknown = || {
            let setup = &self.options.setup;
            let has_result = answers::result(&request.message, self.revision_for(request), setup).is_some();
            *reply == Reply::default() && !has_result && answers::invalid_params(&request.message, setup).is_none()
        };
        let own = self.options.setup.answers.unknown_method.as_ref().filter(|_| is_unknown()).cloned();
        self.write_answer(request, own.as_ref().unwrap_or(reply), out);
    }

    fn write_answer(&mut self, request: &Request, reply: &Reply, out: &mut Outbox) {
        let method = request.message.method();
        let headers = reply.headers.clone();
        if reply.is_raw() {
            let raw_body = reply.body.clone().unwrap_or_default();
            let response = Response { headers, raw_body, ..Response::empty(reply.status.unwrap_or(200)) };
            return self.respond(request.origin, response, out);
        }
        let (text, status) = self.response_text(request, reply);
        let has = |habit| self.options.setup.has(habit);
        let is_streamed_method =
            has(Habit::SseHandshake) && !CALLS.contains(&method) || has(Habit::SseResults) && method != "initialize";
        let streamed = is_streamed_method && status == 200;
        self.respond(request.origin, Response { text: Some(text), streamed, headers, ..Response::empty(status) }, out);
    }

    /// The JSON-RPC response and its HTTP status. A result for `initialize` settles the session's revision.
    fn response_text(&mut self, request: &Request, reply: &Reply) -> (String, u16) {
        let message = &request.message;
        let revision = self.revision_for(request);
        let default = answers::result(message, revision, &self.options.setup);
        let mut status = 200;
        let (member, value) = match (&reply.error, &reply.result, default) {
            (Some(error), ..) => ("error", error.clone()),
            (None, None, Some(default)) => ("result", default),
            (None, Some(changes), default) => ("result", answers::changed(default, changes)),
            (None, None, None) if let Some(why) = answers::invalid_params(message, &self.options.setup) => {
                ("error", json!({"code": -32602, "message": why}))
            }
            (None, None, None) => {
                if revision.is_modern() {
                    status = 404;
                }
                ("error", json!({"code": -32601, "message": "Method not found"}))
            }
        };
        if message.method() == "initialize" && member == "result" {
            self.sessions[request.origin.session].revision = Some(revision);
        }
        let id = request.raw_id.clone().unwrap_or_else(|| message["id"].to_string());
        let mut text = self.options.setup.spell_response(&id, member, &value);
        if self.escapes_planted_text {
            text = answers::escape_planted_text(&text);
        }
        (text, reply.status.unwrap_or(status))
    }

    fn revision_for(&self, request: &Request) -> Revision {
        let session = &self.sessions[request.origin.session];
        match (self.options.revision, session.offered) {
            (Some(own), _) => own,
            (None, Some(offered)) if request.message.method() == "initialize" => {
                offered.min(Revision::LATEST_LEGACY).min(self.options.newest)
            }
            (None, _) => session.revision.unwrap_or(Revision::LATEST_LEGACY),
        }
    }
}

/// Up to 2025-11-25 such an error has no code of its own.
fn is_about_versions(method: &str, error: &Value) -> bool {
    error["code"] == UNSUPPORTED_VERSION || matches!(method, "initialize" | DISCOVER)
}

fn unsupported_version(requested: &Value, supported: &Value) -> Reply {
    let data = json!({"supported": supported, "requested": requested.as_str().unwrap_or_default()});
    let error = json!({"code": UNSUPPORTED_VERSION, "message": "Unsupported protocol version", "data": data});
    Reply { error: Some(error), ..Reply::default() }.with_status(400)
}
