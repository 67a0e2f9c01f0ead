//! What all transports share: opening, sending and shutting down.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    time::Duration,
};

use serde_json::{Value, json};
use tokio::{
    sync::{Mutex, mpsc::UnboundedSender},
    task::{AbortHandle, spawn_local},
};

use super::{
    client::Client,
    edit::{Chunk, Outgoing, Shutdown, Source},
    environment::{ProcessControl, Signal},
    failure::{Failure, Outcome},
    lapse::Lapse,
};

#[derive(Default)]
pub struct Connection {
    pub process: RefCell<Option<ProcessControl>>,
    pub stdin: RefCell<Option<UnboundedSender<Vec<u8>>>>,
    pub is_stdio: Cell<bool>,
    /// The server's process, or the stream of HTTP+SSE, has ended.
    pub has_lost_server: Cell<bool>,
    pub session_id: RefCell<Option<String>>,
    /// The server has answered 404 to that id.
    pub has_lost_session: Cell<bool>,
    /// The cookies that the endpoint has set, by name.
    pub cookies: RefCell<BTreeMap<String, String>>,
    /// Held while a new session is being made, so that requests share one.
    pub renewal: Mutex<()>,
    /// Where messages go in the HTTP+SSE transport.
    pub endpoint: RefCell<Option<String>>,
    tasks: RefCell<Vec<AbortHandle>>,
    is_broken: Cell<bool>,
}

impl Connection {
    pub fn is_stdio(&self) -> bool {
        self.is_stdio.get()
    }

    /// Runs `task` until the client closes its streams.
    pub fn spawn(&self, task: impl Future<Output: 'static> + 'static) {
        self.tasks.borrow_mut().push(spawn_local(task).abort_handle());
    }

    fn close_stdin(&self) {
        self.stdin.take();
    }

    fn close_streams(&self) {
        for task in self.tasks.take() {
            task.abort();
        }
    }
}

fn broken() -> Failure {
    Failure::new("the connection is broken")
}

impl Client {
    /// Starts the stdio server or opens the HTTP+SSE stream. Streamable HTTP has nothing to open.
    pub async fn open(self: &Rc<Self>) -> Result<(), Failure> {
        let setup = self.setup.borrow().clone();
        match setup["server"]["transport"].as_str() {
            Some("stdio") => self.start_server(&setup),
            Some("sse") => self.open_old_transport().await,
            _ => Ok(()),
        }
    }

    /// Bytes from the server, as the client gets to see them.
    pub async fn read(&self, bytes: Vec<u8>, source: Source) -> Vec<u8> {
        self.editor.pause().await;
        if self.has(Lapse::ReadsNothingDuringCallback) && self.callbacks.is_working() {
            self.callbacks.released().await;
        }
        let mut chunk = Chunk { bytes, source, gives_up: false };
        self.editor.reads(&mut chunk);
        if chunk.gives_up {
            self.give_up();
        }
        chunk.bytes
    }

    /// Fails the requests that are open, and those to come.
    pub fn lose_server(&self) {
        self.connection.has_lost_server.set(true);
        self.requests.fail_all(&Failure::lost());
    }

    /// Fails every request and sends nothing more, but leaves the connection open.
    pub fn give_up(&self) {
        self.connection.is_broken.set(true);
        self.requests.fail_all(&broken());
    }

    /// Gives up and closes the connection, without telling the server why.
    pub fn disconnect(&self) {
        self.give_up();
        self.connection.close_stdin();
        self.connection.close_streams();
    }

    /// Sends a notification or a response. For a response, `cause` is the request.
    pub async fn send(self: &Rc<Self>, message: Value, cause: Value) -> Result<(), Failure> {
        let mut outgoing = Outgoing { message, cause, ..Outgoing::default() };
        self.editor.sends(&mut outgoing);
        self.deliver(outgoing).await
    }

    /// Over HTTP it ends when the responses to its POSTs have.
    pub async fn deliver(self: &Rc<Self>, outgoing: Outgoing) -> Result<(), Failure> {
        for message in outgoing.before {
            self.write(message, None).await?;
        }
        self.write(outgoing.message, outgoing.bytes).await?;
        for message in outgoing.after {
            self.write(message, None).await?;
        }
        if self.connection.is_broken.get() { Err(broken()) } else { Ok(()) }
    }

    /// Sends `message` as `bytes`, or without them as its own text.
    async fn write(self: &Rc<Self>, message: Value, bytes: Option<Vec<u8>>) -> Result<(), Failure> {
        if message.is_null() || self.connection.is_broken.get() {
            return Ok(());
        }
        if self.connection.has_lost_server.get() {
            return Err(Failure::lost());
        }
        let bytes = bytes.unwrap_or_else(|| message.to_string().into());
        if self.connection.is_stdio() { self.write_line(bytes) } else { self.post(message, bytes).await }
    }

    pub async fn close(self: &Rc<Self>) -> Outcome {
        use Shutdown::*;
        let mut steps = vec![EndSession, Wait(2000), Terminate, Wait(2000), Kill, CloseStreams];
        self.editor.closes(&mut steps);
        let mut process = self.connection.process.take();
        let mut ended = Ok(());
        for step in steps {
            match (step, &mut process) {
                (EndSession, Some(_)) => self.connection.close_stdin(),
                (EndSession, None) => ended = self.delete_session().await,
                (Wait(ms), Some(process)) => {
                    let _ = tokio::time::timeout(Duration::from_millis(ms), process.exited()).await;
                }
                (Terminate, Some(process)) => process.signal(Signal::Terminate),
                (TerminateChild, Some(process)) => process.signal(Signal::TerminateChild),
                (Kill, Some(process)) => {
                    process.signal(Signal::Kill);
                    process.exited().await;
                }
                (Wait(_) | Terminate | TerminateChild | Kill, None) => {}
                (CloseStreams, _) => self.connection.close_streams(),
            }
        }
        self.requests.fail_all(&Failure::new("the client is closed"));
        self.notifications.close();
        self.callbacks.close();
        self.subscriptions.close();
        self.events.close();
        ended?;
        Ok(json!({}))
    }
}
