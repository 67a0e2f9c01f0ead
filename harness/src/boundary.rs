//! What crosses the boundary between the core, which does no I/O, and the engine around it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::transcript::{
    Cut, Entry, Event, Exit, Frame, Headers, HttpRequest, Link, Peers, Seq, What,
    adapter::{Command, Outcome},
    start::ServerStart,
};

/// What the engine tells the core.
#[derive(Debug)]
pub enum Input {
    Wire {
        peers: Peers,
        link: Link,
        event: Wire,
    },
    /// The application's reply to an [`Action::Command`].
    Reply {
        id: u64,
        outcome: Outcome,
    },
    /// The latest [`Action::Wait`] has run out.
    TimeUp,
    /// A launched client has exited.
    Exited(Exit),
    /// A host that stays for several prompts has ended a turn, although no command told its model to.
    TurnEnded,
    /// The adapter's process has died.
    Crashed(String),
    /// The test cannot go on, for this reason.
    Broken(String),
    /// The answer to [`Action::Summarise`].
    Summary(String),
}

/// Something that happened on a link.
#[derive(Debug)]
pub enum Wire {
    Spawned(ServerStart),
    Line {
        bytes: Vec<u8>,
        unterminated: bool,
    },
    InputClosed,
    Signalled,
    /// Its path is whole, with the run's token in it.
    Request {
        head: HttpRequest,
        body: Vec<u8>,
    },
    /// What became of an [`Output::Cut`].
    Cut(Cut),
    /// The process is gone, or the client left before the response was complete.
    Closed,
}

/// What the core has the engine do.
#[derive(Debug, PartialEq)]
pub enum Action {
    Record(Entry),
    Output(Link, Output),
    Command {
        id: u64,
        peers: Peers,
        command: Command,
    },
    /// Replaces the time limit.
    Wait(TimeLimit),
    /// Every client is closed, so the application has room for another run.
    Release,
    /// The application cannot be trusted with another run.
    Retire,
    /// Asks for the verdict on the record so far, as text.
    Summarise,
}

#[derive(Debug, PartialEq)]
pub enum Output {
    /// For stdout, or for the body of an open response.
    Bytes(Vec<u8>),
    /// Waits until the client has read what came before, so that what follows reaches it in another read.
    Cut,
    Stderr(Vec<u8>),
    /// The body of the response that follows is compressed.
    Encode(Coding),
    /// Begins a response. Without a `body`, it stays open until [`Output::End`].
    Respond {
        status: u16,
        headers: Headers,
        body: Option<Vec<u8>>,
    },
    /// Ends the response, or the server process.
    End,
    /// Ends the server process as if it had crashed, or the connection without completing its response.
    Crash,
}

/// A content coding of HTTP.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Coding {
    Gzip,
    Br,
    Zstd,
}

impl Coding {
    pub fn name(self) -> &'static str {
        match self {
            Coding::Gzip => "gzip",
            Coding::Br => "br",
            Coding::Zstd => "zstd",
        }
    }

    /// Whether the harness can compress with it piece by piece.
    pub fn can_stream(self) -> bool {
        self != Coding::Zstd
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeLimit {
    /// `--timeout`
    Message,
    /// `--startup-timeout`
    Startup,
    /// `--timeout`, but no longer than this.
    AtMost(Duration),
    Exactly(Duration),
}

/// The actions that the core has decided on, and that the engine has not yet taken.
pub struct Outbox {
    actions: Vec<Action>,
    latest: Seq,
}

impl Default for Outbox {
    /// The engine records `Begin`, which is the first entry.
    fn default() -> Self {
        Outbox { actions: Vec::new(), latest: 1 }
    }
}

impl Outbox {
    /// The position of the latest entry.
    pub fn latest(&self) -> Seq {
        self.latest
    }

    pub fn push(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn output(&mut self, link: Link, output: Output) {
        self.push(Action::Output(link, output));
    }

    pub fn event(&mut self, peers: Peers, event: impl Into<Event>) -> Seq {
        self.record(peers, What::Event(event.into()))
    }

    pub fn frame(&mut self, peers: Peers, frame: Frame) -> Seq {
        self.record(peers, What::Frame(frame))
    }

    fn record(&mut self, peers: Peers, what: What) -> Seq {
        self.push(Action::Record(Entry { ms: None, peers, what }));
        self.latest += 1;
        self.latest
    }

    /// The entries after position `seq` that have not been taken.
    pub fn entries_after(&self, seq: Seq) -> Vec<&Entry> {
        let newest_first = self.actions.iter().rev().filter_map(|action| match action {
            Action::Record(entry) => Some(entry),
            _ => None,
        });
        let mut entries: Vec<_> = newest_first.take((self.latest - seq) as usize).collect();
        entries.reverse();
        entries
    }

    pub fn take(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }
}
