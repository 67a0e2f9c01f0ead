use super::ONE_CELL;
use crate::support::{Finished, Sandbox};

const KNOWN: &str = "known:\n- rule: roots/uri-is-file\n  case: roots/list-one\n  revision: 2025-11-25\n  transport: http\n  reason: fixed in 2.0\n";

fn with(baseline: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("known.yaml", baseline);
    sandbox
}

fn run(sandbox: &Sandbox, variant: &str, options: &str) -> Finished {
    sandbox.run(&format!("run --reference={variant} --baseline known.yaml --json result.json {options}"))
}

fn list_one() -> String {
    format!("--case roots/list-one {ONE_CELL}")
}

#[test]
fn a_known_finding_is_excused_and_a_new_one_fails() {
    let sandbox = with(KNOWN);
    run(&sandbox, "bare-path", &list_one()).expect(0, "fixed in 2.0");
    run(&sandbox, "bare-path", &format!("{} --transport stdio", list_one())).expect(1, "FAIL roots/uri-is-file");
    run(&sandbox, "bare-path", &format!("{} --revision 2025-06-18", list_one())).expect(1, "FAIL roots/uri-is-file");
    run(&sandbox, "bare-path", &format!("--case roots/list-many {ONE_CELL}")).expect(1, "FAIL roots/uri-is-file");
}

#[test]
fn a_fixed_finding_is_stale_only_if_its_runs_were_judged() {
    let sandbox = with(KNOWN);
    run(&sandbox, "", &list_one()).expect(1, "stale baseline entry: roots/uri-is-file");
    run(&sandbox, "", "--case roots/list-one --revision 2025-06-18").expect(0, "");
    run(&sandbox, "", &format!("{} --case ping/answered --without roots", list_one())).expect(0, "");
}

#[test]
fn slow_cases_do_not_keep_every_entry_from_going_stale() {
    let entry = |rule| {
        format!("known:\n- {{rule: {rule}, case: lifecycle/*, revision: 2024-11-05, transport: stdio, reason: x}}")
    };
    let options = "--case lifecycle/* --revision 2024-11-05 --transport stdio";
    run(&with(&entry("jsonrpc/valid-envelope")), "", options).expect(1, "stale baseline entry");
    run(&with(&entry("lifecycle/survives-shutdown-timeout")), "", options).expect(0, "");
}

#[test]
fn an_update_keeps_reasons_adds_findings_and_drops_stale_entries() {
    let sandbox = with(KNOWN);
    let options = format!("--case roots/unsupported {ONE_CELL} --strict");
    run(&sandbox, "wrong-refusal", &options).expect(1, "roots/unsupported-is-32601");
    run(&sandbox, "wrong-refusal", &format!("{options} --update-baseline")).expect(0, "");
    run(&sandbox, "wrong-refusal", &options).expect(0, "known");
    assert!(sandbox.read("known.yaml").contains("reason: fixed in 2.0"));

    run(&sandbox, "", &format!("{} --update-baseline", list_one())).expect(0, "");
    let updated = sandbox.read("known.yaml");
    assert!(!updated.contains("uri-is-file") && updated.contains("unsupported-is-32601"), "{updated}");
}

#[rstest::rstest]
#[case("revision: 2025-11-25", false)]
#[case("revision: 2025-06-18..2025-11-25", true)]
#[case("revision: [2025-03-26, 2025-11-25]", true)]
#[case("revision: 2025-11-25\n  transport: [stdio, http]", true)]
#[case("revision: 2025-11-25\n  case: [check/recording, tap/connection]", true)]
#[case("transport: stdio", true)]
fn an_update_from_a_log_keeps_what_the_log_cannot_judge(#[case] narrowing: &str, #[case] is_kept: bool) {
    let text = format!("# Ours\r\nknown:\r\n- rule: jsonrpc/valid-envelope\r\n  {narrowing}\r\n  reason: mine\r\n");
    let sandbox = with(&text);
    sandbox.write("log.jsonl", r#"{"from":"client","message":{"jsonrpc":"2.0","id":1,"method":"ping"}}"#);
    sandbox.run("check --revision 2025-11-25 log.jsonl --baseline known.yaml --update-baseline").expect(0, "");
    assert_eq!(sandbox.read("known.yaml"), if is_kept { &text } else { "# Ours\r\nknown:\r\n" });
}

#[test]
fn a_missing_baseline_is_an_error_unless_it_is_to_be_written() {
    let sandbox = Sandbox::new();
    run(&sandbox, "bare-path", &list_one()).expect(2, "cannot read known.yaml");
    run(&sandbox, "bare-path", &format!("{} --update-baseline", list_one())).expect(0, "");
    run(&sandbox, "bare-path", &list_one()).expect(0, "");
}

#[test]
fn an_error_is_never_excused() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a.yaml", "title: t\nclient: {roots: [app]}\nsteps:\n- ask: roots/list\n- reply: {error: 5}\n");
    let options = format!("--cases mine --case mine/a {ONE_CELL}");
    run(&sandbox, "bare-path", &format!("{options} --update-baseline")).expect(2, "");
    assert!(!sandbox.read("known.yaml").contains("rule:"));
    sandbox.write("known.yaml", "known:\n- {rule: roots/uri-is-file, reason: x}");
    assert_eq!(run(&sandbox, "bare-path", &options).expect(2, "").verdicts(), ["error"].into());
}

#[test]
fn the_summary_says_how_many_runs_an_excused_probe_hides() {
    let cases = "--case roots/list-one --case roots/list-many --case roots/list-thousand";
    let finished = run(&Sandbox::new(), "never-answers", &format!("{cases} {ONE_CELL} --timeout 1s --update-baseline"));
    finished.expect(0, "(1 run, hides 2 more)").expect(0, "Excused findings hide 2 runs");
}

#[test]
fn mistakes_are_named_with_their_line() {
    let mistakes = [
        ("uri-is-file", "uri-is-fiel"),
        ("list-one", "list-on"),
        ("reason", "reasn"),
        ("known", "Known"),
        ("2025-11-25", "2025-11-26"),
        ("http", "htp"),
        ("  reason: fixed in 2.0\n", ""),
    ];
    let messages =
        mistakes.map(|(from, to)| run(&with(&KNOWN.replace(from, to)), "", &list_one()).expect(2, "").output());
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_known_finding_that_keeps_roots_from_being_listed_is_excused() {
    let sandbox = with("known:\n- {rule: http/reinitialize-after-404, reason: known}\n");
    let options = format!("--case recovery/roots-in-new-session {ONE_CELL} --strict");
    run(&sandbox, "keeps-dead-session", &options).expect(0, "never listed");
}
