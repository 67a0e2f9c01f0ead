//! The checks that bind on one revision and transport, by the moment at which they run.

use std::sync::OnceLock;

use crate::{
    conversation::ServerRequest,
    protocol::{Revision, Transport},
    rules::{
        self, Rule,
        check::{Check, Hook},
    },
};

type Checks = Vec<(&'static Rule, &'static Check)>;

#[derive(Default)]
pub struct RuleIndex([Checks; Hook::COUNT]);

impl RuleIndex {
    pub fn of(revision: Revision, transport: Transport) -> &'static RuleIndex {
        type Row = [OnceLock<RuleIndex>; Transport::ALL.len()];
        static INDEXES: [Row; Revision::ALL.len()] = [const { [const { OnceLock::new() }; _] }; _];
        INDEXES[revision as usize][transport as usize].get_or_init(|| {
            let mut index = RuleIndex::default();
            for rule in rules::all().iter().filter(|rule| rule.clause(revision, transport).is_some()) {
                for check in &rule.checks {
                    for hook in check.hooks() {
                        index.0[*hook as usize].push((rule, check));
                    }
                }
            }
            index
        })
    }

    /// In the order of [`rules::all`].
    pub fn checks(&self, hook: Hook) -> impl Iterator<Item = (&'static Rule, &'static Check)> {
        self.0[hook as usize].iter().copied()
    }

    /// The rules that demand an answer to `request`.
    pub fn silence_rules(&self, request: &ServerRequest) -> impl Iterator<Item = &'static Rule> {
        let covers = |check: &Check| matches!(check, Check::Silence(covers) if covers(request));
        self.checks(Hook::Silence).filter(move |(_, check)| covers(check)).map(|(rule, _)| rule)
    }
}
