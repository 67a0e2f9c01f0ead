//! A transcript alone gives the verdict: a live run's, and one that an earlier release saved.

use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::Value;

use crate::support::{Sandbox, in_project};

#[test]
fn each_transcript_of_an_adapter_gives_the_live_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/broken.yaml", "title: Breaks the schema\nsteps:\n  - send: {method: notifications/progress}\n");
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

/// The wording of a finding may improve, so only its rule and its weight are compared.
#[rstest]
fn released_transcripts_get_the_verdicts_that_they_had(#[values("0.1.0", "63de509")] release: &str) {
    let released = in_project("harness/tests/released").join(release);
    let expected: Value = serde_json::from_slice(&std::fs::read(released.join("verdicts.json")).unwrap()).unwrap();
    let expected = expected.as_object().unwrap();
    let sandbox = Sandbox::new();
    let files = expected.keys().map(|name| released.join("transcripts").join(name));
    let checked = sandbox.finish(sandbox.command("check --json result.json").args(files));
    assert_eq!(checked.runs().len(), expected.len());
    for (run, (name, expected)) in checked.runs().iter().zip(expected) {
        let found = run["findings"].as_array().unwrap().iter().map(|it| [&it["rule"], &it["verdict"]]);
        let wanted = expected["findings"].as_array().unwrap().iter().map(|it| [&it[0], &it[1]]);
        assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted), "{name}");
        assert_eq!(run["verdict"], expected["verdict"], "{name}");
        assert_eq!(run["reason"].is_null(), expected["reason"].is_null(), "{name}");
    }
}
