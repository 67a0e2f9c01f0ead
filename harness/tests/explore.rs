//! `explore`, as users run it.

use crate::support::Sandbox;

const NARROW: &str = "--revision 2025-11-25 --transport http --runs 200 --json result.json";
const FAULTY: &str = "--reference=drops-system-prompt";
const RULE: &str = "jsonrpc/request-reaches-callback";

#[test]
fn a_correct_client_passes_and_the_summary_says_what_was_not_played() {
    let finished = Sandbox::new().run(&format!("explore {NARROW} --strict --without sampling --reference"));
    finished.expect(0, "200 conversations with").expect(0, "Not played for lack of sampling");
    assert_eq!(finished.verdicts(), ["pass"].into());
}

#[test]
fn a_fault_is_saved_as_a_case_that_run_repeats_and_no_file_is_replaced() {
    let sandbox = Sandbox::new();
    let own = "title: Mine\nsteps: [do: call]\n";
    sandbox.write("found/sampling-params-systemprompt.yaml", own);
    for _ in 0..2 {
        let finished = sandbox.run(&format!("explore {NARROW} --strict --save found {FAULTY}"));
        finished.expect(1, "a sampling request and `systemPrompt` in `params`");
        finished.expect(1, "run --case found/sampling-params-systemprompt-2 ");
        assert_eq!(sandbox.path("found").read_dir().unwrap().count(), 2);
    }
    assert_eq!(sandbox.read("found/sampling-params-systemprompt.yaml"), own);
    let replay = "run --json result.json --strict --cases found --case found/*-2";
    assert_eq!(sandbox.run(&format!("{replay} {FAULTY}")).expect(1, RULE).broken_rules(), [RULE].into());
    sandbox.run(&format!("{replay} --reference")).expect(0, "1 pass");
}

#[test]
fn one_baseline_serves_both_commands_and_excuses_only_the_fault_that_it_names() {
    let sandbox = Sandbox::new();
    let explore = format!("explore {NARROW} --strict --baseline known.yaml");
    let run = "run --strict --baseline known.yaml --case callbacks/sampling-parameters --transport http";
    sandbox.run(&format!("{explore} --update-baseline {FAULTY}")).expect(0, "the baseline excuses 1");
    sandbox.run(&format!("{run} {FAULTY}")).expect(1, RULE);
    sandbox.run(&format!("{run} --update-baseline --reference")).expect(0, "pass");
    sandbox.run(&format!("{explore} --seed 2 {FAULTY}")).expect(0, "the baseline excuses 1");

    sandbox.write("known.yaml", sandbox.read("known.yaml").replace("params.systemPrompt", "params.temperature"));
    sandbox.run(&format!("{explore} {FAULTY}")).expect(1, RULE);
    sandbox.write("known.yaml", sandbox.read("known.yaml").replace("params.temperature", "emojy"));
    sandbox.run(&format!("{explore} {FAULTY}")).expect(2, "unknown feature `emojy`; did you mean `emoji`?");
}

#[test]
fn a_client_that_fails_the_plain_call_is_reported_and_not_explored() {
    let finished = Sandbox::new().run(&format!("explore {NARROW} --reference=loses-content"));
    assert_eq!(finished.json["explored"]["conversations"], 0);
    finished.expect(1, "lifecycle/connect");
}

#[test]
fn run_says_when_a_case_of_the_users_has_the_server_do_what_it_may_not() {
    let sandbox = Sandbox::new();
    let case = "title: t\nrevisions: 2025-11-25\nsteps: [ask: {method: ping, id: 1}, ask: {method: ping, id: 1}]\n";
    sandbox.write("mine/twice.yaml", case);
    let command = "run --cases mine --case mine/* --transport stdio --reference";
    sandbox.run(command).expect(0, "mine/twice, step 2: on stdio 2025-11-25 the server uses an id again");
    sandbox.write("mine/twice.yaml", format!("{case}breaks: it uses an id again\n"));
    assert!(!sandbox.run(command).output().contains("step 2"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_search_with_a_report() {
    use std::process::Stdio;

    use crate::support::{eventually, signal};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("explore --time 1h --transport stdio --json result.json --reference=bare-path");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Only a generated conversation has this root.
    let has_awkward_root = |entry: std::fs::DirEntry| entry.path().join("workspace/my app").exists();
    eventually("the search is under way", || sandbox.path("tmp").read_dir().unwrap().flatten().any(has_awkward_root));
    assert!(signal("INT", &child.id().to_string()));
    let finished = sandbox.collect(child.wait_with_output().unwrap());
    assert!(finished.expect(2, "interrupted").json["explored"]["conversations"].as_u64() > Some(0));
}
