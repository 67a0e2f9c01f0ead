//! What became of a case's steps, and what that means for the run.

use super::{Judge, wording};
use crate::{
    conversation::{Connection, Record, ServerRequest},
    outcome::{DESPITE_DEVIATION, Verdict},
    protocol::{Side, Transport},
    rules::{BASE_PROTOCOL, STAYS_USABLE, check::breach},
    transcript::{
        Event, Exit, Heading, LastCall, Peers, What,
        adapter::Command,
        step::{Closing, Goal, Miss, OpenRequest, Skip, StepResult, WaitEnd},
    },
};

/// The rule that a client breaks by not getting through a legal login, unless the step names a closer one.
const COMPLETES_LOGIN: &str = "auth/acts-on-401";

/// What the judge knows of the client besides its messages. It decides what a missed step means.
#[derive(Default)]
pub struct History {
    /// Of the case that is being played.
    last_call: Option<LastCall>,
    has_spoken: bool,
    /// The application has been told to make a request.
    has_requested: bool,
    has_returned: bool,
    /// The first error that the application reported.
    first_failure: Option<String>,
    exit: Option<Exit>,
    has_crashed: bool,
    /// The client has made an MCP request that the server accepted, so any login is behind it.
    has_logged_in: bool,
    /// A step of authorization was missed before that.
    has_failed_login: bool,
}

impl History {
    pub fn new(case: &Heading) -> History {
        History { last_call: case.last_call.clone(), ..History::default() }
    }

    pub fn note(&mut self, what: &What, transport: Transport) {
        match what {
            What::Frame(frame) => {
                self.has_spoken |= frame.from == Side::Client;
                self.has_logged_in = true;
            }
            // On HTTP+SSE, a client has connected before it sends anything.
            What::Event(Event::HttpRequest { request, .. }) if transport == Transport::Sse => {
                self.has_spoken |= request.method == "GET";
            }
            What::Event(Event::Exchange(exchange)) => self.has_spoken |= exchange.is_for_authorization(),
            What::Event(Event::Command { command: Command::Request(_), .. }) => self.has_requested = true,
            What::Event(Event::Reply { outcome, .. }) => {
                self.has_returned = true;
                if let (Some(failure), None) = (outcome.failure(), &self.first_failure) {
                    self.first_failure = Some(wording::failure(failure));
                }
            }
            What::Event(Event::Case(case)) => self.last_call.clone_from(&case.last_call),
            What::Event(_) => {}
        }
    }

    /// The verdict on a step that was missed by a client which has not said a word.
    fn never_connected(&self, miss: &Miss) -> (Verdict, String) {
        let how = match (&self.first_failure, &self.exit) {
            (Some(failure), _) => failure.clone(),
            (None, _) if self.has_returned && !self.has_requested => {
                return (Verdict::NotObserved, "the client sends nothing until its first request".to_owned());
            }
            (None, Some(exit)) => format!("it {}", exit.how),
            (None, None) if miss.has_timed_out() => "the wait for its first message ran out".to_owned(),
            (None, None) => "its application replied, but nothing reached the server".to_owned(),
        };
        (Verdict::Error, format!("the client never connected: {how}"))
    }
}

/// Whether the event is one for [`Judge::step`]. Any other is part of the conversation.
pub fn is_step(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Step(_)
            | Stage(_)
            | ClosingCheck {}
            | Skipped(_)
            | Aborted { .. }
            | Crashed { .. }
            | Exited(_)
            | ConnectedElsewhere {}
            | Log { .. }
    )
}

impl Judge {
    pub(super) fn step(&mut self, peers: Peers, event: &Event) {
        match event {
            Event::Step(result) => {
                let rule = result.rule.clone().or_else(|| rule_of_last_call(result, self.history.last_call.as_ref()?));
                self.step_ended(peers, &StepResult { rule, ..(**result).clone() });
            }
            Event::Stage(stage) => self.checker.runs.current().trial.iter_mut().for_each(|trial| trial.enter(*stage)),
            Event::Skipped(skip) => self.skipped(skip),
            // Only its output says why a launched client gave up.
            Event::Log { text } if !self.conversation.record().shows_application => self.failed_with(text),
            Event::Aborted { cause } => self.stop(peers, Verdict::Error, cause.clone()),
            Event::Crashed { how } if self.conversation.record().begin.case.control && !self.history.has_spoken => {
                self.stop(peers, Verdict::Error, format!("the client never connected: {how}"));
            }
            Event::Crashed { how } => self.crash(peers, how),
            Event::Exited(exit) => self.exited(exit),
            Event::ConnectedElsewhere {} => {
                let reason = format!("the client never connected over {}", self.conversation.record().transport);
                self.checker.runs.current().stop_instead(Verdict::NotApplicable, reason);
            }
            _ => {}
        }
    }

    fn step_ended(&mut self, peers: Peers, result: &StepResult) {
        match (result.miss(), result.closing) {
            (Some(miss), _) if let Some((verdict, reason)) = self.stopped_by_deviation(result, miss) => {
                self.break_rule(peers, DESPITE_DEVIATION, breach(&reason));
                self.stop(peers, verdict, reason);
            }
            (Some(miss), Some(closing)) => self.missed_closing_check(peers, result, miss, closing),
            (Some(miss), None) => {
                self.missed(peers, result, miss);
                self.history.has_failed_login |= matches!(miss, Miss::NotReached { .. });
                if let Some(error) = self.history.first_failure.clone() {
                    self.failed_with(&error);
                }
            }
            (None, _) => {
                for rule in result.rule.as_deref().into_iter().chain(result.closing.and(Some(STAYS_USABLE))) {
                    self.keep_rule(peers, rule);
                }
            }
        }
    }

    /// The verdict and its reason, if a deviation of the real server that is imitated has caused the miss.
    fn stopped_by_deviation(&mut self, result: &StepResult, miss: &Miss) -> Option<(Verdict, String)> {
        self.checker.runs.current().trial.as_mut()?.miss(miss, &wording::miss(miss, result.seen.as_ref()))
    }

    /// A missed step, for the caller to record, for each request that was sent before `ms` and that no person has to answer.
    pub fn overdue(&self, ms: u64) -> Vec<Event> {
        let event = |(connection, request): (Connection, &ServerRequest)| {
            let requests = vec![OpenRequest { session: connection.number, id: request.message["id"].clone() }];
            let miss = Miss::Unanswered { requests, wait: WaitEnd::TimedOut, inside_call: false, interactive: false };
            StepResult { goes_on: true, ..StepResult::missed(miss) }.into()
        };
        self.conversation.overdue(ms).map(event).collect()
    }

    /// The harness serves only plain HTTP, which the specification forbids an authorization server. So a client may refuse it.
    fn failed_with(&mut self, error: &str) {
        if self.history.has_failed_login && !self.history.has_logged_in && wording::demands_https(error) {
            self.checker.runs.current().stop_instead(Verdict::NotApplicable, wording::NEEDS_HTTPS.to_owned());
        }
    }

    fn skipped(&mut self, skip: &Skip) {
        self.history.has_failed_login |= matches!(skip, Skip::AuthUnused { .. });
        let verdict = match skip {
            Skip::TransportNotListed
            | Skip::RevisionNotListed
            | Skip::FeatureNotListed { .. }
            | Skip::OptionNotListed { .. }
            | Skip::OneClientAtATime
            | Skip::OneServerForEachClient
            | Skip::IllegalDirectoryName
            | Skip::NotDeclared { .. }
            | Skip::Declared { .. }
            | Skip::CapabilitiesDoNotFit { .. }
            | Skip::NotAboutProxies
            | Skip::ProxyListens
            | Skip::NoListeningProxy
            | Skip::NeedsHost
            | Skip::SessionForEachRequest
            | Skip::AuthUnused { .. }
            | Skip::ExtensionUnused { .. }
            | Skip::CannotRegister
            | Skip::UnknownScenario { .. }
            | Skip::NotApplicable { .. } => Verdict::NotApplicable,
            _ => Verdict::NotObserved,
        };
        let revision = self.conversation.revision(self.conversation.connection(Peers::MAIN, None));
        self.stop(Peers::MAIN, verdict, wording::skip(skip, revision, self.conversation.record().transport));
        if let Skip::AfterProbe { probe, .. } = skip {
            self.checker.runs.current().skipped_after(probe);
        }
    }

    /// An exit status says nothing by itself. Being killed by a signal is a crash whenever it happens.
    fn exited(&mut self, exit: &Exit) {
        self.history.exit = Some(exit.clone());
        if exit.code.is_none() && self.history.has_spoken {
            self.crash_of_launched_client(exit);
        }
    }

    fn crash_of_launched_client(&mut self, exit: &Exit) {
        self.history.has_crashed = true;
        self.crash(Peers::MAIN, &format!("the client {}", exit.how));
    }

    fn missed(&mut self, peers: Peers, result: &StepResult, miss: &Miss) {
        let what = wording::miss(miss, result.seen.as_ref());
        if let Some((verdict, reason)) = self.excuse(result, miss, &what) {
            return self.stop(peers, verdict, reason);
        }
        let failed_exit = self.history.exit.clone().filter(|exit| exit.code != Some(0));
        match (miss, failed_exit) {
            _ if self.history.has_crashed => {}
            (Miss::Unanswered { wait: WaitEnd::ClientLeft, inside_call: true, .. }, Some(exit))
                if self.conversation.record().begin.case.breaks.is_none() =>
            {
                self.crash_of_launched_client(&exit);
            }
            (Miss::Unanswered { requests, wait, inside_call, interactive }, _) => {
                if !interactive && !owes_answer(self.conversation.record(), wait, *inside_call) {
                    return self.stop(peers, Verdict::NotObserved, format!("{what}; {}", wording::WAIT_FOR_RESULT));
                }
                for OpenRequest { session, id } in requests.iter().filter(|_| !interactive) {
                    let why = wording::not_answered(wait);
                    self.give_up(Connection { peers, number: *session }, id, &why, result.rule.as_deref());
                }
            }
            (Miss::NotReached { goal, wait }, _) => {
                let rule = rule_of_login(self.conversation.record(), result, *goal, wait);
                // A check of the same rule has said more exactly what went wrong.
                if let Some(rule) = rule.filter(|rule| !self.checker.runs.current().has_finding(rule)) {
                    self.break_rule(peers, rule, breach(&what));
                }
            }
            // The application has set its client up to answer, so nobody has chosen to give the call up.
            (Miss::NotRetried { .. }, _) => {
                let record = self.conversation.record();
                let is_owed = record.shows_application && record.begin.case.breaks.is_none();
                let is_explained = self.checker.runs.current().has_failure();
                if let Some(rule) = result.rule.as_deref().filter(|_| is_owed && !is_explained) {
                    self.break_rule(peers, rule, breach(&what));
                }
            }
            _ => {
                let is_legal = self.conversation.record().begin.case.breaks.is_none();
                if let Some(rule) = broken_rule(result, miss, is_legal) {
                    let mut found = breach(&what);
                    if let Some(seen) = &result.seen {
                        found = found.about(&self.seen(result.about, seen.clone())).at(wording::pointer(miss, seen));
                    }
                    found.http = wording::http_part(miss, result.seen.as_ref());
                    self.break_rule(peers, rule, found);
                }
            }
        }
        if !result.goes_on {
            self.stop(peers, Verdict::NotObserved, what);
        }
    }

    /// A client that gets through a plain conversation, and not through this one, has been stopped by the case.
    fn missed_closing_check(&mut self, peers: Peers, result: &StepResult, miss: &Miss, closing: Closing) {
        let what = wording::closing_miss(miss, result.seen.as_ref(), closing);
        // The client may go on failing where it was right to fail before.
        if result.optional && miss.is_giving_up() && !miss.has_timed_out() {
            // A host that has exited may as well have died.
            if self.history.exit.is_some() {
                self.stop(peers, Verdict::NotObserved, what);
            }
            return;
        }
        // After the server has broken a rule the client may disconnect, but its call must still return.
        let is_excused = closing.may_disconnect && !matches!(miss, Miss::NeverReturned { .. });
        if closing.has_control && !is_excused && !self.history.has_crashed {
            self.break_rule(peers, result.rule.as_deref().unwrap_or(STAYS_USABLE), breach(&what));
        }
        self.stop(peers, Verdict::NotObserved, what);
    }

    /// The verdict and its reason, if the miss breaks no rule.
    fn excuse(&self, result: &StepResult, miss: &Miss, what: &str) -> Option<(Verdict, String)> {
        let history = &self.history;
        let record = self.conversation.record();
        let may_give_up =
            matches!(miss, Miss::NotRetried { undeclared: true, .. }) || result.optional && miss.is_giving_up();
        // Giving up is allowed, but a wait that ran out has shown nothing.
        let gave_up = if miss.has_timed_out() { Verdict::NotObserved } else { Verdict::Pass };
        let has_hello = record.shows_application && !record.begin.proxy;
        let verdict = match miss {
            Miss::AdapterFailed { .. } | Miss::NeverClosed | Miss::NothingToReplyTo => Verdict::Error,
            Miss::Unsupported { .. } => Verdict::NotApplicable,
            Miss::Described { .. } if may_give_up => gave_up,
            Miss::Described { .. } | Miss::Forbidden | Miss::Unanswered { .. } => return None,
            // An adapter has said which revisions its client speaks, and a client may refuse how it was set up.
            _ if may_give_up && record.shows_application => gave_up,
            _ if !history.has_spoken => return Some(history.never_connected(miss)),
            _ if result.disagreement.is_some() && !has_hello => {
                let revision = record.begin.revision?;
                return Some((Verdict::NotApplicable, wording::disagreement(result.disagreement?, revision)));
            }
            _ if may_give_up => gave_up,
            _ => return None,
        };
        Some((verdict, what.to_owned()))
    }
}

/// The rule of the case's last call, if that also decides a step which has no rule of its own.
fn rule_of_last_call(result: &StepResult, call: &LastCall) -> Option<String> {
    let decides = match result.closing {
        // The check shows whether the client has read that call's result.
        Some(Closing { is_call: false, .. }) => true,
        // The server answers these requests in the same way as the case's only call.
        Some(Closing { is_call: true, .. }) => call.is_only_step,
        None => result.lists_tools && call.is_only_step,
    };
    decides.then(|| call.rule.clone())
}

/// Whether leaving without an answer is a fault. A launched client may exit once it has no call open, and a person may
/// close a served client at any time.
fn owes_answer(record: &Record, wait: &WaitEnd, inside_call: bool) -> bool {
    *wait == WaitEnd::TimedOut || record.shows_application || inside_call && record.is_one_run
}

/// The rule that a client breaks whose login or call ends before `goal`.
fn rule_of_login<'a>(record: &Record, result: &'a StepResult, goal: Goal, wait: &WaitEnd) -> Option<&'a str> {
    // With any other goal, the step's rule is about what comes after that goal.
    let own = result.rule.as_deref().filter(|_| goal == Goal::Result);
    let has_succeeded = *wait == WaitEnd::Returned { error: None };
    let is_legal = record.begin.case.breaks.is_none();
    own.or((is_legal && !has_succeeded).then_some(COMPLETES_LOGIN))
}

/// The rule that a miss breaks. `is_legal`: the server keeps its own rules in this case.
///
/// Where the step names no rule, a request that fails or hangs against a legal server still breaks a general one.
fn broken_rule<'a>(result: &'a StepResult, miss: &Miss, is_legal: bool) -> Option<&'a str> {
    let own = result.rule.as_deref();
    let error_code = result.seen.as_ref().and_then(|answer| answer["error"]["code"].as_i64());
    let has_failed = result.seen.as_ref().is_some_and(|reply| reply.get("error").is_some());
    // The other commands, such as `listen` and `notification`, are about optional behaviour.
    let is_request = |command: &str| command.contains('/');
    match miss {
        Miss::NoCall { has_control: true, .. } if is_legal && !result.optional => own.or(Some(STAYS_USABLE)),
        Miss::NeverReturned { command, awaited: true } if is_legal && is_request(command) => own.or(Some(STAYS_USABLE)),
        Miss::ReturnDidNotFit { command, pattern }
            if is_legal && is_request(command) && has_failed && pattern.get("ok").is_some() =>
        {
            own.or(Some(BASE_PROTOCOL))
        }
        // The step never came to what its rule is about.
        Miss::Unresolved { .. } | Miss::CannotSend { .. } | Miss::NoCall { .. } | Miss::CalledAfresh => None,
        // A person may always decline, and a client may always decline what comes outside a call.
        Miss::AnswerDidNotFit { interactive: true, .. } if error_code == Some(-1) => None,
        Miss::AnswerDidNotFit { inside_call: false, .. } if error_code == Some(-32602) => None,
        Miss::NeverArrived { may_fail: false, .. }
        | Miss::NeverReturned { awaited: false, .. }
        | Miss::Failed { .. }
        | Miss::LacksText { .. } => own.or(Some(BASE_PROTOCOL)),
        _ => own,
    }
}
