//! The client's frames, and its own requests and notifications, retries among them.

use std::rc::Rc;

use serde_json::Value;

use super::{Answer, ClientFrame, EndpointRequest, Fact, Reader, Recorded, Retry, RoundTrip, session::ClientRequest};
use crate::{
    protocol::{
        Kind, Message, Revision, Revisions, Side,
        id::{Id, IdSet},
        json::{self, Document, Unreadable, pointer_step},
        message::{CALLS, CANCELLED, DISCOVER, INITIALIZED, VERSION_KEY, is_meant_as_result, members, same_call},
    },
    transcript::{Frame, Link},
};

/// Messages that are kept of those sent while `initialize` is unanswered.
const EARLY_MESSAGES: usize = 8;

/// How well a request fits a round trip. The fields are in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    same_call: bool,
    same_state: bool,
    answers_every_key: bool,
}

impl Reader<'_> {
    pub(super) fn client_frame(&mut self, frame: &Frame, read: Result<Document, Unreadable>) {
        let text = frame.bytes.trim_ascii();
        let received = ClientFrame {
            read,
            is_blank: text.is_empty(),
            begins_as_object: text.starts_with(b"{"),
            is_unterminated: frame.unterminated,
        };
        if let Ok(document) = &received.read {
            let first = document.value.get(0).unwrap_or(&document.value);
            self.choose_revision(first);
            self.take_revision_from_header(frame, first);
        }
        self.tell(Fact::ClientFrame(&received));
        let read = match received.read {
            Err(Unreadable::NotUtf8(_)) => json::read(String::from_utf8_lossy(&frame.bytes).as_bytes()),
            read => read,
        };
        let Ok(document) = read else {
            self.session.is_garbled |= !received.is_blank;
            return;
        };
        let is_batched = document.value.is_array();
        let mut http = frame.http.as_ref();
        for message in members(document.value) {
            let message = Recorded::new(self.position, message);
            self.check_direction(&message, Side::Client);
            self.choose_revision(&message);
            let has_begun = self.session.handshake.request.is_some() || self.session.revision.is_some();
            if message.method() == "initialize" && has_begun {
                self.end_session();
            }
            if let Some(head) = http.take()
                && !self.is_probe
            {
                self.tell(Fact::Http(&EndpointRequest { head, link: frame.link, message: Some(&message) }));
            }
            self.tell(Fact::ClientMessage(&message));
            match message.kind() {
                Kind::Request => self.client_request(&message, frame.link),
                Kind::Notification => self.client_notification(&message),
                Kind::Response if !self.revision.has_round_trips() => self.client_response(&message, is_batched),
                Kind::Response | Kind::Other => {}
            }
        }
    }

    /// Picks the revision that `message` is held to, and finds out whether it is only a probe.
    fn choose_revision(&mut self, message: &Value) {
        let given = self.record.begin.revision;
        let given_legacy = given.filter(|revision| revision.has_handshake());
        self.is_probe = false;
        if message.method() == "initialize" {
            let offered = message.params()["protocolVersion"].as_str().and_then(Revision::named);
            let offered = offered.filter(|revision| revision.has_handshake());
            self.revision = given_legacy.or(offered).unwrap_or(Revision::LATEST_LEGACY);
            self.observer.revision_attempted(self.revision);
        } else if !self.session.handshake.is_accepted() && message.is_modern() {
            self.revision = self.modern_revision(message);
            self.observer.revision_attempted(self.revision);
            let version = message.meta()[VERSION_KEY].as_str();
            self.is_probe = given_legacy.is_some() || version.is_some_and(|name| name != self.revision.as_str());
        }
    }

    /// A log may begin after the handshake. The version header then says what the two sides agreed on.
    fn take_revision_from_header(&mut self, frame: &Frame, message: &Value) {
        let has_begun = self.session.handshake.request.is_some() || self.session.revision.is_some();
        if !self.record.may_be_partial || has_begun || message.method() == "initialize" || message.is_modern() {
            return;
        }
        let named = frame.http.as_ref().and_then(|http| http.header("mcp-protocol-version")).and_then(Revision::named);
        if let Some(revision) = named.filter(|revision| revision.has_handshake()) {
            self.observer.revision_attempted(revision);
            self.agree(Some(revision));
        }
    }

    /// The revision without a handshake that `message` is in: the record's, or the one it names, or else the first.
    pub(super) fn modern_revision(&self, message: &Value) -> Revision {
        let named = message.meta()[VERSION_KEY].as_str().and_then(Revision::named);
        let mut candidates = self.record.begin.revision.into_iter().chain(named);
        candidates.find(|revision| !revision.has_handshake()).unwrap_or(Revisions::MODERN.0)
    }

    fn client_request(&mut self, message: &Rc<Recorded>, link: Link) {
        let claimed = self.application.claim_command(message);
        let round_trip = if claimed.is_none() { self.take_round_trip(message) } else { None };
        let command = claimed.or(round_trip.as_ref().and_then(|round_trip| round_trip.command));
        self.is_commanded = command.is_some();
        self.tell(Fact::Request(message));
        self.retry(message, round_trip);
        self.track_handshake(message);
        if message.method() == "initialize" {
            self.session.client_requests.used = IdSet::default();
        }
        let request = ClientRequest { message: message.clone(), link, command };
        if let Some(displaced) = self.session.client_requests.open(request) {
            self.tell_dropped(Side::Client, &displaced.message);
        }
    }

    fn client_notification(&mut self, message: &Rc<Recorded>) {
        self.is_commanded = false;
        self.tell(Fact::Notification(message));
        self.retry(message, None);
        self.track_handshake(message);
        if message.method() == CANCELLED
            && let Some(earlier) = self.session.client_requests.cancel(&Id::of(&message.params()["requestId"]))
        {
            self.tell_dropped(Side::Client, &earlier.message);
        }
    }

    fn track_handshake(&mut self, message: &Rc<Recorded>) {
        let cancels_request = self.session.cancels_request(message);
        let handshake = &mut self.session.handshake;
        match message.method() {
            "initialize" => return handshake.request = Some(message.clone()),
            "ping" => return,
            CANCELLED if cancels_request && handshake.request.is_none() => return,
            DISCOVER => handshake.follows_probe |= handshake.before_request.is_none(),
            INITIALIZED => handshake.initialized = true,
            _ => {}
        }
        if handshake.request.is_none() {
            if self.revision.has_handshake() && handshake.before_request.is_none() {
                handshake.before_request = Some(message.clone());
            }
        } else if handshake.response.is_some() {
            handshake.has_later_request |= message.kind() == Kind::Request;
        } else if handshake.before_response.len() < EARLY_MESSAGES {
            handshake.before_response.push(message.clone());
        }
    }

    /// The round trip that `request` continues. Where the application's commands are unknown, a call that carries
    /// nothing back may simply be a new one.
    fn take_round_trip(&mut self, request: &Value) -> Option<Rc<RoundTrip>> {
        let shows_application = self.record.shows_application;
        let round_trips = &mut self.session.open_round_trips;
        if round_trips.is_empty() || !CALLS.contains(&request.method()) || !(shows_application || request.is_retry()) {
            return None;
        }
        let fits = round_trips.iter().enumerate();
        let fits = fits.filter_map(|(index, round_trip)| Some((fit(round_trip, request, shows_application)?, index)));
        let (_, best) = fits.max()?;
        round_trips.remove(best)
    }

    /// Tells of `message` as a retry, if it is one, and of each answer in it.
    fn retry(&mut self, message: &Rc<Recorded>, round_trip: Option<Rc<RoundTrip>>) {
        let is_retry = round_trip.is_some() || self.revision.has_round_trips() && message.is_retry();
        if !is_retry || self.is_probe {
            return;
        }
        let retry = Retry { message: message.clone(), round_trip };
        self.tell(Fact::Retry(&retry));
        for (key, request) in retry.round_trip.iter().flat_map(|round_trip| &round_trip.requests) {
            let result_at = format!("/params/inputResponses{}", pointer_step(key));
            if message.pointer(&result_at).is_some_and(|result| is_meant_as_result(request.method(), result)) {
                let declaration = Some(message.clone());
                let answer = Answer { request: request.clone(), message: message.clone(), result_at, declaration };
                self.tell(Fact::Answer(&answer));
            }
        }
    }
}

/// `None` if `request` has nothing to do with the round trip. One that `is_uncommanded` was not the application's.
fn fit(round_trip: &RoundTrip, request: &Value, is_uncommanded: bool) -> Option<Fit> {
    let call = &round_trip.call;
    let params = request.params();
    let fit = Fit {
        same_call: same_call(call, request),
        same_state: round_trip.state.as_ref() == params.get("requestState"),
        answers_every_key: round_trip.requests.iter().all(|(key, _)| params["inputResponses"].get(key).is_some()),
    };
    let same_target = call.method() == request.method() && call.target() == request.target();
    let returns_its_state = same_target && fit.same_state && round_trip.state.is_some();
    // A client also makes calls of its own, such as for a skill's file.
    let may_be_retry = same_target || request.is_retry();
    if is_uncommanded && may_be_retry || fit.same_call || returns_its_state { Some(fit) } else { None }
}
