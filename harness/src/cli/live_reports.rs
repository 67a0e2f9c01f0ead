//! For `serve` and `tap`: keeps the reports on disk current.
//!
//! Hosts kill their servers without warning, so the reports are written as the conversation goes on. Hosts also open short
//! connections that only list the tools. The report of such a connection must not replace a fault or a call.

use std::{
    cell::RefCell,
    io::{self, Write},
    rc::Rc,
    time::{Duration, SystemTime},
};

use anyhow::{Result, bail};
use tokio::time::Instant;

use super::{
    conclude::{Reporter, write_reports},
    recorder::{Recorder, Stage},
    standing::Standing,
};
use crate::{
    case::Case,
    engine::{
        RootsSeen, {self},
    },
    files::{self, Readers},
    outcome::{Report, Run},
    platform,
    player::served,
    protocol::Cell,
    report::{lock::Lock, phrases::plain},
    transcript::{Begin, Entry, Event, Mode, What},
};

/// The reports are written at most this often.
pub const PAUSE: Duration = Duration::from_millis(50);

pub type SharedRecorder = Rc<RefCell<Recorder>>;

/// A file's length, and when it was written.
type Stamp = (u64, Option<SystemTime>);

pub struct LiveReports {
    pub reporter: Reporter,
    /// The cases that a report accounts for, played or not.
    cases: Vec<Rc<Case>>,
    /// The connections that the reports are about, the latest last. They are one client's, on different revisions.
    shown: Vec<SharedRecorder>,
    /// The connections that are still open, and those that ended with a fault that the shown ones have not disproved.
    remembered: Vec<SharedRecorder>,
    /// The connections that are still open.
    open: Vec<SharedRecorder>,
    /// The reports as they were when this process started.
    files_at_start: Vec<Stamp>,
    /// The reports as this process last wrote them.
    own_files: Vec<Stamp>,
    /// The broken rules that could not go into the reports, and have been told on stderr.
    withheld: Vec<String>,
    is_current: bool,
    next_save: Instant,
    /// The latest failure to write, which has been told on stderr.
    pub failure: Option<String>,
}

impl LiveReports {
    pub fn new(reporter: Reporter, cases: Vec<Rc<Case>>) -> LiveReports {
        let mut reports = LiveReports {
            reporter,
            cases,
            shown: Vec::new(),
            remembered: Vec::new(),
            open: Vec::new(),
            files_at_start: Vec::new(),
            own_files: Vec::new(),
            withheld: Vec::new(),
            is_current: true,
            next_save: Instant::now(),
            failure: None,
        };
        reports.files_at_start = reports.files_on_disk();
        reports
    }

    /// For a command whose stdout carries the client's messages.
    pub fn refuse_stdout(&self) -> Result<()> {
        match self.reporter.args.outputs.paths().find(|path| platform::is_stdout(path)) {
            Some(path) => {
                bail!("{} is the stream to the client, so a report cannot go there; name a file", path.display())
            }
            None => Ok(()),
        }
    }

    pub fn has_files(&self) -> bool {
        self.reporter.args.outputs.paths().next().is_some()
    }

    pub fn record(&mut self, recorder: &SharedRecorder, entry: Entry) {
        if !contains(&self.open, recorder) {
            self.open.push(recorder.clone());
            self.remembered.push(recorder.clone());
        }
        if matches!(entry.what, What::Event(Event::End {})) {
            self.open.retain(|other| !Rc::ptr_eq(other, recorder));
        }
        let stage = recorder.borrow().stage;
        let written = recorder.borrow_mut().record(entry);
        self.complain(written);
        self.is_current = false;
        if self.shown.is_empty() || recorder.borrow().stage > stage {
            self.show(recorder);
        }
    }

    /// Puts a connection in the place of earlier ones, unless one of them has got further.
    fn show(&mut self, recorder: &SharedRecorder) {
        self.shown.retain(|other| !Rc::ptr_eq(other, recorder));
        if self.shown.iter().any(|other| other.borrow().stage > recorder.borrow().stage) {
            return;
        }
        if !self.shown.is_empty() {
            let own = recorder.borrow().judge.verdicts();
            let is_new_revision = |run: &Run| own.runs.iter().all(|own| own.revision != run.revision);
            self.shown.retain(|other| {
                let judged = other.borrow().judge.verdicts();
                other.borrow().stage == Stage::Called
                    && judged.client == own.client
                    && judged.runs.iter().all(is_new_revision)
            });
        }
        self.shown.push(recorder.clone());
    }

    /// The shown connections, after any other that broke a rule which they have neither broken nor been seen to keep.
    fn reported(&mut self) -> Vec<SharedRecorder> {
        if self.remembered.iter().all(|recorder| contains(&self.shown, recorder)) {
            return self.shown.clone();
        }
        let runs_of = |recorder: &SharedRecorder| recorder.borrow().judge.verdicts().runs;
        let mut runs: Vec<Run> = self.shown.iter().flat_map(runs_of).collect();
        // Only a later connection with a call can show that a fault has been mended.
        let retest = self.shown.last().filter(|latest| latest.borrow().stage == Stage::Called);
        let kept: Vec<_> = retest.into_iter().flat_map(runs_of).flat_map(|run| run.kept).collect();
        let retest = retest.and_then(|latest| self.remembered.iter().position(|other| Rc::ptr_eq(other, latest)));
        let mut reported = Vec::new();
        for (position, other) in self.remembered.iter().enumerate().filter(|(_, other)| !contains(&self.shown, other)) {
            let own_runs = runs_of(other);
            let is_mended = |rule: &str| Some(position) < retest && kept.iter().any(|kept| kept == rule);
            if Standing::of(&own_runs).broken_beyond(&Standing::of(&runs)).any(|rule| !is_mended(rule)) {
                runs.extend(own_runs);
                reported.push(other.clone());
            }
        }
        reported.extend(self.shown.iter().cloned());
        self.remembered.retain(|other| contains(&reported, other) || contains(&self.open, other));
        reported
    }

    /// A file that cannot be written must not end the client's conversation.
    fn complain(&mut self, written: Result<()>) {
        let Err(error) = written else { return };
        let failure = format!("{error:#}");
        if self.failure.as_ref() != Some(&failure) {
            let _ = writeln!(io::stderr(), "mcp-proctor: {}", plain(&failure));
        }
        self.failure = Some(failure);
    }

    pub fn report_on(&mut self, recorders: &[SharedRecorder]) -> Report {
        self.report(recorders, false)
    }

    /// `is_final` says that no connection is open, and that `recorders` have every fault that still stands.
    fn report(&mut self, recorders: &[SharedRecorder], is_final: bool) -> Report {
        let mut report = Report::new(Default::default(), Vec::new());
        let mut roots = RootsSeen::default();
        for recorder in recorders {
            let recorder = recorder.borrow();
            let judged = recorder.judge.verdicts();
            roots.add(&judged);
            let unplayed = self.unplayed(&judged.runs, &recorder);
            report.client = judged.client.unwrap_or_default();
            report.runs.extend(judged.runs.into_iter().chain(unplayed));
        }
        let may_be_trial = recorders.iter().all(|recorder| recorder.borrow().stage < Stage::Called);
        // A rule that has been kept so far may yet be broken, and then its entry and reason must still be there.
        let is_too_early = self.reporter.args.update_baseline && !is_final;
        let weighed = self.reporter.weigh_recording(&mut report, roots, may_be_trial || is_too_early);
        self.complain(weighed);
        report
    }

    fn unplayed(&self, runs: &[Run], recorder: &Recorder) -> Vec<Run> {
        let mut unplayed = Vec::new();
        for cell in Cell::all().filter(|cell| runs.iter().any(|run| run.cell() == *cell)) {
            let is_played = |case: &Case| runs.iter().any(|run| run.case == case.id && run.cell() == cell);
            for case in self.cases.iter().filter(|case| case.covers(cell) && !is_played(case)) {
                let begin = Begin::new(Mode::Served, case.heading(), cell.transport, &[]);
                let begin = Event::Begin(Box::new(Begin { revision: Some(cell.revision), ..begin }));
                let skipped = Event::Skipped(served::why_unplayed(case, &self.cases, cell, &recorder.capabilities));
                unplayed.extend(engine::judge(&[begin, skipped].map(Entry::of), self.reporter.schemas.clone()).runs);
            }
        }
        unplayed
    }

    pub fn save_if_due(&mut self) {
        if !self.is_current && self.next_save <= Instant::now() {
            self.save();
        }
    }

    pub fn save(&mut self) {
        let began = Instant::now();
        self.is_current = true;
        let reported = self.reported();
        if let (Some(latest), true) = (self.shown.last(), self.has_files() || self.reporter.args.update_baseline) {
            let stage = latest.borrow().stage;
            let report = self.report(&reported, self.open.is_empty());
            self.write(report, stage);
        }
        // However large the reports grow, writing them takes a small share of the time.
        self.next_save = Instant::now() + PAUSE.max(began.elapsed() * 10);
    }

    /// Whether the files on disk are another process's, which this one has left in place.
    pub fn has_left_other_files(&self) -> bool {
        self.files_on_disk() != self.own_files
    }

    fn write(&mut self, report: Report, stage: Stage) {
        let outputs = &self.reporter.args.outputs;
        let Some(first) = outputs.paths().next() else { return };
        // Several of a host's processes may write these files.
        let _lock = Lock::beside(first);
        let own = Standing::of(&report.runs);
        if self.may_replace_files(&own, stage) {
            let written = write_reports(outputs, &[report], Readers::Owner);
            self.complain(written);
            self.own_files = self.files_on_disk();
            return;
        }
        let broken: Vec<_> = own.failed.into_iter().chain(own.warned).collect();
        if broken.iter().any(|rule| !self.withheld.contains(rule)) {
            let message = format!("{} keeps another connection; this one broke {}", first.display(), broken.join(", "));
            let _ = writeln!(io::stderr(), "mcp-proctor: {}", plain(&message));
            self.withheld = broken;
        }
    }

    fn may_replace_files(&self, own: &Standing, stage: Stage) -> bool {
        let on_disk = self.files_on_disk();
        let has_fault = own.broken_beyond(&Standing::default()).next().is_some();
        if on_disk == self.own_files || on_disk.is_empty() {
            return stage > Stage::Probing || has_fault || !on_disk.is_empty();
        }
        // A call shows that this is a new test, which takes the place of one that was over before it began.
        if stage == Stage::Called && on_disk == self.files_at_start {
            return true;
        }
        let mut stored = self.reporter.args.outputs.files().filter(|(_, path)| stamp(path).is_some());
        stored.all(|(kind, path)| match Standing::read(kind, path) {
            None => stage == Stage::Called || !own.failed.is_empty(),
            Some(stored) if stored.is_hidden_by(own) => false,
            Some(stored) if own.broken_beyond(&stored).next().is_some() => true,
            Some(stored) => {
                stage == Stage::Called || stage == Stage::Spoke && !stored.called && stored.lines <= own.lines
            }
        })
    }

    fn files_on_disk(&self) -> Vec<Stamp> {
        self.reporter.args.outputs.paths().filter_map(stamp).collect()
    }
}

/// `None` unless there is a file with something in it.
fn stamp(path: &std::path::Path) -> Option<Stamp> {
    let file = path.metadata().ok().filter(|file| file.len() > 0 && !files::is_stream(path))?;
    Some((file.len(), file.modified().ok()))
}

fn contains(recorders: &[SharedRecorder], wanted: &SharedRecorder) -> bool {
    recorders.iter().any(|recorder| Rc::ptr_eq(recorder, wanted))
}
