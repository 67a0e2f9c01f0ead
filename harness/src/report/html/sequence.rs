//! One run as a sequence in two lanes: the client on the left, the server on the right.

use maud::{Markup, html};
use serde_json::Value;

use super::{explanation, heading, marked, prose};
use crate::{
    outcome::{Evidence, Exposure, Finding, HttpHead, Line, Run, Speaker},
    report::{
        excerpt, marks,
        phrases::{plain, plain_lines},
    },
    text::shorten,
};

pub fn render(run: &Run) -> Markup {
    let general = run.findings.iter().filter(|finding| run.line_of(finding).is_none());
    html! {
        header {
            h2 { span.badge.(run.verdict) { (run.verdict) } " " code { (plain(&run.case)) } }
            p.muted { (run.cell()) @if !run.title.is_empty() { " · " (prose(&run.title)) } }
        }
        @if let Some(reason) = &run.reason { p.banner.(run.verdict) { (prose(reason)) } }
        @if let Some(breaks) = &run.breaks {
            p.banner.note { strong { "The server breaks its own rules on purpose:" } " " (prose(breaks)) }
        }
        @for sentence in &run.setup { p.muted { "Setup: " (prose(sentence)) } }
        @for finding in general { (card(finding, finding.evidence.as_ref())) }
        @if !run.conversation.is_empty() {
            .lanes { span { "Client" } span { "Server" } }
            ol.sequence {
                @for line in &run.conversation { (step(line, &run.findings_at(line))) }
            }
        }
        @if !run.audit.is_empty() { h3 { "Roots audit" } (audit(&run.audit)) }
        @if !run.stderr.is_empty() {
            h3 { "The client's stderr" }
            @if run.stderr_shared { p.muted { "Other runs used the same process, so some lines may be theirs." } }
            pre.log { (plain_lines(&run.stderr)) }
        }
        @if let Some(command) = &run.repeat { h3 { "Repeat this run" } pre.log.command { (plain(command)) } }
    }
}

/// A line in its lane, and its findings in the other.
fn step(line: &Line, findings: &[&Finding]) -> Markup {
    let party = plain(line.party.as_deref().unwrap_or("server"));
    let (lane, direction) = match line.from {
        Speaker::Client => ("client", format!("to the {party} →")),
        Speaker::Server if line.party.is_some() => ("server", format!("← from the {party}")),
        Speaker::Server => ("server", "← to the client".to_owned()),
        Speaker::Application => ("application", "client API".to_owned()),
        Speaker::Harness => ("harness", String::new()),
    };
    let about_message = findings.iter().find(|finding| !marks::is_about_head(finding, line));
    let in_place = about_message.and_then(|finding| marks::body(&line.text, finding));
    // A card repeats the evidence only if the line does not show it.
    let is_shown = |finding: &&Finding| {
        marks::is_about_head(finding, line) || (in_place.is_some() && about_message == Some(finding))
    };
    let tone = findings.iter().map(|finding| finding.verdict).max().map(|severity| severity.to_string());
    html! {
        li.(lane).routine[line.is_routine() && findings.is_empty()] {
            .message.(tone.unwrap_or_default()) {
                .label { span { (line.seq) } strong { (gist(&line.text).unwrap_or_default()) } span { (direction) } }
                @if let Some(http) = &line.http { (head(http, findings)) }
                @if let Some(evidence) = &in_place {
                    (marked(evidence))
                } @else if line.has_body() {
                    pre { (plain(&line.text)) }
                }
                @if let Some(framing) = &line.framing {
                    pre { span.muted { "written as " } (plain(&excerpt::written(line.as_sent(), framing))) }
                }
            }
            @if !findings.is_empty() {
                aside {
                    @for finding in findings {
                        (card(finding, if is_shown(finding) { None } else { finding.evidence.as_ref() }))
                    }
                }
            }
        }
    }
}

/// The headers are folded away, unless a finding is about the head.
fn head(http: &HttpHead, findings: &[&Finding]) -> Markup {
    let parts: Vec<_> = findings.iter().filter_map(|finding| finding.http.as_ref()).collect();
    let rows = marks::head(http, &parts);
    let row = |row: &Evidence| {
        html! { (plain(&row.before)) @if !row.marked.is_empty() { mark { (plain(&row.marked)) } } (plain(&row.after)) }
    };
    html! {
        details.head open[!parts.is_empty()] {
            summary { (row(&rows[0])) }
            pre { @for header in &rows[1..] { (row(header)) "\n" } }
        }
    }
}

fn card(finding: &Finding, evidence: Option<&Evidence>) -> Markup {
    html! { .finding.(finding.verdict) { (heading(finding)) (explanation(finding, evidence)) } }
}

/// A message's method, or what kind of response it is.
fn gist(text: &str) -> Option<String> {
    let message: Value = serde_json::from_str(text).ok()?;
    let gist = match (message["method"].as_str(), message.get("error")) {
        (Some(method), _) => method.to_owned(),
        (None, Some(error)) => format!("error {}", error["code"]),
        (None, None) => message.get("result").map(|_| "result")?.to_owned(),
    };
    Some(plain(&shorten(&gist, 60)))
}

fn audit(exposures: &[Exposure]) -> Markup {
    html! {
        table.audit {
            thead { tr { th { "Line" } th { "Time" } th { "Change" } th { "Root" } th { "Note" } } }
            tbody {
                @for exposure in exposures {
                    tr {
                        td { (exposure.seq) }
                        td { @if let Some(ms) = exposure.ms { (ms) " ms" } }
                        td { (exposure.change) }
                        td { code { (plain(&exposure.uri)) } }
                        td { @if let Some(note) = &exposure.note { (prose(note)) } }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples::typical;

    const MARK: &str = "<mark>&quot;/w/my app&quot;</mark>";

    #[test]
    fn a_finding_about_a_header_marks_that_header_and_not_the_body() {
        let mut run = typical().runs.remove(1);
        run.findings[0].evidence = Some(Evidence { before: run.conversation[0].text.clone(), ..Evidence::default() });
        let page = render(&run).0;
        assert!(
            page.contains("<mark>accept: application/json</mark>") && page.matches("<mark>").count() == 1,
            "{page}"
        );
    }

    #[test]
    fn the_value_is_marked_once_whatever_became_of_its_line() {
        let mut run = typical().runs.remove(0);
        assert_eq!(render(&run).0.matches(MARK).count(), 1);
        run.conversation[4].text = "{\"jsonrpc\"…".into();
        assert_eq!(render(&run).0.matches(MARK).count(), 1);
        run.conversation.clear();
        assert_eq!(render(&run).0.matches(MARK).count(), 1);
    }
}
