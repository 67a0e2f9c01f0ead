//! What became of a case's steps, and what that means for the run.

use super::{Judge, wording};
use crate::{
    conversation::{Connection, Record, ServerRequest},
    outcome::Verdict,
    protocol::Side,
    rules::{BASE_PROTOCOL, STAYS_USABLE, check::breach},
    transcript::{
        Event, Exit, What,
        adapter::Command,
        step::{Closing, Miss, OpenRequest, Skip, StepResult, WaitEnd},
    },
};

/// What is known of the client beyond its messages, against which a missed step is weighed.
#[derive(Default)]
pub struct History {
    has_spoken: bool,
    /// The application has been told to make a request.
    has_requested: bool,
    has_returned: bool,
    /// The first error that the application reported.
    first_failure: Option<String>,
    exit: Option<Exit>,
    has_crashed: bool,
}

impl History {
    pub fn note(&mut self, what: &What) {
        match what {
            What::Frame(frame) => self.has_spoken |= frame.from == Side::Client,
            // On HTTP+SSE, a client has connected before it sends anything.
            What::Event(Event::Endpoint { .. }) => self.has_spoken = true,
            What::Event(Event::Exchange(exchange)) => self.has_spoken |= exchange.is_for_authorization(),
            What::Event(Event::Command { command: Command::Request(_), .. }) => self.has_requested = true,
            What::Event(Event::Reply { outcome, .. }) => {
                self.has_returned = true;
                if let (Some(failure), None) = (outcome.failure(), &self.first_failure) {
                    self.first_failure = Some(wording::failure(failure));
                }
            }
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
            (None, None) => "its adapter replied, but nothing reached the server".to_owned(),
        };
        (Verdict::Error, format!("the client never connected: {how}"))
    }
}

/// Whether the event is one for [`Judge::step`]. Any other is part of the conversation.
pub fn is_step(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Step(_) | ClosingCheck {} | Skipped(_) | Aborted { .. } | Crashed { .. } | Exited(_) | ConnectedElsewhere {}
    )
}

impl Judge {
    pub(super) fn step(&mut self, client: usize, event: &Event) {
        match event {
            Event::Step(result) => match (result.miss(), result.closing) {
                (Some(miss), Some(closing)) => self.missed_closing_check(client, result, miss, closing),
                (Some(miss), None) => self.missed(client, result, miss),
                (None, _) => {
                    for rule in result.rule.as_deref().into_iter().chain(result.closing.and(Some(STAYS_USABLE))) {
                        self.keep_rule(client, rule);
                    }
                }
            },
            Event::Skipped(skip) => self.skipped(skip),
            Event::Aborted { cause } => self.stop(client, Verdict::Error, cause.clone()),
            Event::Crashed { how } if self.conversation.record().begin.case.control && !self.history.has_spoken => {
                self.stop(client, Verdict::Error, format!("the client never connected: {how}"));
            }
            Event::Crashed { how } => self.crash(client, how),
            Event::Exited(exit) => self.exited(exit),
            Event::ConnectedElsewhere {} => {
                let reason = format!("the client never connected over {}", self.conversation.record().transport);
                self.checker.runs.current().stop_instead(Verdict::NotApplicable, reason);
            }
            _ => {}
        }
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

    fn skipped(&mut self, skip: &Skip) {
        let verdict = match skip {
            Skip::TransportNotListed
            | Skip::RevisionNotListed
            | Skip::FeatureNotListed { .. }
            | Skip::OneClientAtATime
            | Skip::IllegalDirectoryName
            | Skip::NotDeclared { .. }
            | Skip::Declared { .. }
            | Skip::CapabilitiesDoNotFit { .. }
            | Skip::NotAboutProxies
            | Skip::ProxyListens
            | Skip::NotApplicable { .. } => Verdict::NotApplicable,
            _ => Verdict::NotObserved,
        };
        let revision = self.conversation.revision(self.conversation.connection(0, None));
        self.stop(0, verdict, wording::skip(skip, revision, self.conversation.record().transport));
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
        self.crash(0, &format!("the client {}", exit.how));
    }

    fn missed(&mut self, client: usize, result: &StepResult, miss: &Miss) {
        let what = wording::miss(miss, result.seen.as_ref());
        if let Some((verdict, reason)) = self.excuse(result, miss, &what) {
            return self.stop(client, verdict, reason);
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
                    return self.stop(client, Verdict::NotObserved, format!("{what}; {}", wording::WAIT_FOR_RESULT));
                }
                for OpenRequest { session, id } in requests.iter().filter(|_| !interactive) {
                    let why = wording::not_answered(wait);
                    self.give_up(Connection { client, number: *session }, id, &why, result.rule.as_deref());
                }
            }
            _ => {
                let may_leave =
                    matches!(miss, Miss::NoCall { .. }) && self.conversation.record().begin.case.breaks.is_some();
                if let (Some(rule), false) = (broken_rule(result, miss), may_leave) {
                    let mut found = breach(&what);
                    if let Some(seen) = &result.seen {
                        found = found.about(&self.seen(result.about, seen.clone()));
                    }
                    found.http = wording::http_part(miss, result.seen.as_ref());
                    self.break_rule(client, rule, found);
                }
            }
        }
        if !result.goes_on {
            self.stop(client, Verdict::NotObserved, what);
        }
    }

    /// A client that gets through a plain conversation, and not through this one, has been stopped by the case.
    fn missed_closing_check(&mut self, client: usize, result: &StepResult, miss: &Miss, closing: Closing) {
        let what = wording::closing_miss(miss, result.seen.as_ref(), closing);
        // Leave to disconnect is no leave to hang.
        let had_leave = closing.may_disconnect && !matches!(miss, Miss::NeverReturned { .. });
        if closing.has_control && !had_leave && !self.history.has_crashed {
            self.break_rule(client, result.rule.as_deref().unwrap_or(STAYS_USABLE), breach(&what));
        }
        self.stop(client, Verdict::NotObserved, what);
    }

    /// The verdict, where a miss says nothing about any rule.
    fn excuse(&self, result: &StepResult, miss: &Miss, what: &str) -> Option<(Verdict, String)> {
        let history = &self.history;
        let record = self.conversation.record();
        let may_give_up =
            matches!(miss, Miss::NotRetried { undeclared: true, .. }) || result.optional && miss.is_giving_up();
        // Giving up is allowed, but a wait that ran out has shown nothing.
        let gave_up = if miss.has_timed_out() { Verdict::NotObserved } else { Verdict::Pass };
        let has_hello = record.has_commands && !record.begin.proxy;
        let verdict = match miss {
            Miss::AdapterFailed { .. } | Miss::NeverClosed | Miss::NothingToReplyTo => Verdict::Error,
            Miss::Unsupported { .. } => Verdict::NotApplicable,
            Miss::Described { .. } if may_give_up => gave_up,
            Miss::Described { .. } | Miss::Forbidden | Miss::Unanswered { .. } => return None,
            // An adapter has said which revisions its client speaks, and a client may refuse how it was set up.
            _ if may_give_up && record.has_commands => gave_up,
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

/// A client that takes no commands may leave whenever it is not waiting for anything, and a person's at any time.
fn owes_answer(record: &Record, wait: &WaitEnd, inside_call: bool) -> bool {
    *wait == WaitEnd::TimedOut || record.has_commands || inside_call && record.is_one_run
}

/// The rule that a miss breaks. A command that is about nothing in particular is still held to the base protocol.
fn broken_rule<'a>(result: &'a StepResult, miss: &Miss) -> Option<&'a str> {
    let own = result.rule.as_deref();
    let error_code = result.seen.as_ref().and_then(|answer| answer["error"]["code"].as_i64());
    match miss {
        Miss::NoCall { has_control: true, .. } if !result.optional => own.or(Some(STAYS_USABLE)),
        // The step never came to what its rule is about.
        Miss::Unresolved { .. }
        | Miss::CannotSend { .. }
        | Miss::NoCall { .. }
        | Miss::NotRetried { .. }
        | Miss::CalledAfresh => None,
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
