//! One adapter process, and the harness's side of the adapter protocol.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::{Rc, Weak},
    time::Duration,
};

use serde_json::Value;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    sync::mpsc,
    task::{spawn_local, yield_now},
    time::timeout,
};

use super::process::{Process, cannot_start};
use crate::{
    boundary::Input,
    decode, limits, platform,
    protocol::{
        framing::{Lines, Piece},
        json::{self, Unreadable, brief},
    },
    transcript::adapter::{Command, CommandLine, Hello, Outcome, PROTOCOL},
    transport::{Arrival, Mailbox, mailbox},
};

/// How an adapter's process is started. The simulation starts the reference adapter, in memory.
pub trait AdapterProgram: 'static {
    fn spawn(&self) -> Result<AdapterProcess, String>;

    /// What error messages call it.
    fn name(&self) -> String;
}

pub struct AdapterProcess {
    pub process: Process,
    pub stdin: Box<dyn AsyncWrite + Unpin>,
    pub stdout: Box<dyn AsyncRead + Unpin>,
}

/// An adapter's program and its arguments.
pub struct AdapterCommand(pub Vec<String>);

impl AdapterProgram for AdapterCommand {
    fn spawn(&self) -> Result<AdapterProcess, String> {
        let program = &self.0[0];
        let mut command = platform::command(program);
        command.args(&self.0[1..]);
        let (process, stdin, stdout) =
            Process::spawn(command).map_err(|error| cannot_start("adapter", program, &error))?;
        Ok(AdapterProcess { process, stdin: Box::new(stdin), stdout: Box::new(stdout) })
    }

    fn name(&self) -> String {
        platform::shell_command(self.0.iter().map(String::as_str))
    }
}

pub struct Adapter {
    pub process: Process,
    stdin: RefCell<Option<mpsc::UnboundedSender<Vec<u8>>>>,
    last_id: Cell<u64>,
    last_client: Cell<u64>,
    /// Who waits for each reply, and by which id of its own.
    waiting: RefCell<HashMap<u64, (Mailbox, u64)>>,
    runs: RefCell<Vec<Mailbox>>,
    loss: RefCell<Option<Loss>>,
    /// The harness has killed it, so its death says nothing.
    dismissed: Cell<bool>,
}

/// Why a process is of no more use.
#[derive(Clone)]
pub enum Loss {
    Died(String),
    BrokeProtocol(String),
    /// It did not close a client.
    Stuck,
}

impl Loss {
    fn input(&self) -> Option<Input> {
        match self {
            Loss::Died(how) => Some(Input::Crashed(format!("the adapter's process {how}"))),
            Loss::BrokeProtocol(how) => Some(Input::Broken(format!("the adapter broke the protocol: {how}"))),
            Loss::Stuck => None,
        }
    }
}

impl Adapter {
    pub async fn start(
        program: &dyn AdapterProgram,
        startup_timeout: Duration,
    ) -> Result<(Rc<Adapter>, Hello), String> {
        let AdapterProcess { process, mut stdin, stdout } = program.spawn()?;
        let (lines, mut queue) = mpsc::unbounded_channel::<Vec<u8>>();
        spawn_local(async move {
            while let Some(line) = queue.recv().await {
                let _ = stdin.write_all(&line).await;
            }
        });
        let adapter = Rc::new(Adapter {
            process,
            stdin: RefCell::new(Some(lines)),
            last_id: Cell::new(0),
            last_client: Cell::new(0),
            waiting: RefCell::default(),
            runs: RefCell::default(),
            loss: RefCell::default(),
            dismissed: Cell::new(false),
        });
        spawn_local(listen(Rc::downgrade(&adapter), stdout));
        match adapter.greet(startup_timeout).await {
            Ok(hello) => Ok((adapter, hello)),
            Err(cause) => {
                adapter.process.end().await;
                let log = adapter.last_output();
                Err(format!("the adapter `{}` {cause}{log}", program.name()))
            }
        }
    }

    async fn greet(&self, startup_timeout: Duration) -> Result<Hello, String> {
        const HINT: &str = "If this is a client and not an adapter, add --launch.";
        let (mailbox, mut replies) = mailbox();
        self.join(&mailbox);
        self.send(&Command::Hello { protocol: PROTOCOL }, None, &mailbox, 0);
        let Ok(Some(Arrival(input, _))) = timeout(startup_timeout, replies.recv()).await else {
            let waited = humantime::format_duration(startup_timeout);
            return Err(format!("did not reply to hello within {waited}; does it flush its stdout? {HINT}"));
        };
        match (input, self.loss()) {
            (Input::Reply { outcome: Outcome::Ok(hello), .. }, _) => {
                decode::from_value(&hello).map_err(|error| format!("gave an invalid reply to hello: {error}"))
            }
            (Input::Reply { outcome: Outcome::Error(failure), .. }, _) => {
                Err(format!("refused hello: {}", failure.message))
            }
            (_, Some(Loss::BrokeProtocol(how))) => Err(format!("broke the protocol at hello: {how}")),
            (_, Some(Loss::Died(how))) => Err(format!("{how} before it replied to hello. {HINT}")),
            _ => Err("did not reply to hello".to_owned()),
        }
    }

    /// Has `mailbox` told if the process is lost.
    pub fn join(&self, mailbox: &Mailbox) {
        let mut runs = self.runs.borrow_mut();
        runs.retain(|run| !run.is_closed());
        runs.push(mailbox.clone());
        if let Some(input) = self.loss().and_then(|loss| loss.input()) {
            let _ = mailbox.try_send(Arrival(input, None));
        }
    }

    /// What happens to the process from now on is not this run's doing.
    pub fn leave(&self, mailbox: &Mailbox) {
        self.runs.borrow_mut().retain(|run| !run.same_channel(mailbox));
    }

    pub fn dismiss(&self) {
        if !self.dismissed.replace(true) {
            self.process.kill();
        }
    }

    pub fn new_client_name(&self) -> String {
        self.last_client.set(self.last_client.get() + 1);
        format!("c{}", self.last_client.get())
    }

    /// The reply goes to `mailbox` under `own_id`. Gives the id that the adapter sees.
    pub fn send(&self, command: &Command, client: Option<&str>, mailbox: &Mailbox, own_id: u64) -> u64 {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        self.waiting.borrow_mut().insert(id, (mailbox.clone(), own_id));
        let mut line = serde_json::to_vec(&CommandLine { id, command, client }).expect("a command is JSON");
        line.push(b'\n');
        if let Some(stdin) = &*self.stdin.borrow() {
            let _ = stdin.send(line);
        }
        id
    }

    pub fn loss(&self) -> Option<Loss> {
        self.loss.borrow().clone()
    }

    /// The end of its log, to follow a sentence about it.
    pub fn last_output(&self) -> String {
        let log = self.process.log.since(0);
        if log.is_empty() { log } else { format!("\nIts output ended with:\n{log}") }
    }

    /// Gives the process no further runs.
    pub fn mark_stuck(&self) {
        if !self.dismissed.get() {
            self.loss.borrow_mut().get_or_insert(Loss::Stuck);
        }
    }

    /// The first loss stands, except that a stuck process can still die.
    async fn lose(&self, loss: Loss) {
        if !self.dismissed.get() && self.loss().is_none_or(|earlier| earlier.input().is_none()) {
            self.loss.replace(Some(loss.clone()));
            let runs = self.runs.borrow().clone();
            for (run, input) in runs.iter().filter_map(|run| Some((run, loss.input()?))) {
                let _ = run.send(Arrival(input, None)).await;
            }
        }
    }

    /// Closes its stdin, and ends it if that does not.
    pub async fn stop(&self) {
        self.stdin.take();
        let _ = timeout(Duration::from_secs(2), self.process.exited()).await;
        self.process.end().await;
    }

    /// Passes on the reply that a line of its stdout holds, if it holds one.
    async fn take(&self, line: &[u8]) -> Result<(), String> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let is_object = line.trim_ascii_start().starts_with(b"{");
        let reply = match is_object.then(|| json::read(String::from_utf8_lossy(line).as_bytes())) {
            Some(Ok(document)) if document.value.get("id").is_some() => document.value,
            Some(Err(Unreadable::Limit(cause))) => return Err(format!("a reply was refused: {cause}")),
            _ => {
                self.process.log.append(line);
                self.process.log.append(b"\n");
                return Ok(());
            }
        };
        let outcome = match (reply.get("ok"), reply.get("error").filter(|error| !error.is_null())) {
            (_, Some(error)) => decode::from_value(error)
                .map(Outcome::Error)
                .map_err(|cause| format!("the error in {} is invalid: {cause}", brief(&reply)))?,
            (Some(ok), None) => Outcome::Ok(ok.clone()),
            (None, None) => {
                return Err(format!("it wrote {}, which has an `id` but neither `ok` nor `error`", brief(&reply)));
            }
        };
        let id = Some(&reply["id"]).filter(|id| json::is_integer(id)).and_then(Value::as_f64);
        let waiter = id.and_then(|id| self.waiting.borrow_mut().remove(&(id as u64)));
        let (mailbox, id) = waiter.ok_or_else(|| format!("{} is not the reply to any open command", brief(&reply)))?;
        let _ = mailbox.send(Arrival(Input::Reply { id, outcome }, None)).await;
        Ok(())
    }
}

async fn listen(adapter: Weak<Adapter>, mut stdout: impl AsyncRead + Unpin) {
    let Some(exited) = adapter.upgrade().map(|adapter| adapter.process.exited()) else { return };
    let read = async {
        let (mut lines, mut buffer) = (Lines::new(limits::MESSAGE_BYTES), vec![0; 64 << 10]);
        while let (Ok(length @ 1..), Some(adapter)) = (stdout.read(&mut buffer).await, adapter.upgrade()) {
            for piece in lines.push(&buffer[..length]) {
                match piece {
                    Piece::Line(line) => adapter.take(&line).await?,
                    Piece::TooLong => return Err(limits::too_long("a line on its stdout")),
                }
            }
            yield_now().await;
        }
        if let (Some(rest), Some(adapter)) = (lines.rest(), adapter.upgrade()) {
            adapter.process.log.append(&rest);
        }
        Ok(())
    };
    // Either can come without the other: a child may keep the pipe open, and a process may close it and live on.
    let (mut read, mut exited) = (Box::pin(read), Box::pin(exited));
    let grace = Duration::from_millis(500);
    let loss = tokio::select! {
        read = &mut read => match read {
            Err(how) => Loss::BrokeProtocol(how),
            Ok(()) => timeout(grace, exited).await.map_or(Loss::BrokeProtocol("it closed its stdout".to_owned()), |exit| Loss::Died(exit.how)),
        },
        exit = &mut exited => match timeout(grace / 10, read).await {
            Ok(Err(how)) => Loss::BrokeProtocol(how),
            _ => Loss::Died(exit.how),
        },
    };
    if let Some(adapter) = adapter.upgrade() {
        adapter.lose(loss).await;
    }
}
