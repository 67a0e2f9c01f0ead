//! Plays the explorer's batches through the scheduler.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use anyhow::Result;
use tokio::time::Instant;

use super::{
    Count, Library, Results, Selection,
    driver::{Driver, Learns},
    pipeline::{GENERATED, Pipeline},
    plan::Waves,
    results::gather,
    run::Finished,
    scheduler::Scheduler,
    site::Site,
    tally::Tally,
};
use crate::{
    case::Need,
    explore::{Explorer, Known, Next, Pace},
    generate::Ground,
    outcome::{Client, Explored},
    transcript::adapter::Feature,
};

/// What the user has asked for.
#[derive(Clone)]
pub struct Exploration {
    pub seed: u64,
    pub runs: Option<usize>,
    pub time: Option<Duration>,
    pub known: Vec<Known>,
    /// The first part of the ids of the cases that are found.
    pub folder: String,
}

impl Exploration {
    pub const SEED: u64 = 1;
}

/// How much a driver can play in a reasonable time.
struct Budget {
    for_each_cell: usize,
    in_all: usize,
    pace: Pace,
    /// The wait in the steps, until it is known how fast the client is.
    first_wait: Option<Duration>,
}

const IN_ONE_PROCESS: Budget = Budget {
    for_each_cell: 200,
    in_all: 2000,
    pace: Pace { conversation: 6000, round: 2500, shrinkers: 16, tries: 12 },
    first_wait: Some(Duration::from_millis(1500)),
};

const WITH_LAUNCHES: Budget = Budget {
    for_each_cell: 40,
    in_all: 100,
    pace: Pace { conversation: 150, round: 50, shrinkers: 1, tries: 6 },
    first_wait: None,
};

/// One exploration. What it has found outlives an interruption.
pub struct Search<'a> {
    exploration: Exploration,
    progress: &'a dyn Fn(Count),
    explorer: RefCell<Option<Explorer>>,
    is_stopped: Cell<bool>,
}

/// The runs that show on which revisions and transports the client works at all, and where it logs in.
pub fn controls(selection: &Selection, library: &Library) -> Result<Waves> {
    let probes = library.probes()?.into_iter().filter(|case| case.is_control() || case.is_auth_control());
    let mut waves =
        Selection { cases: probes.map(|case| case.id.clone()).collect(), ..selection.clone() }.plan(library)?;
    waves.iter_mut().flatten().for_each(|job| job.selected = false);
    Ok(waves)
}

impl<'a> Search<'a> {
    pub fn new(exploration: Exploration, progress: &'a dyn Fn(Count)) -> Search<'a> {
        Search { exploration, progress, explorer: RefCell::default(), is_stopped: Cell::new(false) }
    }

    /// Has it go on to confirming once the conversations that are under way have ended.
    pub fn stop(&self) {
        self.is_stopped.set(true);
    }

    pub async fn play<D: Driver>(
        &self,
        driver: D,
        site: &Rc<Site>,
        controls: Waves,
        tally: &Tally<'_>,
    ) -> Result<(), String> {
        let Exploration { seed, runs, time, .. } = self.exploration;
        let started = Instant::now();
        let scheduler = Scheduler::start(driver, site, controls, tally).await?;
        let mut grounds = grounds(scheduler.driver(), &tally.finished.borrow());
        grounds.iter_mut().for_each(|ground| ground.make_room_for(&site.settings.likeness));
        let budget = if D::LEARNS == Learns::Nothing { IN_ONE_PROCESS } else { WITH_LAUNCHES };
        let planned = runs.or(time.is_none().then(|| budget.in_all.min(budget.for_each_cell * grounds.len())));
        self.explorer.replace(Some(Explorer::new(seed, budget.pace, grounds)));

        site.short_wait.set(budget.first_wait.map(|wait| wait.min(site.settings.timeout)));
        let mut batches = Pipeline::new(&scheduler, tally);
        loop {
            let is_time_up = time.is_some_and(|time| started.elapsed() >= time);
            let limit = if is_time_up { 0 } else { planned.unwrap_or(usize::MAX) };
            let is_stopped = self.is_stopped.get();
            match self.with_explorer(|it| if is_stopped { it.next_to_learn() } else { it.next(limit) }) {
                Next::Play(number, conversations) => batches.push(number, conversations),
                Next::Learn(number) => {
                    let plays = batches.finish(number).await?;
                    site.short_wait.set(batches.short_wait(site.settings.timeout).or(site.short_wait.get()));
                    self.with_explorer(|explorer| {
                        explorer.learn(plays);
                        (self.progress)(Count { done: explorer.played(), planned, faults: explorer.count_faults() });
                    });
                }
                Next::Done => break,
            }
        }
        self.with_explorer(Explorer::stop);
        site.short_wait.set(None);
        batches.push(0, self.with_explorer(Explorer::last_batch));
        let plays = batches.finish(0).await?;
        self.with_explorer(|explorer| explorer.confirm(plays));
        drop(batches);
        scheduler.stop().await;
        Ok(())
    }

    fn with_explorer<T>(&self, work: impl FnOnce(&mut Explorer) -> T) -> T {
        work(self.explorer.borrow_mut().as_mut().expect("the controls are over"))
    }

    /// A control is reported where it has gone wrong, or has found the client not applicable.
    pub fn results(self, tally: Tally, client: Option<Client>) -> Results {
        tally.finished.borrow_mut().retain_mut(|one| {
            one.job.selected = one.job.case.is_control() && !one.went_well();
            !one.job.case.id.starts_with(GENERATED)
        });
        let mut results = gather(tally, client);
        let report = &mut results.report;
        report.errors.dedup();
        report.explored = Some(Explored { seed: self.exploration.seed, ..Explored::default() });
        let Some(mut explorer) = self.explorer.into_inner() else { return results };
        explorer.stop();
        if explorer.has_too_many_faults() {
            report.notices.push("The search ended early, since it had found so many faults.".to_owned());
        }
        let (runs, found, explored) = explorer.findings(&self.exploration.folder, &self.exploration.known);
        report.runs.extend(runs);
        report.explored = Some(explored);
        Results { found, ..results }
    }
}

fn grounds<D: Driver>(driver: &D, controls: &[Finished]) -> Vec<Ground> {
    let ground = |control: &Finished| {
        let logs_in =
            |it: &Finished| it.job.case.is_auth_control() && it.job.cell == control.job.cell && it.went_well();
        let declared = control.ending.conduct.capabilities.as_ref().filter(|_| D::LEARNS == Learns::Capabilities);
        Ground::new(control.job.cell, |need| {
            let is_shown = match need {
                Need::Feature(Feature::Auth) => controls.iter().any(logs_in),
                Need::Feature(feature @ (Feature::Roots | Feature::Sampling | Feature::Elicitation)) => {
                    declared.is_none_or(|declared| declared.get(feature.name()).is_some())
                }
                _ => true,
            };
            is_shown && driver.provides(need, &control.job).is_ok()
        })
    };
    let mut grounds: Vec<_> =
        controls.iter().filter(|it| it.job.case.is_control() && it.went_well()).map(ground).collect();
    grounds.sort_by_key(|ground| ground.cell);
    grounds
}
