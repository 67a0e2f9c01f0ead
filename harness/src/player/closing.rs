//! The closing check: evidence that the client came through the case, without which a run cannot pass.
//!
//! An application that takes commands shows it directly: its open calls return, and one more call works. Any other client
//! has to show that it read what the server sent, by answering a request or by printing a call's result.

use serde_json::json;

use super::{Context, OwnRequest, Player, Progress, Reading, Task};
use crate::{
    case::{Ask, Do, Question, Step, Verb},
    protocol::{Cell, Kind, Message},
    services::{Observation, mcp::answers},
    transcript::{
        Event, Peers,
        adapter::Request,
        step::{Closing, Miss, StepOutcome, StepResult},
    },
};

/// What the steps have shown so far, as far as the closing check needs it.
#[derive(Default)]
pub struct Evidence {
    /// The client has responded to the latest thing that the server said.
    pub has_responded: bool,
    /// The server has said something beyond its default answers.
    pub server_has_spoken: bool,
    /// A call has had the default answer, whose text the client may print.
    pub has_planted_text: bool,
    /// A client that takes no commands left its open request before the answer.
    pub abandoned_call: bool,
    /// The client gave up where the case lets it.
    pub gave_up: bool,
    /// The server has answered with an HTTP error, after which a client may end the connection.
    pub had_http_error: bool,
    /// The calls that were open at the end of the steps, where the client may have disconnected.
    pub open_calls: Vec<usize>,
    /// The steps ended at a miss that breaks no rule. The closing check shows whether the client had died or hung.
    pub missed_precondition: bool,
    /// How many calls the server has answered in the latest `reach`.
    pub served_calls: usize,
    /// Where the latest `reach` failed, if the case lets it.
    pub refusal: Option<Refusal>,
    /// The closing check has begun.
    pub is_closing: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Refusal {
    /// The client has no token. Its error is the evidence, since another call would only repeat the login.
    OfLogin,
    /// The client has a token, which was not good for its call.
    OfCall,
}

impl Evidence {
    pub fn server_spoke(&mut self) {
        self.server_has_spoken = true;
        self.has_responded = false;
    }
}

impl Player {
    /// Once the steps are over: queues the closing check of an application that takes commands, and gives whether it did.
    pub(super) fn begin_closing_calls(&mut self, context: &mut Context) -> bool {
        let was_cut_short = self.stopped && !self.evidence.gave_up;
        let has_gone_wrong = was_cut_short || self.missed || self.timed_out;
        let may_have_died = self.evidence.missed_precondition && self.can_call_after_miss(context);
        let has_further_server = !self.case.servers.is_empty() && !self.usable_peers(context).is_empty();
        let has_ended = self.ends_connection(context) && !has_further_server;
        let has_no_connection = has_ended || self.evidence.refusal == Some(Refusal::OfLogin);
        if self.evidence.is_closing || has_no_connection || has_gone_wrong && !may_have_died {
            return false;
        }
        let has_failed =
            |index: usize| self.returned(index, context).is_some_and(|(_, outcome)| outcome.failure().is_some());
        let mut connects = (0..self.operations.len()).filter(|index| self.operations[*index].is_connect);
        if connects.any(has_failed) {
            // A client that refuses how it was set up has no reason to speak to the server first.
            if self.evidence.gave_up && context.has_heard_client() {
                self.miss(&self.closing_step(Peers::MAIN, Verb::Do(Do::Connect), false), no_sign(), context);
            }
            return false;
        }
        self.tasks.clear();
        for index in std::mem::take(&mut self.evidence.open_calls) {
            let call = self.closing_call(self.operations[index].peers, Do::Call);
            self.tasks.push_back(Task::AwaitSuccess(index, call));
        }
        // A client may take a refused call for final. So the next one may fail too, but it must end.
        let may_fail = self.evidence.refusal.is_some();
        if let Some(oauth) = context.services[Peers::MAIN].oauth.as_mut().filter(|_| may_fail) {
            oauth.stop_refusing_calls();
        }
        for peers in self.usable_peers(context) {
            let params = json!({"name": answers::TOOL, "arguments": {"a": 40, "b": 2}});
            let call = Do::Request(Request { params, ..Request::default() });
            let step = Step { optional: may_fail, ..self.closing_call(peers, call) };
            self.tasks.push_back(Task::Step(step));
        }
        context.answer_all_held();
        self.stopped = false;
        self.begin_closing(context);
        true
    }

    /// Whether every client has connected, and takes a command while earlier ones are open. A host's model does not.
    fn can_call_after_miss(&self, context: &Context) -> bool {
        let mut connects = (0..self.operations.len()).filter(|index| self.operations[*index].is_connect);
        context.abilities.sets_client_up() && connects.all(|index| self.returned(index, context).is_some())
    }

    /// Before the open call of a client that takes no commands is answered: has it answer one more request, if need be.
    pub(super) fn ask_for_a_sign(&mut self, context: &mut Context) -> Progress {
        let has_way = self.open_call(Peers::MAIN).is_some() || context.conduct.own_request == OwnRequest::None;
        let Reading::Answers { is_proven } = self.reading(context) else { return Progress::Done };
        if context.abilities.takes_commands || self.evidence.has_responded || !has_way || self.ends_connection(context)
        {
            return Progress::Done;
        }
        let ask = if context.server(Peers::MAIN).revision().has_round_trips() {
            Ask { state: Some("closing check".to_owned()), ..Ask::default() }
        } else {
            Ask { questions: vec![Question { method: "ping".to_owned(), ..Question::default() }], ..Ask::default() }
        };
        let step = self.closing_step(Peers::MAIN, Verb::Ask(ask), is_proven);
        self.begin_closing(context);
        self.then([Task::Step(step)])
    }

    /// What a client prints in the control says nothing of another official scenario, so there it is asked.
    fn reading(&self, context: &Context) -> Reading {
        match context.conduct.reading {
            Reading::Prints if self.case.is_scenario_without_login() => Reading::Answers { is_proven: false },
            reading => reading,
        }
    }

    /// For a client that takes no commands and has exited: what its output must still show. `None` if it has given
    /// evidence already, or if the run has ended in another way.
    pub(super) fn check_output(&self, context: &Context) -> Option<OutputCheck> {
        let was_cut_short = self.stopped && !self.evidence.gave_up;
        if context.abilities.takes_commands || was_cut_short || self.missed {
            return None;
        }
        let is_proven = context.conduct.reading.is_proven();
        if self.evidence.abandoned_call && !self.ends_connection(context) {
            let closing = Some(self.closing(is_proven));
            let miss = StepResult { closing, ..StepResult::missed(Miss::AbandonedCall) };
            return Some(OutputCheck { may_print: false, miss });
        }
        let may_print = self.evidence.has_planted_text && !self.evidence.gave_up && !self.ends_connection(context);
        let must_print = may_print && self.reading(context) == Reading::Prints;
        // A refusal means something only from a client that gets through the control.
        let has_refused = (self.evidence.gave_up || self.ends_connection(context)) && is_proven;
        if has_refused || self.evidence.has_responded && !must_print {
            return None;
        }
        // By the official suite's contract, a client that fails in a scenario exits with an error.
        let must_exit_cleanly = self.case.is_scenario_without_login() && context.conduct.exits_cleanly;
        if let Some(exit) = context.exit.as_ref().filter(|exit| must_exit_cleanly && exit.code != Some(0)) {
            let miss = StepResult::missed(Miss::FailedInScenario { how: exit.how.clone() });
            return Some(OutputCheck { may_print, miss: StepResult { closing: Some(self.closing(true)), ..miss } });
        }
        // A case with `auth` starts the client in another scenario than the control, where it may print other things.
        let has_control = must_print && self.case.auth.is_none();
        let result = StepResult { closing: Some(self.closing(has_control)), ..no_sign() };
        Some(OutputCheck { may_print, miss: result })
    }

    /// Whether it is a request that the closing check has caused, which no `forbid` is about.
    pub(super) fn is_closing_request(&self, observation: &Observation) -> bool {
        self.evidence.is_closing && observation.view.kind() == Kind::Request
    }

    fn begin_closing(&mut self, context: &mut Context) {
        self.evidence.is_closing = true;
        context.out.event(Peers::MAIN, Event::ClosingCheck {});
    }

    /// Whether the case leaves no connection on which a further call could work.
    fn ends_connection(&self, context: &Context) -> bool {
        self.ends_connection_of(Peers::MAIN, context)
    }

    fn ends_connection_of(&self, peers: Peers, context: &Context) -> bool {
        let server = context.server(peers);
        let cell = Cell { revision: server.revision(), transport: server.transport() };
        self.case.ends_connection(peers, cell) || server.refuses_calls()
    }

    /// Each client that has connected, with each of its servers that can still take a call.
    fn usable_peers(&self, context: &Context) -> Vec<Peers> {
        let all = self.connected_clients().into_iter().flat_map(|first| self.case.peers_of(first.client));
        all.filter(|peers| !self.ends_connection_of(*peers, context)).collect()
    }

    /// Whether the server has given the client cause to end the connection.
    pub(super) fn may_disconnect(&self) -> bool {
        self.case.breaks.is_some() || self.evidence.had_http_error
    }

    fn closing(&self, has_control: bool) -> Closing {
        Closing { has_control, may_disconnect: self.may_disconnect(), is_call: false }
    }

    /// A client that takes commands has to outlive an HTTP error, unless that ends its session or demands a login.
    fn closing_of_call(&self) -> Closing {
        let shuts_out = |step: &Step| matches!(&step.verb, Verb::Reply { reply, .. } if matches!(reply.status, Some(401 | 403 | 404)));
        Closing {
            has_control: true,
            is_call: true,
            may_disconnect: self.case.breaks.is_some() || self.case.steps.iter().any(shuts_out),
        }
    }

    fn closing_call(&self, peers: Peers, action: Do) -> Step {
        Step { peers, closing: Some(self.closing_of_call()), ..Step::new(Verb::Do(action)) }
    }

    fn closing_step(&self, peers: Peers, verb: Verb, has_control: bool) -> Step {
        Step { peers, closing: Some(self.closing(has_control)), ..Step::new(verb) }
    }
}

/// A closing check that only the client's output can meet.
#[derive(Clone, Debug)]
pub struct OutputCheck {
    may_print: bool,
    miss: StepResult,
}

impl OutputCheck {
    /// Its result, given whether the client printed the text of a call's result.
    pub fn result(self, has_printed: bool) -> StepResult {
        if has_printed && self.may_print {
            return StepResult { outcome: StepOutcome::Met, ..self.miss };
        }
        self.miss
    }
}

fn no_sign() -> StepResult {
    StepResult::missed(Miss::NoSignOfReading)
}
