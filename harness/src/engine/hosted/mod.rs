//! Runs with an agent host or a proxy. A launch costs seconds, so a first one shows whether the program works and what it offers.

mod proxy;
mod trouble;

use std::{path::Path, rc::Rc};

use anyhow::{Result, anyhow};
use tokio::task::JoinSet;

use super::{Job, Library, Selection, run::Played, site::Site, tally::Tally};
use crate::{
    application::{Host, Launcher, Places, Proxy},
    case::Case,
    outcome::{Cell, Client, Verdict},
    player::Profile,
    protocol::Transport,
    transcript::{Event, step::Skip},
};

pub enum Program {
    Host(Box<Host>),
    Proxy(Proxy),
}

pub struct Hosted {
    program: Program,
    /// The case that the first launch plays.
    control: Rc<Case>,
    /// What the user asked for.
    selection: Selection,
    /// The transports that it is tested on.
    pub transports: Vec<Transport>,
}

pub async fn run(site: &Rc<Site>, hosted: Hosted, mut waves: Vec<Vec<Job>>, tally: &Tally<'_>) -> Result<(), String> {
    let hosted = Rc::new(hosted);
    site.client.replace(hosted.identify(site).await?);
    let first = hosted.first_launch(site).await?;
    let mut first_is_planned = false;
    for wave in &mut waves {
        wave.retain(|job| hosted.is_worth_a_launch(job, &first));
        first_is_planned |= wave.iter().any(|job| is_same_run(job, &first.job));
    }
    tally.plan(&waves);
    // A host may have other reasons for a second session, such as one to list and one to call.
    let trials = if matches!(hosted.program, Program::Proxy(_)) { first.ending.earlier_handshakes } else { 0 };
    let mut first = Some(first).filter(|_| first_is_planned);
    let at_once = hosted.launches_at_once(site);
    for wave in waves {
        let mut running = JoinSet::new();
        for job in wave {
            if let Some(first) = first.take_if(|first| is_same_run(&job, &first.job)) {
                tally.add(Played { job, ..first }, site);
            } else if let Some(skip) = obstacle(&job, &hosted.program, tally) {
                tally.skip(job, skip, site);
            } else {
                collect(&mut running, at_once - 1, site, tally).await?;
                let (site, hosted) = (site.clone(), hosted.clone());
                running.spawn_local(async move { hosted.play_or_abort(&site, job, trials).await });
            }
        }
        collect(&mut running, 0, site, tally).await?;
    }
    Ok(())
}

/// Waits until no more than `most` runs are going.
async fn collect(running: &mut JoinSet<Played>, most: usize, site: &Site, tally: &Tally<'_>) -> Result<(), String> {
    while running.len() > most
        && let Some(ended) = running.join_next().await
    {
        tally.add(ended.map_err(|error| format!("a run broke down: {error}"))?, site);
    }
    Ok(())
}

fn is_same_run(one: &Job, other: &Job) -> bool {
    one.case.id == other.case.id && one.cell == other.cell
}

/// Why there is no point in launching the program for `job`.
fn obstacle(job: &Job, program: &Program, tally: &Tally) -> Option<Skip> {
    if let Some(control) = tally.control(job) {
        if control.run.verdict == Verdict::NotApplicable {
            return Some(Skip::NotApplicable { reason: control.run.reason.clone().unwrap_or_default() });
        }
        let declared = control.ending.profile.capabilities.as_ref();
        // What a proxy declares depends on the case.
        let declared = declared.filter(|_| matches!(program, Program::Host(_)));
        if let Some(skip) = declared.and_then(|declared| job.case.unsuited(declared, false)) {
            return Some(skip);
        }
    }
    if let Some(reason) = tally.inapplicable_probe(job) {
        return Some(Skip::NotApplicable { reason });
    }
    match program {
        Program::Host(_) if !job.case.suits_a_host() => return Some(Skip::NeedsAdapter),
        Program::Proxy(_) if !job.case.suits_a_proxy() => return Some(Skip::NotAboutProxies),
        Program::Proxy(proxy) if proxy.listens() && job.case.needs_shared_end() => return Some(Skip::ProxyListens),
        Program::Host(_) | Program::Proxy(_) => {}
    }
    tally.failed_probe(job).map(|probe| Skip::AfterProbe { probe, needs_call: false })
}

impl Hosted {
    pub fn new(program: Program, library: &Library, selection: &Selection) -> Result<Hosted> {
        let transports = match &program {
            Program::Host(host) => host.transports(&selection.transports),
            Program::Proxy(proxy) => proxy.transports(&selection.transports),
        };
        let transports = transports.map_err(|cause| anyhow!(cause))?;
        Ok(Hosted { program, control: library.control()?, selection: selection.clone(), transports })
    }

    fn launches_at_once(&self, site: &Site) -> usize {
        // All launches have the same workspace, so one would overwrite the files of another.
        if matches!(&self.program, Program::Host(host) if host.recipe.writes_to_workspace()) {
            return 1;
        }
        site.settings.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// What reports call the program, unless they go by its `clientInfo`.
    async fn identify(&self, site: &Site) -> Result<Option<Client>, String> {
        let (name, version) = match &self.program {
            Program::Host(host) if host.recipe.inherits => return Ok(None),
            Program::Host(host) => (&host.recipe.name, host.version(site.settings.startup_timeout).await?),
            Program::Proxy(proxy) => (&proxy.name, String::new()),
        };
        Ok(Some(Client { name: name.clone(), version, ..Client::default() }))
    }

    /// Plays the control alone, which also lets the host fill its caches. The error says what the host did instead.
    async fn first_launch(&self, site: &Site) -> Result<Played, String> {
        let cells =
            Cell::all().filter(|cell| self.selection.has_cell(*cell) && self.transports.contains(&cell.transport));
        // Only a handshake shows which revision the host would rather speak.
        let preference =
            |cell: &Cell| (cell.revision.has_handshake(), cell.transport == self.transports[0], cell.revision);
        let cell = cells.max_by_key(preference).expect("there is a run in the plan");
        let job = Job { case: self.control.clone(), cell, selected: false };
        let played = self.play(site, &job, 0).await.map_err(|error| format!("{error:#}"))?;
        let trouble = match &self.program {
            Program::Host(_) => trouble::of_host(&played),
            Program::Proxy(_) => trouble::of_proxy(&played),
        };
        match trouble {
            Some(trouble) => Err(trouble),
            None => Ok(played),
        }
    }

    /// Unless the user names others, a host plays on the revisions that it offers. A case that is not about a transport
    /// plays on one, but probes play on all, since other cases build on them.
    fn is_worth_a_launch(&self, job: &Job, first: &Played) -> bool {
        let Cell { revision, transport } = job.cell;
        let is_offered = !revision.has_handshake() || first.ending.offered.is_none_or(|offered| offered == revision);
        let is_first_choice = |other: &&Transport| job.case.covers(Cell { revision, transport: **other });
        let is_new = job.case.probe.is_some() || self.transports.iter().find(is_first_choice) == Some(&transport);
        (is_offered || !self.selection.revisions.is_empty()) && (is_new || !self.selection.transports.is_empty())
    }

    async fn play_or_abort(&self, site: &Site, job: Job, trials: usize) -> Played {
        let played = self.play(site, &job, trials).await;
        played.unwrap_or_else(|error| Played::never(job.clone(), site.begin(&job), Event::error(format!("{error:#}"))))
    }

    async fn play(&self, site: &Site, job: &Job, trials: usize) -> Result<Played> {
        let host = match &self.program {
            Program::Host(host) => host,
            Program::Proxy(proxy) => return proxy::play(proxy, site, job, trials).await,
        };
        let workspace = Path::new(&site.workspace).join(Launcher::WORKSPACE_NAME);
        site.make_directory(&workspace)?;
        let workspace = workspace.to_string_lossy().into_owned();
        let (mut prepared, reservation) = site.prepare(job, true)?;
        let addresses = &prepared.addresses;
        let places = Places { server: &addresses.servers[0], model: &addresses.model(), workspace: &workspace };
        let mut running = host.launch(&places, &reservation.mailbox).map_err(|cause| anyhow!(cause))?;
        if host.recipe.opens_workspace() {
            prepared.begin.workspace = Some(workspace);
        }
        let played = prepared.play(&mut running, Profile::default()).await;
        Ok(played.with_log(running.end().await))
    }
}
