//! `run`

use std::{collections::HashMap, path::Path, rc::Rc};

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, args::Run, conclude::Reporter, replay, snapshots::Snapshots};
use crate::{
    application::Recipe,
    engine::{
        Library, Results, Selection, Settings, Target, {self},
    },
    outcome::{Report, Severity, Verdict},
    platform,
    protocol::Cell,
    reference,
    report::{
        baseline::{Cause, LeftOut},
        secrets::CommandSecrets,
        terminal::Audit,
    },
    rules,
};

pub fn run(args: Run) -> Result<Status> {
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    let target = target(&args, &program)?;
    let secrets = secrets_of(&args);
    let repeat_command = RepeatCommand::new(&args, &secrets);
    let library = Library::open(&args.cases.directories)?;
    let mut reporter = Reporter::new(args.judging, &library)?;
    let selection = Selection {
        cases: args.cases.globs,
        skip: args.matrix.skip,
        revisions: args.matrix.revisions,
        transports: args.matrix.transports,
        slow: args.slow,
        every_probe: args.snapshots.is_some(),
        // A baseline must not excuse a client that does not work at all.
        connect_probe: reporter.args.baseline.is_some(),
        ..Selection::default()
    };
    let settings = Settings {
        timeout: args.live.timeout,
        startup_timeout: args.startup_timeout,
        jobs: args.jobs.map(usize::from),
        allow_roots: reporter.allow_roots.clone(),
        allow_origins: args.origins.allowed,
        without: args.without,
        transcripts: args.live.transcripts,
        keeps_conversations: reporter.args.outputs.paths().next().is_some(),
        schemas: reporter.schemas.clone(),
        secrets: Rc::new(secrets.mask()),
        ..Settings::new(program)
    };
    let play = |selection: Selection, settings: Settings| {
        let shares_process = matches!(target, Target::Adapter(_)) && settings.jobs != Some(1);
        let played = play_with_progress(target.clone(), &library, selection, settings);
        let mut results = played.map_err(|error| secrets.mask().hide_error(&error))?;
        if shares_process {
            mark_shared_stderr(&mut results.report);
        }
        secrets.mask().hide_report(&mut results.report);
        Ok(results)
    };

    let mut results = replay::repeatedly(&play, &selection, &settings, args.repeat.get())?;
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
        let selection = Selection { every_probe: false, connect_probe: args.launch, ..selection };
        if let Err(error) = replay::examples_again(&play, &mut results, &selection, &settings, is_comparing) {
            results.report.notices.push(format!("No run could be played again: {error:#}"));
        }
    }
    repeat_command.add_to(&mut results.report);
    reporter.publish(results.report, if args.launch { Audit::Beginning } else { Audit::Count })
}

/// Those of the command and the environment, and of a host's recipe. The engine reports a recipe that cannot be read.
fn secrets_of(args: &Run) -> CommandSecrets {
    let mut secrets = CommandSecrets::of_command(&args.command);
    secrets.add_text(args.proxy.as_deref().unwrap_or_default());
    let Some(Ok(recipe)) = args.host.as_deref().map(Recipe::find) else { return secrets };
    let no_values = Default::default();
    secrets.add_command(&Vec::from_iter(recipe.command.iter().map(|word| word.text(&no_values))));
    for (name, value) in &recipe.env {
        secrets.add_variable(name, &value.text(&no_values));
    }
    for file in recipe.files.values() {
        secrets.add_text(&file.text(&no_values));
    }
    secrets
}

fn target(args: &Run, program: &Path) -> Result<Target> {
    if let Some(host) = &args.host {
        return Ok(Target::Host(host.clone()));
    }
    if let Some(variant) = &args.reference {
        return reference::command(program, variant).map(Target::Adapter).map_err(|cause| anyhow!(cause));
    }
    if args.command.is_empty() {
        bail!(
            "nothing to test: give `-- ADAPTER`, `--launch -- CLIENT`, `--host NAME`, `--proxy stdio -- PROXY` or `--reference` (see `mcp-proctor run --help`)"
        );
    }
    let command = args.command.clone();
    if let Some(serves) = &args.proxy {
        return Ok(Target::Proxy(serves.clone(), command));
    }
    Ok(if args.launch { Target::Launch(command) } else { Target::Adapter(command) })
}

fn play_with_progress(target: Target, library: &Library, selection: Selection, settings: Settings) -> Result<Results> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let results = engine::run(target, library, selection, settings, true, &|done, planned| {
        bar.set_length(planned as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    results
}

/// A run that lost the adapter's process has been played again on a process of its own.
fn mark_shared_stderr(report: &mut Report) {
    let has_company = report.runs.len() > 1;
    for run in &mut report.runs {
        let was_alone = !has_company || run.has_crashed() || run.verdict == Verdict::Error;
        run.stderr_shared = !was_alone && !run.stderr.is_empty();
    }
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

/// The command that repeats one run, with only the options that bear on its verdict.
struct RepeatCommand {
    program: String,
    /// What follows the options that name the run.
    rest: String,
}

impl RepeatCommand {
    fn new(args: &Run, secrets: &CommandSecrets) -> RepeatCommand {
        let mut words = Vec::new();
        let directories = [
            ("--cases", args.cases.directories.as_slice()),
            ("--allow-root", args.judging.allow_roots.as_slice()),
            ("--schema-dir", args.judging.schema_dir.as_slice()),
        ];
        for (option, directories) in directories {
            for directory in directories {
                words.extend([option.to_owned(), directory.to_string_lossy().into_owned()]);
            }
        }
        let times = [
            ("--timeout", args.live.timeout, Settings::TIMEOUT),
            ("--startup-timeout", args.startup_timeout, Settings::STARTUP_TIMEOUT),
        ];
        for (option, time, default) in times {
            if time != default {
                words.extend([option.to_owned(), humantime::format_duration(time).to_string()]);
            }
        }
        if args.launch {
            words.push("--launch".to_owned());
        }
        words.extend(args.proxy.iter().map(|serves| format!("--proxy={serves}")));
        words.push(match args.reference.as_deref() {
            None if let Some(host) = &args.host => format!("--host={host}"),
            None => "--".to_owned(),
            Some("") => "--reference".to_owned(),
            Some(variant) => format!("--reference={variant}"),
        });
        let options = platform::shell_command(words.iter().map(String::as_str));
        let typed = std::env::args_os().next().and_then(|program| program.into_string().ok());
        let typed = typed.filter(|program| !Path::new(program).is_absolute());
        RepeatCommand {
            program: typed.unwrap_or_else(|| "mcp-proctor".to_owned()),
            rest: format!("{options} {}", secrets.command()).trim_end().to_owned(),
        }
    }

    /// Gives the command to each run that a report may show as an example.
    fn add_to(&self, report: &mut Report) {
        for (position, run) in report.runs.iter_mut().enumerate() {
            let has_finding = run.findings.iter().any(|finding| finding.verdict > Severity::Note);
            let differs = report.differences.iter().any(|difference| difference.runs.first() == Some(&position));
            if !has_finding && !differs && !run.is_flaky() {
                continue;
            }
            let mut words = vec![self.program.as_str(), "run", "--case", &run.case];
            words.extend(["--revision", run.revision.as_str(), "--transport", run.transport.as_str()]);
            if run.is_flaky() {
                words.extend(["--repeat", "10"]);
            }
            run.repeat = Some(format!("{} {}", platform::shell_command(words), self.rest));
        }
    }
}
