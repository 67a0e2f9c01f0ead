//! Runs with `--launch`. The first probe shows what the client does and has, so that it is not started in vain.

use std::rc::Rc;

use tokio::task::JoinSet;

use super::{
    Job, Tally,
    conduct::{Driver, Finished, conduct},
    site::Site,
};
use crate::{
    application::Launcher,
    case::{BASIC_PROBE, Verb},
    outcome::Verdict,
    protocol::Transport,
    script::{Carrier, Habits, NEEDS_ADAPTER, NEEDS_CALL},
};

/// Starting a client keeps a core busy, and waiting for it does not.
const JOBS_PER_CORE: usize = 2;

pub async fn run(
    site: &Rc<Site>,
    launcher: Rc<Launcher>,
    waves: Vec<Vec<Job>>,
    tally: &Tally<'_>,
) -> Result<(), String> {
    let jobs = site
        .settings
        .jobs
        .unwrap_or_else(|| JOBS_PER_CORE * std::thread::available_parallelism().map_or(1, usize::from));
    for wave in waves {
        let (probes, mut running) = (tally.finished.borrow().len(), JoinSet::new());
        for job in wave {
            let habits = match foresee(&job, probes, tally) {
                Ok(habits) => habits,
                Err((verdict, reason)) => {
                    tally.skip(job, verdict, reason);
                    continue;
                }
            };
            if running.len() >= jobs {
                collect(&mut running, tally).await?;
            }
            running.spawn_local(launch(site.clone(), launcher.clone(), job, habits));
        }
        while !running.is_empty() {
            collect(&mut running, tally).await?;
        }
        excuse_missing_transports(&mut tally.finished.borrow_mut());
    }
    Ok(())
}

/// Where no probe has shown the client's habits, the run itself may show that it needs another way of being asked.
async fn launch(site: Rc<Site>, launcher: Rc<Launcher>, job: Job, habits: Habits) -> Finished {
    let expects_call = habits.carrier == Carrier::Call;
    let first = conduct(&site, job.clone(), &Driver::Launch(launcher.clone(), habits)).await;
    let shown = &first.ending.habits;
    let missed_its_chance = expects_call && shown.carrier != Carrier::Call && shown.capabilities.is_some();
    if !missed_its_chance || first.run.verdict != Verdict::NotObserved || !suffices(&shown.carrier, &job) {
        return first;
    }
    conduct(&site, job, &Driver::Launch(launcher, shown.clone())).await
}

/// Whether a client that makes no request beyond `carrier` can show what `job` is about.
fn suffices(carrier: &Carrier, job: &Job) -> bool {
    let has = |wanted: fn(&Verb) -> bool| job.case.steps.iter().any(|step| wanted(&step.verb));
    let speaks_first = has(|verb| matches!(verb, Verb::Ask(_) | Verb::Send(_)));
    match carrier {
        Carrier::Call => true,
        _ if job.case.needs_own_call() || speaks_first && job.cell.revision.is_modern() => false,
        Carrier::Request(_) => true,
        // It may be gone before it reads anything, so only a message from it proves something.
        Carrier::Nothing => has(|verb| matches!(verb, Verb::Ask(_) | Verb::Expect { .. })),
    }
}

async fn collect(running: &mut JoinSet<Finished>, tally: &Tally<'_>) -> Result<(), String> {
    let finished = running.join_next().await.transpose().map_err(|error| format!("a run broke down: {error}"))?;
    finished.into_iter().for_each(|finished| tally.add(finished));
    Ok(())
}

fn is_basic(finished: &Finished) -> bool {
    finished.job.case.probe.as_deref() == Some(BASIC_PROBE)
}

/// What the client will do in `job`, or why there is no point in starting it.
fn foresee(job: &Job, probes: usize, tally: &Tally) -> Result<Habits, (Verdict, String)> {
    let finished = tally.finished.borrow();
    let basic = finished[..probes].iter().find(|probe| is_basic(probe) && probe.job.cell == job.cell);
    if let Some(basic) = basic.filter(|basic| basic.run.verdict == Verdict::NotApplicable) {
        return Err((Verdict::NotApplicable, basic.run.reason.clone().unwrap_or_default()));
    }
    let habits = basic.map(|basic| basic.ending.habits.clone()).unwrap_or_default();
    if let Some(reason) = habits.capabilities.as_ref().and_then(|declared| job.case.unsuited(declared, false)) {
        return Err((Verdict::NotApplicable, reason));
    }
    let unseen = if job.case.needs_adapter() {
        Some(NEEDS_ADAPTER.to_owned())
    } else if let Some(obstacle) = tally.obstacle(job, probes) {
        Some(if habits.carrier == Carrier::Nothing { format!("{obstacle}; {NEEDS_CALL}") } else { obstacle })
    } else {
        (!suffices(&habits.carrier, job)).then(|| format!("the client made no call; {NEEDS_CALL}"))
    };
    unseen.map_or(Ok(habits), |reason| Err((Verdict::NotObserved, reason)))
}

/// A client that connects over one transport and never over another does not have the other.
fn excuse_missing_transports(finished: &mut [Finished]) {
    let heard: Vec<Transport> =
        finished.iter().filter(|one| one.ending.heard).map(|one| one.job.cell.transport).collect();
    for probe in
        finished.iter_mut().filter(|one| is_basic(one) && one.run.verdict == Verdict::Error && !one.ending.heard)
    {
        let (cell, run) = (probe.job.cell, &mut probe.run);
        if !heard.is_empty() && !heard.contains(&cell.transport) {
            (run.verdict, run.reason) =
                (Verdict::NotApplicable, Some(format!("the client never connected over {}", cell.transport)));
        }
    }
}
