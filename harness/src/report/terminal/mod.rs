//! The report for a terminal or a log. It is always styled, and the stream that prints it strips the styles if it should.

mod conversation;
mod log;
mod problems;
mod style;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

use self::style::{BOLD, DIM, RED, YELLOW, paint};
pub use self::{conversation::show, problems::diff};
use super::{
    compatibility,
    exercise::Unexercised,
    phrases::{self, affected, at_most, client_label, plain, plain_lines},
};
use crate::{
    outcome::{Change, DESPITE_DEVIATION, Report, Run, Severity, Verdict},
    text::{count, shorten},
};

/// How much of the roots audit to show.
#[derive(Clone, Copy, PartialEq)]
pub enum Audit {
    Count,
    Beginning,
    Whole,
}

/// How many lines each list may have before the rest is only counted.
struct Room {
    tolerated: usize,
    real_servers: usize,
    not_applicable: usize,
    not_observed: usize,
    /// With more areas than this, each gets only a mark.
    areas: usize,
}

impl Room {
    const ALL: Room = Room {
        tolerated: usize::MAX,
        real_servers: usize::MAX,
        not_applicable: usize::MAX,
        not_observed: usize::MAX,
        areas: usize::MAX,
    };
    const USUAL: Room = Room { not_applicable: 3, not_observed: 6, ..Room::ALL };
    /// A run in which nothing needs doing fits in 30 lines.
    const CLEAN: Room = Room { tolerated: 3, real_servers: 1, not_applicable: 1, not_observed: 2, areas: 4 };

    fn of(report: &Report, verbose: bool) -> Room {
        let is_clean = report.groups().iter().all(|group| !group.finding.fails(true))
            && report.differences.is_empty()
            && report.mismatches.is_empty()
            && phrases::errors(report).is_empty();
        match (verbose, is_clean) {
            (true, _) => Room::ALL,
            (false, true) => Room::CLEAN,
            (false, false) => Room::USUAL,
        }
    }
}

/// The first lines, and then how many more there are.
fn cut(mut lines: Vec<String>, most: usize, indent: &str) -> Vec<String> {
    if let rest @ 2.. = lines.len().saturating_sub(most) {
        lines.truncate(most);
        lines.push(format!("{indent}and {rest} more; --verbose lists them"));
    }
    lines
}

/// What needs doing comes first, and the counts last. `verbose` leaves nothing out, and adds the grid of all runs.
pub fn render(report: &Report, audit: Audit, verbose: bool) -> String {
    let room = Room::of(report, verbose);
    let mut sections = vec![heading(report)];
    sections.extend(findings(report, verbose));
    sections.extend(differences(report, verbose));
    sections.push(flaky_runs(report));
    sections.push(cut(tolerated(report, verbose), room.tolerated, ""));
    sections.push(real_servers(report, room.real_servers));
    if verbose {
        sections.push(tables::grid(report));
    }
    if report.explored.is_none() {
        sections.push(tables::areas(report, room.areas));
    }
    sections.push(
        [
            unjudged(report, Verdict::NotApplicable, room.not_applicable),
            unjudged(report, Verdict::NotObserved, room.not_observed),
            unexercised(report, verbose),
            roots_audit(report, audit),
        ]
        .concat(),
    );
    sections.push([notices(report), summary(report, verbose)].concat());
    join(sections)
}

/// The report for a chat or a server's log, where the counts come first.
pub fn brief(report: &Report) -> String {
    let mut sections = vec![[notices(report), summary(report, false)].concat()];
    sections.extend(findings(report, false));
    sections.push(tolerated(report, false));
    sections.push(unjudged(report, Verdict::NotObserved, 20));
    sections.push(roots_audit(report, Audit::Beginning));
    anstream::adapter::strip_str(&join(sections)).to_string()
}

fn notices(report: &Report) -> Vec<String> {
    report.notices.iter().map(|notice| paint(YELLOW, plain(notice))).collect()
}

fn join(sections: Vec<Vec<String>>) -> String {
    let filled = sections.iter().filter(|lines| !lines.is_empty());
    filled.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn heading(report: &Report) -> Vec<String> {
    if report.runs.is_empty() {
        return Vec::new();
    }
    let traits = phrases::client_traits(&report.client).into_iter();
    let traits: Vec<_> = traits.filter_map(|(label, value)| Some(format!("{label} {}", plain(value?)))).collect();
    let traits = if traits.is_empty() { String::new() } else { paint(DIM, format!("  ({})", traits.join(", "))) };
    vec![format!("Client: {}{traits}", paint(BOLD, client_label(&report.client)))]
}

/// The findings that no baseline excuses, the heaviest first.
fn findings(report: &Report, with_notes: bool) -> Vec<Vec<String>> {
    let mut groups = report.groups();
    groups.retain(|group| group.finding.excused.is_none() && (with_notes || group.finding.verdict > Severity::Note));
    groups.iter().map(|group| problems::finding(report, group)).collect()
}

/// A line for each finding that needs nothing done.
fn tolerated(report: &Report, has_shown_notes: bool) -> Vec<String> {
    let mut groups = report.groups();
    groups.retain(|group| {
        // The section on real servers says more.
        let is_of_days = group.occurrences.iter().all(|(run, _)| run.compatibility.is_some());
        let is_said = group.finding.rule == DESPITE_DEVIATION && is_of_days;
        group.finding.excused.is_some() || (!is_said && !has_shown_notes && group.finding.verdict == Severity::Note)
    });
    groups.iter().map(|group| problems::in_brief(report, group)).collect()
}

fn real_servers(report: &Report, most: usize) -> Vec<String> {
    let Some((share, sentences)) = compatibility::summary(report) else { return Vec::new() };
    let title = format!("{}: {share}", paint(BOLD, compatibility::TITLE));
    let lines = sentences.iter().map(|sentence| format!("  {sentence}")).collect();
    [vec![title], cut(lines, most, "  ")].concat()
}

fn differences(report: &Report, verbose: bool) -> Vec<Vec<String>> {
    let most = if verbose { usize::MAX } else { 6 };
    let shown = report.differences.iter().take(most);
    let mut sections: Vec<_> = shown.map(|difference| problems::difference(report, difference)).collect();
    if let rest @ 1.. = report.differences.len() - sections.len() {
        sections.push(vec![format!("and {}; --verbose shows each", count(rest, "more difference"))]);
    }
    sections
}

fn flaky_runs(report: &Report) -> Vec<String> {
    phrases::flaky_runs(report).iter().map(|line| format!("{} {}", paint(YELLOW, "flaky"), plain(line))).collect()
}

/// Each reason why runs have this verdict, once, and the commonest first.
fn unjudged(report: &Report, verdict: Verdict, most: usize) -> Vec<String> {
    let mut reasons = BTreeMap::<_, Vec<&Run>>::new();
    for run in report.runs.iter().filter(|run| run.verdict == verdict && run.compatibility.is_none()) {
        reasons.entry(run.reason.as_deref().unwrap_or("no reason given")).or_default().push(run);
    }
    if reasons.is_empty() {
        return Vec::new();
    }
    let mut reasons = Vec::from_iter(reasons);
    reasons.sort_by_key(|(_, runs)| std::cmp::Reverse(runs.len()));
    let title = if verdict == Verdict::NotApplicable { "Not applicable" } else { "Not observed" };
    let mut lines = vec![paint(BOLD, title)];
    for (reason, runs) in reasons.iter().take(most) {
        let line = if verdict == Verdict::NotApplicable && runs.len() > 20 {
            format!("{} ({})", shorten(reason, 200), count(runs.len(), "run"))
        } else {
            format!("{}; {}", shorten(reason, 300), affected(runs.iter().copied()))
        };
        lines.push(format!("  {}", plain(&line)));
    }
    if reasons.len() > most {
        lines.push(format!("  and {}; --verbose lists them", count(reasons.len() - most, "more reason")));
    }
    lines
}

fn unexercised(report: &Report, verbose: bool) -> Vec<String> {
    let Some(unexercised) = Unexercised::of(report).filter(|_| report.explored.is_none()) else { return Vec::new() };
    let title = format!("{}: {}", paint(BOLD, "Never exercised"), unexercised.share());
    if !verbose {
        return vec![format!("{title}; --verbose lists them")];
    }
    let mut lines = vec![title];
    lines.extend(unexercised.rules.iter().map(|rule| format!("  {}", rule.id())));
    lines
}

fn roots_audit(report: &Report, audit: Audit) -> Vec<String> {
    let title = paint(BOLD, "Roots audit");
    let hint = "--audit lists them all";
    let mut granted = BTreeSet::new();
    let mut lines = vec![title.clone()];
    let mut entries = 0;
    for run in &report.runs {
        // Every run of a launched client is granted the same roots anew.
        for entry in run.audit.iter().filter(|entry| entry.change != Change::Granted || granted.insert(&entry.uri)) {
            entries += 1;
            let most = if entry.note.is_some() { 200 } else { 20 };
            if audit != Audit::Whole && entries > most {
                continue;
            }
            let when = match entry.ms {
                Some(ms) => format!("{:.2} s", ms as f64 / 1000.0),
                None => format!("entry {}", entry.seq.saturating_sub(1)),
            };
            let note = entry.note.as_ref().map(|note| paint(YELLOW, format!("  ({})", plain(note))));
            let place = paint(DIM, format!("at {when} in {}", plain(&run.case)));
            lines.push(format!("  {:<7}  {}{}  {place}", entry.change, plain(&entry.uri), note.unwrap_or_default()));
        }
    }
    if entries == 0 {
        return Vec::new();
    }
    if audit == Audit::Count {
        return vec![format!("{title}: the client exposed {} in all; {hint}", count(granted.len(), "root"))];
    }
    if let rest @ 1.. = entries - (lines.len() - 1) {
        lines.push(format!("  and {rest} more; {hint}"));
    }
    lines
}

fn summary(report: &Report, verbose: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for mismatch in at_most(&report.mismatches, 12) {
        lines.push(format!("{} {}", paint(RED, "mismatch:"), plain(&mismatch)));
    }
    for error in at_most(&phrases::errors(report), 8) {
        lines.push(format!("{} {}", paint(RED, "error:"), plain_lines(&error)));
    }
    if let Some(broken) = report.runs.iter().find(|run| run.verdict == Verdict::Error && !run.stderr.is_empty()) {
        for line in log::last_lines(&broken.stderr) {
            lines.push(format!("  {} {line}", paint(DIM, "stderr")));
        }
    }
    if !report.runs.is_empty() {
        lines.extend(phrases::scope(report, verbose));
        let client = client_label(&report.client);
        lines.push(match &report.explored {
            Some(explored) => {
                let faults = report.groups().iter().filter(|group| group.finding.verdict > Severity::Note).count();
                format!("{} with {client}: {}", count(explored.conversations, "conversation"), count(faults, "fault"))
            }
            None => format!("{} of {client}: {}", count(report.runs.len(), "run"), tables::counts(report.runs.iter())),
        });
    }
    if let Some(line) = phrases::against_baseline(report) {
        lines.push(paint(BOLD, line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples;

    fn unstyled(report: &Report, verbose: bool) -> String {
        anstream::adapter::strip_str(&render(report, Audit::Whole, verbose)).to_string()
    }

    #[test]
    fn a_typical_report() {
        insta::assert_snapshot!(unstyled(&samples::typical(), false));
    }

    #[test]
    fn a_clean_run_fits_in_30_lines_however_much_it_excuses_and_skips() {
        let typical = samples::typical();
        let run = |(index, case): (usize, &std::rc::Rc<crate::case::Case>)| {
            let verdict = [Verdict::Pass, Verdict::Warn, Verdict::NotApplicable, Verdict::NotObserved][index % 4];
            let mut run = Run::new(&case.id, typical.runs[0].cell(), verdict);
            run.reason = Some(format!("reason {index}"));
            if verdict == Verdict::Warn {
                let finding = samples::finding(&format!("a/rule-{index}"), Severity::Warn, "found");
                run.findings.push(crate::outcome::Finding { excused: Some("known".to_owned()), ..finding });
            }
            run
        };
        let runs = crate::simulation::cases().iter().enumerate().map(run).collect();
        let report = Report { slow_left_out: 1, ..Report::new(typical.client.clone(), runs) };
        let text = unstyled(&report, false);
        // The real servers and the roots audit add up to five lines.
        assert!(text.lines().count() <= 25, "{text}");
        assert!(unstyled(&report, true).contains("a/rule-101 "));
    }

    #[test]
    fn only_verbose_has_the_grid() {
        let row = "roots/list          ✗     ✗     ✓\n";
        assert!(unstyled(&samples::typical(), true).contains(row));
        assert!(!unstyled(&samples::typical(), false).contains(row));
    }

    #[test]
    fn a_log_that_other_runs_share_is_not_shown() {
        let mut report = samples::typical();
        assert!(unstyled(&report, false).contains("stderr   listing 1 root"));
        report.runs[0].stderr_shared = true;
        assert!(!unstyled(&report, false).contains("listing 1 root"));
    }

    #[test]
    fn rules_never_exercised_are_counted_and_with_verbose_listed() {
        let mut report = samples::typical();
        assert!(!unstyled(&report, true).contains("Never exercised"));
        report.runs[0].kept = vec!["ping/answered".into()];
        assert!(unstyled(&report, false).contains("Never exercised"));
        let verbose = unstyled(&report, true);
        let is_listed = |rule: &str| verbose.lines().any(|line| line == format!("  {rule}"));
        assert!(is_listed("roots/check-accessible-first"));
        assert!(!is_listed("ping/answered") && !is_listed("roots/uri-is-file"));
    }

    #[test]
    fn a_hostile_client_stays_plain_text() {
        samples::assert_inert(&style::without_own(&render(&samples::hostile(), Audit::Whole, true)));
    }
}
