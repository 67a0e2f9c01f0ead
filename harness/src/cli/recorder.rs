//! For `serve` and `tap`: the transcript of one client, judged as it grows.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};
use serde_json::Value;
use tokio::time::Instant;

use super::conclude::Reporter;
use crate::{
    files,
    protocol::{
        Message, Side, json,
        message::{CALLS, CANCELLED, DISCOVER},
    },
    report::secrets::{MaskedJudge, Privacy},
    transcript::{Begin, Entry, Event, Frame, What, write_line},
};

/// A transcript that grows past this many bytes is written even if its client is still probing.
const MOST_KEPT_BACK: usize = 1 << 20;

/// How far a client has got. Hosts start throwaway connections, some of which shake hands and list the tools.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Probing,
    Spoke,
    Called,
}

pub struct Recorder {
    pub judge: MaskedJudge,
    pub stage: Stage,
    /// What the client declared, up to its first call.
    pub capabilities: Value,
    started: Instant,
    file: TranscriptFile,
}

enum TranscriptFile {
    Unwanted,
    /// Kept back until the client has got past probing.
    KeptBack {
        path: PathBuf,
        entries: Vec<Entry>,
        bytes: usize,
    },
    Open(PathBuf, File),
}

impl Recorder {
    /// `number` tells apart the transcripts of one process, from 0.
    pub fn new(
        reporter: &Reporter,
        privacy: &Privacy,
        begin: Begin,
        directory: Option<&Path>,
        number: usize,
    ) -> Recorder {
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "");
        let suffix = if number == 0 { String::new() } else { format!("-{number}") };
        let name = format!("{}.{time}.{}{suffix}.jsonl", begin.case.id.replace('/', "--"), std::process::id());
        let judge = MaskedJudge::new(reporter.schemas.clone(), privacy, begin.clone(), None);
        let mut file = TranscriptFile::Unwanted;
        if let Some(directory) = directory {
            let first = Entry { ms: Some(0), ..Entry::of(Event::Begin(Box::new(begin))) };
            file = TranscriptFile::KeptBack { path: directory.join(name), entries: vec![first], bytes: 0 };
        }
        let (stage, capabilities) = (Stage::Probing, Value::Null);
        Recorder { judge, stage, capabilities, started: Instant::now(), file }
    }

    pub fn ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    /// Judges the entry even if the transcript cannot be written. After that error, no more of it is written.
    pub fn record(&mut self, mut entry: Entry) -> Result<()> {
        entry.ms = Some(self.ms());
        if let What::Frame(frame) = &entry.what {
            self.follow(frame);
        }
        self.judge.observe(&mut entry, 0);
        self.write(entry).inspect_err(|_| self.file = TranscriptFile::Unwanted)
    }

    fn follow(&mut self, frame: &Frame) {
        if frame.from != Side::Client || self.stage == Stage::Called {
            return;
        }
        let message = json::read(&frame.bytes).map(|document| document.value).unwrap_or_default();
        if let Some(capabilities) = message.capabilities() {
            self.capabilities = capabilities.clone();
        }
        match message.method() {
            "initialize" | "ping" | DISCOVER | CANCELLED => {}
            method if CALLS.contains(&method) => self.stage = Stage::Called,
            _ => self.stage = Stage::Spoke,
        }
    }

    fn write(&mut self, entry: Entry) -> Result<()> {
        let unwritable = |path: &Path| format!("cannot write {}", path.display());
        let mut due = vec![entry];
        if let TranscriptFile::KeptBack { path, entries, bytes } = &mut self.file {
            *bytes += lines(&due)?.len();
            entries.append(&mut due);
            if self.stage == Stage::Probing && *bytes <= MOST_KEPT_BACK {
                return Ok(());
            }
            due = std::mem::take(entries);
            let file = files::create_private(path).with_context(|| unwritable(path))?;
            self.file = TranscriptFile::Open(path.clone(), file);
        }
        let TranscriptFile::Open(path, file) = &mut self.file else { return Ok(()) };
        self.judge.hide_for_transcript(&mut due);
        // In one write, so that a process that is killed leaves whole lines.
        file.write_all(&lines(&due)?).with_context(|| unwritable(path))
    }
}

fn lines(entries: &[Entry]) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    entries.iter().try_for_each(|entry| write_line(&mut lines, entry))?;
    Ok(lines)
}
