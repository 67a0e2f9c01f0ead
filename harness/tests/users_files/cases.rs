use super::{EXAMPLE_CASE, ONE_CELL};
use crate::support::{Sandbox, in_project};

#[test]
fn the_documented_example_passes_and_catches_its_fault() {
    assert!(std::fs::read_to_string(in_project("docs/cases.md")).unwrap().contains(EXAMPLE_CASE));
    let sandbox = Sandbox::new();
    sandbox.write("mine/change.yaml", EXAMPLE_CASE);
    let options = "--cases mine --case mine/change --json result.json";
    let correct = sandbox.run(&format!("run --reference {options}"));
    assert_eq!((correct.expect(0, "").runs().len(), correct.verdicts()), (8, ["pass"].into()));
    let faulty = sandbox.run(&format!("run --reference=silent-change {options} {ONE_CELL} --timeout 1s"));
    assert_eq!(faulty.expect(1, "").broken_rules(), ["roots/notify-on-change"].into());
}

#[rstest::rstest]
#[case("--case mine/*", Some("2 slow cases were left out; --slow runs them too."))]
#[case("--case mine/* --skip mine/slow-1", Some("1 slow case was left out; --slow runs it too."))]
#[case("--case mine/* --slow", None)]
#[case("--case mine/slow-*", None)]
fn the_summary_counts_the_slow_cases_that_were_left_out(#[case] options: &str, #[case] line: Option<&str>) {
    let sandbox = Sandbox::new();
    let slow = "slow: true";
    let elsewhere = "slow: true\nrevisions: 2024-11-05";
    for (name, keys) in [("quick", ""), ("slow-1", slow), ("slow-2", slow), ("slow-elsewhere", elsewhere)] {
        sandbox.write(&format!("mine/{name}.yaml"), format!("title: t\n{keys}\nsteps: [do: call]"));
    }
    let finished = sandbox.run(&format!("run --reference --cases mine {options} {ONE_CELL}"));
    assert_eq!(finished.expect(0, "").stdout.lines().find(|line| line.contains("left out")), line);
}

#[test]
fn ids_come_from_paths() {
    let sandbox = Sandbox::new();
    for name in ["mine/a.YML", "mine/acme/deep/b.v2.yaml", "mine/.hidden.yaml", "mine/notes.txt"] {
        sandbox.write(name, EXAMPLE_CASE);
    }
    let listed = sandbox.run("list --cases mine --case mine/* --case acme/*").stdout;
    assert_eq!(Vec::from_iter(listed.lines().filter_map(|line| line.split(' ').next())), ["acme/deep/b.v2", "mine/a"]);
    sandbox.write("mine/Roots/List-One.yaml", EXAMPLE_CASE);
    sandbox.run("list --cases mine").expect(2, "there is already a case `roots/list-one`");
    sandbox.write("odd/two  spaces.yaml", EXAMPLE_CASE);
    sandbox.run("list --cases odd").expect(2, "stray spaces");
    sandbox.run("list --cases tmp").expect(2, "tmp holds no .yaml files");
}

#[test]
fn mistakes_are_named_with_their_line() {
    let (first, expect) = ("- ask: roots/list\n  - do", "expect: { method: notifications/roots/list_changed }");
    let mistakes = [
        (EXAMPLE_CASE, ""),
        ("title", "Title"),
        ("revisions", "revisons"),
        ("2024-11-05", "2024-11-5"),
        ("client", "format: 2\nclient"),
        ("client", "transports: [stdoi]\nclient"),
        ("2024-11-05..2025-11-25", "2025-11-25\ntransports: sse"),
        ("client", "after: [get-straem]\nclient"),
        ("client", "server: { habits: [crfl] }\nclient"),
        ("listChanged", "list_changed"),
        ("true", "yes"),
        ("[frontend]", "[../frontend]"),
        ("[frontend]", "[{ dir: a, nmae: b }]"),
        ("backend", "/etc"),
        ("set_roots", "setRoots"),
        ("expect", "expcet"),
        ("    rule", "\trule"),
        ("    rule", "  - rule"),
        ("  - expect", "    expect"),
        ("notify-on-change", "notify-on-chnage"),
        (expect, "expect: notifications/roots/list_changed"),
        (expect, "expect: { params: $absnet }"),
        (expect, "expect: { $eihter: [] }"),
        (expect, "await: bait"),
        (expect, "do: connect"),
        (expect, "do: close"),
        (expect, "do: { request: { params: [1] } }"),
        (first, "- ask: { method: ping, parms: {} }\n  - do"),
        (first, "- { expect: {}, as: a }\n  - await: a\n  - do"),
        (first, "- ask: []\n  - do"),
        (first, "- pause: 2 years\n  - do"),
        (first, "- { do: call, as: call }\n  - send: { method: a, params: { id: $cal.id } }\n  - do"),
    ];
    let sandbox = Sandbox::new();
    let messages = mistakes.map(|(from, to)| {
        sandbox.write("mine/a.yaml", EXAMPLE_CASE.replace(from, to));
        sandbox.run("list --cases mine --case mine/a").expect(2, "a.yaml:").output().replace("mine\\", "mine/")
    });
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn a_no_break_space_is_named_as_the_cause() {
    let sandbox = Sandbox::new();
    for spaced in ["title: ", "\n ", "- ", "{ ", "method: ", "rule: "] {
        assert!(EXAMPLE_CASE.contains(spaced));
        sandbox.write("mine/a.yaml", EXAMPLE_CASE.replacen(spaced, &spaced.replace(' ', "\u{a0}"), 1));
        sandbox.run("list --cases mine --case mine/a").expect(2, "this is a no-break space");
    }
}

#[test]
fn a_case_that_explodes_is_refused() {
    let sandbox = Sandbox::new();
    let doubled: String = (0..40).map(|n| format!("  k{}: &a{} [*a{n}, *a{n}]\n", n + 1, n + 1)).collect();
    for declares in [format!("\n  k0: &a0 x\n{doubled}"), "[".repeat(100_000)] {
        sandbox.write("mine/a.yaml", format!("{EXAMPLE_CASE}declares: {declares}"));
        sandbox.run("list --cases mine --case mine/a").expect(2, "a.yaml:");
    }
}

#[test]
fn a_senseless_case_ends_with_a_verdict() {
    let steps = [
        "{ask: [], batch: true}",
        "{ask: {method: '', id: {a: 1}, params: 5}}",
        "{ask: [{method: ping, id: 1}, {method: ping, id: 1}]}",
        "{send: 5}, {send: []}, {send: {id: $nobody.id, error: 3}}",
        "{expect: {method: never}, rule: roots/notify-on-change}",
        "{do: call, as: a}, {reply: {status: 204, result: {}}}, {reply: {}, to: a}, {ask: ping}",
        "{do: connect, as: a}, {do: {cancel: a}}, {await: a, within: 1ms}",
        "{do: {request: {method: initialize, timeoutMs: 18446744073709551615}}}",
        "{disrupt: drop}, {disrupt: drop}, {ask: ping}",
    ];
    let sandbox = Sandbox::new();
    for (index, steps) in steps.iter().enumerate() {
        sandbox.write(
            &format!("mine/{index}.yaml"),
            format!("title: t\nbreaks: b\ndespite: [connect, ping]\nsteps: [{steps}]"),
        );
    }
    let cells = "--revision 2025-11-25 --revision 2026-07-28 --timeout 300ms --startup-timeout 5s";
    let finished = sandbox.run(&format!("run --reference --cases mine --case mine/* {cells} --json result.json"));
    assert!(!finished.output().contains("panicked"), "{}", finished.output());
    assert_eq!(finished.runs().iter().filter(|run| run["title"] == "t").count(), 4 * steps.len());
}

#[rstest::rstest]
#[case("{ id: $call.idd }", "in `$call.idd`, a message has no member `idd`; did you mean `id`?")]
#[case("{ id: $call.params.nmae }", "has no member `nmae`; did you mean `name`?")]
#[case("{ event: { $either: [closed, signaled] } }", "there is no event `signaled`; did you mean `signalled`?")]
#[case("{ methd: ping }", "has no member `methd`; did you mean `method`?")]
#[case("{ http: { headers: { Authorization: $present } } }", "write the header `Authorization` in lower case")]
fn a_forbid_that_could_never_fire_is_refused(#[case] pattern: &str, #[case] cause: &str) {
    let sandbox = Sandbox::new();
    let steps = format!("  - do: call\n    as: call\n  - forbid: {pattern}\n    rule: mine/own\n");
    sandbox.write("mine/a.yaml", format!("title: t\nsteps:\n{steps}"));
    sandbox.run("list --cases mine --case mine/a").expect(2, "a.yaml:5: step 2: ").expect(2, cause);
}
