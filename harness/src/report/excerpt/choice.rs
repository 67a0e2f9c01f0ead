//! Which lines of a conversation explain a finding.

use std::collections::BTreeSet;

use serde_json::Value;

use super::terms::{CAPABILITIES, Terms};
use crate::{
    outcome::{Finding, Line, Run, Speaker},
    protocol::{Kind, Message, message::INITIALIZED},
    transcript::LinkChange,
};

/// Entries shown just before the finding's own.
const RECENT: usize = 3;

/// Entries shown from further back.
const EARLIER: usize = 4;

/// The tool of the plain call, whose definition explains nothing.
const PLAIN_TOOL: &str = "add_numbers";

/// The entries before a finding's own that explain it, by their `seq`.
pub struct Choice {
    pub terms: Terms,
    pub earlier: BTreeSet<u64>,
    pub recent: BTreeSet<u64>,
    /// Those of `recent` that are not worth a line.
    pub needless: BTreeSet<u64>,
}

/// A line, with its text as JSON.
type Read<'a> = (&'a Line, Value);

/// The line's message, or null if it has none that is whole.
pub fn message_of(line: &Line) -> Value {
    serde_json::from_str(line.as_sent()).unwrap_or_default()
}

impl Choice {
    pub fn new(run: &Run, finding: &Finding) -> Choice {
        let own = run.line_of(finding);
        let own_message = own.map(message_of).unwrap_or_default();
        let end = own.map(|line| line.seq).or(finding.seq).unwrap_or_default();
        let before = run.conversation.iter().filter(|line| line.seq < end);
        let before: Vec<Read> = before.map(|line| (line, message_of(line))).collect();

        let mut terms = Terms::of(run, finding);
        let is_about_outcome = own.is_none_or(|line| matches!(line.from, Speaker::Application | Speaker::Harness));
        let is_request = |(line, message): &&Read| {
            line.from == Speaker::Client && line.party.is_none() && message.kind() == Kind::Request
        };
        let request = before.iter().rfind(is_request).filter(|_| is_about_outcome);
        let call = request.map_or(&own_message, |(_, message)| message);
        let tool = call.params()["name"].as_str().filter(|_| call.method() == "tools/call");
        let tool = tool.filter(|tool| !run.setup.is_empty() && *tool != PLAIN_TOOL);
        terms.0.extend(tool.map(str::to_owned));
        let definition = tool.and_then(|tool| before.iter().rfind(|(_, message)| lists_tool(message, tool)));
        let is_same = |(line, _): &&Read| {
            own.is_some_and(|own| own.from == Speaker::Client && own.has_body() && own.text == line.text)
        };
        let disruption = before.iter().rfind(|(line, _)| is_disruption(line, run));
        let related = [definition, request, disruption, before.iter().rfind(is_same)];
        let related = related.into_iter().flatten().map(|(line, _)| line.seq);

        let mut recent = BTreeSet::new();
        for (line, _) in before.iter().rev().filter(|(line, _)| !is_background(line)) {
            if recent.len() < RECENT {
                recent.insert(line.seq);
            }
        }
        let mut earlier = BTreeSet::new();
        for seq in related.chain(causes(&before, &own_message, &terms)) {
            if earlier.len() < EARLIER && !recent.contains(&seq) {
                earlier.insert(seq);
            }
        }
        let shown: Vec<_> = before.iter().filter(|(line, _)| recent.contains(&line.seq)).collect();
        let methods: Vec<_> = shown.iter().map(|(_, message)| message.method()).chain([own_message.method()]).collect();
        let needless =
            shown.iter().filter(|read| is_needless(read, &methods, finding)).map(|(line, _)| line.seq).collect();
        Choice { terms, earlier, recent, needless }
    }
}

/// Whether the server exits there, or ends a stream before its time.
fn is_disruption(line: &Line, run: &Run) -> bool {
    let tells = |change: LinkChange| line.text.ends_with(change.describe(run.transport));
    line.from == Speaker::Server && (tells(LinkChange::Dropped) || tells(LinkChange::Broken))
}

fn lists_tool(message: &Value, name: &str) -> bool {
    message["result"]["tools"].as_array().is_some_and(|tools| tools.iter().any(|tool| tool["name"] == name))
}

/// The head of a successful response, or the GET with which a client opens its stream whenever it likes.
fn is_background(line: &Line) -> bool {
    let opens_stream =
        line.http.as_ref().is_some_and(|head| head.method == "GET" && !head.headers.contains_key("last-event-id"));
    line.party.is_none() && (line.is_routine() || opens_stream)
}

/// Whether the line says only what another does. `methods` are those of the messages beside it.
fn is_needless((line, message): &Read, methods: &[&str], finding: &Finding) -> bool {
    if line.from != Speaker::Application {
        return message.method() == INITIALIZED && !finding.requirement.contains("initializ");
    }
    let requested = line.text.strip_prefix("request ").and_then(|rest| rest.split(' ').next());
    requested.is_some_and(|method| methods.contains(&method)) || repeats_error(line, finding)
}

/// Whether the line is the application's error, and the finding quotes all of that.
pub fn repeats_error(line: &Line, finding: &Finding) -> bool {
    line.text.strip_prefix("gets an error: ").is_some_and(|error| finding.message.contains(error))
}

/// The entries that may have brought the finding about, the likeliest first.
fn causes(before: &[Read], own: &Value, terms: &Terms) -> Vec<u64> {
    let latest = |from: Speaker, fits: &dyn Fn(&Line, &Value) -> bool| {
        before.iter().rfind(|(line, message)| line.from == from && fits(line, message)).map(|(line, _)| line.seq)
    };
    let is_request_with = |id: &Value, message: &Value| message.kind() == Kind::Request && message["id"] == *id;
    let mut causes = vec![latest(Speaker::Server, &|line, _| line.framing.is_some())];
    if own.is_object() && own.kind() == Kind::Response {
        causes.push(latest(Speaker::Server, &|_, message| is_request_with(&own["id"], message)));
    }
    if let Some(id) = own.params().get("requestId") {
        causes.push(latest(Speaker::Client, &|_, message| is_request_with(id, message)));
        causes.push(latest(Speaker::Server, &|_, message| message.kind() == Kind::Response && message["id"] == *id));
    }
    for term in &terms.0 {
        let only = Terms::only(term);
        causes.push(latest(Speaker::Server, &|line, message| only.are_in_line(line, message)));
    }
    if terms.has(CAPABILITIES) {
        causes.push(latest(Speaker::Client, &|_, message| message.capabilities().is_some()));
    }
    causes.push(first_dead_end(before));
    causes.into_iter().flatten().collect()
}

/// Where a login went astray: the first of the failed requests that end it.
fn first_dead_end(before: &[Read]) -> Option<u64> {
    let responses =
        before.iter().map(|(line, _)| line).filter(|line| line.party.is_some() && line.from == Speaker::Server);
    let has_failed = |line: &&&Line| line.status().is_some_and(|status| matches!(status, 400 | 404..));
    responses.rev().take_while(has_failed).last().map(|line| line.seq)
}
