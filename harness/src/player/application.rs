//! The step `do`: telling the application what to do.

use serde_json::Value;

use super::{Context, Operation, Player, Progress, Task};
use crate::{
    case::{ClientSetup, Detects, Do, RootSpec, ServerEnvironment, Step, Verb},
    protocol::{Message, extension::SKILL_FILE, message::CALLS},
    services::mcp::{Habit, Reply, ServerSetup, answers},
    transcript::{
        Peers,
        adapter::{self, Command, Connect, OptionUse, Request, Root},
        start::GIVEN_PREFIX,
    },
};

impl Operation {
    pub(super) fn is_call(&self) -> bool {
        CALLS.contains(&self.message.method()) && !self.reads_content
    }
}

fn resolve_roots(roots: &[RootSpec], context: &Context) -> Vec<Root> {
    roots.iter().flat_map(|root| root.resolve(&context.addresses.workspace)).collect()
}

/// Where the client is told that the server is.
fn address(server: adapter::Server, client: &ClientSetup, setup: &ServerSetup) -> adapter::Server {
    use adapter::Server::*;
    match server {
        Stdio { command, args } if setup.has(Habit::Launcher) => {
            // The `exit` keeps the shell from replacing itself with the server.
            let launcher: &[&str] =
                if cfg!(windows) { &["cmd", "/d", "/c"] } else { &["sh", "-c", r#""$0" "$@"; exit"#] };
            let words = launcher[1..].iter().map(|word| word.to_string());
            Stdio { command: launcher[0].to_owned(), args: words.chain([command]).chain(args).collect() }
        }
        Http { url } | Sse { url } if client.detects == Some(Detects::Transport) => {
            Auto { url: url + &client.url_suffix }
        }
        Http { url } => Http { url: url + &client.url_suffix },
        Sse { url } => Sse { url: url + &client.url_suffix },
        server => server,
    }
}

impl Player {
    pub(super) fn act(&mut self, action: &Do, step: &Step, context: &mut Context) -> Progress {
        let began = context.out.latest();
        let operation = Operation { peers: step.peers, name: step.name.clone(), began, ..Operation::default() };
        match action {
            Do::Connect => self.connect(operation, step, context),
            Do::Call => self.request(Request::default(), operation, step, context),
            Do::TryCall => self.try_call(operation, step, context),
            Do::Request(request) => self.request(request.clone(), operation, step, context),
            Do::Together(calls) => self.call_together(calls, step, context),
            Do::SetRoots(_) if context.abilities.has_person => self.ask_person_for_change(operation, context),
            Do::SetRoots(roots) => self.set_roots(roots, operation, step, context),
            Do::BreakRoots => self.begin(Command::BreakRoots, operation, step, context),
            Do::Cancel(name) => {
                let index = self.named(name);
                self.operations[index].may_fail = true;
                let request = self.operations[index].command.unwrap_or_default();
                self.begin(Command::Cancel { request }, operation, step, context)
            }
            Do::Notification(method) => self.begin(
                Command::Notification { method: method.clone(), subscription: None },
                operation,
                step,
                context,
            ),
            Do::NotificationOf { subscription, method } => {
                let subscription = self.operations[self.named(subscription)].command;
                self.begin(Command::Notification { method: method.clone(), subscription }, operation, step, context)
            }
            Do::Listen(filter) => {
                self.begin(Command::Listen { notifications: filter.clone() }, operation, step, context)
            }
            Do::FinishTasks => self.begin(Command::FinishTasks, operation, step, context),
            Do::HoldCallbacks => self.begin(Command::HoldCallbacks, operation, step, context),
            Do::ReleaseCallbacks => self.begin(Command::ReleaseCallbacks, operation, step, context),
            Do::Callback(method) => self.begin(Command::Callback { method: method.clone() }, operation, step, context),
            Do::NextPrompt => self.begin(Command::NextPrompt, operation, step, context),
            Do::ReadSkill { directory, path } => {
                let directory = self.resolve(&directory.as_str().into(), context);
                let uri = format!("{}/{SKILL_FILE}", directory.as_str().unwrap_or_default());
                self.begin_once_connected(Command::ReadSkill { uri, path: path.clone() }, operation, step, context)
            }
            Do::Subscribe(wanted) => {
                self.begin_once_connected(Command::Subscribe(wanted.clone()), operation, step, context)
            }
            Do::Event(name) => {
                let subscription = self.operations[self.named(name)].command.unwrap_or_default();
                self.begin(Command::Event { subscription }, operation, step, context)
            }
            Do::SplitTools => self.begin_once_connected(Command::SplitTools, operation, step, context),
            Do::Use(call) => {
                let call = OptionUse { with: self.resolve(&call.with, context), ..call.clone() };
                self.begin_once_connected(Command::Use(call), operation, step, context)
            }
            Do::Restart => self.restart_client(operation, step, context),
            Do::Close => {
                for open in self.operations.iter_mut().filter(|open| open.peers.client == step.peers.client) {
                    open.may_fail = true;
                }
                self.begin(Command::Close, operation, step, context)
            }
        }
    }

    fn connect(&mut self, mut operation: Operation, step: &Step, context: &mut Context) -> Progress {
        let step = Step { lists_tools: context.abilities.has_only_model, ..step.clone() };
        let awaits = |later: &Step| matches!(&later.verb, Verb::Await { name, .. } if Some(name) == step.name.as_ref());
        if !self.case.steps.iter().any(awaits) {
            operation.unconfirmed_connect = Some(step.clone());
        }
        operation.is_connect = true;
        let command = self.connect_command(step.peers, context);
        self.begin(command, operation, &step, context)
    }

    pub(super) fn connect_command(&self, peers: Peers, context: &Context) -> Command {
        let setup = self.case.setup(peers.client).expect("`other` was checked when the case was read");
        let server = address(context.addresses.servers[peers].clone(), setup, self.case.server_setup(peers.server));
        let mut connect = Connect {
            revision: context.server(peers).revision(),
            server,
            roots: setup.roots.as_deref().map(|roots| resolve_roots(roots, context)),
            list_changed: setup.list_changed,
            sampling: setup.sampling.clone(),
            elicitation: setup.elicitation.clone(),
            auto: setup.detects == Some(Detects::Version),
            timeout_ms: setup.timeout_ms,
            headers: setup.headers.clone(),
            notifications: setup.notifications,
            tasks: setup.tasks,
            proxy: setup.proxy,
            environment: (setup.environment == Some(ServerEnvironment::Given)).then(|| adapter::Environment {
                variables: [(GIVEN_PREFIX.to_owned(), "yes".to_owned())].into(),
                directory: context.addresses.workspace.clone(),
            }),
            extensions: setup.extensions.clone(),
            options: setup.options.iter().map(|(name, value)| (name.clone(), self.resolve(value, context))).collect(),
            auth: context.services[peers].oauth.as_ref().map(|oauth| oauth.for_adapter()),
            model: context.services[peers].model.as_ref().map(|_| context.addresses.model()),
        };
        // A host has roots and callbacks of its own, and must not be held to the case's.
        if context.abilities.has_only_model {
            connect = Connect { roots: None, list_changed: false, sampling: None, elicitation: None, ..connect };
        }
        Command::Connect(Box::new(connect))
    }

    fn request(
        &mut self,
        mut request: Request,
        mut operation: Operation,
        step: &Step,
        context: &mut Context,
    ) -> Progress {
        if let Some(progress) = self.connect_first(step) {
            return progress;
        }
        operation.has_target = !request.params.is_null();
        request.params = match &request.params {
            Value::Null => answers::call_params(&request.method),
            params => self.resolve(params, context),
        };
        operation.message = request.as_message();
        operation.reads_content = answers::reads_content(&operation.message, context.server(step.peers).setup());
        operation.may_fail = request.timeout_ms.is_some();
        operation.is_implicit = step.is_implicit;
        self.begin(Command::Request(request), operation, step, context)
    }

    fn try_call(&mut self, operation: Operation, step: &Step, context: &mut Context) -> Progress {
        if let Some(progress) = self.connect_first(step) {
            return progress;
        }
        self.start_call_that_may_fail(operation, context);
        self.then([Task::AwaitReturn(self.operations.len() - 1)])
    }

    /// The same as [`Player::begin`], for a command that uses the server and so must succeed.
    fn begin_once_connected(
        &mut self,
        command: Command,
        operation: Operation,
        step: &Step,
        context: &mut Context,
    ) -> Progress {
        if let Some(progress) = self.connect_first(step) {
            return progress;
        }
        self.begin(command, Operation { uses_server: true, ..operation }, step, context)
    }

    /// Puts `step` off until its client has connected, if that is still open.
    pub(super) fn connect_first(&mut self, step: &Step) -> Option<Progress> {
        let own = self.operations.iter().enumerate().filter(|(_, earlier)| earlier.peers.client == step.peers.client);
        let mut connects = own.filter_map(|(index, earlier)| Some((index, earlier.unconfirmed_connect.clone()?)));
        let (index, connect) = connects.next()?;
        Some(self.then([Task::AwaitSuccess(index, connect), Task::Step(step.clone())]))
    }

    /// Puts `step` off until the call that the player made only to ask inside it has returned, if that is still open.
    pub(super) fn end_implicit_call_first(&mut self, step: &Step, context: &mut Context) -> Option<Progress> {
        let call = self.exchanges[step.peers].open_call?;
        if !self.operations[call].is_implicit || self.operations[call].held.is_none() {
            return None;
        }
        self.then([Task::AwaitSuccess(call, step.beside(Verb::Do(Do::Call))), Task::Step(step.clone())]);
        Some(self.reply(call, &Reply::default(), context))
    }

    fn set_roots(&mut self, roots: &[RootSpec], operation: Operation, step: &Step, context: &mut Context) -> Progress {
        // A client that does one thing at a time cannot change its roots while the call that it was asked in is open.
        if let Some(progress) = self.end_implicit_call_first(step, context) {
            return progress;
        }
        self.begin(Command::SetRoots { roots: resolve_roots(roots, context) }, operation, step, context)
    }

    /// Gives the application its command, if it takes any, and queues what is to be waited for.
    pub(super) fn begin(
        &mut self,
        command: Command,
        mut operation: Operation,
        step: &Step,
        context: &mut Context,
    ) -> Progress {
        // One announcement may stand for several changes in a row, and it may come after any of them.
        let is_change = matches!(command, Command::SetRoots { .. });
        if !(is_change && self.just_changed_roots) {
            self.clear_inbox(operation.peers, context);
        }
        self.just_changed_roots = is_change;
        if context.abilities.takes_commands {
            operation.command = Some(context.command(operation.peers, command));
        }
        let index = self.operations.len();
        // The last call of a client that takes no commands stays open for the closing check.
        let is_last = matches!(self.tasks.front(), Some(Task::AskForASign)) && operation.command.is_none();
        let stays_open = step.name.is_some() || step.is_implicit || is_last && operation.is_call();
        // By the closing check, the server answers calls by itself.
        let is_held = operation.is_call() && step.closing.is_none();
        let mut tasks = Vec::new();
        if is_held {
            tasks.push(Task::AwaitArrival(index, step.clone()));
        }
        if is_held && !stays_open {
            tasks.push(Task::Step(step.beside(Verb::Reply { reply: Reply::default(), to: None })));
        }
        if !stays_open {
            tasks.push(Task::AwaitSuccess(index, step.clone()));
        }
        self.operations.push(operation);
        self.then(tasks)
    }
}
