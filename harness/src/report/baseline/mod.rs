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
use crate::outcome::{Cell, Finding, Report, Run, Severity, Verdict};

/// The version of the baseline file.
const FORMAT: u32 = 1;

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
    /// Why the finding is tolerated. Reports show it, and an update keeps it.
    reason: String,
}

/// A run that the command did not perform.
pub struct LeftOut {
    pub case: String,
    pub cell: Cell,
    /// If it was left out only for being slow, the rules that its steps name.
    pub slow_rules: Option<Vec<&'static str>>,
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
                let advice = "remove it, or run with --update-baseline";
                report.mismatches.push(format!("stale baseline entry: {entry} is no longer found; {advice}"));
            }
        }
    }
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

    /// Whether the report proves that the finding is gone. Any covered run with an unknown outcome leaves that open.
    fn is_stale(&self, report: &Report, left_out: &[LeftOut]) -> bool {
        let covered = || report.runs.iter().filter(|run| self.covers(&run.case, run.cell()));
        report.errors.is_empty()
            && covered().all(|run| !is_unknown(run) && !run.findings.iter().any(|finding| self.is_about(finding)))
            && covered().any(|run| run.verdict.is_judged())
            && !left_out.iter().any(|run| self.may_be_found_in(run))
    }

    /// Most commands leave the slow cases out, so if they counted for every entry, few could ever be stale.
    fn may_be_found_in(&self, run: &LeftOut) -> bool {
        let names_it = self.case.0.iter().any(|glob| glob.to_string().eq_ignore_ascii_case(&run.case));
        self.covers(&run.case, run.cell)
            && run.slow_rules.as_ref().is_none_or(|rules| names_it || rules.contains(&self.rule.as_str()))
    }
}

fn is_unknown(run: &Run) -> bool {
    let skipped = run.reason.as_ref().is_some_and(|reason| reason.starts_with("skipped"));
    run.verdict == Verdict::Error || (run.verdict == Verdict::NotObserved && skipped)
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
