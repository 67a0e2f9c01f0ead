//! The reference client as each driver's program, in memory: an adapter, a launched client and a host.

use std::{ops::Range, rc::Rc, time::Duration};

use anyhow::Result;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex},
    sync::{
        Notify,
        mpsc::{self, UnboundedReceiver, UnboundedSender},
        watch,
    },
    task::{LocalSet, spawn_local},
};

use super::{
    machine::{SimulatedMachine, Surroundings},
    timing::Timing,
};
use crate::{
    application::{AdapterProcess, AdapterProgram, Application, Output, Process, Tree},
    engine::parts::{HostProgram, Launch, Program, Running, Skill},
    protocol::{Transport, uri::file_uri},
    reference::{adapter::Adapter, edit::Edit, environment::CRASH_STATUS},
    services::{mcp::answers, model::server_name, oauth},
    transcript::{
        Exit, Peers,
        adapter::{Elicitation, Sampling},
        step::Skip,
    },
};

/// The bytes that a simulated pipe holds.
const PIPE_BYTES: usize = 64 << 10;

/// The reference client, with some edits.
#[derive(Clone)]
pub struct Reference {
    pub machine: Rc<SimulatedMachine>,
    pub edits: Vec<Edit>,
    /// A program that is started for another case has no edits.
    pub only_in_case: Option<String>,
}

/// Connects, makes the plain call, prints its result and exits.
pub struct LaunchedClient(pub Reference);

pub struct Host(pub Reference);

pub struct Started {
    process: Process,
    workspace: Option<String>,
}

/// Ends a simulated process.
struct KillSwitch(Rc<Notify>);

impl Tree for KillSwitch {
    fn terminate(&self) {
        self.kill();
    }

    fn kill(&self) {
        self.0.notify_one();
    }
}

impl Reference {
    pub fn for_run(&self, launch: &Launch) -> Reference {
        let is_edited = self.only_in_case.as_ref().is_none_or(|id| *id == launch.job.case.id);
        Reference { edits: if is_edited { self.edits.clone() } else { Vec::new() }, ..self.clone() }
    }

    /// Runs `main` as a process. What it returns is the exit status.
    fn run_process<F: Future<Output = i32> + 'static>(&self, main: impl FnOnce(Adapter) -> F) -> Process {
        let timing = self.machine.timing.clone();
        let surroundings = Rc::new(Surroundings { machine: self.machine.clone(), crashed: Notify::new() });
        let main = main(Adapter::new(surroundings.clone(), self.edits.clone(), timing.fork()));
        let killed = Rc::new(Notify::new());
        let (report, exit) = watch::channel(None);
        let process = Process::new(Box::new(KillSwitch(killed.clone())), exit);
        let block = self.machine.block.take();
        spawn_local(async move {
            // The process has its own set of tasks, so that its end ends them all and closes what they held open.
            let tasks = LocalSet::new();
            let code = tokio::select! {
                biased;
                () = killed.notified() => None,
                () = surroundings.crashed.notified() => Some(CRASH_STATUS),
                code = run_with_block(&tasks, main, block) => Some(code),
            };
            drop(tasks);
            timing.delay().await;
            let how = code.map_or("was killed".to_owned(), |code| format!("exited with status {code}"));
            report.send_replace(Some(Exit { code, how }));
        });
        process
    }

    /// Starts the reference adapter. Gives its process, the way to it, and its replies.
    pub fn run_adapter(&self) -> (Process, UnboundedSender<Value>, UnboundedReceiver<Value>) {
        let (stdin, commands) = mpsc::unbounded_channel();
        let (stdout, replies) = mpsc::unbounded_channel();
        let process = self.run_process(async move |adapter| {
            adapter.serve(commands, stdout).await;
            0
        });
        (process, stdin, replies)
    }
}

/// During `block`, none of the tasks runs.
async fn run_with_block(tasks: &LocalSet, main: impl Future<Output = i32>, block: Option<Range<Duration>>) -> i32 {
    let mut main = std::pin::pin!(main);
    if let Some(Range { start, end }) = block {
        if let Ok(code) = tokio::time::timeout(start, tasks.run_until(&mut main)).await {
            return code;
        }
        tokio::time::sleep(end - start).await;
    }
    tasks.run_until(main).await
}

impl AdapterProgram for Reference {
    fn spawn(&self) -> Result<AdapterProcess, String> {
        let (process, commands, replies) = self.run_adapter();
        let (stdin, written) = duplex(PIPE_BYTES);
        let (writer, stdout) = duplex(PIPE_BYTES);
        spawn_local(carry_commands(written, commands, self.machine.timing.clone()));
        spawn_local(carry_replies(replies, writer, self.machine.timing.clone()));
        Ok(AdapterProcess { process, stdin: Box::new(stdin), stdout: Box::new(stdout) })
    }

    fn name(&self) -> String {
        "reference".to_owned()
    }
}

async fn carry_commands(written: DuplexStream, commands: UnboundedSender<Value>, timing: Timing) {
    let mut lines = BufReader::new(written).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        timing.delay().await;
        let _ = commands.send(serde_json::from_str(&line).unwrap());
    }
}

async fn carry_replies(mut replies: UnboundedReceiver<Value>, mut stdout: DuplexStream, timing: Timing) {
    while let Some(reply) = replies.recv().await {
        timing.delay().await;
        let _ = stdout.write_all(format!("{reply}\n").as_bytes()).await;
    }
}

/// The `connect` command of a client that has a setup of its own: the workspace as its root, and the usual callbacks.
fn own_setup(launch: &Launch, workspace: &str) -> Value {
    json!({
        "op": "connect",
        "revision": launch.job.cell.revision,
        "server": launch.addresses.servers[Peers::MAIN],
        "roots": [{"uri": file_uri(workspace), "path": workspace}],
        "sampling": Sampling::default(),
        "elicitation": Elicitation::default(),
    })
}

pub fn default_transports(wanted: &[Transport]) -> Result<Vec<Transport>, String> {
    Ok(if wanted.is_empty() { vec![Transport::Stdio, Transport::Http] } else { wanted.to_vec() })
}

impl Program for LaunchedClient {
    type Running = Started;

    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        default_transports(wanted)
    }

    fn start(&self, launch: &Launch) -> Result<Started> {
        let workspace = launch.site.make_project_directory()?;
        let call = json!({"op": "request", "method": "tools/call", "params": answers::call_params("tools/call")});
        let script = [own_setup(launch, &workspace), call, json!({"op": "close"})];
        let (stdout, printed) = duplex(PIPE_BYTES);
        let process = self.0.for_run(launch).run_process(|adapter| follow_script(adapter, script, stdout));
        process.keep(printed);
        process.report_exit(launch.mailbox);
        Ok(Started { process, workspace: Some(workspace) })
    }
}

/// Carries out each command in turn, and prints what it returned. It stops at the first that fails.
async fn follow_script(adapter: Adapter, script: [Value; 3], mut stdout: DuplexStream) -> i32 {
    let (stdin, commands) = mpsc::unbounded_channel();
    let (sender, mut replies) = mpsc::unbounded_channel();
    spawn_local(adapter.serve(commands, sender));
    for (id, mut command) in script.into_iter().enumerate() {
        command["id"] = id.into();
        command["client"] = "own".into();
        let _ = stdin.send(command);
        let reply = replies.recv().await.unwrap_or_default();
        let _ = stdout.write_all(format!("{reply}\n").as_bytes()).await;
        if reply.get("ok").is_none() {
            return 1;
        }
    }
    0
}

impl Program for Host {
    type Running = Started;

    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        default_transports(wanted)
    }

    fn start(&self, launch: &Launch) -> Result<Started> {
        let workspace = launch.site.make_project_directory()?;
        let mut connect = own_setup(launch, &workspace);
        let servers = launch.addresses.servers.iter();
        connect["servers"] = servers.map(|(peers, server)| (server_name(peers.server), json!(server))).collect();
        if let Some((setup, origins)) = launch.job.case.auth.clone().zip(launch.addresses.origins.clone()) {
            connect["auth"] = json!(oauth::Service::new(setup, origins, Some(launch.job.cell.revision)).for_adapter());
        }
        connect["prompt"] = launch.job.case.client.runs_prompt.then_some(answers::PROMPT).into();
        connect["model"] = launch.addresses.model().into();
        let process =
            self.0.for_run(launch).run_process(async move |adapter| i32::from(adapter.host(connect).await.is_err()));
        process.report_exit(launch.mailbox);
        Ok(Started { process, workspace: Some(workspace) })
    }
}

impl HostProgram for Host {
    fn has(&self, skill: Skill) -> Result<(), Skip> {
        match skill {
            Skill::SeveralServers | Skill::Login | Skill::SecondLogin | Skill::Prompts => Ok(()),
            Skill::SeveralTurns | Skill::Restart => Err(Skip::BeyondHosts),
        }
    }
}

impl Application for Started {}

impl Running for Started {
    fn workspace(&self) -> Option<String> {
        self.workspace.clone()
    }

    async fn end(self) -> Output {
        self.process.end_with_output().await
    }
}
