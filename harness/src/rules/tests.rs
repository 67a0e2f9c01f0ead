use std::collections::BTreeSet;

use rstest::rstest;

use super::{Clause, all, check::Check, find};
use crate::{
    engine::Library,
    judge::Judge,
    outcome::{Client, Report, Verdict},
    protocol::{
        Revision, Transport,
        message::{ELICITATION, ROOTS, SAMPLING},
    },
    report::{catalogue, github, html, junit, markdown, terminal},
    simulation::{case, cell, play, schemas},
    transcript::{Begin, Event, What},
};

#[test]
fn every_rule_says_how_it_is_decided() {
    let undecided: Vec<_> = all().iter().filter(|rule| rule.checks.is_empty()).map(|rule| rule.id()).collect();
    assert_eq!(undecided, [""; 0]);
}

#[test]
fn a_rule_that_steps_decide_is_named_by_a_built_in_case() {
    let cases = Library::open(&[]).unwrap().load(|_| true).unwrap();
    let names = cases.iter().flat_map(|case| &case.steps).filter_map(|step| step.rule.as_deref());
    // Any step of a case that imitates a real server can break this one.
    let names = names.chain([crate::outcome::DESPITE_DEVIATION]);
    let named: BTreeSet<_> = names.map(|name| find(name).unwrap().id()).collect();
    let by_step = all().iter().filter(|rule| rule.checks.iter().any(|check| matches!(check, Check::ByStep)));
    let unnamed: Vec<_> = by_step.map(|rule| rule.id()).filter(|id| !named.contains(id)).collect();
    assert_eq!(unnamed, [""; 0]);
}

#[test]
fn a_clause_named_after_a_transport_binds_on_no_other() {
    for rule in all() {
        for (revision, transport) in Revision::ALL.into_iter().flat_map(|one| Transport::ALL.map(|other| (one, other)))
        {
            let Some(clause) = rule.clause(revision, transport) else { continue };
            let named = clause.area().parse::<Transport>().unwrap_or(transport);
            assert_eq!(named, transport, "{}", clause.id);
        }
    }
}

#[test]
fn an_instance_names_a_requirement() {
    for clause in all().iter().flat_map(|rule| &rule.clauses) {
        let Some(broader) = clause.instance_of else { continue };
        assert!(find(broader).unwrap().clauses.iter().any(Clause::is_requirement), "{}", clause.id);
    }
}

#[test]
fn only_a_level_says_must_or_should() {
    for rule in all() {
        for text in rule.clauses.iter().filter_map(Clause::harm).chain([&*rule.says]) {
            assert!(!text.contains("MUST") && !text.contains("SHOULD") && text.ends_with('.'), "{}: {text}", rule.id());
        }
    }
}

#[test]
fn every_report_gives_the_harm_of_an_interoperability_rule_and_no_keyword() {
    let rule = find("http/follows-redirect").unwrap();
    let (run, _) = play(&case("http/redirect"), cell("http 2025-11-25"), &["stops-at-redirect"], 0);
    assert_eq!(run.verdict, Verdict::Warn);
    let reports = [Report::new(Client::default(), vec![run])];
    let listing = catalogue::rule_reference();
    let outputs = [
        terminal::render(&reports[0], terminal::Audit::Count, false),
        serde_json::to_string(&reports[0]).unwrap(),
        html::render(&reports),
        markdown::render(&reports),
        junit::render(&reports),
        github::annotations(&reports[0]),
        catalogue::explain(rule, &[]),
        listing.lines().find(|line| line.starts_with("| `http/follows-redirect`")).unwrap().to_owned(),
    ];
    for output in outputs {
        assert!(output.contains("cannot be reached"), "{output}");
        assert!(!output.contains("MUST") && !output.contains("SHOULD"), "{output}");
    }
}

#[rstest]
#[case("roots/list-one", ROOTS, "declares-then-refuses")]
#[case("sampling/basic", SAMPLING, "refuses-sampling")]
#[case("elicitation/form", ELICITATION, "refuses-elicitation")]
fn the_use_of_any_capability_is_noted(#[case] id: &str, #[case] method: &str, #[case] refusal: &str) {
    let noted = |faults: &[&str]| {
        let (_, entries) = play(&case(id), cell("stdio 2025-11-25"), faults, 0);
        let What::Event(Event::Begin(begin)) = &entries[0].what else { panic!("no beginning") };
        let mut judge = Judge::new(schemas(), Begin::clone(begin), None);
        entries[1..].iter().for_each(|entry| judge.observe(entry, 0));
        let used = judge.verdicts().capabilities;
        [used.declared, used.served, used.refused].map(|methods| methods.contains(method))
    };
    assert_eq!(noted(&[]), [true, true, false]);
    assert_eq!(noted(&[refusal]), [true, false, true]);
}
