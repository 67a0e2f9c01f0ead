//! A saved transcript gets the live verdict, even if every word of the conversation is the value of a secret variable.

use std::collections::BTreeSet;

use super::{Problems, is_exhaustive, rotated_cells};
use crate::{
    outcome::Run,
    reference::{self, faults},
    report::secrets::{CommandSecrets, Style},
    simulation::{case, from_text, judge, play_with_edits, schemas, to_text},
    transcript::secrets::{WireCredentials, names::is_wordlike},
};

/// A quick test takes one fault in this many.
const SAMPLE: usize = 8;

fn judgement(run: &Run) -> impl PartialEq + '_ {
    let findings: Vec<_> = run.findings.iter().map(|it| (&it.rule, it.verdict, it.seq, it.repeats)).collect();
    (run.verdict, findings, &run.kept)
}

#[test]
fn no_ordinary_word_in_the_environment_changes_the_verdict_of_a_transcript() {
    let mut problems = Problems::default();
    let mut changed_transcripts = 0;
    for (index, fault) in faults().into_iter().enumerate().step_by(if is_exhaustive() { 1 } else { SAMPLE }) {
        let case = case(fault.case);
        let edits = reference::edits(&[fault.name]).unwrap();
        let (live, mut entries) = play_with_edits(&case, rotated_cells(&case, index)[0], edits, 0);
        let text = to_text(&entries);
        // A host may run two words together for its model, and hiding the result cannot leave both of them standing.
        let is_from_host = |line: &str| case.client.model && line.contains(r#""proctor":{"#);
        let on_the_wire = text.lines().filter(|line| !is_from_host(line)).collect::<String>();
        let words: BTreeSet<_> =
            on_the_wire.split(['"', '\\', ' ']).filter(|word| word.len() >= 6 && is_wordlike(word)).collect();
        let variables = words.into_iter().map(|word| ("API_KEY".to_owned(), word.to_owned()));
        let (mut mask, _) =
            CommandSecrets::new(&[], variables).mask().for_run(&WireCredentials::default(), &mut entries);
        entries.iter_mut().for_each(|entry| mask.hide_entry(entry, Style::Transcript));
        let saved = to_text(&entries);
        changed_transcripts += usize::from(saved != text);
        let again = judge(&from_text(&saved), schemas());
        if judgement(&again) != judgement(&live) {
            problems.add_run(&format!("{} is judged differently once masked", fault.name), 0, &again, &entries);
        }
    }
    assert!(changed_transcripts > 10, "only {changed_transcripts} transcripts had anything to hide");
    problems.assert_none();
}
