//! Baselines: the findings that a project knows about, each with a reason.

mod edit;
mod file;
mod scope;
#[cfg(test)]
mod tests;
mod update;

use std::{collections::BTreeSet, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::file::Ids;
use self::scope::{AnyOf, CaseGlob, RevisionRange, TransportName};
use crate::{
    explore::Known,
    outcome::{Finding, Report, Run, Severity, Verdict, area},
    protocol::Cell,
    rules,
};

/// The version of the baseline file.
const FORMAT: u32 = 1;

/// The case of the probe that all others build on.
const CONNECT: &str = "lifecycle/connect";

const ON_SOME_REVISIONS: &str = "remove it, or give it the `revision` on which the finding remains";

/// Known findings, which do not fail the command.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Baseline {
    /// The version of this format.
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
    #[serde(deserialize_with = "file::list_or_nothing")]
    known: Vec<Entry>,
    /// The text of its file, which an update edits.
    #[serde(skip)]
    source: String,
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
    /// Only the findings of `explore` whose conversation needs all of these, as its reports name them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    needs: Option<Vec<String>>,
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
    #[serde(skip)]
    tested: Tested,
    /// Its place among the entries of the file, from 0. `None` if an update has added it.
    #[serde(skip)]
    position: Option<usize>,
}

/// How much of an entry the report at hand can judge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tested {
    #[default]
    Wholly,
    /// It names no revision, and a recording has only some. It may be stale, but an update cannot know that.
    OnSomeRevisions,
    Not,
}

/// A run that the command did not perform.
pub struct LeftOut {
    pub case: String,
    pub cell: Cell,
    pub cause: Cause,
    /// The rules that the case's steps name.
    pub named_rules: Vec<String>,
}

impl LeftOut {
    /// The report's cases on the revisions and transports that the recorded traffic does not have.
    pub fn of_recording(report: &Report) -> Vec<LeftOut> {
        let cases: BTreeSet<_> = report.runs.iter().map(|run| &run.case).collect();
        let absent = Cell::all().filter(|cell| report.runs.iter().all(|run| run.cell() != *cell));
        let left_out =
            |case: &String, cell| LeftOut { case: case.clone(), cell, cause: Cause::Absent, named_rules: Vec::new() };
        absent.flat_map(|cell| cases.iter().map(move |case| left_out(case, cell))).collect()
    }
}

/// Why a run was left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// By `--case`, `--revision` or `--transport`.
    Narrowed,
    /// The recorded traffic is on other revisions or transports.
    Absent,
    /// For the lack of `--slow`.
    Slow,
    /// By `--skip`, or because its probe did not pass.
    Skipped,
}

impl Default for Baseline {
    fn default() -> Self {
        Baseline { format: FORMAT, known: Vec::new(), source: String::new() }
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
                let advice = match entry.tested {
                    Tested::OnSomeRevisions => ON_SOME_REVISIONS,
                    _ => "remove it, run with --update-baseline, or give it `flaky: true` if it comes and goes",
                };
                report.mismatches.push(format!("stale baseline entry: {entry} is no longer found; {advice}"));
            }
        }
        let findings = || report.runs.iter().flat_map(|run| &run.findings);
        let is_whole = report.explored.as_ref().is_some_and(|explored| explored.is_whole) && report.errors.is_empty();
        for entry in self.known.iter().filter(|entry| is_whole && entry.needs.is_some() && !entry.flaky) {
            if !findings().any(|finding| entry.is_about(finding)) {
                report
                    .notices
                    .push(format!("The baseline has {entry}, which was not found; remove it if it is mended."));
            }
        }
        if never_connects(report) {
            let cause =
                format!("the client got through {CONNECT} on no revision or transport, which no baseline excuses");
            report.mismatches.push(cause);
        }
    }

    /// [`Baseline::apply`], where an entry that the update had to keep gets a notice and does not fail the command.
    pub fn apply_after_update(mut self, report: &mut Report, left_out: &[LeftOut]) {
        for entry in self.known.iter_mut().filter(|entry| entry.tested == Tested::OnSomeRevisions) {
            if entry.is_stale(report, left_out) {
                let notice =
                    format!("The baseline keeps {entry}, which this traffic does not break; {ON_SOME_REVISIONS}.");
                report.notices.push(notice);
            }
            entry.tested = Tested::Not;
        }
        self.apply(report, left_out);
    }

    /// The baseline as it holds for traffic in which the client chose what to do. There an entry is stale only if its rule
    /// was seen to be kept on all that the entry names, and never in what may be a trial connection.
    pub fn for_recording(&self, report: &Report, may_be_trial: bool) -> Baseline {
        let mut baseline = self.clone();
        for entry in &mut baseline.known {
            let shows_it_kept =
                |run: &&Run| entry.covers(&run.case, run.cell()) && run.kept.iter().any(|rule| *rule == entry.rule);
            let kept: Vec<_> = report.runs.iter().filter(shows_it_kept).collect();
            entry.tested = if may_be_trial || !entry.is_all_named_among(&kept) {
                Tested::Not
            } else if entry.has_every_revision_among(&kept) {
                Tested::Wholly
            } else if entry.revision.is_open() {
                Tested::OnSomeRevisions
            } else {
                Tested::Not
            };
        }
        baseline
    }

    /// The entries for faults that `explore` has found.
    pub fn explored_faults(&self) -> Vec<Known> {
        let known = |entry: &Entry| Some(Known { rule: entry.rule.clone(), needs: entry.needs.clone()? });
        self.known.iter().filter_map(known).collect()
    }

    pub fn has_flaky_entry(&self) -> bool {
        self.known.iter().any(|entry| entry.flaky && entry.needs.is_none())
    }

    /// Whether a flaky entry covers this run.
    pub fn is_flaky(&self, case: &str, cell: Cell) -> bool {
        self.known.iter().any(|entry| entry.flaky && entry.needs.is_none() && entry.covers(case, cell))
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
        let has_needs = |wanted: &Vec<String>| finding.needs.as_ref().is_some_and(|needs| needs.include(wanted));
        finding.verdict != Severity::Note && finding.rule == self.rule && self.needs.iter().all(has_needs)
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
        // An exploration may miss what another has found, and plays none of the cases.
        if self.needs.is_some() || report.explored.is_some() {
            return false;
        }
        if self.flaky || self.tested == Tested::Not || !report.errors.is_empty() {
            return false;
        }
        let covered = || report.runs.iter().filter(|run| self.covers(&run.case, run.cell()));
        let leaves_it_open = |run: &Run| {
            let was_skipped = run.skipped_after.is_some() && self.may_be_found_in(&run.case, run.cell(), report);
            was_skipped || run.verdict == Verdict::Error || run.breaks_rule(&self.rule)
        };
        let (judged, unjudged): (Vec<_>, Vec<_>) = covered().partition(|run| run.verdict.is_judged());
        // With `--without roots`, say, other cases are judged, but none that could show a rule about roots.
        let was_out_of_reach = !judged.iter().any(|run| run.kept.iter().any(|rule| *rule == self.rule))
            && unjudged.iter().any(|run| {
                judged.iter().all(|other| other.case != run.case) && self.may_be_found_in(&run.case, run.cell(), report)
            });
        self.is_all_named_among(&judged)
            && !was_out_of_reach
            && !covered().any(leaves_it_open)
            && !left_out.iter().any(|run| self.is_left_open_by(run, report))
    }

    /// Whether there are `runs`, and each case, revision and transport that the entry lists has one of them.
    fn is_all_named_among(&self, runs: &[&Run]) -> bool {
        !runs.is_empty()
            && self.case.0.iter().all(|glob| runs.iter().any(|run| glob.matches(&run.case)))
            && self.revision.0.iter().all(|range| runs.iter().any(|run| range.contains(run.revision)))
            && self.transport.0.iter().all(|name| runs.iter().any(|run| run.transport == name.0))
    }

    /// Whether `runs` have every revision on which the entry excuses something.
    fn has_every_revision_among(&self, runs: &[&Run]) -> bool {
        let mut cells = Cell::all().filter(|cell| self.covers_cell(*cell) && self.binds(*cell));
        cells.all(|cell| runs.iter().any(|run| run.revision == cell.revision))
    }

    fn is_left_open_by(&self, run: &LeftOut, report: &Report) -> bool {
        if !self.covers(&run.case, run.cell) || !self.binds(run.cell) {
            return false;
        }
        let case_names_rule = run.named_rules.contains(&self.rule);
        match run.cause {
            Cause::Narrowed => true,
            // `for_recording` has weighed these.
            Cause::Absent => false,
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
        rules::get(&self.rule).is_none_or(|rule| rule.clause(cell.revision, cell.transport).is_some())
    }
}

/// `roots/uri-is-file in roots/* on stdio at 2025-11-25`
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rule)?;
        if let Some(needs) = &self.needs {
            write!(f, " with [{}]", needs.join(", "))?;
        }
        let parts =
            [("in", self.case.to_string()), ("on", self.transport.to_string()), ("at", self.revision.to_string())];
        parts.iter().filter(|(_, list)| !list.is_empty()).try_for_each(|(word, list)| write!(f, " {word} {list}"))
    }
}
