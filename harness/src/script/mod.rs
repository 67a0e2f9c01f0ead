//! The fake server: inputs in, actions out. It makes no findings, and only records what it did and what it missed.

mod answers;
mod host;
pub mod io;
mod player;
mod server;
mod stage;

use std::{rc::Rc, time::Duration};

use serde_json::Value;

pub use self::{
    host::Host,
    server::BAIT_PATH,
    stage::{Carrier, Places},
};
use self::{
    io::{Action, Exit, Input, Output, Patience},
    player::Player,
    server::Server,
    stage::Stage,
};
use crate::{
    case::{BASIC_PROBE, Case, Verb},
    limits::{self, Extent},
    outcome::{Cell, Verdict},
    protocol::{
        json::{self, Unreadable},
        message::CALLS,
    },
    transcript::{
        Event, Mode,
        adapter::{Command, FailureKind, Outcome},
    },
};

/// How a user gets to see a run that was not observed.
pub const NEEDS_ADAPTER: &str =
    "it takes an adapter to set this up or to see the result; `mcp-proctor init` writes one";
pub const NEEDS_CALL: &str = "have it call the tool add_numbers";

/// For what was in flight when a process ended to arrive.
const SETTLE: Patience = Patience::AtMost(Duration::from_millis(150));

/// For a client that has already let one wait run out to shut down.
const GRUDGING: Patience = Patience::AtMost(Duration::from_secs(2));

/// One run: the case's steps, and then the end of the connection.
pub struct Script {
    case: Rc<Case>,
    stage: Stage,
    player: Player,
    phase: Phase,
    /// The exit of a launched client whose last messages may still be on their way.
    exiting: Option<Exit>,
    /// How much the client has sent.
    bytes: usize,
    values: usize,
    /// A wait has run out.
    waited: bool,
    habits: Habits,
    ending: Ending,
}

enum Phase {
    Playing,
    /// Waiting for the replies to these `close` commands, or for a launched client to exit.
    Closing(Vec<u64>),
    /// Waiting for the server processes to end, so that all they were sent is in the record.
    Draining,
    Over,
}

/// What a launched client does when left to itself.
#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub carrier: Carrier,
    pub lingers: bool,
    pub capabilities: Option<Value>,
}

/// What the runner needs to know of how a run went, beyond its verdict.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// Similar cases would wait or go wrong in the same way.
    pub went_wrong: bool,
    /// The adapter's process died, or cannot be trusted with another client.
    pub adapter_lost: bool,
    pub heard: bool,
    pub habits: Habits,
}

impl Script {
    pub fn new(case: Rc<Case>, cell: Cell, mode: Mode, places: Places, habits: Habits) -> Script {
        let watches_get = case.steps.iter().any(|step| match &step.verb {
            Verb::Ask(ask) => ask.alone,
            Verb::Expect { pattern, .. } | Verb::Forbid(pattern) => {
                pattern.get("http").is_some_and(|http| http.get("method").is_some())
            }
            _ => false,
        });
        let server = |(client, base_path): (usize, &String)| {
            let mut server = Server::new(client, Some(cell.revision), cell.transport, case.server.clone());
            (server.base_path, server.watches_get, server.breaks) =
                (base_path.clone(), watches_get, case.breaks.is_some());
            if let Carrier::Request(method) = &habits.carrier {
                server.holding.push(method.clone());
            }
            server
        };
        let servers = places.base_paths.iter().enumerate().map(server).collect();
        let mut stage = Stage::new(mode, servers, places);
        stage.carrier = habits.carrier.clone();
        let player = Player::new(case.clone());
        Script {
            case,
            stage,
            player,
            phase: Phase::Playing,
            exiting: None,
            bytes: 0,
            values: 0,
            waited: false,
            habits,
            ending: Ending::default(),
        }
    }

    pub fn start(&mut self) -> Vec<Action> {
        self.advance(false);
        self.stage.out.take()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    pub fn has_lost_adapter(&self) -> bool {
        self.ending.adapter_lost
    }

    pub fn handle(&mut self, input: Input) -> Vec<Action> {
        let mut time_up = false;
        match input {
            Input::Wire { client, link, event } => self.wire(client, link, event),
            Input::Reply { id, outcome } => self.reply(id, outcome),
            Input::TimeUp if self.exiting.is_some() => self.stage.exit = self.exiting.take(),
            Input::TimeUp => time_up = true,
            Input::Exited(exit) if matches!(self.phase, Phase::Playing) => {
                self.exiting = Some(exit);
                self.stage.out.push(Action::Wait(SETTLE));
            }
            Input::Exited(exit) => self.stage.exit = Some(exit),
            Input::Crashed(how) => {
                let never_works = !self.stage.heard() && self.case.probe.as_deref() == Some(BASIC_PROBE);
                self.abandon(match never_works {
                    true => Event::error(format!("the client never connected: {how}")),
                    false => Event::Crashed { how },
                });
            }
            Input::Broken(reason) => self.abandon(Event::error(reason)),
        }
        self.advance(time_up);
        self.stage.out.take()
    }

    fn abandon(&mut self, event: Event) {
        self.stage.out.event(0, event);
        (self.ending.went_wrong, self.ending.adapter_lost, self.phase) = (true, true, Phase::Over);
    }

    fn wire(&mut self, client: usize, link: u64, event: io::Wire) {
        if let io::Wire::Line { bytes, .. } | io::Wire::Request { body: bytes, .. } = &event {
            let extent = Extent::of(bytes);
            self.bytes += bytes.len();
            self.values += extent.values.min(limits::VALUES);
            // The judge refuses such a message, so there is nothing to wait for after it.
            if extent.is_past_limits() && matches!(json::read(bytes), Err(Unreadable::Limit(_))) {
                (self.ending.went_wrong, self.player.stopped) = (true, true);
            }
        }
        let entries = self.stage.out.seq;
        if entries > limits::RUN_ENTRIES || self.bytes > limits::RUN_BYTES || self.values > limits::RUN_VALUES {
            return self.abandon(Event::error(limits::too_much()));
        }
        let answered = |server: &Server| server.questions.iter().filter(|sent| sent.answer.is_some()).count();
        let (heard, server) = (self.stage.heard(), &mut self.stage.servers[client]);
        let before = answered(server);
        server.receive(link, event, &mut self.stage.out);
        if answered(server) > before {
            self.player.extend_wait();
        } else if !heard && server.heard && self.exiting.is_none() && matches!(self.phase, Phase::Playing) {
            self.stage.out.push(Action::Wait(Patience::Message));
        }
    }

    fn reply(&mut self, id: u64, outcome: Outcome) {
        let (client, name) = self.stage.sent(id);
        let seq = self.stage.out.event(client, Event::Reply { id, outcome: outcome.clone() });
        let playing = matches!(self.phase, Phase::Playing);
        let stop = match &outcome {
            Outcome::Error(failure) if failure.kind == FailureKind::Adapter && (playing || name == "close") => {
                self.ending.went_wrong = true;
                Some((Verdict::Error, format!("the adapter failed at {name}: {}", failure.message)))
            }
            Outcome::Error(failure) if failure.kind == FailureKind::Unsupported && playing => Some((
                Verdict::NotApplicable,
                format!("the adapter answered {name} with `unsupported`: {}", failure.message),
            )),
            _ => None,
        };
        self.stage.replies.insert(id, (seq, outcome));
        if let Some((verdict, reason)) = stop {
            self.stage
                .out
                .event(0, Event::Stopped { verdict, reason: crate::text::shorten(&reason, 500).into_owned() });
            self.player.stopped = true;
        }
    }

    fn advance(&mut self, mut time_up: bool) {
        if matches!(self.phase, Phase::Playing) {
            if std::mem::take(&mut time_up) {
                self.waited = true;
                self.player.time_up();
            }
            self.refuse_unasked_revision();
            if !self.player.advance(&mut self.stage) {
                if self.exiting.is_some() {
                    self.stage.out.push(Action::Wait(SETTLE));
                }
                return;
            }
            self.close();
        }
        self.player.check_forbidden(&mut self.stage);
        if let Phase::Closing(commands) = &self.phase {
            let stage = &mut self.stage;
            let closed = if stage.is_driven() {
                commands.iter().all(|id| stage.replies.contains_key(id))
            } else {
                stage.exit.is_some()
            };
            if !closed && !std::mem::take(&mut time_up) {
                return;
            }
            self.closed(closed);
        }
        if matches!(self.phase, Phase::Draining)
            && (time_up || self.stage.servers.iter().all(|server| server.processes().next().is_none()))
        {
            self.phase = Phase::Over;
        }
    }

    /// A launched client that offered an older revision may go on in any case, but cannot be held to the newer one.
    fn refuse_unasked_revision(&mut self) {
        let session = self.stage.servers[0].session();
        let older = session.offered.zip(session.revision).filter(|(offered, agreed)| offered < agreed);
        if let Some((offered, _)) = older.filter(|_| !self.stage.is_driven() && !self.player.stopped) {
            let reason = format!("the newest revision that the client offers is {offered}");
            self.stage.out.event(0, Event::Stopped { verdict: Verdict::NotApplicable, reason });
            self.player.stopped = true;
        }
    }

    fn close(&mut self) {
        let stage = &mut self.stage;
        stage.servers.iter_mut().for_each(|server| server.release(&mut stage.out));
        stage.exit = stage.exit.take().or(self.exiting.take());
        self.ending.went_wrong |= self.player.stalled || self.player.missed;
        let clients = self.player.connected().into_iter().filter(|_| stage.mode == Mode::Driven);
        let clients: Vec<_> = clients.collect();
        let close =
            |client| stage.find_command(client, "close").unwrap_or_else(|| stage.command(client, Command::Close));
        self.phase = Phase::Closing(clients.into_iter().map(close).collect());
        let patience = match stage.mode {
            Mode::Launched if self.habits.lingers || self.waited => SETTLE,
            _ if self.player.stalled => GRUDGING,
            _ => Patience::Message,
        };
        stage.out.push(Action::Wait(patience));
    }

    fn closed(&mut self, in_time: bool) {
        let stage = &mut self.stage;
        if stage.is_driven() && !in_time {
            self.ending.adapter_lost = true;
            if !self.ending.went_wrong {
                self.ending.went_wrong = true;
                stage.out.event(0, Event::error("the adapter did not reply to close within the timeout"));
            }
        }
        self.judge_exit();
        self.stage.out.push(Action::Release);
        self.stage.out.push(Action::Wait(SETTLE));
        self.phase = Phase::Draining;
    }

    /// An error status is a crash only where the server gave the client no cause to report an error.
    fn judge_exit(&mut self) {
        let (server, session) = (&self.stage.servers[0], self.stage.servers[0].session());
        let Some(exit) = self.stage.exit.as_ref().filter(|exit| exit.code != Some(0) && server.heard) else { return };
        let spoke = session.initialized
            || !server.methods.is_empty()
            || session.revision.is_some() && session.offered == session.revision;
        let replied = self.case.steps.iter().any(|step| matches!(step.verb, Verb::Reply { .. } | Verb::Disrupt(_)));
        let interim = server.revision().is_modern() && self.player.stopped;
        let provoked = replied || interim || self.case.breaks.is_some() || self.case.server.capabilities.is_some();
        if exit.code.is_none() || spoke && !provoked {
            let how = format!("the client {}", exit.how);
            self.stage.out.event(0, Event::Crashed { how });
            self.ending.went_wrong = true;
        }
    }

    /// Ends what is still running, and closes the record with the client's `log`.
    pub fn finish(mut self, log: String) -> (Vec<Action>, Ending) {
        let stage = &mut self.stage;
        for link in stage.servers.iter().flat_map(Server::processes) {
            stage.out.output(link, Output::End);
        }
        if !log.is_empty() {
            stage.out.event(0, Event::Log { text: log });
        }
        stage.out.event(0, Event::End {});
        self.ending.heard = stage.heard();
        let server = &stage.servers[0];
        let carrier = match server.methods.first() {
            _ if server.methods.iter().any(|method| CALLS.contains(&method.as_str())) => Carrier::Call,
            Some(method) => Carrier::Request(method.clone()),
            None => Carrier::Nothing,
        };
        self.ending.habits =
            Habits { carrier, lingers: stage.exit.is_none(), capabilities: server.session().capabilities.clone() };
        (stage.out.take(), self.ending)
    }
}
