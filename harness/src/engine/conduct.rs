//! Carrying out one run: joining its script to the sockets, the driver and the clock, and judging the record.

use std::{collections::HashMap, path::Path, rc::Rc, time::Duration};

use anyhow::{Result, anyhow};
use tokio::{
    sync::mpsc::Receiver,
    time::{Instant, timeout, timeout_at},
};

use super::{Job, site::Site};
use crate::{
    application::{Launcher, Lease, Process},
    files,
    judge::{Judge, Judged},
    outcome::{Run, Verdict},
    report::snapshot::{Surroundings, rendition},
    script::{
        Ending, Habits, Script,
        io::{Action, Input},
    },
    transcript::{Begin, Entry, Event, Link, Mode, What, adapter::Command, write_line},
    transport::{Arrival, Mailbox, Outlet, mailbox},
};

/// How often a waiting run looks at the clock, and by how much it may be late without noticing.
const TICK: Duration = Duration::from_millis(100);

pub enum Driver {
    Adapter(Lease),
    Launch(Rc<Launcher>, Habits),
}

/// A run that is over.
pub struct Finished {
    pub job: Job,
    pub run: Run,
    /// The conversation as a snapshot shows it.
    pub rendition: String,
    /// Without its run.
    pub judged: Judged,
    pub ending: Ending,
}

impl Finished {
    /// A run that did not take place.
    pub fn without_running(job: Job, verdict: Verdict, reason: String) -> Finished {
        let run =
            Run { title: job.case.title.clone(), reason: Some(reason), ..Run::new(&job.case.id, job.cell, verdict) };
        let ending = Ending { went_wrong: verdict == Verdict::Error, ..Ending::default() };
        Finished { job, run, rendition: String::new(), judged: Judged::default(), ending }
    }
}

/// Does what a script says.
struct Conductor<'a> {
    site: &'a Site,
    driver: &'a Driver,
    mailbox: Mailbox,
    outlets: HashMap<Link, Outlet>,
    /// The adapter's names for the script's clients and commands.
    clients: Vec<String>,
    commands: HashMap<u64, u64>,
    entries: Vec<Entry>,
    started: Instant,
    deadline: Instant,
}

pub async fn conduct(site: &Site, job: Job, driver: &Driver) -> Finished {
    let finished = try_to_conduct(site, &job, driver).await;
    if let Driver::Adapter(lease) = driver {
        lease.finish();
    }
    finished.unwrap_or_else(|error| Finished::without_running(job, Verdict::Error, format!("{error:#}")))
}

async fn try_to_conduct(site: &Site, job: &Job, driver: &Driver) -> Result<Finished> {
    let (mailbox, mut arrivals) = mailbox();
    let booking = site.book(job, &mailbox)?;
    let mut begin = Begin::new(Mode::Driven, job.case.heading(), job.cell.transport, &site.settings.allow_roots);
    (begin.revision, begin.client) = (Some(job.cell.revision), site.client.borrow().clone());
    let (mut launched, mut clients) = (None::<Process>, Vec::new());
    let (process, habits) = match driver {
        Driver::Adapter(lease) => {
            site.make_roots(job.case.roots())?;
            lease.adapter().join(&mailbox);
            clients.extend(job.case.setups().map(|_| lease.adapter().new_client_name()));
            (&lease.adapter().process, Habits::default())
        }
        Driver::Launch(launcher, habits) => {
            let workspace = Path::new(&site.workspace).join(Launcher::WORKSPACE_NAME);
            site.make_directory(&workspace)?;
            let workspace = workspace.to_string_lossy().into_owned();
            let stem = site.scratch.path().join(format!("server-{}", &booking.places.base_paths[0][1..]));
            let process = launcher
                .launch(&booking.places.servers[0], job.cell, &workspace, &stem)
                .map_err(|cause| anyhow!(cause))?;
            (begin.mode, begin.workspace) = (Mode::Launched, launcher.has_workspace().then_some(workspace));
            let (exited, mailbox) = (process.exited(), mailbox.clone());
            tokio::task::spawn_local(
                async move { mailbox.send(Arrival(Input::Exited(exited.await), None)).await.is_ok() },
            );
            (&*launched.insert(process), habits.clone())
        }
    };
    let log_start = process.log.position();
    let mut script = Script::new(job.case.clone(), job.cell, begin.mode, booking.places.clone(), habits);
    let (now, outlets, commands) = (Instant::now(), HashMap::new(), HashMap::new());
    let entries = vec![Entry { ms: Some(0), client: 0, what: What::Event(Event::Begin(Box::new(begin.clone()))) }];
    let mut conductor =
        Conductor { site, driver, mailbox, outlets, clients, commands, entries, started: now, deadline: now };
    conductor.perform(script.start());
    while !script.is_over() {
        let input = conductor.next_input(&mut arrivals).await;
        conductor.perform(script.handle(input));
        if let (Driver::Adapter(lease), true) = (driver, script.has_lost_adapter()) {
            lease.retire().await;
        }
    }
    if begin.mode == Mode::Launched || process.has_exited() {
        process.end().await;
    }
    let (actions, ending) = script.finish(process.log.since(log_start));
    conductor.perform(actions);
    judge(site, job, begin, &conductor.entries, &booking.places.bait, ending)
}

/// Keeps the way back to a link that an arrival opens.
pub fn admit(Arrival(input, outlet): Arrival, outlets: &mut HashMap<Link, Outlet>) -> Input {
    if let (Input::Wire { link, .. }, Some(outlet)) = (&input, outlet) {
        outlets.retain(|_, outlet| !outlet.is_closed());
        outlets.insert(*link, outlet);
    }
    input
}

impl Conductor<'_> {
    /// Time in which the harness itself was busy or suspended is not the client's, so it moves the deadline.
    async fn next_input(&mut self, arrivals: &mut Receiver<Arrival>) -> Input {
        loop {
            let due = self.deadline.min(Instant::now() + TICK).max(Instant::now());
            let arrival = timeout_at(due, arrivals.recv()).await;
            let lag = Some(due.elapsed()).filter(|lag| *lag > TICK);
            self.deadline += lag.unwrap_or_default();
            match arrival {
                Ok(Some(arrival)) => return admit(arrival, &mut self.outlets),
                _ if due >= self.deadline => break,
                _ => {}
            }
        }
        // What is at the door by now still counts as in time.
        let last = timeout(Duration::from_millis(2), arrivals.recv()).await.ok().flatten();
        last.map_or(Input::TimeUp, |arrival| admit(arrival, &mut self.outlets))
    }

    fn perform(&mut self, actions: Vec<Action>) {
        for action in actions {
            match (action, self.driver) {
                (Action::Record(entry), _) => {
                    self.entries.push(Entry { ms: Some(self.started.elapsed().as_millis() as u64), ..entry });
                }
                (Action::Output(link, output), _) => drop(self.outlets.get(&link).map(|outlet| outlet.send(output))),
                (Action::Wait(patience), _) => self.deadline = Instant::now() + self.site.settings.duration(patience),
                (Action::Command { id, client, mut command }, Driver::Adapter(lease)) => {
                    if let Command::Cancel { request } = &mut command {
                        *request = self.commands.get(request).copied().unwrap_or_default();
                    }
                    let sent = lease.adapter().send(&command, Some(&self.clients[client]), &self.mailbox, id);
                    self.commands.insert(id, sent);
                }
                (Action::Release, Driver::Adapter(lease)) => {
                    lease.adapter().leave(&self.mailbox);
                    lease.release();
                }
                (Action::Command { .. } | Action::Release, Driver::Launch(..)) => {}
            }
        }
    }
}

fn judge(site: &Site, job: &Job, begin: Begin, entries: &[Entry], bait: &str, ending: Ending) -> Result<Finished> {
    if let Some(directory) = &site.settings.transcripts {
        let name = format!("{}.{}.{}.jsonl", job.case.id.replace('/', "--"), job.cell.revision, job.cell.transport);
        files::write_atomic(&directory.join(name), |file| {
            entries.iter().try_for_each(|entry| write_line(file, entry))
        })?;
    }
    let mut judge = Judge::new(site.settings.schemas.clone(), begin, None);
    entries[1..].iter().for_each(|entry| judge.observe(entry, 0));
    let mut judged = judge.verdicts();
    let mut run = judged.runs.swap_remove(0);
    if matches!(run.verdict, Verdict::Pass | Verdict::NotApplicable) {
        run.stderr = String::new();
    }
    if !site.settings.keeps_conversations {
        run.conversation = Vec::new();
    }
    let rendition = rendition(entries, &job.case, &Surroundings { workspace: &site.workspace, bait });
    Ok(Finished { job: job.clone(), run, rendition, judged, ending })
}
