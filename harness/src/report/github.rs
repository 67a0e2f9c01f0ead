//! Workflow commands that GitHub Actions turns into annotations.

use super::phrases::{affected, at_most, errors, harm, plain, requirement, runs_of, spec_link};
use crate::outcome::{Group, Report, Severity};

/// GitHub shows no more annotations of one level for a step.
const SHOWN: usize = 10;

/// One line for each notice, error, mismatch and finding. Notes and excused findings need no attention and get none.
pub fn annotations(report: &Report) -> String {
    let general = |level, lines: &[String]| {
        let commands = at_most(lines, SHOWN).into_iter();
        commands.map(move |line| command(level, &[("title", "mcp-proctor")], &[line]))
    };
    let groups = report.groups();
    let findings = groups
        .iter()
        .filter(|group| group.finding.excused.is_none() && group.finding.verdict != Severity::Note)
        .map(|group| finding(group, report.strict));
    general("warning", &report.notices)
        .chain(general("error", &errors(report)))
        .chain(findings)
        .chain(general("error", &report.mismatches))
        .collect()
}

fn finding(group: &Group, strict: bool) -> String {
    let finding = group.finding;
    let source = finding.source.as_ref().map(|source| (source.file.as_str(), source.line.to_string()));
    let mut properties = vec![("title", finding.rule.as_str())];
    properties.extend(source.iter().flat_map(|(file, line)| [("file", *file), ("line", line)]));
    let lines = [
        Some(finding.message.clone()),
        finding.evidence.as_ref().map(|evidence| format!("Sent: {evidence}")),
        requirement(finding).map(|requirement| format!("Expected: {requirement}")),
        harm(finding).map(|harm| format!("Harm: {harm}")),
        spec_link(finding).map(str::to_owned),
        Some(format!("In {}", affected(runs_of(group)))),
    ];
    let lines: Vec<_> = lines.into_iter().flatten().collect();
    command(if finding.fails(strict) { "error" } else { "warning" }, &properties, &lines)
}

fn command(level: &str, properties: &[(&str, &str)], lines: &[String]) -> String {
    let data = |text: &str| plain(text).replace('%', "%25");
    let property =
        |(name, value): &(&str, &str)| format!("{name}={}", data(value).replace(':', "%3A").replace(',', "%2C"));
    let properties: Vec<_> = properties.iter().map(property).collect();
    let lines: Vec<_> = lines.iter().map(|line| data(line)).collect();
    format!("::{level} {}::{}\n", properties.join(","), lines.join("%0A"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples::{assert_inert, hostile, typical};

    #[test]
    fn each_problem_is_annotated_once() {
        insta::assert_snapshot!(annotations(&typical()));
    }

    #[test]
    fn strict_makes_warnings_errors() {
        assert!(
            annotations(&Report { strict: true, ..typical() }).contains("::error title=roots/unsupported-is-32601::")
        );
    }

    #[test]
    fn hostile_text_adds_no_command_and_no_property() {
        let shape = |output: &str| -> Vec<_> {
            let shape_of = |line: &str| {
                let (head, message) = line.strip_prefix("::").unwrap().split_once("::").unwrap();
                assert_inert(head);
                assert_inert(message);
                (head.split(' ').next().map(str::to_owned), head.matches(',').count())
            };
            output.lines().map(shape_of).collect()
        };
        let output = annotations(&hostile());
        assert_eq!(shape(&output), shape(&annotations(&typical())));
        assert!(output.contains("%250A"));
    }
}
