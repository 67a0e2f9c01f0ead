//! Conversations in a terminal: the few lines under a finding, and whole runs for `show`.

use anstyle::Style;

use super::{
    log,
    style::{self, BOLD, DIM, field, paint},
};
use crate::{
    outcome::{Evidence, Finding, Line, Run, Severity},
    report::{
        excerpt::{self, Row, label},
        marks,
        phrases::plain,
    },
    text::printable,
};

/// `(authorization server) `, or nothing.
fn party(line: &Line) -> String {
    line.party.as_ref().map(|party| format!("({}) ", plain(party))).unwrap_or_default()
}

/// Puts the line's label before the first of `rows`, and indents the others.
fn labelled(label: &str, rows: Vec<String>) -> Vec<String> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(rows).map(|(label, row)| field(label, &row)).collect()
}

/// Carets under the marked part show it in a log without colours too.
fn marked(evidence: &Evidence, style: Style) -> Vec<String> {
    let before = plain(&evidence.before);
    let marked = plain(&evidence.marked);
    let after = plain(&evidence.after);
    if marked.is_empty() {
        return vec![format!("{before}{after}")];
    }
    let carets = " ".repeat(before.chars().count()) + &paint(style, "^".repeat(marked.chars().count()));
    vec![format!("{before}{}{after}", paint(style, &marked)), carets]
}

/// The few lines that led to a finding, with what offends marked.
pub fn leading_to(run: &Run, finding: &Finding) -> Vec<String> {
    let shown = |row: Row| {
        let texts = match row.is_offending {
            true => marked(&row.text, style::of_severity(finding.verdict)),
            false => vec![paint(DIM, plain(&row.text.to_string()))],
        };
        labelled(row.label, texts)
    };
    excerpt::rows(run, finding).into_iter().flat_map(shown).collect()
}

/// A whole run, with each finding under the line that it is about. `raw` shows messages as they were sent.
pub fn show(run: &Run, raw: bool) -> String {
    let verdict = paint(style::of_verdict(run.verdict), run.verdict);
    let mut lines = vec![format!("{}  {}  {verdict}", paint(BOLD, plain(&run.case)), run.cell())];
    let remarks = [("title", Some(&run.title)), ("because", run.reason.as_ref()), ("breaks", run.breaks.as_ref())];
    for (label, text) in remarks {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            lines.push(field(label, &plain(text)));
        }
    }
    lines.extend(run.setup.iter().map(|sentence| field("setup", &plain(sentence))));
    for line in &run.conversation {
        let findings = run.findings_at(line);
        lines.extend(labelled(label(line), rows(line, &findings, raw)));
        lines.extend(findings.into_iter().map(verdict_on));
    }
    lines.extend(run.findings.iter().filter(|finding| run.line_of(finding).is_none()).map(verdict_on));
    let log = log::last_lines(&run.stderr);
    if run.stderr_shared && !log.is_empty() {
        lines.push(field("stderr", &paint(DIM, "(shared with other runs)")));
    }
    lines.extend(log.iter().map(|line| field("stderr", line)));
    lines.join("\n") + "\n"
}

fn verdict_on(finding: &Finding) -> String {
    let weight =
        paint(style::of_severity(finding.verdict), format!("{:<8}", finding.verdict.to_string().to_uppercase()));
    let known = if finding.excused.is_some() { " (known)" } else { "" };
    format!("  {weight} {}{known}: {}", paint(BOLD, plain(&finding.rule)), plain(&finding.message))
}

/// A line's head, if it has one, and its message.
fn rows(line: &Line, findings: &[&Finding], raw: bool) -> Vec<String> {
    let style = style::of_severity(findings.iter().map(|finding| finding.verdict).max().unwrap_or(Severity::Note));
    let mut rows = Vec::new();
    if line.party.is_some() {
        rows.push(party(line).trim_end().to_owned());
    }
    if let Some(head) = &line.http {
        let parts: Vec<_> = findings.iter().filter_map(|finding| finding.http.as_ref()).collect();
        rows.extend(marks::head(head, &parts).iter().flat_map(|row| marked(row, style)));
    }
    if !line.has_body() {
        return rows;
    }
    let about_message: Vec<_> = findings.iter().filter(|finding| !marks::is_about_head(finding, line)).collect();
    if raw {
        // The bar keeps text that looks like a workflow command from beginning a line.
        let bytes = printable(line.as_sent());
        rows.push(if bytes.trim_start().starts_with("::") { format!("|{bytes}") } else { bytes.into_owned() });
    } else if let Some(evidence) = about_message.iter().find_map(|finding| marks::body(&line.text, finding)) {
        rows.extend(marked(&evidence, style));
    } else {
        rows.push(plain(&line.text));
        // The offending value is in the part that was cut off.
        let beyond = about_message.iter().filter_map(|finding| finding.evidence.as_ref());
        rows.extend(beyond.filter(|evidence| !evidence.marked.is_empty()).flat_map(|evidence| marked(evidence, style)));
    }
    if let Some(framing) = &line.framing {
        rows.push(format!("written as {}", plain(&excerpt::written(line.as_sent(), framing))));
    }
    rows
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::report::samples::{assert_inert, hostile, typical};

    #[test]
    fn whole_runs_mark_a_value_or_a_header() {
        let shown: Vec<_> = typical().runs[..2].iter().map(|run| show(run, false)).collect();
        insta::assert_snapshot!(anstream::adapter::strip_str(&shown.join("\n")).to_string());
    }

    #[rstest]
    fn a_hostile_client_stays_plain_text(#[values(false, true)] raw: bool) {
        for run in &hostile().runs {
            assert_inert(&style::without_own(&show(run, raw)));
        }
    }
}
