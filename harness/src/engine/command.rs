//! One `run` command on this machine, from the plan to the results, whatever the driver.

use std::{rc::Rc, time::Duration};

use anyhow::{Context, Result};

use super::{
    Library, Results, Selection, Settings,
    driver::Driver,
    machine::LocalMachine,
    plan::Waves,
    results::gather,
    scheduler::schedule,
    site::Site,
    tally::{Progress, Tally},
};
use crate::{
    platform::{self, Signals, block_on},
    protocol::{Cell, Revision, schema::Schemas},
};

pub struct Command<'a> {
    pub library: &'a Library,
    pub selection: Selection,
    pub settings: Settings,
    /// A signal ends the command early, with the runs that had finished.
    pub interruptible: bool,
    /// Is told how many runs are over, of how many.
    pub progress: &'a dyn Fn(usize, usize),
}

impl Command<'_> {
    pub fn run<D: Driver>(self, mut driver: D) -> Result<Results> {
        let Command { library, mut selection, settings, interruptible, progress } = self;
        driver.narrow(&mut selection)?;
        let waves = selection.plan(library)?;
        let slow_left_out = slow_left_out(library, &selection, &waves)?;
        let report_progress = |Progress { done, planned, .. }: Progress| progress(done, planned);
        let tally = Tally::new(&report_progress);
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
                let site = site.insert(Rc::new(Site::new(settings, D::MODE, machine)));
                tokio::select! {
                    outcome = schedule(driver, site, waves, &tally) => tally.errors.borrow_mut().extend(outcome.err()),
                    () = interruption(signals) => {
                        tally.error("interrupted; the report holds the runs that had finished".to_owned());
                    }
                }
                Ok(())
            })?;
        }
        let client = site.and_then(|site| site.client.take());
        let mut results = gather(tally, client);
        results.report.slow_left_out = slow_left_out;
        Ok(results)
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

async fn interruption(signals: Option<Signals>) {
    match signals {
        Some(mut signals) => drop(signals.next().await),
        None => std::future::pending().await,
    }
}
