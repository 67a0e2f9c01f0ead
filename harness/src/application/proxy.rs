//! A proxy that is started for one run, with the reference client as its client.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io,
    net::Ipv4Addr,
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use serde_json::Value;
use tokio::{
    net::TcpStream,
    sync::{mpsc, oneshot},
    task::{JoinSet, LocalSet},
    time::sleep,
};

use super::{
    Application, Launcher,
    port::free_port,
    process::{Process, cannot_start},
};
use crate::{
    boundary::Input,
    decode,
    protocol::Transport,
    reference::{
        self,
        edit::{Edit, Shutdown},
        environment::{Environment, Request, Response, ServerCommand, ServerProcess},
        shell::{System, read_pipe, write_pipe},
    },
    transcript::{
        ByPeers, Peers, ServerId,
        adapter::{Command, CommandLine, ReplyLine, Server},
    },
    transport::{Arrival, Mailbox},
};

const PORT: &str = "{port}";

/// Programs that start the proxy, and are not it.
const RUNNERS: [&str; 9] = ["env", "node", "npx", "bunx", "python", "python3", "uvx", "pipx", "run"];

/// How often a proxy's port is tried until it listens.
const POLL: Duration = Duration::from_millis(20);

/// The proxy is sent no signal while the run lasts, so all that the server sees of its end is its own doing.
const CLOSE: Edit =
    Edit::Closes(|steps| *steps = vec![Shutdown::EndSession, Shutdown::Wait(2000), Shutdown::CloseStreams]);

#[derive(Clone)]
pub struct Proxy {
    pub name: String,
    /// By the number of servers behind it: what it puts before the names of each one's tools. A case names them as
    /// their servers do.
    pub prefixes: BTreeMap<usize, Vec<String>>,
    words: Vec<String>,
    /// Where it listens, with `{port}` in it. `None` if it serves stdio.
    url: Option<String>,
}

/// The proxy and its clients in one run. Dropping it kills the proxy.
pub struct ProxyRun {
    proxy: Proxy,
    /// Those behind the proxy, with the main one first.
    servers: Vec<(ServerId, Server)>,
    /// The way to the proxy, once it has been started.
    downstream: Option<Server>,
    workspace: String,
    /// A path that this run's files may begin with.
    stem: PathBuf,
    mailbox: Mailbox,
    process: Option<Rc<Process>>,
    commands: Option<mpsc::UnboundedSender<Value>>,
    tasks: JoinSet<()>,
}

impl Proxy {
    /// `serves` is the value of `--proxy`.
    pub fn new(serves: &str, words: Vec<String>) -> Result<Proxy, String> {
        let has = |placeholder| words.iter().any(|word| word.contains(placeholder));
        let path = ["http://127.0.0.1:{port}", "http://localhost:{port}"].map(|origin| serves.strip_prefix(origin));
        let listens = path.into_iter().flatten().any(|path| path.is_empty() || path.starts_with('/'));
        if !listens && serves != "stdio" {
            return Err(format!("--proxy takes `stdio`, or a URL such as 'http://127.0.0.1:{PORT}/mcp'"));
        }
        if listens != has(PORT) {
            return Err(format!("{PORT} must be in both --proxy and the proxy's command, or in neither"));
        }
        if !["{url}", "{server}", "{config}"].into_iter().any(has) {
            return Err("the proxy's command must name the server, as {url}, {server} or {config}".to_owned());
        }
        let proxy =
            Proxy { name: name_in(&words), prefixes: BTreeMap::new(), words, url: listens.then(|| serves.to_owned()) };
        proxy.launcher(0)?;
        Ok(proxy)
    }

    /// The upstream transports that the placeholders allow, of those `wanted`.
    pub fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        self.launcher(0)?.transports(wanted)
    }

    fn launcher(&self, port: u16) -> Result<Launcher, String> {
        Launcher::new(self.words.iter().map(|word| word.replace(PORT, &port.to_string())).collect())
    }

    pub fn listens(&self) -> bool {
        self.url.is_some()
    }

    pub fn takes_several_servers(&self) -> bool {
        self.launcher(0).is_ok_and(|launcher| launcher.takes_several_servers())
    }
}

impl ProxyRun {
    /// The replies to commands go to `mailbox`.
    pub fn new(
        proxy: Proxy,
        servers: &ByPeers<Server>,
        workspace: String,
        stem: PathBuf,
        mailbox: Mailbox,
    ) -> ProxyRun {
        let servers = servers.iter().map(|(peers, server)| (peers.server, server.clone())).collect();
        let tasks = JoinSet::new();
        ProxyRun { proxy, servers, downstream: None, workspace, stem, mailbox, process: None, commands: None, tasks }
    }

    /// The way to the proxy. The first client to connect starts it, in front of the main server as that client names it.
    fn reach(&mut self, main: &Server) -> Result<Server, String> {
        if let Some(downstream) = &self.downstream {
            return Ok(downstream.clone());
        }
        self.servers[0].1 = main.clone();
        let downstream = self.start()?;
        Ok(self.downstream.insert(downstream).clone())
    }

    /// What the proxy puts before the names of this server's tools.
    fn prefix(&self, server: ServerId) -> &str {
        let prefixes = self.proxy.prefixes.get(&self.servers.len());
        prefixes.and_then(|prefixes| prefixes.get(server.0)).map_or("", String::as_str)
    }

    /// Starts the proxy, and gives the way to it.
    fn start(&mut self) -> Result<Server, String> {
        let port = free_port().map_err(|error| format!("cannot find a free port: {error}"))?;
        let command = self.proxy.launcher(port)?.command(&self.servers, &self.workspace, &self.stem)?;
        let (process, stdin, stdout) =
            Process::spawn(command).map_err(|error| cannot_start("proxy", &self.proxy.words[0], &error))?;
        let (pipes, ends) = ServerProcess::pair();
        let exited = process.exited();
        self.tasks.spawn_local(async move { drop(write_pipe(ends.stdin, stdin).await) });
        self.tasks.spawn_local(async move {
            exited.await;
            drop(ends.alive);
        });
        let downstream = if let Some(url) = &self.proxy.url {
            process.keep(stdout);
            Server::Http { url: url.replace(PORT, &port.to_string()) }
        } else {
            self.tasks.spawn_local(read_pipe(stdout, ends.stdout));
            Server::Stdio { command: self.proxy.name.clone(), args: Vec::new() }
        };
        let process = self.process.insert(Rc::new(process)).clone();
        let clients = Clients {
            process,
            port: self.proxy.listens().then_some(port),
            prefix: if self.servers.len() == 1 { self.prefix(ServerId::MAIN).to_owned() } else { String::new() },
            mailbox: self.mailbox.clone(),
        };
        let (commands, queued) = mpsc::unbounded_channel();
        self.commands = Some(commands);
        self.tasks.spawn_local(clients.serve(Pipes(RefCell::new(Some(pipes))), queued));
        Ok(downstream)
    }

    /// Ends the proxy if it is still running, and gives the end of its output.
    pub async fn end(self) -> String {
        let Some(process) = &self.process else { return String::new() };
        process.end().await;
        process.log.since(0)
    }
}

impl Application for ProxyRun {
    fn command(&mut self, id: u64, peers: Peers, mut command: Command) {
        if let Command::Connect(connect) = &mut command {
            match self.reach(&connect.server) {
                Ok(downstream) => connect.server = downstream,
                Err(cause) => return drop(self.mailbox.try_send(Arrival(Input::Broken(cause), None))),
            }
            // A proxy may speak an older revision to its client than to the server.
            connect.auto = connect.revision.is_modern();
        }
        if let Command::Request(request) = &mut command
            && request.method == "tools/call"
            && let Some(Value::String(name)) = request.params.get_mut("name")
        {
            name.insert_str(0, self.prefix(peers.server));
        }
        let client = format!("downstream-{}", peers.client.0);
        let line = CommandLine { id, command: &command, client: Some(&client) };
        if let Some(commands) = &self.commands {
            let _ = commands.send(serde_json::to_value(line).expect("a command is JSON"));
        }
    }
}

/// The reference clients of one run.
struct Clients {
    process: Rc<Process>,
    /// Where the proxy will listen, unless it serves stdio.
    port: Option<u16>,
    /// It is taken off the names of listed tools. With several servers the names stay as the proxy has them.
    prefix: String,
    mailbox: Mailbox,
}

impl Clients {
    async fn serve(self, pipes: Pipes, commands: mpsc::UnboundedReceiver<Value>) {
        self.wait_for_port().await;
        let adapter = reference::adapter::Adapter::new(Rc::new(pipes), vec![CLOSE], fastrand::Rng::new());
        let (sender, replies) = mpsc::unbounded_channel();
        // The client has its own set of tasks, so that they all end with the run.
        let tasks = LocalSet::new();
        tokio::join!(tasks.run_until(adapter.serve(commands, sender)), self.pass_on(replies));
    }

    /// If the proxy exits instead, connecting fails.
    async fn wait_for_port(&self) {
        let Some(port) = self.port else { return };
        while !self.process.has_exited() && TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await.is_err() {
            sleep(POLL).await;
        }
    }

    async fn pass_on(&self, mut replies: mpsc::UnboundedReceiver<Value>) {
        while let Some(mut reply) = replies.recv().await {
            for tool in reply.pointer_mut("/ok/tools").and_then(Value::as_array_mut).into_iter().flatten() {
                if let Some(name) = tool["name"].as_str().and_then(|name| name.strip_prefix(&self.prefix)) {
                    tool["name"] = name.into();
                }
            }
            let input = match decode::from_value(&reply) {
                Ok(ReplyLine { id, outcome }) => Input::Reply { id, outcome },
                Err(cause) => Input::Broken(format!("the reference client's reply is invalid: {cause}")),
            };
            let _ = self.mailbox.send(Arrival(input, None)).await;
        }
    }
}

/// The reference client's environment, in which the one stdio server is the proxy that is already running.
struct Pipes(RefCell<Option<ServerProcess>>);

impl Environment for Pipes {
    fn start_server(&self, _command: &ServerCommand) -> io::Result<ServerProcess> {
        self.0.take().ok_or_else(|| io::Error::other("the proxy has closed its stdout"))
    }

    fn send_http(&self, request: Request) -> oneshot::Receiver<io::Result<Response>> {
        System.send_http(request)
    }

    fn is_directory(&self, path: &str) -> bool {
        System.is_directory(path)
    }

    /// Only a fault does this, and this client has none.
    fn crash(&self) {}
}

/// The first word that is neither a runner, an option nor an assignment.
fn name_in(words: &[String]) -> String {
    let programs = words.iter().filter(|word| !word.starts_with('-') && !word.contains('='));
    let mut names = programs.filter_map(|word| Path::new(word).file_name()?.to_str());
    names.find(|name| !RUNNERS.contains(name)).unwrap_or("proxy").to_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn proxy(serves: &str, command: &str) -> Result<Proxy, String> {
        Proxy::new(serves, command.split(' ').map(String::from).collect())
    }

    #[rstest]
    #[case("/opt/bin/bridge {url}")]
    #[case("npx -y bridge {url}")]
    #[case("env TOKEN=secret python -m bridge --upstream={url}")]
    fn a_proxy_is_named_after_its_program(#[case] command: &str) {
        assert_eq!(proxy("stdio", command).unwrap().name, "bridge");
    }

    #[rstest]
    #[case("http", "bridge {url}", "--proxy takes `stdio`, or a URL")]
    #[case("http://example.com:{port}/mcp", "bridge {port} {url}", "--proxy takes `stdio`, or a URL")]
    #[case("http://127.0.0.1:{port}@example.com/", "bridge {port} {url}", "--proxy takes `stdio`, or a URL")]
    #[case("http://127.0.0.1:{port}/mcp", "bridge {url}", "{port} must be in both")]
    #[case("stdio", "bridge {port} {url}", "{port} must be in both")]
    #[case("stdio", "bridge", "must name the server")]
    #[case("stdio", "bridge {url} {prot}", "there is no placeholder {prot}")]
    fn a_mistake_in_the_command_is_named(#[case] serves: &str, #[case] command: &str, #[case] cause: &str) {
        let error = proxy(serves, command).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
