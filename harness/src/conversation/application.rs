//! What the application told the client to do, and what the client's API returned.

use std::collections::HashMap;

use serde_json::Value;

use super::{Fact, Reader, Returned};
use crate::{
    protocol::message::same_call,
    transcript::adapter::{Command, Connect, Outcome},
};

/// What the application did with the client. In a record without commands, none of it is known.
#[derive(Default)]
pub struct Application {
    pub setup: Option<Box<Connect>>,
    pub is_connected: bool,
    /// The commands that set the client up or changed its setup, oldest first.
    pub settings: Vec<Command>,
    open_commands: HashMap<u64, Command>,
    /// Requests that it has asked for and that have not reached the wire.
    unsent: Vec<(u64, Value)>,
    /// The ids of the commands that it has cancelled.
    cancelled: Vec<u64>,
}

impl Application {
    pub fn has_cancelled(&self) -> bool {
        !self.cancelled.is_empty()
    }

    pub(super) fn command(&mut self, id: u64, command: &Command) {
        match command {
            Command::Request(request) => self.unsent.push((id, request.as_message())),
            Command::Close | Command::Restart => self.open_commands.clear(),
            Command::Cancel { request } => self.cancelled.push(*request),
            Command::Hello { .. } => {}
            setting => self.settings.push(setting.clone()),
        }
        if let Command::Connect(connect) = command {
            self.setup = Some(connect.clone());
        }
        self.open_commands.insert(id, command.clone());
    }

    /// The command that `request` carries out. Each command is claimed once.
    pub(super) fn claim_command(&mut self, request: &Value) -> Option<u64> {
        let index = self.unsent.iter().position(|(_, wanted)| same_call(wanted, request))?;
        Some(self.unsent.remove(index).0)
    }
}

impl Reader<'_> {
    /// A command that was still open at `close` or `restart` gives no fact, since that is what ended it.
    pub(super) fn reply(&mut self, id: u64, outcome: &Outcome) {
        let Some(command) = self.application.open_commands.remove(&id) else { return };
        self.application.unsent.retain(|(command, _)| *command != id);
        if let (Command::Connect(_), Outcome::Ok(_)) = (&command, outcome) {
            self.application.is_connected = true;
        }
        let round_trips = &mut self.session.open_round_trips;
        let index = round_trips.iter().position(|round_trip| round_trip.command == Some(id));
        let round_trip = index.and_then(|index| round_trips.remove(index));
        // A call that the application has given up need not be retried.
        let was_given_up = self.application.cancelled.contains(&id) && outcome.failure().is_some();
        let round_trip = round_trip.filter(|_| !was_given_up);
        self.tell(Fact::Return(&Returned { command, outcome, round_trip }));
    }
}
