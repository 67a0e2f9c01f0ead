//! Bringing a baseline up to date with a report, in few entries.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Baseline, Cause, Entry, FORMAT, LeftOut, Tested,
    scope::{AnyOf, CaseGlob, TransportName},
};
use crate::{
    outcome::{Finding, Report, Run, Severity, Verdict},
    protocol::{Cell, Revisions},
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
        let is_gone = |entry: &Entry| entry.tested == Tested::Wholly && entry.is_stale(report, left_out);
        let mut known: Vec<_> = self.known.iter().filter(|entry| !is_gone(entry)).cloned().collect();
        let narrowed = left_out.iter().filter(|run| matches!(run.cause, Cause::Narrowed | Cause::Absent));
        let unseen: Vec<Clean> = narrowed.map(|run| (run.case.as_str(), run.cell)).collect();
        for (rule, hits) in hits_by_rule(report) {
            let (explored, hits): (Vec<Hit>, Vec<Hit>) = hits.into_iter().partition(|hit| hit.1.needs.is_some());
            add_explored_entries(&mut known, explored);
            add_flaky_entry(&mut known, &hits, report, &unseen);
            let new: Vec<Hit> = hits.into_iter().filter(|hit| !known.iter().any(|entry| excuses(entry, hit))).collect();
            if new.is_empty() {
                continue;
            }
            let judged_clean = report.runs.iter().filter(|run| run.verdict.is_judged() && !run.breaks_rule(rule));
            let mut clean: Vec<Clean> = judged_clean.map(|run| (run.case.as_str(), run.cell())).collect();
            clean.extend(&unseen);
            known.extend(entries(&new, &clean));
        }
        Baseline { format: FORMAT, known, source: self.source.clone() }
    }
}

fn hits_by_rule(report: &Report) -> BTreeMap<&str, Vec<Hit<'_>>> {
    let mut rules: BTreeMap<&str, Vec<Hit>> = BTreeMap::new();
    for run in report.runs.iter().filter(|run| run.verdict != Verdict::Error) {
        for finding in run.findings.iter().filter(|finding| finding.verdict != Severity::Note) {
            rules.entry(&finding.rule).or_default().push((run, finding));
        }
    }
    for hits in rules.values_mut() {
        hits.sort_by_key(|(run, _)| (&run.case, run.cell()));
    }
    rules
}

fn excuses(entry: &Entry, (run, finding): &Hit) -> bool {
    entry.is_about(finding) && entry.covers(&run.case, run.cell())
}

/// Adds an entry for each fault that `explore` has found. Its needs narrow it enough, and its case's id may not last.
fn add_explored_entries(known: &mut Vec<Entry>, hits: Vec<Hit>) {
    for hit in hits {
        if !known.iter().any(|entry| excuses(entry, &hit)) {
            let Finding { rule, needs, message, .. } = hit.1;
            let needs = needs.as_ref().map(|needs| needs.features.clone());
            known.push(Entry { rule: rule.clone(), needs, reason: default_reason(message), ..Entry::default() });
        }
    }
}

/// Adds one entry for the cases in which a rule's `hits` come and go.
///
/// It names each case, since what it covers is no longer compared with snapshots. It covers them wherever they were
/// played, since a race that did not show on one revision may do so next time.
fn add_flaky_entry(known: &mut Vec<Entry>, hits: &[Hit], report: &Report, unseen: &[Clean]) {
    let is_known_as_flaky = |hit: &Hit| known.iter().any(|entry| entry.flaky && excuses(entry, hit));
    let flaky: Vec<&Hit> =
        hits.iter().filter(|hit| hit.0.is_flaky_in(&hit.1.rule) && !is_known_as_flaky(hit)).collect();
    let Some(first) = flaky.first() else { return };
    let cases: BTreeSet<&str> = flaky.iter().map(|(run, _)| run.case.as_str()).collect();
    let runs = report.runs.iter().filter(|run| cases.contains(run.case.as_str()));
    let everywhere: Vec<Hit> = runs.map(|run| (run, first.1)).collect();
    let mut new = tightest_entry(&everywhere);
    new.flaky = true;
    new.case = AnyOf(cases.iter().map(|case| CaseGlob::starting_with(case, "")).collect());
    widen(&mut new, &[clear_transports, clear_revisions], unseen);
    if let Some(earlier) = known.iter().find(|entry| excuses(entry, first)) {
        new.reason.clone_from(&earlier.reason);
    }
    // A steady entry for nothing but these hits would be stale whenever the race went well.
    known.retain(|entry| {
        let own: Vec<&Hit> = hits.iter().filter(|hit| excuses(entry, hit)).collect();
        let reaches_further = unseen.iter().any(|(case, cell)| entry.covers(case, *cell));
        entry.flaky || reaches_further || own.is_empty() || !own.iter().all(|hit| excuses(&new, hit))
    });
    known.push(new);
}

/// Entries that cover all `hits` of one rule and as few `clean` runs as a short list can.
fn entries(hits: &[Hit], clean: &[Clean]) -> Vec<Entry> {
    let splits: [fn(&Run) -> &str; 4] =
        [|_| "", |run| run.transport.as_str(), |run| &run.case, |run| run.revision.as_str()];
    let mut candidates = Vec::new();
    for key in splits {
        let mut parts: BTreeMap<&str, Vec<Hit>> = BTreeMap::new();
        for hit in hits {
            parts.entry(key(hit.0)).or_default().push(*hit);
        }
        if parts.len() > MAX_ENTRIES_PER_RULE {
            continue;
        }
        let mut entries: Vec<Entry> = Vec::new();
        for part in parts.values() {
            // An earlier part's entry may have been widened to cover this one too.
            if part.iter().all(|hit| entries.iter().any(|entry| excuses(entry, hit))) {
                continue;
            }
            let mut entry = tightest_entry(part);
            widen(&mut entry, &[clear_cases, clear_transports, clear_revisions], clean);
            entries.push(entry);
        }
        candidates.push(entries);
    }
    let best = candidates.into_iter().min_by_key(|entries| (covered(entries, clean), entries.len()));
    best.expect("one part is never too many")
}

fn tightest_entry(hits: &[Hit]) -> Entry {
    let transports: BTreeSet<_> = hits.iter().map(|(run, _)| run.transport).collect();
    Entry {
        rule: hits[0].1.rule.clone(),
        case: AnyOf(case_globs(hits)),
        revision: AnyOf(revision_ranges(hits).into_iter().map(Into::into).collect()),
        transport: AnyOf(transports.into_iter().map(TransportName).collect()),
        needs: None,
        flaky: false,
        reason: default_reason(&hits[0].1.message),
        tested: Tested::Wholly,
        position: None,
    }
}

/// Applies each of `widenings` that lets no further clean run in.
fn widen(entry: &mut Entry, widenings: &[fn(&mut Entry)], clean: &[Clean]) {
    let least = covered(std::slice::from_ref(entry), clean);
    for widening in widenings {
        let mut wider = entry.clone();
        widening(&mut wider);
        if covered(std::slice::from_ref(&wider), clean) == least {
            *entry = wider;
        }
    }
}

fn clear_cases(entry: &mut Entry) {
    entry.case.0.clear();
}

fn clear_transports(entry: &mut Entry) {
    entry.transport.0.clear();
}

fn clear_revisions(entry: &mut Entry) {
    entry.revision.0.clear();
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

/// The finding's message in the harness's own words, unless it holds a path or an address that differs from run to run.
pub(super) fn default_reason(message: &str) -> String {
    // The client's own text follows a colon or stands in double quotes. It may hold a secret, and this file is committed.
    let message = message.split_once(": ").map_or(message, |(own_words, _)| own_words);
    if message.contains('"') {
        return UNEXPLAINED.to_owned();
    }
    let is_local = |word: &str| {
        let has_port =
            word.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
        let is_path = word.contains('\\') || word.matches('/').count() > 2 || (word.starts_with('/') && word.len() > 1);
        has_port || is_path || word.contains(":/") || word == "port"
    };
    let mut words = message.split(|c: char| c.is_whitespace() || "`'(),;".contains(c));
    if message.trim().is_empty() || words.any(|word| is_local(word.trim_end_matches('.'))) {
        return UNEXPLAINED.to_owned();
    }
    shorten(&printable(message.trim()), 200).into_owned()
}
