//! Runs with `--launch`. The control shows what the client does and has, so that it is not started in vain.

use std::{path::Path, rc::Rc};

use anyhow::{Result, anyhow};
use tokio::task::JoinSet;

use super::{Job, run::Played, site::Site, tally::Tally};
use crate::{
    application::Launcher,
    case::{Case, Verb},
    outcome::Verdict,
    player::{OwnRequest, Profile, Reading},
    protocol::Transport,
    transcript::{Event, step::Skip},
};

/// Starting a client keeps a core busy, and waiting for it does not.
const JOBS_PER_CORE: usize = 2;

pub async fn run(
    site: &Rc<Site>,
    launcher: Rc<Launcher>,
    control: Rc<Case>,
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
                    wave.running.spawn_local(launch(site.clone(), launcher.clone(), job, profile, control.clone()));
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

/// Plays a run, and again if that shows that the client needs to be asked in another way.
async fn launch(site: Rc<Site>, launcher: Rc<Launcher>, job: Job, profile: Profile, control: Rc<Case>) -> Played {
    if job.case.is_control() {
        return play_control(&site, &launcher, &job).await;
    }
    let knows_client = profile.capabilities.is_some();
    let first = play(&site, &launcher, &job, profile).await;
    let has_settled = first.ending.output_check.is_none() && first.ending.printed_result;
    let has_failed = first.ending.went_wrong && first.ending.profile.has_called;
    if knows_client || has_settled || has_failed || !first.ending.heard {
        return first;
    }
    // A case that is run alone must get the verdict that it gets after the control.
    let profile = play_control(&site, &launcher, &Job { case: control, ..job.clone() }).await.ending.profile;
    if profile.capabilities.is_none() || profile.reading == Reading::Unseen || !suffices(&profile.own_request, &job) {
        return first;
    }
    play(&site, &launcher, &job, profile).await
}

/// Plays the plain call, and finds out how the client shows that it reads replies.
async fn play_control(site: &Site, launcher: &Launcher, job: &Job) -> Played {
    let asking = Reading::Answers { is_proven: false };
    let mut plain = play(site, launcher, job, Profile::default()).await;
    let profile = &mut plain.ending.profile;
    if !profile.has_called || plain.ending.went_wrong {
        profile.reading = asking;
        return plain;
    }
    // The output of a client that has to be ended may come too late to be seen.
    if plain.ending.output_check.is_none() && !profile.lingers {
        profile.reading = Reading::Prints;
        return plain;
    }
    let mut asked = play(site, launcher, job, Profile { reading: asking, ..profile.clone() }).await;
    if asked.ending.answered_closing_check {
        asked.ending.profile.reading = Reading::Answers { is_proven: true };
        return asked;
    }
    profile.reading = Reading::Unseen;
    plain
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
    let launched = launcher.launch(
        &prepared.addresses.servers[0],
        job.cell,
        job.case.scenario(prepared.addresses.origins.as_ref()).as_ref(),
        &workspace,
        &stem,
        &reservation.mailbox,
    );
    let mut launched = launched.map_err(|cause| anyhow!(cause))?;
    if launcher.has_workspace() {
        prepared.begin.workspace = Some(workspace);
    }
    let mut played = prepared.play(&mut launched, profile).await;
    let output = launched.end().await;
    played.ending.printed_result = output.has_planted_text;
    if let Some(check) = played.ending.output_check.clone() {
        let result = check.result(output.has_planted_text);
        if result.miss().is_none() {
            played.ending.output_check = None;
        }
        played.ending.went_wrong |=
            result.miss().is_some() && result.closing.is_some_and(|closing| closing.has_control);
        played.transcript.add(result.into());
    }
    Ok(played.with_log(output.log))
}

/// Whether a client that makes no request beyond `own_request` can show what `job` is about.
fn suffices(own_request: &OwnRequest, job: &Job) -> bool {
    let has = |wanted: fn(&Verb) -> bool| job.case.steps.iter().any(|step| wanted(&step.verb));
    let speaks_first = has(|verb| matches!(verb, Verb::Ask(_) | Verb::Send(_)));
    let needs_call =
        job.case.is_control() || job.case.needs_own_call() || speaks_first && job.cell.revision.has_round_trips();
    match own_request {
        // What it does with authorization depends on the scenario, so the control does not show it.
        _ if job.case.auth.is_some() => true,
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
    if let Some(reason) = tally.inapplicable_probe(job) {
        return Err(Skip::NotApplicable { reason });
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
