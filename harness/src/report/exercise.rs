//! The rules that a result says nothing about, because their situation never arose.

use std::collections::{BTreeSet, HashSet};

use crate::{
    outcome::{Report, Run},
    protocol::Cell,
    rules::{
        Rule, {self},
    },
};

pub struct Unexercised {
    /// Neither kept nor broken in any run.
    pub rules: Vec<&'static Rule>,
    /// How many rules bind on a revision and transport where something was judged.
    binding: usize,
}

impl Unexercised {
    /// `None` if there is no such rule, or if the result does not say which rules were kept.
    pub fn of(report: &Report) -> Option<Unexercised> {
        let mut exercised: HashSet<&str> = report.runs.iter().flat_map(|run| &run.kept).map(AsRef::as_ref).collect();
        if exercised.is_empty() {
            return None;
        }
        exercised.extend(report.runs.iter().flat_map(|run| &run.findings).map(|finding| finding.rule.as_str()));
        let cells: BTreeSet<Cell> = report.runs.iter().filter(|run| run.verdict.is_judged()).map(Run::cell).collect();
        let binds = |rule: &Rule| cells.iter().any(|cell| rule.clause(cell.revision, cell.transport).is_some());
        let mut rules: Vec<_> = rules::all().iter().filter(|rule| rule.since <= report.suite && binds(rule)).collect();
        let binding = rules.len();
        rules.retain(|rule| !exercised.contains(rule.id()));
        rules.sort_by_key(|rule| rule.id());
        if rules.is_empty() { None } else { Some(Unexercised { rules, binding }) }
    }

    /// `12 of the 180 rules for these revisions and transports`
    pub fn share(&self) -> String {
        format!("{} of the {} rules for these revisions and transports", self.rules.len(), self.binding)
    }
}
