//! What the server said. It is never the client's fault, but it decides what the client owes.

use std::{collections::VecDeque, rc::Rc};

use serde_json::Value;

use super::{Check, Turn, hear, panel};
use crate::{
    outcome::Verdict,
    protocol::{
        Kind, Message, Revision, Side, Transport,
        id::Id,
        json,
        message::{CALLS, CANCELLED, capability_for},
        schema::Subject,
    },
    rules::facts::*,
    transcript::{Frame, Mode},
};

/// Rounds that are remembered. A client may walk away from any number of them.
const ROUNDS: usize = 256;

impl Turn<'_> {
    pub(super) fn server_message(&mut self, message: Value, frame: &Frame, batched: bool) {
        self.session.heard_server = true;
        let said = self.said(message);
        self.check_direction(&said, Side::Server);
        match said.kind() {
            Kind::Request => self.server_request(said, frame, batched),
            Kind::Response => self.server_response(said, frame),
            Kind::Notification => {
                if self.is_ours(frame) {
                    self.vet(Subject::Notification(Side::Server, said.method()), &said, frame);
                }
                if said.method() == CANCELLED {
                    let target = self.session.asked.get_mut(&Id::of(&said.params()["requestId"]));
                    target.into_iter().for_each(|asked| asked.abandoned = true);
                }
                self.session.notified = Some(said);
            }
            Kind::Other => {}
        }
    }

    /// In someone else's log, a request that only the other side makes means that the sides are mixed up.
    pub(super) fn check_direction(&mut self, said: &Said, from: Side) {
        let is_backwards = match from {
            Side::Client => capability_for(said.method()).is_some(),
            Side::Server => matches!(said.method(), "initialize" | "tools/call"),
        };
        if is_backwards && self.begin.mode == Mode::Recorded && self.session.handshake.request.is_none() {
            let reason = format!("line {}: {} goes the other way; is `from` swapped?", self.line, said.method());
            self.ledger.stop(Verdict::Error, reason);
        }
    }

    fn is_ours(&self, frame: &Frame) -> bool {
        self.begin.mode.is_scripted() && !frame.intended
    }

    /// Whether `value` fits its type. If it is the harness's own and does not, the run is void.
    fn vet(&mut self, subject: Subject<'_>, value: &Value, frame: &Frame) -> bool {
        let violations = self.schemas.check(self.revision, subject, value).unwrap_or_default();
        if let Some(first) = violations.first().filter(|_| self.is_ours(frame)) {
            let (revision, path, cause) = (self.revision, json::path(&first.pointer), &first.message);
            let reason =
                format!("the case sent a message that is invalid in {revision}, and has no `breaks`: {path} {cause}");
            self.ledger.stop(Verdict::Error, reason);
        }
        violations.is_empty()
    }

    fn asked(&self, said: Rc<Said>, valid: bool) -> Asked {
        let oldest_grant = self.application.acknowledged.max(self.application.announced);
        Asked { said, fair: true, valid, ms: self.ms, batch: None, inside_call: true, oldest_grant, abandoned: false }
    }

    fn server_request(&mut self, said: Rc<Said>, frame: &Frame, batched: bool) {
        let valid = self.vet(Subject::Request(Side::Server, said.method()), &said, frame);
        let (id, session) = (Id::of(&said["id"]), &*self.session);
        let handshake = &session.handshake;
        let unseen_handshake = self.begin.mode == Mode::Recorded && handshake.request.is_none();
        let fair = (handshake.initialized || unseen_handshake || said.method() == "ping")
            && self.revision.has_handshake()
            && said["jsonrpc"] == "2.0"
            && (valid || frame.intended)
            && (!batched || self.revision.has_batches())
            && id.is_exact()
            && !session.asked.contains_key(&id)
            && !session.answered.contains(&id);
        let carries = |call: &Call| self.begin.transport != Transport::Http || call.link == frame.link;
        let inside_call = session.calls.values().any(|call| CALLS.contains(&call.said.method()) && carries(call));
        if let Some(token) = said.meta().get("progressToken") {
            self.session.progress.insert(Id::of(token), f64::NEG_INFINITY);
        }
        let asked = Asked { fair, inside_call, batch: batched.then_some(self.seq), ..self.asked(said, valid) };
        if self.session.asked.insert(id.clone(), asked).is_some() {
            self.session.doubled.insert(id);
        }
    }

    fn server_response(&mut self, said: Rc<Said>, frame: &Frame) {
        let Some(call) = self.session.calls.remove(&Id::of(&said["id"])) else { return };
        let (method, result) = (call.said.method(), said.get("result"));
        if method == "initialize" {
            self.session.handshake.response = Some(said.clone());
            self.agree(self.session.handshake.agreed().and_then(Revision::named));
            self.session.server_capabilities = result.and_then(|result| result.get("capabilities")).cloned();
            hear!(self, OnHandshake, None);
        } else if result.is_some() && self.session.revision.is_none() && call.said.is_modern() {
            self.agree(Some(Revision::LATEST));
        }
        // The envelope is left out, since its id is the client's own.
        match result {
            Some(result) if self.is_ours(frame) => drop(self.vet(Subject::Result(Side::Server, method), result, frame)),
            None if self.is_ours(frame) => {
                self.vet(
                    Subject::Error,
                    &serde_json::json!({"jsonrpc": "2.0", "id": 0, "error": said["error"]}),
                    frame,
                );
            }
            _ => {}
        }
        let Some(result) = result.filter(|_| self.revision.has_round_trips()) else { return };
        if method == crate::protocol::message::DISCOVER {
            self.session.server_capabilities = result.get("capabilities").cloned();
        } else if result["resultType"] == "input_required" && CALLS.contains(&method) {
            let valid = self.vet(Subject::Result(Side::Server, method), result, frame);
            let requests = result["inputRequests"].as_object().into_iter().flatten();
            let asked =
                requests.map(|(key, request)| (key.clone(), self.asked(self.said(request.clone()), valid))).collect();
            let state = result.get("requestState").cloned();
            if valid || frame.intended {
                let round = Rc::new(Round { call: call.said.clone(), command: call.command, state, asked });
                remember(&mut self.session.recent_rounds, round.clone(), 16);
                remember(&mut self.session.rounds, round, ROUNDS);
            }
        }
    }

    fn agree(&mut self, revision: Option<Revision>) {
        self.session.revision = revision;
        if let Some(revision) = revision {
            self.revision = revision;
            self.ledger.settle(revision);
        }
    }
}

fn remember(rounds: &mut VecDeque<Rc<Round>>, round: Rc<Round>, most: usize) {
    if rounds.len() == most {
        rounds.pop_front();
    }
    rounds.push_back(round);
}
