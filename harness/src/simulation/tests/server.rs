//! What the specification demands of servers beyond the schema. The fake server keeps to it unless its case has `breaks`.

use std::collections::{HashMap, HashSet};

use rstest::rstest;
use serde_json::Value;

use crate::{
    outcome::Verdict,
    protocol::{
        Kind, Message, Revision, Side,
        id::Id,
        message::{CANCELLED, INITIALIZED, PROGRESS, SUBSCRIPTION_ID_KEY, members},
    },
    simulation::{case, cell, inline_case, play},
    transcript::{Entry, What},
};

/// What the server has done wrong, each as words that follow "the server".
pub fn breaches(entries: &[Entry], revision: Revision) -> Vec<String> {
    let mut sessions = HashMap::<_, Session>::new();
    let mut breaches = Vec::new();
    for entry in entries {
        let What::Frame(frame) = &entry.what else { continue };
        let session = sessions.entry((entry.peers, frame.session)).or_default();
        for message in members(serde_json::from_slice(&frame.bytes).unwrap_or_default()) {
            let breach = match (frame.from, message.kind()) {
                (Side::Client, _) => {
                    session.hear(message);
                    continue;
                }
                (Side::Server, Kind::Request) => session.request(&message, revision),
                (Side::Server, Kind::Response) => session.response(&message),
                (Side::Server, Kind::Notification) => session.notification(&message, revision),
                (Side::Server, Kind::Other) => Some("sends what is no message"),
            };
            breaches.extend(breach.map(|breach| format!("{breach} ({})", crate::protocol::json::brief(&message))));
        }
    }
    breaches
}

#[derive(Default)]
struct Session {
    is_initialized: bool,
    /// The server's, if the client has asked for them.
    capabilities: Option<Value>,
    /// The client's requests that are neither answered nor cancelled.
    open: HashMap<Id, Value>,
    /// The ids of all the server's requests.
    asked: HashSet<Id>,
    unanswered: HashSet<Id>,
    tools_with_output_schema: HashSet<String>,
    /// These stay valid after the response that makes the task.
    progress_tokens_of_tasks: Vec<Value>,
}

impl Session {
    fn hear(&mut self, message: Value) {
        match (message.kind(), message.method()) {
            (Kind::Request, _) => drop(self.open.insert(Id::of(&message["id"]), message)),
            (Kind::Response, _) => drop(self.unanswered.remove(&Id::of(&message["id"]))),
            (_, CANCELLED) => drop(self.open.remove(&Id::of(&message.params()["requestId"]))),
            (_, method) => self.is_initialized |= method == INITIALIZED,
        }
    }

    fn request(&mut self, request: &Value, revision: Revision) -> Option<&'static str> {
        let id = Id::of(&request["id"]);
        self.unanswered.insert(id.clone());
        first_broken([
            (revision.has_handshake(), "sends a request in a revision that has none"),
            (self.is_initialized || request.method() == "ping", "asks before the handshake is over"),
            (self.asked.insert(id), "uses an id again"),
        ])
    }

    fn response(&mut self, response: &Value) -> Option<&'static str> {
        let Some(request) = self.open.remove(&Id::of(&response["id"])) else {
            return Some("answers a request that is cancelled, answered or unknown");
        };
        let result = response.get("result")?;
        if let Some(capabilities) = result.get("capabilities") {
            self.capabilities = Some(capabilities.clone());
        }
        if result.get("task").is_some() {
            self.progress_tokens_of_tasks.push(request.meta()["progressToken"].clone());
        }
        for tool in result["tools"].as_array().into_iter().flatten() {
            self.tools_with_output_schema.remove(&tool["name"].to_string());
            self.tools_with_output_schema.extend(tool.get("outputSchema").map(|_| tool["name"].to_string()));
        }
        let has_output_schema = self.tools_with_output_schema.contains(&request.params()["name"].to_string());
        let owes_structure = has_output_schema && result.get("content").is_some() && result["isError"] != true;
        first_broken([(!owes_structure || result.get("structuredContent").is_some(), "leaves out structured content")])
    }

    fn notification(&self, notification: &Value, revision: Revision) -> Option<&'static str> {
        let params = notification.params();
        let declares = |pointer: &str| {
            self.capabilities.as_ref().is_none_or(|all| all.pointer(pointer).is_some_and(|value| value != false))
        };
        let has_open_request = |is_it: &dyn Fn(&Value) -> bool| self.open.values().any(is_it);
        let change = |capability: &str| {
            let is_subscribed = self.open.contains_key(&Id::of(&notification.meta()[SUBSCRIPTION_ID_KEY]));
            first_broken([
                (declares(capability), "announces a change without the capability"),
                (revision.has_handshake() || is_subscribed, "announces a change outside any subscription"),
            ])
        };
        match notification.method() {
            CANCELLED => {
                let id = Id::of(&params["requestId"]);
                let is_subscription = self.open.get(&id).is_some_and(|open| open.method() == "subscriptions/listen");
                first_broken([(self.unanswered.contains(&id) || is_subscription, "cancels what is not in progress")])
            }
            PROGRESS => {
                let is_wanted = has_open_request(&|open| open.meta()["progressToken"] == params["progressToken"]);
                let is_of_task = self.progress_tokens_of_tasks.contains(&params["progressToken"]);
                first_broken([(is_wanted || is_of_task, "reports progress that no open request has asked for")])
            }
            "notifications/message" => {
                let is_wanted = has_open_request(&|open| open.meta()["io.modelcontextprotocol/logLevel"].is_string());
                first_broken([
                    (declares("/logging"), "logs without the capability"),
                    (revision.has_handshake() || is_wanted, "logs although no open request has a log level"),
                ])
            }
            "notifications/tools/list_changed" => change("/tools/listChanged"),
            "notifications/prompts/list_changed" => change("/prompts/listChanged"),
            "notifications/resources/list_changed" => change("/resources/listChanged"),
            "notifications/resources/updated" => change("/resources/subscribe"),
            _ => None,
        }
    }
}

/// Each demand is whether it holds, and the words for its breach.
fn first_broken<const N: usize>(demands: [(bool, &'static str); N]) -> Option<&'static str> {
    demands.into_iter().find(|(holds, _)| !holds).map(|(_, breach)| breach)
}

#[rstest]
#[case("cancellation/late-response", "answers a request that is cancelled")]
#[case("cancellation/crossing", "cancels what is not in progress")]
#[case("jsonrpc/stray-progress", "reports progress")]
fn a_breach_on_purpose_is_found(#[case] id: &str, #[case] expected: &str) {
    let cell = cell("stdio 2025-11-25");
    let case = case(id);
    // Under some seeds the response crosses the cancellation, which breaks nothing.
    let found: Vec<_> = (0..4).flat_map(|seed| breaches(&play(&case, cell, &[], seed).1, cell.revision)).collect();
    assert!(found.iter().any(|breach| breach.starts_with(expected)), "{found:?}");
}

#[rstest]
fn a_call_that_the_client_has_given_up_gets_no_response(
    #[values(
        "[{do: call, as: c}, {do: {cancel: c}}, {expect: {method: notifications/cancelled}}]",
        "[{do: call, as: c}, {do: {cancel: c}}, {await: c}]",
        "[{do: {request: {timeoutMs: 500}}, as: c}, {await: c}]"
    )]
    steps: &str,
    #[values("stdio 2026-07-28", "http 2025-11-25", "sse 2024-11-05")] name: &str,
) {
    let case = inline_case(&format!("title: t\nsteps: {steps}"));
    for seed in 0..3 {
        let (run, entries) = play(&case, cell(name), &[], seed);
        let is_its_result = |entry: &Entry| matches!(&entry.what, What::Frame(frame) if String::from_utf8_lossy(&frame.bytes).contains("1 and 2"));
        assert_eq!(run.verdict, Verdict::Pass, "seed {seed}");
        assert!(!entries.iter().any(is_its_result), "seed {seed}");
    }
}
