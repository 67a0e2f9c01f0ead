//! A directory of snapshots: comparing with it, updating it, and accepting what is pending in it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{
    block::{block, is_newer, says_the_same, verdict_as_of},
    difference::{Differences, Kind, diff},
    file::{self, Cells, Stored, Summary, with_inherited},
};
use crate::{
    case::Case,
    files,
    outcome::{Difference, Run, SUITE, Verdict},
    report::lock::Lock,
};

const SUMMARY: &str = "summary";
const SUMMARY_TITLE: &str = "The verdict of every run";

/// After a whole run, tells whether the run knew a case. `None` after a narrowed run.
pub type Known<'a> = Option<&'a dyn Fn(&str) -> bool>;

pub struct Store {
    directory: PathBuf,
}

/// One run, ready to be compared.
pub struct Taken<'a> {
    /// Its position in the report.
    pub position: usize,
    pub run: &'a Run,
    pub case: &'a Case,
    pub rendition: &'a str,
    /// The baseline says that it varies, or that a probe which it builds on does.
    pub is_flaky: bool,
    /// The suite version of the newest probe that it builds on.
    pub probes_since: u32,
}

#[derive(Default)]
pub struct Comparison {
    pub differences: Vec<Difference>,
    pub differing: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
    /// Cases that are newer than the snapshots.
    pub new: Vec<String>,
}

/// What accepting a case would change.
pub struct Pending {
    pub case: String,
    pub path: PathBuf,
    pub diff: String,
}

/// What the directory holds of one case.
struct Record {
    /// The blocks that the file's headings name. `None` if there is no file.
    named: Option<Cells>,
    /// The case's lines of the summary.
    verdicts: Cells,
    /// The suite version whose rules it reflects.
    suite: u32,
    /// The case was added or changed after it was taken.
    is_outdated: bool,
}

impl Record {
    fn new(case: &Case, file: Option<Stored<Cells>>, summary: &Stored<Summary>) -> Record {
        let taken_with = file.as_ref().map_or(summary.suite, |file| file.suite);
        // A whole update rewrites only the files that change, but has checked all except those of slow cases.
        let checked_with = if case.slow { 0 } else { summary.suite };
        Record {
            named: file.map(|file| file.content),
            verdicts: summary.content.get(&case.id).cloned().unwrap_or_default(),
            suite: taken_with.max(checked_with),
            is_outdated: case.since > taken_with,
        }
    }

    /// The blocks that the file stands for, once the summary has `verdicts`.
    fn blocks(&self, verdicts: &Cells) -> Cells {
        self.named.as_ref().map(|named| with_inherited(named, verdicts)).unwrap_or_default()
    }

    /// Whether a newer probe or rule, and not the client, may be why the run is played or judged where it was not.
    fn predates(&self, taken: &Taken) -> bool {
        let cell = taken.run.cell();
        let was_judged = self.verdicts.get(&cell).is_some_and(|verdict| file::is_judged(verdict));
        let has_newer_finding = taken.run.findings.iter().any(|finding| is_newer(finding, self.suite));
        let has_newer_probe = taken.probes_since > self.suite.max(1);
        let was_skipped = self.verdicts.get(&cell) == Some(&Verdict::NotObserved.to_string())
            && !self.named.as_ref().is_some_and(|named| named.contains_key(&cell));
        (has_newer_finding && !was_judged) || (has_newer_probe && (was_skipped || taken.run.skipped_after.is_some()))
    }
}

fn by_case<'a>(runs: &'a [Taken<'a>]) -> impl Iterator<Item = (&'a Case, Vec<&'a Taken<'a>>)> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    // A run that broke says nothing about the client, so what is stored for it stays.
    for taken in runs.iter().filter(|taken| taken.run.verdict != Verdict::Error) {
        cases.entry(&taken.case.id).or_default().push(taken);
    }
    cases.into_values().map(|runs| (runs[0].case, runs))
}

fn overlay_verdicts(runs: &[&Taken], suite: u32, verdicts: &mut Cells) {
    for Taken { run, .. } in runs {
        verdicts.insert(run.cell(), verdict_as_of(run, suite).to_string());
    }
}

/// `blocks`, with those of `runs` in place of the ones that say something else.
fn overlaid(runs: &[&Taken], suite: u32, mut blocks: Cells) -> Cells {
    for Taken { run, rendition, .. } in runs {
        let Some(now) = block(run, rendition, suite) else {
            blocks.remove(&run.cell());
            continue;
        };
        if !blocks.get(&run.cell()).is_some_and(|stored| says_the_same(stored, &now, run)) {
            blocks.insert(run.cell(), now);
        }
    }
    blocks
}

/// A verdict as a difference shows it.
fn verdict_line(verdict: &str, skipped_after: Option<&String>) -> String {
    match skipped_after {
        Some(probe) => format!("verdict  {verdict} (skipped, since {probe} did not pass)\n"),
        None => format!("verdict  {verdict}\n"),
    }
}

fn remove(path: &Path) -> Result<()> {
    file::check_replaceable(path)?;
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(error).context(format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}

impl Store {
    pub fn new(directory: &Path) -> Store {
        Store { directory: directory.to_owned() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.join(format!("{name}.snap"))
    }

    fn pending_path(&self, name: &str) -> PathBuf {
        self.directory.join(format!("{name}.snap.new"))
    }

    fn summary(&self) -> Result<Stored<Summary>> {
        Ok(file::read_summary(&self.path(SUMMARY))?.unwrap_or(Stored { suite: SUITE, content: Summary::new() }))
    }

    pub fn is_from_older_suite(&self) -> bool {
        self.summary().is_ok_and(|summary| summary.suite < SUITE)
    }

    /// Whether it has a summary, stored or pending.
    pub fn exists(&self) -> bool {
        file::is_summary(&self.path(SUMMARY)) || file::is_summary(&self.pending_path(SUMMARY))
    }

    /// Fails if another tool's file stands where the summary or a snapshot of one of `cases` belongs.
    pub fn check_replaceable<'a>(&self, cases: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut paths = cases.chain([SUMMARY]).flat_map(|name| [self.path(name), self.pending_path(name)]);
        paths.try_for_each(|path| file::check_replaceable(&path))
    }

    /// The cases that have a file with this ending. Other tools' snapshots are not among them.
    fn names(&self, ending: &str) -> Result<BTreeSet<String>> {
        let paths = if self.directory.exists() { files::walk(&self.directory)? } else { Vec::new() };
        let name = |path: &PathBuf| {
            let relative = path.strip_prefix(&self.directory).ok()?;
            let name = relative.to_str()?.strip_suffix(ending)?.replace('\\', "/");
            // A directory with a summary of its own belongs to another client.
            let mut folders = relative.ancestors().skip(1).filter(|folder| *folder != "");
            let is_nested = folders.any(|folder| Store::new(&self.directory.join(folder)).exists());
            (name != SUMMARY && !is_nested && file::is_ours(path)).then_some(name)
        };
        Ok(paths.iter().filter_map(name).collect())
    }

    /// The snapshots of cases that this run does not know.
    pub fn orphans(&self, exists: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
        Ok(self.names(".snap")?.into_iter().filter(|name| !exists(name)).collect())
    }

    /// Calls `visit` for each case of `runs`, with its record and those of its runs that can be compared with that.
    /// Gives the cases that are newer than the snapshots.
    fn for_each_comparable(
        &self,
        runs: &[Taken],
        summary: &Stored<Summary>,
        mut visit: impl FnMut(&Case, &Record, &[&Taken]) -> Result<()>,
    ) -> Result<Vec<String>> {
        let mut new = Vec::new();
        for (case, mut runs) in by_case(runs) {
            let record = Record::new(case, file::read_case(&self.path(&case.id))?, summary);
            if summary.suite < SUITE {
                // Since then, a case may have come to cover more revisions or transports.
                runs.retain(|taken| record.verdicts.contains_key(&taken.run.cell()));
            }
            if record.is_outdated || runs.is_empty() {
                new.push(case.id.clone());
                continue;
            }
            runs.retain(|taken| !taken.is_flaky && !record.predates(taken));
            if !runs.is_empty() {
                visit(case, &record, &runs)?;
            }
        }
        Ok(new)
    }

    pub fn compare(&self, runs: &[Taken]) -> Result<Comparison> {
        let _lock = Lock::on(&self.directory);
        let summary_path = self.path(SUMMARY);
        let mut differences = Differences::default();
        let mut paths = Vec::new();
        let mut summary_differs = false;
        let new = self.for_each_comparable(runs, &self.summary()?, |case, record, runs| {
            let path = self.path(&case.id);
            let mut verdicts = record.verdicts.clone();
            overlay_verdicts(runs, record.suite, &mut verdicts);
            let stored = record.blocks(&verdicts);
            let now = overlaid(runs, record.suite, stored.clone());
            for Taken { run, position, .. } in runs {
                let cell = run.cell();
                match (stored.get(&cell), now.get(&cell), record.verdicts.get(&cell)) {
                    (Some(stored), Some(now), _) if stored != now => {
                        differences.add(Kind::Behaviour, *position, &path, stored, now);
                    }
                    (_, _, Some(verdict)) if *verdict != verdicts[&cell] => {
                        let now = verdict_line(&verdicts[&cell], run.skipped_after.as_ref());
                        differences.add(Kind::Verdict, *position, &summary_path, &verdict_line(verdict, None), &now);
                    }
                    // The verdict is the same, but only one of the two was played.
                    (Some(stored), None, Some(verdict)) => {
                        let now = verdict_line(verdict, run.skipped_after.as_ref());
                        differences.add(Kind::Verdict, *position, &path, stored, &now);
                    }
                    (None, Some(now), Some(verdict)) if record.named.is_some() => {
                        differences.add(Kind::Verdict, *position, &path, &verdict_line(verdict, None), now);
                    }
                    _ => {}
                }
            }
            summary_differs |= verdicts != record.verdicts;
            if stored != now {
                paths.push(path);
            }
            Ok(())
        })?;
        if summary_differs {
            paths.push(summary_path);
        }
        let (differing, missing) = paths.into_iter().partition(|path| path.exists());
        Ok(Comparison { differences: differences.into_sorted(), differing, missing, new })
    }

    /// Locks the directory for writing, and makes it if need be.
    fn lock(&self) -> Result<Lock> {
        let cannot_make = || format!("cannot make {}", self.directory.display());
        std::fs::create_dir_all(&self.directory).with_context(cannot_make)?;
        Ok(Lock::on(&self.directory))
    }

    /// Saves what differs beside its snapshot, for `accept`. What is pending for other runs stays, except that a whole
    /// run starts afresh for the cases that it knows.
    pub fn set_pending(&self, runs: &[Taken], known: Known) -> Result<()> {
        let _lock = self.lock()?;
        self.write_pending(runs, known)
    }

    fn write_pending(&self, runs: &[Taken], known: Known) -> Result<()> {
        let starts_afresh = |case: &str| known.is_some_and(|is_known| is_known(case));
        for name in self.names(".snap.new")?.iter().filter(|name| starts_afresh(name)) {
            remove(&self.pending_path(name))?;
        }
        let stored_summary = self.summary()?;
        let mut summary = stored_summary.content.clone();
        // A pending file that cannot be read is simply replaced.
        if let Ok(Some(earlier)) = file::read_summary(&self.pending_path(SUMMARY)) {
            summary.extend(earlier.content.into_iter().filter(|(case, _)| !starts_afresh(case)));
        }
        self.for_each_comparable(runs, &stored_summary, |case, record, runs| {
            let path = self.pending_path(&case.id);
            let verdicts = summary.entry(case.id.clone()).or_default();
            overlay_verdicts(runs, record.suite, verdicts);
            let stored = record.blocks(verdicts);
            let earlier = match file::read_case(&path) {
                Ok(Some(pending)) => with_inherited(&pending.content, verdicts),
                _ => stored.clone(),
            };
            let now = overlaid(runs, record.suite, earlier);
            if now == stored {
                return remove(&path);
            }
            file::write(&path, &case.title, record.suite, &file::case_body(&now))
        })?;
        if summary == stored_summary.content {
            return remove(&self.pending_path(SUMMARY));
        }
        file::write(&self.pending_path(SUMMARY), SUMMARY_TITLE, stored_summary.suite, &file::summary_body(&summary))
    }

    /// Writes `runs` and gives how many files changed. The snapshots of other cases stay.
    pub fn update(&self, runs: &[Taken], known: Known) -> Result<usize> {
        let _lock = self.lock()?;
        let whole = known.is_some();
        let stored = unless_replaced(file::read_summary(&self.path(SUMMARY)), whole)?;
        let stored = stored.unwrap_or(Stored { suite: SUITE, content: Summary::new() });
        let mut summary = stored.content.clone();
        let mut changed = 0;
        for (case, runs) in by_case(runs) {
            let file = unless_replaced(file::read_case(&self.path(&case.id)), whole)?;
            let verdicts = summary.entry(case.id.clone()).or_default();
            changed += usize::from(self.update_case(case, runs, Record::new(case, file, &stored), verdicts)?);
        }
        if let Some(is_known) = known {
            // A judged case always has a file, so if that is gone, the user has removed the case.
            let was_removed = |case: &str, verdicts: &Cells| {
                !self.path(case).exists() && verdicts.values().any(|verdict| file::is_judged(verdict))
            };
            summary.retain(|case, verdicts| is_known(case) || !was_removed(case, verdicts));
        }
        // A project may always narrow its runs in the same way.
        let cells_replaced = by_case(runs).map(|(_, runs)| runs.len()).sum::<usize>();
        let replaces_all = cells_replaced == summary.values().map(Cells::len).sum::<usize>();
        let suite = if whole || replaces_all { SUITE } else { stored.suite };
        if !summary.is_empty() && (summary != stored.content || suite != stored.suite) {
            file::write(&self.path(SUMMARY), SUMMARY_TITLE, suite, &file::summary_body(&summary))?;
            changed += 1;
        }
        self.write_pending(runs, known)?;
        Ok(changed)
    }

    /// Gives whether the case's file changed.
    fn update_case(&self, case: &Case, mut runs: Vec<&Taken>, record: Record, verdicts: &mut Cells) -> Result<bool> {
        let path = self.path(&case.id);
        if record.is_outdated {
            verdicts.clear();
        }
        // One file reflects one version of the rules, so it moves to the current one only when all of it is replaced.
        let replaces_all = verdicts.keys().all(|cell| runs.iter().any(|taken| taken.run.cell() == *cell));
        let suite = if replaces_all { SUITE.max(case.since) } else { record.suite };
        // A flaky run would change its file at every other update.
        runs.retain(|taken| !(taken.is_flaky && verdicts.contains_key(&taken.run.cell())));
        overlay_verdicts(&runs, suite, verdicts);
        let stored = if record.is_outdated { Cells::new() } else { record.blocks(verdicts) };
        let now = overlaid(&runs, suite, stored.clone());
        if now.is_empty() {
            remove(&path)?;
            return Ok(record.named.is_some());
        }
        if now == stored {
            return Ok(false);
        }
        file::write(&path, &case.title, suite, &file::case_body(&now))?;
        Ok(true)
    }

    /// The cases with something pending.
    pub fn pending(&self) -> Result<Vec<Pending>> {
        let _lock = Lock::on(&self.directory);
        let stored = self.summary()?.content;
        let now = file::read_summary(&self.pending_path(SUMMARY))?.map(|pending| pending.content).unwrap_or_default();
        let mut cases = self.names(".snap.new")?;
        cases.extend(now.iter().filter(|(case, cells)| stored.get(*case) != Some(cells)).map(|(case, _)| case.clone()));
        let mut pending = Vec::new();
        for case in cases {
            let lines = |summary: &Summary| {
                let own = summary.get(&case).map(|cells| (case.clone(), cells.clone()));
                file::summary_body(&own.into_iter().collect())
            };
            let (path, diff) = match file::read_case(&self.pending_path(&case))? {
                Some(new) => {
                    let old = file::read_case(&self.path(&case))?.map(|old| old.content).unwrap_or_default();
                    (self.path(&case), diff(&file::case_body(&old), &file::case_body(&new.content)))
                }
                None => (self.path(SUMMARY), diff(&lines(&stored), &lines(&now))),
            };
            pending.push(Pending { case, path, diff });
        }
        Ok(pending)
    }

    /// Promotes a case's pending file, and its lines of the pending summary.
    pub fn accept(&self, case: &str) -> Result<()> {
        let _lock = self.lock()?;
        let pending = self.pending_path(case);
        let path = self.path(case);
        match file::read_case(&pending)? {
            Some(stored) if stored.content.is_empty() => {
                remove(&path)?;
                remove(&pending)?;
            }
            Some(_) => {
                file::check_replaceable(&path)?;
                std::fs::rename(&pending, &path).with_context(|| format!("cannot replace {}", path.display()))?;
            }
            None => {}
        }
        let Some(pending) = file::read_summary(&self.pending_path(SUMMARY))? else { return Ok(()) };
        let mut summary = self.summary()?;
        if let Some(verdicts) = pending.content.get(case) {
            summary.content.insert(case.to_owned(), verdicts.clone());
        }
        file::write(&self.path(SUMMARY), SUMMARY_TITLE, summary.suite, &file::summary_body(&summary.content))?;
        if pending.content.iter().all(|(case, verdicts)| summary.content.get(case) == Some(verdicts)) {
            remove(&self.pending_path(SUMMARY))?;
        }
        Ok(())
    }
}

/// A whole update replaces a damaged file, such as one with a merge conflict, so it takes that as no file.
fn unless_replaced<T>(read: Result<Option<T>>, whole: bool) -> Result<Option<T>> {
    match read {
        Err(error) if whole && !error.is::<file::NewerFormat>() => Ok(None),
        read => read,
    }
}
