//! For `serve` and `tap`: keeps the reports on disk current.
//!
//! Hosts kill their servers without warning, so nothing is left for the end. They also start throwaway connections to probe
//! a server, and such a one must not replace the report of a real one.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    io::{self, Write},
    rc::Rc,
    time::{Duration, SystemTime},
};

use anyhow::{Result, bail};
use tokio::time::Instant;

use super::{
    conclude::{Reporter, write_reports},
    recorder::{Recorder, Stage},
};
use crate::{
    case::Case,
    engine::{self, RootsSeen},
    outcome::{Cell, Line, Report, Run, Severity, Speaker},
    platform,
    player::served,
    protocol::message::CALLS,
    report::phrases::plain,
    transcript::{Begin, Entry, Event, Mode},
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
    /// The reports as this process last wrote them.
    own_files: Vec<Stamp>,
    is_current: bool,
    next_save: Instant,
    /// The latest failure to write, which has been told on stderr.
    pub failure: Option<String>,
}

impl LiveReports {
    pub fn new(reporter: Reporter, cases: Vec<Rc<Case>>) -> LiveReports {
        let (shown, own_files) = (Vec::new(), Vec::new());
        LiveReports { reporter, cases, shown, own_files, is_current: true, next_save: Instant::now(), failure: None }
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
        let weighed = self.reporter.weigh_recording(&mut report, roots, may_be_trial);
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
        if let (Some(latest), true) = (self.shown.last(), self.has_files()) {
            let stage = latest.borrow().stage;
            let report = self.report_on(&self.shown.clone());
            if self.may_replace_files(&report, stage) {
                let written = write_reports(&self.reporter.args.outputs, &[report]);
                self.complain(written);
                self.own_files = self.files_on_disk();
            }
        }
        // However large the reports grow, writing them takes a small share of the time.
        self.next_save = Instant::now() + PAUSE.max(began.elapsed() * 10);
    }

    /// Whether the files on disk are another process's, which this one has left in place.
    pub fn has_left_other_files(&self) -> bool {
        self.files_on_disk() != self.own_files
    }

    /// Only a call shows for certain that this is the real thing, but a fault must never hide behind an older report.
    fn may_replace_files(&self, report: &Report, stage: Stage) -> bool {
        if stage == Stage::Called || stage == Stage::Spoke && !self.has_left_other_files() {
            return true;
        }
        let stored = self.reporter.args.outputs.json.as_deref().and_then(|path| super::read_result(path).ok());
        let known_faults = stored.as_ref().map(broken_rules).unwrap_or_default();
        if !broken_rules(report).is_subset(&known_faults) {
            return true;
        }
        let is_no_longer = |stored: &Report| !has_call(stored) && lines(stored).count() <= lines(report).count();
        stage == Stage::Spoke && stored.as_ref().is_some_and(is_no_longer)
    }

    fn files_on_disk(&self) -> Vec<Stamp> {
        let files = self.reporter.args.outputs.paths().filter_map(|path| path.metadata().ok());
        files.map(|file| (file.len(), file.modified().ok())).collect()
    }
}

fn broken_rules(report: &Report) -> BTreeSet<&str> {
    let findings = report.runs.iter().flat_map(|run| &run.findings);
    findings.filter(|finding| finding.verdict > Severity::Note).map(|finding| finding.rule.as_str()).collect()
}

fn lines(report: &Report) -> impl Iterator<Item = &Line> {
    report.runs.iter().flat_map(|run| &run.conversation)
}

/// Long lines are shortened, so they are searched and not parsed.
fn has_call(report: &Report) -> bool {
    let calls = CALLS.map(|method| format!("\"{method}\""));
    lines(report).any(|line| line.from == Speaker::Client && calls.iter().any(|call| line.text.contains(call)))
}
