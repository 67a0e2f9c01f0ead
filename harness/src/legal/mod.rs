//! A model of what a server may do. It follows the steps of a case without playing them.
//!
//! The schemas say what one message may look like, and the judge holds the server to them. This has what the
//! specification demands beyond that, which depends on what has been declared, asked and answered before.

mod notifications;
mod requests;
mod responses;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

pub use self::notifications::{LOG_LEVELS, rank};
use crate::{
    case::{Case, ClientSetup, Disruption, Do, Step, Verb},
    protocol::{
        Cell, Kind, Message, Revision, Transport,
        message::{CALLS, LISTEN, members},
    },
    services::mcp::{Habit, ServerSetup},
    transcript::adapter::Request,
};

/// Something that the server may not do.
#[derive(Debug, PartialEq)]
pub struct Breach {
    /// The place of the step, or `None` if it is the server's setup.
    pub step: Option<usize>,
    /// Words that follow "the server".
    pub what: &'static str,
}

type Allowed = Result<(), &'static str>;

/// One client's conversation with one server, so far.
struct Model<'a> {
    cell: Cell,
    client: &'a ClientSetup,
    server: &'a ServerSetup,
    /// The tools that are offered now.
    tools: &'a [Value],
    /// The client's requests that the server holds, oldest first.
    held: Vec<Held<'a>>,
    /// The ids that steps have given the server's requests in this session.
    ids: Vec<Value>,
    /// Those of them whose answer no step has waited for.
    unanswered: Vec<Value>,
    /// The lowest log level that the application has asked for.
    level: Value,
    /// The URIs that the application has subscribed to, up to 2025-11-25.
    subscribed: Vec<Value>,
    /// The filter of the application's latest `listen`.
    filter: Value,
}

#[derive(Default)]
struct Held<'a> {
    name: Option<&'a str>,
    method: &'a str,
    params: Value,
    /// A step made the application send it, so all of it is known. Otherwise an `expect` saw it come.
    is_commanded: bool,
    wants_progress: bool,
    progress: Option<f64>,
    /// Over HTTP, its response has begun as an event stream.
    has_stream: bool,
    /// It has been answered. A task keeps its progress token after that.
    is_answered: bool,
    is_task: bool,
    /// For a subscription: what was asked for, and what has been granted.
    filter: Value,
    granted: Option<Value>,
}

/// Gives the first thing in `case` that its servers may not do on this revision and transport.
pub fn check(case: &Case, cell: Cell) -> Result<(), Breach> {
    for peers in case.peers() {
        let server = case.server_setup(peers.server);
        let client = case.setup(peers.client).expect("each of the peers has a client");
        allows_setup(server, cell).map_err(|what| Breach { step: None, what })?;
        let mut model = Model::new(cell, client, server);
        let is_theirs = |step: &Step| step.peers == peers || case.shares_proxy() && step.peers.server == peers.server;
        for (index, step) in case.steps.iter().enumerate().filter(|(_, step)| is_theirs(step)) {
            model.allows(step).map_err(|what| Breach { step: Some(index), what })?;
            model.apply(step);
        }
    }
    Ok(())
}

fn require(holds: bool, breach: &'static str) -> Allowed {
    if holds { Ok(()) } else { Err(breach) }
}

fn allows_setup(server: &ServerSetup, cell: Cell) -> Allowed {
    if cell.transport != Transport::Http {
        return Ok(());
    }
    let may_prime = cell.revision == Revision::V2025_11_25;
    require(may_prime || !server.has(Habit::Priming), "sends an event without data, which only 2025-11-25 has")?;
    require(!server.has(Habit::OpenStreams), "leaves a stream open after its response")?;
    let is_visible = server.session_id.iter().flat_map(|form| form.chars()).all(|c| c.is_ascii_graphic());
    require(is_visible, "gives a session id that is not visible ASCII")
}

impl<'a> Model<'a> {
    fn new(cell: Cell, client: &'a ClientSetup, server: &'a ServerSetup) -> Model<'a> {
        let (held, ids, unanswered, subscribed) = Default::default();
        Model {
            cell,
            client,
            server,
            tools: &server.tools,
            held,
            ids,
            unanswered,
            level: Value::Null,
            subscribed,
            filter: Value::Null,
        }
    }

    fn allows(&self, step: &Step) -> Allowed {
        match &step.verb {
            Verb::Ask(ask) => self.allows_ask(ask),
            Verb::Send(sent) => {
                require(
                    !sent.is_array() || self.cell.revision.has_batches(),
                    "sends a batch in a revision without batches",
                )?;
                members(sent.clone()).iter().try_for_each(|message| match message.kind() {
                    Kind::Request => self.allows_sent_request(message),
                    Kind::Notification => self.allows_notification(message, self.held_for(step)),
                    Kind::Response | Kind::Other => Err("sends what is neither a request nor a notification"),
                })
            }
            Verb::Reply { reply, to } => {
                self.find(to.as_deref()).map_or(Ok(()), |at| self.allows_reply(reply, &self.held[at]))
            }
            Verb::Disrupt(Disruption::ExpireSession) => {
                require(!self.server.has(Habit::NoSession), "ends a session that it never began")
            }
            Verb::Disrupt(_) | Verb::Do(_) | Verb::Expect { .. } | Verb::Forbid(_) | Verb::Await { .. } => Ok(()),
            Verb::Offer(_) | Verb::Pause(_) | Verb::Reach(_) => Ok(()),
        }
    }

    fn apply(&mut self, step: &'a Step) {
        match &step.verb {
            Verb::Do(Do::Call) => self.hold_call(step, "tools/call", Value::Null, false),
            Verb::Do(Do::Request(request)) => self.apply_request(step, request),
            Verb::Do(Do::Listen(filter)) => self.filter = json!(filter),
            Verb::Expect { pattern, .. } => {
                self.unanswered.retain(|id| pattern.get("id") != Some(id));
                if let Some(name) = step.name.as_deref() {
                    // A client may also subscribe by itself, and then the pattern says to what.
                    let asked = if self.filter.is_null() { &pattern["params"]["notifications"] } else { &self.filter };
                    let filter = if pattern.method() == LISTEN { asked.clone() } else { Value::Null };
                    self.held.push(Held { name: Some(name), method: pattern.method(), filter, ..Held::default() });
                }
            }
            Verb::Ask(ask) => {
                let is_round_trip = self.cell.revision.has_round_trips();
                if !is_round_trip {
                    self.ids.extend(ask.questions.iter().filter_map(|question| question.id.clone()));
                }
                if let Some(at) = self.find(step.inside.as_deref()).filter(|_| !ask.alone) {
                    self.held[at].has_stream = !is_round_trip;
                }
            }
            Verb::Send(sent) => members(sent.clone()).iter().for_each(|message| self.apply_sent(step, message)),
            Verb::Reply { reply, to } => {
                if let Some(at) = self.find(to.as_deref()) {
                    self.held[at].is_answered = true;
                    self.held[at].is_task = reply.result.as_ref().is_some_and(|result| result.contains_key("task"));
                }
            }
            Verb::Offer(offer) => self.tools = offer.tools.as_deref().unwrap_or(self.tools),
            Verb::Disrupt(Disruption::ExpireSession | Disruption::Restart) | Verb::Do(Do::Restart) => {
                *self = Model { tools: self.tools, ..Model::new(self.cell, self.client, self.server) };
            }
            Verb::Disrupt(_) | Verb::Do(_) | Verb::Forbid(_) | Verb::Await { .. } | Verb::Pause(_) | Verb::Reach(_) => {
            }
        }
    }

    fn apply_request(&mut self, step: &'a Step, request: &'a Request) {
        let params = match &request.params {
            Value::Null => crate::services::mcp::answers::call_params(&request.method),
            params => params.clone(),
        };
        let wants_progress = request.progress || !params["_meta"]["progressToken"].is_null();
        match request.method.as_str() {
            "logging/setLevel" => self.level = params["level"].clone(),
            "resources/subscribe" => self.subscribed.push(params["uri"].clone()),
            "resources/unsubscribe" => self.subscribed.retain(|uri| *uri != params["uri"]),
            method if CALLS.contains(&method) => self.hold_call(step, method, params, wants_progress),
            _ => {}
        }
    }

    /// A call without a name is answered at once.
    fn hold_call(&mut self, step: &'a Step, method: &'a str, params: Value, wants_progress: bool) {
        let (name, has_stream) = (step.name.as_deref(), self.server.streams_replies());
        let call = Held { name, method, params, is_commanded: true, wants_progress, has_stream, ..Held::default() };
        self.held.push(Held { is_answered: name.is_none(), ..call });
    }

    fn apply_sent(&mut self, step: &Step, message: &Value) {
        if let Some(at) = self.find(step.inside.as_deref()) {
            self.held[at].has_stream = true;
        }
        match message.kind() {
            Kind::Request => {
                self.ids.push(message["id"].clone());
                self.unanswered.push(message["id"].clone());
            }
            _ => self.apply_notification(message),
        }
    }

    /// The place of the request with this name, or else of the latest call if that is still open.
    fn find(&self, name: Option<&str>) -> Option<usize> {
        match name {
            Some(_) => self.held.iter().rposition(|held| held.name == name),
            None => self.held.iter().rposition(|held| held.is_commanded).filter(|at| !self.held[*at].is_answered),
        }
    }

    /// The request that a step sends inside. `None` is a plain call that the player makes for it.
    fn held_for(&self, step: &Step) -> Option<&Held<'a>> {
        self.find(step.inside.as_deref()).map(|at| &self.held[at])
    }

    /// The place of the request that a reference such as `$call.id` begins with.
    fn referred_to(&self, reference: &Value) -> Option<usize> {
        self.find(Some(reference.as_str()?.strip_prefix('$')?.split('.').next()?))
    }

    /// Whether the server's capabilities have something other than `false` at this JSON pointer.
    fn declares(&self, pointer: &str) -> bool {
        self.server.capabilities.as_ref().and_then(|all| all.pointer(pointer)).is_some_and(|value| value != false)
    }
}
