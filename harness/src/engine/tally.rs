//! The runs of one command that are over.

use std::cell::{Cell, Ref, RefCell};

use super::{
    Job,
    run::{Finished, Played},
    site::Site,
};
use crate::{
    outcome::Verdict,
    transcript::{Event, step::Skip},
};

/// It outlives an interruption.
pub struct Tally<'a> {
    pub finished: RefCell<Vec<Finished>>,
    /// Why the command as a whole could not be carried out.
    pub errors: RefCell<Vec<String>>,
    planned: Cell<usize>,
    progress: &'a dyn Fn(Progress),
}

/// Is told each time that a run is over.
pub struct Progress<'a> {
    #[cfg_attr(not(test), expect(dead_code, reason = "the simulation takes the transcript from it"))]
    pub latest: &'a Played,
    pub done: usize,
    pub planned: usize,
}

impl<'a> Tally<'a> {
    pub fn new(progress: &'a dyn Fn(Progress)) -> Tally<'a> {
        Tally { finished: RefCell::default(), errors: RefCell::default(), planned: Cell::new(0), progress }
    }

    /// These are all the runs that there will be.
    pub fn plan(&self, waves: &[Vec<Job>]) {
        self.planned.set(waves.iter().map(Vec::len).sum());
    }

    pub fn add(&self, played: Played, site: &Site) {
        let done = self.finished.borrow().len() + 1;
        (self.progress)(Progress { latest: &played, done, planned: self.planned.get() });
        self.finished.borrow_mut().push(played.judge(&site.settings));
    }

    pub fn skip(&self, job: Job, skip: Skip, site: &Site) {
        let begin = site.begin(&job);
        self.add(Played::never(job, begin, Event::Skipped(skip)), site);
    }

    pub fn error(&self, cause: String) {
        self.errors.borrow_mut().push(cause);
    }

    /// The id of a probe that went wrong, and that `job` would only wait or go wrong like.
    pub fn failed_probe(&self, job: &Job) -> Option<String> {
        let finished = self.finished.borrow();
        let failed = finished.iter().filter(|probe| probe.ending.went_wrong && job.depends_on(&probe.job));
        // A day says by itself whether the client works with a real server.
        let failed = failed.filter(|probe| job.case.day.is_none() || probe.job.case.imitation.is_none());
        // Probes of one wave finish in any order, so the name is chosen by id.
        failed.map(|probe| (!probe.job.case.is_control(), &probe.job.case.id)).min().map(|(_, id)| id.clone())
    }

    /// Why a probe that `job` depends on was not applicable, if one was not.
    pub fn inapplicable_probe(&self, job: &Job) -> Option<String> {
        let finished = self.finished.borrow();
        let is_it = |probe: &&Finished| probe.run.verdict == Verdict::NotApplicable && job.depends_on(&probe.job);
        let shows_lack = |probe: &&Finished| probe.job.case.auth.is_some() || probe.ending.lacks_extension;
        finished.iter().filter(shows_lack).find(is_it)?.run.reason.clone()
    }

    /// `job` with the id that its client needed in the control of authorization, if it needed one.
    pub fn with_identity(&self, job: Job) -> Job {
        let finished = self.finished.borrow();
        let control = finished.iter().find(|other| other.job.case.is_auth_control() && other.job.cell == job.cell);
        match control.and_then(|control| control.job.case.identity()) {
            Some(identity) if job.case.auth.is_some() => job.identified_by(identity),
            _ => job,
        }
    }

    /// The control's run on the revision and transport of `job`, if it has been played.
    pub fn control(&self, job: &Job) -> Option<Ref<'_, Finished>> {
        let is_it = |other: &&Finished| other.job.case.is_control() && other.job.cell == job.cell;
        Ref::filter_map(self.finished.borrow(), |finished| finished.iter().find(is_it)).ok()
    }
}
