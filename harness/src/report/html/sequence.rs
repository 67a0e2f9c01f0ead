//! One run as a sequence in two lanes: the client on the left, the server on the right.

use maud::{Markup, html};
use serde_json::Value;

use super::{explanation, heading, marked, prose};
use crate::{
    outcome::{Evidence, Exposure, Finding, Line, Run, Speaker},
    report::phrases::{plain, plain_lines},
    text::shorten,
};

pub fn render(run: &Run) -> Markup {
    let has_line = |finding: &&Finding| run.conversation.iter().any(|line| Some(line.seq) == finding.seq);
    let (placed, general): (Vec<_>, Vec<_>) = run.findings.iter().partition(has_line);
    html! {
        header {
            h2 { span.badge.(run.verdict) { (run.verdict) } " " code { (plain(&run.case)) } }
            p.muted { (run.cell()) @if !run.title.is_empty() { " · " (prose(&run.title)) } }
        }
        @if let Some(reason) = &run.reason { p.banner.(run.verdict) { (prose(reason)) } }
        @if let Some(breaks) = &run.breaks {
            p.banner.note { strong { "The server breaks its own rules on purpose:" } " " (prose(breaks)) }
        }
        @for finding in general { (card(finding, true)) }
        @if !run.conversation.is_empty() {
            .lanes { span { "Client" } span { "Server" } }
            ol.sequence {
                @for line in &run.conversation {
                    (step(line, &placed.iter().copied().filter(|it| it.seq == Some(line.seq)).collect::<Vec<_>>()))
                }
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
    let (lane, arrow) = match line.from {
        Speaker::Client => ("client", "to the server →"),
        Speaker::Server => ("server", "← to the client"),
        Speaker::Application => ("application", "client API"),
        Speaker::Harness => ("harness", ""),
    };
    let in_place = findings.first().and_then(|finding| locate(finding.evidence.as_ref()?, &line.text));
    html! {
        li.(lane) {
            .message.(findings.iter().map(|it| it.verdict.to_string()).next().unwrap_or_default()) {
                .label { span { (line.seq) } strong { (gist(&line.text).unwrap_or_default()) } span { (arrow) } }
                @if let Some(evidence) = &in_place { (marked(evidence)) } @else { pre { (plain(&line.text)) } }
            }
            @if !findings.is_empty() {
                aside {
                    @for (index, finding) in findings.iter().enumerate() {
                        (card(finding, index > 0 || in_place.is_none()))
                    }
                }
            }
        }
    }
}

fn card(finding: &Finding, with_evidence: bool) -> Markup {
    html! { .finding.(finding.verdict) { (heading(finding)) (explanation(finding, with_evidence)) } }
}

/// Splits `text` around the offending value, if the evidence is an excerpt of it. Either may have been shortened.
fn locate(evidence: &Evidence, text: &str) -> Option<Evidence> {
    let (before, after) = (evidence.before.trim_start_matches('…'), evidence.after.trim_end_matches('…'));
    let start = text.find(&format!("{before}{}{after}", evidence.marked))? + before.len();
    let (before, after) = (&text[..start], &text[start + evidence.marked.len()..]);
    Some(Evidence { before: before.to_owned(), marked: evidence.marked.clone(), after: after.to_owned() })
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
    fn the_context_decides_which_value_is_marked() {
        let evidence = Evidence { before: "…\"b\":".into(), marked: "1".into(), after: ",…".into() };
        assert_eq!(locate(&evidence, r#"{"a":1,"b":1,"c":1}"#).unwrap().before, r#"{"a":1,"b":"#);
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
