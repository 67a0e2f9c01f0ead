//! The stdio transport.

use std::rc::Rc;

use serde_json::Value;

use super::{
    client::Client,
    edit::Source,
    environment::{Chunks, ServerCommand},
    failure::Failure,
    lapse::Lapse,
};

impl Client {
    /// `setup` is the `connect` command.
    pub fn start_server(self: &Rc<Self>, setup: &Value) -> Result<(), Failure> {
        let (server, environment) = (&setup["server"], &setup["environment"]);
        let variables = environment["variables"].as_object().into_iter().flatten();
        let process = self.environment.start_server(&ServerCommand {
            program: server["command"].as_str().unwrap_or_default(),
            args: server["args"].as_array().into_iter().flatten().filter_map(Value::as_str).collect(),
            variables: variables.filter_map(|(name, value)| Some((name.as_str(), value.as_str()?))).collect(),
            directory: environment["directory"].as_str(),
        })?;
        self.connection.has_lost_server.set(false);
        self.connection.is_stdio.set(true);
        self.connection.stdin.replace(Some(process.stdin));
        self.connection.process.replace(Some(process.control));
        self.connection.spawn(self.clone().read_stdout(process.stdout));
        self.connection.spawn(self.clone().read_stderr(process.stderr));
        Ok(())
    }

    pub fn write_line(&self, mut bytes: Vec<u8>) -> Result<(), Failure> {
        bytes.push(b'\n');
        let stdin = self.connection.stdin.borrow();
        let Some(stdin) = &*stdin else { return Err(Failure::lost()) };
        stdin.send(bytes).map_err(|_| Failure::lost())
    }

    async fn read_stdout(self: Rc<Self>, mut stdout: Chunks) {
        let mut unread = Vec::new();
        while let Some(chunk) = stdout.recv().await {
            unread.extend(self.read(chunk, Source::Stdout).await);
            while let Some(end) = memchr::memchr(b'\n', &unread) {
                let line: Vec<_> = unread.drain(..=end).collect();
                self.receive(&line, None);
            }
        }
        if !self.has(Lapse::IgnoresServerExit) {
            self.lose_server();
        }
    }

    /// The correct client discards the server's log. It passes through the edits, since a fault may react to it.
    async fn read_stderr(self: Rc<Self>, mut stderr: Chunks) {
        while let Some(chunk) = stderr.recv().await {
            self.read(chunk, Source::Stderr).await;
        }
    }
}
