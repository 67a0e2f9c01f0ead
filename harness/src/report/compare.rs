//! Several clients side by side: the table that every format shows, and its form for the terminal.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use super::phrases::{client_label, client_traits, plain};
use crate::{
    outcome::{Finding, Report, Run, Severity, Verdict},
    protocol::Cell,
    text::{count, shorten},
};

/// What the rule rows mean where they show no finding.
pub const LEGEND: &str = "ok: the rule was seen to be kept. not judged: no run showed whether it was.";

/// Runs by case and cell, so that they can be found in any report.
type Places<'a> = HashSet<(&'a str, Cell)>;

/// One column for each client. All of its text is already plain.
pub struct Table<'a> {
    pub clients: Vec<String>,
    /// What each adapter declared, and the number of runs with each verdict.
    pub facts: Vec<Row<'a>>,
    /// Each rule that any client broke, the heaviest first.
    pub rules: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub label: String,
    /// For a rule, a finding that supplies its requirement and link.
    pub example: Option<&'a Finding>,
    pub values: Vec<Value>,
}

/// One client's place in a row.
pub struct Value {
    pub text: String,
    /// The verdict whose colour it takes.
    pub tone: Option<Verdict>,
}

pub fn table(reports: &[Report]) -> Table<'_> {
    let clients = reports.iter().map(|report| client_label(&report.client)).collect();
    Table { clients, facts: facts(reports), rules: rules(reports) }
}

fn facts(reports: &[Report]) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    let mut add = |label: &str, values: Vec<Option<Value>>| {
        if values.iter().any(Option::is_some) {
            let values = values.into_iter().map(|value| value.unwrap_or(Value { text: "-".into(), tone: None }));
            rows.push(Row { label: label.to_owned(), example: None, values: values.collect() });
        }
    };
    let number = |number: usize, tone| match number {
        0 => None,
        _ => Some(Value { text: number.to_string(), tone: Some(tone) }),
    };
    for (index, (label, _)) in client_traits(&Default::default()).into_iter().enumerate() {
        let declared = reports.iter().map(|report| client_traits(&report.client)[index].1);
        add(
            label,
            declared.map(|text| text.map(|text| Value { text: plain(&shorten(text, 20)), tone: None })).collect(),
        );
    }
    for verdict in Verdict::ALL {
        add(&format!("runs: {verdict}"), reports.iter().map(|report| number(report.count(verdict), verdict)).collect());
    }
    add("test errors", reports.iter().map(|report| number(report.errors.len(), Verdict::Error)).collect());
    add("mismatches", reports.iter().map(|report| number(report.mismatches.len(), Verdict::Fail)).collect());
    rows
}

fn rules(reports: &[Report]) -> Vec<Row<'_>> {
    let mut rules: BTreeMap<&str, (&Finding, Places)> = BTreeMap::new();
    for run in reports.iter().flat_map(|report| &report.runs) {
        for finding in &run.findings {
            let (heaviest, places) = rules.entry(&finding.rule).or_insert_with(|| (finding, HashSet::new()));
            if finding.verdict > heaviest.verdict {
                *heaviest = finding;
            }
            places.insert((&run.case, run.cell()));
        }
    }
    let mut rules: Vec<_> = rules.into_values().collect();
    rules.sort_by_key(|(heaviest, _)| Reverse(heaviest.verdict));
    let rows = rules.into_iter().map(|(heaviest, places)| Row {
        label: plain(&shorten(&heaviest.rule, 80)),
        example: Some(heaviest),
        values: reports.iter().map(|report| standing(report, &heaviest.rule, &places)).collect(),
    });
    rows.collect()
}

/// How one client fared with a rule, in the `places` where any client broke it.
fn standing(report: &Report, rule: &str, places: &Places) -> Value {
    let runs: Vec<&Run> = report.runs.iter().filter(|run| places.contains(&(&run.case, run.cell()))).collect();
    let findings = || runs.iter().flat_map(|run| &run.findings).filter(|finding| finding.rule == rule);
    let Some(severity) = findings().map(|finding| finding.verdict).max() else {
        if was_kept(report, rule, &runs) {
            return Value { text: "ok".into(), tone: Some(Verdict::Pass) };
        }
        return Value { text: "not judged".into(), tone: None };
    };
    let affected = runs.iter().filter(|run| run.findings.iter().any(|finding| finding.rule == rule)).count();
    let known = findings().filter(|finding| finding.verdict == severity).all(|finding| finding.excused.is_some());
    let tone = match severity {
        Severity::Note => None,
        Severity::Warn => Some(Verdict::Warn),
        Severity::Fail => Some(Verdict::Fail),
    };
    Value { text: format!("{severity}, {}{}", count(affected, "run"), if known { ", known" } else { "" }), tone }
}

/// A result of suite 1 does not say which rules were kept, so it goes by the `runs` in which another client broke this one.
fn was_kept(report: &Report, rule: &str, runs: &[&Run]) -> bool {
    if report.runs.iter().all(|run| run.kept.is_empty()) {
        return runs.iter().any(|run| run.verdict.is_judged());
    }
    report.runs.iter().flat_map(|run| &run.kept).any(|kept| kept == rule)
}

/// The table in aligned columns.
pub fn text(reports: &[Report]) -> String {
    let table = table(reports);
    let cells = |row: &Row| -> Vec<String> {
        std::iter::once(&row.label).chain(row.values.iter().map(|value| &value.text)).cloned().collect()
    };
    let clients = table.clients.iter().map(|client| shorten(client, 40).into_owned());
    let mut lines = vec![std::iter::once("client".to_owned()).chain(clients).collect()];
    lines.extend(table.facts.iter().map(cells));
    lines.push(Vec::new());
    lines.extend(table.rules.iter().map(cells));

    let width =
        |column| lines.iter().filter_map(|line| line.get(column)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<_> = (0..=reports.len()).filter_map(width).collect();
    let mut text = String::new();
    for line in &lines {
        let padded: String = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        text += padded.trim_end();
        text.push('\n');
    }
    if !table.rules.is_empty() {
        text += &format!("\n{LEGEND}\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::samples::{assert_inert, hostile, rival, typical};

    #[test]
    fn a_client_that_was_not_judged_is_not_ok() {
        insta::assert_snapshot!(text(&[typical(), rival()]));
    }

    #[test]
    fn a_rule_is_ok_where_it_was_kept_in_any_run() {
        let cell = Cell::all().next().unwrap();
        let run = Run { kept: vec!["a/kept".into()], ..Run::new("a/case", cell, Verdict::Pass) };
        let report = Report::new(Default::default(), vec![run]);
        assert_eq!(standing(&report, "a/kept", &Places::new()).text, "ok");
        assert_eq!(standing(&report, "a/other", &Places::from([("a/case", cell)])).text, "not judged");
    }

    #[test]
    fn hostile_text_stays_text() {
        assert_inert(&text(&[hostile(), hostile()]));
    }
}
