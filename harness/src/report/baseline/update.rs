//! Bringing a baseline up to date with a report, in few entries.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Baseline, Entry, FORMAT, LeftOut,
    scope::{AnyOf, CaseGlob, TransportName},
};
use crate::{
    outcome::{Cell, Finding, Report, Run, Severity, Verdict},
    protocol::Revisions,
    text::{printable, shorten},
};

/// Beyond these, an entry that excuses too much is better than a file that nobody reads.
const MAX_CASES_PER_ENTRY: usize = 4;
const MAX_ENTRIES_PER_RULE: usize = 3;

const UNEXPLAINED: &str = "not yet explained";

type Hit<'a> = (&'a Run, &'a Finding);

/// A run that a new entry should not cover: it was judged clean, or the command was narrowed to others.
type Clean<'a> = (&'a str, Cell);

impl Baseline {
    /// This baseline without its stale entries, and with new ones for the findings that it does not excuse.
    pub fn updated(&self, report: &Report, left_out: &[LeftOut]) -> Baseline {
        let mut known: Vec<_> = self.known.iter().filter(|entry| !entry.is_stale(report, left_out)).cloned().collect();

        let mut new: BTreeMap<&str, Vec<Hit>> = BTreeMap::new();
        for run in report.runs.iter().filter(|run| run.verdict != Verdict::Error) {
            for finding in run.findings.iter().filter(|finding| finding.verdict != Severity::Note) {
                if !known.iter().any(|entry| entry.is_about(finding) && entry.covers(&run.case, run.cell())) {
                    new.entry(&finding.rule).or_default().push((run, finding));
                }
            }
        }
        for (rule, mut hits) in new {
            hits.sort_by_key(|(run, _)| (&run.case, run.cell()));
            let breaks = |run: &Run| run.findings.iter().any(|it| it.rule == rule && it.verdict != Severity::Note);
            let judged = report.runs.iter().filter(|run| run.verdict.is_judged() && !breaks(run));
            let unseen = left_out.iter().filter(|run| run.slow_rules.is_none());
            let clean: Vec<Clean> =
                judged.map(|run| (&*run.case, run.cell())).chain(unseen.map(|run| (&*run.case, run.cell))).collect();
            known.extend(entries(&hits, &clean));
        }
        // Stable, because the first of a rule's entries that matches supplies the reason.
        known.sort_by(|a, b| a.rule.cmp(&b.rule));
        Baseline { format: FORMAT, known }
    }
}

/// Entries that cover all `hits` of one rule and as few `clean` runs as a short list can.
fn entries(hits: &[Hit], clean: &[Clean]) -> Vec<Entry> {
    let splits: [fn(&Run) -> &str; 4] =
        [|_| "", |run| run.transport.as_str(), |run| &run.case, |run| run.revision.as_str()];
    splits
        .into_iter()
        .filter_map(|key| {
            let mut parts: BTreeMap<&str, Vec<Hit>> = BTreeMap::new();
            hits.iter().for_each(|hit| parts.entry(key(hit.0)).or_default().push(*hit));
            (parts.len() <= MAX_ENTRIES_PER_RULE)
                .then(|| parts.values().map(|part| entry(part, clean)).collect::<Vec<_>>())
        })
        .min_by_key(|entries| (covered(entries, clean), entries.len()))
        .expect("one part is never too many")
}

/// One entry around `hits`, without any narrowing that keeps no clean run out.
fn entry(hits: &[Hit], clean: &[Clean]) -> Entry {
    let transports: BTreeSet<_> = hits.iter().map(|(run, _)| run.transport).collect();
    let mut entry = Entry {
        rule: hits[0].1.rule.clone(),
        case: AnyOf(case_globs(hits)),
        revision: AnyOf(revision_ranges(hits).into_iter().map(Into::into).collect()),
        transport: AnyOf(transports.into_iter().map(TransportName).collect()),
        reason: default_reason(&hits[0].1.message),
    };
    let least = covered(std::slice::from_ref(&entry), clean);
    let widenings: [fn(&mut Entry); 3] =
        [|entry| entry.case.0.clear(), |entry| entry.transport.0.clear(), |entry| entry.revision.0.clear()];
    for widen in widenings {
        let mut wider = entry.clone();
        widen(&mut wider);
        if covered(std::slice::from_ref(&wider), clean) == least {
            entry = wider;
        }
    }
    entry
}

fn covered(entries: &[Entry], runs: &[Clean]) -> usize {
    runs.iter().filter(|(case, cell)| entries.iter().any(|entry| entry.covers(case, *cell))).count()
}

/// The cases themselves if they are few, otherwise their folders if those are, otherwise nothing.
fn case_globs(hits: &[Hit]) -> Vec<CaseGlob> {
    let cases: BTreeSet<_> = hits.iter().map(|(run, _)| (run.case.as_str(), "")).collect();
    let folders =
        cases.iter().map(|&(case, _)| case.rsplit_once('/').map_or((case, ""), |(folder, _)| (folder, "/*"))).collect();
    let globs = [cases, folders].into_iter().find(|globs| globs.len() <= MAX_CASES_PER_ENTRY).unwrap_or_default();
    globs.into_iter().map(|(literal, rest)| CaseGlob::starting_with(literal, rest)).collect()
}

fn revision_ranges(hits: &[Hit]) -> Vec<Revisions> {
    let mut ranges: Vec<Revisions> = Vec::new();
    for revision in hits.iter().map(|(run, _)| run.revision).collect::<BTreeSet<_>>() {
        match ranges.last_mut() {
            Some(range) if range.1 as u8 + 1 == revision as u8 => range.1 = revision,
            _ => ranges.push(Revisions::only(revision)),
        }
    }
    ranges
}

/// The finding's message, unless it holds a path or an address that differs from run to run.
pub(super) fn default_reason(message: &str) -> String {
    let is_local = |word: &str| {
        let has_port =
            word.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
        let is_path = word.contains('\\') || word.matches('/').count() > 2 || (word.starts_with('/') && word.len() > 1);
        has_port || is_path || word.contains(":/") || word == "port"
    };
    let mut words = message.split(|c: char| c.is_whitespace() || "`\"'(),;".contains(c));
    if message.trim().is_empty() || words.any(|word| is_local(word.trim_end_matches('.'))) {
        return UNEXPLAINED.to_owned();
    }
    shorten(&printable(message.trim()), 200).into_owned()
}
