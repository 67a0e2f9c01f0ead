//! `tap`: passes bytes, stderr, signals and the exit status through unchanged, and judges what it sees.

use std::{
    cell::{Cell, RefCell},
    io::{self, Write},
    process::{ExitStatus, Stdio},
    rc::Rc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::{
    Status,
    args::Tap,
    conclude::{Reporter, TAPPED},
    live_reports::{LiveReports, SharedRecorder},
    recorder::{Recorder, Stage},
};
use crate::{
    application::cannot_start,
    engine::Library,
    limits,
    platform::{self, Signals},
    protocol::{
        Side, Transport,
        framing::{Lines, Piece},
    },
    report::terminal,
    transcript::{Begin, Entry, Event, Frame, Heading, LinkChange, Mode, Peers, What},
};

const TICK: Duration = Duration::from_millis(50);

/// A client may close stdin and signal at once, and the signal can arrive first. The end of stdin gets this long.
const AFTER_SIGNAL: Duration = Duration::from_millis(100);

/// The other signals that end a process come from a terminal, and not from the client.
const SIGTERM: i32 = 15;

/// The one connection, and the reports on it.
struct Tapped {
    recorder: SharedRecorder,
    reports: RefCell<LiveReports>,
}

impl Tapped {
    fn record(&self, what: What) {
        self.reports.borrow_mut().record(&self.recorder, Entry { ms: None, peers: Peers::MAIN, what });
    }

    fn record_change(&self, change: LinkChange) {
        self.record(What::Event(Event::Link { link: 0, session: 0, change }));
    }

    /// Records the requests that the client has left unanswered for `timeout`.
    fn give_up_on_overdue(&self, timeout: Duration) {
        let Some(asked_before) = self.recorder.borrow().ms().checked_sub(timeout.as_millis() as u64) else { return };
        let overdue = self.recorder.borrow().judge.overdue(asked_before);
        for event in overdue {
            self.record(What::Event(event));
        }
    }
}

pub fn tap(args: Tap) -> Result<Status> {
    let reporter = Reporter::new(args.judging, &Library::open(&[])?)?;
    let heading = Heading::new(TAPPED, "Everything that the client sent to a real server");
    let begin = Begin::new(Mode::Tapped, heading, Transport::Stdio, &reporter.allow_roots);
    let privacy = reporter.args.privacy(&args.command);
    let recorder =
        Rc::new(RefCell::new(Recorder::new(&reporter, &privacy, begin, args.live.transcripts.as_deref(), 0)));
    let reports = LiveReports::new(reporter, Vec::new());
    reports.refuse_stdout()?;
    let tapped = Tapped { recorder, reports: RefCell::new(reports) };
    let status = platform::block_on(stand_between(&args.command, args.live.timeout, &tapped))?;
    tapped.record(What::Event(Event::End {}));
    let mut reports = tapped.reports.into_inner();
    reports.save();
    let has_spoken = tapped.recorder.borrow().stage > Stage::Probing;
    // stderr is the server's, unless the verdict has nowhere else to go.
    if has_spoken && !reports.has_files() && args.live.transcripts.is_none() {
        let _ = io::stderr().write_all(terminal::brief(&reports.report_on(&[tapped.recorder])).as_bytes());
    } else if has_spoken && reports.has_left_other_files() {
        let _ =
            writeln!(io::stderr(), "mcp-proctor: this connection made no call, so the earlier reports stay in place");
    }
    platform::exit_like(status)
}

async fn stand_between(words: &[String], timeout: Duration, tapped: &Tapped) -> Result<ExitStatus> {
    let mut signals = Signals::all().context("cannot listen for signals")?;
    let mut command = platform::command(&words[0]);
    platform::share_fate(&mut command);
    let child = command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| anyhow!(cannot_start("server", &words[0], &error)))?;
    let ((stdin, stdout), pid) =
        child.stdin.take().zip(child.stdout.take()).zip(child.id()).context("the server has no pipes")?;
    let (exited, never) = (Cell::new(false), Cell::new(false));
    let mut upstream = std::pin::pin!(pump(tokio::io::stdin(), stdin, Side::Client, tapped, &never));
    let mut downstream = std::pin::pin!(pump(stdout, tokio::io::stdout(), Side::Server, tapped, &exited));
    let (mut status, mut client_open, mut server_open) = (None, true, true);
    let mut signalled_at = None;
    let mut ticks = tokio::time::interval(TICK);
    loop {
        tokio::select! {
            () = &mut upstream, if client_open => {
                client_open = false;
                platform::close_stdin();
            }
            () = &mut downstream, if server_open => {
                server_open = false;
                // A client that sees the end may kill this process at once.
                tapped.reports.borrow_mut().save();
                platform::close_stdout();
            }
            ended = child.wait(), if status.is_none() => {
                status = Some(ended.context("cannot wait for the server")?);
                exited.set(true);
            }
            signal = signals.next() => match status {
                None => {
                    if signal == SIGTERM && client_open {
                        tapped.record_change(LinkChange::Signalled);
                        signalled_at = Some(tokio::time::Instant::now());
                    }
                    platform::forward(signal, pid);
                }
                Some(status) => return Ok(status),
            },
            _ = ticks.tick() => {
                if client_open {
                    tapped.give_up_on_overdue(timeout);
                }
                tapped.reports.borrow_mut().save_if_due();
            }
        }
        if let (Some(status), false) = (status, server_open) {
            if let (Some(signalled_at), true) = (signalled_at, client_open) {
                let _ = tokio::time::timeout_at(signalled_at + AFTER_SIGNAL, upstream).await;
            }
            return Ok(status);
        }
    }
}

/// Copies until either end closes, or until the writer has `exited` and what it left behind has come.
/// Each line is recorded before it is passed on, so the record keeps the order of cause and effect.
async fn pump(
    mut input: impl AsyncRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
    from: Side,
    tapped: &Tapped,
    exited: &Cell<bool>,
) {
    let (mut lines, mut buffer) = (Lines::new(limits::MESSAGE_BYTES), vec![0; 64 << 10]);
    loop {
        let was_gone = exited.get();
        let length = match tokio::time::timeout(4 * TICK, input.read(&mut buffer)).await {
            Ok(Ok(length @ 1..)) => length,
            Err(_) if !was_gone => continue,
            _ => break,
        };
        for piece in lines.push(&buffer[..length]) {
            tapped.record(match piece {
                Piece::Line(bytes) => What::Frame(Frame::new(from, bytes)),
                Piece::TooLong => What::Event(Event::error(limits::too_long("a line that passed through"))),
            });
        }
        if output.write_all(&buffer[..length]).await.and(output.flush().await).is_err() {
            return;
        }
    }
    if let Some(bytes) = lines.rest() {
        tapped.record(What::Frame(Frame { unterminated: true, ..Frame::new(from, bytes) }));
    }
    if from == Side::Client {
        tapped.record_change(LinkChange::InputClosed);
    }
}
