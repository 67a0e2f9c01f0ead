//! The project's own schemas against the specification's.

use std::{path::Path, rc::Rc};

use super::Problems;
use crate::{
    files,
    outcome::{Run, Severity, Verdict},
    protocol::{Revision, schema::Schemas},
    reference::faults,
    simulation::{case, cases, cells, judge, play},
};

fn published_schemas() -> Rc<Schemas> {
    let directory = std::env::var("MCP_PROCTOR_SPEC").expect("MCP_PROCTOR_SPEC is not set");
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join(directory);
    let read = |revision: Revision| {
        let text = files::read_text(&directory.join(revision.as_str()).join("schema.json")).unwrap();
        (revision, serde_json::from_str(&text).unwrap())
    };
    Rc::new(Schemas::published(Revision::ALL.into_iter().map(read).collect()).unwrap())
}

/// All but the wording, which comes from the schema.
fn verdicts(run: &Run) -> (Verdict, Vec<(&str, Severity)>) {
    (run.verdict, run.findings.iter().map(|finding| (finding.rule.as_str(), finding.verdict)).collect())
}

#[test]
#[ignore = "needs the published schemas in MCP_PROCTOR_SPEC"]
fn verdicts_are_the_same_with_the_published_schemas() {
    let published = published_schemas();
    let correct = cases().into_iter().map(|case| (case, Vec::new()));
    let faulty = faults().into_iter().map(|fault| (case(fault.case), vec![fault.name]));
    let mut problems = Problems::default();
    let mut compared = 0;
    for (case, variants) in correct.chain(faulty) {
        for cell in cells(&case) {
            let (own, entries) = play(&case, cell, &variants, 0);
            let theirs = judge(&entries, published.clone());
            if verdicts(&own) != verdicts(&theirs) {
                let problem = format!("{variants:?} gets {:?} with the published schemas", verdicts(&theirs));
                problems.add_run(&problem, 0, &own, &entries);
            }
            compared += 1;
        }
    }
    problems.assert_none();
    assert!(compared > 1500);
    println!("{compared} runs have the same verdicts with the published schemas");
}
