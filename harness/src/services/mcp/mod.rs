//! The fake MCP server for one client. It answers most requests at once, and holds the rest until it is told how to answer.

pub mod answers;
mod binding;
mod habit;
mod lists;
mod requests;
mod restart;
mod session;
mod setup;
pub mod skills;
mod spelling;
mod wire;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use self::{
    binding::{Binding, Context, Origin, Received, Response},
    requests::Policy,
    session::{Session, Sessions},
};
pub use self::{
    binding::{End, prefix_in_path},
    habit::Habit,
    setup::{Offer, Options, Reply, ServerSetup},
    wire::Answers,
};
use super::Observation;
use crate::{
    boundary::{Outbox, Wire},
    protocol::{
        Kind, Message, Revision, Transport,
        id::Id,
        json,
        message::{CANCELLED, INITIALIZED, members},
    },
    transcript::{Frame, Link, Seq, step::Disagreement},
};

/// How many ids in one batch are read again to get their exact digits. Each costs a pass over the frame.
const ROUNDED_IDS: usize = 64;

/// Tells the requests of one client apart, whatever their ids.
pub type Key = u64;

pub struct Server {
    options: Options,
    binding: Box<dyn Binding>,
    sessions: Sessions,
    policy: Policy,
    held: Vec<Request>,
    last_key: Key,
    last_id: u64,
    contact: Contact,
    /// What it sends from now on breaks its own rules on purpose.
    pub breaks_rules: bool,
    /// See [`answers::escape_planted_text`].
    pub escapes_planted_text: bool,
    /// How many of the handshakes to come are only trials.
    pub trials: usize,
}

/// A request of the client's.
#[derive(Clone)]
pub struct Request {
    pub key: Key,
    pub seq: Seq,
    pub message: Value,
    /// A step of the case will answer it.
    pub claimed: bool,
    /// The client has given it up, so the server owes it no response.
    is_cancelled: bool,
    /// Its id exactly as it was written, if reading it rounded it.
    raw_id: Option<String>,
    origin: Origin,
}

/// How far the client has come.
#[derive(Default)]
pub struct Contact {
    /// It has sent something that could be a message.
    pub heard: bool,
    /// The methods of the requests that it has made after the handshake, in order and once each.
    pub methods: Vec<String>,
    /// How its opening was refused, until it opens in a way that the server accepts.
    refused: Option<Disagreement>,
}

impl Server {
    pub fn new(options: Options) -> Server {
        Server {
            binding: binding::for_transport(options.transport),
            policy: Policy::new(&options.setup),
            options,
            sessions: Sessions::default(),
            held: Vec::new(),
            last_key: 0,
            last_id: 1000,
            contact: Contact::default(),
            breaks_rules: false,
            escapes_planted_text: false,
            trials: 0,
        }
    }

    pub fn transport(&self) -> Transport {
        self.options.transport
    }

    pub fn setup(&self) -> &ServerSetup {
        &self.options.setup
    }

    /// Replaces its habits and all that it offers.
    pub fn set_up(&mut self, setup: ServerSetup) {
        self.options.setup = setup;
    }

    /// The session that the case is played on.
    pub fn session(&self) -> &Session {
        &self.sessions[self.sessions.main]
    }

    /// The revision that the main session speaks, or will.
    pub fn revision(&self) -> Revision {
        self.session().revision.or(self.options.revision).unwrap_or(Revision::LATEST_LEGACY)
    }

    /// An id for a request of the server's.
    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn contact(&self) -> &Contact {
        &self.contact
    }

    /// Whether the client has completed the handshake, or has had a request accepted where there is none.
    pub fn has_connected(&self) -> bool {
        self.session().initialized || self.session().is_modern()
    }

    /// Where the client stopped, if it has not come to speak the server's revision.
    pub fn disagreement(&self) -> Option<Disagreement> {
        let session = self.session();
        let was_negotiated = session.has_handshake() && !session.is_trial && session.offered != session.revision;
        if self.contact.refused.is_none() && was_negotiated && !session.initialized && self.contact.methods.is_empty() {
            return Some(Disagreement::TurnedDown);
        }
        self.contact.refused
    }

    /// The server processes that are still running.
    pub fn processes(&self) -> Vec<Link> {
        self.binding.processes(&self.sessions)
    }

    pub fn serves(&self, path: &str) -> bool {
        self.binding.serves(path)
    }

    /// The requests that have no answer yet, oldest first.
    pub fn held(&self) -> &[Request] {
        &self.held
    }

    pub fn find_held(&self, key: Key) -> Option<&Request> {
        self.held.iter().find(|request| request.key == key)
    }

    /// Takes the oldest held request that nobody has claimed and that `is_wanted`.
    pub fn claim(&mut self, is_wanted: impl Fn(&Request) -> bool) -> Option<Request> {
        let request = self.held.iter_mut().find(|request| !request.claimed && is_wanted(request))?;
        request.claimed = true;
        Some(request.clone())
    }

    pub fn receive(&mut self, link: Link, event: Wire, out: &mut Outbox) -> Vec<Observation> {
        let (binding, mut context) = self.binding(out);
        let mut observations = match binding.receive(link, event, &mut context) {
            Received::Frame(frame) => self.frame(frame, out),
            Received::Handled(observation) => vec![observation],
            Received::Nothing => Vec::new(),
        };
        observations.retain(|observation| !self.sessions[observation.session].is_trial);
        observations
    }

    /// The session that messages would go to inside the held request, or with `None` outside any, if there is a way.
    pub fn way_to_client(&self, inside: Option<Key>) -> Option<usize> {
        self.channel(inside).map(|channel| channel.session)
    }

    /// Whether the client has left a held request: it has cancelled it, closed its stream or ended the session.
    pub fn is_abandoned(&self, key: Key) -> bool {
        let is_given_up = |request: &Request| request.is_cancelled || self.sessions[request.origin.session].deleted;
        !self.can_send(Some(key)) || self.find_held(key).is_some_and(is_given_up)
    }

    pub fn can_send(&self, inside: Option<Key>) -> bool {
        self.channel(inside).is_some()
    }

    /// Sends requests or notifications in one write. An array among them is a batch.
    pub fn send(&mut self, inside: Option<Key>, messages: &[Value], out: &mut Outbox) {
        let Some(channel) = self.channel(inside) else { return };
        let texts: Vec<_> = messages.iter().map(|message| self.options.setup.spell(message)).collect();
        let (binding, mut context) = self.binding(out);
        binding.send(channel, &texts, &mut context);
    }

    /// Ends the stream of a held request without answering it, or with `None` the GET stream. On stdio it ends the process.
    pub fn disconnect(&mut self, inside: Option<Key>, end: End, out: &mut Outbox) {
        let Some(channel) = self.channel(inside) else { return };
        let (binding, mut context) = self.binding(out);
        if !binding.disconnect(channel, end, &mut context) {
            self.held.retain(|request| Some(request.key) != inside);
        }
    }

    /// Every later GET gets this status, and no event.
    pub fn answer_gets_with(&mut self, status: u16) {
        self.binding.answer_gets_with(status);
    }

    pub fn expire_session(&mut self) {
        let main = self.sessions.main;
        self.sessions[main].expired = true;
    }

    fn channel(&self, inside: Option<Key>) -> Option<Origin> {
        let origin = inside.and_then(|key| self.find_held(key)).map(|request| request.origin);
        self.binding.channel(origin, &self.sessions)
    }

    fn binding<'a>(&'a mut self, out: &'a mut Outbox) -> (&'a mut dyn Binding, Context<'a>) {
        let context =
            Context { options: &self.options, sessions: &mut self.sessions, intended: self.breaks_rules, out };
        (&mut *self.binding, context)
    }

    fn respond(&mut self, origin: Origin, response: Response, out: &mut Outbox) {
        let (binding, mut context) = self.binding(out);
        binding.respond(origin, response, &mut context);
    }

    /// Records a frame of the client's, and acts on what can be read of it.
    fn frame(&mut self, frame: Frame, out: &mut Outbox) -> Vec<Observation> {
        let origin = Origin { link: frame.link, session: frame.session };
        let text = String::from_utf8_lossy(&frame.bytes);
        let value = json::read(text.as_bytes()).map(|document| document.value).unwrap_or_default();
        let mut raw_ids = raw_ids(&value, &text);
        let head = frame.http.clone();
        let is_in_session = !value.is_modern() && value.get(0).unwrap_or(&value).method() != "initialize";
        self.contact.heard = true;
        let seq = out.frame(self.options.peers, frame);
        let (_, context) = self.binding(out);
        if let Some(refusal) = head.as_ref().and_then(|head| context.refusal(head, origin.session, is_in_session)) {
            self.respond(origin, refusal, out);
            return Vec::new();
        }
        let is_batch = value.is_array();
        let mut observations = Vec::new();
        let mut batch_responses = Vec::new();
        for (index, mut message) in members(value).into_iter().enumerate() {
            let mut held = None;
            match message.kind() {
                Kind::Request => {
                    self.last_key += 1;
                    let raw_id = raw_ids.remove(&index);
                    let request = Request {
                        key: self.last_key,
                        seq,
                        message: message.clone(),
                        claimed: false,
                        is_cancelled: false,
                        raw_id,
                        origin,
                    };
                    if is_batch {
                        batch_responses.push(self.answer_in_batch(&request));
                    } else {
                        held = self.request(request, out);
                    }
                }
                Kind::Notification if message.method() == CANCELLED => {
                    let id = Id::of(&message.params()["requestId"]);
                    let is_named =
                        |held: &&Request| held.origin.session == origin.session && Id::of(&held.message["id"]) == id;
                    if let Some(key) = self.held.iter().find(is_named).map(|request| request.key) {
                        self.cancel(key);
                    }
                }
                Kind::Notification => {
                    let session = &mut self.sessions[origin.session];
                    session.initialized |= message.method() == INITIALIZED && !session.is_trial;
                }
                Kind::Response => {}
                Kind::Other => continue,
            }
            if let Some(head) = &head {
                message["http"] = json!(head);
            }
            observations.push(Observation { seq, view: message, held, session: origin.session });
        }
        if !batch_responses.is_empty() {
            let text = Some(format!("[{}]", batch_responses.join(",")));
            self.respond(origin, Response { text, ..Response::empty(200) }, out);
        } else if observations.iter().all(|observation| observation.held.is_none()) {
            let (binding, mut context) = self.binding(out);
            binding.acknowledge(origin, &mut context);
        }
        observations
    }
}

/// The ids that reading rounded, as they were written, by their message's position in the frame.
fn raw_ids(value: &Value, text: &str) -> BTreeMap<usize, String> {
    use serde_json::value::RawValue;

    #[derive(serde::Deserialize)]
    struct Envelope<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    let raw_id = |index: usize| {
        let batch = serde_json::from_str::<Vec<&RawValue>>(text).ok();
        let message = batch.and_then(|batch| batch.get(index).copied()).map_or(text, RawValue::get);
        Some((index, serde_json::from_str::<Envelope>(message).ok()?.id.get().to_owned()))
    };
    let messages = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let rounded = (0..messages.len()).filter(|index| messages[*index]["id"].is_f64());
    rounded.take(ROUNDED_IDS).filter_map(raw_id).collect()
}
