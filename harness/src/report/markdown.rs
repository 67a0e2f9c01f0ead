//! Markdown for a job summary or a pull request comment.

use super::{
    compare::{self, Row},
    compatibility, diff, excerpt, marks,
    phrases::{
        self, affected, at_most, client_label, client_traits, code_spans, errors, plain, runs_of, spec_link, tally,
    },
};
use crate::{
    outcome::{Compatibility, Difference, Group, Report, Severity, Verdict},
    text::{count, shorten},
};

/// These keep a summary well below the 1 MiB that GitHub accepts.
const MAX_FINDINGS: usize = 40;
const MAX_ROWS: usize = 200;
const MAX_PROBLEMS: usize = 10;
const MAX_TEXT: usize = 600;
const MAX_DIFFERENCES: usize = 12;

/// One client's findings, or several clients side by side.
pub fn render(reports: &[Report]) -> String {
    let mut blocks = match reports {
        [report] => single(report),
        _ => comparison(reports),
    };
    blocks.extend(real_servers(reports));
    blocks.join("\n\n") + "\n"
}

fn real_servers(reports: &[Report]) -> Vec<String> {
    let table = compatibility::table(reports);
    if table.is_empty() {
        return Vec::new();
    }
    let cell = |run: &Option<(_, &Compatibility)>| match run.map(|(_, it)| compatibility::cell(it)) {
        Some((text, Verdict::Fail)) => format!("**{text}**"),
        other => other.map(|(text, _)| text).unwrap_or_default(),
    };
    let rows = table.iter().map(|row| [escaped(&row.label)].into_iter().chain(row.runs.iter().map(cell)).collect());
    vec![format!("### {}", compatibility::TITLE), grid("Profile", reports, rows), compatibility::LEGEND.to_owned()]
}

/// A table with a column for each client.
fn grid(corner: &str, reports: &[Report], rows: impl Iterator<Item = Vec<String>>) -> String {
    let clients = reports.iter().map(|report| escaped(&client_label(&report.client)));
    let head = [[corner.to_owned()].into_iter().chain(clients).collect(), vec!["---".to_owned(); reports.len() + 1]];
    let lines = head.into_iter().chain(rows.take(MAX_ROWS)).map(|cells| format!("| {} |", cells.join(" | ")));
    lines.collect::<Vec<_>>().join("\n")
}

fn single(report: &Report) -> Vec<String> {
    let mut blocks = vec![format!("## MCP conformance: {}", escaped(&client_label(&report.client)))];
    blocks.extend(problems(report));

    let counts: Vec<_> = tally(report).map(|(verdict, runs)| format!("**{runs}** {verdict}")).collect();
    let total = count(report.runs.len(), "run");
    let known = phrases::against_baseline(report).map(|line| format!(" {line}")).unwrap_or_default();
    let strict = if report.strict { " Warnings fail too." } else { "" };
    blocks.push(if counts.is_empty() {
        "No runs.".to_owned()
    } else {
        format!("{total}: {}.{strict}{known}", counts.join(", "))
    });
    blocks.extend(phrases::scope(report, false).iter().map(|line| prose(line)));
    let traits = client_traits(&report.client).into_iter();
    let traits: Vec<_> = traits.filter_map(|(label, value)| Some(format!("{label} {}", code(value?)))).collect();
    if !traits.is_empty() {
        blocks.push(format!("The adapter declares: {}.", traits.join(", ")));
    }

    let (open, quiet): (Vec<_>, Vec<_>) = report
        .groups()
        .into_iter()
        .partition(|group| group.finding.excused.is_none() && group.finding.verdict != Severity::Note);
    blocks.extend(open.iter().take(MAX_FINDINGS).flat_map(finding));
    if open.len() > MAX_FINDINGS {
        blocks.push(format!("The JSON and HTML reports have {}.", count(open.len() - MAX_FINDINGS, "more finding")));
    }
    blocks.extend(report.differences.iter().take(MAX_DIFFERENCES).flat_map(|one| difference(report, one)));
    if report.differences.len() > MAX_DIFFERENCES {
        let rest = count(report.differences.len() - MAX_DIFFERENCES, "more difference");
        blocks.push(format!("The JSON and HTML reports have {rest}."));
    }
    if !quiet.is_empty() {
        let items: Vec<_> = quiet.iter().map(|group| brief(report, group)).collect();
        blocks.push(format!("<details><summary>Notes and known findings ({})</summary>", quiet.len()));
        blocks.push(format!("- {}", at_most(&items, MAX_FINDINGS).join("\n- ")));
        blocks.push("</details>".to_owned());
    }
    blocks
}

fn problems(report: &Report) -> Vec<String> {
    [
        ("Notice", &report.notices),
        ("Error", &errors(report)),
        ("Mismatch", &report.mismatches),
        ("Flaky", &phrases::flaky_runs(report)),
    ]
    .into_iter()
    .flat_map(|(label, lines)| {
        at_most(lines, MAX_PROBLEMS).into_iter().map(move |line| format!("> **{label}:** {}", prose(&line)))
    })
    .collect()
}

fn finding(group: &Group) -> Vec<String> {
    let (run, finding) = group.example();
    let icon = if finding.verdict == Severity::Fail { "❌" } else { "⚠️" };
    let evidence = marks::offending(run, finding);
    let evidence = evidence.as_ref();
    let link = spec_link(finding).map(|link| format!("[Specification]({link})"));
    let expected = phrases::requirement(finding).map(prose).into_iter().chain(link).collect::<Vec<_>>().join(" ");
    let circumstances = excerpt::circumstances(run, finding).into_iter().map(|(_, sentence)| prose(&sentence));
    let rows =
        excerpt::rows(run, finding).into_iter().map(|row| format!("<br>{} {}", row.label, code(&row.text.to_string())));
    let items = [
        ("Found", Some(prose(&finding.message))),
        ("Value", evidence.filter(|evidence| !evidence.marked.is_empty()).map(|evidence| code(&evidence.marked))),
        ("At", finding.source.as_ref().map(|source| code(&format!("{}:{}", source.file, source.line)))),
        ("Expected", Some(expected).filter(|expected| !expected.is_empty())),
        ("Harm", phrases::harm(finding).as_deref().map(prose)),
        (
            if finding.needs.is_some() { "Needs" } else { "Case" },
            Some(circumstances.collect::<Vec<_>>().join("<br>")).filter(|case| !case.is_empty()),
        ),
        ("Conversation", Some(rows.collect::<String>()).filter(|rows| !rows.is_empty())),
        ("Affects", Some(escaped(&affected(runs_of(group))))),
        ("Played again", phrases::steadiness_of_finding(group).map(steadiness)),
        ("Repeat", run.repeat.as_deref().map(code)),
    ];
    let items: Vec<_> =
        items.into_iter().filter_map(|(label, text)| Some(format!("- **{label}:** {}", text?))).collect();
    vec![format!("### {icon} {} {}", finding.verdict, code(&finding.rule)), items.join("\n")]
}

fn steadiness((label, advice): (&str, String)) -> String {
    format!("{label}: {}", prose(&advice))
}

fn difference(report: &Report, difference: &Difference) -> Vec<String> {
    let runs = report.runs_with(difference);
    let lines = diff::in_brief(&difference.diff).iter().map(|line| bounded(line)).collect::<Vec<_>>().join("\n");
    let fence = "`".repeat((most_backticks(&lines) + 1).max(3));
    let mut items = format!("- **Affects:** {}", escaped(&affected(runs.iter().copied())));
    if let Some(played) = runs.first().and_then(|run| phrases::steadiness_of_difference(run)) {
        items += &format!("\n- **Played again:** {}", steadiness(played));
    }
    vec![format!("### Changed: {}", code(&difference.file)), format!("{fence}diff\n{lines}\n{fence}"), items]
}

fn brief(report: &Report, group: &Group) -> String {
    let finding = group.finding;
    let runs = phrases::extent(report, group);
    let reason = finding.excused.as_ref().map_or(String::new(), |reason| format!(" **Known:** {}", prose(reason)));
    format!("{} {}, {runs}: {}{reason}", finding.verdict, code(&finding.rule), prose(&finding.message))
}

fn comparison(reports: &[Report]) -> Vec<String> {
    let table = compare::table(reports);
    let mut blocks = vec![format!("## MCP conformance: {}", count(reports.len(), "client"))];
    for (report, client) in reports.iter().zip(&table.clients) {
        let notices = at_most(&report.notices, MAX_PROBLEMS).into_iter();
        blocks.extend(notices.map(|notice| format!("> **Notice** for {}: {}", escaped(client), prose(&notice))));
    }
    blocks.push(grid("Client", reports, table.facts.iter().map(cells)));
    if !table.rules.is_empty() {
        blocks.extend([grid("Rule", reports, table.rules.iter().map(cells)), compare::LEGEND.to_owned()]);
    }
    if table.rules.len() > MAX_ROWS {
        blocks.push(format!("The HTML report has {}.", count(table.rules.len() - MAX_ROWS, "more rule")));
    }
    blocks
}

fn cells(row: &Row) -> Vec<String> {
    let label = escaped(&row.label);
    let label = row.example.and_then(spec_link).map_or(label.clone(), |link| format!("[{label}]({link})"));
    std::iter::once(label).chain(row.values.iter().map(|value| escaped(&value.text))).collect()
}

fn bounded(text: &str) -> String {
    shorten(&plain(text), MAX_TEXT).into_owned()
}

/// A message, with its backticks as code.
fn prose(text: &str) -> String {
    code_spans(&bounded(text)).map(|(part, is_code)| if is_code { code(part) } else { escaped(part) }).collect()
}

/// Text that forms no markup, HTML, table cell, mention or automatic link. It must not start a line.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in bounded(text).chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' => safe.push('\\'),
            '/' if safe.ends_with(':') => safe.push('\\'),
            '.' if safe.ends_with("www") => safe.push('\\'),
            // GitHub finds mentions and addresses after it has removed backslashes.
            '@' => {
                safe.push_str("@<!---->");
                continue;
            }
            _ => {}
        }
        safe.push(c);
    }
    safe
}

/// A code span that its content cannot close.
fn code(text: &str) -> String {
    let text = bounded(text);
    let fence = "`".repeat(most_backticks(&text) + 1);
    let space = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{fence}{space}{text}{space}{fence}")
}

/// The length of the longest row of backticks.
fn most_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::report::samples::{HOSTILE, assert_inert, hostile, rival, typical};

    #[test]
    fn one_client() {
        insta::assert_snapshot!(render(&[typical()]));
    }

    #[test]
    fn two_clients() {
        insta::assert_snapshot!(render(&[typical(), rival()]));
    }

    #[rstest]
    #[case("</script><b>x", r"\</script\>\<b\>x")]
    #[case("![a](https://b) www.c @d", r"!\[a\](https:\//b) www\.c @<!---->d")]
    #[case("a `<b>` \\`c`", r"a `<b>` \\`c`")]
    #[case("a ``<b>", r"a \`\`\<b\>")]
    fn markup_in_a_message_is_escaped(#[case] message: &str, #[case] expected: &str) {
        assert_eq!(prose(message), expected);
    }

    #[test]
    fn code_cannot_close_its_span() {
        assert_eq!(code("a`` <b>`"), "``` a`` <b>` ```");
    }

    #[rstest]
    fn hostile_text_stays_text(#[values(1, 2)] clients: usize) {
        let without_diffs = |report| vec![Report { differences: Vec::new(), ..report }; clients];
        let markdown = render(&without_diffs(hostile()));
        assert_inert(&markdown);
        assert_eq!(markdown.lines().count(), render(&without_diffs(typical())).lines().count());
        // Only a code span, here always fenced with four backticks, may hold markup unescaped.
        for prose in markdown.lines().flat_map(|line| line.split("````").step_by(2)) {
            assert!(!prose.contains("<b>") && !prose.contains("[f]("), "{prose}");
        }
    }

    #[test]
    fn a_diff_cannot_close_its_block() {
        let report = hostile();
        let block = &difference(&report, &report.differences[0])[1];
        assert_inert(block);
        assert!(block.starts_with("````diff\n") && block.matches("````").count() == 2, "{block}");
    }

    #[test]
    fn the_size_is_bounded() {
        let mut report = hostile();
        report.runs[0].findings[0].message = HOSTILE.repeat(20);
        report.runs = vec![report.runs[0].clone(); 500];
        report.runs.iter_mut().enumerate().for_each(|(index, run)| run.findings[0].rule = index.to_string());
        report.mismatches = vec![HOSTILE.repeat(20); 500];
        assert!(render(&[report]).len() < 200_000);
    }
}
