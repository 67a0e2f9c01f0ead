//! A directory of snapshots: comparing with it, updating it, and accepting what is pending in it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::file::{self, Cells, Stored, Summary};
use crate::{
    case::Case,
    files,
    outcome::{Run, SUITE, Verdict},
};

const SUMMARY: &str = "summary";
const SUMMARY_TITLE: &str = "The verdict of every run";

pub struct Store {
    directory: PathBuf,
}

/// One run, ready to be compared.
pub struct Taken<'a> {
    pub run: &'a Run,
    pub case: &'a Case,
    pub rendition: &'a str,
}

pub struct Difference {
    pub path: PathBuf,
    /// `None` if there is no such file.
    pub stored: Option<String>,
    pub now: String,
}

#[derive(Default)]
pub struct Comparison {
    pub differences: Vec<Difference>,
    /// Cases that are newer than the snapshots.
    pub new: Vec<String>,
}

struct Comparable<'a> {
    case: &'a Case,
    runs: Vec<&'a Taken<'a>>,
    /// The suite version that `stored` was taken with.
    suite: u32,
    stored: Option<Cells>,
}

fn by_case<'a>(runs: &'a [Taken<'a>]) -> BTreeMap<&'a str, Vec<&'a Taken<'a>>> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    // A run that broke says nothing about the client, so what is stored for it stays.
    runs.iter()
        .filter(|taken| taken.run.verdict != Verdict::Error)
        .for_each(|taken| cases.entry(&*taken.case.id).or_default().push(taken));
    cases
}

/// Lays `runs` over what is stored of their case, and of its lines in the summary.
fn overlay(runs: &[&Taken], suite: u32, blocks: &mut Cells, verdicts: &mut Cells) {
    for Taken { run, rendition, .. } in runs {
        verdicts.insert(run.cell(), file::verdict_as_of(run, suite).0.to_string());
        blocks.remove(&run.cell());
        blocks.extend(file::block(run, rendition, suite).map(|block| (run.cell(), block)));
    }
}

fn remove(path: &Path) -> Result<()> {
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

    /// Whether it has a summary, stored or pending.
    pub fn exists(&self) -> bool {
        file::is_ours(&self.path(SUMMARY)) || file::is_ours(&self.pending_path(SUMMARY))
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

    /// The snapshots of cases that do not exist.
    pub fn orphans(&self, exists: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
        Ok(self.names(".snap")?.into_iter().filter(|name| !exists(name)).collect())
    }

    /// Each case of `runs` with its stored file, and without the runs that are newer than the snapshots.
    fn comparable<'a>(&self, runs: &'a [Taken<'a>], summary: &Stored<Summary>) -> Result<Vec<Comparable<'a>>> {
        let comparable = |(_, mut runs): (_, Vec<&'a Taken<'a>>)| {
            let case = runs[0].case;
            let stored = file::read_case(&self.path(&case.id))?;
            // A whole update rewrites only the files that change, but has checked all except those of slow cases.
            let checked = if case.slow { 0 } else { summary.suite };
            let suite = stored.as_ref().map_or(summary.suite, |stored| stored.suite.max(checked));
            let recorded = |cell| summary.content.get(&case.id).is_some_and(|cells| cells.contains_key(&cell));
            runs.retain(|taken| case.since <= suite && (summary.suite >= SUITE || recorded(taken.run.cell())));
            Ok(Comparable { case, runs, suite, stored: stored.map(|stored| stored.content) })
        };
        by_case(runs).into_iter().map(comparable).collect()
    }

    pub fn compare(&self, runs: &[Taken]) -> Result<Comparison> {
        let (stored_summary, mut comparison) = (self.summary()?, Comparison::default());
        let mut summary = stored_summary.content.clone();
        for Comparable { case, runs, suite, stored } in self.comparable(runs, &stored_summary)? {
            if runs.is_empty() {
                comparison.new.push(case.id.clone());
                continue;
            }
            let mut blocks = stored.clone().unwrap_or_default();
            overlay(&runs, suite, &mut blocks, summary.entry(case.id.clone()).or_default());
            let (stored, now) = (stored.as_ref().map(file::case_body), file::case_body(&blocks));
            comparison.differences.push(Difference { path: self.path(&case.id), stored, now });
        }
        let stored = self.path(SUMMARY).exists().then(|| file::summary_body(&stored_summary.content));
        comparison.differences.push(Difference { path: self.path(SUMMARY), stored, now: file::summary_body(&summary) });
        comparison.differences.retain(|file| file.stored.as_deref().unwrap_or_default() != file.now);
        Ok(comparison)
    }

    /// Saves what differs beside its snapshot, for `accept`. What is pending for other runs stays, unless `whole`.
    pub fn set_pending(&self, runs: &[Taken], whole: bool) -> Result<()> {
        if whole {
            self.names(".snap.new")?.iter().try_for_each(|name| remove(&self.pending_path(name)))?;
        }
        let settle = |name: &str, title: &str, suite, body: Option<String>| match body {
            Some(body) => file::write(&self.pending_path(name), title, suite, &body),
            None => remove(&self.pending_path(name)),
        };
        let stored_summary = self.summary()?;
        let earlier = file::read_summary(&self.pending_path(SUMMARY)).ok().flatten().filter(|_| !whole);
        let mut summary = stored_summary.content.clone();
        summary.extend(earlier.into_iter().flat_map(|pending| pending.content));
        for Comparable { case, runs, suite, stored } in self.comparable(runs, &stored_summary)? {
            if runs.is_empty() {
                continue;
            }
            let (stored, earlier) = (stored.unwrap_or_default(), file::read_case(&self.pending_path(&case.id)));
            let mut blocks = earlier.ok().flatten().map_or_else(|| stored.clone(), |pending| pending.content);
            overlay(&runs, suite, &mut blocks, summary.entry(case.id.clone()).or_default());
            settle(&case.id, &case.title, suite, (blocks != stored).then(|| file::case_body(&blocks)))?;
        }
        let body = (summary != stored_summary.content).then(|| file::summary_body(&summary));
        settle(SUMMARY, SUMMARY_TITLE, stored_summary.suite, body)
    }

    /// Writes `runs` and gives how many files changed. After a whole run, `exists` says which cases to keep.
    pub fn update(&self, runs: &[Taken], exists: Option<&dyn Fn(&str) -> bool>) -> Result<usize> {
        // An update is the way out of a file that cannot be read, as long as it is going to replace all of it.
        fn or_anew<T>(stored: Result<T>, whole: bool) -> Result<Option<T>> {
            if whole { Ok(stored.ok()) } else { stored.map(Some) }
        }
        let whole = exists.is_some();
        let stored_summary = or_anew(file::read_summary(&self.path(SUMMARY)), whole)?.flatten();
        let suite = stored_summary.as_ref().filter(|_| !whole).map_or(SUITE, |stored| stored.suite);
        let mut summary = stored_summary.as_ref().map(|stored| stored.content.clone()).unwrap_or_default();
        let mut changed = 0;
        for (id, runs) in by_case(runs) {
            let stored = or_anew(file::read_case(&self.path(id)), whole)?.flatten();
            let (case, mut blocks) =
                (runs[0].case, stored.as_ref().map(|stored| stored.content.clone()).unwrap_or_default());
            overlay(&runs, SUITE, &mut blocks, summary.entry(id.to_owned()).or_default());
            let wanted = SUITE.max(case.since);
            if blocks.is_empty() {
                changed += usize::from(stored.is_some());
                remove(&self.path(id))?;
            } else if stored.is_none_or(|stored| stored.content != blocks || stored.suite < case.since) {
                changed += 1;
                file::write(&self.path(id), &case.title, wanted, &file::case_body(&blocks))?;
            }
        }
        if let Some(exists) = exists {
            summary.retain(|case, _| exists(case));
            let orphans = self.orphans(exists)?;
            changed += orphans.len();
            orphans.iter().try_for_each(|orphan| remove(&self.path(orphan)))?;
        }
        if !summary.is_empty() && stored_summary.is_none_or(|stored| stored.content != summary || stored.suite != suite)
        {
            changed += 1;
            file::write(&self.path(SUMMARY), SUMMARY_TITLE, suite, &file::summary_body(&summary))?;
        }
        self.set_pending(runs, whole)?;
        Ok(changed)
    }

    /// The cases with something pending, each with what accepting it would change.
    pub fn pending(&self) -> Result<Vec<(String, Difference)>> {
        let (stored, now) = (self.summary()?.content, file::read_summary(&self.pending_path(SUMMARY))?);
        let now = now.map(|pending| pending.content).unwrap_or_default();
        let mut cases = self.names(".snap.new")?;
        cases.extend(now.iter().filter(|(case, cells)| stored.get(*case) != Some(cells)).map(|(case, _)| case.clone()));
        let difference = |case: String| {
            let lines = |summary: &Summary| {
                file::summary_body(&summary.get(&case).map(|cells| (case.clone(), cells.clone())).into_iter().collect())
            };
            let body =
                |path: PathBuf| anyhow::Ok(file::read_case(&path)?.map(|stored| file::case_body(&stored.content)));
            let difference = match body(self.pending_path(&case))? {
                Some(pending) => Difference { path: self.path(&case), stored: body(self.path(&case))?, now: pending },
                None => Difference { path: self.path(SUMMARY), stored: Some(lines(&stored)), now: lines(&now) },
            };
            Ok((case, difference))
        };
        cases.into_iter().map(difference).collect()
    }

    /// Promotes a case's pending file, and its lines of the pending summary.
    pub fn accept(&self, case: &str) -> Result<()> {
        let (pending, path) = (self.pending_path(case), self.path(case));
        match file::read_case(&pending)? {
            Some(stored) if stored.content.is_empty() => remove(&path).and_then(|()| remove(&pending))?,
            Some(_) => {
                std::fs::rename(&pending, &path).with_context(|| format!("cannot replace {}", path.display()))?
            }
            None => {}
        }
        let Some(pending) = file::read_summary(&self.pending_path(SUMMARY))? else { return Ok(()) };
        let mut summary = self.summary()?;
        summary.content.extend(pending.content.get(case).map(|cells| (case.to_owned(), cells.clone())));
        file::write(&self.path(SUMMARY), SUMMARY_TITLE, summary.suite, &file::summary_body(&summary.content))?;
        if summary.content == pending.content { remove(&self.pending_path(SUMMARY)) } else { Ok(()) }
    }
}

impl Difference {
    /// The changed lines with one line around them, as `diff -u` shows them.
    pub fn unified(&self) -> String {
        let diff = similar::TextDiff::from_lines(self.stored.as_deref().unwrap_or_default(), &self.now);
        diff.unified_diff().context_radius(1).to_string()
    }
}
