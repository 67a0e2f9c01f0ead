//! A transcript alone gives the verdict: a live run's, and one that an earlier release saved.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Sandbox, in_project};

#[test]
fn each_transcript_of_an_adapter_gives_the_live_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/broken.yaml", "title: Replies to nothing\nsteps:\n  - reply: {}\n");
    sandbox.write("mine/waits.yaml", "title: Waits in vain\nsteps:\n  - expect: { method: ping }\n    within: 10ms\n");
    let cases = ["mine/*", "lifecycle/connect", "roots/list-one", "roots/unsupported", "sampling/basic"];
    let live = sandbox.run(&format!(
        "run --reference=bare-path,wrong-refusal --without sampling --cases mine --case {} \
         --revision 2025-11-25 --transport http --transcripts saved --json result.json",
        cases.join(" --case ")
    ));
    let all = ["error", "fail", "not-applicable", "not-observed", "pass", "warn"];
    assert_eq!(sandbox.assert_transcripts_give(&live), BTreeSet::from(all.map(String::from)));
}

#[test]
fn transcripts_of_format_1_get_the_verdicts_that_they_had() {
    let released = in_project("harness/tests/released/0.1.0");
    let expected: Value = serde_json::from_slice(&std::fs::read(released.join("verdicts.json")).unwrap()).unwrap();
    let expected = expected.as_object().unwrap();
    let sandbox = Sandbox::new();
    let files = expected.keys().map(|name| released.join("transcripts").join(name));
    let checked = sandbox.finish(sandbox.command("check --json result.json").args(files));
    assert_eq!(checked.runs().len(), expected.len());
    for (run, (name, expected)) in checked.runs().iter().zip(expected) {
        let finding = |finding: &Value| json!([finding["rule"], finding["verdict"], finding["message"]]);
        let findings: Vec<_> = run["findings"].as_array().unwrap().iter().map(finding).collect();
        assert_eq!(
            json!({"verdict": run["verdict"], "reason": run["reason"], "findings": findings}),
            *expected,
            "{name}"
        );
    }
}
