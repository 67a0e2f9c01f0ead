//! Which runs there are, and in which order they can go.

use std::rc::Rc;

use anyhow::{Result, anyhow, bail, ensure};
use globset::{GlobBuilder, GlobMatcher};

use super::Library;
use crate::{
    case::{Case, real::Likeness},
    protocol::{Cell, Revision, Transport, describe_cells},
    services::oauth::Provision,
    text,
};

/// The part of the matrix that the user asked for. An empty list means all.
#[derive(Clone, Default)]
pub struct Selection {
    pub cases: Vec<String>,
    /// Globs of cases to leave out, even as probes.
    pub skip: Vec<String>,
    /// Only these runs, each as a case's id and a cell.
    pub runs: Vec<(String, Cell)>,
    pub revisions: Vec<Revision>,
    pub transports: Vec<Transport>,
    /// Only the revisions and transports that these profiles have.
    pub likeness: Likeness,
    pub slow: bool,
    /// Runs must be skipped exactly as they are in the whole matrix, since they are compared with its snapshots.
    pub every_probe: bool,
    /// The `connect` probe runs even for a single case.
    pub connect_probe: bool,
    /// The client is certainly no proxy, so the cases that need one are not even listed.
    pub is_no_proxy: bool,
}

#[derive(Clone)]
pub struct Job {
    pub case: Rc<Case>,
    pub cell: Cell,
    /// A probe that was not asked for is reported only if it goes wrong.
    pub selected: bool,
}

/// The runs of a command. Each probe is in an earlier wave than the cases that depend on it.
pub type Waves = Vec<Vec<Job>>;

pub fn case_glob(pattern: &str) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern).case_insensitive(true).build();
    Ok(glob.map_err(|error| anyhow!("`{pattern}` is not a glob: {}", error.kind()))?.compile_matcher())
}

/// Tells whether any of `patterns` names an id. A pattern that names no case is a mistake.
fn id_filter(patterns: &[String], library: &Library) -> Result<impl Fn(&str) -> bool + use<>> {
    let mut matchers = Vec::new();
    for pattern in patterns {
        let matcher = case_glob(pattern)?;
        if !library.ids().any(|id| matcher.is_match(id)) {
            let folder = format!("{}/", pattern.trim_end_matches('/'));
            let hint = if library.ids().any(|id| id.starts_with(&folder)) {
                format!("; did you mean '{folder}*'?")
            } else {
                text::suggestion(pattern, library.ids())
            };
            bail!("no case matches `{pattern}`{hint} (`mcp-proctor list` shows them all)");
        }
        matchers.push(matcher);
    }
    Ok(move |id: &str| matchers.iter().any(|matcher| matcher.is_match(id)))
}

impl Selection {
    /// `--skip` does not count, so that a project that always skips a case still has whole runs.
    pub fn is_narrowed(&self) -> bool {
        let has_every_cell = self.revisions.is_empty() && self.transports.is_empty() && self.likeness.is_empty();
        !(self.cases.is_empty() && self.runs.is_empty() && has_every_cell)
    }

    pub fn has_cell(&self, cell: Cell) -> bool {
        (self.revisions.is_empty() || self.revisions.contains(&cell.revision))
            && (self.transports.is_empty() || self.transports.contains(&cell.transport))
            && self.likeness.has_cell(cell)
    }

    /// Tells whether `--case` names an id, and `--skip` does not.
    pub fn case_filter(&self, library: &Library) -> Result<impl Fn(&str) -> bool + use<>> {
        let names_all = self.cases.is_empty();
        let is_named = id_filter(&self.cases, library)?;
        let is_skipped = self.skip_filter(library)?;
        Ok(move |id: &str| (names_all || is_named(id)) && !is_skipped(id))
    }

    /// Tells whether `--skip` names an id.
    pub fn skip_filter(&self, library: &Library) -> Result<impl Fn(&str) -> bool + use<>> {
        id_filter(&self.skip, library)
    }

    /// The cases that are chosen, slow or not.
    pub fn matching(&self, library: &Library) -> Result<Vec<Rc<Case>>> {
        let is_named = self.case_filter(library)?;
        library.load(|id| is_named(id) && (self.runs.is_empty() || self.runs.iter().any(|(case, _)| case == id)))
    }

    pub fn plan(&self, library: &Library) -> Result<Waves> {
        let mut cases = self.matching(library)?;
        if !self.slow && self.runs.is_empty() && cases.iter().any(|case| !case.slow) {
            cases.retain(|case| !case.slow);
        }
        if self.is_no_proxy {
            cases.retain(|case| !case.client.proxy);
            ensure!(!cases.is_empty(), "the chosen cases need --proxy");
        }
        let mut jobs: Vec<_> = cases.iter().flat_map(|case| self.jobs_of(case, true)).collect();
        if !self.runs.is_empty() {
            jobs.retain(|job| self.runs.iter().any(|(case, cell)| *case == job.case.id && *cell == job.cell));
        }
        if jobs.is_empty() && !self.likeness.is_empty() {
            let cells = describe_cells(Cell::all().filter(|cell| self.likeness.has_cell(*cell)));
            bail!("no run matches: {} has only {cells}", self.likeness.label());
        }
        if jobs.is_empty() {
            bail!("no run matches: none of the chosen cases covers the chosen revisions and transports");
        }
        let spares_runs = cases.len() > 1 && self.runs.is_empty();
        let has_every_case = self.cases.is_empty() && self.runs.is_empty();
        let has_auth = cases.iter().any(|case| case.auth.is_some());
        if !has_every_case && (spares_runs || self.every_probe || self.connect_probe || has_auth) {
            self.add_probes(&mut jobs, library)?;
        }
        in_waves(jobs)
    }

    fn jobs_of(&self, case: &Rc<Case>, selected: bool) -> Vec<Job> {
        let cells = Cell::all().filter(|cell| case.covers(*cell) && self.has_cell(*cell));
        cells.map(|cell| Job { case: case.clone(), cell, selected }).collect()
    }

    /// Adds the probes that were not asked for. Unless one must run, it is added only where it can spare two runs.
    fn add_probes(&self, jobs: &mut Vec<Job>, library: &Library) -> Result<()> {
        let is_skipped = self.skip_filter(library)?;
        let cases = library.probes()?;
        let probe_cases = cases.iter().filter(|case| !is_skipped(&case.id));
        let mut probes: Vec<_> = probe_cases.flat_map(|case| self.jobs_of(case, false)).collect();
        probes.retain(|probe| !jobs.iter().any(|job| job.is_same_run(probe)));
        let is_wanted = |probe: &Job, jobs: &[Job]| {
            let dependents = jobs.iter().filter(|job| job.depends_on(probe)).count();
            // A login that fails does not show whether the client speaks the revision.
            let has_login = jobs.iter().any(|job| job.case.auth.is_some() && job.depends_on(probe));
            // The control of authorization shows how the client gets an id, and that a refusal is no general failure.
            let is_needed = (self.connect_probe || has_login) && probe.case.is_control() || probe.case.auth.is_some();
            if self.every_probe || is_needed { dependents > 0 } else { dependents > 1 && self.runs.is_empty() }
        };
        while let Some(position) = probes.iter().position(|probe| is_wanted(probe, jobs)) {
            jobs.push(probes.remove(position));
        }
        Ok(())
    }
}

fn in_waves(jobs: Vec<Job>) -> Result<Waves> {
    let (mut probes, mut rest): (Vec<_>, Vec<_>) = jobs.into_iter().partition(|job| job.case.probe.is_some());
    let mut waves = Vec::new();
    while !probes.is_empty() {
        let is_free = |job: &Job| probes.iter().all(|probe| !job.depends_on(probe));
        let (wave, later): (Vec<_>, Vec<_>) = probes.iter().cloned().partition(is_free);
        if wave.is_empty() {
            bail!("the probe `{}` depends on itself through others", later[0].case.id);
        }
        // A probe of time limits races a short timer of the client's, which a crowd of first connections would use up.
        let (timed, others): (Vec<_>, Vec<_>) = wave.into_iter().partition(|job| job.case.has_time_limit());
        waves.extend([others, timed].into_iter().filter(|wave| !wave.is_empty()));
        probes = later;
    }
    // The runs of a case with large messages are kept apart, so that their memory does not add up.
    rest.sort_by_key(|job| job.cell.revision);
    waves.push(rest);
    Ok(waves)
}

impl Job {
    pub fn identified_by(&self, identity: Provision) -> Job {
        Job { case: Rc::new(self.case.identified_by(identity)), ..self.clone() }
    }

    pub fn is_same_run(&self, other: &Job) -> bool {
        self.case.id == other.case.id && self.cell == other.cell
    }

    pub fn depends_on(&self, probe: &Job) -> bool {
        self.cell == probe.cell && probe.case.probe.as_deref().is_some_and(|name| self.case.depends_on(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_login_comes_after_the_control() {
        let selection = Selection { cases: vec!["auth/code-flow".to_owned()], ..Selection::default() };
        let waves = selection.plan(&Library::open(&[]).unwrap()).unwrap();
        assert!(waves[0].iter().all(|job| job.case.is_control()));
        assert_eq!(waves[0].len(), waves[1].len());
    }

    #[test]
    fn a_probe_of_time_limits_has_a_wave_to_itself() {
        let cases = crate::simulation::cases().into_iter();
        let jobs = cases.flat_map(|case| Selection::default().jobs_of(&case, true)).collect();
        let waves = in_waves(jobs).unwrap();
        let wave = waves.iter().find(|wave| wave.iter().any(|job| job.case.id == "lifecycle/request-timeout")).unwrap();
        assert!(wave.iter().all(|job| job.case.id == "lifecycle/request-timeout"));
    }
}
