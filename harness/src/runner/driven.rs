//! Runs through an adapter. When its process is lost, the runs that shared it go again alone, to find the one to blame.

use std::rc::Rc;

use tokio::task::JoinSet;

use super::{
    Job, Tally,
    conduct::{Driver, Finished, conduct},
    site::Site,
};
use crate::{
    case::RootSpec,
    driver::{Loss, Pool},
    outcome::{Client, Verdict},
    platform,
    text::shorten,
    transcript::adapter::Hello,
};

pub async fn run(site: &Rc<Site>, command: Vec<String>, waves: Vec<Vec<Job>>, tally: &Tally<'_>) -> Result<(), String> {
    let (mut pool, mut hello) = Pool::start(command, site.settings.startup_timeout, site.settings.jobs).await?;
    let is_off = |feature: &String| {
        site.settings.without.iter().any(|off| feature == off || feature.starts_with(&format!("{off}.")))
    };
    hello.features.retain(|feature| !is_off(feature));
    let short = |text: &String| shorten(text, 200).into_owned();
    let (roots_input, notifies) = (hello.roots_input.as_ref().map(short), hello.notifies.as_ref().map(short));
    site.client.replace(Some(Client {
        name: short(&hello.name),
        version: short(&hello.version),
        roots_input,
        notifies,
    }));
    for wave in waves {
        let (probes, mut jobs) = (tally.finished.borrow().len(), Vec::new());
        for job in wave {
            match (lack(&job, &hello), tally.obstacle(&job, probes)) {
                (Some(reason), _) => tally.skip(job, Verdict::NotApplicable, reason),
                (_, Some(reason)) => tally.skip(job, Verdict::NotObserved, reason),
                _ => jobs.push(job),
            }
        }
        let mut round = Round { site, tally, suspects: Vec::new(), unexplained: None, blamed: false };
        round.play(&mut pool, jobs, false).await?;
        // The second try is for a run that came upon a process which an earlier one had left dying.
        for _ in 0..2 {
            let again = round.suspects.drain(..).map(|suspect| suspect.job).collect();
            round.play(&mut pool, again, true).await?;
        }
        round.suspects.drain(..).for_each(|suspect| tally.add(suspect));
        tally.errors.borrow_mut().extend(round.unexplained.filter(|_| !round.blamed));
    }
    pool.stop().await;
    Ok(())
}

/// What the client or this machine lacks for `job`.
fn lack(job: &Job, hello: &Hello) -> Option<String> {
    let lists = |names: &[String], name: &str| names.iter().any(|listed| listed == name);
    let illegal = |root: &RootSpec| matches!(root, RootSpec::Named(dir) | RootSpec::Directory { dir, .. } if !platform::is_legal_name(dir));
    if !lists(&hello.transports, job.cell.transport.as_str()) {
        Some(format!("the adapter does not list the transport {}", job.cell.transport))
    } else if !lists(&hello.revisions, job.cell.revision.as_str()) {
        Some(format!("the adapter does not list the revision {}", job.cell.revision))
    } else if let Some(feature) = job.case.features().into_iter().find(|feature| !lists(&hello.features, feature)) {
        Some(format!("the feature {feature} is off, or the adapter does not list it"))
    } else if job.case.setups().count() > hello.parallel.map_or(1, usize::from) {
        Some("the adapter's `parallel` allows only one client at a time".to_owned())
    } else {
        job.case.roots().any(illegal).then(|| "this system cannot have a directory of that name".to_owned())
    }
}

/// One wave, with its repeats.
struct Round<'a> {
    site: &'a Rc<Site>,
    tally: &'a Tally<'a>,
    /// Runs that went wrong, perhaps only because another took their process down.
    suspects: Vec<Finished>,
    /// How a process was lost, and whether a run has been blamed for any such loss.
    unexplained: Option<String>,
    blamed: bool,
}

impl Round<'_> {
    async fn play(&mut self, pool: &mut Pool, jobs: Vec<Job>, alone: bool) -> Result<(), String> {
        let (mut running, mut doubtful) = (JoinSet::new(), Vec::new());
        let mut take = |(finished, driver): (Finished, Driver)| match finished.ending.went_wrong {
            true => doubtful.push((finished, driver)),
            false => self.tally.add(finished),
        };
        let mut outcome = Ok(());
        for job in jobs {
            let lease = match pool.lease(job.case.setups().count(), alone).await {
                Ok(lease) => lease,
                Err(cause) => {
                    outcome = Err(cause);
                    break;
                }
            };
            let (site, driver) = (self.site.clone(), Driver::Adapter(lease));
            running.spawn_local(async move {
                let finished = conduct(&site, job, &driver).await;
                driver.release();
                (finished, driver)
            });
            std::iter::from_fn(|| running.try_join_next()).flatten().for_each(&mut take);
        }
        while let Some(ended) = running.join_next().await {
            take(ended.map_err(|error| format!("a run broke down: {error}"))?);
        }
        doubtful.into_iter().for_each(|(finished, driver)| self.weigh(finished, &driver));
        outcome
    }

    fn weigh(&mut self, finished: Finished, driver: &Driver) {
        let Driver::Adapter(lease) = driver else { return };
        let loss = lease.adapter().loss();
        let inherited = finished.ending.adapter_lost && !finished.ending.heard && !lease.is_first;
        if loss.is_none() || !(lease.had_company() || inherited) {
            self.blamed |= finished.ending.adapter_lost;
            return self.tally.add(finished);
        }
        if let Some(Loss::Died(how) | Loss::BrokeProtocol(how)) = loss {
            let log = Some(lease.adapter().process.log.since(0)).filter(|log| !log.is_empty());
            let log = log.map(|log| format!("\nIts output ended with:\n{log}")).unwrap_or_default();
            self.unexplained =
                Some(format!("the adapter's process was lost, but no run does that when it runs alone: {how}{log}"));
        }
        self.suspects.push(finished);
    }
}
