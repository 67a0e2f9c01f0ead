//! JUnit XML: one suite for each client, one test case for each run.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{
    excerpt,
    phrases::{self, affected, client_label, client_traits, plain, plain_lines, spec_link},
};
use crate::outcome::{Client, Difference, Finding, Report, Run, Verdict};

/// Diffs in one suite.
const MAX_DIFFERENCES: usize = 50;

pub fn render(reports: &[Report]) -> String {
    let mut junit = quick_junit::Report::new("mcp-proctor");
    for report in reports {
        let mut suite = suite(report);
        if reports.iter().filter(|other| other.client.name == report.client.name).count() > 1 {
            suite.name = client_label(&report.client).into();
        }
        junit.add_test_suite(suite);
    }
    junit.to_string().expect("writing XML to a string")
}

/// CI systems follow a test by its name, so no name holds a version or a message, and a passing command has the same
/// test cases as a failing one.
fn suite(report: &Report) -> TestSuite {
    let mut suite = TestSuite::new(client_label(&Client { version: String::new(), ..report.client.clone() }));
    suite.add_property(("version".to_owned(), plain(&report.client.version)));
    for (name, value) in client_traits(&report.client) {
        suite.add_properties(value.map(|value| (name.to_owned(), plain(value))));
    }
    let diffs = report.differences.iter().take(MAX_DIFFERENCES).map(|difference| diff(report, difference));
    let mismatches: Vec<_> = report.mismatches.iter().cloned().chain(diffs).collect();
    suite.add_test_case(general_case("the test is carried out", NonSuccessKind::Error, &report.errors));
    suite.add_test_case(general_case("snapshots and baseline match", NonSuccessKind::Failure, &mismatches));
    suite.add_test_cases(report.runs.iter().map(|run| test_case(run, report.strict)));
    if !report.notices.is_empty() {
        suite.set_system_out(joined(report.notices.iter().cloned()));
    }
    suite
}

/// A test case about the command as a whole, which passes if there are no `problems`.
fn general_case(name: &str, kind: NonSuccessKind, problems: &[String]) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(first) = problems.first() {
        status = TestCaseStatus::non_success(kind);
        status.set_message(plain(first.lines().next().unwrap_or_default()));
        status.set_description(plain_lines(&problems.join("\n")));
    }
    let mut case = TestCase::new(name, status);
    case.set_classname("mcp-proctor");
    case
}

fn diff(report: &Report, difference: &Difference) -> String {
    let runs = report.runs_with(difference);
    let steadiness = runs.first().and_then(|run| phrases::steadiness_of_difference(run));
    let steadiness = steadiness.map(|(label, advice)| format!("{label}: {advice}")).unwrap_or_default();
    format!("\n{}, in {}\n{}{steadiness}", difference.file, affected(runs), difference.diff)
}

fn test_case(run: &Run, strict: bool) -> TestCase {
    let (failing, tolerated): (Vec<_>, Vec<_>) = run.findings.iter().partition(|finding| finding.fails(strict));
    let worst = failing.iter().min_by_key(|finding| std::cmp::Reverse(finding.verdict));
    let reason = run.reason.as_deref().map_or_else(|| run.verdict.to_string(), plain);
    let (mut status, kind, message) = match (run.verdict, worst) {
        (Verdict::Error, _) => (TestCaseStatus::non_success(NonSuccessKind::Error), run.verdict.to_string(), reason),
        (_, Some(worst)) => {
            (TestCaseStatus::non_success(NonSuccessKind::Failure), plain(&worst.rule), plain(&worst.message))
        }
        (verdict, None) if verdict.is_judged() => (TestCaseStatus::success(), String::new(), String::new()),
        (verdict, None) => (TestCaseStatus::skipped(), verdict.to_string(), reason),
    };
    status.set_type(kind).set_message(message);
    let went_wrong = run.verdict == Verdict::Error || worst.is_some();
    if went_wrong {
        let repeat = run.repeat.iter().map(|command| format!("repeat: {command}"));
        status.set_description(joined(failing.into_iter().flat_map(|finding| details(run, finding)).chain(repeat)));
    }

    // Some viewers show only the name, so it is unique without the class.
    let mut case = TestCase::new(plain(&format!("{} ({})", run.case, run.cell())), status);
    case.set_classname(plain(run.case.rsplit_once('/').map_or(&run.case, |(folder, _)| folder)));
    if !tolerated.is_empty() {
        case.set_system_out(joined(tolerated.into_iter().flat_map(|finding| details(run, finding))));
    }
    if went_wrong && !run.stderr.is_empty() {
        case.set_system_err(plain_lines(&run.stderr));
    }
    case
}

fn details(run: &Run, finding: &Finding) -> Vec<String> {
    let mut lines = vec![format!("{} {}: {}", finding.verdict, finding.rule, finding.message)];
    lines.extend(finding.source.as_ref().map(|source| format!("  at: {}:{}", source.file, source.line)));
    lines.extend(phrases::requirement(finding).map(|requirement| format!("  expected: {requirement}")));
    lines.extend(phrases::harm(finding).map(|harm| format!("  harm: {harm}")));
    lines.extend(excerpt::circumstances(run, finding).iter().map(|(label, sentence)| format!("  {label}: {sentence}")));
    lines.extend(excerpt::rows(run, finding).iter().map(|row| format!("  {:<8} {}", row.label, row.text)));
    lines.extend(spec_link(finding).map(|link| format!("  see: {link}")));
    lines.extend(finding.excused.as_ref().map(|reason| format!("  excused: {reason}")));
    lines
}

fn joined(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| plain(&line)).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples::{assert_inert, hostile, rival, typical};

    #[test]
    fn failures_errors_and_skips_are_kept_apart() {
        insta::assert_snapshot!(render(&[typical()]));
    }

    #[test]
    fn warnings_fail_only_when_strict() {
        assert_eq!(suite(&Report { strict: true, ..typical() }).failures, suite(&typical()).failures + 1);
    }

    #[test]
    fn names_are_the_same_whatever_the_version_and_the_problems() {
        let names = |report: &Report| {
            let suite = suite(report);
            (suite.name.to_string(), suite.test_cases.iter().map(|case| case.name.to_string()).collect::<Vec<_>>())
        };
        let mut mended = Report { errors: Vec::new(), mismatches: Vec::new(), differences: Vec::new(), ..typical() };
        mended.client.version = "3".to_owned();
        assert_eq!(names(&mended), names(&typical()));
    }

    #[test]
    fn each_client_is_a_suite() {
        assert_eq!(render(&[typical(), rival()]).matches("<testsuite ").count(), 2);
    }

    #[test]
    fn hostile_text_stays_text() {
        let xml = render(&[hostile()]);
        assert_inert(&xml);
        assert!(xml.contains("&lt;/script&gt;&lt;b&gt;x") && !xml.contains("<b>") && !xml.contains("]]>"));
    }
}
