//! What broke a rule, where a rendition leaves that out: a notification that no step waited for, or the server's framing.

use super::{
    heads::without_own_meta,
    normalise::{Normaliser, Surroundings},
};
use crate::{
    case::Case,
    outcome::{Finding, Run, Severity},
    protocol::{Kind, Message, Side, json},
    text::printable,
    transcript::{Entry, Frame, What},
};

/// Begins each such line. The rule's id and a colon follow.
pub const LABEL: &str = "cause    ";

/// The first suite whose snapshots have such lines.
pub const SINCE: u32 = 3;

/// The lines that follow a rendition. They stand apart from it, since when a client sends a notification is a race.
pub fn causes(entries: &[Entry], run: &Run, case: &Case, surroundings: &Surroundings) -> String {
    let line = |finding: &Finding| {
        let is_by_step = case.steps.iter().any(|step| step.rule.as_ref() == Some(&finding.rule));
        let cause = if is_by_step { framing(entries) } else { notification(entries, finding, surroundings) };
        Some(format!("{}\n", printable(&format!("{LABEL}{}: {}", finding.rule, cause?))))
    };
    run.findings.iter().filter(|finding| finding.verdict > Severity::Note).filter_map(line).collect()
}

/// The rule that a line of [`causes`] is about.
pub fn rule_of(line: &str) -> Option<&str> {
    Some(line.strip_prefix(LABEL)?.split_once(": ")?.0)
}

fn frame_of(entry: &Entry) -> Option<&Frame> {
    match &entry.what {
        What::Frame(frame) => Some(frame),
        What::Event(_) => None,
    }
}

/// The places of the cuts are left out, since they depend on the length of the client's ids.
fn framing(entries: &[Entry]) -> Option<String> {
    let framing = entries.iter().filter_map(frame_of).find_map(|frame| frame.framing.as_ref())?;
    let pieces = if framing.cuts.is_empty() { "" } else { " in pieces" };
    Some(format!("the server writes {}{pieces}", framing.around("{…,…}")))
}

/// Which of a client's own requests comes first is a race, and so is which is the first with a wrong header. So only
/// a notification that offends by itself is shown.
fn notification(entries: &[Entry], finding: &Finding, surroundings: &Surroundings) -> Option<String> {
    let index = usize::try_from(finding.seq?).ok()?.checked_sub(1)?;
    let frame = frame_of(entries.get(index)?).filter(|frame| frame.from == Side::Client && finding.http.is_none())?;
    let message = json::read(&frame.bytes).ok()?.value;
    if message.kind() != Kind::Notification {
        return None;
    }
    let normal = Normaliser::new(surroundings, &[]).value(&without_own_meta(&message));
    let params = normal.get("params").map(|params| format!(" {params}")).unwrap_or_default();
    Some(format!("the client sends {}{params}", message.method()))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::simulation::{WORKSPACE, case, cell, play};

    #[rstest]
    #[case::framing(
        "decodes-each-chunk",
        "stdio/split-writes",
        r"stdio/reads-by-line: the server writes {…,…}\n in pieces"
    )]
    #[case::notification(
        "unflagged-change",
        "roots/change-unannounced",
        "the client sends notifications/roots/list_changed"
    )]
    fn the_cause_is_the_same_whatever_the_timing(#[case] fault: &str, #[case] id: &str, #[case] expected: &str) {
        let case = case(id);
        let lines = [0, 1, 2].map(|seed| {
            let (run, entries) = play(&case, cell("stdio 2025-11-25"), &[fault], seed);
            causes(&entries, &run, &case, &Surroundings { workspace: WORKSPACE, bait: "" })
        });
        assert!(lines[0].contains(expected) && lines.iter().all(|line| *line == lines[0]), "{lines:?}");
    }
}
