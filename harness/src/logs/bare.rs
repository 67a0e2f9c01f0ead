//! JSON-RPC messages with nothing around them, as `tee` saves one direction or both. Each message has to show its sender.

use std::{collections::HashMap, io::BufRead};

use anyhow::Result;
use serde_json::Value;

use super::{
    gaps::{Gaps, Place, lists_roots},
    source::Lines,
};
use crate::{
    protocol::{
        Kind, Message, Side,
        id::Id,
        json,
        message::{DISCOVER, INITIALIZED, LIST_CHANGED, capability_for},
    },
    transcript::Frame,
};

pub fn recognises(line: &[u8]) -> bool {
    let Ok(document) = json::read(line) else { return false };
    let message = document.value.get(0).unwrap_or(&document.value);
    message.get("from").is_none() && (message.get("jsonrpc").is_some() || sender_of_method(message.method()).is_some())
}

pub fn read(mut lines: Lines<impl BufRead>, gaps: &mut Gaps) -> Result<()> {
    let mut senders = Senders::default();
    gaps.expect_missing_server_messages();
    while lines.advance()? {
        let place = Place { line: lines.number, ms: None, connection: 0 };
        let Ok(document) = json::read(lines.text()) else {
            gaps.unreadable(place, Side::Client, lines.text());
            continue;
        };
        let batch = document.value.as_array().map_or(std::slice::from_ref(&document.value), Vec::as_slice);
        let mut sender = None;
        for message in batch {
            sender = senders.of(message).or(sender);
        }
        match sender {
            Some(from) => gaps.frame(place, Frame::new(from, lines.text().to_vec()))?,
            None => gaps.unknown_sender(place),
        }
    }
    Ok(())
}

/// `None` for a method that both sides have, such as `ping`, and for an unknown one.
pub fn sender_of_method(method: &str) -> Option<Side> {
    const CLIENT_AREAS: [&str; 6] = ["tools/", "prompts/", "resources/", "completion/", "logging/", "subscriptions/"];
    const SERVER_NOTIFICATIONS: [&str; 6] =
        ["message", "tools", "prompts", "resources", "elicitation", "subscriptions"];
    if matches!(method, "initialize" | DISCOVER | INITIALIZED | LIST_CHANGED)
        || CLIENT_AREAS.iter().any(|area| method.starts_with(area))
    {
        return Some(Side::Client);
    }
    let notification_area = method.strip_prefix("notifications/").and_then(|rest| rest.split('/').next());
    if capability_for(method).is_some() || notification_area.is_some_and(|area| SERVER_NOTIFICATIONS.contains(&area)) {
        return Some(Side::Server);
    }
    None
}

fn sender_of_result(result: &Value) -> Option<Side> {
    let has_any = |keys: &[&str]| keys.iter().any(|key| result.get(key).is_some());
    if has_any(&["protocolVersion", "resultType", "tools", "prompts", "resources", "contents", "messages"]) {
        Some(Side::Server)
    } else if lists_roots(result) || has_any(&["model", "action"]) {
        Some(Side::Client)
    } else {
        None
    }
}

#[derive(Default)]
struct Senders {
    /// Who sent the unanswered requests with each id, where that is known. Each side has ids of its own.
    open: HashMap<Id, Vec<Option<Side>>>,
    has_client: bool,
    has_server: bool,
}

impl Senders {
    fn of(&mut self, message: &Value) -> Option<Side> {
        if message.method() == "initialize" {
            self.open.clear();
        }
        let sender = match message.kind() {
            Kind::Request => {
                let sender = sender_of_method(message.method());
                let askers = self.open.entry(Id::of(&message["id"])).or_default();
                if !askers.contains(&sender) {
                    askers.push(sender);
                }
                sender
            }
            Kind::Notification => sender_of_method(message.method()),
            Kind::Response => self.of_response(message),
            Kind::Other => None,
        };
        self.has_client |= sender == Some(Side::Client);
        self.has_server |= sender == Some(Side::Server);
        sender
    }

    fn of_response(&mut self, response: &Value) -> Option<Side> {
        let id = Id::of(&response["id"]);
        let mut askers = self.open.remove(&id).unwrap_or_default();
        // In a file with one direction, a request with the same id is the sender's own.
        let by_id = match askers[..] {
            [Some(Side::Client)] if self.has_server => Some(Side::Server),
            [Some(Side::Server)] if self.has_client => Some(Side::Client),
            _ => None,
        };
        let sender = sender_of_result(&response["result"]).or(by_id);
        // If either side may have answered, neither request can be matched later.
        askers.retain(|asker| sender.is_some() && *asker == sender);
        if !askers.is_empty() {
            self.open.insert(id, askers);
        }
        sender
    }
}
