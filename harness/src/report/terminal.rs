//! The report for a terminal or a log. It is always styled, and the stream that prints it strips the styles if it should.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::{AnsiColor, Style};

use super::{
    phrases::{self, affected, at_most, client_label, plain, plain_lines},
    snapshot::Difference,
};
use crate::{
    outcome::{Change, Finding, Group, Report, Run, Severity, Verdict},
    text::{count, shorten},
};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const GREEN: Style = AnsiColor::Green.on_default();
const BLUE: Style = AnsiColor::Cyan.on_default();

/// How much of the roots audit to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Audit {
    Count,
    Beginning,
    Whole,
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

fn look(verdict: Verdict) -> (Style, &'static str) {
    match verdict {
        Verdict::Pass => (GREEN, "✓"),
        Verdict::Warn => (YELLOW, "!"),
        Verdict::Fail => (RED, "✗"),
        Verdict::Error => (RED, "E"),
        Verdict::NotObserved => (BLUE, "?"),
        Verdict::NotApplicable => (DIM, "-"),
    }
}

pub fn render(report: &Report, audit: Audit, differences: &[Difference]) -> String {
    const DIFFERENCES: usize = 12;
    let unseen = [unjudged(report, Verdict::NotApplicable), unjudged(report, Verdict::NotObserved)].concat();
    let mut differences: Vec<_> = differences.iter().map(difference).filter(|lines| !lines.is_empty()).collect();
    if differences.len() > DIFFERENCES {
        let rest = differences.drain(DIFFERENCES..).count();
        differences.push(vec![format!("and {}; `mcp-proctor accept` shows each", count(rest, "more difference"))]);
    }
    let sections = [heading(report), grid(report), unseen, roots_audit(report, audit)];
    let body: Vec<_> = sections.into_iter().chain(findings(report)).chain(differences).collect();
    // Notices come first, and again at the end if by then they have scrolled away.
    let again = if body.iter().map(Vec::len).sum::<usize>() > 30 { notices(report) } else { Vec::new() };
    join([notices(report)].into_iter().chain(body).chain([[again, summary(report)].concat()]))
}

/// The report without its grid, for a chat or a server's log.
pub fn brief(report: &Report) -> String {
    let rest = [unjudged(report, Verdict::NotObserved), roots_audit(report, Audit::Beginning)];
    let sections = [[notices(report), summary(report)].concat()].into_iter().chain(findings(report)).chain(rest);
    anstream::adapter::strip_str(&join(sections)).to_string()
}

fn notices(report: &Report) -> Vec<String> {
    report.notices.iter().map(|notice| paint(YELLOW, plain(notice))).collect()
}

fn join(sections: impl Iterator<Item = Vec<String>>) -> String {
    sections.filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn heading(report: &Report) -> Vec<String> {
    let traits = phrases::client_traits(&report.client).into_iter();
    let traits: Vec<_> = traits.filter_map(|(label, value)| Some(format!("{label} {}", plain(value?)))).collect();
    let traits = if traits.is_empty() { String::new() } else { paint(DIM, format!("  ({})", traits.join(", "))) };
    report
        .runs
        .first()
        .map(|_| format!("Client: {}{traits}", paint(BOLD, client_label(&report.client))))
        .into_iter()
        .collect()
}

/// A row for each case that was judged somewhere, a column for each revision, and in it a mark for each transport.
fn grid(report: &Report) -> Vec<String> {
    let mut cases = phrases::by_case(&report.runs.iter().collect::<Vec<_>>());
    cases.retain(|_, runs| runs.iter().any(|run| run.verdict >= Verdict::Pass));
    let mut columns = BTreeMap::<_, BTreeSet<_>>::new();
    let applicable = cases.values().flatten().filter(|run| run.verdict != Verdict::NotApplicable);
    applicable.for_each(|run| columns.entry(run.revision).or_default().extend([run.transport]));
    let Some(width) = cases.keys().map(|case| plain(case).chars().count()).max() else { return Vec::new() };
    let row = |label: &str, cell: &dyn Fn(_, _) -> (Style, String)| {
        let column = |(revision, transports): (_, &BTreeSet<_>)| {
            let marks = transports.iter().map(|transport| cell(revision, *transport));
            let marks: String =
                marks.map(|(style, text)| paint(style, &text) + &" ".repeat(6 - text.chars().count())).collect();
            marks + &" ".repeat(6 * 2usize.saturating_sub(transports.len()))
        };
        format!("{label:<width$}  {}", columns.iter().map(column).collect::<String>()).trim_end().to_owned()
    };
    let revisions: String =
        columns.iter().map(|(revision, transports)| format!("{revision:<0$}", 6 * transports.len().max(2))).collect();
    let mut lines = vec![
        format!("{:width$}  {}", "", paint(BOLD, revisions.trim_end())),
        row("", &|_, transport| (DIM, transport.to_string())),
    ];
    for (case, runs) in &cases {
        lines.push(row(&plain(case), &|revision, transport| {
            let verdict = runs
                .iter()
                .filter(|run| run.revision == *revision && run.transport == transport)
                .map(|run| run.verdict)
                .max();
            let (style, mark) = verdict.map_or((Style::new(), ""), look);
            (style, mark.to_owned())
        }));
    }
    let legend = Verdict::ALL.map(|verdict| format!("{} {verdict}", paint(look(verdict).0, look(verdict).1)));
    lines.push(legend.join("  "));
    lines
}

/// Each reason why runs have this verdict, once.
fn unjudged(report: &Report, verdict: Verdict) -> Vec<String> {
    let mut reasons = BTreeMap::<_, Vec<&Run>>::new();
    for run in report.runs.iter().filter(|run| run.verdict == verdict) {
        reasons.entry(run.reason.as_deref().unwrap_or("no reason given")).or_default().push(run);
    }
    let line = |(reason, runs): (&str, Vec<&Run>)| match verdict {
        Verdict::NotApplicable if runs.len() > 20 => format!("{} ({})", shorten(reason, 200), count(runs.len(), "run")),
        _ => format!("{}; {}", shorten(reason, 300), affected(runs)),
    };
    let lines = at_most(&reasons.into_iter().map(line).collect::<Vec<_>>(), 20);
    let title = if verdict == Verdict::NotApplicable { "Not applicable" } else { "Not observed" };
    let title = lines.first().map(|_| paint(BOLD, title));
    title.into_iter().chain(lines.iter().map(|line| format!("  {}", plain(line)))).collect()
}

fn roots_audit(report: &Report, audit: Audit) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let mut lines = Vec::new();
    for run in &report.runs {
        // Every run of a launched client is granted the same roots anew.
        for entry in run.audit.iter().filter(|entry| entry.change != Change::Granted || seen.insert(&entry.uri)) {
            let when = entry.ms.map_or(format!("entry {}", entry.seq - 1), |ms| format!("{:.2} s", ms as f64 / 1000.0));
            let note =
                entry.note.as_ref().map(|note| paint(YELLOW, format!("  ({})", plain(note)))).unwrap_or_default();
            let line = format!(
                "{:<7}  {}{note}  {}",
                entry.change,
                plain(&entry.uri),
                paint(DIM, format!("at {when} in {}", plain(&run.case)))
            );
            lines.push((entry.note.is_some(), line));
        }
    }
    let (title, hint) = (paint(BOLD, "Roots audit"), "--audit lists them all");
    let shown = |(index, (has_note, _)): &(usize, &(bool, String))| {
        audit == Audit::Whole || *index < 20 || *has_note && *index < 200
    };
    let listed: Vec<_> = lines.iter().enumerate().filter(shown).map(|(_, (_, line))| format!("  {line}")).collect();
    let rest = (listed.len() < lines.len()).then(|| format!("  and {} more; {hint}", lines.len() - listed.len()));
    match audit {
        _ if lines.is_empty() => Vec::new(),
        Audit::Count => vec![format!("{title}: the client exposed {} in all; {hint}", count(seen.len(), "root"))],
        _ => [title].into_iter().chain(listed).chain(rest).collect(),
    }
}

/// Known findings first and failures last, so that the end of the output is what needs doing.
fn findings(report: &Report) -> Vec<Vec<String>> {
    let (known, new): (Vec<_>, Vec<_>) = report.groups().into_iter().partition(|group| group.finding.excused.is_some());
    let line = |group: &Group| {
        let (finding, runs) = (group.finding, count(phrases::runs_of(group).len(), "run"));
        let reason = shorten(finding.excused.as_deref().unwrap_or_default(), 120);
        format!("{} {} {} ({runs}): {}", paint(DIM, "known"), finding.verdict, plain(&finding.rule), plain(&reason))
    };
    [known.iter().map(line).collect()].into_iter().chain(new.iter().rev().map(finding)).collect()
}

fn finding(group: &Group) -> Vec<String> {
    // The plainest example: a case from the rule's own area, on the newest revision whose messages are short.
    let plainness = |(run, finding): &&(&Run, &Finding)| {
        let is_foreign = run.case.split('/').next() != finding.rule.split('/').next();
        (is_foreign, run.case.len(), run.revision.is_modern(), std::cmp::Reverse(run.revision))
    };
    let (run, finding) = *group.occurrences.iter().min_by_key(plainness).expect("a group is not empty");
    let style = match finding.verdict {
        Severity::Fail => RED,
        Severity::Warn => YELLOW,
        Severity::Note => BLUE,
    };
    let field = |name: &str, text: String| format!("  {} {text}", paint(DIM, format!("{name:<8}")));
    let place = |finding: &Finding| {
        finding.source.as_ref().map(|source| format!("{}:{}: ", source.file, source.line)).unwrap_or_default()
    };
    let says = |finding: &Finding| plain(&format!("{}{}", place(finding), finding.message));
    let mut lines = vec![format!(
        "{} {}",
        paint(style, finding.verdict.to_string().to_uppercase()),
        paint(BOLD, plain(&finding.rule))
    )];
    lines.push(field("found", says(finding)));
    if let Some(evidence) = &finding.evidence {
        let (before, marked) = (plain(&evidence.before), plain(&evidence.marked));
        let marked = if marked.is_empty() { marked } else { paint(style.underline(), marked) };
        lines.push(field("message", format!("{before}{marked}{}", plain(&evidence.after))));
    }
    lines.push(field("expected", plain(&finding.requirement)));
    lines.extend(phrases::spec_link(finding).map(|link| field("spec", link.to_owned())));
    let others: BTreeSet<_> =
        group.occurrences.iter().map(|(_, other)| says(other)).filter(|other| *other != says(finding)).collect();
    let most = if finding.source.is_some() { 10 } else { 2 };
    lines.extend(at_most(&others.into_iter().collect::<Vec<_>>(), most).into_iter().map(|other| field("also", other)));
    lines.extend(
        run.breaks
            .as_ref()
            .map(|how| field("context", plain(&format!("the server breaks its own rules on purpose: {how}")))),
    );
    lines.push(field("in", plain(&affected(phrases::runs_of(group)))));
    if finding.rule.starts_with("lifecycle/") && finding.verdict == Severity::Fail {
        lines.extend(last_lines(&run.stderr).into_iter().map(|line| field("stderr", line)));
    }
    lines.extend(run.repeat.as_ref().map(|command| field("repeat", plain(command))));
    lines
}

fn last_lines(log: &str) -> Vec<String> {
    let lines: Vec<_> =
        log.lines().filter(|line| !line.trim().is_empty()).map(|line| plain(&shorten(line, 200))).collect();
    lines[lines.len().saturating_sub(8)..].to_vec()
}

pub fn difference(difference: &Difference) -> Vec<String> {
    let Some(_) = difference.stored else { return Vec::new() };
    let line = |line: &str| match line.chars().next() {
        Some('+') => paint(GREEN, plain(line)),
        Some('-') => paint(AnsiColor::Red.on_default(), plain(line)),
        _ => paint(DIM, plain(line)),
    };
    let title = paint(BOLD, plain(&difference.path.display().to_string()));
    [title].into_iter().chain(at_most(&difference.unified().lines().map(line).collect::<Vec<_>>(), 40)).collect()
}

fn summary(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(
        at_most(&report.mismatches, 12)
            .iter()
            .map(|mismatch| format!("{} {}", paint(RED, "mismatch:"), plain(mismatch))),
    );
    lines.extend(
        at_most(&phrases::errors(report), 8)
            .iter()
            .map(|error| format!("{} {}", paint(RED, "error:"), plain_lines(error))),
    );
    let broken = report.runs.iter().find(|run| run.verdict == Verdict::Error && !run.stderr.is_empty());
    lines.extend(
        broken.iter().flat_map(|run| last_lines(&run.stderr)).map(|line| format!("  {} {line}", paint(DIM, "stderr"))),
    );
    let tally: Vec<_> =
        phrases::tally(report).map(|(verdict, runs)| paint(look(verdict).0, format!("{runs} {verdict}"))).collect();
    let client = client_label(&report.client);
    lines.extend(
        tally.first().map(|_| format!("{} of {client}: {}", count(report.runs.len(), "run"), tally.join(", "))),
    );
    lines.extend(phrases::against_baseline(report).map(|line| paint(BOLD, line)));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples;

    #[test]
    fn a_typical_report() {
        insta::assert_snapshot!(
            anstream::adapter::strip_str(&render(&samples::typical(), Audit::Whole, &[])).to_string()
        );
    }

    #[test]
    fn a_hostile_client_stays_plain_text() {
        let styled = render(&samples::hostile(), Audit::Whole, &[]);
        let own = [BOLD, DIM, RED, YELLOW, GREEN, BLUE, RED.underline(), YELLOW.underline(), BLUE.underline()];
        let unstyled =
            own.iter().rev().fold(styled, |text, style| text.replace(&style.to_string(), "")).replace("\x1b[0m", "");
        samples::assert_inert(&unstyled);
    }
}
