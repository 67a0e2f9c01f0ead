//! Says why a host or a proxy cannot be tested: what it did in its first launch, and what to try.

use serde_json::Value;

use crate::{
    engine::run::Played,
    protocol::{Message, Side, json},
    text::{printable, shorten},
    transcript::{Entry, Event, What, adapter::Outcome},
};

/// How many of the things that the host did are listed.
const MOST_DEEDS: usize = 12;

/// How many lines from the end of its output are shown.
const OUTPUT_LINES: usize = 12;

/// `None` if the host has offered its model a tool of the server's, or speaks another revision than the server did.
pub fn of_host(played: &Played) -> Option<String> {
    let entries = played.transcript.entries();
    let requests: Vec<_> = events(entries)
        .filter_map(|event| match event {
            Event::Model(request) => Some(request),
            _ => None,
        })
        .collect();
    if played.ending.disagreed || requests.iter().any(|request| request.concerns_the_server()) {
        return None;
    }
    if let Some(cause) = cause_of_abort(entries) {
        return Some(describe(cause, entries, None));
    }
    let transport = played.job.cell.transport;
    let (problem, advice) = match (played.ending.heard, !requests.is_empty()) {
        (false, false) => (
            "neither connected to the server nor called the model".to_owned(),
            "It may be waiting for a login or an approval, or need a longer --startup-timeout.",
        ),
        (false, true) => (
            format!("never connected to the server over {transport}"),
            "Check that its configuration has the server in the form that it expects, or choose another --transport.",
        ),
        (true, false) => (
            "never called the model".to_owned(),
            "Check that it is given {model} as its provider's base URL, with a key and the name of a model.",
        ),
        (true, true) => (
            "never offered the server's tools to the model".to_owned(),
            "Check that it waits for its servers before the first prompt, and that it calls this one `proctor`. If it \
             keeps them behind a tool of its own, name that under `model` in the recipe.",
        ),
    };
    let mut problem = format!("the host {problem}. {advice}");
    if let Some(request) = requests.iter().max_by_key(|request| request.whole.declared.len()) {
        let declared = &request.whole.declared;
        let names = if declared.is_empty() { "no tool".to_owned() } else { declared.join(", ") };
        problem += &format!(
            "\nThe model was offered {}. --model-requests DIR saves its requests.",
            printable(&shorten(&names, 1000))
        );
    }
    Some(describe(problem, entries, Some(ending(entries))))
}

/// `None` if the proxy has let the application connect, or speaks another revision than the server did.
pub fn of_proxy(played: &Played) -> Option<String> {
    let entries = played.transcript.entries();
    let connected = events(entries).find_map(|event| match event {
        Event::Reply { id: 1, outcome } => Some(outcome),
        _ => None,
    });
    if let Some(cause) = cause_of_abort(entries) {
        return Some(cause);
    }
    let problem = match connected {
        _ if played.ending.disagreed => return None,
        Some(Outcome::Ok(_)) if played.ending.heard => return None,
        Some(Outcome::Ok(_)) => "never connected to the server. Check that its command names the server".to_owned(),
        Some(Outcome::Error(failure)) => format!(
            "did not let its client connect: {}. Check that it serves what --proxy says: stdio, or Streamable HTTP at that URL",
            printable(&shorten(&failure.message, 200))
        ),
        None => "never answered its client. Check that it serves what --proxy says, or give it more time".to_owned(),
    };
    Some(describe(format!("the proxy {problem}."), entries, None))
}

/// For a proxy whose call has failed, and whose `listed` tools are none of the server's.
pub fn of_hidden_tools(listed: &[Value]) -> String {
    let names: Vec<_> = listed.iter().filter_map(|tool| tool["name"].as_str()).collect();
    format!(
        "the proxy lists none of the server's tools, only {}. Start it in a mode in which it offers them as they are.",
        printable(&shorten(&names.join(", "), 200))
    )
}

fn cause_of_abort(entries: &[Entry]) -> Option<String> {
    events(entries).find_map(|event| match event {
        Event::Aborted { cause } => Some(cause.clone()),
        _ => None,
    })
}

fn describe(problem: String, entries: &[Entry], ending: Option<String>) -> String {
    let mut lines = vec![problem];
    let mut deeds: Vec<_> = entries.iter().filter_map(deed).collect();
    deeds.dedup();
    deeds.truncate(MOST_DEEDS);
    deeds.extend(ending);
    if !deeds.is_empty() {
        lines.push("What it did:".to_owned());
    }
    lines.extend(deeds.iter().map(|deed| indented(deed)));
    if let Some(Event::Log { text }) = events(entries).find(|event| matches!(event, Event::Log { .. })) {
        let output: Vec<_> = text.lines().collect();
        lines.push("The end of its output:".to_owned());
        lines.extend(output[output.len().saturating_sub(OUTPUT_LINES)..].iter().map(|line| indented(line)));
    }
    lines.join("\n")
}

pub(super) fn events(entries: &[Entry]) -> impl Iterator<Item = &Event> {
    entries.iter().filter_map(|entry| match &entry.what {
        What::Event(event) => Some(event),
        What::Frame(_) => None,
    })
}

fn deed(entry: &Entry) -> Option<String> {
    match &entry.what {
        What::Frame(frame) if frame.from == Side::Client => {
            let message = json::read(&frame.bytes).ok()?.value;
            Some(format!("sent {} to the server", message.get("method").map(|_| message.method())?))
        }
        What::Event(Event::HttpRequest { request, .. }) => Some(format!("{} {}", request.method, request.path)),
        What::Event(Event::Exchange(exchange)) => Some(format!(
            "{} {}, which got {}",
            exchange.request.method, exchange.request.path, exchange.response.status
        )),
        What::Event(Event::Model(request)) => Some(request.describe()),
        _ => None,
    }
}

fn ending(entries: &[Entry]) -> String {
    match events(entries).find(|event| matches!(event, Event::Exited(_))) {
        Some(Event::Exited(exit)) => exit.how.clone(),
        _ => "was still running when the time was up".to_owned(),
    }
}

fn indented(line: &str) -> String {
    format!("  {}", printable(&shorten(line, 200)))
}
