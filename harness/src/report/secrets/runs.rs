//! Hides secrets in judged runs, which every report is made from.

use super::{
    Edits, Hit, Mask, Style,
    entries::decoded_header,
    roles::{self, Role},
    scan,
};
use crate::{
    outcome::{Client, Evidence, Line, Report, Run},
    transcript::secrets::REDACTED,
};

/// Shown the secrets in one text of a run, it says what to replace.
type Decide<'a> = dyn FnMut(&mut Mask, Vec<Hit>) -> Edits + 'a;

impl Mask {
    /// Hides what is about the report as a whole. Each run has been through [`Mask::hide_runs`] already.
    pub fn hide_report(&mut self, report: &mut Report) {
        for text in report.errors.iter_mut().chain(&mut report.notices) {
            self.hide_log(text);
        }
        self.hide_client(&mut report.client);
    }

    /// An error may quote the program's command or its log.
    pub fn hide_error(&mut self, error: &anyhow::Error) -> anyhow::Error {
        let mut text = format!("{error:#}");
        self.hide_log(&mut text);
        anyhow::anyhow!(text)
    }

    pub fn hide_client(&mut self, client: &mut Client) {
        for text in [&mut client.name, &mut client.version] {
            self.visit_prose(text, Role::Label, &mut |mask, hits| mask.edits(hits, Style::Report));
        }
    }

    /// Reads the runs twice, since a line may hold a secret that only a later one names.
    pub fn hide_runs(&mut self, runs: &mut [Run]) {
        self.is_streaming = false;
        for run in runs.iter_mut() {
            self.visit_run(run, &mut |mask, hits| {
                mask.publish_vocabulary(&hits);
                Edits::new()
            });
        }
        for run in runs {
            self.visit_run(run, &mut |mask, hits| mask.edits(hits, Style::Report));
        }
    }

    fn visit_run(&mut self, run: &mut Run, decide: &mut Decide) {
        for line in &mut run.conversation {
            self.visit_line(line, decide);
        }
        for log in run.reason.iter_mut().chain([&mut run.stderr]) {
            self.visit_prose(log, Role::Log, decide);
        }
        for sentence in &mut run.setup {
            self.visit_prose(sentence, Role::Content, decide);
        }
        for finding in &mut run.findings {
            self.visit_prose(&mut finding.message, Role::Content, decide);
            if let Some(evidence) = &mut finding.evidence {
                for (text, hits) in pieces(evidence, &mut |text| self.in_json(text.as_bytes(), roles::in_message)) {
                    scan::replace_in(text, decide(self, hits));
                }
            }
        }
        for exposure in &mut run.audit {
            for text in exposure.note.iter_mut().chain([&mut exposure.uri]) {
                self.visit_prose(text, Role::Vocabulary, decide);
            }
        }
    }

    fn visit_line(&mut self, line: &mut Line, decide: &mut Decide) {
        // OAuth's bodies have symbols for their credentials, and nothing that a user said.
        let is_message = line.has_body() && line.party.is_none();
        for text in line.raw.iter_mut().chain([&mut line.text]) {
            if !is_message {
                self.visit_prose(text, Role::Label, decide);
                continue;
            }
            let start = super::shape::start_of_message(text);
            let hits = self.in_json(&text.as_bytes()[start..], roles::in_message);
            let hits = hits.into_iter().map(|hit| Hit { range: start + hit.range.start..start + hit.range.end, ..hit });
            scan::replace_in(text, decide(self, hits.collect()));
        }
        let Some(head) = &mut line.http else { return };
        self.visit_prose(&mut head.path, Role::Label, decide);
        for (name, value) in &mut head.headers {
            let role = match roles::in_header(name, value.as_bytes()) {
                Role::Vocabulary if matches!(&**name, "mcp-session-id" | "www-authenticate" | "user-agent") => {
                    Role::Label
                }
                role => role,
            };
            let hits = decoded_header(value).map(|decoded| self.in_header_or_prose(&decoded, role));
            if hits.is_some_and(|hits| !decide(self, hits).is_empty()) {
                REDACTED.clone_into(value);
            }
            self.visit_prose(value, role, decide);
        }
    }

    fn visit_prose(&mut self, text: &mut String, role: Role, decide: &mut Decide) {
        let hits = self.in_header_or_prose(text, role);
        scan::replace_in(text, decide(self, hits));
    }
}

/// Something that has a place in a text.
pub(super) trait Placed {
    fn range(&mut self) -> &mut std::ops::Range<usize>;
}

impl Placed for Hit {
    fn range(&mut self) -> &mut std::ops::Range<usize> {
        &mut self.range
    }
}

impl Placed for (std::ops::Range<usize>, String) {
    fn range(&mut self) -> &mut std::ops::Range<usize> {
        &mut self.0
    }
}

/// The three parts of some evidence, each with what `find` finds in it when it is read in its place in the message.
pub(super) fn pieces<'a, T: Placed>(
    evidence: &'a mut Evidence,
    find: &mut dyn FnMut(&str) -> Vec<T>,
) -> [(&'a mut String, Vec<T>); 3] {
    let mut find_after = |context: &str, part: &str| {
        let mut found = find(&format!("{context}{part}"));
        found.retain_mut(|item| {
            let range = item.range();
            let is_inside = range.start >= context.len() || range.end > context.len();
            *range = range.start.saturating_sub(context.len())..range.end.saturating_sub(context.len());
            is_inside
        });
        found
    };
    let Evidence { before, marked, after } = evidence;
    // The marked value may be cut off inside a string, so a whole one stands in for it.
    let found = [find_after("", before), find_after(before, marked), find_after(&format!("{before}null"), after)];
    let [in_before, in_marked, in_after] = found;
    [(before, in_before), (marked, in_marked), (after, in_after)]
}
