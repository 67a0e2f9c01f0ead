//! Two properties: nothing unrelated changes a verdict or a snapshot, and no secret reaches any output.

mod planted;
mod unrelated;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Finished, Sandbox};

/// Every kind of report. With `--transcripts out/saved`, all that is written lies below `out`.
const REPORTS: &str = "--json result.json --junit out/r.xml --markdown out/r.md --html out/r.html";

/// How many generated inputs each property is tried on.
fn seeds(usually: u64) -> std::ops::Range<u64> {
    0..std::env::var("MCP_PROCTOR_SEEDS").map_or(usually, |count| usually * count.parse::<u64>().unwrap())
}

fn files_below(directory: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// The verdicts of a result, and the rules that were broken and kept.
fn judgements(result: &Value) -> Vec<Value> {
    let judgement = |run: &Value| {
        let findings = run["findings"].as_array().unwrap().iter();
        let findings: Vec<_> = findings.map(|it| json!([it["rule"], it["verdict"], it["repeats"]])).collect();
        json!([run["case"], run["revision"], run["transport"], run["verdict"], findings, run["kept"]])
    };
    // `serve` also reports the cases that it has not played, which no transcript has.
    let played = result["runs"].as_array().unwrap().iter().filter(|run| run["kept"] != json!([]));
    let mut judgements: Vec<_> = played.map(judgement).collect();
    judgements.sort_by_key(Value::to_string);
    judgements
}

#[track_caller]
fn assert_transcripts_agree(sandbox: &Sandbox, live: &Value) -> Finished {
    let checked = sandbox.run("check out/saved --show-content --json result.json");
    assert_eq!(judgements(&checked.json), judgements(live), "{}", checked.output());
    checked
}
