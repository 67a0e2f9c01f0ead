//! Plays the planned runs through a driver: wave by wave, several at once, and none that is known to be in vain.

use std::{collections::VecDeque, rc::Rc};

use tokio::{
    sync::Mutex,
    task::{JoinError, JoinSet},
};

use super::{
    driver::{Driver, Learns, Settled},
    inquiry::{Inquiries, Next},
    plan::{Job, Waves},
    run::Played,
    site::Site,
    tally::Tally,
};
use crate::{
    application::Sharing,
    case::Need,
    outcome::Verdict,
    player::OwnRequest,
    services::oauth::{OTHER_IDENTITIES, Provision},
    transcript::{Event, step::Skip},
};

/// How many idle runs there may be beside each one that the driver has room for.
const IDLE_PER_BUSY_RUN: usize = 3;

/// If the future is dropped, `tally` has every run that had finished.
pub async fn schedule<D: Driver>(driver: D, site: &Rc<Site>, waves: Waves, tally: &Tally<'_>) -> Result<(), String> {
    Scheduler::start(driver, site, waves, tally).await?.stop().await;
    Ok(())
}

pub struct Scheduler<'a, D> {
    driver: Rc<D>,
    site: &'a Rc<Site>,
    tally: &'a Tally<'a>,
    /// Is held by the wave whose runs are being started.
    turn: Mutex<()>,
}

impl<'a, D: Driver> Scheduler<'a, D> {
    /// Starts the driver, and plays `waves`. More can follow them.
    pub async fn start(
        mut driver: D,
        site: &'a Rc<Site>,
        mut waves: Waves,
        tally: &'a Tally<'a>,
    ) -> Result<Self, String> {
        tally.plan(&waves);
        let mut played_early = driver.start(site, &mut waves).await?;
        tally.plan(&waves);
        // Those were played with the plain server.
        played_early.retain(|_| site.settings.likeness.is_empty());
        let scheduler = Scheduler { driver: Rc::new(driver), site, tally, turn: Mutex::default() };
        for jobs in waves {
            let mut rest = Vec::new();
            for job in jobs {
                match played_early.iter().position(|played| played.job.is_same_run(&job)) {
                    Some(position) => tally.add(Played { job, ..played_early.swap_remove(position) }, site),
                    None => rest.push(job),
                }
            }
            scheduler.play(rest).await?;
            tally.errors.borrow_mut().extend(scheduler.driver.end_wave());
        }
        Ok(scheduler)
    }

    /// Plays one wave. If another is being played, this one begins when all of that one's runs have.
    pub async fn play(&self, jobs: Vec<Job>) -> Result<(), String> {
        let mut to_play = Vec::new();
        for job in jobs {
            let provides = |need: &Need| self.driver.provides(need, &job).is_ok();
            let case = self.site.settings.likeness.play(&job.case, job.cell, &provides);
            let case = case.map_err(|cause| format!("{}, on {}: {cause}", job.case.id, job.cell))?;
            let job = self.tally.with_identity(Job { case, ..job });
            match admit(&*self.driver, &job, self.tally) {
                Ok(()) => to_play.push(job),
                Err(skip) => self.tally.skip(job, skip, self.site),
            }
        }
        Wave::new(self).play(to_play).await
    }

    pub fn driver(&self) -> &D {
        &self.driver
    }

    pub async fn stop(self) {
        self.tally.errors.borrow_mut().extend(self.driver.end_wave());
        self.driver.stop().await;
    }
}

/// `Err` says why `job` is not played.
///
/// The first reason stands, and some reasons mean "not applicable" and others "not observed". So the order decides verdicts.
fn admit<D: Driver>(driver: &D, job: &Job, tally: &Tally) -> Result<(), Skip> {
    let control = tally.control(job);
    let control = control.as_deref();
    if D::LEARNS >= Learns::Applicability
        && let Some(control) = control.filter(|control| control.run.verdict == Verdict::NotApplicable)
    {
        return Err(Skip::NotApplicable { reason: control.run.reason.clone().unwrap_or_default() });
    }
    let control_conduct = control.map(|control| &control.ending.conduct);
    if driver.declares_as_in_control(job)
        && let Some(declared) = control_conduct.and_then(|conduct| conduct.capabilities.as_ref())
        && let Some(skip) = job.case.unsuited(declared, false)
    {
        return Err(skip);
    }
    if let Some(reason) = tally.inapplicable_probe(job) {
        return Err(Skip::NotApplicable { reason });
    }
    driver.speaks(job)?;
    job.case.needs().iter().try_for_each(|need| driver.provides(need, job))?;
    let conduct = driver.conduct(control_conduct);
    if let Some(probe) = tally.failed_probe(job) {
        return Err(Skip::AfterProbe { probe, needs_call: conduct.own_request == OwnRequest::None });
    }
    if !conduct.own_request.suffices_for(&job.case, job.cell) {
        return Err(Skip::NeedsCall);
    }
    Ok(())
}

/// What came of one slot.
enum Ended<Slot> {
    Alone(Box<Played>, Slot),
    Together(Vec<Settled>),
}

/// One wave of runs, with its replays.
struct Wave<'a, D: Driver> {
    driver: &'a Rc<D>,
    site: &'a Rc<Site>,
    tally: &'a Tally<'a>,
    turn: &'a Mutex<()>,
    /// The runs of this round that have not begun.
    waiting: VecDeque<(Job, Sharing)>,
    running: JoinSet<Ended<D::Slot>>,
    in_doubt: Vec<(Played, D::Slot)>,
    replays: Vec<(Job, Sharing)>,
    inquiries: Inquiries,
}

impl<'a, D: Driver> Wave<'a, D> {
    fn new(Scheduler { driver, site, tally, turn }: &'a Scheduler<D>) -> Self {
        let (waiting, running, in_doubt, replays, inquiries) = Default::default();
        Wave { driver, site, tally, turn, waiting, running, in_doubt, replays, inquiries }
    }

    async fn play(mut self, jobs: Vec<Job>) -> Result<(), String> {
        self.waiting.extend(jobs.into_iter().map(|job| (job, Sharing::Any)));
        self.play_round().await?;
        // A replay may lead to another.
        while let Some(sharing) =
            [Sharing::InTurn, Sharing::None, Sharing::Any].into_iter().find(|it| self.has_replays(*it))
        {
            self.waiting.extend(self.replays.extract_if(.., |(_, wanted)| *wanted == sharing));
            self.play_round().await?;
        }
        Ok(())
    }

    fn has_replays(&self, sharing: Sharing) -> bool {
        self.replays.iter().any(|(_, wanted)| *wanted == sharing)
    }

    /// The runs that have begun are finished even if the others cannot begin.
    async fn play_round(&mut self) -> Result<(), String> {
        let mut started = self.start_all().await;
        while let Some(ended) = self.running.join_next().await {
            self.take(ended);
            if started.is_ok() && !self.waiting.is_empty() {
                started = self.start_all().await;
            }
        }
        self.settle();
        started
    }

    async fn start_all(&mut self) -> Result<(), String> {
        let _turn = self.turn.lock().await;
        while let Some((job, sharing)) = self.waiting.pop_front() {
            let slot = self.wait_for_slot(&job, sharing).await?;
            let conduct = self.driver.conduct(self.tally.control(&job).as_deref().map(|it| &it.ending.conduct));
            let company = if sharing == Sharing::Any { self.take_company_for(&job) } else { Vec::new() };
            let driver = self.driver.clone();
            let site = self.site.clone();
            self.running.spawn_local(async move {
                if !company.is_empty() {
                    return Ended::Together(driver.play_together(&site, [vec![job], company].concat(), conduct).await);
                }
                let played = driver.play(&site, &job, &slot, conduct).await;
                let aborted = |error| Played::never(job.clone(), site.begin(&job), Event::error(format!("{error:#}")));
                Ended::Alone(Box::new(played.unwrap_or_else(aborted)), slot)
            });
        }
        Ok(())
    }

    /// The waiting runs that fill the other seats in the start for `job`.
    fn take_company_for(&mut self, job: &Job) -> Vec<Job> {
        let seats = self.driver.seats(self.site, job);
        let mut company = Vec::new();
        let fits = |(other, sharing): &(Job, Sharing)| {
            other.cell == job.cell && *sharing == Sharing::Any && self.driver.seats(self.site, other) > 1
        };
        while company.len() + 1 < seats
            && let Some(place) = self.waiting.iter().position(fits)
        {
            company.extend(self.waiting.remove(place).map(|(other, _)| other));
        }
        company
    }

    /// Meanwhile it takes in the runs that end.
    async fn wait_for_slot(&mut self, job: &Job, sharing: Sharing) -> Result<D::Slot, String> {
        let driver = self.driver;
        let most_runs = driver.runs_at_once(self.site);
        let mut slot = std::pin::pin!(driver.slot(job, sharing));
        // Idle runs still take memory, and `--jobs` is a limit on all runs.
        let most_idle = if self.site.settings.jobs.is_some() { 0 } else { most_runs.saturating_mul(IDLE_PER_BUSY_RUN) };
        let mut idle_runs = self.site.idle_runs.watch();
        loop {
            let idle = most_idle.min(*idle_runs.borrow_and_update());
            let has_room = self.running.len().saturating_sub(idle) < most_runs;
            tokio::select! {
                biased;
                Some(ended) = self.running.join_next() => self.take(ended),
                slot = &mut slot, if has_room => return slot,
                _ = idle_runs.changed(), if !has_room => {}
            }
        }
    }

    fn take(&mut self, ended: Result<Ended<D::Slot>, JoinError>) {
        match ended {
            Ok(Ended::Alone(played, slot)) if self.driver.is_in_doubt(&played) => self.in_doubt.push((*played, slot)),
            Ok(Ended::Alone(played, _)) => self.finish(*played),
            Ok(Ended::Together(all)) => {
                for settled in all.into_iter().rev() {
                    match settled {
                        Settled::Final(played) => self.finish(*played),
                        // It goes first, since it may be about to wait long for the client.
                        Settled::Replay(job, sharing) => self.waiting.push_front((job, sharing)),
                    }
                }
            }
            Err(error) => self.tally.error(format!("a run broke down: {error}")),
        }
    }

    fn finish(&mut self, played: Played) {
        if let Some(job) = self.with_next_identity(&played) {
            return self.replays.push((job, Sharing::InTurn));
        }
        match self.inquiries.take(played) {
            Next::Report(played) => self.tally.add(*played, self.site),
            Next::Play(job) => self.replays.push((job, Sharing::Any)),
        }
    }

    /// Dynamic registration is optional. A client that did not register in the control tries again with an id that it is given.
    fn with_next_identity(&self, played: &Played) -> Option<Job> {
        let job = &played.job;
        if !job.case.is_auth_control() || !played.ending.lacks_client_id {
            return None;
        }
        let tried = OTHER_IDENTITIES.iter().position(|identity| Some(*identity) == job.case.identity());
        let can_take = |identity: &&Provision| self.driver.provides(&Need::Feature(identity.feature()), job).is_ok();
        let next = OTHER_IDENTITIES[tried.map_or(0, |index| index + 1)..].iter().find(can_take)?;
        Some(job.identified_by(*next))
    }

    fn settle(&mut self) {
        for (played, slot) in std::mem::take(&mut self.in_doubt) {
            match self.driver.settle(played, slot) {
                Settled::Final(played) => self.finish(*played),
                Settled::Replay(job, sharing) => self.replays.push((job, sharing)),
            }
        }
    }
}

/// A wave that is cut short still hands in what it has.
impl<D: Driver> Drop for Wave<'_, D> {
    fn drop(&mut self) {
        while let Some(ended) = self.running.try_join_next() {
            self.take(ended);
        }
        self.settle();
        for (job, _) in self.replays.drain(..) {
            self.tally.skip(job, Skip::AdapterLost, self.site);
        }
    }
}
