//! `run`

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::{Status, args::Run, conclude::Reporter, repeat::RepeatCommand, replay, snapshots::Snapshots, tested};
use crate::{
    engine::{Library, Results, Selection, Settings, profiles},
    legal,
    outcome::Report,
    protocol::Cell,
    report::{
        baseline::{Cause, LeftOut},
        terminal::Audit,
    },
    rules,
};

pub fn run(args: Run) -> Result<Status> {
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    let target = args.tested.target(&program)?;
    let secrets = args.tested.secrets();
    let likeness = profiles::likeness(&args.like.profiles)?;
    let repeat_command =
        RepeatCommand::new(&args.tested, &args.like, &args.cases.directories, &args.judging, args.live.timeout);
    let library = Library::open(&args.cases.directories)?.with_days(&likeness);
    let mut reporter = Reporter::new(args.judging, &library)?;
    let selection = Selection {
        cases: args.cases.globs,
        skip: args.matrix.skip,
        revisions: args.matrix.revisions,
        transports: args.matrix.transports,
        likeness: likeness.clone(),
        slow: args.slow,
        every_probe: args.snapshots.is_some(),
        // A baseline must not excuse a client that does not work at all.
        connect_probe: reporter.args.baseline.is_some(),
        ..Selection::default()
    };
    let settings = Settings {
        timeout: args.live.timeout,
        allow_origins: args.origins.allowed,
        likeness,
        transcripts: args.live.transcripts,
        ..args.tested.settings(program, &reporter)
    };
    let play = |selection, settings| tested::play(&target, &secrets, &library, selection, settings, None);

    let mut results = replay::repeatedly(&play, &selection, &settings, args.repeat.get())?;
    results.report.notices.extend(illegal_cases(&library, &selection)?);
    let weighed = weigh(&mut reporter, &mut results, &library, &selection);
    let compared = match &args.snapshots {
        Some(directory) if results.report.errors.is_empty() => {
            let baseline = reporter.baseline();
            let snapshots = Snapshots { directory, library: &library, selection: &selection, baseline };
            if args.update {
                snapshots.update(&mut results).map(|()| Vec::new())
            } else {
                snapshots.compare(&mut results)
            }
        }
        _ => Ok(Vec::new()),
    };
    match weighed.and(compared) {
        Ok(differences) => results.report.differences = differences,
        Err(error) => results.report.errors.push(format!("{error:#}")),
    }
    if results.report.errors.is_empty() {
        let is_comparing = reporter.args.baseline.is_some() || (args.snapshots.is_some() && !args.update);
        // A launched client's habits are learnt from the probe.
        let selection = Selection { every_probe: false, connect_probe: args.tested.launch, ..selection };
        if let Err(error) = replay::examples_again(&play, &mut results, &selection, &settings, is_comparing) {
            results.report.notices.push(format!("No run could be played again: {error:#}"));
        }
    }
    repeat_command.add_to(&mut results.report, args.snapshots.as_deref());
    reporter.publish(results.report, if args.tested.launch { Audit::Beginning } else { Audit::Count })
}

/// A case that breaks the server's rules may fail a correct client. Stored cases must still run, so this is no error.
fn illegal_cases(library: &Library, selection: &Selection) -> Result<Vec<String>> {
    let is_named = selection.case_filter(library)?;
    let mut notices = Vec::new();
    for case in library.own_cases()?.iter().filter(|case| case.breaks.is_none() && is_named(&case.id)) {
        let mut cells = Cell::all().filter(|cell| case.covers(*cell) && selection.has_cell(*cell));
        let Some((cell, breach)) = cells.find_map(|cell| Some((cell, legal::check(case, cell).err()?))) else {
            continue;
        };
        let step = breach.step.map(|index| format!(", step {}", index + 1)).unwrap_or_default();
        let advice = "if that is meant, say so in `breaks`";
        notices.push(format!("{}{step}: on {cell} the server {}, which it may not; {advice}.", case.id, breach.what));
    }
    Ok(notices)
}

fn weigh(reporter: &mut Reporter, results: &mut Results, library: &Library, selection: &Selection) -> Result<()> {
    if reporter.args.baseline.is_none() {
        return reporter.weigh(&mut results.report, results.roots, &[]);
    }
    let left_out = left_out(library, selection, &results.report)?;
    reporter.weigh_with_current_baseline(&mut results.report, results.roots, &left_out)
}

/// The runs of the whole matrix that did not take place.
fn left_out(library: &Library, selection: &Selection, report: &Report) -> Result<Vec<LeftOut>> {
    let is_named = selection.case_filter(library)?;
    let is_skipped = selection.skip_filter(library)?;
    let reported: HashMap<_, _> = report.runs.iter().map(|run| ((run.case.as_str(), run.cell()), run)).collect();
    let own_id = |rule: &String| rules::get(rule).map_or_else(|| rule.clone(), |rule| rule.id().to_owned());
    let mut left_out = Vec::new();
    for case in library.load(|_| true)? {
        let named_rules: Vec<_> = case.steps.iter().filter_map(|step| step.rule.as_ref()).map(own_id).collect();
        for cell in Cell::all().filter(|cell| case.covers(*cell)) {
            let cause = match reported.get(&(case.id.as_str(), cell)) {
                Some(run) if run.skipped_after.is_some() => Cause::Skipped,
                Some(_) => continue,
                None if is_skipped(&case.id) => Cause::Skipped,
                None if !is_named(&case.id) || !selection.has_cell(cell) => Cause::Narrowed,
                None if case.slow => Cause::Slow,
                // A launched client's command rules this transport out.
                None => continue,
            };
            left_out.push(LeftOut { case: case.id.clone(), cell, cause, named_rules: named_rules.clone() });
        }
    }
    Ok(left_out)
}
