//! Lines of a conversation in a terminal.

use super::style::{self, DIM, field, paint};
use crate::{
    outcome::{Evidence, Finding, Line, Run, Speaker},
    report::phrases::plain,
    text::shorten,
};

/// Characters shown of a line that only leads up to a finding.
const CONTEXT: usize = 140;

fn label(line: &Line) -> &'static str {
    match line.from {
        Speaker::Client => "client →",
        Speaker::Server => "server ←",
        Speaker::Application => "app",
        Speaker::Harness => "harness",
    }
}

/// The few lines that led to a finding, with what offends marked.
pub fn leading_to(run: &Run, finding: &Finding) -> Vec<String> {
    let mut lines = Vec::new();
    let mut label_of_evidence = "message";
    for line in run.lines_leading_to(finding) {
        if Some(line.seq) == finding.seq && finding.evidence.is_some() {
            label_of_evidence = label(line);
        } else {
            lines.push(field(label(line), &paint(DIM, plain(&shorten(&line.text, CONTEXT)))));
        }
    }
    if let Some(evidence) = &finding.evidence {
        lines.extend(marked(label_of_evidence, evidence, finding));
    }
    lines
}

/// Carets under the offending value show it in a log without colours too.
fn marked(label: &str, evidence: &Evidence, finding: &Finding) -> Vec<String> {
    let style = style::of_severity(finding.verdict);
    let before = plain(&evidence.before);
    let marked = plain(&evidence.marked);
    let after = plain(&evidence.after);
    if marked.is_empty() {
        return vec![field(label, &format!("{before}{after}"))];
    }
    let carets = " ".repeat(before.chars().count()) + &paint(style, "^".repeat(marked.chars().count()));
    vec![field(label, &format!("{before}{}{after}", paint(style, &marked))), field("", &carets)]
}
