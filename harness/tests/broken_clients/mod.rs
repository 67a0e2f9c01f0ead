//! Whatever an adapter or a client does, the command ends with the right verdict and keeps the other runs' results.

#[cfg(unix)]
mod endings;
mod mock;
mod verdicts;

use std::process::Command;

use serde_json::Value;

use crate::support::{Finished, Sandbox};

/// The case that sets off the mock's quirk. It runs in the midst of the others.
const TRAP: &str = "own/c-trap";
const OTHERS: [&str; 5] = ["own/a", "own/b", "own/d", "own/e", "own/f"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    OTHERS.iter().for_each(|id| write_case(&sandbox, id, "app"));
    write_case(&sandbox, TRAP, "trap");
    sandbox
}

fn write_case(sandbox: &Sandbox, id: &str, roots: &str) {
    let case = format!("title: Roots are listed\nclient: {{ roots: [{roots}] }}\nsteps:\n  - ask: roots/list\n");
    sandbox.write(&format!("cases/{id}.yaml"), case);
}

/// Runs the sandbox's cases on the mock, which `wrapper` starts if there is one.
fn command(sandbox: &Sandbox, quirk: &str, parallel: usize, options: &str, wrapper: &[&str]) -> Command {
    let mut command = sandbox
        .command(&format!("run --cases cases --case own/* --revision 2025-11-25 --json result.json {options} --"));
    command.args(wrapper).args(mock::words()).env("MOCK_QUIRK", quirk).env("MOCK_PARALLEL", parallel.to_string());
    command
}

fn run(quirk: &str, parallel: usize, options: &str) -> Finished {
    let sandbox = sandbox();
    let finished = sandbox.finish(&mut command(&sandbox, quirk, parallel, options, &[]));
    assert_no_files(&sandbox);
    finished
}

#[track_caller]
fn assert_no_files(sandbox: &Sandbox) {
    let left: Vec<_> = std::fs::read_dir(sandbox.path("tmp")).unwrap().collect();
    assert!(left.is_empty(), "{left:?}");
}

#[track_caller]
fn run_of<'a>(finished: &'a Finished, case: &str) -> &'a Value {
    let run = finished.runs().iter().find(|run| run["case"] == case);
    run.unwrap_or_else(|| panic!("{case} is not in the report:\n{}", finished.output()))
}

/// Checks the trap's verdict, and that every other run passed.
#[track_caller]
fn assert_only_trap(finished: &Finished, verdict: &str) {
    for (case, verdict) in OTHERS.map(|case| (case, "pass")).into_iter().chain([(TRAP, verdict)]) {
        assert_eq!(run_of(finished, case)["verdict"], verdict, "{case}:\n{}", finished.output());
    }
}
