//! Runs with `--launch`. The control shows what the client does and has, so that it is not started in vain.

use std::{path::Path, rc::Rc};

use anyhow::{Result, anyhow};
use tokio::task::JoinSet;

use super::{Job, run::Played, site::Site, tally::Tally};
use crate::{
    application::Launcher,
    case::Verb,
    outcome::Verdict,
    player::{OwnRequest, Profile},
    protocol::Transport,
    transcript::{Event, step::Skip},
};

/// Starting a client keeps a core busy, and waiting for it does not.
const JOBS_PER_CORE: usize = 2;

pub async fn run(
    site: &Rc<Site>,
    launcher: Rc<Launcher>,
    waves: Vec<Vec<Job>>,
    tally: &Tally<'_>,
) -> Result<(), String> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let at_once = site.settings.jobs.unwrap_or(JOBS_PER_CORE * cores);
    for jobs in waves {
        let mut wave = Wave { site, tally, running: JoinSet::new(), unconnected: Vec::new() };
        for job in jobs {
            match foresee(&job, tally) {
                Err(skip) => tally.skip(job, skip, site),
                Ok(profile) => {
                    wave.make_room(at_once - 1).await?;
                    wave.running.spawn_local(launch(site.clone(), launcher.clone(), job, profile));
                }
            }
        }
        wave.make_room(0).await?;
    }
    Ok(())
}

struct Wave<'a> {
    site: &'a Site,
    tally: &'a Tally<'a>,
    running: JoinSet<Played>,
    /// Runs of the control in which the client never connected. They wait to hear how the other transports went.
    unconnected: Vec<Played>,
}

impl Wave<'_> {
    /// Waits until no more than this many runs are going.
    async fn make_room(&mut self, most: usize) -> Result<(), String> {
        while self.running.len() > most {
            let Some(ended) = self.running.join_next().await else { break };
            let played = ended.map_err(|error| format!("a run broke down: {error}"))?;
            if played.job.case.is_control() && !played.ending.heard {
                self.unconnected.push(played);
            } else {
                self.tally.add(played, self.site);
            }
        }
        Ok(())
    }

    fn transports_heard(&self) -> Vec<Transport> {
        let finished = self.tally.finished.borrow();
        finished.iter().filter(|run| run.ending.heard).map(|run| run.job.cell.transport).collect()
    }
}

/// At its end, and also if it is cut short, a wave hands in the runs that were waiting.
impl Drop for Wave<'_> {
    fn drop(&mut self) {
        let heard = self.transports_heard();
        for mut played in self.unconnected.drain(..) {
            if !heard.is_empty() && !heard.contains(&played.job.cell.transport) {
                played.transcript.add(Event::ConnectedElsewhere {});
            }
            self.tally.add(played, self.site);
        }
    }
}

/// Where the control has not shown what the client does, the run itself may show that it needs another way of being asked.
async fn launch(site: Rc<Site>, launcher: Rc<Launcher>, job: Job, profile: Profile) -> Played {
    let expected_call = profile.own_request == OwnRequest::Call;
    let first = play(&site, &launcher, &job, profile).await;
    let shown = &first.ending.profile;
    let waited_in_vain = expected_call && shown.own_request != OwnRequest::Call && shown.capabilities.is_some();
    if waited_in_vain && first.ending.went_wrong && suffices(&shown.own_request, &job) {
        return play(&site, &launcher, &job, shown.clone()).await;
    }
    first
}

async fn play(site: &Site, launcher: &Launcher, job: &Job, profile: Profile) -> Played {
    let played = try_to_play(site, launcher, job, profile).await;
    played.unwrap_or_else(|error| Played::never(job.clone(), site.begin(job), Event::error(format!("{error:#}"))))
}

async fn try_to_play(site: &Site, launcher: &Launcher, job: &Job, profile: Profile) -> Result<Played> {
    let workspace = Path::new(&site.workspace).join(Launcher::WORKSPACE_NAME);
    site.make_directory(&workspace)?;
    let workspace = workspace.to_string_lossy().into_owned();
    let (mut prepared, reservation) = site.prepare(job, true)?;
    let stem = site.scratch.path().join(format!("server-{}", reservation.token()));
    let launched = launcher.launch(&prepared.addresses.servers[0], job.cell, &workspace, &stem, &reservation.mailbox);
    let mut launched = launched.map_err(|cause| anyhow!(cause))?;
    if launcher.has_workspace() {
        prepared.begin.workspace = Some(workspace);
    }
    let played = prepared.play(&mut launched, profile).await;
    Ok(played.with_log(launched.end().await))
}

/// Whether a client that makes no request beyond `own_request` can show what `job` is about.
fn suffices(own_request: &OwnRequest, job: &Job) -> bool {
    let has = |wanted: fn(&Verb) -> bool| job.case.steps.iter().any(|step| wanted(&step.verb));
    let speaks_first = has(|verb| matches!(verb, Verb::Ask(_) | Verb::Send(_)));
    let needs_call = job.case.needs_own_call() || speaks_first && job.cell.revision.has_round_trips();
    match own_request {
        OwnRequest::Call => true,
        OwnRequest::Other(_) => !needs_call,
        // It may be gone before it reads anything, so only a message from it proves something.
        OwnRequest::None => !needs_call && has(|verb| matches!(verb, Verb::Ask(_) | Verb::Expect { .. })),
    }
}

/// What the client will do in `job`, or why there is no point in starting it.
fn foresee(job: &Job, tally: &Tally) -> Result<Profile, Skip> {
    let mut profile = Profile::default();
    if let Some(control) = tally.control(job) {
        if control.run.verdict == Verdict::NotApplicable {
            return Err(Skip::NotApplicable { reason: control.run.reason.clone().unwrap_or_default() });
        }
        profile = control.ending.profile.clone();
    }
    if let Some(skip) = profile.capabilities.as_ref().and_then(|declared| job.case.unsuited(declared, false)) {
        return Err(skip);
    }
    if job.case.needs_adapter() {
        return Err(Skip::NeedsAdapter);
    }
    if let Some(probe) = tally.failed_probe(job) {
        return Err(Skip::AfterProbe { probe, needs_call: profile.own_request == OwnRequest::None });
    }
    if !suffices(&profile.own_request, job) {
        return Err(Skip::NeedsCall);
    }
    Ok(profile)
}
