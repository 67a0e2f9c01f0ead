//! One `run` or `explore` command on this machine, from the plan to the results, whatever the driver.

use std::{rc::Rc, time::Duration};

use anyhow::{Context, Result};

use super::{
    Library, Results, Selection, Settings,
    driver::Driver,
    exploration::{Exploration, Search, controls},
    machine::LocalMachine,
    plan::Waves,
    results::gather,
    scheduler::schedule,
    site::Site,
    tally::{Progress, Tally},
};
use crate::{
    outcome::Client,
    platform::{self, Signals, block_on},
    protocol::{Cell, Revision, schema::Schemas},
    transcript::Mode,
};

pub struct Command<'a> {
    pub library: &'a Library,
    pub selection: Selection,
    pub settings: Settings,
    /// A signal ends the command early, with the runs that had finished.
    pub interruptible: bool,
    /// Conversations to generate, in place of the selection's cases.
    pub exploration: Option<Exploration>,
    pub progress: &'a dyn Fn(Count),
}

/// How far a command has got.
pub struct Count {
    pub done: usize,
    /// `None` if only time limits it.
    pub planned: Option<usize>,
    /// How many faults an exploration has found.
    pub faults: usize,
}

impl Command<'_> {
    pub fn run<D: Driver>(mut self, mut driver: D) -> Result<Results> {
        driver.narrow(&mut self.selection)?;
        match self.exploration.take() {
            Some(exploration) => self.explore(driver, exploration),
            None => self.play_cases(driver),
        }
    }

    fn play_cases<D: Driver>(self, driver: D) -> Result<Results> {
        let waves = self.selection.plan(self.library)?;
        let slow_left_out = slow_left_out(self.library, &self.selection, &waves)?;
        let show = self.progress;
        let progress =
            |Progress { done, planned, .. }: Progress| show(Count { done, planned: Some(planned), faults: 0 });
        let tally = Tally::new(&progress);
        let client = self.on_this_machine(D::MODE, waves, &tally, async |site, waves, mut signals| {
            tokio::select! {
                outcome = schedule(driver, site, waves, &tally) => outcome,
                () = interruption(&mut signals) => Err("interrupted; the report holds the runs that had finished".to_owned()),
            }
        })?;
        let mut results = gather(tally, client);
        results.report.slow_left_out = slow_left_out;
        Ok(results)
    }

    /// A first signal ends the search, and what has been found is still confirmed. A second one ends that too.
    fn explore<D: Driver>(self, driver: D, exploration: Exploration) -> Result<Results> {
        let controls = controls(&self.selection, self.library)?;
        let search = Search::new(exploration, self.progress);
        let tally = Tally::new(&|_| {});
        let client = self.on_this_machine(D::MODE, controls, &tally, async |site, controls, mut signals| {
            let interruptions = async {
                interruption(&mut signals).await;
                tally.error("interrupted; the report holds what had been found".to_owned());
                search.stop();
                interruption(&mut signals).await;
            };
            tokio::select! {
                outcome = search.play(driver, site, controls, &tally) => outcome,
                () = interruptions => Ok(()),
            }
        })?;
        Ok(search.results(tally, client))
    }

    /// Gives what the driver has learned of the client. An error of `work` goes to `tally`.
    fn on_this_machine(
        self,
        mode: Mode,
        waves: Waves,
        tally: &Tally,
        work: impl AsyncFnOnce(&Rc<Site>, Waves, Option<Signals>) -> Result<(), String>,
    ) -> Result<Option<Client>> {
        let Command { settings, interruptible, .. } = self;
        // Dropped in reverse: no process is left to write into the workspace when that is removed.
        let mut site = None;
        {
            let _orphanage = interruptible.then(platform::Orphanage::open);
            block_on(async {
                let signals = interruptible.then(Signals::ending).transpose().context("cannot listen for signals")?;
                let machine = Rc::new(LocalMachine::new(&settings.program, &settings.allow_origins)?);
                if let Some(first) = waves.iter().flatten().next() {
                    tokio::task::spawn_local(compile_while_waiting(settings.schemas.clone(), first.cell.revision));
                }
                let outcome = work(site.insert(Rc::new(Site::new(settings, mode, machine))), waves, signals).await;
                tally.errors.borrow_mut().extend(outcome.err());
                Ok(())
            })?;
        }
        Ok(site.and_then(|site| site.client.take()))
    }
}

/// How many more cases would be played with `--slow`.
fn slow_left_out(library: &Library, selection: &Selection, waves: &Waves) -> Result<usize> {
    let is_planned = |id: &str| waves.iter().flatten().any(|job| job.selected && job.case.id == id);
    let is_named = selection.case_filter(library)?;
    if selection.slow || !selection.runs.is_empty() || library.ids().all(|id| !is_named(id) || is_planned(id)) {
        return Ok(0);
    }
    let mut cases = library.slow_cases()?;
    cases.retain(|case| is_named(&case.id) && !is_planned(&case.id) && !(selection.is_no_proxy && case.client.proxy));
    cases.retain(|case| Cell::all().any(|cell| case.covers(cell) && selection.has_cell(cell)));
    Ok(cases.len())
}

/// Compiling schemas is most of the work of judging a single run, so it is done while the client is still starting.
async fn compile_while_waiting(schemas: Rc<Schemas>, revision: Revision) {
    // The scheduler starts the client first.
    tokio::time::sleep(Duration::from_millis(1)).await;
    schemas.compile_common(revision);
}

async fn interruption(signals: &mut Option<Signals>) {
    match signals {
        Some(signals) => drop(signals.next().await),
        None => std::future::pending().await,
    }
}
