//! Keeps the closing check out of snapshots: it is the same in every case, and older snapshots do not have it.

use serde_json::Value;

use crate::{
    protocol::{Kind, Message, Side, json},
    transcript::{Entry, Event, Frame, What, adapter::Command},
};

/// Blanks the entries of the closing check. Every other entry keeps its position.
pub fn hide_closing_check(entries: &mut [Entry]) {
    let blank = What::Event(Event::ClosingCheck {});
    let Some(start) = entries.iter().position(|entry| entry.what == blank) else { return };
    let mut round_trip = RoundTrip::default();
    for entry in &mut entries[start..] {
        let is_hidden = match &mut entry.what {
            What::Frame(frame) => !round_trip.is_case_response(frame),
            What::Event(Event::Step(step)) => step.closing.is_some(),
            What::Event(event) => {
                matches!(event, Event::Command { command: Command::Request(_), .. } | Event::Reply { .. })
            }
        };
        if is_hidden {
            entry.what = blank.clone();
        }
    }
}

/// The round trip that the check has put into the case's open call, if it has.
#[derive(Default)]
struct RoundTrip {
    call_id: Option<Value>,
    retry_id: Option<Value>,
}

impl RoundTrip {
    /// Whether the frame may be the server's answer to a call of the case's. The answer to a retry gets that call's id.
    fn is_case_response(&mut self, frame: &mut Frame) -> bool {
        let Ok(json::Document { value: mut message, .. }) = json::read(&frame.bytes) else { return false };
        if frame.from == Side::Client && message.is_retry() {
            self.retry_id = Some(message["id"].clone());
        }
        if frame.from == Side::Client || message.kind() != Kind::Response {
            return false;
        }
        if message["result"]["resultType"] == "input_required" {
            self.call_id = Some(message["id"].clone());
            return false;
        }
        if let (Some(call_id), true) = (&self.call_id, self.retry_id.as_ref() == message.get("id")) {
            message["id"] = call_id.clone();
            frame.bytes = message.to_string().into_bytes();
        }
        true
    }
}
