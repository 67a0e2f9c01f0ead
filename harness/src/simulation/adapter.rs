//! The reference adapter's process, in memory.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

use serde_json::Value;
use tokio::{
    sync::{
        Notify,
        mpsc::{self, UnboundedReceiver, UnboundedSender},
        oneshot,
    },
    task::{LocalSet, spawn_local},
};

use super::{network::Connection, timing::Timing};
use crate::{
    boundary::Input,
    reference::{
        self,
        edit::Edit,
        environment::{CRASH_STATUS, Environment, Request, Response, ServerProcess},
    },
    transcript::adapter::{Command, CommandLine, Hello, Outcome},
    transport::{Arrival, Mailbox},
};

/// It serves one run, so commands keep that run's own ids.
pub struct Adapter {
    stdin: UnboundedSender<Value>,
}

impl Adapter {
    /// Replies go to `mailbox`, and so does a crash. `directories` and their parents are all that exist.
    pub fn start(
        edits: Vec<Edit>,
        directories: &[PathBuf],
        network: UnboundedSender<Connection>,
        mailbox: Mailbox,
        timing: Timing,
    ) -> Adapter {
        let directories = directories.iter().flat_map(|directory| directory.ancestors()).map(PathBuf::from).collect();
        let machine = Rc::new(Machine { network, directories, crashed: Notify::new() });
        let adapter = reference::adapter::Adapter::new(machine.clone(), edits, timing.fork());
        let (stdin, written) = mpsc::unbounded_channel();
        let (arrived, commands) = mpsc::unbounded_channel();
        let (stdout, replies) = mpsc::unbounded_channel();
        spawn_local(carry_commands(written, arrived, timing.clone()));
        spawn_local(carry_replies(replies, mailbox, timing));
        spawn_local(async move {
            // The process has its own set of tasks, so that a crash ends them all and closes what they held open.
            let process = LocalSet::new();
            tokio::select! {
                biased;
                () = machine.crashed.notified() => {}
                () = process.run_until(adapter.serve(commands, stdout)) => {}
            }
        });
        Adapter { stdin }
    }

    pub fn hello() -> Hello {
        serde_json::from_value(reference::adapter::hello()).unwrap()
    }

    pub fn send(&self, id: u64, client: usize, command: &Command) {
        let line = CommandLine { id, command, client: Some(&format!("c{client}")) };
        let _ = self.stdin.send(serde_json::to_value(line).unwrap());
    }
}

async fn carry_commands(mut written: UnboundedReceiver<Value>, arrived: UnboundedSender<Value>, timing: Timing) {
    while let Some(command) = written.recv().await {
        timing.delay().await;
        let _ = arrived.send(command);
    }
}

async fn carry_replies(mut replies: UnboundedReceiver<Value>, mailbox: Mailbox, timing: Timing) {
    while let Some(mut reply) = replies.recv().await {
        timing.delay().await;
        let id = reply["id"].as_u64().expect("a reply has an id");
        let outcome = match reply["error"].take() {
            Value::Null => Outcome::Ok(reply["ok"].take()),
            error => Outcome::Error(serde_json::from_value(error).unwrap()),
        };
        let _ = mailbox.send(Arrival(Input::Reply { id, outcome }, None)).await;
    }
    // While a run lasts, only a crash ends the replies.
    timing.delay().await;
    let how = format!("the adapter's process exited with status {CRASH_STATUS}");
    let _ = mailbox.send(Arrival(Input::Crashed(how), None)).await;
}

/// The client's environment.
struct Machine {
    network: UnboundedSender<Connection>,
    directories: HashSet<PathBuf>,
    crashed: Notify,
}

impl Environment for Machine {
    fn start_server(&self, _program: &str, args: &[&str]) -> io::Result<ServerProcess> {
        let (client, launcher) = args.split_last().expect("the server has an argument");
        let client = client.parse().map_err(io::Error::other)?;
        let (process, mut ends) = ServerProcess::pair();
        if !launcher.is_empty() {
            put_launcher_before(&mut ends);
        }
        let _ = self.network.send(Connection::Stdio { client, ends });
        Ok(process)
    }

    fn send_http(&self, request: Request) -> oneshot::Receiver<io::Result<Response>> {
        let (response, receiver) = oneshot::channel();
        let _ = self.network.send(Connection::Http { request, response });
        receiver
    }

    fn is_directory(&self, path: &str) -> bool {
        self.directories.contains(Path::new(path))
    }

    fn crash(&self) {
        self.crashed.notify_one();
    }
}

/// A launcher exits when its server does, or when it is signalled alone. The server lives on then.
fn put_launcher_before(server: &mut crate::reference::environment::ServerEnds) {
    use crate::reference::environment::Signal;

    let (to_server, server_signals) = tokio::sync::mpsc::unbounded_channel();
    let (server_alive, mut server_exit) = tokio::sync::watch::channel(());
    let mut signals = std::mem::replace(&mut server.signals, server_signals);
    let alive = std::mem::replace(&mut server.alive, server_alive);
    tokio::task::spawn_local(async move {
        loop {
            let signal = tokio::select! {
                biased;
                _ = server_exit.changed() => break,
                Some(signal) = signals.recv() => signal,
            };
            if signal == Signal::TerminateChild || to_server.send(signal).is_err() {
                break;
            }
        }
        drop(alive);
    });
}
