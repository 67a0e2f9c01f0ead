//! Shows each fact of the conversation to the areas' states and to the checks that asked for it.

use std::{collections::BTreeMap, rc::Rc};

use serde_json::{Value, json};

use super::{
    index::RuleIndex,
    run::{Origin, PendingRun},
    runs::Runs,
};
use crate::{
    conversation::{Answer, Connection, Fact, Observer, Pairing, Record, Recorded, View},
    outcome::Verdict,
    protocol::{
        Message, Revision, Side, Transport, json,
        schema::{Schemas, Subject, Violation},
    },
    rules::{
        Rule,
        check::{Breach, Check, Hook, Place, RuleOutcome, Validated, breach},
        state::{Context, Scope, States},
    },
    transcript::{ClientId, Event, Peers},
};

pub struct Checker {
    pub runs: Runs,
    schemas: Rc<Schemas>,
    client_states: BTreeMap<ClientId, States>,
    server_states: BTreeMap<Peers, States>,
    connection_states: BTreeMap<Connection, States>,
    /// The client's latest message broke a rule about envelopes, so what it holds is not judged.
    envelope_is_broken: bool,
}

/// The checking of one fact.
struct Checking<'a> {
    schemas: &'a Schemas,
    index: &'static RuleIndex,
    context: Context<'a>,
    run: &'a mut PendingRun,
}

impl Checker {
    pub fn new(schemas: Rc<Schemas>, record: &Record, file: Option<String>) -> Checker {
        Checker {
            runs: Runs::new(record, file),
            schemas,
            client_states: BTreeMap::new(),
            server_states: BTreeMap::new(),
            connection_states: BTreeMap::new(),
            envelope_is_broken: false,
        }
    }
}

impl Observer for Checker {
    fn observe(&mut self, fact: &Fact<'_>, view: &View<'_>) {
        match fact {
            Fact::Retry(_) | Fact::Answer(_) if self.envelope_is_broken => return,
            Fact::ConnectionEnd => return drop(self.connection_states.remove(&view.connection)),
            Fact::ClientFrame(_) => self.runs.current().client_has_spoken = true,
            Fact::Event(Event::Exchange(exchange)) if exchange.is_for_authorization() => {
                self.runs.current().client_has_spoken = true;
            }
            // A client of HTTP+SSE can send no message until its GET has brought an endpoint.
            Fact::Event(Event::HttpRequest { .. })
                if view.record.begin.transport == Transport::Sse && view.record.shows_application =>
            {
                self.runs.current().client_has_spoken = true;
            }
            Fact::Request(message) | Fact::Notification(message) => self.runs.identify_client(message),
            // The specification sets no deadline, and a host may have been asking its user for consent.
            Fact::Response(_, Pairing::Answers { request, .. })
                if request.is_abandoned && !view.record.is_one_run && !view.record.may_be_partial =>
            {
                self.runs.withdraw_silence(request.message.position.seq);
            }
            _ => {}
        }
        let client = self.client_states.entry(view.connection.peers.client).or_insert_with(States::of_client);
        let server = self.server_states.entry(view.connection.peers).or_insert_with(States::of_server);
        let connection = self.connection_states.entry(view.connection).or_insert_with(States::of_connection);
        client.before_checks(fact, view);
        server.before_checks(fact, view);
        connection.before_checks(fact, view);
        let mut checking = Checking {
            schemas: &self.schemas,
            index: RuleIndex::of(view.revision, view.record.transport),
            context: Context::new(view, [client, server, connection]),
            run: self.runs.current(),
        };
        match fact {
            Fact::ClientMessage(message) => self.envelope_is_broken = checking.run(Hook::Envelope, fact, Some(message)),
            Fact::Request(_) | Fact::Notification(_) if self.envelope_is_broken || view.is_probe => {}
            _ => checking.fact(fact),
        }
        let remarks = &mut self.runs.current().remarks;
        client.after_checks(fact, view, remarks);
        server.after_checks(fact, view, remarks);
        connection.after_checks(fact, view, remarks);
        if let Fact::SessionEnd = fact {
            connection.reset(Scope::Session);
        }
    }

    fn revision_agreed(&mut self, revision: Revision) {
        self.runs.enter_revision(revision);
    }

    fn revision_attempted(&mut self, revision: Revision) {
        self.runs.attempted_revision = Some(revision);
    }

    fn record_is_invalid(&mut self, reason: String) {
        self.runs.current().stop(Verdict::Error, reason);
    }

    fn message_skipped(&mut self, reason: String) {
        self.runs.current().stop(Verdict::NotObserved, reason);
    }
}

impl Checking<'_> {
    fn fact(&mut self, fact: &Fact<'_>) {
        let (hook, message) = match *fact {
            Fact::ClientFrame(_) => (Hook::Frame, None),
            Fact::Http(request) => (Hook::Http, request.message),
            Fact::Request(message) => {
                self.own_message(Subject::Request(Side::Client, message.method()), message);
                (Hook::Request, Some(message))
            }
            Fact::Notification(message) => {
                self.own_message(Subject::Notification(Side::Client, message.method()), message);
                (Hook::Notification, Some(message))
            }
            Fact::Retry(retry) => (Hook::Retry, Some(&retry.message)),
            Fact::Response(response, pairing) => {
                if let Pairing::Answers { request, .. } = pairing {
                    for rule in self.index.silence_rules(request) {
                        self.run.keep(rule);
                    }
                }
                (Hook::Response, Some(response))
            }
            Fact::Answer(answer) => return self.answer(fact, answer),
            Fact::ServerResponse(exchange) => (Hook::ServerResponse, Some(&exchange.request)),
            Fact::Handshake => (Hook::Handshake, None),
            Fact::Event(_) => (Hook::Event, None),
            Fact::Return(returned) => {
                let outcome = Recorded::new(self.context.position, json!(returned.outcome));
                self.run(Hook::Return, fact, Some(&outcome));
                return;
            }
            Fact::SessionEnd => (Hook::End, None),
            Fact::ClientMessage(_) | Fact::ServerMessage(_) | Fact::RequestClosed { .. } | Fact::ConnectionEnd => {
                return;
            }
        };
        self.run(hook, fact, message);
    }

    /// Runs the checks of one hook, and gives whether a rule was broken. `message` is the evidence, unless a breach
    /// has its own.
    fn run(&mut self, hook: Hook, fact: &Fact<'_>, message: Option<&Rc<Recorded>>) -> bool {
        let mut is_broken = false;
        for (rule, check) in self.index.checks(hook) {
            match check.run(fact, &self.context) {
                RuleOutcome::NotTriggered => {}
                RuleOutcome::Kept => self.run.keep(rule),
                RuleOutcome::Broken(breach) => {
                    self.report(rule, breach, message);
                    is_broken = true;
                    if hook.stops_at_first_breach() {
                        break;
                    }
                }
            }
        }
        if is_broken && hook == Hook::Frame {
            self.run.frame_to_quote = Some(self.context.position.seq);
        }
        is_broken
    }

    fn report(&mut self, rule: &'static Rule, mut breach: Breach, message: Option<&Rc<Recorded>>) {
        if breach.about.is_none() {
            breach.about = message.cloned();
        }
        self.run.add(rule, self.context.revision, breach, self.context.position, Origin::Traffic);
    }

    /// Checks the shape and the `_meta` of a request or notification.
    fn own_message(&mut self, subject: Subject<'_>, message: &Rc<Recorded>) {
        if let Some(mut violations) = self.schemas.check(self.context.revision, subject, message) {
            // Each of these is held to the type of the request that it answers, which the schema cannot know.
            violations.retain(|violation| !violation.pointer.starts_with("/params/inputResponses/"));
            let validated = Validated { method: message.method(), is_answer: false, value: message };
            self.shape(&validated, &violations, message, "");
        }
        self.meta(message.params(), message, "/params");
    }

    fn answer(&mut self, fact: &Fact<'_>, answer: &Answer) {
        let message = &answer.message;
        if answer.request.is_legitimate {
            self.run(Hook::Answer, fact, Some(message));
        }
        let Some(result) = answer.result() else { return };
        let subject = Subject::Result(Side::Client, answer.method());
        if answer.request.is_valid
            && let Some(violations) = self.schemas.check(self.context.revision, subject, result)
        {
            let validated = Validated { method: answer.method(), is_answer: true, value: result };
            self.shape(&validated, &violations, message, &answer.result_at);
        }
        self.meta(result, message, &answer.result_at);
        self.run(Hook::Result, fact, Some(message));
    }

    /// Gives each violation to the first rule that covers its place. The validated value stands at `at` in `message`.
    fn shape(&mut self, validated: &Validated<'_>, violations: &[Violation], message: &Rc<Recorded>, at: &str) {
        let places: Vec<_> = violations.iter().map(|violation| Place::of(validated, violation)).collect();
        for (place, violation) in places.iter().zip(violations) {
            let is_exempt = |check: &Check| matches!(check, Check::Exempt(covers) if covers(place));
            if self.index.checks(Hook::Shape).any(|(_, check)| is_exempt(check)) {
                continue;
            }
            let covers = |check: &Check| matches!(check, Check::Shape { covers, .. } if covers(place));
            if let Some((rule, _)) = self.index.checks(Hook::Shape).find(|(_, check)| covers(check)) {
                let pointer = format!("{at}{}", violation.pointer);
                let breach = breach(format!("{} {}", json::path(&pointer), violation.message)).at(pointer);
                self.report(rule, breach, Some(message));
            }
        }
        for (rule, check) in self.index.checks(Hook::Shape) {
            if let Check::Shape { covers, is_present } = check
                && !self.run.has_kept(rule)
                && is_present(validated)
                && !places.iter().any(covers)
            {
                self.run.keep(rule);
            }
        }
    }

    /// Checks the `_meta` of `holder`, which stands at `at` in `message`.
    fn meta(&mut self, holder: &Value, message: &Rc<Recorded>, at: &str) {
        let Some(meta) = holder["_meta"].as_object() else { return };
        for (rule, check) in self.index.checks(Hook::Meta) {
            let Check::OnMeta(test) = check else { continue };
            match test(meta, &self.context) {
                RuleOutcome::NotTriggered => {}
                RuleOutcome::Kept => self.run.keep(rule),
                RuleOutcome::Broken(breach) => {
                    let pointer = format!("{at}/_meta{}", breach.pointer);
                    self.report(rule, breach.at(pointer), Some(message));
                }
            }
        }
    }
}
