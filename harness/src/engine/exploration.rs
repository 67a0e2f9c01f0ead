//! Plays the explorer's waves through the scheduler.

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
    explore::{Explorer, Known, Pace},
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
    /// How many waves are under way at once, so that the runs that hang at the end of one leave the client no idle time.
    waves: usize,
    /// The wait in the steps, until it is known how fast the client is.
    first_wait: Option<Duration>,
}

const IN_ONE_PROCESS: Budget = Budget {
    for_each_cell: 300,
    in_all: 2000,
    pace: Pace { steps: 300, shrinkers: 16, tries: 12 },
    waves: 5,
    first_wait: Some(Duration::from_millis(1500)),
};

const WITH_LAUNCHES: Budget = Budget {
    for_each_cell: 40,
    in_all: 100,
    pace: Pace { steps: 120, shrinkers: 1, tries: 6 },
    waves: 1,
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

    /// Has it go on to confirming after the current wave.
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

        let mut waves = Pipeline::new(&scheduler, tally);
        waves.push(self.with_explorer(Explorer::first_wave));
        let plays = waves.next().await?.unwrap_or_default();
        self.with_explorer(|explorer| explorer.learn(plays));
        site.short_wait.set(budget.first_wait.map(|wait| wait.min(site.settings.timeout)));
        while !self.is_stopped.get() {
            let is_time_up = time.is_some_and(|time| started.elapsed() >= time);
            let limit = if is_time_up { 0 } else { planned.unwrap_or(usize::MAX) };
            while waves.len() < budget.waves
                && let Some(wave) = self.with_explorer(|explorer| explorer.next_wave(limit))
            {
                waves.push(wave);
            }
            let Some(plays) = waves.next().await? else { break };
            site.short_wait.set(waves.short_wait(site.settings.timeout).or(site.short_wait.get()));
            self.with_explorer(|explorer| {
                explorer.learn(plays);
                (self.progress)(Count { done: explorer.played(), planned, faults: explorer.count_faults() });
            });
        }
        while let Some(plays) = waves.next().await? {
            self.with_explorer(|explorer| explorer.learn(plays));
        }
        self.with_explorer(Explorer::stop);
        site.short_wait.set(None);
        waves.push(self.with_explorer(Explorer::last_wave));
        let plays = waves.next().await?.unwrap_or_default();
        self.with_explorer(|explorer| explorer.confirm(plays));
        drop(waves);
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
