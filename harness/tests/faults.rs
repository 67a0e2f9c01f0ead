//! The reference client with real sockets and processes. All its faults and quirks are tested in memory, in `simulation`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Finished, Sandbox, for_each};

#[test]
fn the_correct_client_passes_on_every_real_transport() {
    let cases = "--case lifecycle/connect --case stdio/* --case sse/* --case http/sse-* --case cancellation/by-*";
    // Only Linux tells whether the client got the pieces of a message one by one.
    let skip = if cfg!(target_os = "linux") { "" } else { "--skip *split*" };
    let finished =
        Sandbox::new().run(&format!("run --reference {cases} {skip} --strict --timeout 20s --json result.json"));
    finished.expect(0, "pass");
    assert_eq!(finished.verdicts(), BTreeSet::from(["pass"]), "{}", finished.stdout);
}

#[cfg(target_os = "linux")]
#[rstest::rstest]
#[case("decodes-each-chunk", "stdio/split-writes")]
#[case("decodes-each-event-chunk", "http/sse-split")]
#[case("cr-and-lf-as-two-line-ends", "http/sse-split-crlf")]
fn the_pieces_of_a_message_stay_apart_on_real_transports(#[case] fault: &str, #[case] case: &str) {
    let options = format!("--case {case} --revision 2025-11-25 --timeout 2s --json result.json");
    assert_eq!(Sandbox::new().run(&format!("run --reference={fault} {options}")).verdicts(), ["fail"].into());
}

/// What must be the same live and offline.
fn judgement(finished: &Finished) -> BTreeSet<String> {
    let finding = |finding: &Value| json!([finding["rule"], finding["verdict"], finding["message"], finding["seq"]]);
    let findings = |run: &Value| run["findings"].as_array().unwrap().iter().map(finding).collect::<Vec<_>>();
    let took_place = finished.runs().iter().filter(|run| run.get("conversation").is_some());
    took_place
        .map(|run| json!([run["case"], run["revision"], run["transport"], run["verdict"], findings(run)]).to_string())
        .collect()
}

/// Faults that depend on what a real environment does, each with a cell in which it shows.
const FAULTS: [(&str, &str); 6] = [
    ("case-sensitive-headers", "--revision 2025-11-25 --transport http"),
    ("crashes", "--revision 2025-11-25 --transport stdio"),
    ("passes-on-missing", "--revision 2025-11-25 --transport stdio"),
    ("signals-first", "--revision 2025-11-25 --transport stdio"),
    ("stderr-is-fatal", "--revision 2025-11-25 --transport stdio"),
    ("unencoded-header", "--revision 2026-07-28 --transport http"),
];

#[test]
fn a_fault_trips_its_listed_rule_live_and_in_its_saved_transcript() {
    let listing = Sandbox::new().run("list --faults").stdout;
    let rows: Vec<Vec<_>> = listing.lines().map(|line| line.split_whitespace().collect()).collect();
    for_each(&FAULTS, 3, |(fault, cell)| {
        let row = rows.iter().find(|row| row.starts_with(&["fault", fault])).expect("the fault is listed");
        let [_, _, rule, case] = row[..] else { panic!("{row:?} does not have four columns") };
        let sandbox = Sandbox::new();
        let options = format!("--case {case} {cell} --timeout 3s --json result.json --transcripts saved");
        let live = sandbox.run(&format!("run --reference={fault} {options}"));
        let has_tripped = live.findings().any(|finding| finding["rule"] == rule);
        if !has_tripped || live.broken_rules().iter().any(|broken| *broken != rule) || live.status == 2 {
            return Err(format!("{fault} should trip {rule} and nothing else:\n{}", live.output()));
        }
        let live = judgement(&live);
        let offline = judgement(&sandbox.run("check saved --json result.json"));
        if live != offline {
            return Err(format!("{fault} is judged differently offline:\n{live:#?}\n{offline:#?}"));
        }
        Ok(())
    });
}

/// The fault drops a header only if its name is in lower case, so this fails if the client loses the spelling.
#[test]
fn the_client_sees_header_names_as_they_were_spelled() {
    let options = "--case http/session-id --revision 2025-11-25 --strict --timeout 20s";
    Sandbox::new().run(&format!("run --reference=case-sensitive-headers {options}")).expect(0, "1 pass");
}
