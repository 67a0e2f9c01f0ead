//! The harness's side of a simulation: the real scheduler and drivers, on a machine in memory.

use std::{cell::RefCell, ops::Range, rc::Rc, time::Duration};

use tokio::sync::Notify;

use super::{
    machine::SimulatedMachine,
    programs::{Host, LaunchedClient, Reference},
    proxy::Proxy,
    timing::Timing,
};
use crate::{
    engine::{
        self, Count, Exploration, Job, Library, Results, Selection, Settings,
        parts::{
            AdapterDriver, Driver, HostDriver, LaunchDriver, Played, Progress, ProxyDriver, Search, Site, Tally, Waves,
            controls, schedule,
        },
    },
    outcome::Run,
    protocol::schema::Schemas,
    reference::edit::Edit,
    transcript::{Entry, Event},
};

/// The drivers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Through {
    Adapter,
    Launch,
    Host,
    Proxy,
}

/// One command, in memory.
pub struct Simulation {
    pub through: Through,
    pub edits: Vec<Edit>,
    /// See [`Reference::only_in_case`].
    pub only_in_case: Option<String>,
    pub selection: Selection,
    /// The runs, if they are not to be planned from the selection.
    pub waves: Option<Waves>,
    pub seed: u64,
    /// See [`Settings::jobs`]. Without it, the order of events depends on the number of cores.
    pub jobs: Option<usize>,
    /// See [`SimulatedMachine::block`].
    pub block: Option<Range<Duration>>,
    /// What to explore in place of the cases.
    pub search: Option<Searching>,
}

pub struct Searching {
    pub exploration: Exploration,
    /// It ends when it has found this many faults.
    pub enough: usize,
    /// Is shown the transcript of each conversation that is played to its end.
    pub watch: Option<fn(&Job, &[Entry])>,
}

/// What a command has found.
pub struct Simulated {
    /// With their transcripts, in the order in which they ended.
    pub runs: Vec<(Run, Vec<Entry>)>,
    pub errors: Vec<String>,
    /// Those of an exploration.
    pub results: Option<Results>,
}

impl Simulation {
    /// The correct client against the whole matrix.
    pub fn through(through: Through) -> Simulation {
        let selection = Selection::default();
        Simulation {
            through,
            edits: Vec::new(),
            only_in_case: None,
            selection,
            waves: None,
            seed: 0,
            jobs: Some(4),
            block: None,
            search: None,
        }
    }

    pub fn run(mut self) -> Simulated {
        // An edit of what the client reads looks for its text in one chunk.
        let splits_chunks = !self.edits.iter().any(|edit| matches!(edit, Edit::Reads(_)));
        let machine = SimulatedMachine::new(Timing::new(self.seed, splits_chunks));
        machine.block.set(self.block.take());
        let edits = std::mem::take(&mut self.edits);
        let client = Reference { machine: machine.clone(), edits, only_in_case: self.only_in_case.take() };
        match self.through {
            Through::Adapter => self.run_with(AdapterDriver::new(client), machine),
            Through::Launch => self.run_with(LaunchDriver::new(LaunchedClient(client), super::control()), machine),
            Through::Host => self.run_with(HostDriver::new(Host(client), super::control()), machine),
            Through::Proxy => self.run_with(ProxyDriver::new(Proxy(client), super::control()), machine),
        }
    }

    fn run_with<D: Driver>(mut self, mut driver: D, machine: Rc<SimulatedMachine>) -> Simulated {
        driver.narrow(&mut self.selection).unwrap();
        let settings = Settings {
            keeps_conversations: true,
            keeps_renditions: false,
            jobs: self.jobs,
            likeness: self.selection.likeness.clone(),
            schemas: super::schemas(),
            ..Settings::new("server".into())
        };
        let site = Rc::new(Site::new(settings, D::MODE, machine));
        if let Some(search) = self.search {
            return explore(driver, &site, &self.selection, search);
        }
        let waves = self.waves.unwrap_or_else(|| self.selection.plan(&Library::open(&[]).unwrap()).unwrap());
        let transcripts = RefCell::new(Vec::new());
        let keep = |progress: Progress| transcripts.borrow_mut().push(whole_transcript(progress.latest));
        let tally = Tally::new(&keep);
        let outcome = in_virtual_time(schedule(driver, &site, waves, &tally));
        let runs = tally.finished.take().into_iter().map(|finished| finished.run).zip(transcripts.take()).collect();
        Simulated { runs, errors: tally.errors.take().into_iter().chain(outcome.err()).collect(), results: None }
    }
}

fn explore<D: Driver>(driver: D, site: &Rc<Site>, selection: &Selection, searching: Searching) -> Simulated {
    let Searching { exploration, enough, watch } = searching;
    let controls = controls(selection, &Library::open(&[]).unwrap()).unwrap();
    let has_enough = Notify::new();
    let progress = |count: Count| {
        if count.faults >= enough {
            has_enough.notify_one();
        }
    };
    let search = Search::new(exploration, &progress);
    let show = |Progress { latest, .. }: Progress| {
        watch
            .iter()
            .filter(|_| !latest.ending.went_wrong)
            .for_each(|watch| watch(&latest.job, &whole_transcript(latest)))
    };
    let tally = Tally::new(&show);
    let stop = async {
        has_enough.notified().await;
        search.stop();
        std::future::pending().await
    };
    let outcome = in_virtual_time(async {
        tokio::select! {
            biased;
            outcome = stop => outcome,
            outcome = search.play(driver, site, controls, &tally) => outcome,
        }
    });
    tally.errors.borrow_mut().extend(outcome.err());
    let results = search.results(tally, None);
    Simulated { runs: Vec::new(), errors: results.report.errors.clone(), results: Some(results) }
}

fn in_virtual_time<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    tokio::task::LocalSet::new().block_on(&runtime, work)
}

fn whole_transcript(played: &Played) -> Vec<Entry> {
    let mut entries = played.transcript.entries().to_vec();
    let ms = entries.last().and_then(|entry| entry.ms);
    entries.push(Entry { ms, ..Entry::of(Event::End {}) });
    entries
}

/// Judges the transcript of one run.
pub fn judge(entries: &[Entry], schemas: Rc<Schemas>) -> Run {
    engine::judge(entries, schemas).runs.swap_remove(0)
}
