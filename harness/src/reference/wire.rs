//! The client's connection: sending on any transport, stdio itself, and shutting down.

use std::{
    cell::{Cell, RefCell},
    process::Stdio,
    rc::Rc,
    time::Duration,
};

use serde_json::{Value, json};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt},
    process::{Child, ChildStdin, Command},
    sync::Mutex,
    task::{AbortHandle, spawn_local},
};

use super::{
    client::{Client, Outcome},
    edit::{Chunk, Outgoing, Shutdown, Source},
};

#[derive(Clone, Debug, Default)]
pub struct Failure {
    pub message: String,
    pub code: Option<i64>,
    pub status: Option<u16>,
    /// The stream or the process ended before the response.
    pub is_lost: bool,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Failure {
        Failure { message: message.into(), ..Failure::default() }
    }

    pub fn coded(code: i64, message: &str) -> Failure {
        Failure { code: Some(code), ..Failure::new(message) }
    }

    pub fn lost() -> Failure {
        Failure { is_lost: true, ..Failure::new("the connection was lost") }
    }

    pub fn is_modern(&self) -> bool {
        matches!(self.code, Some(-32022..=-32020))
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Failure {
        Failure::new(error.to_string())
    }
}

#[derive(Default)]
pub struct Wire {
    process: RefCell<Option<Child>>,
    stdin: Mutex<Option<ChildStdin>>,
    is_stdio: Cell<bool>,
    pub session: RefCell<Option<String>>,
    /// Where messages go in the HTTP+SSE transport.
    pub endpoint: RefCell<Option<String>>,
    tasks: RefCell<Vec<AbortHandle>>,
    broken: Cell<bool>,
}

impl Wire {
    pub fn is_stdio(&self) -> bool {
        self.is_stdio.get()
    }

    /// Runs `task` until the client closes.
    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        self.tasks.borrow_mut().push(spawn_local(task).abort_handle());
    }
}

impl Client {
    pub async fn open(self: &Rc<Self>) -> Result<(), Failure> {
        let server = self.setup.borrow()["server"].clone();
        let Some(program) = server["command"].as_str() else {
            return if server["transport"] == "sse" { self.open_old_transport().await } else { Ok(()) };
        };
        let mut command = Command::new(program);
        command.args(server["args"].as_array().into_iter().flatten().filter_map(Value::as_str));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        *self.wire.stdin.lock().await = child.stdin.take();
        child
            .stdout
            .take()
            .into_iter()
            .for_each(|stdout| self.wire.spawn(self.clone().read_lines(stdout, Source::Stdout)));
        child
            .stderr
            .take()
            .into_iter()
            .for_each(|stderr| self.wire.spawn(self.clone().read_lines(stderr, Source::Stderr)));
        self.wire.process.replace(Some(child));
        self.wire.is_stdio.set(true);
        Ok(())
    }

    async fn read_lines(self: Rc<Self>, mut stream: impl AsyncRead + Unpin, source: Source) {
        let (mut buffer, mut unread) = (vec![0; 16 << 10], Vec::new());
        while let Ok(length @ 1..) = stream.read(&mut buffer).await {
            let bytes = self.read(buffer[..length].into(), source);
            unread.extend(bytes.into_iter().filter(|_| source == Source::Stdout));
            while let Some(end) = unread.iter().position(|byte| *byte == b'\n') {
                self.receive(&unread.drain(..=end).collect::<Vec<_>>(), None);
            }
        }
        if source == Source::Stdout {
            self.fail_all(&Failure::lost());
        }
    }

    /// Bytes from the server, as the client gets to see them.
    pub fn read(&self, bytes: Vec<u8>, source: Source) -> Vec<u8> {
        let mut chunk = Chunk { bytes, source, gives_up: false };
        self.editor.reads(&mut chunk);
        if chunk.gives_up {
            self.give_up();
        }
        chunk.bytes
    }

    pub fn give_up(&self) {
        self.wire.broken.set(true);
        self.fail_all(&Failure::new("the connection is broken"));
    }

    fn fail_all(&self, failure: &Failure) {
        self.waiting.take().into_iter().for_each(|(_, waiter)| drop(waiter.send(Err(failure.clone()))));
    }

    /// Sends a notification or a response.
    pub async fn send(self: &Rc<Self>, message: Value, cause: Value) -> Result<(), Failure> {
        let mut outgoing = Outgoing { message, cause, ..Outgoing::default() };
        self.editor.sends(&mut outgoing);
        self.deliver(outgoing).await
    }

    /// Over HTTP it ends when the responses to its POSTs have.
    pub async fn deliver(self: &Rc<Self>, outgoing: Outgoing) -> Result<(), Failure> {
        let plain = |message| (message, None);
        let frames = outgoing
            .before
            .into_iter()
            .map(plain)
            .chain([(outgoing.message, outgoing.bytes)])
            .chain(outgoing.after.into_iter().map(plain));
        for (message, bytes) in frames.filter(|(message, _)| !message.is_null()) {
            let bytes = bytes.unwrap_or_else(|| message.to_string().into());
            match self.wire.is_stdio() {
                _ if self.wire.broken.get() => {}
                true => {
                    self.wire
                        .stdin
                        .lock()
                        .await
                        .as_mut()
                        .ok_or_else(Failure::lost)?
                        .write_all(&[&bytes[..], b"\n"].concat())
                        .await?
                }
                false => self.post(message, bytes).await?,
            }
        }
        if self.wire.broken.get() { Err(Failure::new("the connection is broken")) } else { Ok(()) }
    }

    pub async fn close(self: &Rc<Self>) -> Outcome {
        use Shutdown::*;
        let mut steps = vec![SayGoodbye, Wait(2000), Terminate, Wait(2000), Kill, CloseStreams];
        self.editor.closes(&mut steps);
        let (mut process, mut outcome) = (self.wire.process.take(), Ok(json!({})));
        for step in steps {
            match (step, &mut process) {
                (SayGoodbye, Some(_)) => drop(self.wire.stdin.lock().await.take()),
                (SayGoodbye, None) => outcome = self.end_session().await.and(outcome),
                (Wait(ms), Some(process)) => {
                    drop(tokio::time::timeout(Duration::from_millis(ms), process.wait()).await)
                }
                (Terminate, Some(process)) => process.id().into_iter().for_each(crate::platform::terminate),
                (Kill, Some(process)) => drop(process.kill().await),
                (CloseStreams, _) => self.wire.tasks.take().iter().for_each(AbortHandle::abort),
                (Wait(_) | Terminate | Kill, None) => {}
            }
        }
        self.fail_all(&Failure::new("the client is closed"));
        outcome
    }
}
