//! `run`

use std::{collections::HashSet, path::Path};

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Status, args::Run, conclude::Reporter};
use crate::{
    engine::{self, Library, Results, Selection, Settings, Target},
    outcome::{Cell, Severity},
    platform, reference,
    report::{
        baseline::LeftOut,
        snapshot::{Difference, Store, Taken},
        terminal::Audit,
    },
    rules,
    text::count,
};

pub fn run(args: Run) -> Result<Status> {
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    let repeat = repeater(&args);
    let target = match &args.reference {
        Some(variant) => Target::Adapter(reference::command(&program, variant).map_err(|cause| anyhow!(cause))?),
        None if args.command.is_empty() => {
            bail!(
                "nothing to test: give `-- ADAPTER`, `--launch -- CLIENT` or `--reference` (see `mcp-proctor run --help`)"
            )
        }
        None if args.launch => Target::Launch(args.command),
        None => Target::Adapter(args.command),
    };
    let library = Library::open(&args.cases.directories)?;
    let reporter = Reporter::new(args.judging, &library)?;
    let (cases, revisions, transports) = (args.cases.globs, args.matrix.revisions, args.matrix.transports);
    let selection = Selection { cases, revisions, transports, slow: args.slow, every_probe: args.snapshots.is_some() };
    let settings = Settings {
        program,
        timeout: args.live.timeout,
        startup_timeout: args.startup_timeout,
        jobs: args.jobs.map(usize::from),
        allow_roots: reporter.allow_roots.clone(),
        without: args.without,
        transcripts: args.live.transcripts,
        keeps_conversations: reporter.args.outputs.paths().next().is_some(),
        schemas: reporter.schemas.clone(),
    };

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let results = engine::run(target, &library, selection.clone(), settings, true, &|done, planned| {
        bar.set_length(planned as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let mut results = results?;

    for run in
        results.report.runs.iter_mut().filter(|run| run.findings.iter().any(|finding| finding.verdict > Severity::Note))
    {
        run.repeat = Some(repeat(&run.case, run.cell()));
    }
    let left_out =
        if reporter.args.baseline.is_some() { left_out(&library, &selection, &results)? } else { Vec::new() };
    let weighed = reporter.weigh(&mut results.report, results.roots, &left_out);
    let compared = match args.snapshots.filter(|_| results.report.errors.is_empty()) {
        Some(directory) => snapshots(&directory, &mut results, args.update, &library, &selection),
        None => Ok(Vec::new()),
    };
    let differences = weighed.and(compared).unwrap_or_else(|error| {
        results.report.errors.push(format!("{error:#}"));
        Vec::new()
    });
    reporter.publish(results.report, if args.launch { Audit::Beginning } else { Audit::Count }, &differences)
}

/// Gives the command that repeats one run, with only the options that bear on its verdict.
fn repeater(args: &Run) -> impl Fn(&str, Cell) -> String + use<> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let mut options = Vec::new();
    let mut add = |option: &str, value: String| options.extend([option.to_owned(), value]);
    args.cases.directories.iter().for_each(|directory| add("--cases", text(directory)));
    args.judging.allow_roots.iter().for_each(|directory| add("--allow-root", text(directory)));
    args.judging.schema_dir.iter().for_each(|directory| add("--schema-dir", text(directory)));
    for (option, time, default) in [
        ("--timeout", args.live.timeout, Settings::TIMEOUT),
        ("--startup-timeout", args.startup_timeout, Settings::STARTUP_TIMEOUT),
    ] {
        (time != default).then(|| add(option, humantime::format_duration(time).to_string()));
    }
    options.extend(args.launch.then(|| "--launch".to_owned()));
    options.push(match args.reference.as_deref() {
        None => "--".to_owned(),
        Some("") => "--reference".to_owned(),
        Some(variant) => format!("--reference={variant}"),
    });
    options.extend(args.command.iter().cloned());
    let program =
        std::env::args().next().filter(|program| !Path::new(program).is_absolute()).unwrap_or("mcp-proctor".to_owned());
    move |case, cell| {
        let narrowing = [
            &program,
            "run",
            "--case",
            case,
            "--revision",
            cell.revision.as_str(),
            "--transport",
            cell.transport.as_str(),
        ];
        platform::shell_command(narrowing.into_iter().chain(options.iter().map(String::as_str)))
    }
}

/// The runs that narrowing left out, or the lack of `--slow`.
fn left_out(library: &Library, selection: &Selection, results: &Results) -> Result<Vec<LeftOut>> {
    let is_named = selection.case_filter(library)?;
    let done: HashSet<_> = results.report.runs.iter().map(|run| (run.case.as_str(), run.cell())).collect();
    let mut left_out = Vec::new();
    for case in library.load(|_| true)? {
        let named = case.steps.iter().filter_map(|step| Some(rules::find(step.rule.as_ref()?).ok()?.id()));
        for cell in Cell::all().filter(|cell| case.covers(*cell) && !done.contains(&(&case.id, *cell))) {
            let is_chosen = is_named(&case.id) && selection.has_cell(cell);
            if !is_chosen || case.slow {
                let slow_rules = is_chosen.then(|| named.clone().collect());
                left_out.push(LeftOut { case: case.id.clone(), cell, slow_rules });
            }
        }
    }
    Ok(left_out)
}

fn snapshots(
    directory: &Path,
    results: &mut Results,
    update: bool,
    library: &Library,
    selection: &Selection,
) -> Result<Vec<Difference>> {
    let (is_whole, is_named) = (!selection.is_narrowed(), selection.case_filter(library)?);
    let is_known = |id: &str| library.ids().any(|known| known == id);
    let exists = is_whole.then_some(&is_known as &dyn Fn(&str) -> bool);
    let (store, report, name) = (Store::new(directory), &mut results.report, directory.display());
    let taken: Vec<_> = report
        .runs
        .iter()
        .zip(&results.renditions)
        // A probe that went wrong is in the report even if it was not asked for.
        .filter(|(run, _)| is_named(&run.case))
        .map(|(run, (case, rendition))| Taken { run, case, rendition })
        .collect();
    if update {
        let changed = store.update(&taken, exists)?;
        report.notices.push(format!("{} written or removed in {name}.", count(changed, "snapshot")));
        return Ok(Vec::new());
    }
    let in_ci = std::env::var("CI").is_ok_and(|value| !matches!(&*value.to_lowercase(), "" | "0" | "false"));
    let comparison = store.compare(&taken)?;
    if !in_ci {
        store.set_pending(&taken, is_whole)?;
    }
    let mut tell = |cases: &[String], what: &str| {
        let names = crate::report::phrases::at_most(cases, 5).join(", ");
        report.notices.extend(cases.first().map(|_| format!("{what}: {names}. --update settles that.")));
    };
    tell(&comparison.new, &format!("These cases are new since the snapshots in {name} were taken"));
    tell(
        &exists.map(|exists| store.orphans(exists)).transpose()?.unwrap_or_default(),
        &format!("These snapshots in {name} are orphans, with no case"),
    );
    let remedy = if in_ci {
        "run with --update".to_owned()
    } else {
        let command = platform::shell_command(["mcp-proctor", "accept", "--snapshots", &name.to_string()]);
        format!("`{command}` takes the new one")
    };
    for (index, difference) in comparison.differences.iter().enumerate() {
        let what = if difference.stored.is_some() { "differs" } else { "is missing" };
        let remedy = if index == 0 { format!("; {remedy}") } else { String::new() };
        report.mismatches.push(format!("the snapshot {} {what}{remedy}", difference.path.display()));
    }
    Ok(comparison.differences)
}
