//! Wording that the reports share. A result file is as untrusted as the client that it describes, so every string
//! in one goes through [`plain`] on its way out.

use std::collections::{BTreeMap, HashSet};

use crate::{
    outcome::{Client, Finding, Group, Report, Run, Severity, Verdict},
    protocol::{Cell, describe_cells},
    text::{count, printable, shorten},
};

/// How much of one string a report shows.
const LIMIT: usize = 2000;

/// Text that is safe as a line of its own: bounded, printable, and not a workflow command.
pub fn plain(text: &str) -> String {
    let text = shorten(text, LIMIT);
    let text = printable(&text);
    if text.trim_start().starts_with("::") { text.replacen("::", ":\\u003a", 1) } else { text.into_owned() }
}

/// [`plain`] for a log, which keeps its lines.
pub fn plain_lines(text: &str) -> String {
    text.lines().map(plain).collect::<Vec<_>>().join("\n")
}

/// Splits a message into prose and what stands between backticks, for which it yields `true`.
pub fn code_spans(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_paired = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    text.split(move |c| c == '`' && is_paired).enumerate().map(|(index, part)| (part, index % 2 == 1))
}

/// `acme-sdk 2.1.0`
pub fn client_label(client: &Client) -> String {
    let name = if client.name.trim().is_empty() { "unnamed client" } else { &client.name };
    plain(format!("{} {}", shorten(name, 80), shorten(&client.version, 40)).trim())
}

/// What the adapter said about whose work a pass is.
pub fn client_traits(client: &Client) -> [(&'static str, Option<&str>); 2] {
    [("roots given as", client.roots_input.as_deref()), ("changes announced by", client.notifies.as_deref())]
}

/// The verdicts that occur, each with its number of runs.
pub fn tally(report: &Report) -> impl Iterator<Item = (Verdict, usize)> {
    Verdict::ALL.into_iter().map(|verdict| (verdict, report.count(verdict))).filter(|(_, runs)| *runs > 0)
}

/// Sentences on how far the command has gone, such as `12 slow cases were left out; --slow runs them too.`
pub fn scope(report: &Report, verbose: bool) -> Vec<String> {
    match (&report.explored, report.slow_left_out) {
        (Some(explored), _) => super::explored::sentences(explored, verbose),
        (None, 0) => Vec::new(),
        (None, 1) => vec!["1 slow case was left out; --slow runs it too.".to_owned()],
        (None, cases) => vec![format!("{cases} slow cases were left out; --slow runs them too.")],
    }
}

/// `No new finding; the baseline excuses 3.`, if a baseline excuses anything.
pub fn against_baseline(report: &Report) -> Option<String> {
    let (known, others): (Vec<_>, Vec<_>) =
        report.groups().into_iter().partition(|group| group.finding.excused.is_some());
    if known.is_empty() {
        return None;
    }
    let new = match others.iter().filter(|group| group.finding.fails(true)).count() {
        0 => "No new finding".to_owned(),
        new => count(new, "new finding"),
    };
    let mut line = format!("{new}; the baseline excuses {}.", known.len());
    let probes = distinct(known.iter().flat_map(runs_of));
    if let hidden @ 1.. = probes.iter().map(|probe| report.skipped_after(probe).count()).sum() {
        line += &format!(" Excused findings hide {}, skipped because of them.", count(hidden, "run"));
    }
    Some(line)
}

/// How many runs were skipped after the runs with this finding.
pub fn hidden_by(report: &Report, group: &Group) -> usize {
    if group.finding.verdict == Severity::Note {
        return 0;
    }
    runs_of(group).iter().map(|probe| report.skipped_after(probe).count()).sum()
}

/// `3 runs`, or `3 runs, hides 40 more`.
pub fn extent(report: &Report, group: &Group) -> String {
    let runs = count(runs_of(group).len(), "run");
    match hidden_by(report, group) {
        0 => runs,
        hidden => format!("{runs}, hides {hidden} more"),
    }
}

const RECORD_FLAKY: &str = "mend the race, or record it with --update-baseline --repeat 10";

/// `steady` or `flaky`, with what that means here, if a run with this finding was played more than once.
pub fn steadiness_of_finding(group: &Group) -> Option<(&'static str, String)> {
    let flaky = group.occurrences.iter().find(|(run, finding)| run.is_flaky_in(&finding.rule));
    let (run, _) = flaky.copied().unwrap_or_else(|| group.example());
    let plays = count(run.plays.as_ref()?.count as usize, "play");
    Some(match flaky {
        Some(_) => ("flaky", format!("it came and went in {plays}; {RECORD_FLAKY}")),
        None => ("steady", format!("it showed in all {plays}; mend it, or record it with --update-baseline")),
    })
}

/// The same for a run that differs from its snapshot.
pub fn steadiness_of_difference(run: &Run) -> Option<(&'static str, String)> {
    let plays = run.plays.as_ref()?;
    let count = count(plays.count as usize, "play");
    if !plays.flaky {
        return Some(("steady", format!("the same in all {count}; if it is meant, take it with `accept` or --update")));
    }
    let advice = if plays.flaky_rules.is_empty() { skip_advice(&run.case) } else { RECORD_FLAKY.to_owned() };
    Some(("flaky", format!("it varied in {count}; {advice}")))
}

fn skip_advice(case: &str) -> String {
    format!("no finding varies, so a baseline cannot hold it: mend the race, or add --skip {case}")
}

/// A line for each case that varied with no finding to show for it.
pub fn flaky_runs(report: &Report) -> Vec<String> {
    let flaky: Vec<_> = report.runs.iter().filter(|run| run.is_flaky()).collect();
    let mut cases = by_case(&flaky);
    cases.retain(|_, runs| runs.iter().flat_map(|run| &run.plays).all(|plays| plays.flaky_rules.is_empty()));
    // A difference says so itself.
    for difference in &report.differences {
        if let Some(example) = report.runs_with(difference).first().filter(|run| run.is_flaky()) {
            cases.remove(example.case.as_str());
        }
    }
    let line = |(case, runs): (&&str, &Vec<&Run>)| {
        format!("{case} ({}) varies; {}", describe_cells(cells(runs)), skip_advice(case))
    };
    at_most(&cases.iter().map(line).collect::<Vec<_>>(), 10)
}

/// What the rule expects, if the finding says.
pub fn requirement(finding: &Finding) -> Option<&str> {
    Some(finding.requirement.as_str()).filter(|requirement| !requirement.is_empty())
}

/// What breaks in practice, if the finding is about interoperability and not about a requirement.
pub fn harm(finding: &Finding) -> Option<String> {
    finding.harm.as_ref().map(|harm| format!("{harm} (Interoperability: MCP itself does not require this.)"))
}

/// The finding's place in the specification, if it is fit to be a link in any report.
pub fn spec_link(finding: &Finding) -> Option<&str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#=&%+".contains(c);
    let link = finding.link.as_str();
    (link.starts_with("https://") && link.len() < 300 && link.chars().all(is_plain)).then_some(link)
}

/// `3 runs: roots/list, roots/empty (stdio 2025-06-18..2025-11-25)`, not yet made [`plain`].
pub fn affected<'a>(runs: impl IntoIterator<Item = &'a Run>) -> String {
    const NAMED: usize = 3;
    let runs = distinct(runs);
    let cases = by_case(&runs);
    let names: Vec<_> = cases.keys().take(NAMED).map(|case| shorten(case, 80)).collect();
    let rest =
        if cases.len() > NAMED { format!(" and {}", count(cases.len() - NAMED, "more case")) } else { "".into() };
    format!("{}: {}{rest} ({})", count(runs.len(), "run"), names.join(", "), describe_cells(cells(&runs)))
}

/// The runs that show a group's finding, each once.
pub fn runs_of<'a>(group: &Group<'a>) -> Vec<&'a Run> {
    distinct(group.occurrences.iter().map(|(run, _)| *run))
}

fn distinct<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Vec<&'a Run> {
    let mut seen = HashSet::new();
    runs.into_iter().filter(|run| seen.insert(std::ptr::from_ref(*run))).collect()
}

pub fn by_case<'a>(runs: &[&'a Run]) -> BTreeMap<&'a str, Vec<&'a Run>> {
    let mut cases: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for run in runs {
        cases.entry(run.case.as_str()).or_default().push(*run);
    }
    cases
}

pub fn cells(runs: &[&Run]) -> impl Iterator<Item = Cell> {
    runs.iter().map(|run| run.cell())
}

/// Why the test could not be carried out: the report's own errors, then each cause of a broken run once.
pub fn errors(report: &Report) -> Vec<String> {
    let mut broken: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for run in report.runs.iter().filter(|run| run.verdict == Verdict::Error) {
        broken.entry(run.reason.as_deref().unwrap_or("the test broke")).or_default().push(run);
    }
    let broken = broken.into_iter().map(|(reason, runs)| format!("{}, in {}", shorten(reason, 300), affected(runs)));
    report.errors.iter().cloned().chain(broken).collect()
}

/// The first `limit` lines, and one more that counts the rest.
pub fn at_most(lines: &[String], limit: usize) -> Vec<String> {
    let mut shown: Vec<_> = lines.iter().take(limit).cloned().collect();
    if lines.len() > limit {
        shown.push(format!("and {} more", lines.len() - limit));
    }
    shown
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::report::samples::finding;

    #[rstest]
    #[case("https://modelcontextprotocol.io/specification/2025-11-25/client/roots#root", true)]
    #[case("http://example.com", false)]
    #[case("javascript:alert(1)//https://", false)]
    #[case("https://example.com/) ![x](https://example.com/x", false)]
    #[case("https://example.com@example.org", false)]
    fn only_plain_https_addresses_are_links(#[case] link: &str, #[case] is_link: bool) {
        let finding = Finding { link: link.to_owned(), ..finding("a/b", Severity::Fail, "") };
        assert_eq!(spec_link(&finding).is_some(), is_link);
    }

    #[test]
    fn no_line_of_a_log_is_a_workflow_command() {
        assert_eq!(plain_lines("at a::b\r\n  ::error::x"), "at a::b\n  :\\u003aerror::x");
    }

    #[test]
    fn an_unpaired_backtick_is_prose() {
        assert_eq!(code_spans("a `b` c").collect::<Vec<_>>(), [("a ", false), ("b", true), (" c", false)]);
        assert_eq!(code_spans("a `b").collect::<Vec<_>>(), [("a `b", false)]);
    }
}
