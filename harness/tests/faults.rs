//! The reference client: correct it passes, each fault trips its own rule and no other, and no quirk trips any.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Finished, Sandbox, for_each, in_project};

/// The columns of the lines of `list --faults` that begin with `kind`.
fn table(kind: &str) -> Vec<Vec<String>> {
    let listing = Sandbox::new().run("list --faults").stdout;
    let rows = listing.lines().filter_map(|line| line.strip_prefix(kind));
    rows.map(|row| row.split_whitespace().map(String::from).collect()).collect()
}

#[test]
fn the_reference_client_passes_everything() {
    let finished = Sandbox::new().run("run --reference --slow --strict --timeout 20s --json result.json");
    finished.expect(0, "pass");
    assert_eq!(finished.verdicts(), BTreeSet::from(["pass"]), "{}", finished.stdout);
}

#[test]
fn every_rule_has_a_fault() {
    let reference = Sandbox::new().run("list --rules").stdout;
    let rules: BTreeSet<_> = reference.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let faults = table("fault");
    assert!(rules.len() > 150);
    assert_eq!(rules, faults.iter().map(|fault| fault[1].as_str()).collect());
    assert_eq!(
        faults.len(),
        faults.iter().map(|fault| &fault[0]).collect::<BTreeSet<_>>().len(),
        "two faults share a name"
    );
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

#[test]
fn each_fault_trips_its_own_rule_live_and_in_its_saved_transcript() {
    for_each(&table("fault"), 6, |row| {
        let ([fault, rule, case], sandbox) = (<&[String; 3]>::try_from(&row[..]).unwrap(), Sandbox::new());
        let live = sandbox
            .run(&format!("run --reference={fault} --case {case} --timeout 3s --startup-timeout 15s --json result.json --transcripts saved"));
        let tripped = live.findings().any(|finding| finding["rule"] == **rule);
        if !tripped || live.broken_rules().iter().any(|broken| broken != rule) || live.status == 2 {
            return Err(format!("{fault} should trip {rule} and nothing else:\n{}", live.output()));
        }
        let offline = sandbox.run("check saved --json result.json");
        let (live, offline) = (judgement(&live), judgement(&offline));
        (live == offline)
            .then_some(())
            .ok_or_else(|| format!("{fault} is judged differently offline:\n{live:#?}\n{offline:#?}"))
    });
}

/// Quirks that cannot share a client, since they change the same thing, are in different groups.
#[test]
fn no_quirk_draws_a_warning_or_a_failure() {
    let apart = [
        "string-ids,never-retries,declines-standalone,trailing-slash",
        "ids-from-zero,no-get-stream,dot-segments,drops-names",
        "huge-ids,probes-first,localhost,announces-once",
    ];
    let quirks = table("quirk");
    let rest: Vec<_> = quirks
        .iter()
        .map(|row| row[0].as_str())
        .filter(|quirk| !apart.join(",").split(',').any(|name| name == *quirk))
        .collect();
    for_each(&[&apart[..], &[&rest.join(",")]].concat(), 2, |quirks| {
        let finished = Sandbox::new().run(&format!("run --reference={quirks} --strict --timeout 10s"));
        (finished.status == 0).then_some(()).ok_or_else(|| format!("{quirks}:\n{}", finished.output()))
    });
}

#[test]
#[ignore = "needs the published schemas in MCP_PROCTOR_SPEC"]
fn verdicts_are_the_same_with_the_published_schemas() {
    let published = in_project(&std::env::var("MCP_PROCTOR_SPEC").expect("MCP_PROCTOR_SPEC is not set"));
    let sandbox = Sandbox::new();
    sandbox.run("run --reference --timeout 20s --transcripts saved/correct").expect(0, "pass");
    for_each(&table("fault"), 6, |row| {
        let command = format!(
            "run --reference={0} --case {1} --timeout 1s --startup-timeout 5s --transcripts saved/{0}",
            row[0], row[2]
        );
        sandbox.command(&command).output().map(drop).map_err(|error| error.to_string())
    });
    let verdicts = |finished: Finished| {
        let rules = |run: &Value| {
            run["findings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|one| json!([one["rule"], one["verdict"]]))
                .collect::<Vec<_>>()
        };
        finished
            .runs()
            .iter()
            .map(|run| json!([run["case"], run["revision"], run["verdict"], rules(run)]))
            .collect::<Vec<_>>()
    };
    let own = verdicts(sandbox.run("check saved --json result.json"));
    let theirs =
        verdicts(sandbox.finish(sandbox.command("check saved --json result.json --schema-dir").arg(published)));
    assert!(own.len() > 1500 && own.len() == theirs.len());
    let differing: Vec<_> = own.iter().zip(&theirs).filter(|(own, theirs)| own != theirs).collect();
    assert!(differing.is_empty(), "{differing:#?}");
    println!("{} runs have the same verdicts with the published schemas", own.len());
}
