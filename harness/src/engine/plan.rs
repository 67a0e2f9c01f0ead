//! Which runs there are, and in which order they can go.

use std::rc::Rc;

use anyhow::{Result, anyhow, bail};
use globset::{GlobBuilder, GlobMatcher};

use super::Library;
use crate::{
    case::Case,
    outcome::Cell,
    protocol::{Revision, Transport},
    text,
};

/// The part of the matrix that the user asked for. An empty list means all.
#[derive(Clone, Default)]
pub struct Selection {
    pub cases: Vec<String>,
    pub revisions: Vec<Revision>,
    pub transports: Vec<Transport>,
    pub slow: bool,
    /// Runs must be skipped exactly as they are in the whole matrix, since they are compared with its snapshots.
    pub every_probe: bool,
}

#[derive(Clone)]
pub struct Job {
    pub case: Rc<Case>,
    pub cell: Cell,
    /// A probe that was not asked for is reported only if it goes wrong.
    pub selected: bool,
}

pub fn case_glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).case_insensitive(true).build();
    Ok(glob.map_err(|error| anyhow!("--case {pattern}: {}", error.kind()))?.compile_matcher())
}

impl Selection {
    pub fn is_narrowed(&self) -> bool {
        !(self.cases.is_empty() && self.revisions.is_empty() && self.transports.is_empty())
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        (self.revisions.is_empty() || self.revisions.contains(&cell.revision))
            && (self.transports.is_empty() || self.transports.contains(&cell.transport))
    }

    /// Tells whether `--case` names an id.
    pub fn case_filter(&self, library: &Library) -> Result<impl Fn(&str) -> bool + use<>> {
        let matcher = |pattern: &String| -> Result<GlobMatcher> {
            let matcher = case_glob(pattern)?;
            if !library.ids().any(|id| matcher.is_match(id)) {
                let is_folder = library.ids().any(|id| id.starts_with(&format!("{}/", pattern.trim_end_matches('/'))));
                let folder = format!("; did you mean '{}/*'?", pattern.trim_end_matches('/'));
                let hint = if is_folder { folder } else { text::suggestion(pattern, library.ids()) };
                bail!("no case matches `{pattern}`{hint} (`mcp-proctor list` shows them all)");
            }
            Ok(matcher)
        };
        let matchers = self.cases.iter().map(matcher).collect::<Result<Vec<_>>>()?;
        Ok(move |id: &str| matchers.is_empty() || matchers.iter().any(|matcher| matcher.is_match(id)))
    }

    /// The cases that `--case` names, slow or not.
    pub fn matching(&self, library: &Library) -> Result<Vec<Rc<Case>>> {
        library.load(self.case_filter(library)?)
    }

    /// The runs, in waves. Each probe is in an earlier wave than the cases that depend on it.
    pub fn plan(&self, library: &Library) -> Result<Vec<Vec<Job>>> {
        let mut cases = self.matching(library)?;
        if !self.slow && cases.iter().any(|case| !case.slow) {
            cases.retain(|case| !case.slow);
        }
        let jobs_of = |case: &Rc<Case>, selected| {
            let cells = Cell::all().filter(|cell| case.covers(*cell) && self.has_cell(*cell));
            cells.map(|cell| Job { case: case.clone(), cell, selected }).collect::<Vec<_>>()
        };
        let mut jobs: Vec<_> = cases.iter().flat_map(|case| jobs_of(case, true)).collect();
        if jobs.is_empty() {
            bail!("no run matches: none of the chosen cases covers the chosen revisions and transports");
        }
        // Otherwise a probe is worth adding only where it can spare more than one run.
        let least = if self.every_probe { 1 } else { 2 };
        if cases.len() >= least && !self.cases.is_empty() {
            let others = library.load(|id| cases.iter().all(|case| case.id != id))?;
            let mut probes: Vec<_> =
                others.iter().filter(|case| case.probe.is_some()).flat_map(|case| jobs_of(case, false)).collect();
            while let Some(useful) =
                probes.iter().position(|probe| jobs.iter().filter(|job| job.depends_on(probe)).count() >= least)
            {
                jobs.push(probes.remove(useful));
            }
        }
        let (mut probes, rest): (Vec<_>, Vec<_>) = jobs.into_iter().partition(|job| job.case.probe.is_some());
        let mut waves = Vec::new();
        while !probes.is_empty() {
            let is_free = |job: &Job| probes.iter().all(|probe| !job.depends_on(probe));
            let (wave, later): (Vec<_>, Vec<_>) = probes.iter().cloned().partition(is_free);
            if wave.is_empty() {
                bail!("the probe `{}` depends on itself through others", later[0].case.id);
            }
            waves.push(wave);
            probes = later;
        }
        waves.push(rest);
        Ok(waves)
    }
}

impl Job {
    pub fn depends_on(&self, probe: &Job) -> bool {
        self.cell == probe.cell && probe.case.probe.as_deref().is_some_and(|name| self.case.depends_on(name))
    }
}
