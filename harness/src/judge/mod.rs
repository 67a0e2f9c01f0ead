//! Follows a transcript entry by entry, and shows each rule what it asked to see.

mod application;
mod audit;
mod calls;
mod evidence;
mod ledger;
mod narration;
mod panel;
mod responses;
mod server;

use std::{collections::BTreeMap, rc::Rc};

use serde_json::{Value, json};

pub use self::ledger::Judged;
use self::{
    ledger::{Ledger, Origin},
    panel::Panel,
};
use crate::rules::{
    self,
    facts::*,
    rule::{Breach, Check, Rule, breach},
};
use crate::{
    outcome::Verdict,
    protocol::{
        Kind, Message, Revision, Side,
        id::Id,
        json::{self, Unreadable},
        message::members,
        schema::Schemas,
        uri::Location,
    },
    transcript::{Begin, Entry, Event, Frame, LinkChange, Seq, What},
};

pub struct Judge {
    schemas: Rc<Schemas>,
    begin: Begin,
    applications: BTreeMap<usize, Application>,
    /// By client and number.
    sessions: BTreeMap<(usize, usize), Session>,
    ledger: Ledger,
    seq: Seq,
}

/// The judging of one entry.
struct Turn<'a> {
    schemas: &'a Schemas,
    begin: &'a Begin,
    application: &'a mut Application,
    session: &'a mut Session,
    ledger: &'a mut Ledger,
    revision: Revision,
    commanded: bool,
    client: usize,
    seq: Seq,
    line: u64,
    ms: Option<u64>,
}

impl Judge {
    /// `file` is where the entries are read from, for findings to point into.
    pub fn new(schemas: Rc<Schemas>, begin: Begin, file: Option<String>) -> Judge {
        let ledger = Ledger::new(&begin, file);
        // The `Begin` entry is the first.
        Judge { schemas, begin, applications: BTreeMap::new(), sessions: BTreeMap::new(), ledger, seq: 1 }
    }

    /// Takes the next entry after `Begin`. `line` is its line in the file, if there is a file.
    pub fn observe(&mut self, entry: &Entry, line: u64) {
        self.seq += 1;
        match &entry.what {
            What::Event(Event::Case(heading)) => self.ledger.enter(heading),
            What::Event(Event::End {}) => self.end_sessions(),
            what => {
                let mut turn = self.turn(entry.client, what.session());
                (turn.line, turn.ms) = (line, entry.ms);
                match what {
                    What::Frame(frame) => turn.frame(frame),
                    What::Event(event) => turn.event(event),
                }
                self.ledger.narrate(self.seq, entry);
            }
        }
    }

    /// The verdicts on what has been seen so far.
    pub fn verdicts(&self) -> Judged {
        self.ledger.verdicts()
    }

    /// Gives up on each request that was sent before `ms` and that no person has to answer.
    pub fn overdue(&self, ms: u64) -> Vec<Event> {
        let asked = self.sessions.iter().flat_map(|(key, session)| session.asked.values().map(|asked| (key.1, asked)));
        let is_overdue = |asked: &Asked| {
            asked.fair
                && !asked.abandoned
                && asked.ms < Some(ms)
                && matches!(asked.said.method(), "ping" | "roots/list")
        };
        let event = |(session, asked): (usize, &Asked)| {
            let why = "was not answered within the timeout".to_owned();
            Event::Unanswered { seq: asked.said.seq, session, id: asked.said["id"].clone(), why, rule: None }
        };
        asked.filter(|(_, asked)| is_overdue(asked)).map(event).collect()
    }

    /// Judges what can only be judged once nothing more will come. A transcript's `End` entry does the same.
    pub fn end_sessions(&mut self) {
        for (client, session) in self.sessions.keys().copied().collect::<Vec<_>>() {
            self.turn(client, Some(session)).end_session();
        }
        self.sessions.clear();
    }

    /// An entry that names no session concerns the client's newest.
    fn turn(&mut self, client: usize, session: Option<usize>) -> Turn<'_> {
        let newest = || self.sessions.range((client, 0)..=(client, usize::MAX)).next_back().map_or(0, |(key, _)| key.1);
        let key = (client, session.unwrap_or_else(newest));
        let session = self.sessions.entry(key).or_default();
        let application = self.applications.entry(client).or_insert_with(|| Application {
            workspace: self.begin.workspace.clone(),
            allowed: self.begin.allowed().map(Location::of_path).collect(),
            ..Application::default()
        });
        if let Some(revision) = session.revision {
            self.ledger.settle(revision);
        }
        let revision = session.revision.or(self.begin.revision).unwrap_or(Revision::LATEST_LEGACY);
        let (schemas, begin, ledger, seq) = (&*self.schemas, &self.begin, &mut self.ledger, self.seq);
        Turn {
            schemas,
            begin,
            application,
            session,
            ledger,
            revision,
            commanded: false,
            client,
            seq,
            line: 0,
            ms: None,
        }
    }
}

impl What {
    fn session(&self) -> Option<usize> {
        match self {
            What::Frame(Frame { session, .. })
            | What::Event(
                Event::HttpRequest { session, .. }
                | Event::HttpResponse { session, .. }
                | Event::Primed { session, .. }
                | Event::Endpoint { session, .. }
                | Event::Link { session, .. }
                | Event::Unanswered { session, .. },
            ) => Some(*session),
            What::Event(_) => None,
        }
    }
}

/// Runs the checks of one kind: `hear!(turn, Hook, said, arguments…)`. After `first`, it stops at the first breach.
/// It gives whether a rule was broken.
macro_rules! hear {
    ($turn:expr, first $hook:ident, $said:expr $(, $fact:expr)?) => { hear!(@ $turn, true, $hook, $said $(, $fact)?) };
    ($turn:expr, $hook:ident, $said:expr $(, $fact:expr)?) => { hear!(@ $turn, false, $hook, $said $(, $fact)?) };
    (@ $turn:expr, $first:expr, $hook:ident, $said:expr $(, $fact:expr)?) => {
        $turn.hear(panel::Hook::$hook, $first, $said, |check, context| match check {
            Check::$hook(test) => test($($fact,)? context),
            _ => None,
        })
    };
}
use hear;

impl Turn<'_> {
    fn panel(&self) -> &'static Panel {
        Panel::of(self.revision, self.begin.transport)
    }

    fn context(&self) -> Context<'_> {
        let Begin { transport, mode, .. } = *self.begin;
        let (session, application) = (&*self.session, &*self.application);
        Context { revision: self.revision, transport, mode, session, application, commanded: self.commanded }
    }

    fn hear(
        &mut self,
        hook: panel::Hook,
        first_only: bool,
        said: Option<&Rc<Said>>,
        test: impl Fn(&Check, &Context) -> Option<Breach>,
    ) -> bool {
        let context = self.context();
        let found = self.panel().checks(hook).filter_map(|(rule, check)| Some((rule, test(check, &context)?)));
        let found: Vec<_> = found.take(if first_only { 1 } else { usize::MAX }).collect();
        let broken = !found.is_empty();
        for (rule, breach) in found {
            self.report(rule, breach, said, Origin::Wire);
        }
        broken
    }

    fn report(&mut self, rule: &'static Rule, breach: Breach, said: Option<&Rc<Said>>, origin: Origin) {
        let here = (self.seq, self.line);
        let said = breach.about.clone().or_else(|| said.cloned());
        self.ledger.add(rule, self.revision, breach, said.as_deref(), here, origin);
    }

    fn said(&self, value: Value) -> Rc<Said> {
        Rc::new(Said { seq: self.seq, line: self.line, value })
    }

    fn frame(&mut self, frame: &Frame) {
        let read = json::read(&frame.bytes);
        if let Err(Unreadable::Limit(cause)) = &read {
            return self.ledger.stop(Verdict::Error, format!("the message in entry {} was refused: {cause}", self.seq));
        }
        if frame.from == Side::Server {
            let Ok(document) = read else { return };
            let batched = document.value.is_array();
            for message in members(document.value) {
                self.server_message(message, frame, batched);
            }
            return;
        }
        self.ledger.heard_client();
        let blank = frame.bytes.trim_ascii().is_empty();
        let begins_as_object = frame.bytes.trim_ascii_start().starts_with(b"{");
        let received = Received { read, blank, begins_as_object, unterminated: frame.unterminated };
        if let Ok(document) = &received.read {
            self.choose_revision(document.value.get(0).unwrap_or(&document.value));
        }
        if hear!(self, first OnFrame, None, &received) {
            self.ledger.quote(self.seq, &frame.bytes);
        }
        let read = match received.read {
            Err(Unreadable::NotUtf8(_)) => json::read(String::from_utf8_lossy(&frame.bytes).as_bytes()),
            read => read,
        };
        let Ok(document) = read else {
            self.session.garbled |= !blank;
            return;
        };
        let batched = document.value.is_array();
        let mut http = frame.http.clone();
        for message in members(document.value) {
            let said = self.said(message);
            self.check_direction(&said, Side::Client);
            let is_probe = self.choose_revision(&said);
            let has_begun = self.session.handshake.request.is_some() || self.session.revision.is_some();
            if said.method() == "initialize" && has_begun {
                let endpoint = self.session.http.endpoint.take();
                self.end_session();
                self.session.http.endpoint = endpoint;
            }
            if let Some(request) = http.take().filter(|_| !is_probe) {
                let exchange = Exchange { request, message: Some(said.clone()), ms: self.ms };
                hear!(self, OnHttp, Some(&said), &exchange);
            }
            let sound = !hear!(self, first OnEnvelope, Some(&said), &said.value);
            match said.kind() {
                Kind::Request | Kind::Notification => self.call(&said, frame, sound && !is_probe),
                Kind::Response if !self.revision.is_modern() => self.response(&said, sound, batched),
                Kind::Response | Kind::Other => {}
            }
        }
    }

    /// Picks the revision that `message` is held to, and gives whether it is only a probe for another era or version.
    fn choose_revision(&mut self, message: &Value) -> bool {
        let fixed = self.begin.revision.filter(|revision| !revision.is_modern());
        if message.method() == "initialize" {
            let offered = message.params()["protocolVersion"].as_str().and_then(Revision::named);
            self.revision = fixed.or(offered).unwrap_or(Revision::LATEST).min(Revision::LATEST_LEGACY);
            self.ledger.suppose(self.revision);
        } else if !self.session.handshake.accepted() && message.is_modern() {
            self.revision = Revision::LATEST;
            self.ledger.suppose(self.revision);
            let version = message.meta()[crate::protocol::message::VERSION_KEY].as_str();
            return fixed.is_some() || version.is_some_and(|version| Revision::named(version) != Some(self.revision));
        }
        false
    }

    fn event(&mut self, event: &Event) {
        match event {
            Event::HttpRequest { request, background: false, .. } => {
                let exchange = Exchange { request: request.clone(), message: None, ms: self.ms };
                hear!(self, OnHttp, None, &exchange);
                if exchange.opens_stream() {
                    let said = self.said(json!({"http": request}));
                    let Session { handshake, http, .. } = &mut *self.session;
                    if request.header(SESSION_ID).is_some() {
                        http.identified_get = true;
                    } else if handshake.initialized && http.session_id.is_some() && !http.expired {
                        http.anonymous_get.get_or_insert(said);
                    }
                }
            }
            Event::HttpResponse { link, status, headers, .. } => {
                let session_id = headers.get(SESSION_ID).cloned();
                self.session.calls.retain(|_, call| *status < 300 || call.link != *link);
                let http = &mut self.session.http;
                http.expired |= *status == 404 && http.session_id.is_some();
                http.session_id = session_id.or(http.session_id.take());
                http.last_status = *status;
            }
            Event::Primed { id, retry_ms, .. } => {
                let earliest = self.ms.map_or(0, |ms| ms.saturating_add(*retry_ms));
                self.session.http.primed.push((id.clone(), earliest));
            }
            Event::Endpoint { path, .. } => self.session.http.endpoint = Some(path.clone()),
            Event::Link { link, change: LinkChange::Closed | LinkChange::Dropped, .. } if self.revision.is_modern() => {
                self.session.calls.retain(|_, call| call.link != *link);
            }
            Event::Command { id, command } => self.command(*id, command),
            Event::Reply { id, outcome } => self.reply(*id, outcome),
            Event::Expectation(expectation) => {
                if let (Some(missed), Some(rule)) = (&expectation.missed, &expectation.rule) {
                    let seq = expectation.about.unwrap_or(self.seq);
                    let said = expectation.seen.clone().map(|value| Rc::new(Said { seq, line: self.line, value }));
                    self.report_for_case(rule, breach(missed), said.as_ref());
                }
            }
            Event::Unanswered { id, why, rule, .. } => self.unanswered(&Id::of(id), why, rule.as_deref()),
            Event::Stopped { verdict, reason } => self.ledger.stop(*verdict, reason.clone()),
            Event::Crashed { how } => {
                self.ledger.forget_misses();
                self.report_for_case(rules::lifecycle::NO_CRASH, breach(how), None);
            }
            Event::Log { text } => self.ledger.log(text),
            Event::Exchange(_)
            | Event::HttpRequest { .. }
            | Event::Link { .. }
            | Event::Begin(_)
            | Event::Case(_)
            | Event::End {} => {}
        }
    }

    fn report_for_case(&mut self, id: &str, breach: Breach, said: Option<&Rc<Said>>) {
        match rules::find(id) {
            Ok(rule) => self.report(rule, breach, said, Origin::Case),
            Err(_) if rules::is_own(id, &self.ledger.case()) => {
                self.ledger.add_own(id, breach, said.map(|said| &**said), (self.seq, self.line));
            }
            Err(unknown) => self.ledger.stop(Verdict::Error, unknown),
        }
    }

    fn end_session(&mut self) {
        self.settle_strays(true);
        hear!(self, OnEnd, None);
        *self.session = Session::default();
    }
}
