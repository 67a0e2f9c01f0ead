//! The few lines of a conversation that show a finding's cause, for every report.
//!
//! They are made from a run whose secrets and content are hidden already, so they show nothing that it does not.

mod abridge;
mod choice;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde_json::Value;

pub use self::abridge::written;
use self::{
    abridge::LONGEST,
    choice::{Choice, message_of, repeats_error},
    terms::Terms,
};
use super::marks;
use crate::{
    outcome::{CUT_MARK, Evidence, Finding, HttpHead, Line, Run, Severity, Speaker},
    protocol::{Message, oauth::BROWSER_PATH},
    text::shorten,
};

/// These say what a client is to do after an HTTP error or a redirect.
const DIRECTIONS: [&str; 3] = ["www-authenticate", "location", "retry-after"];

/// One line of an excerpt. Its text is the client's, and not yet safe to print.
#[derive(Debug, PartialEq)]
pub struct Row {
    /// Who speaks. It is empty if the row goes on from the one before, or stands for lines that are left out.
    pub label: &'static str,
    pub text: Evidence,
    /// It is what the finding is about, and not what led to that.
    pub is_offending: bool,
}

impl Row {
    fn context(label: &'static str, text: String) -> Row {
        Row { label, text: unmarked(text), is_offending: false }
    }
}

fn unmarked(text: String) -> Evidence {
    Evidence { before: text, ..Evidence::default() }
}

pub fn label(line: &Line) -> &'static str {
    match line.from {
        Speaker::Client => "client →",
        Speaker::Server => "server ←",
        Speaker::Application => "app",
        Speaker::Harness => "harness",
    }
}

/// What the case is about and what it does differently from the control, as sentences with their labels.
pub fn circumstances(run: &Run, finding: &Finding) -> Vec<(&'static str, String)> {
    // Recorded traffic has no case, and a case's own rule has the title as its text.
    let has_title = finding.source.is_none() && !run.title.is_empty() && run.title != finding.requirement;
    let needs = finding.needs.as_ref().map(|needs| ("needs", needs.words.clone()));
    let title = needs.or_else(|| has_title.then(|| ("case", run.title.clone())));
    let setup = run.setup.iter().map(|sentence| ("setup", sentence.clone()));
    let breaks = run.breaks.iter().map(|how| ("context", format!("the server breaks its own rules on purpose: {how}")));
    title.into_iter().chain(setup).chain(breaks).collect()
}

/// The lines that led to a finding, and then its own.
pub fn rows(run: &Run, finding: &Finding) -> Vec<Row> {
    let Choice { terms, earlier, recent, needless } = Choice::new(run, finding);
    let own = run.line_of(finding);
    let shown = &(&earlier | &recent) - &needless;
    let first_recent = recent.first().copied().unwrap_or(u64::MAX);
    let mut rows = Vec::new();
    let mut previous = None;
    for line in run.conversation.iter().filter(|line| shown.contains(&line.seq)) {
        if previous.is_some_and(|seq| seq + 1 < first_recent && line.seq >= first_recent) {
            rows.push(Row::context("", "…".to_owned()));
        }
        previous = Some(line.seq);
        add_context(&mut rows, line, &terms);
    }
    let labels = std::iter::once(own.map_or("message", label)).chain(std::iter::repeat(""));
    let offending = labels.zip(offending(run, finding, &terms));
    rows.extend(offending.map(|(label, text)| Row { label, text, is_offending: true }));
    let is_its_response = |line: &&Line| {
        own.is_some_and(|own| own.seq == line.seq && own.from == Speaker::Client) && line.from == Speaker::Server
    };
    if let Some(response) =
        run.conversation.iter().filter(is_its_response).find(|line| is_telling(line, &Terms::default()))
    {
        add_context(&mut rows, response, &terms);
    }
    if rows.iter().any(|row| row.text.before.contains(CUT_MARK))
        && run.conversation.iter().any(|line| line.framing.is_some())
    {
        rows.push(Row::context("", format!("({CUT_MARK} is where one write ended and the next began)")));
    }
    rows
}

/// Drops all of a conversation but what [`rows`] needs for its warnings and failures.
pub fn keep_only_shown_lines(run: &mut Run) {
    let mut wanted = BTreeSet::new();
    for finding in run.findings.iter().filter(|finding| finding.verdict > Severity::Note) {
        let Choice { earlier, recent, .. } = Choice::new(run, finding);
        wanted.extend(earlier.into_iter().chain(recent).chain(finding.seq));
        wanted.extend(run.line_of(finding).map(|line| line.seq));
    }
    run.conversation.retain(|line| wanted.contains(&line.seq));
    run.conversation.shrink_to_fit();
}

/// Whether a response in a login says more than its status.
fn is_telling(response: &Line, terms: &Terms) -> bool {
    let is_turned_away = response.status().is_some_and(|status| status >= 300) && !is_browser(response);
    let has_directions =
        response.http.as_ref().is_some_and(|head| DIRECTIONS.iter().any(|name| head.headers.contains_key(*name)));
    is_turned_away && (response.has_body() || has_directions) || terms.are_in_line(response, &message_of(response))
}

fn add_context(rows: &mut Vec<Row>, line: &Line, terms: &Terms) {
    let is_plain_response = line.party.is_some() && line.from == Speaker::Server && !is_telling(line, terms);
    match (rows.last_mut(), line.status()) {
        (Some(_), _) if is_plain_response && is_browser(line) => {}
        (Some(request), Some(status)) if is_plain_response => request.text.after += &format!(" (HTTP {status})"),
        _ => rows.push(Row::context(label(line), words([party(line), head(line, terms), body(line, terms)]))),
    }
}

fn words(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

fn party(line: &Line) -> String {
    line.party.as_ref().map(|party| format!("({party})")).unwrap_or_default()
}

fn is_browser(line: &Line) -> bool {
    line.party.as_deref() == Some("browser")
}

/// A request's method and address or a response's status, with the headers that matter.
fn head(line: &Line, terms: &Terms) -> String {
    let Some(head) = line.http.as_deref() else { return String::new() };
    // The harness plays the browser. Its body is the URL that the client had opened, or that of the callback.
    let is_harness_browser = head.path == BROWSER_PATH || is_browser(line) && line.has_body();
    if is_harness_browser || line.party.is_none() && line.has_body() {
        return String::new();
    }
    let is_direction = |name: &str| head.status.is_some_and(|status| status >= 300) && DIRECTIONS.contains(&name);
    let is_named = |name: &str| name == "last-event-id" || terms.headers(head).any(|(named, _)| named == name);
    let headers = head.headers.iter().filter(|(name, _)| is_direction(name) || is_named(name));
    words(std::iter::once(first_line(line, head)).chain(headers.map(|(name, value)| format!("{name}: {value}"))))
}

/// A login has several servers, so its requests are shown with their host.
fn first_line(line: &Line, head: &HttpHead) -> String {
    match head.headers.get("host").filter(|_| line.party.is_some()) {
        Some(host) => format!("{} {host}{}", head.method, head.path),
        None => head.first_line(),
    }
}

fn body(line: &Line, terms: &Terms) -> String {
    let message = message_of(line);
    let is_request_in_login = line.party.is_some() && line.from == Speaker::Client;
    match (&line.framing, &message) {
        _ if !line.has_body() => String::new(),
        (Some(framing), _) => peers(line).to_owned() + &written(line.as_sent(), framing),
        (None, Value::Null) if is_request_in_login || is_browser(line) => abridge::form(&line.text, terms),
        (None, Value::Null) => in_words(line, terms),
        _ if is_request_in_login && !terms.are_in(&message) => message.method().to_owned(),
        _ => peers(line).to_owned() + &abridge::json(line.as_sent(), &message, terms),
    }
}

/// What a line's text has before its message to say whose that is, such as `(other client) `.
fn peers(line: &Line) -> &str {
    let beginning: String = line.as_sent().chars().take(8).collect();
    &line.text[..line.text.find(&beginning).unwrap_or_default()]
}

/// A line that is not JSON. What the application gets is JSON after its first word.
fn in_words(line: &Line, terms: &Terms) -> String {
    let returned = line.text.strip_prefix("gets ").and_then(|text| Some((text, serde_json::from_str(text).ok()?)));
    match returned {
        Some((text, value)) => format!("gets {}", abridge::json(text, &value, terms)),
        None if line.from == Speaker::Application => shorten(&line.text, LONGEST).into_owned(),
        None => shorten(&line.text, LONGEST / 2).into_owned(),
    }
}

/// The finding's own line, with what offends marked.
fn offending(run: &Run, finding: &Finding, terms: &Terms) -> Vec<Evidence> {
    let evidence = marks::offending(run, finding);
    let Some(line) = run.line_of(finding) else { return Vec::from_iter(evidence) };
    let message = message_of(line);
    match evidence {
        Some(header) if marks::is_about_head(finding, line) => {
            let body = body(line, terms);
            std::iter::once(header).chain((!body.is_empty()).then(|| unmarked(body))).collect()
        }
        Some(value) if !value.marked.is_empty() => vec![value],
        _ if repeats_error(line, finding) => Vec::new(),
        // The harness's own remark says what the finding says.
        None if line.from == Speaker::Harness => Vec::new(),
        // The evidence is only one message of a batch, and has no framing.
        _ if line.from == Speaker::Server && !message.is_null() || line.text.starts_with("gets ") => {
            vec![unmarked(body(line, terms))]
        }
        Some(whole) if !whole.before.ends_with('…') || !terms.are_in(&message) => vec![whole],
        _ => {
            let mut text = match message {
                _ if !line.has_body() => Evidence::default(),
                Value::Null if line.party.is_some() => abridge::offending_form(&line.text, terms),
                Value::Null => unmarked(in_words(line, terms)),
                _ => unmarked(abridge::json(line.as_sent(), &message, terms)),
            };
            let lead = words([party(line), head(line, terms)]);
            let space = if lead.is_empty() || !line.has_body() { "" } else { " " };
            text.before.insert_str(0, &format!("{lead}{space}"));
            vec![text]
        }
    }
}
