//! A child process with all its descendants, and the end of what they log.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    io,
    process::Stdio,
    rc::Rc,
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::{ChildStdin, ChildStdout, Command},
    sync::watch,
    task::{JoinSet, spawn_local, yield_now},
    time::timeout,
};

use crate::{
    boundary::Input,
    limits, platform,
    services::mcp::answers::PLANTED_BEGINNINGS,
    transcript::Exit,
    transport::{Arrival, Mailbox},
};

/// How long a process gets to act on SIGTERM, and its log to come in after its exit.
const GRACE: Duration = Duration::from_millis(200);

/// Bytes of one read that are searched again with the next, since a text may be cut between them.
const OVERLAP: usize = 32;

/// Dropping it kills the whole tree.
pub struct Process {
    tree: Box<dyn Tree>,
    exit: watch::Receiver<Option<Exit>>,
    pub log: Log,
    has_printed: Rc<Cell<bool>>,
    readers: RefCell<JoinSet<()>>,
}

/// A process and all its descendants, as far as they can be ended.
pub trait Tree {
    /// Asks them to exit.
    fn terminate(&self);

    fn kill(&self);
}

impl Tree for platform::ProcessTree {
    fn terminate(&self) {
        platform::ProcessTree::terminate(self);
    }

    fn kill(&self) {
        platform::ProcessTree::kill(self);
    }
}

/// What a process wrote to its stdout and stderr.
#[derive(Default)]
pub struct Output {
    /// The end of it.
    pub log: String,
    /// Anywhere in it is the text of a call's result.
    pub has_planted_text: bool,
}

/// The last bytes of a log, and how many came before them.
#[derive(Clone, Default)]
pub struct Log(Rc<RefCell<(u64, VecDeque<u8>)>>);

impl Log {
    pub fn append(&self, bytes: &[u8]) {
        let (total, tail) = &mut *self.0.borrow_mut();
        *total += bytes.len() as u64;
        tail.extend(&bytes[bytes.len().saturating_sub(limits::LOG_BYTES)..]);
        tail.drain(..tail.len().saturating_sub(limits::LOG_BYTES));
    }

    pub fn position(&self) -> u64 {
        self.0.borrow().0
    }

    pub fn since(&self, position: u64) -> String {
        let (total, tail) = &mut *self.0.borrow_mut();
        let skip = tail.len().saturating_sub((*total - position) as usize);
        String::from_utf8_lossy(&tail.make_contiguous()[skip..]).trim().to_owned()
    }
}

impl Process {
    /// `exit` is set once it has exited.
    pub fn new(tree: Box<dyn Tree>, exit: watch::Receiver<Option<Exit>>) -> Process {
        Process { tree, exit, log: Log::default(), has_printed: Rc::default(), readers: RefCell::default() }
    }

    /// Its stdout is the caller's to read, or to hand to [`Process::keep`].
    pub fn spawn(mut command: Command) -> io::Result<(Process, ChildStdin, ChildStdout)> {
        super::no_proxy::exempt_loopback(&mut command);
        command.env(crate::transcript::start::UNRELATED_VARIABLE, "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, tree) = platform::ProcessTree::spawn(&mut command)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("a process that was just spawned with pipes");
        let (report, exit) = watch::channel(None);
        spawn_local(async move {
            if let Ok(status) = child.wait().await {
                report.send_replace(Some(Exit { code: status.code(), how: platform::describe_exit(status) }));
            }
        });
        let process = Process::new(Box::new(tree), exit);
        process.keep(stderr);
        Ok((process, stdin, stdout))
    }

    /// Adds what comes from `stream` to the log.
    pub fn keep(&self, mut stream: impl AsyncRead + Unpin + 'static) {
        let log = self.log.clone();
        let has_printed = self.has_printed.clone();
        self.readers.borrow_mut().spawn_local(async move {
            let mut buffer = vec![0; 16 << 10];
            let mut recent = Vec::new();
            while let Ok(length @ 1..) = stream.read(&mut buffer).await {
                log.append(&buffer[..length]);
                recent.drain(..recent.len().saturating_sub(OVERLAP));
                recent.extend_from_slice(&buffer[..length]);
                if PLANTED_BEGINNINGS.iter().any(|text| memchr::memmem::find(&recent, text.as_bytes()).is_some()) {
                    has_printed.set(true);
                }
                yield_now().await;
            }
        });
    }

    pub fn has_exited(&self) -> bool {
        self.exit.borrow().is_some()
    }

    pub fn exited(&self) -> impl Future<Output = Exit> + use<> {
        let mut exit = self.exit.clone();
        async move {
            let exit = exit.wait_for(Option::is_some).await.ok().and_then(|exit| exit.clone());
            exit.unwrap_or(Exit { code: None, how: "ended".to_owned() })
        }
    }

    /// Tells `mailbox` when it has exited.
    pub fn report_exit(&self, mailbox: &Mailbox) {
        let exited = self.exited();
        let mailbox = mailbox.clone();
        spawn_local(async move {
            let _ = mailbox.send(Arrival(Input::Exited(exited.await), None)).await;
        });
    }

    pub fn kill(&self) {
        self.tree.kill();
    }

    /// Ends the tree, politely at first, and waits for the rest of its log.
    pub async fn end(&self) {
        if !self.has_exited() {
            self.tree.terminate();
            let _ = timeout(GRACE, self.exited()).await;
        }
        self.kill();
        let readers = self.readers.take();
        let _ = timeout(GRACE, readers.join_all()).await;
    }

    pub async fn end_with_output(&self) -> Output {
        self.end().await;
        Output { log: self.log.since(0), has_planted_text: self.has_printed.get() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Says why `program` could not be started.
pub fn cannot_start(role: &str, program: &str, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound if program.contains(' ') => {
            format!(
                "cannot start the {role} `{program}`: there is no such program; leave out the quotes around the command"
            )
        }
        io::ErrorKind::NotFound => format!("cannot start the {role} `{program}`: there is no such program"),
        _ => format!("cannot start the {role} `{program}`: {error}"),
    }
}
