//! One run with a connection of its own: the case's steps, and then the end of the connection.

use std::{rc::Rc, time::Duration};

use serde_json::json;

use super::{Abilities, Addresses, Conduct, Context, OwnRequest, Player, Script, Status, Wait, closing::OutputCheck};
use crate::{
    boundary::{Action, Input, Output, TimeLimit, Wire},
    case::{Case, Do, Step, Verb},
    limits::{
        Extent, {self},
    },
    pattern,
    protocol::{
        Cell, Revision, Transport,
        json::{
            Unreadable, {self},
        },
        message::CALLS,
    },
    services::{Services, mcp, model::Model, oauth},
    transcript::{
        ByPeers, Event, Exit, Link, Peers,
        adapter::{Command, FailureKind, Outcome},
        step::{Miss, StepResult},
    },
};

/// For what was in flight when a process ended to arrive.
const SETTLE: TimeLimit = TimeLimit::AtMost(Duration::from_millis(150));

/// For a client to shut down. One that takes longer costs its process, so this wait is never shortened.
const CLOSE: TimeLimit = TimeLimit::AtMost(Duration::MAX);

/// For a client that has already let one wait run out to shut down.
const SHORT_CLOSE: TimeLimit = TimeLimit::AtMost(Duration::from_secs(2));

pub struct WholeRun {
    context: Context,
    player: Player,
    phase: Phase,
    /// The exit of a launched client whose last messages may still be on their way.
    pending_exit: Option<Exit>,
    traffic: Traffic,
    /// The application died, broke a limit or did not close its client.
    application_lost: bool,
}

enum Phase {
    Playing,
    /// Waiting for the replies to these `close` commands, or for a launched client to exit.
    Closing(Vec<u64>),
    /// Waiting for the server processes to end, or for a last DELETE, so that all that was sent is in the record.
    Draining,
    Over,
}

/// How much the client has sent.
#[derive(Default)]
struct Traffic {
    bytes: usize,
    values: usize,
}

/// What planning the other runs needs to know of how this one went.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// Similar cases would wait or go wrong in the same way.
    pub went_wrong: bool,
    /// A wait for the client ran out.
    pub timed_out: bool,
    /// The place of the latest of the case's steps that has begun.
    pub latest_step: Option<usize>,
    /// The application died, or cannot be trusted with another client.
    pub application_lost: bool,
    pub heard: bool,
    /// The client gave up on a login before it had registered, so it may need to be given an id.
    pub lacks_client_id: bool,
    /// The client has shown that it does not have the case's extension.
    pub lacks_extension: bool,
    /// The revision in the client's `initialize`.
    pub offered: Option<Revision>,
    /// The client never came to speak the server's revision.
    pub disagreed: bool,
    pub conduct: Conduct,
    /// The closing check, if only the client's output can still meet it.
    pub output_check: Option<OutputCheck>,
    /// The client answered the question of the closing check.
    pub answered_closing_check: bool,
}

impl WholeRun {
    pub fn new(case: Rc<Case>, cell: Cell, abilities: Abilities, addresses: Addresses, conduct: Conduct) -> WholeRun {
        let bait = |name: &str| (name == "bait").then(|| addresses.bait.as_str().into());
        let all_services = ByPeers::new(case.peers(), |peers| {
            let mut setup = case.server_setup(peers.server).clone();
            for value in setup.values_mut() {
                *value = pattern::substitute(value, &bait);
            }
            // With ids of its own, a further server shows up a client that sends it another server's.
            let session_prefix = case.further_server(peers.server).map(|_| format!("s{}-", peers.server.0));
            let mut services = Services::new(mcp::Options {
                peers,
                revision: Some(cell.revision),
                newest: cell.revision,
                transport: cell.transport,
                setup,
                base_path: addresses.base_paths[peers].clone(),
                session_prefix: session_prefix.unwrap_or_default(),
                watches_get: case.watches_get(),
                records_start: case.setup(peers.client).is_some_and(|setup| setup.environment.is_some()),
            });
            if let (Some(setup), Some(origins), Peers::MAIN) = (&case.auth, &addresses.origins, peers) {
                services.oauth = Some(oauth::Service::new(setup.clone(), origins.clone(), Some(cell.revision)));
            }
            services.mcp.breaks_rules = case.may_break_rules();
            services.mcp.escapes_planted_text = !abilities.takes_commands;
            services.mcp.trials = conduct.trials;
            if let OwnRequest::Other(method) = &conduct.own_request {
                services.mcp.hold_all(method);
            }
            if peers == Peers::MAIN && (abilities.has_only_model || case.client.model) {
                services.model = Some(Model::new(abilities.has_only_model, conduct.manner.clone(), conduct.seat));
            }
            services
        });
        WholeRun {
            context: Context::new(abilities, conduct, addresses, all_services),
            player: Player::whole(case),
            phase: Phase::Playing,
            pending_exit: None,
            traffic: Traffic::default(),
            application_lost: false,
        }
    }

    /// Once it is over: ends the server processes that are left.
    pub fn finish(&mut self) -> Vec<Action> {
        self.player.lift_prohibitions(&mut self.context);
        for services in self.context.services.values() {
            for link in services.mcp.processes() {
                self.context.out.output(link, Output::End);
            }
        }
        self.context.out.take()
    }

    pub fn ending(&self) -> Ending {
        let server = self.context.server(Peers::MAIN);
        let methods = &server.contact().methods;
        let own_request = match methods.first() {
            _ if methods.iter().any(|method| CALLS.contains(&method.as_str())) => OwnRequest::Call,
            Some(method) => OwnRequest::Other(method.clone()),
            None => OwnRequest::None,
        };
        let capabilities = server.session().capabilities.clone();
        let evidence = &self.player.evidence;
        Ending {
            went_wrong: self.player.timed_out || self.player.missed || self.application_lost,
            timed_out: self.player.timed_out,
            latest_step: self.player.latest_step,
            application_lost: self.application_lost,
            heard: self.context.has_heard_client(),
            lacks_client_id: self.player.lacks_client_id(&self.context),
            lacks_extension: self.player.lacks_extension,
            offered: server.session().offered,
            disagreed: server.disagreement().is_some(),
            conduct: Conduct {
                has_called: own_request == OwnRequest::Call,
                own_request,
                lingers: !self.context.has_exited(),
                exits_cleanly: self.context.exit.as_ref().is_some_and(|exit| exit.code == Some(0)),
                capabilities,
                ..self.context.conduct.clone()
            },
            output_check: self.player.check_output(&self.context),
            answered_closing_check: evidence.is_closing && evidence.has_responded && !evidence.abandoned_call,
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    fn abandon(&mut self, event: Event) {
        self.context.out.event(Peers::MAIN, event);
        self.context.out.push(Action::Retire);
        self.player.stopped = true;
        self.application_lost = true;
        self.phase = Phase::Over;
    }

    fn receive(&mut self, peers: Peers, link: Link, event: Wire) {
        if let Wire::Line { bytes, .. } | Wire::Request { body: bytes, .. } = &event {
            self.count(bytes);
        }
        let Traffic { bytes, values } = self.traffic;
        if self.context.out.latest() > limits::RUN_ENTRIES || bytes > limits::RUN_BYTES || values > limits::RUN_VALUES {
            return self.abandon(Event::error(limits::too_much()));
        }
        if matches!(event, Wire::Cut(_)) && self.is_playing() {
            // Each piece of a message gets the full time.
            self.player.wait = Wait::NotStarted;
        }
        let had_started = self.context.has_heard_client();
        for observation in self.context.services[peers].receive(link, event, &mut self.context.out) {
            self.player.observe(peers, observation, &mut self.context);
        }
        if !had_started && self.context.has_heard_client() && self.is_playing() {
            self.context.out.push(Action::Wait(TimeLimit::Message));
        }
    }

    fn count(&mut self, frame: &[u8]) {
        let extent = Extent::of(frame);
        self.traffic.bytes += frame.len();
        self.traffic.values += extent.values.min(limits::VALUES);
        // The judge refuses such a message, so there is nothing to wait for after it.
        if extent.is_past_limits() && matches!(json::read(frame), Err(Unreadable::Limit(_))) {
            self.player.missed = true;
            self.player.stopped = true;
        }
    }

    fn command_returned(&mut self, id: u64, outcome: Outcome) {
        let kind = outcome.failure().map(|failure| failure.kind);
        let seen = kind.map(|_| json!(outcome));
        let seq = self.context.command_returned(id, outcome);
        let command = self.context.commands.get(id).name.to_owned();
        let miss = match kind {
            Some(FailureKind::Adapter) if self.is_playing() || command == "close" => Miss::AdapterFailed { command },
            Some(FailureKind::Unsupported) if self.is_playing() => Miss::Unsupported { command },
            _ => return,
        };
        self.miss(StepResult { about: Some(seq), seen, ..StepResult::missed(miss) });
    }

    /// Records a miss that belongs to no step of the case. The step here only supplies defaults, and is never played.
    fn miss(&mut self, result: StepResult) {
        self.player.miss(&Step::new(Verb::Do(Do::Close)), result, &mut self.context);
    }

    fn exited(&mut self, exit: Exit) {
        // Being killed is a crash whenever it happens.
        self.player.missed |= exit.code.is_none();
        self.context.exit = Some(exit.clone());
        self.context.out.event(Peers::MAIN, Event::Exited(exit));
    }

    fn time_up(&mut self) {
        if let Some(exit) = self.pending_exit.take() {
            // `SETTLE` has taken the place of the current step's time limit, so that must be set again.
            self.player.wait = Wait::NotStarted;
            return self.exited(exit);
        }
        match self.phase {
            Phase::Playing => self.player.time_up(),
            Phase::Closing(_) => {
                if self.context.abilities.takes_commands {
                    self.give_up_on_close();
                }
                self.drain();
            }
            Phase::Draining | Phase::Over => self.phase = Phase::Over,
        }
    }

    fn give_up_on_close(&mut self) {
        if !self.player.timed_out && !self.player.missed {
            self.miss(StepResult::missed(Miss::NeverClosed));
        }
        self.application_lost = true;
        self.context.out.push(Action::Retire);
    }

    fn advance(&mut self) {
        self.advance_phases();
        while let Some((id, outcome)) = self.context.model_reply() {
            self.command_returned(id, outcome);
            self.advance_phases();
        }
    }

    /// Moves on through every phase that has nothing left to wait for.
    fn advance_phases(&mut self) {
        if self.is_playing() {
            if self.play() == Status::Over {
                self.close();
            } else if self.pending_exit.is_some() {
                self.context.out.push(Action::Wait(SETTLE));
            }
        }
        if let Phase::Closing(commands) = &self.phase {
            let have_returned = commands.iter().all(|id| self.context.commands.get(*id).reply.is_some());
            // The reply to `close` says that the client has gone, or that it is no use waiting for that.
            let is_gone = self.context.has_exited() || !self.context.abilities.reports_exit || !commands.is_empty();
            if have_returned && is_gone {
                self.drain();
            }
        }
        let has_processes = self.context.services.values().any(|services| !services.mcp.processes().is_empty());
        if matches!(self.phase, Phase::Draining) && !has_processes && !self.delete_may_be_in_flight() {
            self.phase = Phase::Over;
        }
    }

    /// A client that exits without waiting for the response to its DELETE may be seen to exit first.
    fn delete_may_be_in_flight(&self) -> bool {
        let is_undeleted = |Services { mcp: server, .. }: &Services| {
            server.transport() == Transport::Http && server.session().initialized && !server.session().deleted
        };
        self.context.has_exited() && self.context.services.values().any(is_undeleted)
    }

    /// Plays the steps, and then the closing check.
    fn play(&mut self) -> Status {
        let status = self.player.advance(&mut self.context);
        let takes_commands = self.context.abilities.takes_commands;
        if status == Status::Over && takes_commands && self.player.begin_closing_calls(&mut self.context) {
            return self.player.advance(&mut self.context);
        }
        status
    }

    fn close(&mut self) {
        self.context.answer_all_held();
        if let Some(exit) = self.pending_exit.take() {
            self.exited(exit);
        }
        let mut commands = Vec::new();
        if self.context.abilities.takes_commands {
            for peers in self.player.connected_clients() {
                let earlier = self.context.commands.find(peers.client, "close");
                commands.push(earlier.unwrap_or_else(|| self.context.command(peers, Command::Close)));
            }
        }
        self.phase = Phase::Closing(commands);
        let may_stay =
            !self.context.abilities.takes_commands && (self.context.conduct.lingers || self.player.timed_out);
        let limit = if self.context.abilities.reports_exit && may_stay {
            SETTLE
        } else if self.player.timed_out {
            SHORT_CLOSE
        } else {
            CLOSE
        };
        self.context.out.push(Action::Wait(limit));
    }

    fn drain(&mut self) {
        self.context.out.push(Action::Release);
        self.context.out.push(Action::Wait(SETTLE));
        self.phase = Phase::Draining;
    }
}

impl Script for WholeRun {
    fn start(&mut self) -> Vec<Action> {
        self.advance();
        self.context.out.take()
    }

    fn handle(&mut self, input: Input) -> Vec<Action> {
        match input {
            Input::Wire { peers, link, event } => self.receive(peers, link, event),
            Input::Reply { id, outcome } => self.command_returned(id, outcome),
            Input::TimeUp => self.time_up(),
            Input::Exited(exit) if self.is_playing() => self.pending_exit = Some(exit),
            Input::Exited(exit) => self.exited(exit),
            Input::TurnEnded => {
                if let Some(Err(cause)) = self.context.services[Peers::MAIN].model.as_mut().map(Model::lose_turn) {
                    self.abandon(Event::error(cause));
                }
            }
            Input::Crashed(how) => self.abandon(Event::Crashed { how }),
            Input::Broken(cause) => self.abandon(Event::error(cause)),
            Input::Summary(_) => {}
        }
        self.advance();
        self.context.out.take()
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }
}
