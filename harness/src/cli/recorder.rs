//! For `serve` and `tap`: the transcript of one client, judged as it grows.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};
use serde_json::Value;
use tokio::time::Instant;

use super::conclude::Reporter;
use crate::{
    judge::Judge,
    protocol::{
        Message, Side, json,
        message::{CALLS, CANCELLED, DISCOVER},
    },
    transcript::{Begin, Entry, Event, Frame, Secrets, What, write_line},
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
    pub judge: Judge,
    pub stage: Stage,
    /// What the client declared, up to its first call.
    pub capabilities: Value,
    started: Instant,
    secrets: Secrets,
    file: TranscriptFile,
}

enum TranscriptFile {
    Unwanted,
    /// Kept back until the client has got past probing.
    KeptBack(PathBuf, Vec<u8>),
    Open(PathBuf, File),
}

impl Recorder {
    /// `number` tells apart the transcripts of one process, from 0.
    pub fn new(reporter: &Reporter, begin: Begin, directory: Option<&Path>, number: usize) -> Recorder {
        let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string().replace(':', "");
        let suffix = if number == 0 { String::new() } else { format!("-{number}") };
        let name = format!("{}.{time}.{}{suffix}.jsonl", begin.case.id.replace('/', "--"), std::process::id());
        let judge = Judge::new(reporter.schemas.clone(), begin.clone(), None);
        let mut file = TranscriptFile::Unwanted;
        if let Some(directory) = directory {
            let mut first_line = Vec::new();
            let first = Entry { ms: Some(0), ..Entry::of(Event::Begin(Box::new(begin))) };
            write_line(&mut first_line, &first).expect("writing to memory");
            file = TranscriptFile::KeptBack(directory.join(name), first_line);
        }
        let (stage, capabilities) = (Stage::Probing, Value::Null);
        Recorder { judge, stage, capabilities, started: Instant::now(), secrets: Secrets::default(), file }
    }

    pub fn ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    /// Judges the entry even if the transcript cannot be written. After that error, no more of it is written.
    pub fn record(&mut self, mut entry: Entry) -> Result<()> {
        entry.ms = Some(self.ms());
        self.secrets.hide(&mut entry);
        if let What::Frame(frame) = &entry.what {
            self.follow(frame);
        }
        self.judge.observe(&entry, 0);
        self.write(&entry).inspect_err(|_| self.file = TranscriptFile::Unwanted)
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

    fn write(&mut self, entry: &Entry) -> Result<()> {
        let unwritable = |path: &Path| format!("cannot write {}", path.display());
        match &mut self.file {
            TranscriptFile::Unwanted => {}
            TranscriptFile::KeptBack(path, lines) => {
                write_line(lines, entry)?;
                if self.stage > Stage::Probing || lines.len() > MOST_KEPT_BACK {
                    let file = create(path, lines).with_context(|| unwritable(path))?;
                    self.file = TranscriptFile::Open(path.clone(), file);
                }
            }
            TranscriptFile::Open(path, file) => {
                // In one write, so that a process that is killed leaves whole lines.
                let mut line = Vec::new();
                write_line(&mut line, entry)?;
                file.write_all(&line).with_context(|| unwritable(path))?;
            }
        }
        Ok(())
    }
}

fn create(path: &Path, content: &[u8]) -> io::Result<File> {
    if let Some(directory) = path.parent() {
        std::fs::create_dir_all(directory)?;
    }
    let mut file = File::create(path)?;
    file.write_all(content)?;
    Ok(file)
}
