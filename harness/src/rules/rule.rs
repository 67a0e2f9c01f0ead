//! What a rule is made of.

use std::rc::Rc;

use serde_json::{Map, Value};

use super::{facts::*, link};
use crate::{
    outcome::Severity,
    protocol::{Revision, Revisions, Transport},
};

/// One requirement of the specification.
pub struct Clause {
    pub id: &'static str,
    /// What breaking it weighs: a MUST fails and a SHOULD warns.
    pub level: Severity,
    pub revisions: Revisions,
    page: &'static str,
}

pub struct Rule {
    /// Requirements that say the same thing. The first names the rule, and the others are its aliases.
    pub clauses: Vec<Clause>,
    /// What a correct client does.
    pub says: &'static str,
    /// The suite version that introduced it.
    pub since: u32,
    pub rank: Rank,
    /// It binds a client that has one of its revisions, whichever revision the server turns out to speak.
    any_server: bool,
    /// A rule without checks is decided by the cases that name it.
    pub checks: Vec<Check>,
}

/// Which rule gives way when one fault breaks two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    Specific,
    /// Gives way to a case's own rule about the same message.
    General,
    /// Gives way to any other failure in the run.
    LastResort,
}

type Test<T> = fn(&T, &Context) -> Option<Breach>;

/// When a rule looks at the traffic, and what it looks for.
pub enum Check {
    /// The bytes of each frame. Only the first breach counts.
    OnFrame(Test<Received>),
    /// Each message, before anything relies on its envelope. Only the first breach counts.
    OnEnvelope(Test<Value>),
    OnRequest(Test<Value>),
    OnNotification(Test<Value>),
    /// How each response pairs with the server's requests. Only the first breach counts.
    OnResponse(Test<Pairing>),
    /// Each answer to this method, as a response or in `inputResponses`. The empty name stands for every method.
    OnAnswer(&'static str, Test<Answer>),
    OnRoots(Test<Listing>),
    /// Each call that follows an `input_required` result. Only the first breach counts.
    OnRetry(Test<Retry>),
    OnMeta(Test<Map<String, Value>>),
    OnHttp(Test<Exchange>),
    /// Each reply of the adapter's.
    OnReturn(Test<Returned>),
    /// The server's answer to `initialize`.
    OnHandshake(fn(&Context) -> Option<Breach>),
    /// The end of each session.
    OnEnd(fn(&Context) -> Option<Breach>),
    /// Takes the schema violations at these places.
    Shape(fn(&Place) -> bool),
    /// Takes the requests that went unanswered.
    Silence(fn(&Asked) -> bool),
}

pub fn must(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(Clause { id, level: Severity::Fail, revisions, page })
}

pub fn should(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(Clause { id, level: Severity::Warn, revisions, page })
}

/// A rule that only ever gives a note.
pub fn advice(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(Clause { id, level: Severity::Note, revisions, page })
}

impl Rule {
    fn new(clause: Clause) -> Rule {
        Rule { clauses: vec![clause], says: "", since: 1, rank: Rank::Specific, any_server: false, checks: Vec::new() }
    }

    pub fn also(mut self, alias: Rule) -> Rule {
        self.clauses.extend(alias.clauses);
        self
    }

    pub fn says(self, says: &'static str) -> Rule {
        Rule { says, ..self }
    }

    pub fn check(mut self, check: Check) -> Rule {
        self.checks.push(check);
        self
    }

    pub fn for_any_server(self) -> Rule {
        Rule { any_server: true, ..self }
    }

    pub fn general(self) -> Rule {
        Rule { rank: Rank::General, ..self }
    }

    pub fn last_resort(self) -> Rule {
        Rule { rank: Rank::LastResort, ..self }
    }

    pub fn id(&self) -> &'static str {
        self.clauses[0].id
    }

    /// Its id, then its aliases.
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.clauses.iter().map(|clause| clause.id)
    }

    /// The clause that binds here, if any does. One in a transport's area binds only on that transport.
    pub fn clause(&self, revision: Revision, transport: Transport) -> Option<&Clause> {
        let other_transport = |clause: &Clause| clause.area().parse().is_ok_and(|only: Transport| only != transport);
        self.clauses
            .iter()
            .find(|clause| (self.any_server || clause.revisions.contains(revision)) && !other_transport(clause))
    }
}

impl Clause {
    pub fn area(&self) -> &'static str {
        self.id.split('/').next().unwrap_or_default()
    }

    /// Its place in `revision`, or in the nearest revision that has it.
    pub fn link(&self, revision: Revision) -> String {
        link::to(self.page, revision.clamp(self.revisions.0, self.revisions.1))
    }

    pub fn keyword(&self) -> &'static str {
        match self.level {
            Severity::Fail => "MUST",
            Severity::Warn => "SHOULD",
            Severity::Note => "note",
        }
    }
}

/// How a rule was broken.
pub struct Breach {
    pub message: String,
    /// The offending value, from the root of what the check was shown.
    pub pointer: String,
    /// It weighs no more than this, whatever the rule's level.
    pub at_most: Severity,
    /// The offending message, if it is not the one that the check was shown.
    pub about: Option<Rc<Said>>,
}

pub fn breach(message: impl Into<String>) -> Breach {
    Breach { message: message.into(), pointer: String::new(), at_most: Severity::Fail, about: None }
}

impl Breach {
    pub fn at(self, pointer: impl Into<String>) -> Breach {
        Breach { pointer: pointer.into(), ..self }
    }

    pub fn about(self, said: &Rc<Said>) -> Breach {
        Breach { about: Some(said.clone()), ..self }
    }

    pub fn warning(self) -> Breach {
        Breach { at_most: self.at_most.min(Severity::Warn), ..self }
    }

    pub fn note(self) -> Breach {
        Breach { at_most: Severity::Note, ..self }
    }
}
