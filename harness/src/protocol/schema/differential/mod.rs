//! Shows that the embedded schemas give the published schemas' verdicts, apart from the errata, and
//! that [`Schemas::published`] reports the same pointers. `docs/schemas.md` says how to run it.

mod examples;
mod exceptions;
mod mutations;
mod oracle;
mod seeds;

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
    thread,
};

use serde_json::Value;

use super::{Schemas, Subject};
use crate::protocol::{Revision, Side};
use exceptions::ERRATA;
use mutations::Mutator;
use oracle::{Document, Kind, Oracle};
use seeds::Seeder;

#[test]
#[ignore = "needs the published schemas in the directory MCP_PROCTOR_SPEC"]
fn embedded_schemas_agree_with_the_published_ones() {
    let directory =
        env::var_os("MCP_PROCTOR_SPEC").expect("MCP_PROCTOR_SPEC must name the specification's schema folder");
    let suite = &Suite::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(directory));
    thread::scope(|scope| {
        let runs: Vec<_> = suite.documents.iter().map(|document| scope.spawn(move || suite.run(document))).collect();
        // The test runner leaves its own line open.
        println!();
        for run in runs {
            println!("{}", run.join().expect("the schemas disagree"));
        }
    });
}

struct Suite {
    directory: PathBuf,
    documents: [Document; Revision::ALL.len()],
    mutator: Mutator,
    embedded: Schemas,
    published: Schemas,
}

impl Suite {
    fn load(directory: PathBuf) -> Suite {
        let documents = Revision::ALL.map(|revision| Document::read(&directory, revision));
        let copies = documents.iter().map(|document| (document.revision, document.json.clone()));
        Suite {
            published: Schemas::published(copies.collect()).unwrap(),
            embedded: Schemas::embedded(),
            mutator: Mutator::new(&documents),
            directory,
            documents,
        }
    }

    /// Compares one revision and returns its line of figures.
    fn run(&self, document: &Document) -> String {
        let revision = document.revision;
        let kinds = document.kinds();
        self.assert_same_subjects(revision, &kinds);

        let examples = examples::read(&self.directory.join(revision.as_str()).join("examples"));
        assert!(!examples.is_empty() || !revision.is_modern(), "{revision} has no examples");
        let mut unplaced: Vec<_> = examples.iter().collect();
        let mut errata_met = BTreeSet::new();
        let mut mutated = BTreeSet::new();
        let mut mutations = 0;

        for kind in &kinds {
            let oracle = document.oracle(kind);
            let mut compare = |value: &Value| self.compare(revision, kind.subject, &oracle, value, &mut errata_met);
            let mut seeds = Seeder { document, planted: None }.seeds(kind);
            assert!(seeds.iter().all(&mut compare), "{revision} {:?}: a seed is invalid", kind.subject);

            // Many methods share one substitute result, and mutating it once is enough.
            seeds.retain(|seed| kind.substitute.is_none() || mutated.insert(seed.to_string()));
            let mut refused = 0;
            let mut count = |value: &Value| {
                mutations += 1;
                refused += usize::from(!compare(value));
            };
            self.mutator.mutate(&seeds, &mut count);
            self.foreign_seeds(revision, kind.subject).iter().for_each(count);
            assert!(refused > 0, "{revision} {:?}: no mutation was invalid", kind.subject);

            unplaced.retain(|example| example.inside(document, kind).map(|value| compare(&value)).is_none());
        }

        let unplaced: Vec<_> = unplaced.iter().map(|example| &example.path).collect();
        assert!(unplaced.is_empty(), "no message can hold {unplaced:?}");
        let errata = ERRATA.iter().filter(|erratum| erratum.revisions.contains(revision));
        assert_eq!(errata_met, errata.map(|erratum| erratum.name).collect(), "{revision}");
        format!(
            "differential {revision}: {} message types, {mutations} mutations, {} examples",
            kinds.len(),
            examples.len()
        )
    }

    /// Of the methods of all revisions, in both directions, exactly the published ones are defined.
    fn assert_same_subjects(&self, revision: Revision, kinds: &[Kind<'_>]) {
        for known in self.documents.iter().flat_map(Document::kinds) {
            let (Subject::Notification(_, method) | Subject::Result(_, method)) = known.subject else {
                continue;
            };
            for side in [Side::Client, Side::Server] {
                for subject in
                    [Subject::Request, Subject::Notification, Subject::Result].map(|subject| subject(side, method))
                {
                    let expected = kinds.iter().any(|kind| kind.subject == subject);
                    let defined = [&self.embedded, &self.published].map(|schemas| schemas.defines(revision, subject));
                    assert_eq!(defined, [expected; 2], "{revision} {subject:?}");
                }
            }
        }
    }

    /// The subject as the other revisions have it, with the union branches that this one lacks.
    fn foreign_seeds(&self, revision: Revision, subject: Subject<'_>) -> Vec<Value> {
        let others = self.documents.iter().filter(|document| document.revision != revision);
        let seeds = others.filter_map(|document| {
            let kind = document.kinds().into_iter().find(|kind| kind.subject == subject)?;
            Some(Seeder { document, planted: None }.seeds(&kind))
        });
        seeds.flatten().collect()
    }

    /// Panics unless all three agree on the value, and returns whether it is valid.
    fn compare(
        &self,
        revision: Revision,
        subject: Subject<'_>,
        oracle: &Oracle,
        value: &Value,
        errata_met: &mut BTreeSet<&'static str>,
    ) -> bool {
        let [embedded, published] = [&self.embedded, &self.published].map(|schemas| {
            let violations = schemas.check(revision, subject, value).expect("the subject is defined");
            assert!(
                violations.iter().all(|found| found.message != super::wording::UNEXPLAINED),
                "{revision} {subject:?}: no explanation for {value}"
            );
            violations.into_iter().map(|found| (found.pointer, found.format)).collect::<Vec<_>>()
        });
        assert_eq!(embedded, published, "{revision} {subject:?}: {value}");

        let valid = embedded.is_empty();
        if oracle.accepts(value) != valid {
            let mut rewritten = value.clone();
            let mut errata = ERRATA.iter().filter(|erratum| erratum.revisions.contains(revision));
            let excuse = errata.find(|erratum| {
                (erratum.rewrite)(subject, &mut rewritten);
                oracle.accepts(&rewritten) == valid
            });
            let excuse = excuse.unwrap_or_else(|| {
                panic!("{revision} {subject:?}: unlike the published schema, found {embedded:?} in {value}")
            });
            errata_met.insert(excuse.name);
        }
        valid
    }
}
