//! The server's requests in the step that is being played, and the client's answers to them.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{
    conversation::pairing::OpenRequests,
    services::Observation,
    transcript::{Seq, step::OpenRequest},
};

#[derive(Default)]
pub struct Questions {
    /// The session that they were sent on.
    session: usize,
    /// Each with its position among them, and its id.
    open: OpenRequests<(usize, Value)>,
    answers: BTreeMap<usize, (Seq, Value)>,
    /// The server has sent a notification, so a response without an id may be a reply to that.
    notified: bool,
}

impl Questions {
    /// Forgets the earlier ones.
    pub fn asked(&mut self, session: usize, requests: &[Value]) {
        *self = Questions { session, notified: self.notified, ..Questions::default() };
        for (position, request) in requests.iter().enumerate() {
            self.open.open(&request["id"], (position, request["id"].clone()));
        }
    }

    pub fn notified(&mut self) {
        self.notified = true;
    }

    /// Takes a response, and gives whether it answers one of them.
    pub fn answer(&mut self, response: &Observation) -> bool {
        if response.session != self.session {
            return false;
        }
        let Some((position, _)) = self.open.pair(&response.view, self.notified) else {
            self.notified &= !response.view["id"].is_null();
            return false;
        };
        let mut message = response.view.clone();
        if let Some(members) = message.as_object_mut() {
            members.shift_remove("http");
        }
        self.answers.insert(position, (response.seq, message));
        true
    }

    pub fn unanswered(&self) -> Vec<OpenRequest> {
        self.open.iter().map(|(_, id)| OpenRequest { session: self.session, id: id.clone() }).collect()
    }

    /// The answers in the order of their requests, once there are all of them.
    pub fn take_answers(&mut self) -> Option<Vec<(Seq, Value)>> {
        if !self.open.is_empty() {
            return None;
        }
        Some(std::mem::take(&mut self.answers).into_values().collect())
    }
}
