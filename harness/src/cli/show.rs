//! `show`

use anyhow::{Result, bail};

use super::{args::Show, read_result};
use crate::{
    engine::{Selection, case_glob},
    outcome::Run,
    report::terminal,
    text::suggestion,
};

pub fn show(args: Show) -> Result<String> {
    let report = read_result(&args.result)?;
    let name = args.result.display();
    let cases = || report.runs.iter().map(|run| run.case.as_str());
    let mut globs = Vec::new();
    for pattern in &args.cases {
        let glob = case_glob(pattern)?;
        if !cases().any(|case| glob.is_match(case)) {
            bail!("no case in {name} matches `{pattern}`{}", suggestion(pattern, cases()));
        }
        globs.push(glob);
    }
    let cells = Selection { revisions: args.revisions, transports: args.transports, ..Selection::default() };
    let is_chosen = |run: &&Run| {
        cells.has_cell(run.cell()) && (globs.is_empty() || globs.iter().any(|glob| glob.is_match(&run.case)))
    };
    let shown: Vec<_> = report.runs.iter().filter(is_chosen).map(|run| terminal::show(run, args.raw)).collect();
    if shown.is_empty() {
        bail!("{name} has no run of the chosen cases on the chosen revisions and transports");
    }
    Ok(shown.join("\n"))
}
