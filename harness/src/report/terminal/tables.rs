//! The verdicts in bulk: a line for each area, and the grid of all runs.

use std::collections::{BTreeMap, BTreeSet};

use super::style::{self, BOLD, DIM, mark, paint};
use crate::{
    outcome::{Report, Run, Verdict, area},
    protocol::{Revision, Transport},
    report::phrases::{by_case, plain},
};

/// Characters in one transport's column of the grid.
const COLUMN: usize = 6;

/// Areas on one line, where each gets only a mark.
const MARKS_IN_A_LINE: usize = 9;

/// `3 pass, 1 fail`
pub fn counts<'a>(runs: impl Iterator<Item = &'a Run> + Clone) -> String {
    let mut counts = Vec::new();
    for verdict in Verdict::ALL {
        let number = runs.clone().filter(|run| run.verdict == verdict).count();
        if number > 0 {
            counts.push(paint(style::of_verdict(verdict), format!("{number} {verdict}")));
        }
    }
    counts.join(", ")
}

/// A line for each area, or a mark for each if there are more than `most`. For one, the closing line says it all.
pub fn areas(report: &Report, most: usize) -> Vec<String> {
    let mut areas: BTreeMap<String, Vec<&Run>> = BTreeMap::new();
    for run in &report.runs {
        areas.entry(plain(area(&run.case))).or_default().push(run);
    }
    if areas.len() < 2 {
        return Vec::new();
    }
    let worst = |runs: &[&Run]| runs.iter().map(|run| run.verdict).max().unwrap_or(Verdict::NotApplicable);
    if areas.len() > most {
        let marked: Vec<_> = areas.iter().map(|(name, runs)| format!("{} {name}", mark(worst(runs)))).collect();
        return marked.chunks(MARKS_IN_A_LINE).map(|line| line.join("  ")).collect();
    }
    let width = areas.keys().map(|name| name.chars().count()).max().unwrap_or(0);
    let line = |(name, runs): (&String, &Vec<&Run>)| {
        format!("{} {name:<width$}  {}", mark(worst(runs)), counts(runs.iter().copied()))
    };
    areas.iter().map(line).collect()
}

/// A row for each case that was judged somewhere, a column for each revision, and in it a mark for each transport.
pub fn grid(report: &Report) -> Vec<String> {
    let mut cases = by_case(&report.runs.iter().collect::<Vec<_>>());
    cases.retain(|_, runs| runs.iter().any(|run| run.verdict >= Verdict::Pass));
    let mut columns: BTreeMap<Revision, BTreeSet<Transport>> = BTreeMap::new();
    for run in cases.values().flatten().filter(|run| run.verdict != Verdict::NotApplicable) {
        columns.entry(run.revision).or_default().insert(run.transport);
    }
    let Some(width) = cases.keys().map(|case| plain(case).chars().count()).max() else { return Vec::new() };
    // `cell` gives text that is one column wide. A revision's name takes two.
    let row = |label: &str, cell: &dyn Fn(Revision, Transport) -> String| {
        let mut row = format!("{label:<width$}  ");
        for (revision, transports) in &columns {
            row.extend(transports.iter().map(|transport| cell(*revision, *transport)));
            row += &" ".repeat(COLUMN * 2usize.saturating_sub(transports.len()));
        }
        row.trim_end().to_owned()
    };
    let mut revisions = String::new();
    for (revision, transports) in &columns {
        revisions += &format!("{revision:<0$}", COLUMN * transports.len().max(2));
    }
    let mut lines = vec![
        format!("{:width$}  {}", "", paint(BOLD, revisions.trim_end())),
        paint(DIM, row("", &|_, transport| format!("{:<COLUMN$}", transport.as_str()))),
    ];
    for (case, runs) in &cases {
        lines.push(row(&plain(case), &|revision, transport| {
            let here = runs.iter().filter(|run| run.revision == revision && run.transport == transport);
            let worst = here.map(|run| run.verdict).max();
            worst.map_or(" ".to_owned(), mark) + &" ".repeat(COLUMN - 1)
        }));
    }
    lines.push(Verdict::ALL.map(|verdict| format!("{} {verdict}", mark(verdict))).join("  "));
    lines
}
