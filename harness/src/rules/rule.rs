//! What rules and their areas are made of.

use super::{
    check::Check,
    link,
    state::{Scope, State, StateKind},
};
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
    /// The only transport on which it binds, if it is about one.
    transport: Option<Transport>,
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
    /// The fake server serves a request that breaks it like any other, so a breach explains no other finding.
    pub is_incidental: bool,
    /// It binds a client that has one of its revisions, whichever revision the server turns out to speak.
    any_server: bool,
    pub checks: Vec<Check>,
    /// Its place in [`super::all`].
    pub(super) index: usize,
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

/// The rules of one part of the specification, and the state that only they need.
pub struct Area {
    pub(super) rules: Vec<Rule>,
    pub(super) states: Vec<StateKind>,
}

impl Area {
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Area {
        Area { rules: rules.into_iter().collect(), states: Vec::new() }
    }

    /// Keeps a `T` for each session, connection or client. A check reaches it with `context.state::<T>()`.
    pub fn state<T: State + Default>(mut self, scope: Scope) -> Area {
        self.states.push(StateKind::of::<T>(scope));
        self
    }

    /// All its rules bind only on this transport.
    pub fn only_on(self, transport: Transport) -> Area {
        Area { rules: self.rules.into_iter().map(|rule| rule.only_on(transport)).collect(), ..self }
    }
}

/// A set of built-in rules, one bit for each.
#[derive(Default)]
pub struct RuleSet(Vec<u64>);

impl RuleSet {
    pub fn insert(&mut self, rule: &Rule) {
        let word = rule.index / 64;
        if self.0.len() <= word {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= 1 << (rule.index % 64);
    }

    pub fn contains(&self, rule: &Rule) -> bool {
        self.0.get(rule.index / 64).is_some_and(|word| word & (1 << (rule.index % 64)) != 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Rule> {
        super::all().iter().filter(|rule| self.contains(rule))
    }
}

pub fn must(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(Clause { id, level: Severity::Fail, revisions, transport: None, page })
}

pub fn should(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(Clause { id, level: Severity::Warn, revisions, transport: None, page })
}

/// A rule that only ever gives a note.
pub fn advice(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(Clause { id, level: Severity::Note, revisions, transport: None, page })
}

impl Rule {
    fn new(clause: Clause) -> Rule {
        Rule {
            clauses: vec![clause],
            says: "",
            since: 1,
            rank: Rank::Specific,
            is_incidental: false,
            any_server: false,
            checks: Vec::new(),
            index: 0,
        }
    }

    /// Adds the clauses of `alias`, for revisions that state the same thing elsewhere or at another level.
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

    /// It is new or changed in this version of the suite.
    pub fn since(self, suite: u32) -> Rule {
        Rule { since: suite, ..self }
    }

    /// The clauses so far bind only on this transport.
    pub fn only_on(mut self, transport: Transport) -> Rule {
        for clause in &mut self.clauses {
            clause.transport = Some(transport);
        }
        self
    }

    pub fn for_any_server(self) -> Rule {
        Rule { any_server: true, ..self }
    }

    pub fn general(self) -> Rule {
        Rule { rank: Rank::General, ..self }
    }

    /// A breach of this rule explains no other finding.
    pub fn incidental(self) -> Rule {
        Rule { is_incidental: true, ..self }
    }

    /// A breach of this rule is reported only if the run has no other failure.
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

    /// The clause that binds here, if any does.
    pub fn clause(&self, revision: Revision, transport: Transport) -> Option<&Clause> {
        self.clauses.iter().find(|clause| {
            let in_revision = self.any_server || clause.revisions.contains(revision);
            in_revision && clause.transport.is_none_or(|only| only == transport)
        })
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
