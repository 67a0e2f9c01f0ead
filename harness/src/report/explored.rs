//! What the reports say of an exploration as a whole.

use super::phrases::plain;
use crate::{outcome::Explored, text::count};

/// How many features a sentence names, unless it is to name all.
const NAMED: usize = 6;

pub fn sentences(explored: &Explored, verbose: bool) -> Vec<String> {
    let Explored { seed, conversations, covered, pairs, unreached, unplayable, unconfirmed, .. } = explored;
    let list = |names: &[String]| match names.len().saturating_sub(NAMED) {
        rest @ 2.. if !verbose => format!("{} and {rest} more", names[..NAMED].join(", ")),
        _ => names.join(", "),
    };
    let all = covered.len() + unreached.len() + unplayable.values().map(Vec::len).sum::<usize>();
    let played = count(*conversations, "conversation");
    let features = count(all, "feature");
    let share =
        format!("With seed {seed}, {played} covered {} of {features}, in {}", covered.len(), count(*pairs, "pair"));
    let mut sentences =
        vec![if verbose { format!("{share}: {}.", list(covered)) } else { format!("{share}; --verbose names them.") }];
    if !unreached.is_empty() {
        sentences.push(format!("Not reached: {}.", list(unreached)));
    }
    if verbose {
        sentences
            .extend(unplayable.iter().map(|(lack, names)| format!("Not played for lack of {lack}: {}.", list(names))));
    } else if !unplayable.is_empty() {
        let names: Vec<_> = unplayable.values().flatten().cloned().collect();
        let lacks: Vec<_> = unplayable.keys().cloned().collect();
        sentences.push(format!("Not played for lack of {}: {}.", list(&lacks), list(&names)));
    }
    if *unconfirmed > 0 {
        let conversations = count(*unconfirmed, "conversation");
        sentences.push(format!("Not reported: {conversations} went wrong, and passed when played again."));
    }
    sentences.iter().map(|sentence| plain(sentence)).collect()
}
