//! What `run` does with `--snapshots`.

use std::{path::Path, rc::Rc};

use anyhow::Result;

use crate::{
    case::Case,
    engine::{Library, Results, Selection},
    outcome::{Difference, Report},
    platform,
    report::{
        baseline::Baseline,
        phrases::at_most,
        snapshot::{Comparison, Known, Store, Taken},
    },
    text::count,
};

pub struct Snapshots<'a> {
    pub directory: &'a Path,
    pub library: &'a Library,
    pub selection: &'a Selection,
    pub baseline: Option<&'a Baseline>,
}

impl Snapshots<'_> {
    pub fn update(&self, results: &mut Results) -> Result<()> {
        let is_known = |id: &str| self.has_case(id);
        let known: Known = if self.selection.is_narrowed() { None } else { Some(&is_known) };
        let changed = Store::new(self.directory).update(&self.taken(results)?, known)?;
        let notice = format!("{} written or removed in {}.", count(changed, "snapshot"), self.directory.display());
        results.report.notices.push(notice);
        Ok(())
    }

    /// Adds the mismatches and notices to the report, and gives the differences.
    pub fn compare(&self, results: &mut Results) -> Result<Vec<Difference>> {
        let store = Store::new(self.directory);
        let is_whole = !self.selection.is_narrowed();
        let is_known = |id: &str| self.has_case(id);
        let taken = self.taken(results)?;
        let comparison = store.compare(&taken)?;
        if !is_in_ci() {
            store.set_pending(&taken, if is_whole { Some(&is_known) } else { None })?;
        }
        let flaky = taken.iter().filter(|taken| taken.is_flaky).count();
        let orphans = if is_whole { store.orphans(&|id| self.has_case(id))? } else { Vec::new() };

        let report = &mut results.report;
        let name = self.directory.display();
        if !comparison.new.is_empty() {
            let cases = at_most(&comparison.new, 5).join(", ");
            let what = format!("These cases are new since the snapshots in {name} were taken");
            report.notices.push(format!("{what}: {cases}. --update settles that."));
        }
        if !orphans.is_empty() {
            let cases = at_most(&orphans, 5).join(", ");
            let what = format!("These snapshots in {name} are orphans, with no case");
            report.notices.push(format!("{what}: {cases}. Give --cases for them, or delete their files."));
        }
        if flaky > 0 {
            let runs = count(flaky, "run");
            report.notices.push(format!("The baseline's flaky entries keep {runs} out of the snapshot comparison."));
        }
        self.add_mismatches(&comparison, report);
        Ok(comparison.differences)
    }

    fn add_mismatches(&self, comparison: &Comparison, report: &mut Report) {
        let remedy = if is_in_ci() {
            "run with --update".to_owned()
        } else {
            let words = ["mcp-proctor", "accept", "--snapshots", &self.directory.to_string_lossy()];
            format!("`{}` takes the new one", platform::shell_command(words))
        };
        let differing = comparison.differing.iter().map(|path| (path, "differs"));
        let missing = comparison.missing.iter().map(|path| (path, "is missing"));
        for (index, (path, what)) in differing.chain(missing).enumerate() {
            let remedy = if index == 0 { format!("; {remedy}") } else { String::new() };
            report.mismatches.push(format!("the snapshot {} {what}{remedy}", path.display()));
        }
    }

    fn has_case(&self, id: &str) -> bool {
        self.library.ids().any(|known| known == id)
    }

    /// Finding them means reading every case, and they matter only to flaky entries and to older snapshots.
    fn probes(&self) -> Result<Vec<Rc<Case>>> {
        if !self.baseline.is_some_and(Baseline::has_flaky_entry) && !Store::new(self.directory).is_from_older_suite() {
            return Ok(Vec::new());
        }
        let mut cases = self.library.load(|_| true)?;
        cases.retain(|case| case.probe.is_some());
        Ok(cases)
    }

    fn taken<'r>(&self, results: &'r Results) -> Result<Vec<Taken<'r>>> {
        let is_named = self.selection.case_filter(self.library)?;
        let probes = self.probes()?;
        let mut taken = Vec::new();
        for (position, (run, (case, rendition))) in results.report.runs.iter().zip(&results.renditions).enumerate() {
            // A probe that went wrong is in the report even if it was not asked for.
            if !is_named(&run.case) {
                continue;
            }
            let gates = |probe: &&Rc<Case>| {
                probe.covers(run.cell()) && probe.probe.as_deref().is_some_and(|name| case.depends_on(name))
            };
            let is_flaky = |case: &Case| self.baseline.is_some_and(|baseline| baseline.is_flaky(&case.id, run.cell()));
            taken.push(Taken {
                position,
                run,
                case,
                rendition,
                is_flaky: is_flaky(case) || probes.iter().filter(gates).any(|probe| is_flaky(probe)),
                probes_since: probes.iter().filter(gates).map(|probe| probe.since).max().unwrap_or(0),
            });
        }
        Ok(taken)
    }
}

fn is_in_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !matches!(&*value.to_lowercase(), "" | "0" | "false"))
}
