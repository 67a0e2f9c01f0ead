//! What the application told the client to do, and what the client's API returned.

use super::{Check, Turn, hear, panel};
use crate::{
    protocol::uri::{Location, RootUri},
    rules::facts::{Grant, Returned},
    transcript::adapter::{Command, Outcome, Root},
};

impl Turn<'_> {
    pub(super) fn command(&mut self, id: u64, command: &Command) {
        let application = &mut *self.application;
        match command {
            Command::Connect(connect) => {
                application.grants.extend(connect.roots.as_deref().map(|roots| grant(id, roots)));
                application.setup = Some(connect.clone());
            }
            Command::SetRoots { roots } => application.grants.push(grant(id, roots)),
            Command::BreakRoots => application.roots_broken = true,
            Command::Request(request) => application.unsent.push((id, request.as_message())),
            Command::Close => application.open_commands.clear(),
            Command::Hello { .. } | Command::Cancel { .. } => {}
        }
        application.open_commands.insert(id, command.clone());
    }

    /// A command that was still open at `close` is not judged, since `close` is what ended it.
    pub(super) fn reply(&mut self, id: u64, outcome: &Outcome) {
        let application = &mut *self.application;
        let Some(command) = application.open_commands.remove(&id) else { return };
        application.unsent.retain(|(command, _)| *command != id);
        if let Outcome::Ok(_) = outcome {
            application.connected |= matches!(command, Command::Connect(_));
            let changed = application.grants.iter().position(|grant| grant.command == id);
            application.acknowledged = application.acknowledged.max(changed.unwrap_or(0));
        }
        let round = self.session.rounds.iter().position(|round| round.command == Some(id));
        let round = round.and_then(|index| self.session.rounds.remove(index));
        let said = self.said(serde_json::json!(outcome));
        let returned = Returned { command, outcome: outcome.clone(), round };
        hear!(self, OnReturn, Some(&said), &returned);
    }
}

fn grant(command: u64, roots: &[Root]) -> Grant {
    let directory = |root: &Root| Some((root.uri.clone(), Location::of_path(root.path.as_ref()?)));
    let bad = roots.iter().filter(|root| root.path.is_none()).map(|root| (root.uri.clone(), RootUri::parse(&root.uri)));
    Grant { command, directories: roots.iter().filter_map(directory).collect(), bad: bad.collect() }
}
