//! For `serve` and `tap`: judges a conversation as it goes on, and keeps the reports on disk current.
//!
//! Hosts kill their servers without warning, so nothing is left for the end. They also start throwaway processes to probe
//! a server, and such a process must not replace the report of a real one.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use serde_json::Value;
use tokio::time::Instant;

use super::conclude::{Reporter, write_reports};
use crate::{
    case::Case,
    engine::RootsSeen,
    judge::Judge,
    outcome::{Cell, Line, Report, Run, Speaker},
    protocol::{Message, Side, json, message::CALLS},
    report::phrases::plain,
    script::Host,
    transcript::{Begin, Entry, Event, What, write_line},
};

/// The reports are written at most this often.
const PAUSE: Duration = Duration::from_millis(50);

/// A file's length, and when it was written.
type Stamp = (u64, Option<SystemTime>);

pub struct Recorder {
    pub reporter: Reporter,
    pub judge: Judge,
    /// The cases that the report accounts for, played or not.
    pub cases: Vec<Rc<Case>>,
    capabilities: Value,
    started: Instant,
    transcript: Transcript,
    /// How far the client has got: past probing, and as far as a call.
    spoke: bool,
    called: bool,
    /// The reports as this process last wrote them.
    own_files: Vec<Stamp>,
    is_current: bool,
    next_save: Instant,
    /// The latest failure to write, which has been told on stderr.
    pub failure: Option<String>,
}

enum Transcript {
    Unwanted,
    /// Kept back until the client has got past probing.
    Waiting(PathBuf, Vec<u8>),
    Open(PathBuf, File),
}

impl Recorder {
    pub fn new(reporter: Reporter, begin: Begin, transcripts: Option<&Path>) -> Recorder {
        let stamp = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "");
        let name = format!("{}.{stamp}.{}.jsonl", begin.case.id.replace('/', "--"), std::process::id());
        let transcript =
            transcripts.map_or(Transcript::Unwanted, |directory| Transcript::Waiting(directory.join(name), Vec::new()));
        let judge = Judge::new(reporter.schemas.clone(), begin.clone(), None);
        let now = Instant::now();
        let mut recorder = Recorder {
            reporter,
            judge,
            cases: Vec::new(),
            capabilities: Value::Null,
            started: now,
            transcript,
            spoke: false,
            called: false,
            own_files: Vec::new(),
            is_current: true,
            next_save: now,
            failure: None,
        };
        recorder.transcribe(&Entry { ms: Some(0), client: 0, what: What::Event(Event::Begin(Box::new(begin))) });
        recorder
    }

    pub fn ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    /// Whether anything is written anywhere.
    pub fn keeps_files(&self) -> bool {
        self.reporter.args.outputs.paths().next().is_some() || !matches!(self.transcript, Transcript::Unwanted)
    }

    pub fn spoke(&self) -> bool {
        self.spoke
    }

    pub fn record(&mut self, what: What) {
        if let (What::Frame(frame), false) = (&what, self.called) {
            let message = json::read(&frame.bytes).map(|document| document.value).unwrap_or_default();
            let from_client = frame.from == Side::Client;
            self.spoke |= from_client
                && !matches!(message.method(), "initialize" | "server/discover" | "ping" | "notifications/cancelled");
            self.called |= from_client && CALLS.contains(&message.method());
            if let Some(capabilities) = message.capabilities().filter(|_| from_client) {
                self.capabilities = capabilities.clone();
            }
        }
        let entry = Entry { ms: Some(self.ms()), client: 0, what };
        self.transcribe(&entry);
        self.judge.observe(&entry, 0);
        self.is_current = false;
    }

    fn transcribe(&mut self, entry: &Entry) {
        let mut line = Vec::new();
        let written = match &mut self.transcript {
            Transcript::Unwanted => Ok(()),
            Transcript::Waiting(_, kept) if !self.spoke && kept.len() < 1 << 20 => {
                write_line(kept, entry).map_err(Into::into)
            }
            Transcript::Waiting(path, kept) => {
                let file = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| File::create(&path));
                let file = file
                    .and_then(|mut file| write_line(kept, entry).and_then(|()| file.write_all(kept)).map(|()| file));
                let path = path.clone();
                file.with_context(|| format!("cannot write {}", path.display()))
                    .map(|file| self.transcript = Transcript::Open(path, file))
            }
            Transcript::Open(path, file) => write_line(&mut line, entry)
                .and_then(|()| file.write_all(&line))
                .with_context(|| format!("cannot write {}", path.display())),
        };
        if written.is_err() {
            self.transcript = Transcript::Unwanted;
        }
        self.complain(written);
    }

    /// A file that cannot be written must not end the client's conversation.
    fn complain(&mut self, written: Result<()>) {
        let Err(error) = written else { return };
        let failure = format!("{error:#}");
        if self.failure.replace(failure.clone()) != Some(failure.clone()) {
            let _ = writeln!(io::stderr(), "mcp-proctor: {}", plain(&failure));
        }
    }

    pub fn report(&mut self) -> Report {
        let (judged, mut roots) = (self.judge.verdicts(), RootsSeen::default());
        roots.add(&judged);
        let mut report = Report::new(judged.client.unwrap_or_default(), judged.runs);
        let unplayed = self.unplayed(&report.runs);
        report.runs.extend(unplayed);
        let weighed = self.reporter.weigh(&mut report, roots, &[]);
        self.complain(weighed);
        report
    }

    fn unplayed(&self, runs: &[Run]) -> Vec<Run> {
        let cells = Cell::all().filter(|cell| runs.iter().any(|run| run.cell() == *cell));
        let all = cells.flat_map(|cell| self.cases.iter().map(move |case| (case, cell)));
        all.filter(|(case, cell)| {
            case.covers(*cell) && !runs.iter().any(|run| run.case == case.id && run.cell() == *cell)
        })
        .map(|(case, cell)| Host::unplayed(case, cell, &self.capabilities))
        .collect()
    }

    /// Ends when the reports are due to be written again.
    pub fn due(&self) -> impl Future<Output = ()> + use<> {
        let due = (!self.is_current).then_some(self.next_save);
        async move {
            match due {
                Some(time) => tokio::time::sleep_until(time).await,
                None => std::future::pending().await,
            }
        }
    }

    pub fn save_if_due(&mut self) {
        if !self.is_current && self.next_save <= Instant::now() {
            self.save();
        }
    }

    pub fn save(&mut self) {
        let began = Instant::now();
        self.is_current = true;
        if self.spoke && self.reporter.args.outputs.paths().next().is_some() {
            let report = self.report();
            if self.may_replace_files(&report) {
                let written = write_reports(&self.reporter.args.outputs, &[report]);
                self.complain(written);
                self.own_files = self.files_on_disk();
            }
        }
        // However large the reports grow, writing them takes a small share of the time.
        self.next_save = Instant::now() + PAUSE.max(began.elapsed() * 10);
    }

    /// Some hosts probe with a whole handshake, so only a call shows for certain that this is the real thing.
    fn may_replace_files(&self, report: &Report) -> bool {
        if self.called || self.files_on_disk() == self.own_files {
            return true;
        }
        let stored = self.reporter.args.outputs.json.as_deref().and_then(|path| super::read_result(path).ok());
        stored.is_some_and(|stored| !has_call(&stored) && lines(&stored).count() <= lines(report).count())
    }

    fn files_on_disk(&self) -> Vec<Stamp> {
        let files = self.reporter.args.outputs.paths().filter_map(|path| path.metadata().ok());
        files.map(|file| (file.len(), file.modified().ok())).collect()
    }
}

fn lines(report: &Report) -> impl Iterator<Item = &Line> {
    report.runs.iter().flat_map(|run| &run.conversation)
}

/// Long lines are shortened, so they are searched and not parsed.
fn has_call(report: &Report) -> bool {
    let calls = CALLS.map(|method| format!("\"{method}\""));
    lines(report).any(|line| line.from == Speaker::Client && calls.iter().any(|call| line.text.contains(call)))
}
