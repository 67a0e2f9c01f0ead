//! What needs doing: findings and differences from snapshots.

use std::collections::BTreeMap;

use anstyle::AnsiColor;

use super::{
    conversation, log,
    style::{self, BOLD, DIM, GREEN, RED, field, paint},
};
use crate::{
    outcome::{Difference, Finding, Group, Report, Severity},
    report::{
        diff, excerpt,
        phrases::{self, affected, at_most, plain, runs_of},
    },
    text::{count, shorten},
};

pub fn finding(report: &Report, group: &Group) -> Vec<String> {
    let (run, finding) = group.example();
    let weight = paint(style::of_severity(finding.verdict), finding.verdict.to_string().to_uppercase());
    let mut lines = vec![format!("{weight} {}", paint(BOLD, plain(&finding.rule))), field("found", &found(finding))];
    if !finding.requirement.is_empty() {
        lines.push(field("expected", &plain(&finding.requirement)));
    }
    lines.extend(phrases::harm(finding).map(|harm| field("harm", &plain(&harm))));
    lines.extend(excerpt::circumstances(run, finding).iter().map(|(label, sentence)| field(label, &plain(sentence))));
    lines.extend(conversation::leading_to(run, finding));
    if let Some(link) = phrases::spec_link(finding) {
        lines.push(field("spec", link));
    }
    let others = group.occurrences.iter().map(|(_, other)| (without_ports(&found(other)), found(other)));
    let mut others: BTreeMap<_, _> = others.collect();
    others.remove(&without_ports(&found(finding)));
    let most = if finding.source.is_some() { 10 } else { 2 };
    for other in at_most(&Vec::from_iter(others.into_values()), most) {
        lines.push(field("also", &other));
    }
    lines.push(field("in", &plain(&affected(runs_of(group)))));
    if let hidden @ 1.. = phrases::hidden_by(report, group) {
        lines.push(field("hides", &format!("{} that build on it, which were skipped", count(hidden, "run"))));
    }
    if !run.stderr_shared && finding.verdict > Severity::Note {
        lines.extend(log::last_lines(&run.stderr).iter().map(|line| field("stderr", line)));
    }
    if let Some((label, advice)) = phrases::steadiness_of_finding(group) {
        lines.push(field(label, &plain(&advice)));
    }
    if let Some(command) = &run.repeat {
        lines.push(field("repeat", &plain(command)));
    }
    lines
}

/// Each run has ports of its own, so they make no finding differ from another.
fn without_ports(text: &str) -> String {
    let mut parts = text.split("127.0.0.1:");
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()))).collect()
}

/// `traffic.jsonl:5: a root is a bare path`
fn found(finding: &Finding) -> String {
    match &finding.source {
        Some(source) => plain(&format!("{}:{}: {}", source.file, source.line, finding.message)),
        None => plain(&finding.message),
    }
}

/// A note, or a finding that the baseline excuses, on one line.
pub fn in_brief(report: &Report, group: &Group) -> String {
    let finding = group.finding;
    let runs = finding.needs.as_ref().map_or_else(|| phrases::extent(report, group), |needs| plain(&needs.words));
    let rule = plain(&finding.rule);
    match &finding.excused {
        Some(reason) => {
            format!("{} {} {rule} ({runs}): {}", paint(DIM, "known"), finding.verdict, plain(&shorten(reason, 120)))
        }
        None => format!("{} {rule} ({runs}): {}", paint(DIM, "note"), shorten(&found(finding), 200)),
    }
}

pub fn difference(report: &Report, difference: &Difference) -> Vec<String> {
    let runs = report.runs_with(difference);
    let mut lines = vec![format!("{} {}", paint(RED, "CHANGED"), paint(BOLD, plain(&difference.file)))];
    lines.extend(diff(&difference.diff));
    let Some(example) = runs.first() else { return lines };
    if example.skipped_after.is_none()
        && let Some(reason) = &example.reason
    {
        lines.push(field("because", &plain(reason)));
    }
    lines.push(field("in", &plain(&affected(runs.iter().copied()))));
    if let Some((label, advice)) = phrases::steadiness_of_difference(example) {
        lines.push(field(label, &plain(&advice)));
    }
    if let Some(command) = &example.repeat {
        lines.push(field("repeat", &plain(command)));
    }
    lines
}

pub fn diff(diff: &str) -> Vec<String> {
    let painted = |line: &str| match line.chars().next() {
        Some('+') => paint(GREEN, plain(line)),
        Some('-') => paint(AnsiColor::Red.on_default(), plain(line)),
        _ => paint(DIM, plain(line)),
    };
    diff::in_brief(diff).iter().map(|line| painted(line)).collect()
}
