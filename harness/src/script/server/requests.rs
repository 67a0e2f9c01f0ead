//! Deciding what a request of the client's gets: an answer now, or a wait for the case.

use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use super::{Held, Server};
use crate::{
    case::{Habit, Reply, pattern::ABSENT},
    protocol::{
        Message, Revision, Transport,
        message::{CALLS, DISCOVER, VERSION_KEY},
    },
    script::{answers, io::Outbox},
};

/// The `id` member of a frame's message, or of the one at `index` in its batch, as written.
pub fn raw_id(frame: &str, index: usize) -> Option<String> {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    let member = serde_json::from_str::<Vec<&RawValue>>(frame).ok().and_then(|batch| batch.get(index).copied());
    serde_json::from_str::<Envelope>(member.map_or(frame, RawValue::get))
        .ok()
        .map(|envelope| envelope.id.get().to_owned())
}

fn error(status: u16, code: i64, message: &str, data: Option<Value>) -> Reply {
    let mut error = json!({"code": code, "message": message});
    if let Some(data) = data {
        error["data"] = data;
    }
    Reply { error: Some(error), status: Some(status), ..Reply::default() }
}

impl Server {
    /// Gives the request's key if it is held.
    pub(super) fn request(&mut self, request: Held, out: &mut Outbox) -> Option<u64> {
        let (key, method) = (request.key, request.message.method().to_owned());
        let refusal = self.refusal(&request);
        if refusal.is_none() {
            self.learn(&request);
        }
        if self.transport == Transport::Sse && self.sessions[request.session].link.is_some() {
            // The answer will come on the event stream, and a client may send nothing more until its POST is over.
            self.respond(request.link, request.session, 202, None, out);
        }
        let once = self.setup.hold.iter().position(|held| *held == method).map(|index| self.setup.hold.remove(index));
        self.held.push(request);
        if once.is_none() && (refusal.is_some() || !self.holding.contains(&method)) {
            self.reply(key, &refusal.unwrap_or_default(), out);
            return None;
        }
        if self.transport == Transport::Http
            && CALLS.contains(&&*method)
            && self.setup.habits.iter().any(|habit| habit.streams_replies())
        {
            self.open_stream(key, out);
        }
        Some(key)
    }

    /// The answer to a request from another era, version or transport.
    fn refusal(&mut self, request: &Held) -> Option<Reply> {
        let (message, session) = (&request.message, &self.sessions[request.session]);
        if self.transport == Transport::Sse && session.link.is_none() {
            return Some(Reply { status: Some(405), ..Reply::default() });
        }
        if let Some(reply) = self.standing.get(message.method()) {
            return Some(reply.clone());
        }
        let supported = self.supported.clone().unwrap_or_else(|| json!([Revision::LATEST]));
        let is_supported = |version: &Value| supported.as_array().is_some_and(|all| all.contains(version));
        let unsupported = |requested: &Value| {
            let data = json!({"supported": supported, "requested": requested.as_str().unwrap_or_default()});
            Some(error(400, -32022, "Unsupported protocol version", Some(data)))
        };
        let version = &message.meta()[VERSION_KEY];
        let (refusal, opening) = match self.revision {
            Some(revision) if revision.is_modern() && message.method() == "initialize" => {
                (unsupported(&message.params()["protocolVersion"]), "initialize")
            }
            _ if session.revision.is_some_and(|revision| !revision.is_modern()) || !message.is_modern() => return None,
            Some(revision) if !revision.is_modern() => {
                (Some(error(400, -32601, "Method not found", None)), "a modern request")
            }
            _ if version.is_string() && !is_supported(version) => (unsupported(version), "another version"),
            _ => return None,
        };
        if self.sessions.iter().all(|session| session.revision.is_none()) {
            self.mismatch = Some(format!("it opened with {opening}, and did not go on"));
        }
        refusal
    }

    fn learn(&mut self, request: &Held) {
        let (message, session) = (&request.message, &mut self.sessions[request.session]);
        let method = message.method();
        if method == "initialize" {
            session.offered = message.params()["protocolVersion"].as_str().and_then(Revision::named);
        } else if session.revision.is_none() && (message.is_modern() || self.revision.is_some_and(Revision::is_modern))
        {
            session.revision = Some(Revision::LATEST);
        }
        self.mismatch = None;
        if method == DISCOVER && self.transport == Transport::Stdio && self.heard_beyond_probes() {
            return;
        }
        let session = &mut self.sessions[request.session];
        let is_new_request = method != DISCOVER && !message.is_retry();
        if method == "initialize" || session.revision.is_some_and(Revision::is_modern) && is_new_request {
            session.capabilities = Some(message.capabilities().cloned().unwrap_or_default());
        }
        self.main = request.session;
        if !matches!(method, "initialize" | "ping" | DISCOVER)
            && self.methods.len() < 16
            && !self.methods.iter().any(|seen| seen == method)
        {
            self.methods.push(method.to_owned());
        }
    }

    /// Whether the main session is a real one that is still going.
    fn heard_beyond_probes(&self) -> bool {
        self.session().capabilities.is_some() && !self.session().ended
    }

    /// Answers a held request.
    pub fn reply(&mut self, key: u64, reply: &Reply, out: &mut Outbox) {
        let Some(index) = self.held.iter().position(|held| held.key == key) else { return };
        let request = self.held.remove(index);
        let (link, session) = (request.link, request.session);
        if reply.always {
            self.standing.insert(request.message.method().to_owned(), reply.clone());
        }
        let supported = reply.error.as_ref().map(|error| &error["data"]["supported"]);
        let supported = supported.or(reply.result.as_ref().and_then(|result| result.get("supportedVersions")));
        self.supported = supported.filter(|list| list.is_array()).cloned().or(self.supported.take());
        if let Reply { result: None, error: None, status: Some(status), .. } = reply {
            return self.respond(link, session, *status, None, out);
        }
        let (text, status) = self.answer(&request, reply);
        let streamed = self.has(Habit::SseHandshake) && !CALLS.contains(&request.message.method()) && status == 200;
        self.send_response(link, session, text, status, streamed, out);
    }

    /// A batch cannot wait for the case, since its responses go back together.
    pub(super) fn answer_in_batch(&mut self, request: &Held) -> String {
        self.learn(request);
        self.answer(request, &Reply::default()).0
    }

    /// The response's text, and its HTTP status.
    fn answer(&mut self, request: &Held, reply: &Reply) -> (String, u16) {
        let (message, session) = (&request.message, &self.sessions[request.session]);
        let is_handshake = message.method() == "initialize";
        let offered = session.offered.filter(|_| is_handshake).map(|offered| offered.min(Revision::LATEST_LEGACY));
        let revision = self.revision.or(offered).or(session.revision).unwrap_or(Revision::LATEST_LEGACY);
        let (member, value, status) = match (&reply.error, answers::result(message, revision, &self.setup)) {
            (Some(error), _) => ("error", error.clone(), 200),
            (None, None) if reply.result.is_none() => {
                let status = if revision.is_modern() { 404 } else { 200 };
                ("error", json!({"code": -32601, "message": "Method not found"}), status)
            }
            (None, result) => {
                let changes = reply.result.clone().unwrap_or_default();
                let is_interim = changes.get("resultType").is_some_and(|kind| kind == "input_required");
                let mut result =
                    result.filter(|_| !is_interim).and_then(|result| result.as_object().cloned()).unwrap_or_default();
                result.extend(changes);
                result.retain(|_, value| value != ABSENT);
                ("result", result.into(), 200)
            }
        };
        if is_handshake && member == "result" {
            let issues_id = self.transport == Transport::Http && !self.has(Habit::NoSession);
            let session = &mut self.sessions[request.session];
            session.revision = Some(revision);
            // Mixed case and punctuation, which careless code would fold, cut or escape.
            session.id = issues_id.then(|| format!("Proctor.{}+aB/c=~", request.session));
        }
        let id = request.raw_id.clone().unwrap_or_else(|| message["id"].to_string());
        (format!(r#"{{"jsonrpc":"2.0","id":{id},"{member}":{value}}}"#), reply.status.unwrap_or(status))
    }

    /// Answers all that is held, and holds nothing from now on.
    pub fn release(&mut self, out: &mut Outbox) {
        self.holding.clear();
        self.setup.hold.clear();
        while let Some(held) = self.held.first() {
            let refusal = self.refusal(&held.clone()).unwrap_or_default();
            self.reply(self.held[0].key, &refusal, out);
        }
    }
}
