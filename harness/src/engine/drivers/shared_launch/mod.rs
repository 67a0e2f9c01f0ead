//! Starting a host costs seconds, so several runs share one launch, each with a server of its own.
//!
//! Sharing must not change a verdict. So a host shares only where its control goes the same in every seat as it went alone,
//! and a run that shows anything wrong, beyond what the control has shown, is played again alone.

mod launch;
mod relay;

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use tokio::sync::OnceCell;

use self::launch::Turn;
use super::{program::Program, trouble::events};
use crate::{
    application::Sharing,
    case::MOST_SERVERS,
    engine::{Job, driver::Settled, run::Played, site::Site},
    outcome::Severity,
    player::Conduct,
    protocol::Cell,
    services::model::without_seats,
    transcript::Event,
};

const SEATS: usize = 1 + MOST_SERVERS;

/// Fewer runs than this save less time than the trial takes.
const WORTH_A_TRIAL: usize = 4;

#[derive(Default)]
pub struct SharedLaunches {
    /// For each revision and transport on which the control went well.
    controls: RefCell<HashMap<Cell, Rc<Control>>>,
    /// What the report is to say if a trial has failed.
    pub notice: Rc<RefCell<Option<String>>>,
}

/// The control, as it went in a launch of its own.
struct Control {
    job: Job,
    shown: Shown,
    /// Whether it goes the same in every seat of a shared launch, once that has been tried.
    trial: OnceCell<bool>,
}

/// What a run has shown of the host.
#[derive(PartialEq)]
struct Shown {
    rendition: String,
    /// What each request to the model held, as far as a snapshot can show that.
    prompts: Vec<String>,
    /// The rules for which it has a warning or a failure.
    broken: BTreeSet<String>,
}

impl Shown {
    /// `None` if the run was not played to its end, or was not judged.
    fn in_run(played: &Played, site: &Site) -> Option<Shown> {
        let (run, rendition) = played.preview(&site.settings);
        let weighty = run.findings.into_iter().filter(|finding| finding.verdict > Severity::Note);
        let broken = weighty.map(|finding| finding.rule).collect();
        let outline = |event: &Event| match event {
            Event::Model(request) => request.outline(false),
            _ => Vec::new(),
        };
        let prompts = events(played.transcript.entries()).flat_map(outline).map(|line| without_seats(&line)).collect();
        (run.verdict.is_judged() && !played.ending.went_wrong).then_some(Shown { rendition, prompts, broken })
    }
}

impl SharedLaunches {
    pub fn note_control(&self, played: &Played, site: &Site) {
        let job = played.job.clone();
        let mut controls = self.controls.borrow_mut();
        match Shown::in_run(played, site) {
            Some(shown) => controls.insert(job.cell, Rc::new(Control { job, shown, trial: OnceCell::new() })),
            None => controls.remove(&job.cell),
        };
    }

    /// See [`Driver::seats`](crate::engine::driver::Driver::seats).
    pub fn seats(&self, job: &Job) -> usize {
        let may_share = self.control_for(job).is_some_and(|control| control.trial.get() != Some(&false));
        if may_share && job.case.can_share_a_launch() { SEATS } else { 1 }
    }

    /// All of `jobs` are on one revision and transport.
    pub async fn play(&self, host: &impl Program, site: &Site, jobs: Vec<Job>, conduct: &Conduct) -> Vec<Settled> {
        let is_worthwhile = |control: &Rc<Control>| control.trial.initialized() || jobs.len() >= WORTH_A_TRIAL;
        if let Some(control) = self.control_for(&jobs[0]).filter(is_worthwhile)
            && *control.trial.get_or_init(|| self.make_trial(&control, host, site, conduct)).await
            // A launch that cannot be made is reported by each run's own.
            && let Ok(turns) = launch::play(host, site, &control.job, &jobs, conduct).await
        {
            return jobs.into_iter().zip(turns).map(|(job, turn)| control.settle(job, turn, site)).collect();
        }
        jobs.into_iter().map(|job| Settled::Replay(job, Sharing::None)).collect()
    }

    async fn make_trial(&self, control: &Control, host: &impl Program, site: &Site, conduct: &Conduct) -> bool {
        let has_passed = control.try_every_seat(host, site, conduct).await;
        if !has_passed {
            self.notice.replace(Some(format!(
                "Runs got a launch each, which is slower: with {SEATS} servers in one launch, the host did not make the plain \
                 call on each as it does with one."
            )));
        }
        has_passed
    }

    fn control_for(&self, job: &Job) -> Option<Rc<Control>> {
        self.controls.borrow().get(&job.cell).cloned()
    }
}

impl Control {
    async fn try_every_seat(&self, host: &impl Program, site: &Site, conduct: &Conduct) -> bool {
        let goes_the_same = |turn: &Turn| match turn {
            Turn::Played(played) => Shown::in_run(played, site).is_some_and(|shown| shown == self.shown),
            Turn::Suspect | Turn::Spoiled => false,
        };
        let turns = launch::play(host, site, &self.job, &vec![self.job.clone(); SEATS], conduct).await;
        turns.is_ok_and(|turns| turns.iter().all(goes_the_same))
    }

    fn settle(&self, job: Job, turn: Turn, site: &Site) -> Settled {
        let shows_nothing_new = |shown: Shown| shown.broken.is_subset(&self.shown.broken);
        match turn {
            Turn::Played(played) if Shown::in_run(&played, site).is_some_and(shows_nothing_new) => {
                Settled::Final(played)
            }
            Turn::Played(_) | Turn::Suspect => Settled::Replay(job, Sharing::None),
            Turn::Spoiled => Settled::Replay(job, Sharing::Any),
        }
    }
}
