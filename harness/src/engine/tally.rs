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
    /// Is told how many runs are over, of how many.
    progress: &'a dyn Fn(usize, usize),
}

impl<'a> Tally<'a> {
    pub fn new(progress: &'a dyn Fn(usize, usize)) -> Tally<'a> {
        Tally { finished: RefCell::default(), errors: RefCell::default(), planned: Cell::new(0), progress }
    }

    /// These are all the runs that there will be.
    pub fn plan(&self, waves: &[Vec<Job>]) {
        self.planned.set(waves.iter().map(Vec::len).sum());
    }

    pub fn add(&self, played: Played, site: &Site) {
        self.finished.borrow_mut().push(played.judge(&site.settings));
        (self.progress)(self.finished.borrow().len(), self.planned.get());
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
        // Probes of one wave finish in any order, so the name is chosen by id.
        failed.map(|probe| (!probe.job.case.is_control(), &probe.job.case.id)).min().map(|(_, id)| id.clone())
    }

    /// Why a probe that `job` depends on was not applicable, if one was not.
    pub fn inapplicable_probe(&self, job: &Job) -> Option<String> {
        let finished = self.finished.borrow();
        let is_it = |probe: &&Finished| probe.run.verdict == Verdict::NotApplicable && job.depends_on(&probe.job);
        finished.iter().filter(|probe| probe.job.case.auth.is_some()).find(is_it)?.run.reason.clone()
    }

    /// The control's run on the revision and transport of `job`, if it has been played.
    pub fn control(&self, job: &Job) -> Option<Ref<'_, Finished>> {
        let is_it = |other: &&Finished| other.job.case.is_control() && other.job.cell == job.cell;
        Ref::filter_map(self.finished.borrow(), |finished| finished.iter().find(is_it)).ok()
    }
}
