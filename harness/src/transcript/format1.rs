//! Transcripts of format 1, which stored verdicts and sentences where format 2 has facts. They are converted on reading.

use serde::Deserialize;
use serde_json::Value;

use super::{
    Entry, Event, Seq, What,
    step::{Miss, OpenRequest, Skip, StepOutcome, StepResult, WaitEnd},
};
use crate::outcome::Verdict;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Expectation {
    missed: Option<String>,
    rule: Option<String>,
    about: Option<Seq>,
    seen: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Unanswered {
    session: usize,
    id: Value,
    why: String,
    rule: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Stopped {
    verdict: Verdict,
    reason: String,
}

/// Gives an entry its present form. One of format 2 is left as it is.
pub fn upgrade(entry: Entry) -> Entry {
    let What::Event(event) = entry.what else { return entry };
    let event = match event {
        Event::Expectation(expectation) => expectation.into(),
        Event::Unanswered(unanswered) => unanswered.into(),
        Event::Stopped(stopped) => stopped.into(),
        Event::HttpResponse { link, session, status, mut headers, session_id: Some(id) } => {
            headers.insert("mcp-session-id".to_owned(), id);
            Event::HttpResponse { link, session, status, headers, session_id: None }
        }
        current => current,
    };
    Entry { what: What::Event(event), ..entry }
}

/// A miss was followed by a `Stopped` if it ended the steps.
impl From<Expectation> for Event {
    fn from(Expectation { missed, rule, about, seen }: Expectation) -> Event {
        let outcome = missed.map_or(StepOutcome::Met, |text| StepOutcome::Missed(Miss::Described { text }));
        StepResult { rule, about, seen, goes_on: true, ..StepResult::new(outcome) }.into()
    }
}

/// It was recorded only where the client owed the answer, as it does inside a call.
impl From<Unanswered> for Event {
    fn from(Unanswered { session, id, why, rule }: Unanswered) -> Event {
        let wait = if why.ends_with("hung up") { WaitEnd::ClientLeft } else { WaitEnd::TimedOut };
        let requests = vec![OpenRequest { session, id }];
        let miss = Miss::Unanswered { requests, wait, inside_call: true, interactive: false };
        StepResult { rule, goes_on: true, ..StepResult::missed(miss) }.into()
    }
}

impl From<Stopped> for Event {
    fn from(Stopped { verdict, reason }: Stopped) -> Event {
        match verdict {
            Verdict::Error => Event::Aborted { cause: reason },
            Verdict::NotApplicable => Event::Skipped(Skip::NotApplicable { reason }),
            _ => {
                let optional = verdict == Verdict::Pass;
                StepResult { optional, ..StepResult::missed(Miss::Described { text: reason }) }.into()
            }
        }
    }
}
