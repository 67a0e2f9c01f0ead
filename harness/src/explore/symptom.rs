//! The ways in which a played conversation can be worth shrinking.

use crate::{
    case::Case,
    outcome::{Finding, Run, Severity, Verdict},
    rules::{self, check::Check},
};

/// A conversation's run, as the judge has left it.
#[derive(Clone)]
pub struct Play {
    pub run: Run,
    /// A step was missed, or the application was lost.
    went_wrong: bool,
    /// The place of the latest step that has begun.
    pub latest_step: Option<usize>,
    /// The rules that it has broken, and that its steps name.
    rules_of_steps: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Symptom {
    /// A step was missed. Which rule that breaks depends on what else the conversation has, so shrinking may change it.
    Missed,
    /// The traffic broke this rule.
    Broken(String),
    /// It ended early, and no rule was broken by that.
    Unplayed,
    /// The test itself broke.
    Error,
}

impl Play {
    pub fn new(run: Run, went_wrong: bool, latest_step: Option<usize>, case: &Case) -> Play {
        let named = case.steps.iter().filter_map(|step| rules::get(step.rule.as_deref()?));
        let rules_of_steps = named.map(|rule| rule.id().to_owned()).filter(|rule| run.breaks_rule(rule)).collect();
        Play { run, went_wrong, latest_step, rules_of_steps }
    }

    pub fn symptoms(&self) -> Vec<Symptom> {
        if self.run.verdict == Verdict::Error {
            return vec![Symptom::Error];
        }
        let mut symptoms: Vec<_> = self.breaches().map(|finding| self.symptom_of(finding)).collect();
        symptoms.extend(self.run.reason.as_ref().map(|_| Symptom::Unplayed));
        symptoms
    }

    /// The rule of the finding that is this symptom.
    pub fn rule_of(&self, symptom: &Symptom) -> Option<&str> {
        self.breaches().find(|finding| self.symptom_of(finding) == *symptom).map(|finding| finding.rule.as_str())
    }

    /// Whether its later steps were not played.
    pub fn has_ended_early(&self) -> bool {
        self.went_wrong || self.run.reason.is_some()
    }

    fn breaches(&self) -> impl Iterator<Item = &Finding> {
        self.run.findings.iter().filter(|finding| finding.verdict > Severity::Note)
    }

    fn symptom_of(&self, finding: &Finding) -> Symptom {
        let is_of_steps = |check: &Check| matches!(check, Check::ByStep | Check::ByJudge | Check::Silence(_));
        let may_be_of_step = self.rules_of_steps.contains(&finding.rule)
            || rules::get(&finding.rule).is_some_and(|rule| rule.checks.iter().any(is_of_steps));
        if self.went_wrong && may_be_of_step { Symptom::Missed } else { Symptom::Broken(finding.rule.clone()) }
    }
}
