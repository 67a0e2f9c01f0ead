//! `explore`

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::{
    Args,
    builder::{ArgPredicate, RangedU64ValueParser},
};

use super::{
    Status,
    args::{Judging, Like, Origins, TALKING, Tested, duration},
    conclude::Reporter,
    repeat::RepeatCommand,
    tested,
};
use crate::{
    engine::{Exploration, Library, Results, Selection, Settings, profiles},
    explore::FoundCase,
    files,
    outcome::Report,
    protocol::{Cell, Revision, Transport, describe_cells},
    report::{baseline::Baseline, terminal::Audit},
};

const EXAMPLES: &str = "\
Examples:
  mcp-proctor explore -- node adapter.mjs
  mcp-proctor explore --revision 2025-11-25 --transport http --save found -- node adapter.mjs
  mcp-proctor run --cases found --case 'found/*' -- node adapter.mjs
  mcp-proctor explore --time 5m --seed 7 --baseline baseline.yaml -- python adapter.py";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
// All content is generated, so it is always shown.
#[command(mut_arg("show_content", |flag| flag.hide(true)))]
pub struct Explore {
    #[command(flatten)]
    tested: Tested,
    #[command(flatten)]
    like: Like,
    /// Write a case file for each fault into DIR
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Generate N conversations [default: 200 for each revision and transport; without an adapter, 40 and 100]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    runs: Option<usize>,
    /// Generate conversations for this long, such as 5m. Shrinking goes on after it
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    /// Another seed gives other conversations
    #[arg(long, value_name = "S", default_value_t = Exploration::SEED)]
    seed: u64,
    /// Only this revision; may repeat
    #[arg(long = "revision", value_name = "REVISION", help_heading = "Narrowing")]
    revisions: Vec<Revision>,
    /// Only stdio, http or sse; may repeat
    #[arg(long = "transport", value_name = "TRANSPORT", help_heading = "Narrowing")]
    transports: Vec<Transport>,
    /// Your own cases, if the baseline names any. They are not played
    #[arg(long = "cases", value_name = "DIR", help_heading = "Judging")]
    directories: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
    /// How long to wait for one expected message, when a fault is confirmed
    #[arg(long, value_name = "TIME", default_value = "5s", default_value_if("host", ArgPredicate::IsPresent, "20s"), value_parser = duration, help_heading = TALKING)]
    timeout: Duration,
    #[command(flatten, next_help_heading = TALKING)]
    origins: Origins,
}

pub fn explore(args: Explore) -> Result<Status> {
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    let target = args.tested.target(&program)?;
    let likeness = profiles::likeness(&args.like.profiles)?;
    let repeat_command =
        RepeatCommand::new(&args.tested, &args.like, args.save.as_slice(), &args.judging, args.timeout);
    // The baseline may name cases that an earlier search has saved.
    let with_saved = Library::open(&[&args.directories, args.save.as_slice()].concat());
    let named = with_saved.and_then(|library| library.own_cases().map(|_| library));
    let reporter = Reporter::new(args.judging, &named.or_else(|_| Library::open(&args.directories))?)?;
    let selection = Selection {
        revisions: args.revisions,
        transports: args.transports,
        likeness: likeness.clone(),
        ..Selection::default()
    };
    ensure!(
        Cell::all().any(|cell| selection.has_cell(cell)),
        "those revisions do not have those transports; there are {}",
        describe_cells(Cell::all().filter(|cell| likeness.has_cell(*cell)))
    );
    let is_whole = !selection.is_narrowed() && args.tested.without.is_empty();
    let is_default = args.runs.is_none() && args.time.is_none() && args.seed == Exploration::SEED;
    let folder = args.save.as_deref().map_or_else(|| "found".to_owned(), folder_of);
    let exploration = Exploration {
        seed: args.seed,
        runs: args.runs,
        time: args.time,
        known: reporter.baseline().map(Baseline::explored_faults).unwrap_or_default(),
        folder: folder.clone(),
    };
    let settings = Settings {
        timeout: args.timeout,
        allow_origins: args.origins.allowed,
        likeness,
        keeps_renditions: false,
        ..args.tested.settings(program, &reporter)
    };
    let library = Library::open(&[])?;
    let Results { mut report, found, roots, .. } =
        tested::play(&target, &args.tested.secrets(), &library, selection, settings, Some(exploration))?;
    report.explored.iter_mut().for_each(|explored| explored.is_whole = is_whole && is_default);
    let weighed = reporter.weigh(&mut report, roots, &[]);

    let saved = args.save.as_deref().map_or(Ok(()), |directory| save(&found, directory, &folder, &mut report));
    repeat_command.add_to(&mut report, None);
    if args.save.is_none() && !found.is_empty() {
        let is_found = |id: &str| id.starts_with(&format!("{folder}/"));
        report.runs.iter_mut().filter(|run| is_found(&run.case)).for_each(|run| run.repeat = None);
        report.notices.push("With --save DIR, each fault becomes a case file that `run` repeats.".to_owned());
    }
    report.errors.extend([weighed, saved].into_iter().filter_map(Result::err).map(|error| format!("{error:#}")));
    reporter.publish(report, Audit::Count)
}

/// The first part of the ids that `--cases` gives to the files directly in `directory`.
fn folder_of(directory: &Path) -> String {
    files::resolve(directory).file_name().map_or("cases".into(), |name| name.to_string_lossy().into_owned())
}

/// No file is replaced. A case whose name is taken by other content gets a number, in the report too.
fn save(found: &[FoundCase], directory: &Path, folder: &str, report: &mut Report) -> Result<()> {
    let mut ids = BTreeMap::new();
    for case in found {
        let path_of = |name: &str| directory.join(format!("{name}.yaml"));
        let is_free = |name: &String| {
            let is_taken = || found.iter().any(|other| other.name == *name && other.name != case.name);
            files::read_text(&path_of(name))
                .map_or_else(|_| !path_of(name).exists() && !is_taken(), |text| text == case.text)
        };
        let numbered = (2..).map(|number| format!("{}-{number}", case.name));
        let name = [case.name.clone()].into_iter().chain(numbered).find(is_free).expect("the numbers do not end");
        if !path_of(&name).exists() {
            files::write_atomic(&path_of(&name), |file| file.write_all(case.text.as_bytes()))?;
        }
        ids.insert(format!("{folder}/{}", case.name), format!("{folder}/{name}"));
    }
    for run in &mut report.runs {
        ids.get(&run.case).inspect(|id| run.case.clone_from(id));
    }
    if !found.is_empty() {
        report.notices.push(format!("`{}` has the case of each fault.", directory.display()));
    }
    Ok(())
}
