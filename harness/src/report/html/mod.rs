//! One self-contained HTML page.
//!
//! All markup is made here, where maud escapes it. Each run is an inert `<template>` that the page's script copies
//! into a dialog on demand, so the browser lays out only the grid, and the script never handles a client's text.

mod grid;
mod real_servers;
mod sequence;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::grid::Anchors;
use super::{
    compare::{self, Row},
    excerpt,
    exercise::Unexercised,
    phrases::{self, by_case, client_label, client_traits, code_spans, errors, plain, runs_of, spec_link, tally},
};
use crate::{
    outcome::{Difference, Evidence, Finding, Group, Report, Run, Severity},
    protocol::describe_cells,
    text::count,
};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// One client's results, or several clients side by side with each one's results below.
pub fn render(reports: &[Report]) -> String {
    let title = match reports {
        [report] => client_label(&report.client),
        _ => count(reports.len(), "client"),
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "MCP conformance: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main {
                    header { p.eyebrow { "MCP conformance" } h1 { (title) } }
                    @if let [report] = reports {
                        @let anchors = [Anchors::all(report)];
                        (results(report, &anchors[0], real_servers::render(reports, &anchors)))
                    } @else {
                        (comparison(reports))
                    }
                    footer { "Made by mcp-proctor " (env!("CARGO_PKG_VERSION")) }
                }
                dialog aria-label="Run" {
                    form method="dialog" { button aria-label="Close" { "✕" } }
                    div #run {}
                }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn comparison(reports: &[Report]) -> Markup {
    let table = compare::table(reports);
    let anchors: Vec<_> = reports.iter().enumerate().map(|(index, it)| Anchors::remarkable(it, index)).collect();
    let rows = |rows: &[Row]| {
        html! {
            @for row in rows {
                tr {
                    th scope="row" {
                        @if let Some(example) = row.example {
                            code { (row.label) } small { (requirement(example)) }
                        } @else { (row.label) }
                    }
                    @for value in &row.values {
                        td { span class=[value.tone.map(|tone| format!("badge {tone}"))] { (value.text) } }
                    }
                }
            }
        }
    };
    html! {
        .scroll {
            table.comparison {
                thead { tr { td {} @for client in &table.clients { th scope="col" { (client) } } } }
                tbody { (rows(&table.facts)) }
                tbody { (rows(&table.rules)) }
            }
        }
        p.muted { (compare::LEGEND) }
        (real_servers::render(reports, &anchors))
        h2 { "Each client" }
        @for ((report, client), anchors) in reports.iter().zip(&table.clients).zip(&anchors) {
            details.client-results {
                summary { (client) @for notice in &report.notices { small { (prose(notice)) } } }
                (results(report, anchors, html! {}))
            }
        }
    }
}

/// `further` follows the findings.
fn results(report: &Report, anchors: &Anchors, further: Markup) -> Markup {
    let groups = report.groups();
    let problems = [
        ("warn", "Notice", &report.notices),
        ("error", "Error", &errors(report)),
        ("fail", "Mismatch", &report.mismatches),
        ("warn", "Flaky", &phrases::flaky_runs(report)),
    ];
    html! {
        @for (tone, label, lines) in problems {
            @for line in phrases::at_most(lines, 20) { p.banner.(tone) { strong { (label) } " " (prose(&line)) } }
        }
        ul.tally { @for (verdict, runs) in tally(report) { li.(verdict) { strong { (runs) } " " (verdict) } } }
        p.muted {
            (count(report.runs.len(), "run"))
            @if report.strict { " · warnings fail too" }
            @for (label, value) in client_traits(&report.client) {
                @if let Some(value) = value { " · " (label) " " code { (plain(value)) } }
            }
        }
        @for line in phrases::scope(report, true) { p.muted { (line) } }
        h2 { "Findings" }
        @if groups.is_empty() { p.muted { "None." } }
        @for group in &groups { (finding(report, group, anchors)) }
        @if !report.differences.is_empty() { h2 { "Changes from the snapshots" } }
        @for one in &report.differences { (difference(report, one, anchors)) }
        (further)
        @if let Some(unexercised) = Unexercised::of(report) {
            h2 { "Never exercised" }
            details.unexercised {
                summary { (unexercised.share()) ": the situation that each is about did not arise" }
                ul.cases { @for rule in &unexercised.rules { li { code.rule { (rule.id()) } " " (prose(&rule.says)) } } }
            }
        }
        h2 { "Runs" }
        (grid::render(report, anchors))
        @for run in &report.runs {
            @if let Some(id) = anchors.id(run) { template id=(id) { (sequence::render(run)) } }
        }
    }
}

fn finding(report: &Report, group: &Group, anchors: &Anchors) -> Markup {
    let (run, finding) = group.example();
    html! {
        details.finding.(finding.verdict) open[finding.excused.is_none() && finding.verdict != Severity::Note] {
            summary { (heading(finding)) span.muted { (phrases::extent(report, group)) } }
            (explanation(finding, None))
            (cause(run, finding))
            @if finding.excused.is_none() { (steadiness(phrases::steadiness_of_finding(group))) }
            (case_list(&runs_of(group), anchors))
        }
    }
}

/// What the case did, and the lines that led to the finding.
fn cause(run: &Run, finding: &Finding) -> Markup {
    let rows = excerpt::rows(run, finding);
    html! {
        @for (label, sentence) in excerpt::circumstances(run, finding) {
            p { span.muted { (label) ": " } (prose(&sentence)) }
        }
        @if !rows.is_empty() {
            pre {
                @for row in &rows {
                    span.muted { (format!("{:<9}", row.label)) }
                    @if row.is_offending { (marked_text(&row.text)) } @else { (plain(&row.text.to_string())) }
                    "\n"
                }
            }
        }
    }
}

fn difference(report: &Report, difference: &Difference, anchors: &Anchors) -> Markup {
    let runs = report.runs_with(difference);
    let tone = |line: &str| match line.chars().next() {
        Some('+') => Some("pass"),
        Some('-') => Some("fail"),
        _ => None,
    };
    html! {
        details.finding.note open {
            summary { code.rule { (plain(&difference.file)) } span.muted { (count(runs.len(), "run")) } }
            pre.diff { @for line in difference.diff.lines() { span class=[tone(line)] { (plain(line)) "\n" } } }
            (steadiness(runs.first().and_then(|run| phrases::steadiness_of_difference(run))))
            (case_list(&runs, anchors))
        }
    }
}

fn steadiness(played_again: Option<(&str, String)>) -> Markup {
    html! { @if let Some((label, advice)) = played_again { p { strong { "Played again, " (label) ": " } (prose(&advice)) } } }
}

fn case_list(runs: &[&Run], anchors: &Anchors) -> Markup {
    let cases = by_case(runs);
    let list = html! {
        ul.cases {
            @for (case, runs) in &cases {
                li {
                    a href=[anchors.href(runs[0])] { (plain(case)) } " "
                    span.muted { (describe_cells(phrases::cells(runs))) }
                }
            }
        }
    };
    if cases.len() > 4 {
        html! { details { summary.muted { (count(cases.len(), "case")) } (list) } }
    } else {
        list
    }
}

fn heading(finding: &Finding) -> Markup {
    html! {
        span.badge.(finding.verdict) { (finding.verdict) } " "
        code.rule { (plain(&finding.rule)) } " "
        @if finding.excused.is_some() { span.badge.note { "known" } " " }
    }
}

fn explanation(finding: &Finding, evidence: Option<&Evidence>) -> Markup {
    html! {
        p {
            (prose(&finding.message))
            @if finding.repeats > 0 { span.muted { " (and " (finding.repeats) " more in the same run)" } }
        }
        @if let Some(evidence) = evidence { (marked(evidence)) }
        @if let Some(source) = &finding.source { p.muted { "At " code { (plain(&source.file)) ":" (source.line) } } }
        @if !finding.requirement.is_empty() || spec_link(finding).is_some() { p.requirement { (requirement(finding)) } }
        @if let Some(harm) = phrases::harm(finding) { p { strong { "Harm: " } (prose(&harm)) } }
        @if let Some(reason) = &finding.excused { p { strong { "Known: " } (prose(reason)) } }
    }
}

fn requirement(finding: &Finding) -> Markup {
    html! {
        (prose(&finding.requirement))
        @if let Some(link) = spec_link(finding) {
            " " a href=(link) target="_blank" rel="noreferrer" { "Specification" }
        }
    }
}

fn marked(evidence: &Evidence) -> Markup {
    html! { pre { (marked_text(evidence)) } }
}

fn marked_text(evidence: &Evidence) -> Markup {
    html! {
        @if evidence.marked.is_empty() {
            mark { (plain(&evidence.to_string())) }
        } @else {
            (plain(&evidence.before)) mark { (plain(&evidence.marked)) } (plain(&evidence.after))
        }
    }
}

/// A message, with its backticks as code.
fn prose(text: &str) -> Markup {
    html! { @for (part, is_code) in code_spans(&plain(text)) { @if is_code { code { (part) } } @else { (part) } } }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::report::samples::{assert_inert, hostile, rival, typical};

    #[test]
    fn every_run_of_one_client_opens() {
        let page = render(&[typical()]);
        assert_eq!(page.matches("<template ").count(), typical().runs.len());
        assert!(page.contains(r#"href="https://modelcontextprotocol.io/specification/2025-11-25/client/roots#root""#));
    }

    #[test]
    fn a_comparison_holds_only_the_runs_with_something_to_show() {
        let page = render(&[rival(), typical()]);
        assert!(page.contains("not judged") && page.contains(r#"<template id="run-2-1">"#));
        assert!(!page.contains("run-1-1"));
    }

    #[rstest]
    fn hostile_text_stays_text(#[values(1, 2)] clients: usize) {
        let page = render(&vec![hostile(); clients]);
        assert_inert(&page);
        assert!(page.contains("&lt;/script&gt;&lt;b&gt;x"));
        assert!(!page.contains("<b>") && !page.contains("<img") && !page.contains("target=\"_blank\""));
        assert_eq!(page.matches("</script>").count(), 1);
        assert_eq!(page.matches("</template>").count(), page.matches("<template ").count());
    }

    #[test]
    fn nothing_is_still_a_page() {
        assert!(render(&[Report::default()]).contains("unnamed client"));
        assert!(render(&[]).contains("0 clients"));
    }
}
