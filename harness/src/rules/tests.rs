use std::collections::BTreeSet;

use super::{all, check::Check, find};
use crate::{
    engine::Library,
    protocol::{Revision, Transport},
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
