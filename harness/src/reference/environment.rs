//! All that the client needs from outside. Bytes travel over channels, and dropping one end closes the pipe or connection.

use std::io;

use tokio::sync::{mpsc, oneshot, watch};

pub trait Environment {
    /// Starts a stdio server.
    fn start_server(&self, command: &ServerCommand) -> io::Result<ServerProcess>;

    /// Sends a request on a connection of its own. Dropping the receiver, or later the body, closes that connection.
    fn send_http(&self, request: Request) -> oneshot::Receiver<io::Result<Response>>;

    fn is_directory(&self, path: &str) -> bool;

    /// Ends the adapter's process with the status [`CRASH_STATUS`].
    fn crash(&self);
}

pub const CRASH_STATUS: i32 = 3;

pub struct ServerCommand<'a> {
    pub program: &'a str,
    pub args: Vec<&'a str>,
    /// In addition to the client's own.
    pub variables: Vec<(&'a str, &'a str)>,
    pub directory: Option<&'a str>,
}

/// Bytes as they arrive, until their source ends.
pub type Chunks = mpsc::UnboundedReceiver<Vec<u8>>;

/// The client's ends of a stdio server. Dropping them leaves the process running.
pub struct ServerProcess {
    pub stdin: mpsc::UnboundedSender<Vec<u8>>,
    pub stdout: Chunks,
    pub stderr: Chunks,
    pub control: ProcessControl,
}

pub struct ProcessControl {
    signals: mpsc::UnboundedSender<Signal>,
    alive: watch::Receiver<()>,
}

/// The environment's ends of a stdio server.
pub struct ServerEnds {
    pub stdin: Chunks,
    pub stdout: mpsc::UnboundedSender<Vec<u8>>,
    pub stderr: mpsc::UnboundedSender<Vec<u8>>,
    pub signals: mpsc::UnboundedReceiver<Signal>,
    /// Dropped when the process has exited.
    pub alive: watch::Sender<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    /// For the process and all its descendants, as is `Kill`.
    Terminate,
    /// For the process alone.
    TerminateChild,
    Kill,
}

pub struct Request {
    pub method: &'static str,
    pub url: hyper::Uri,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub struct Response {
    pub status: u16,
    /// With names as the server spelled them.
    pub headers: Vec<(String, String)>,
    pub body: Chunks,
}

impl ServerProcess {
    /// Both ends of a new server's pipes.
    pub fn pair() -> (ServerProcess, ServerEnds) {
        let (stdin_writer, stdin) = mpsc::unbounded_channel();
        let (stdout, stdout_reader) = mpsc::unbounded_channel();
        let (stderr, stderr_reader) = mpsc::unbounded_channel();
        let (signal_sender, signals) = mpsc::unbounded_channel();
        let (alive, alive_watcher) = watch::channel(());
        let control = ProcessControl { signals: signal_sender, alive: alive_watcher };
        let process = ServerProcess { stdin: stdin_writer, stdout: stdout_reader, stderr: stderr_reader, control };
        (process, ServerEnds { stdin, stdout, stderr, signals, alive })
    }
}

impl ProcessControl {
    /// Does nothing if the process has exited.
    pub fn signal(&self, signal: Signal) {
        let _ = self.signals.send(signal);
    }

    pub async fn exited(&mut self) {
        // Nothing is ever sent, so this ends only when the sender is dropped.
        let _ = self.alive.changed().await;
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn is_event_stream(&self) -> bool {
        let media_type = self.header("content-type").and_then(|value| value.split(';').next());
        media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case("text/event-stream"))
    }

    /// The same response, once its body has ended.
    pub async fn buffered(mut self) -> Response {
        let (whole, body) = mpsc::unbounded_channel();
        let _ = whole.send(self.whole_body().await);
        Response { body, ..self }
    }

    pub async fn whole_body(&mut self) -> Vec<u8> {
        let mut body = Vec::new();
        while let Some(chunk) = self.body.recv().await {
            body.extend(chunk);
        }
        body
    }
}
