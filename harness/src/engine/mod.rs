//! Plans the matrix, and joins the player to the transports, the application and the clock.

mod adapted;
mod event_loop;
mod hosted;
mod launched;
mod library;
mod plan;
mod run;
mod site;
mod switchboard;
mod tally;

use std::rc::Rc;

use anyhow::{Context, Result, anyhow};

#[cfg(test)]
pub use self::{adapted::client_of, run::Prepared};
pub use self::{
    event_loop::{EventLoop, Record, Timeouts},
    library::Library,
    plan::{Job, Selection, case_glob},
    run::judge,
    site::Settings,
    switchboard::Switchboard,
};
use self::{
    hosted::{Hosted, Program},
    site::Site,
    tally::Tally,
};
use crate::{
    application::{Host, Launcher, Proxy, Recipe},
    case::Case,
    judge::Judged,
    outcome::{Client, Report, Verdict},
    platform::{self, Signals},
    protocol::message::ROOTS,
    transcript::Mode,
};

/// The client under test, as a command.
#[derive(Clone)]
pub enum Target {
    Adapter(Vec<String>),
    Launch(Vec<String>),
    /// The name of a built-in recipe, or the path of a file.
    Host(String),
    /// What it serves, as `--proxy` has it, and its command.
    Proxy(String, Vec<String>),
}

/// A target that has been checked.
enum Subject {
    Adapter(Vec<String>),
    Launched(Launcher),
    Hosted(Box<Hosted>),
}

impl Subject {
    /// Narrows `selection` to the transports that the target can have.
    fn new(target: Target, library: &Library, selection: &mut Selection) -> Result<Subject> {
        selection.is_no_proxy = matches!(target, Target::Launch(_) | Target::Host(_));
        let recipe = match target {
            Target::Adapter(words) => return Ok(Subject::Adapter(words)),
            Target::Proxy(serves, words) => {
                let proxy = Proxy::new(&serves, words).map_err(|cause| anyhow!(cause))?;
                return Subject::hosted(Program::Proxy(proxy), library, selection);
            }
            Target::Host(wanted) => Recipe::find(&wanted)?,
            Target::Launch(words) if words.iter().any(|word| word.contains("{model}")) => {
                Recipe::of_command(&words).map_err(|cause| anyhow!(cause))?
            }
            Target::Launch(words) => {
                let launcher = Launcher::new(words).map_err(|cause| anyhow!(cause))?;
                selection.transports = launcher.transports(&selection.transports).map_err(|cause| anyhow!(cause))?;
                return Ok(Subject::Launched(launcher));
            }
        };
        let host = Host::new(recipe).context("cannot make a temporary directory")?;
        Subject::hosted(Program::Host(Box::new(host)), library, selection)
    }

    fn hosted(program: Program, library: &Library, selection: &mut Selection) -> Result<Subject> {
        let hosted = Hosted::new(program, library, selection)?;
        selection.transports = hosted.transports.clone();
        Ok(Subject::Hosted(Box::new(hosted)))
    }
}

pub struct Results {
    pub report: Report,
    /// For each of the report's runs, its case and its conversation as a snapshot shows it.
    pub renditions: Vec<(Rc<Case>, String)>,
    pub roots: RootsSeen,
}

/// What a whole command has seen of the client's roots.
#[derive(Clone, Copy, Default)]
pub struct RootsSeen {
    declared: bool,
    listed: bool,
    /// A refusal to list them is a finding.
    pub has_refusal_finding: bool,
}

impl RootsSeen {
    pub fn add(&mut self, judged: &Judged) {
        self.declared |= judged.declared_roots;
        self.listed |= judged.listed_roots;
    }

    pub fn never_listed(self) -> bool {
        self.declared && !self.listed
    }
}

/// Runs `future` on one thread. Runs mostly wait, so one is enough.
pub fn block_on<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start")?;
    let result = tokio::task::LocalSet::new().block_on(&runtime, future);
    // A thread that is reading stdin would never finish.
    runtime.shutdown_background();
    result
}

/// `progress` is told how many runs are over, of how many. If `interruptible`, a signal ends the command early.
pub fn run(
    target: Target,
    library: &Library,
    mut selection: Selection,
    settings: Settings,
    interruptible: bool,
    progress: &dyn Fn(usize, usize),
) -> Result<Results> {
    let mode = if matches!(target, Target::Adapter(_) | Target::Proxy(..)) { Mode::Driven } else { Mode::Launched };
    let subject = Subject::new(target, library, &mut selection)?;
    let waves = selection.plan(library)?;
    let tally = Tally::new(progress);
    tally.plan(&waves);
    // Dropped in reverse: no process is left to write into the workspace when that is removed.
    let mut site = None;
    {
        let _orphanage = interruptible.then(platform::Orphanage::open);
        block_on(async {
            let mut signals = interruptible.then(Signals::ending).transpose().context("cannot listen for signals")?;
            let site = site.insert(Rc::new(Site::new(settings, mode)?));
            let work = async {
                match subject {
                    Subject::Adapter(words) => adapted::run(site, words, waves, &tally).await,
                    Subject::Launched(launcher) => {
                        let control = library.control().map_err(|error| format!("{error:#}"))?;
                        launched::run(site, Rc::new(launcher), control, waves, &tally).await
                    }
                    Subject::Hosted(hosted) => hosted::run(site, *hosted, waves, &tally).await,
                }
            };
            let interruption = async {
                match signals.as_mut() {
                    Some(signals) => signals.next().await,
                    None => std::future::pending().await,
                }
            };
            tokio::select! {
                outcome = work => tally.errors.borrow_mut().extend(outcome.err()),
                _ = interruption => tally.error("interrupted; the report holds the runs that had finished".to_owned()),
            }
            Ok(())
        })?;
    }
    let client = site.and_then(|site| site.client.take());
    Ok(gather(tally, client))
}

fn gather(tally: Tally, client: Option<Client>) -> Results {
    let mut finished = tally.finished.take();
    finished.sort_by(|a, b| {
        (&a.run.case, a.run.revision, a.run.transport).cmp(&(&b.run.case, b.run.revision, b.run.transport))
    });
    let client = client.or_else(|| finished.iter().find_map(|one| one.judged.client.clone()));
    finished.retain(|one| one.job.selected || one.ending.went_wrong && one.run.verdict >= Verdict::Warn);
    let mut roots = RootsSeen::default();
    for one in finished.iter().filter(|one| one.run.verdict != Verdict::NotApplicable) {
        roots.add(&one.judged);
        roots.has_refusal_finding |= one.judged.refused_roots && one.run.verdict >= Verdict::Warn;
    }
    // The user may have chosen only cases that leave roots alone.
    roots.declared &= finished.iter().any(|one| one.job.case.asks().any(|method| method == ROOTS));
    let (runs, renditions) = finished.into_iter().map(|one| (one.run, (one.job.case, one.rendition))).unzip();
    let report = Report { errors: tally.errors.take(), ..Report::new(client.unwrap_or_default(), runs) };
    Results { report, renditions, roots }
}
