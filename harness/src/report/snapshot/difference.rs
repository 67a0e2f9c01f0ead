//! Gathers the runs that differ from their snapshots, so that each distinct change is shown once.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use similar::{Algorithm, ChangeTag, DiffTag, TextDiff};

use crate::{outcome::Difference, report::diff::words};

/// The pieces of text that a change replaces, each with what replaces it.
type Edits = BTreeSet<(String, String)>;

/// What changed, in the order in which reports show it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Behaviour,
    /// A run is played that was not, or the other way round.
    Verdict,
}

#[derive(Default)]
pub struct Differences(BTreeMap<(Kind, Edits), Difference>);

impl Differences {
    /// `run` is the run's position in the report.
    pub fn add(&mut self, kind: Kind, run: usize, file: &Path, stored: &str, now: &str) {
        let edits = match kind {
            Kind::Behaviour => edits(stored, now),
            Kind::Verdict => Edits::from([(stored.to_owned(), now.to_owned())]),
        };
        let example = Difference { file: file.display().to_string(), diff: diff(stored, now), runs: vec![run] };
        let Some(known) = self.0.get_mut(&(kind, edits.clone())) else {
            self.0.insert((kind, edits), example);
            return;
        };
        // The shortest example is the easiest to read.
        if example.diff.len() < known.diff.len() {
            let others = std::mem::replace(known, example).runs;
            known.runs.extend(others);
        } else {
            known.runs.push(run);
        }
    }

    /// Changes of behaviour first, and the commonest first among them.
    pub fn into_sorted(self) -> Vec<Difference> {
        let mut all: Vec<_> = self.0.into_iter().collect();
        all.sort_by_key(|((kind, _), difference)| (*kind, Reverse(difference.runs.len())));
        all.into_iter().map(|(_, difference)| difference).collect()
    }
}

/// The changed lines with one line around them, as `diff -u` marks them.
pub fn diff(stored: &str, now: &str) -> String {
    let diff = TextDiff::from_lines(stored, now);
    let mut hunks = Vec::new();
    for group in diff.grouped_ops(1) {
        let mut hunk = String::new();
        for change in group.iter().flat_map(|op| diff.iter_changes(op)) {
            hunk.push(match change.tag() {
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
                ChangeTag::Equal => ' ',
            });
            hunk.push_str(change.value());
        }
        hunks.push(hunk);
    }
    hunks.join(" …\n")
}

/// One change to a client shows in many cases amid different text, so changes are told apart by their words alone.
fn edits(stored: &str, now: &str) -> Edits {
    let stored = words(stored);
    let now = words(now);
    let mut edits = Edits::new();
    for op in similar::capture_diff_slices(Algorithm::Myers, &stored, &now) {
        if op.tag() != DiffTag::Equal {
            edits.insert((stored[op.old_range()].concat(), now[op.new_range()].concat()));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_change_in_several_cases_is_shown_once_and_before_verdicts() {
        let mut differences = Differences::default();
        let file = Path::new("a.snap");
        differences.add(Kind::Verdict, 0, file, "not-applicable\n", "pass\n");
        differences.add(Kind::Verdict, 1, file, "not-applicable\n", "pass\n");
        differences.add(Kind::Behaviour, 2, file, "[\"file:a\",\"file:b\"]\n", "[\"a\",\"b\"]\n");
        differences.add(Kind::Behaviour, 3, file, "code 1\n", "code 2\n");
        differences.add(Kind::Behaviour, 4, file, "[\"file:c\"]\n", "[\"c\"]\n");
        let shown: Vec<_> = differences.into_sorted().into_iter().map(|shown| (shown.diff, shown.runs)).collect();
        let expected = [
            ("-[\"file:c\"]\n+[\"c\"]\n".to_owned(), vec![4, 2]),
            ("-code 1\n+code 2\n".to_owned(), vec![3]),
            ("-not-applicable\n+pass\n".to_owned(), vec![0, 1]),
        ];
        assert_eq!(shown, expected);
    }
}
