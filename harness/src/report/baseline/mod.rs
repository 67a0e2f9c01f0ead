//! Baselines: the findings that a project knows about, each with a reason.

mod file;
mod scope;
#[cfg(test)]
mod tests;
mod update;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::file::Ids;
use self::scope::{AnyOf, CaseGlob, RevisionRange, TransportName};
use crate::{
    outcome::{Cell, Finding, Report, Run, Severity, Verdict, area},
    rules,
};

/// The version of the baseline file.
const FORMAT: u32 = 1;

/// The case of the probe that all others build on.
const CONNECT: &str = "lifecycle/connect";

/// Known findings, which do not fail the command.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Baseline {
    /// The version of this format.
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
    #[serde(deserialize_with = "file::list_or_nothing")]
    known: Vec<Entry>,
}

/// Excuses the warnings and failures of one rule, in every run unless narrowed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// The rule's id, or one of its aliases.
    rule: String,
    /// Only these cases, such as `roots/*`.
    #[serde(default, skip_serializing_if = "AnyOf::is_open")]
    case: AnyOf<CaseGlob>,
    /// Only these revisions, each written `A`, `A..B`, `A..` or `..B`.
    #[serde(default, skip_serializing_if = "AnyOf::is_open")]
    revision: AnyOf<RevisionRange>,
    /// Only these transports: `stdio`, `http` or `sse`.
    #[serde(default, skip_serializing_if = "AnyOf::is_open")]
    transport: AnyOf<TransportName>,
    /// The finding comes and goes. The entry is never stale, and the runs that it covers, or that build on a probe that
    /// it covers, are not compared with their snapshots.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    flaky: bool,
    /// Why the finding is tolerated. Reports show it, and an update keeps it.
    reason: String,
    /// The report at hand cannot show that the finding is gone.
    #[serde(skip)]
    is_untested: bool,
}

/// A run that the command did not perform.
pub struct LeftOut {
    pub case: String,
    pub cell: Cell,
    pub cause: Cause,
    /// The rules that the case's steps name.
    pub named_rules: Vec<String>,
}

/// Why a run was left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// By `--case`, `--revision` or `--transport`.
    Narrowed,
    /// For the lack of `--slow`.
    Slow,
    /// By `--skip`, or because its probe did not pass.
    Skipped,
}

impl Default for Baseline {
    fn default() -> Self {
        Baseline { format: FORMAT, known: Vec::new() }
    }
}

impl Baseline {
    /// Marks the known findings as excused, and adds a mismatch for each stale entry.
    pub fn apply(&self, report: &mut Report, left_out: &[LeftOut]) {
        for run in report.runs.iter_mut().filter(|run| run.verdict != Verdict::Error) {
            let cell = run.cell();
            for finding in &mut run.findings {
                let entry = self.known.iter().find(|entry| entry.is_about(finding) && entry.covers(&run.case, cell));
                finding.excused = entry.map(|entry| entry.reason.trim().to_owned());
            }
        }
        for entry in &self.known {
            if entry.is_stale(report, left_out) {
                let advice = "remove it, run with --update-baseline, or give it `flaky: true` if it comes and goes";
                report.mismatches.push(format!("stale baseline entry: {entry} is no longer found; {advice}"));
            }
        }
        if never_connects(report) {
            let cause =
                format!("the client got through {CONNECT} on no revision or transport, which no baseline excuses");
            report.mismatches.push(cause);
        }
    }

    /// The baseline as it holds for traffic in which the client chose what to do. There an entry is stale only if its rule
    /// was seen to be kept, and never in what may be a trial connection.
    pub fn for_recording(&self, report: &Report, may_be_trial: bool) -> Baseline {
        let mut baseline = self.clone();
        for entry in &mut baseline.known {
            let shows_it_kept =
                |run: &Run| entry.covers(&run.case, run.cell()) && run.kept.iter().any(|rule| *rule == entry.rule);
            entry.is_untested = may_be_trial || !report.runs.iter().any(shows_it_kept);
        }
        baseline
    }

    pub fn has_flaky_entry(&self) -> bool {
        self.known.iter().any(|entry| entry.flaky)
    }

    /// Whether a flaky entry covers this run.
    pub fn is_flaky(&self, case: &str, cell: Cell) -> bool {
        self.known.iter().any(|entry| entry.flaky && entry.covers(case, cell))
    }
}

/// Whether the `connect` probe failed wherever the client was tried. A finding in it after which the other cases were
/// still played does not count, since then the client works.
fn never_connects(report: &Report) -> bool {
    let tried = || report.runs.iter().filter(|run| run.verdict != Verdict::NotApplicable);
    let has_failed = |probe: &&Run| {
        let mut others = tried().filter(|run| run.case != CONNECT && run.cell() == probe.cell());
        let is_all_there_is = probe.verdict == Verdict::Fail && !others.any(|run| run.verdict.is_judged());
        is_all_there_is || report.skipped_after(probe).next().is_some()
    };
    let failed: Vec<_> = tried().filter(|run| run.case == CONNECT).filter(has_failed).map(Run::cell).collect();
    !failed.is_empty() && tried().all(|run| failed.contains(&run.cell()))
}

impl Entry {
    fn is_about(&self, finding: &Finding) -> bool {
        finding.verdict != Severity::Note && finding.rule == self.rule
    }

    fn covers(&self, case: &str, cell: Cell) -> bool {
        self.covers_cell(cell) && self.case.allows(|glob| glob.matches(case))
    }

    fn covers_cell(&self, cell: Cell) -> bool {
        self.transport.allows(|name| name.0 == cell.transport)
            && self.revision.allows(|range| range.contains(cell.revision))
    }

    /// Whether the report proves that the finding is gone: every covered run that could have shown it was played.
    fn is_stale(&self, report: &Report, left_out: &[LeftOut]) -> bool {
        if self.flaky || self.is_untested || !report.errors.is_empty() {
            return false;
        }
        let covered = || report.runs.iter().filter(|run| self.covers(&run.case, run.cell()));
        let leaves_it_open = |run: &Run| {
            let was_skipped = run.skipped_after.is_some() && self.may_be_found_in(&run.case, run.cell(), report);
            was_skipped || run.verdict == Verdict::Error || run.breaks_rule(&self.rule)
        };
        covered().any(|run| run.verdict.is_judged())
            && !covered().any(leaves_it_open)
            && !left_out.iter().any(|run| self.is_left_open_by(run, report))
    }

    fn is_left_open_by(&self, run: &LeftOut, report: &Report) -> bool {
        if !self.covers(&run.case, run.cell) || !self.binds(run.cell) {
            return false;
        }
        let case_names_rule = run.named_rules.contains(&self.rule);
        match run.cause {
            Cause::Narrowed => true,
            Cause::Skipped => case_names_rule || self.may_be_found_in(&run.case, run.cell, report),
            // Most commands leave the slow cases out, so if they counted for every entry, few could ever be stale.
            Cause::Slow => {
                case_names_rule || self.case.0.iter().any(|glob| glob.to_string().eq_ignore_ascii_case(&run.case))
            }
        }
    }

    /// Whether a run that was skipped could have shown the rule. If the entry names no case, that is told from what
    /// the case exercised where it was played, and failing that from its area.
    fn may_be_found_in(&self, case: &str, cell: Cell, report: &Report) -> bool {
        if !self.binds(cell) {
            return false;
        }
        if !self.case.is_open() {
            return true;
        }
        let played: Vec<_> = report.runs.iter().filter(|run| run.case == case && run.verdict.is_judged()).collect();
        if played.is_empty() {
            return area(case) == area(&self.rule);
        }
        played.iter().any(|run| run.kept.iter().any(|rule| *rule == self.rule) || run.breaks_rule(&self.rule))
    }

    /// A rule of a case's own binds everywhere.
    fn binds(&self, cell: Cell) -> bool {
        rules::find(&self.rule).ok().is_none_or(|rule| rule.clause(cell.revision, cell.transport).is_some())
    }
}

/// `roots/uri-is-file in roots/* on stdio at 2025-11-25`
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rule)?;
        let parts =
            [("in", self.case.to_string()), ("on", self.transport.to_string()), ("at", self.revision.to_string())];
        parts.iter().filter(|(_, list)| !list.is_empty()).try_for_each(|(word, list)| write!(f, " {word} {list}"))
    }
}
