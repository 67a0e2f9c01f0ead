//! Runs through an adapter. When its process is lost, the runs that shared it go again alone, to find the one to blame.

use std::rc::Rc;

use tokio::task::{JoinError, JoinSet};

use super::{
    Job, Tally,
    conduct::{Driver, Finished, conduct},
    site::Site,
};
use crate::{
    application::{Company, Loss, Pool},
    case::RootSpec,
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
        let (running, doubtful, suspects) = Default::default();
        let mut round = Round { site, tally, running, doubtful, suspects, unexplained: None, blamed: false };
        round.play(&mut pool, jobs, Company::Any).await?;
        for company in [Company::InTurn, Company::None] {
            let again = round.suspects.extract_if(.., |(_, next)| *next == company).map(|(job, _)| job).collect();
            round.play(&mut pool, again, company).await?;
        }
        tally.errors.borrow_mut().extend(round.unexplained.take().filter(|_| !round.blamed));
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
    running: JoinSet<(Finished, Driver)>,
    /// Runs that went wrong on a process that may yet turn out to be lost.
    doubtful: Vec<(Finished, Driver)>,
    /// Runs that went wrong, perhaps only because another took their process down, and how to try them next.
    suspects: Vec<(Job, Company)>,
    /// How a process was lost, and whether a run has been blamed for any such loss.
    unexplained: Option<String>,
    blamed: bool,
}

impl Round<'_> {
    async fn play(&mut self, pool: &mut Pool, jobs: Vec<Job>, company: Company) -> Result<(), String> {
        for job in jobs {
            let mut lease = std::pin::pin!(pool.lease(job.case.setups().count(), company));
            let lease = loop {
                tokio::select! {
                    biased;
                    Some(ended) = self.running.join_next() => self.take(ended),
                    lease = &mut lease => break lease,
                }
            };
            let (site, driver) = match lease {
                Ok(lease) => (self.site.clone(), Driver::Adapter(lease)),
                Err(cause) => {
                    self.settle().await;
                    return Err(cause);
                }
            };
            self.running.spawn_local(async move { (conduct(&site, job, &driver).await, driver) });
        }
        self.settle().await;
        Ok(())
    }

    async fn settle(&mut self) {
        while let Some(ended) = self.running.join_next().await {
            self.take(ended);
        }
        self.weigh_doubtful();
    }

    fn take(&mut self, ended: Result<(Finished, Driver), JoinError>) {
        match ended {
            Ok((finished, driver)) if finished.ending.went_wrong => self.doubtful.push((finished, driver)),
            Ok((finished, _)) => self.tally.add(finished),
            Err(error) => self.tally.errors.borrow_mut().push(format!("a run broke down: {error}")),
        }
    }

    fn weigh_doubtful(&mut self) {
        std::mem::take(&mut self.doubtful).into_iter().for_each(|(finished, driver)| self.weigh(finished, &driver));
    }

    fn weigh(&mut self, finished: Finished, driver: &Driver) {
        let Driver::Adapter(lease) = driver else { return };
        let (loss, ending) = (lease.adapter().loss(), &finished.ending);
        // An earlier run may have left the process dying, or stuck before this one could say a word.
        let inherited = ending.adapter_lost && !lease.is_first && !(ending.heard && matches!(loss, Some(Loss::Stuck)));
        if loss.is_none() || !(lease.had_company() || inherited) {
            self.blamed |= ending.adapter_lost;
            return self.tally.add(finished);
        }
        if let Some(Loss::Died(how) | Loss::BrokeProtocol(how)) = loss {
            let log = Some(lease.adapter().process.log.since(0)).filter(|log| !log.is_empty());
            let log = log.map(|log| format!("\nIts output ended with:\n{log}")).unwrap_or_default();
            self.unexplained =
                Some(format!("the adapter's process was lost, but no run does that when it runs alone: {how}{log}"));
        }
        self.suspects.push((finished.job, if lease.had_company() { Company::InTurn } else { Company::None }));
    }
}

/// A round that is cut short still hands in what it has.
impl Drop for Round<'_> {
    fn drop(&mut self) {
        while let Some(ended) = self.running.try_join_next() {
            self.take(ended);
        }
        self.weigh_doubtful();
        for (job, _) in self.suspects.drain(..) {
            let reason = "the adapter's process was lost, and the command ended before this run could be repeated";
            self.tally.skip(job, Verdict::NotObserved, reason.to_owned());
        }
    }
}
