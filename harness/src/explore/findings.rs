//! The end of a search: each fault is confirmed, and becomes runs of the report and a case.

use std::{cmp::Reverse, collections::BTreeMap, iter::repeat_n};

use serde_json::json;

use super::{
    Explorer, Field, Play, Symptom,
    fault::{Fault, in_words},
};
use crate::{
    case::WrittenCase,
    generate::{Conversation, feature},
    outcome::{Explored, Needs, Run, Severity, Verdict},
    protocol::{Cell, Revisions},
};

/// How many of the names of its needs a case's name has.
const NAMED_NEEDS: usize = 4;

/// How often a fault is played to confirm it. One that needs a race does not show each time.
const CONFIRMING_PLAYS: usize = 3;

/// A fault that a baseline excuses.
#[derive(Clone)]
pub struct Known {
    pub rule: String,
    pub needs: Vec<String>,
}

/// A fault's case, as the content of a file.
pub struct FoundCase {
    /// The part of its runs' id after the slash.
    pub name: String,
    pub text: String,
}

impl Explorer {
    /// The conversation of each fault that a report will show, to be played with the full wait.
    pub fn last_batch(&mut self) -> Vec<Conversation> {
        for fault in &mut self.faults {
            // The order in which reports look for an example.
            fault.plays.sort_by_key(|(it, _)| (it.cell.revision.is_modern(), Reverse(it.cell.revision), it.cell));
        }
        let reported = self.faults.iter().filter(|fault| fault.symptom != Symptom::Unplayed);
        reported.flat_map(|fault| repeat_n(fault.plays[0].0.clone(), CONFIRMING_PLAYS)).collect()
    }

    /// Takes the plays of [`Explorer::last_batch`], in its order.
    pub fn confirm(&mut self, plays: Vec<(Conversation, Play)>) {
        let mut plays = plays.into_iter();
        let before = self.faults.len();
        self.faults.retain_mut(|fault| {
            if fault.symptom == Symptom::Unplayed {
                return true;
            }
            let own: Vec<_> = plays.by_ref().take(CONFIRMING_PLAYS).collect();
            let Some(played) = own.into_iter().find(|(_, play)| fault.shows_in(play)) else { return false };
            fault.plays[0] = played;
            true
        });
        self.unconfirmed += before - self.faults.len();
    }

    /// Each fault's runs, one run for all that passed on each revision and transport, and each fault's case.
    pub fn findings(self, folder: &str, known: &[Known]) -> (Vec<Run>, Vec<FoundCase>, Explored) {
        let explored = self.extent();
        let mut runs: Vec<_> = self.fields.iter().map(Field::summary).collect();
        let mut cases = Vec::new();
        let mut uses = BTreeMap::new();
        let mut faults = one_for_each_entry(self.faults, known);
        let is_explained = |unplayed: &Fault| {
            let Conversation { choices, cell, .. } = &unplayed.plays[0].0;
            faults.iter().any(|it| it.rule.is_some() && it.explains(&unplayed.symptom, choices, *cell))
        };
        let mut is_kept =
            Vec::from_iter(faults.iter().map(|it| it.symptom != Symptom::Unplayed || !is_explained(it))).into_iter();
        faults.retain(|_| is_kept.next() == Some(true));
        for fault in faults {
            let stem = fault.stem();
            let name = match uses.entry(stem.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
                1 => stem,
                number => format!("{stem}-{number}"),
            };
            if fault.symptom == Symptom::Unplayed {
                runs.extend(fault.into_runs(&format!("unplayed/{name}")));
            } else {
                let text = fault.to_yaml();
                runs.extend(fault.into_runs(&format!("{folder}/{name}")));
                cases.push(FoundCase { name, text });
            }
        }
        (runs, cases, explored)
    }

    fn extent(&self) -> Explored {
        let have_met = |one, other| self.fields.iter().any(|field| field.played.have_met(one, other));
        let mut explored = Explored {
            seed: self.seed,
            conversations: self.played,
            unconfirmed: self.unconfirmed,
            ..Explored::default()
        };
        for feature in feature::all() {
            let grounds = self.fields.iter().map(|field| &field.ground).filter(|ground| feature.exists_in(ground.cell));
            let lacks: Vec<_> = grounds.map(|ground| ground.lack(feature)).collect();
            let list = match lacks.first() {
                None => continue,
                _ if have_met(feature.index, feature.index) => &mut explored.covered,
                Some(Some(lack)) if !lacks.contains(&None) => explored.unplayable.entry(lack.to_string()).or_default(),
                Some(_) => &mut explored.unreached,
            };
            list.push(feature.name.clone());
            explored.pairs += (0..feature.index).filter(|other| have_met(feature.index, *other)).count();
        }
        explored
    }
}

/// Of the faults that one entry of the baseline excuses, keeps the plainest. The search itself knows nothing of the
/// baseline, so that writing an entry does not change what it finds.
fn one_for_each_entry(faults: Vec<Fault>, known: &[Known]) -> Vec<Fault> {
    let mut kept: Vec<(Option<usize>, Fault)> = Vec::new();
    for fault in faults {
        let needs = in_words(&fault.needs);
        let entry = known.iter().position(|it| Some(&it.rule) == fault.rule.as_ref() && needs.include(&it.needs));
        match kept.iter_mut().find(|(other, _)| entry.is_some() && *other == entry) {
            Some((_, other)) if fault.size() < other.size() => *other = fault,
            Some(_) => {}
            None => kept.push((entry, fault)),
        }
    }
    kept.into_iter().map(|(_, fault)| fault).collect()
}

impl Fault {
    fn shows_in(&self, play: &Play) -> bool {
        let has_rule = self.rule.as_deref().is_none_or(|rule| play.run.breaks_rule(rule));
        has_rule && play.symptoms().contains(&self.symptom)
    }

    fn title(&self) -> String {
        format!("The client works with {}", self.words())
    }

    fn words(&self) -> String {
        in_words(&Vec::from_iter(self.plays[0].0.details().cloned())).words
    }

    /// The last of its needs, which are the most particular, as a file's name.
    fn stem(&self) -> String {
        let mut names: Vec<_> = self.plays[0].0.details().map(|detail| &*detail.name).collect();
        names.dedup();
        let joined = names[names.len().saturating_sub(NAMED_NEEDS)..].join("-").to_ascii_lowercase();
        let words: Vec<_> =
            joined.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        match &self.rule {
            _ if !words.is_empty() => words.join("-"),
            Some(rule) => rule.replace('/', "-"),
            None => "plain-call".to_owned(),
        }
    }

    /// The findings of other faults are left to their own runs.
    fn into_runs(self, id: &str) -> Vec<Run> {
        let (title, needs) = (self.title(), Needs { words: self.words(), ..in_words(&self.needs) });
        let mut runs = Vec::new();
        for (_, Play { mut run, .. }) in self.plays {
            run.findings
                .retain(|finding| Some(&finding.rule) == self.rule.as_ref() && finding.verdict > Severity::Note);
            run.findings.iter_mut().for_each(|finding| finding.needs = Some(needs.clone()));
            run.verdict = match (run.findings.first().map(|finding| finding.verdict), run.verdict) {
                (Some(Severity::Fail), _) => Verdict::Fail,
                (Some(_), _) => Verdict::Warn,
                // There it breaks another rule.
                (None, _) if self.rule.is_some() => continue,
                (None, Verdict::Warn | Verdict::Fail) => Verdict::NotObserved,
                (None, verdict) => verdict,
            };
            runs.push(Run { case: id.to_owned(), title: title.clone(), audit: Vec::new(), ..run });
        }
        runs
    }

    fn to_yaml(&self) -> String {
        let example = &self.plays[0].0;
        let alike = self.plays.iter().map(|(it, _)| it).filter(|it| it.written == example.written);
        let alike: Vec<_> = alike.map(|it| it.cell).collect();
        let on_transport = alike.iter().copied().filter(|cell| cell.transport == example.cell.transport).collect();
        let mut scopes = [alike, on_transport, vec![example.cell]].into_iter().filter_map(|cells| scope_of(&cells));
        let mut case = scopes.next().expect("one cell has a scope");
        case["title"] = self.title().into();
        case.as_object_mut().expect("it is a case").extend(example.written.as_object().cloned().unwrap_or_default());
        serde_json::from_value::<WrittenCase>(case).expect("it has been played").to_yaml()
    }
}

/// The `revisions` and `transports` that name these cells and no other, if there are such.
fn scope_of(cells: &[Cell]) -> Option<serde_json::Value> {
    let revisions = cells.iter().map(|cell| cell.revision);
    let range = Revisions(revisions.clone().min()?, revisions.max()?);
    let mut transports: Vec<_> = cells.iter().map(|cell| cell.transport).collect();
    transports.sort();
    transports.dedup();
    let named = Cell::all().filter(|cell| range.contains(cell.revision) && transports.contains(&cell.transport));
    (named.count() == cells.len()).then(|| json!({"revisions": range.to_string(), "transports": transports}))
}
