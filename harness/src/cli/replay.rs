//! Playing runs more than once: all of them for `--repeat`, and those that turned a command red.

use std::{
    collections::BTreeMap,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    case::Case,
    engine::{Results, Selection, Settings},
    outcome::{Finding, Plays, Report, Run, Severity},
    protocol::{Revision, Transport},
    report::snapshot::are_alike,
};

/// How many runs are played again to see whether they are steady.
const MOST_RUNS: usize = 8;

/// Each is played again until it has been played this often, or until the time is up.
const MOST_PLAYS: u32 = 5;
const TIME_FOR_REPLAYS: Duration = Duration::from_secs(2);

/// Plays a selection against the client under test.
pub type Play<'a> = &'a dyn Fn(Selection, Settings) -> Result<Results>;

/// The plays of one run so far.
struct History {
    /// The first of the worst plays, with the findings of all.
    run: Run,
    rendition: (Rc<Case>, String),
    /// How many rounds reported it, skipped or not.
    reported: u32,
    played: u32,
    varies: bool,
    /// In how many plays each rule was broken.
    broken: BTreeMap<String, u32>,
}

impl History {
    fn new(run: &Run, rendition: &(Rc<Case>, String)) -> History {
        let mut history = History {
            run: run.clone(),
            rendition: rendition.clone(),
            reported: 0,
            played: 0,
            varies: false,
            broken: BTreeMap::new(),
        };
        history.count(run, &rendition.1);
        history
    }

    /// A round in which the run was skipped says nothing about it: it is its probe that varies.
    fn count(&mut self, run: &Run, rendition: &str) {
        self.reported += 1;
        if run.skipped_after.is_some() {
            return;
        }
        self.varies |= self.played > 0 && !are_alike((&self.run, &self.rendition.1), (run, rendition));
        self.played += 1;
        let mut rules: Vec<_> = run.findings.iter().map(|finding| &finding.rule).collect();
        rules.sort();
        rules.dedup();
        for rule in rules.into_iter().filter(|rule| run.breaks_rule(rule)) {
            *self.broken.entry(rule.clone()).or_default() += 1;
        }
    }

    fn merge(&mut self, mut run: Run, rendition: (Rc<Case>, String)) {
        self.count(&run, &rendition.1);
        if run.skipped_after.is_some() {
            return;
        }
        if self.run.skipped_after.is_some() || run.verdict > self.run.verdict {
            std::mem::swap(&mut self.run, &mut run);
            self.rendition = rendition;
        }
        for finding in run.findings.into_iter().filter(|finding| finding.verdict > Severity::Note) {
            if !self.run.breaks_rule(&finding.rule) {
                // The line that it is about is in another play's conversation.
                self.run.findings.push(Finding { seq: None, ..finding });
            }
        }
        let findings = &self.run.findings;
        self.run.kept.retain(|rule| findings.iter().all(|finding| finding.rule != *rule));
    }

    fn plays(&self) -> Option<Plays> {
        let never_took_place = self.rendition.1.is_empty() && !self.varies;
        if self.played < 2 || never_took_place {
            return None;
        }
        let flaky_rules = self.broken.iter().filter(|(_, plays)| **plays < self.played).map(|(rule, _)| rule.clone());
        Some(Plays { count: self.played, flaky: self.varies, flaky_rules: flaky_rules.collect() })
    }
}

/// Plays `selection` up to `rounds` times, and gives each run's worst play.
pub fn repeatedly(play: Play, selection: &Selection, settings: &Settings, rounds: u32) -> Result<Results> {
    let mut results = play(selection.clone(), settings.clone())?;
    if rounds == 1 || !results.report.errors.is_empty() {
        return Ok(results);
    }
    let mut histories = BTreeMap::new();
    add_round(&mut histories, &mut results);
    let mut whole_rounds = 1;
    for round in 2..=rounds {
        let transcripts = settings.transcripts.as_ref().map(|directory| directory.join(format!("play-{round}")));
        let mut next = play(selection.clone(), Settings { transcripts, ..settings.clone() })?;
        add_round(&mut histories, &mut next);
        if !next.report.errors.is_empty() {
            results.report.errors = next.report.errors;
            break;
        }
        whole_rounds = round;
    }
    for mut history in histories.into_values() {
        // A probe that was not asked for is reported only by the rounds in which it went wrong.
        let passed_unreported = whole_rounds.saturating_sub(history.reported);
        history.played += passed_unreported;
        history.varies |= passed_unreported > 0;
        results.report.runs.push(Run { plays: history.plays(), ..history.run });
        results.renditions.push(history.rendition);
    }
    Ok(results)
}

/// Moves the runs of `round` into their histories, which are in the order of a report.
fn add_round(histories: &mut BTreeMap<(String, Revision, Transport), History>, round: &mut Results) {
    for (run, rendition) in round.report.runs.drain(..).zip(round.renditions.drain(..)) {
        let key = (run.case.clone(), run.revision, run.transport);
        match histories.get_mut(&key) {
            Some(history) => history.merge(run, rendition),
            None => {
                histories.insert(key, History::new(&run, &rendition));
            }
        }
    }
}

/// The positions of the runs that reports show as examples: of each new finding, and of each difference.
fn examples(report: &Report) -> Vec<usize> {
    let groups = report.groups();
    let new = groups.iter().filter(|group| group.finding.fails(true));
    let of_findings = new.filter_map(|group| report.runs.iter().position(|run| std::ptr::eq(run, group.example().0)));
    let of_differences = report.differences.iter().filter_map(|difference| difference.runs.first().copied());
    let mut positions = Vec::new();
    for position in of_findings.chain(of_differences) {
        if !positions.contains(&position) {
            positions.push(position);
        }
    }
    positions
}

/// Plays the reports' examples again, and changes no verdict. If `checks_steadiness`, it notes whether each goes the
/// same way. One that shared the adapter's stderr is played alone, to get a log of its own.
pub fn examples_again(
    play: Play,
    results: &mut Results,
    selection: &Selection,
    settings: &Settings,
    checks_steadiness: bool,
) -> Result<()> {
    let mut histories: Vec<(usize, History)> = Vec::new();
    for position in examples(&results.report) {
        let run = &results.report.runs[position];
        let took_place = !results.renditions[position].1.is_empty();
        let is_wanted = run.stderr_shared || (checks_steadiness && run.plays.is_none());
        if took_place && is_wanted && histories.len() < MOST_RUNS {
            histories.push((position, History::new(run, &results.renditions[position])));
        }
    }
    let started = Instant::now();
    for round in 2..=MOST_PLAYS {
        let steady: Vec<_> = histories.iter().filter(|(_, history)| !history.varies).map(|(_, it)| &it.run).collect();
        if steady.is_empty() {
            break;
        }
        let runs = steady.iter().map(|run| (run.case.clone(), run.cell())).collect();
        let is_alone = round == 2 && steady.iter().any(|run| run.stderr_shared);
        let jobs = if is_alone { Some(1) } else { settings.jobs };
        let settings = Settings { jobs, transcripts: None, keeps_conversations: false, ..settings.clone() };
        let again = play(Selection { runs, ..selection.clone() }, settings)?;
        if !again.report.errors.is_empty() {
            break;
        }
        for (run, (_, rendition)) in again.report.runs.into_iter().zip(&again.renditions) {
            let is_same = |history: &History| history.run.case == run.case && history.run.cell() == run.cell();
            let Some((position, history)) = histories.iter_mut().find(|(_, history)| is_same(history)) else {
                continue;
            };
            history.count(&run, rendition);
            let original = &mut results.report.runs[*position];
            if is_alone && original.stderr_shared && !history.varies && run.skipped_after.is_none() {
                original.stderr = run.stderr;
                original.stderr_shared = false;
            }
        }
        if !checks_steadiness || started.elapsed() > TIME_FOR_REPLAYS {
            break;
        }
    }
    for (position, history) in histories {
        let run = &mut results.report.runs[position];
        if run.plays.is_none() && (checks_steadiness || history.varies) {
            run.plays = history.plays();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::{
        outcome::{Client, Verdict},
        protocol::Cell,
        report::samples::finding,
    };

    fn run(case: &str, broken: &[&str]) -> Run {
        let verdict = if broken.is_empty() { Verdict::Pass } else { Verdict::Fail };
        let findings = broken.iter().map(|rule| finding(rule, Severity::Fail, "")).collect();
        Run { findings, ..Run::new(case, Cell::all().next().unwrap(), verdict) }
    }

    fn skipped(case: &str) -> Run {
        Run { skipped_after: Some("a/probe".to_owned()), verdict: Verdict::NotObserved, ..run(case, &[]) }
    }

    fn merged(rounds: Vec<Vec<Run>>) -> Vec<Run> {
        let count = rounds.len() as u32;
        let rounds = RefCell::new(rounds.into_iter());
        let play = |_, _| {
            let runs: Vec<Run> = rounds.borrow_mut().next().unwrap();
            let renditions = runs
                .iter()
                .map(|_| (crate::simulation::inline_case("{title: t, steps: [do: call]}"), "client → x\n".to_owned()))
                .collect();
            Ok(Results {
                report: Report::new(Client::default(), runs),
                renditions,
                roots: Default::default(),
                found: Vec::new(),
            })
        };
        repeatedly(&play, &Selection::default(), &Settings::new("".into()), count).unwrap().report.runs
    }

    #[test]
    fn a_run_keeps_the_findings_of_every_play_and_knows_which_come_and_go() {
        let plays = [&["a/always"][..], &["a/always", "a/sometimes"], &["a/always"]];
        let runs = merged(plays.map(|broken| vec![run("a/case", broken)]).to_vec());
        assert!(runs[0].breaks_rule("a/always") && runs[0].breaks_rule("a/sometimes"));
        assert_eq!(runs[0].plays, Some(Plays { count: 3, flaky: true, flaky_rules: vec!["a/sometimes".to_owned()] }));
    }

    #[test]
    fn a_flaky_probe_does_not_make_the_runs_that_it_gates_flaky() {
        let failed = vec![skipped("a/case"), run("a/probe", &["a/rule"])];
        let passed = vec![run("a/case", &[])];
        let runs = merged(vec![failed, passed.clone(), passed]);
        assert_eq!((runs[0].verdict, runs[0].is_flaky()), (Verdict::Pass, false));
        assert!(runs[1].is_flaky_in("a/rule"));
    }
}
