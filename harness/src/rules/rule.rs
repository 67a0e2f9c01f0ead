//! The types that describe a rule: its clauses, its level and its checks.

use std::borrow::Cow;

use super::{
    check::Check,
    link,
    state::{Scope, State, StateKind},
};
use crate::{
    outcome::Severity,
    protocol::{Revision, Revisions, Transport},
};

/// How firmly something is asked of a client.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// The linked clause says MUST, MUST NOT or REQUIRED of clients, or is a type of the schema that they send.
    Must,
    /// The same, but other text of the specification casts doubt on it, so a breach only warns.
    DoubtfulMust,
    /// The linked clause says SHOULD, SHOULD NOT or RECOMMENDED of clients.
    Should,
    /// The specification has no such keyword for clients, but the harm that is named here follows in practice.
    Interoperability(&'static str),
    /// A breach gives a note, and changes no verdict.
    Advice,
}

impl Level {
    /// What breaking a clause of this level weighs.
    pub fn severity(self) -> Severity {
        match self {
            Level::Must => Severity::Fail,
            Level::DoubtfulMust | Level::Should | Level::Interoperability(_) => Severity::Warn,
            Level::Advice => Severity::Note,
        }
    }
}

/// One requirement on clients.
pub struct Clause {
    pub id: &'static str,
    pub level: Level,
    pub revisions: Revisions,
    /// The id of a broader rule, if this clause is one instance of the same sentence of the specification.
    pub instance_of: Option<&'static str>,
    /// The only transport on which it binds, if it is about one.
    transport: Option<Transport>,
    page: &'static str,
}

pub struct Rule {
    /// Requirements that say the same thing. The first names the rule, and the others are its aliases.
    pub clauses: Vec<Clause>,
    /// What a correct client does.
    pub says: Cow<'static, str>,
    /// The suite version that introduced it.
    pub since: u32,
    pub rank: Rank,
    /// A breach does not disturb the fake server, so it cannot be the cause of another finding.
    pub is_incidental: bool,
    /// It binds a client that has one of its revisions, whichever revision the server turns out to speak.
    pub any_server: bool,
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
    Rule::new(id, Level::Must, revisions, page)
}

/// A MUST that only warns. `docs/verdicts.md` gives the reason for each.
pub fn doubtful_must(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(id, Level::DoubtfulMust, revisions, page)
}

/// A rule without which a client cannot work with a plain, correct server. It rests on the sentence that every
/// implementation MUST support the base protocol.
pub fn base_protocol(id: &'static str, revisions: Revisions) -> Rule {
    must(id, revisions, "basic/index").instance_of(super::BASE_PROTOCOL)
}

pub fn should(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(id, Level::Should, revisions, page)
}

/// A rule that warns although no MUST or SHOULD stands behind it. `harm` is a sentence on what breaks in practice.
pub fn interoperability(id: &'static str, revisions: Revisions, page: &'static str, harm: &'static str) -> Rule {
    Rule::new(id, Level::Interoperability(harm), revisions, page)
}

/// A rule that only ever gives a note.
pub fn advice(id: &'static str, revisions: Revisions, page: &'static str) -> Rule {
    Rule::new(id, Level::Advice, revisions, page)
}

impl Rule {
    fn new(id: &'static str, level: Level, revisions: Revisions, page: &'static str) -> Rule {
        Rule {
            clauses: vec![Clause { id, level, revisions, instance_of: None, transport: None, page }],
            says: "".into(),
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
        Rule { says: says.into(), ..self }
    }

    /// Its text ends by saying that the extension with this name may still change.
    pub fn of_beta_extension(self, name: &str) -> Rule {
        Rule { says: format!("{} The {name} extension is still in beta.", self.says).into(), ..self }
    }

    pub fn check(mut self, check: Check) -> Rule {
        self.checks.push(check);
        self
    }

    /// It is new or changed in this version of the suite. The latest version that is named counts.
    pub fn since(self, suite: u32) -> Rule {
        Rule { since: self.since.max(suite), ..self }
    }

    /// The clauses so far are instances of what the rule `broader` requires, so the coverage does not count them.
    pub fn instance_of(mut self, broader: &'static str) -> Rule {
        for clause in &mut self.clauses {
            clause.instance_of = Some(broader);
        }
        self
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

    /// Whether the specification states it as a requirement of its own.
    pub fn is_requirement(&self) -> bool {
        match self.level {
            Level::Must | Level::DoubtfulMust | Level::Should => self.instance_of.is_none(),
            Level::Interoperability(_) | Level::Advice => false,
        }
    }

    /// What breaks in practice, if it is of the interoperability class.
    pub fn harm(&self) -> Option<&'static str> {
        match self.level {
            Level::Interoperability(harm) => Some(harm),
            Level::Must | Level::DoubtfulMust | Level::Should | Level::Advice => None,
        }
    }

    pub fn keyword(&self) -> &'static str {
        match self.level {
            Level::Must => "MUST",
            Level::DoubtfulMust => "MUST (only warns)",
            Level::Should => "SHOULD",
            Level::Interoperability(_) => "interoperability",
            Level::Advice => "note",
        }
    }
}
