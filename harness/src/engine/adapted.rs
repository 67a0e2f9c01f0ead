//! Runs through an adapter. When its process is lost, the runs that shared it go again alone, to find the one to blame.

use std::rc::Rc;

use anyhow::Result;
use tokio::task::{JoinError, JoinSet};

use super::{Job, run::Played, site::Site, tally::Tally};
use crate::{
    application::{AdapterClients, Lease, Loss, Pool, Sharing},
    case::RootSpec,
    outcome::Client,
    platform,
    player::Profile,
    text::shorten,
    transcript::{Event, adapter::Hello, step::Skip},
};

pub async fn run(site: &Rc<Site>, command: Vec<String>, waves: Vec<Vec<Job>>, tally: &Tally<'_>) -> Result<(), String> {
    let settings = &site.settings;
    let (mut pool, mut hello) = Pool::start(command, settings.startup_timeout, settings.jobs).await?;
    let is_off =
        |feature: &str| settings.without.iter().any(|off| feature == off || feature.starts_with(&format!("{off}.")));
    hello.features.retain(|feature| !is_off(feature));
    site.client.replace(Some(client_of(&hello)));
    for wave in waves {
        let mut jobs = Vec::new();
        for job in wave {
            let after_probe = || Some(Skip::AfterProbe { probe: tally.failed_probe(&job)?, needs_call: false });
            match lack(&job, &hello).or_else(after_probe) {
                Some(skip) => tally.skip(job, skip, site),
                None => jobs.push(job),
            }
        }
        Wave::new(site, tally).play_with_repeats(&mut pool, jobs).await?;
    }
    pool.stop().await;
    Ok(())
}

pub fn client_of(hello: &Hello) -> Client {
    let short = |text: &String| shorten(text, 200).into_owned();
    Client {
        name: short(&hello.name),
        version: short(&hello.version),
        roots_input: hello.roots_input.as_ref().map(short),
        notifies: hello.notifies.as_ref().map(short),
    }
}

/// What the client or this machine lacks for `job`.
fn lack(job: &Job, hello: &Hello) -> Option<Skip> {
    let lists = |names: &[String], name: &str| names.iter().any(|listed| listed == name);
    if !lists(&hello.transports, job.cell.transport.as_str()) {
        return Some(Skip::TransportNotListed);
    }
    if !lists(&hello.revisions, job.cell.revision.as_str()) {
        return Some(Skip::RevisionNotListed);
    }
    if let Some(feature) = job.case.features().into_iter().find(|feature| !lists(&hello.features, feature.name())) {
        return Some(Skip::FeatureNotListed { feature: feature.name().to_owned() });
    }
    if job.case.setups().count() > hello.parallel.map_or(1, usize::from) {
        return Some(Skip::OneClientAtATime);
    }
    let mut directories = job.case.roots().filter_map(RootSpec::directory);
    directories.any(|name| !platform::is_legal_name(name)).then_some(Skip::IllegalDirectoryName)
}

async fn play(site: &Site, job: &Job, lease: &Lease) -> Result<Played> {
    site.make_roots(job.case.roots())?;
    let (prepared, reservation) = site.prepare(job, false)?;
    let mut clients = AdapterClients::new(lease, &reservation.mailbox, job.case.setups().count());
    let played = prepared.play(&mut clients, Profile::default()).await;
    Ok(played.with_log(clients.log().await))
}

/// One wave of runs, with its repeats.
struct Wave<'a> {
    site: &'a Rc<Site>,
    tally: &'a Tally<'a>,
    running: JoinSet<(Played, Lease)>,
    /// Runs that went wrong on a process that may yet turn out to be lost.
    doubtful: Vec<(Played, Lease)>,
    /// Runs that went wrong, perhaps only because another took their process down, and how to try them next.
    suspects: Vec<(Job, Sharing)>,
    /// How a process was lost that several runs had used.
    shared_loss: Option<String>,
    /// Some run has lost a process all by itself.
    found_culprit: bool,
}

impl<'a> Wave<'a> {
    fn new(site: &'a Rc<Site>, tally: &'a Tally<'a>) -> Wave<'a> {
        let running = JoinSet::new();
        Wave {
            site,
            tally,
            running,
            doubtful: Vec::new(),
            suspects: Vec::new(),
            shared_loss: None,
            found_culprit: false,
        }
    }

    async fn play_with_repeats(mut self, pool: &mut Pool, jobs: Vec<Job>) -> Result<(), String> {
        self.play(pool, jobs, Sharing::Any).await?;
        for sharing in [Sharing::InTurn, Sharing::None] {
            let again = self.suspects.extract_if(.., |(_, next)| *next == sharing).map(|(job, _)| job).collect();
            self.play(pool, again, sharing).await?;
        }
        if let (Some(loss), false) = (self.shared_loss.take(), self.found_culprit) {
            self.tally.error(loss);
        }
        Ok(())
    }

    async fn play(&mut self, pool: &mut Pool, jobs: Vec<Job>, sharing: Sharing) -> Result<(), String> {
        let started = self.start_all(pool, jobs, sharing).await;
        while let Some(ended) = self.running.join_next().await {
            self.take(ended);
        }
        self.weigh_doubtful();
        started
    }

    async fn start_all(&mut self, pool: &mut Pool, jobs: Vec<Job>, sharing: Sharing) -> Result<(), String> {
        for job in jobs {
            let mut lease = std::pin::pin!(pool.lease(job.case.setups().count(), sharing));
            let lease = loop {
                tokio::select! {
                    biased;
                    Some(ended) = self.running.join_next() => self.take(ended),
                    lease = &mut lease => break lease?,
                }
            };
            let site = self.site.clone();
            self.running.spawn_local(async move {
                let played = play(&site, &job, &lease).await;
                lease.finish();
                let begin = || site.begin(&job);
                let never = |error| Played::never(job.clone(), begin(), Event::error(format!("{error:#}")));
                (played.unwrap_or_else(never), lease)
            });
        }
        Ok(())
    }

    fn take(&mut self, ended: Result<(Played, Lease), JoinError>) {
        match ended {
            Ok((played, lease)) if played.ending.went_wrong => self.doubtful.push((played, lease)),
            Ok((played, _)) => self.tally.add(played, self.site),
            Err(error) => self.tally.error(format!("a run broke down: {error}")),
        }
    }

    fn weigh_doubtful(&mut self) {
        for (played, lease) in std::mem::take(&mut self.doubtful) {
            self.weigh(played, &lease);
        }
    }

    /// Lets a run that went wrong stand, or has it repeated if another run may be to blame.
    fn weigh(&mut self, played: Played, lease: &Lease) {
        let loss = lease.adapter().loss();
        let ending = &played.ending;
        // An earlier run may have left the process dying, or stuck before this one could say a word.
        let got_stuck_itself = ending.heard && matches!(loss, Some(Loss::Stuck));
        let may_be_inherited = ending.application_lost && !lease.is_first && !got_stuck_itself;
        if loss.is_none() || !(lease.was_shared() || may_be_inherited) {
            self.found_culprit |= ending.application_lost;
            return self.tally.add(played, self.site);
        }
        if let Some(Loss::Died(how) | Loss::BrokeProtocol(how)) = loss {
            let output = lease.adapter().last_output();
            self.shared_loss =
                Some(format!("the adapter's process was lost, but no run does that when it runs alone: {how}{output}"));
        }
        self.suspects.push((played.job, if lease.was_shared() { Sharing::InTurn } else { Sharing::None }));
    }
}

/// A wave that is cut short still hands in what it has.
impl Drop for Wave<'_> {
    fn drop(&mut self) {
        while let Some(ended) = self.running.try_join_next() {
            self.take(ended);
        }
        self.weigh_doubtful();
        for (job, _) in self.suspects.drain(..) {
            self.tally.skip(job, Skip::AdapterLost, self.site);
        }
    }
}
