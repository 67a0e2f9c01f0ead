//! What goes into a script and what comes out of it.

use std::time::Duration;

use crate::transcript::{
    Entry, Event, Frame, HttpRequest, Link, Seq, What,
    adapter::{Command, Outcome},
};

#[derive(Debug)]
pub enum Input {
    Wire {
        client: usize,
        link: Link,
        event: Wire,
    },
    Reply {
        id: u64,
        outcome: Outcome,
    },
    /// The latest [`Action::Wait`] has run out.
    TimeUp,
    /// A launched client has exited.
    Exited(Exit),
    /// The adapter's process has died.
    Crashed(String),
    /// The test cannot go on, for this reason.
    Broken(String),
}

#[derive(Debug)]
pub enum Wire {
    Spawned,
    Line {
        bytes: Vec<u8>,
        unterminated: bool,
    },
    InputClosed,
    Signalled,
    Request {
        head: HttpRequest,
        body: Vec<u8>,
    },
    /// The process is gone, or the client left before the response was complete.
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    /// `exited with status 1`
    pub how: String,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Record(Entry),
    Output(Link, Output),
    Command {
        id: u64,
        client: usize,
        command: Command,
    },
    /// Replaces the time limit.
    Wait(Patience),
    /// Every client is closed, so the adapter has room for another run.
    Release,
}

#[derive(Debug, PartialEq)]
pub enum Output {
    /// For stdout, or for the body of an open response.
    Bytes(Vec<u8>),
    /// Lets the client read what came before, so that it sees a separate chunk.
    Gap,
    Stderr(Vec<u8>),
    /// Begins a response. Without a `body`, it stays open until [`Output::End`].
    Respond {
        status: u16,
        headers: Vec<(&'static str, String)>,
        body: Option<Vec<u8>>,
    },
    /// Ends the response, or the server process.
    End,
    /// Ends the server process as if it had crashed.
    Crash,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Patience {
    /// `--timeout`
    Message,
    /// `--startup-timeout`
    Startup,
    /// `--timeout`, but no longer than this.
    AtMost(Duration),
    Exactly(Duration),
}

/// The actions that a script has decided on.
pub struct Outbox {
    actions: Vec<Action>,
    /// That of the latest entry. The caller records `Begin`, which is the first.
    pub seq: Seq,
}

impl Default for Outbox {
    fn default() -> Self {
        Outbox { actions: Vec::new(), seq: 1 }
    }
}

impl Outbox {
    pub fn push(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn output(&mut self, link: Link, output: Output) {
        self.push(Action::Output(link, output));
    }

    pub fn event(&mut self, client: usize, event: Event) -> Seq {
        self.record(client, What::Event(event))
    }

    pub fn frame(&mut self, client: usize, frame: Frame) -> Seq {
        self.record(client, What::Frame(frame))
    }

    fn record(&mut self, client: usize, what: What) -> Seq {
        self.push(Action::Record(Entry { ms: None, client, what }));
        self.seq += 1;
        self.seq
    }

    pub fn take(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }
}
