//! One run's part of its case's file: the conversation, and under it the verdict.

use super::{causes, told};
use crate::{
    outcome::{Finding, Run, Severity, Verdict},
    rules,
};

/// Whether the finding's rule was added after `suite`.
pub fn is_newer(finding: &Finding, suite: u32) -> bool {
    rules::get(&finding.rule).is_some_and(|rule| rule.since > suite.max(1))
}

/// A run's verdict, as the rules of `suite` alone would give it.
pub fn verdict_as_of(run: &Run, suite: u32) -> Verdict {
    let findings = run.findings.iter().filter(|finding| !is_newer(finding, suite));
    let missed_closing_check = run.findings.iter().any(|finding| finding.rule == rules::STAYS_USABLE);
    match findings.map(|finding| finding.verdict).max() {
        Some(Severity::Fail) => Verdict::Fail,
        Some(Severity::Warn) => Verdict::Warn,
        // Newer findings aside, the case itself was not observed. Older suites had no closing check to miss.
        _ if run.verdict > Verdict::Pass
            && run.verdict.is_judged()
            && run.reason.is_some()
            && !missed_closing_check =>
        {
            Verdict::NotObserved
        }
        _ if run.verdict.is_judged() => Verdict::Pass,
        _ => run.verdict,
    }
}

/// A run that did not take place, or is not applicable, has no block.
pub fn block(run: &Run, rendition: &str, suite: u32) -> Option<String> {
    let verdict = verdict_as_of(run, suite);
    if verdict == Verdict::NotApplicable || (rendition.is_empty() && !verdict.is_judged()) {
        return None;
    }
    // Reading ignores the white space around a line, which editors change.
    let (causes, mut lines): (Vec<&str>, Vec<_>) = rendition.lines().map(str::trim).partition(|line| is_cause(line));
    lines.retain(|line| suite >= told::SINCE || !line.starts_with(told::LABEL));
    if run.has_crashed() {
        lines.truncate(end_of_client(&lines));
    }
    let findings = run.findings.iter().filter(|finding| !is_newer(finding, suite));
    let is_of_finding = |line: &&str| findings.clone().any(|finding| causes::rule_of(line) == Some(&finding.rule));
    lines.extend(causes.into_iter().filter(is_of_finding).filter(|_| suite >= causes::SINCE));
    let findings: Vec<_> = findings.map(|finding| format!("{} {}", finding.verdict, finding.rule)).collect();
    let findings = if findings.is_empty() { String::new() } else { format!(" ({})", findings.join(", ")) };
    let conversation: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    Some(format!("{conversation}verdict  {verdict}{findings}\n"))
}

fn is_cause(line: &str) -> bool {
    line.starts_with(causes::LABEL)
}

/// Whether two plays of one run went the same way.
pub fn are_alike(first: (&Run, &str), second: (&Run, &str)) -> bool {
    match (block(first.0, first.1, u32::MAX), block(second.0, second.1, u32::MAX)) {
        (Some(earlier), Some(later)) => says_the_same(&earlier, &later, second.0),
        (earlier, later) => earlier == later && first.0.verdict == second.0.verdict,
    }
}

/// Whether `now`, the block of `run`, says the same of the client as `stored`.
///
/// A client that leaves in mid-case races with the server, so how far the server got after the client's last message
/// is no difference. Such a run never passes.
pub fn says_the_same(stored: &str, now: &str, run: &Run) -> bool {
    if stored == now {
        return true;
    }
    if run.verdict == Verdict::Pass {
        return false;
    }
    let stored = Parts::of(stored);
    let now = Parts::of(now);
    let server_only_got_further = stored.unheard.starts_with(&now.unheard) || now.unheard.starts_with(&stored.unheard);
    stored.conversation == now.conversation
        && stored.causes == now.causes
        && stored.verdict == now.verdict
        && server_only_got_further
        && (stored.application == now.application || run.has_crashed())
}

/// A block, split at the client's last message.
struct Parts<'a> {
    conversation: Vec<&'a str>,
    /// What the server sent after it.
    unheard: Vec<&'a str>,
    /// What the application did after it.
    application: Vec<&'a str>,
    causes: Vec<&'a str>,
    verdict: Option<&'a str>,
}

impl Parts<'_> {
    fn of(block: &str) -> Parts<'_> {
        let (causes, mut conversation): (Vec<&str>, Vec<_>) = block.lines().partition(|line| is_cause(line));
        let verdict = conversation.pop();
        let rest = conversation.split_off(end_of_client(&conversation));
        let is_about_application = |line: &&str| line.starts_with("app") || line.starts_with(told::LABEL);
        let (application, unheard) = rest.into_iter().partition(is_about_application);
        Parts { conversation, unheard, application, causes, verdict }
    }
}

/// The number of lines up to the client's last message. The first line, which sets the client up, always counts.
fn end_of_client(lines: &[&str]) -> usize {
    let is_from_client = |line: &&str| line.starts_with("client") && !line.ends_with("(no answer)");
    let last = lines.iter().rposition(is_from_client).unwrap_or(0);
    lines.len().min(last + 1)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{outcome::NO_CRASH, protocol::Cell, report::samples::finding};

    const CALL: &str = "app      connect\nclient → tools/call\n";
    const ASKED: &str = "app      connect\nclient → tools/call\nserver ← ping\nclient → (no answer)\n";
    const ANSWERED: &str = "app      connect\nclient → tools/call\nserver ← ping\nclient → result\n";

    fn run(rule: Option<&str>) -> Run {
        let verdict = if rule.is_some() { Verdict::Fail } else { Verdict::Pass };
        let findings = rule.map(|rule| finding(rule, Severity::Fail, "")).into_iter().collect();
        Run { findings, ..Run::new("a/b", Cell::all().next().unwrap(), verdict) }
    }

    #[test]
    fn what_follows_a_crash_is_left_out_and_matches_a_snapshot_that_has_it() {
        let crashed = run(Some(NO_CRASH));
        let verdict = format!("verdict  fail (fail {NO_CRASH})\n");
        let now = block(&crashed, ASKED, 1).unwrap();
        assert_eq!(now, format!("{CALL}{verdict}"));
        assert!(says_the_same(&format!("{ASKED}{verdict}"), &now, &crashed));
    }

    #[rstest]
    #[case::older_suite("mine/rule", 2, false)]
    #[case::this_suite("mine/rule", 3, true)]
    #[case::rule_that_is_left_out("mine/other", 3, false)]
    fn a_cause_is_compared_only_where_the_snapshot_can_have_it(
        #[case] rule: &str,
        #[case] suite: u32,
        #[case] has_it: bool,
    ) {
        let run = run(Some("mine/rule"));
        let with_cause = block(&run, &format!("{CALL}cause    {rule}: the client sends x\n"), suite).unwrap();
        assert_eq!(says_the_same(&block(&run, CALL, suite).unwrap(), &with_cause, &run), !has_it);
    }

    #[rstest]
    #[case::older_suite(2, true)]
    #[case::this_suite(3, false)]
    fn what_the_application_was_told_is_compared_from_suite_3(#[case] suite: u32, #[case] is_same: bool) {
        let run = run(Some("mine/rule"));
        let with_error = block(&run, &format!("{CALL}told     Refused\n"), suite).unwrap();
        assert_eq!(says_the_same(&block(&run, CALL, suite).unwrap(), &with_error, &run), is_same);
    }

    #[rstest]
    #[case::the_server_got_further(Some("mine/rule"), ASKED, true)]
    #[case::the_client_got_further(Some("mine/rule"), ANSWERED, false)]
    #[case::a_pass_is_exact(None, ASKED, false)]
    fn only_the_servers_last_messages_may_vary(#[case] rule: Option<&str>, #[case] other: &str, #[case] alike: bool) {
        assert_eq!(are_alike((&run(rule), CALL), (&run(rule), other)), alike);
    }
}
