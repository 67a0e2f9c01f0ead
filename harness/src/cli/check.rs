//! `check`: judges recorded traffic line by line, keeping only what the rules must remember.

use std::{
    fs::File,
    io::{self, BufRead, IsTerminal, Read},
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
    files,
    judge::Judge,
    limits,
    outcome::{Client, Report, Verdict},
    protocol::{Message, Revision, Side, Transport, json, message::VERSION_KEY},
    report::terminal::Audit,
    transcript::{self, Begin, Entry, Event, Frame, Heading, Mode, What, read_line},
};

/// A line holds one message, in the worst case escaped or in Base64, and the facts about it.
const LINE_BYTES: usize = 2 * limits::MESSAGE_BYTES;

const CHECK_EXAMPLES: &str = r#"Each line of a recording is {"from": "client" or "server", "message": {…}}.

Examples:
  mcp-proctor check traffic.jsonl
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
    /// Recordings, transcripts or directories of them; `-` or none is standard input
    #[arg(value_name = "FILE", help_heading = "Arguments")]
    pub files: Vec<PathBuf>,
}

struct Checker<'a> {
    reporter: &'a Reporter,
    revision: Option<Revision>,
    transport: Transport,
    report: Report,
    client: Option<Client>,
    roots: RootsSeen,
    /// The transcript being read, and whether it is a scripted run that has not reached its end.
    current: Option<(Judge, Mode, bool)>,
    /// The recording's latest conversation began with `initialize`.
    shook_hands: bool,
}

pub fn check(args: Check) -> Result<Status> {
    let reporter = Reporter::new(args.judging, &Library::open(&[])?)?;
    if args.files.is_empty() && io::stdin().is_terminal() {
        bail!("nothing to check: name a file, or pipe one in");
    }
    let report = Report::new(Client::default(), Vec::new());
    let (revision, transport, roots) = (args.revision, args.transport, RootsSeen::default());
    let mut checker = Checker {
        reporter: &reporter,
        revision,
        transport,
        report,
        client: None,
        roots,
        current: None,
        shook_hands: false,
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
    reporter.weigh(&mut report, checker.roots, &[])?;
    reporter.publish(report, Audit::Beginning, &[])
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

/// A log does not mark where one connection ends. After a handshake, a request of the era without one begins the next.
fn leaves_handshake(frame: &Frame, shook_hands: &mut bool) -> bool {
    let telltale = if *shook_hands { Revision::LATEST.as_str() } else { "initialize" };
    if frame.from != Side::Client
        || frame.session != 0
        || memchr::memmem::find(&frame.bytes, telltale.as_bytes()).is_none()
    {
        return false;
    }
    let message = json::read(&frame.bytes).map(|document| document.value).unwrap_or_default();
    let leaves = *shook_hands && message.meta()[VERSION_KEY] == Revision::LATEST.as_str();
    *shook_hands = message.method() == "initialize" || *shook_hands && !leaves;
    leaves
}

impl Checker<'_> {
    fn read(&mut self, path: &Path, name: &str) -> Result<()> {
        let unreadable = || format!("cannot read {name}");
        let input = if path == Path::new("-") {
            files::text_reader(io::stdin())
        } else {
            File::open(path).and_then(files::text_reader)
        };
        let (mut input, mut line) = (input.with_context(unreadable)?, Vec::new());
        for number in 1.. {
            line.clear();
            if input.by_ref().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).with_context(unreadable)? == 0 {
                break;
            }
            if line.len() > LINE_BYTES {
                bail!("{name}:{number}: {}", limits::too_long("the message on this line"));
            }
            // Files that were joined end to end each bring their own byte order mark.
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            match read_line(text) {
                _ if text.is_empty() => {}
                Ok(entry) => self.take(entry, name, number)?,
                Err(bad) if bad.unfinished && input.fill_buf().is_ok_and(|rest| rest.trim_ascii().is_empty()) => {
                    self.report.notices.push(format!("{name} is cut short in line {number}, which was left out."));
                }
                Err(bad) => bail!("{name}:{number}: {}", bad.cause),
            }
        }
        Ok(())
    }

    fn take(&mut self, entry: Entry, name: &str, number: u64) -> Result<()> {
        let judge = |mut begin: Begin| {
            if !self.reporter.allow_roots.is_empty() {
                begin.allow_roots.clone_from(&self.reporter.allow_roots);
            }
            begin.revision = begin.revision.or(self.revision);
            let mode = begin.mode;
            (
                Judge::new(self.reporter.schemas.clone(), begin, Some(name.to_owned())),
                mode,
                matches!(mode, Mode::Driven | Mode::Launched),
            )
        };
        match entry.what {
            What::Event(Event::Begin(begin)) if begin.format > transcript::FORMAT => {
                bail!("{name}:{number}: it is in transcript format {}, which is newer than this release", begin.format)
            }
            What::Event(Event::Begin(begin)) => {
                let next = judge(*begin);
                self.finish(name)?;
                self.current = Some(next);
            }
            _ => {
                let plain = || judge(Begin::new(Mode::Recorded, Heading::new(RECORDING, name), self.transport, &[]));
                let (judge, mode, unfinished) = self.current.get_or_insert_with(plain);
                if let (What::Frame(frame), Mode::Recorded) = (&entry.what, *mode)
                    && leaves_handshake(frame, &mut self.shook_hands)
                {
                    judge.end_sessions();
                }
                *unfinished &= entry.what != What::Event(Event::End {});
                judge.observe(&entry, number);
            }
        }
        Ok(())
    }

    fn finish(&mut self, name: &str) -> Result<()> {
        self.shook_hands = false;
        let Some((mut judge, mode, unfinished)) = self.current.take() else { return Ok(()) };
        if unfinished {
            let stop =
                Event::Stopped { verdict: Verdict::NotObserved, reason: "the transcript is cut short".to_owned() };
            judge.observe(&Entry { ms: None, client: 0, what: What::Event(stop) }, 0);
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
