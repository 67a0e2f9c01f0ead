//! `check`: judges recordings and logs entry by entry, keeping only what the rules must remember.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::{
    Status,
    args::Judging,
    conclude::{RECORDING, Reporter},
};
use crate::{
    engine::{Library, RootsSeen},
    files, logs,
    outcome::{Client, Report},
    protocol::{Message, Revision, Side, Transport, json, message::VERSION_KEY},
    report::{
        secrets::{MaskedJudge, Privacy},
        terminal::Audit,
    },
    transcript::{self, Begin, Entry, Event, Frame, Heading, Mode, What, format1, step::Skip},
};

const CHECK_EXAMPLES: &str = r#"It recognises the logs of Claude Desktop and VS Code, the MCP Inspector's exports, HAR files, bare JSON-RPC lines, transcripts, and lines of {"from": "client" or "server", "message": {…}}.

Examples:
  mcp-proctor check traffic.jsonl
  mcp-proctor check ~/Library/Logs/Claude/mcp.log
  zcat traffic.jsonl.gz | mcp-proctor check --revision 2025-11-25 -"#;

#[derive(Args)]
#[command(after_help = CHECK_EXAMPLES)]
pub struct Check {
    /// The revision of traffic that does not name its own
    #[arg(long)]
    pub revision: Option<Revision>,
    /// The transport of traffic that does not name its own
    #[arg(long, default_value = "stdio")]
    pub transport: Transport,
    #[command(flatten)]
    pub judging: Judging,
    /// Logs, transcripts or directories of .jsonl files; `-` or none is standard input
    #[arg(value_name = "FILE", help_heading = "Arguments")]
    pub files: Vec<PathBuf>,
}

struct Checker<'a> {
    reporter: &'a Reporter,
    privacy: Privacy,
    revision: Option<Revision>,
    transport: Transport,
    report: Report,
    client: Option<Client>,
    roots: RootsSeen,
    current: Option<Recording>,
}

/// The transcript that is being read.
struct Recording {
    judge: MaskedJudge,
    mode: Mode,
    /// It is a scripted run that has not reached its end.
    unfinished: bool,
    /// Its latest conversation began with `initialize`.
    shook_hands: bool,
}

pub fn check(args: Check) -> Result<Status> {
    let reporter = Reporter::new(args.judging, &Library::open(&[])?)?;
    if args.files.is_empty() && io::stdin().is_terminal() {
        bail!("nothing to check: name a file, or pipe one in");
    }
    let mut checker = Checker {
        reporter: &reporter,
        privacy: reporter.args.privacy(&[]),
        revision: args.revision,
        transport: args.transport,
        report: Report::new(Client::default(), Vec::new()),
        client: None,
        roots: RootsSeen::default(),
        current: None,
    };
    for path in expand(args.files)? {
        let name = if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() };
        let before = checker.report.runs.len();
        let read = checker.read(&path, &name);
        let finished = checker.finish(&name);
        match read.and(finished) {
            Err(error) => checker.report.errors.push(format!("{error:#}")),
            Ok(()) if checker.report.runs.len() == before => {
                checker
                    .report
                    .errors
                    .push(format!("{name}: nothing to judge, since it holds no message from a client"));
            }
            Ok(()) => {}
        }
    }
    let mut report = Report { client: checker.client.unwrap_or_default(), ..checker.report };
    checker.privacy.mask.hide_report(&mut report);
    reporter.weigh_recording(&mut report, checker.roots, false)?;
    reporter.publish(report, Audit::Beginning)
}

fn expand(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut all = if paths.is_empty() { vec![PathBuf::from("-")] } else { Vec::new() };
    for path in paths {
        let mut found = if path.is_dir() { files::walk(&path)? } else { vec![path.clone()] };
        found.retain(|file| *file == path || file.extension().is_some_and(|end| end == "jsonl"));
        if found.is_empty() {
            bail!("{} holds no .jsonl files", path.display());
        }
        all.extend(found);
    }
    Ok(all)
}

impl Recording {
    fn observe(&mut self, entry: &mut Entry, line: u64) {
        match &entry.what {
            What::Frame(frame) if self.mode == Mode::Recorded => self.end_session_if_left(frame),
            What::Event(Event::End {}) => self.unfinished = false,
            _ => {}
        }
        self.judge.observe(entry, line);
    }

    /// A recording does not mark where a connection ends. After a handshake, a 2026-07-28 request begins the next.
    fn end_session_if_left(&mut self, frame: &Frame) {
        if frame.from != Side::Client || frame.session != 0 {
            return;
        }
        // Searching the bytes first spares nearly all frames a second parse.
        let word = if self.shook_hands { Revision::LATEST.as_str() } else { "initialize" };
        if memchr::memmem::find(&frame.bytes, word.as_bytes()).is_none() {
            return;
        }
        let message = json::read(&frame.bytes).map(|document| document.value).unwrap_or_default();
        if self.shook_hands && message.meta()[VERSION_KEY] == Revision::LATEST.as_str() {
            self.judge.end_sessions();
            self.shook_hands = false;
        }
        self.shook_hands |= message.method() == "initialize";
    }
}

impl Checker<'_> {
    fn read(&mut self, path: &Path, name: &str) -> Result<()> {
        let input = if path == Path::new("-") {
            files::text_reader(io::stdin())
        } else {
            File::open(path).and_then(files::text_reader)
        };
        let input = input.with_context(|| format!("cannot read {name}"))?;
        let begin = Begin::new(Mode::Recorded, Heading::new(RECORDING, name), self.transport, &[]);
        let notices = logs::read(input, name, &begin, &mut |entry, line| self.take(entry, line, name, &begin))?;
        self.report.notices.extend(notices);
        Ok(())
    }

    /// Every entry of every format comes through here. `default` stands in for a missing `Begin` entry.
    fn take(&mut self, entry: Entry, line: u64, name: &str, default: &Begin) -> Result<()> {
        if let What::Event(Event::Begin(begin)) = entry.what {
            if begin.format > transcript::FORMAT {
                bail!("{name}:{line}: it is in transcript format {}, which is newer than this release", begin.format);
            }
            self.finish(name)?;
            self.current = Some(self.start(*begin, name));
            return Ok(());
        }
        if self.current.is_none() {
            self.current = Some(self.start(default.clone(), name));
        }
        if let Some(recording) = &mut self.current {
            recording.observe(&mut format1::upgrade(entry), line);
        }
        Ok(())
    }

    fn start(&self, mut begin: Begin, name: &str) -> Recording {
        if !self.reporter.allow_roots.is_empty() {
            begin.allow_roots.clone_from(&self.reporter.allow_roots);
        }
        begin.revision = begin.revision.or(self.revision);
        let mode = begin.mode;
        let judge = MaskedJudge::new(self.reporter.schemas.clone(), &self.privacy, begin, Some(name.to_owned()));
        Recording { judge, mode, unfinished: matches!(mode, Mode::Driven | Mode::Launched), shook_hands: false }
    }

    fn finish(&mut self, name: &str) -> Result<()> {
        let Some(Recording { mut judge, mode, unfinished, .. }) = self.current.take() else { return Ok(()) };
        if unfinished {
            judge.observe(&mut Entry::of(Event::Skipped(Skip::CutShort)), 0);
        } else if !mode.is_scripted() {
            judge.end_sessions();
        }
        let judged = judge.verdicts();
        if judged.revision_unknown {
            bail!("{name}: the traffic does not say which revision it is in; give --revision");
        }
        self.roots.add(&judged);
        self.client = self.client.take().or(judged.client);
        self.report.runs.extend(judged.runs);
        Ok(())
    }
}
