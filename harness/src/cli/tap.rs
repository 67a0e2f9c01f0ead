//! `tap`: passes bytes, stderr, signals and the exit status through unchanged, and judges what it sees.

use std::{
    cell::{Cell, RefCell},
    io::{self, Write},
    process::{ExitStatus, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::{
    Status,
    args::Tap,
    conclude::{Reporter, TAPPED},
    recorder::Recorder,
};
use crate::{
    application::cannot_start,
    engine::{self, Library},
    limits,
    platform::{self, Signals},
    protocol::{
        Side, Transport,
        framing::{Lines, Piece},
    },
    report::terminal,
    transcript::{Begin, Event, Frame, Heading, Mode, What},
};

const TICK: Duration = Duration::from_millis(50);

pub fn tap(args: Tap) -> Result<Status> {
    let reporter = Reporter::new(args.judging, &Library::open(&[])?)?;
    let heading = Heading::new(TAPPED, "Everything that the client sent to a real server");
    let begin = Begin::new(Mode::Tapped, heading, Transport::Stdio, &reporter.allow_roots);
    let recorder = RefCell::new(Recorder::new(reporter, begin, args.live.transcripts.as_deref()));
    let status = engine::block_on(stand_between(&args.command, args.live.timeout, &recorder))?;
    let mut recorder = recorder.into_inner();
    recorder.record(What::Event(Event::End {}));
    recorder.save();
    // stderr is the server's, unless the verdict has nowhere else to go.
    if recorder.spoke() && !recorder.keeps_files() {
        let _ = io::stderr().write_all(terminal::brief(&recorder.report()).as_bytes());
    }
    platform::exit_like(status)
}

async fn stand_between(words: &[String], timeout: Duration, recorder: &RefCell<Recorder>) -> Result<ExitStatus> {
    let mut signals = Signals::all().context("cannot listen for signals")?;
    let mut command = platform::command(&words[0]);
    platform::share_fate(&mut command);
    let child = command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| anyhow!(cannot_start("server", &words[0], &error)))?;
    let ((stdin, stdout), pid) =
        child.stdin.take().zip(child.stdout.take()).zip(child.id()).context("the server has no pipes")?;
    let (exited, never) = (Cell::new(false), Cell::new(false));
    let mut upstream = std::pin::pin!(pump(tokio::io::stdin(), stdin, Side::Client, recorder, &never));
    let mut downstream = std::pin::pin!(pump(stdout, tokio::io::stdout(), Side::Server, recorder, &exited));
    let (mut status, mut client_open, mut server_open) = (None, true, true);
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
                recorder.borrow_mut().save();
                platform::close_stdout();
            }
            ended = child.wait(), if status.is_none() => {
                status = Some(ended.context("cannot wait for the server")?);
                exited.set(true);
            }
            signal = signals.next() => match status {
                None => platform::forward(signal, pid),
                Some(status) => return Ok(status),
            },
            _ = ticks.tick() => {
                let mut recorder = recorder.borrow_mut();
                let asked_before = recorder.ms().checked_sub(timeout.as_millis() as u64).filter(|_| client_open);
                for event in asked_before.map(|ms| recorder.judge.overdue(ms)).unwrap_or_default() {
                    recorder.record(What::Event(event));
                }
                recorder.save_if_due();
            }
        }
        if let (Some(status), false) = (status, server_open) {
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
    recorder: &RefCell<Recorder>,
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
            recorder.borrow_mut().record(match piece {
                Piece::Line(bytes) => What::Frame(Frame::new(from, bytes)),
                Piece::TooLong => What::Event(Event::error(limits::too_long("a line that passed through"))),
            });
        }
        if output.write_all(&buffer[..length]).await.and(output.flush().await).is_err() {
            return;
        }
    }
    if let Some(bytes) = lines.rest() {
        recorder.borrow_mut().record(What::Frame(Frame { unterminated: true, ..Frame::new(from, bytes) }));
    }
}
