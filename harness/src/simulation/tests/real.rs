//! Playing like real servers: the days, `--like`, and when a deviation is blamed.

use std::{rc::Rc, sync::Arc};

use rstest::rstest;

use super::{Problems, correct::is_stopped_by_deviation, is_exhaustive};
use crate::{
    case::{
        Case,
        real::{Kind, Likeness, Profile},
    },
    engine::{Job, Selection, profiles},
    files,
    outcome::{DESPITE_DEVIATION, Fit, Run, Stage, Verdict},
    reference::{self, edit::Edit},
    simulation::{
        Simulation, Through, broken_rules, case, cases, cell, cells, from_text, inline_case, judge, play, play_through,
        play_with_edits, schemas, to_text,
    },
};

fn fit_of(run: &Run) -> (Fit, Option<Stage>) {
    let compatibility = run.compatibility.as_ref().unwrap_or_else(|| panic!("{run:?}"));
    (compatibility.fit, compatibility.stage)
}

#[test]
fn there_are_profiles_of_every_kind() {
    let all = profiles::built_in().unwrap();
    for kind in [Kind::Server, Kind::Gateway, Kind::Provider] {
        assert!(all.iter().filter(|profile| profile.kind == kind).count() >= 7, "{kind}");
    }
}

#[rstest]
#[case("real/spring-ai", "http 2025-11-25", &[], Fit::Works, None, Verdict::Pass)]
#[case("real/aws-alb", "http 2025-11-25", &[], Fit::Works, None, Verdict::Pass)]
#[case("real/aws-alb", "http 2025-11-25", &["drops-cookies"], Fit::FailsByDeviation, Some(Stage::Connecting), Verdict::NotObserved)]
#[case("real/entra-id", "http 2025-11-25", &[], Fit::Refuses, Some(Stage::Login), Verdict::Pass)]
#[case("real/entra-id", "http 2025-11-25", &["assumes-pkce"], Fit::CarriesOn, None, Verdict::Fail)]
#[case("real/google", "http 2026-07-28", &[], Fit::Refuses, Some(Stage::Login), Verdict::Pass)]
#[case("real/spring-ai", "http 2025-11-25", &["keeps-dead-session"], Fit::Fails, Some(Stage::LostSession), Verdict::Fail)]
fn a_day_says_whether_the_client_works_live_and_in_its_saved_transcript(
    #[case] id: &str,
    #[case] place: &str,
    #[case] faults: &[&str],
    #[case] fit: Fit,
    #[case] stage: Option<Stage>,
    #[case] verdict: Verdict,
) {
    let (run, entries) = play(&case(id), cell(place), faults, 0);
    assert_eq!((fit_of(&run), run.verdict), ((fit, stage), verdict));
    assert_eq!(judge(&from_text(&to_text(&entries)), schemas()).compatibility, run.compatibility);
}

#[test]
fn using_metadata_whose_issuer_differs_by_a_slash_only_warns() {
    let case = inline_case(
        "{title: t, transports: http, revisions: 2025-06-18.., breaks: b, steps: [reach: server-metadata],
          auth: {resourceMetadata: {authorization_servers: ['{issuer}/']}}}",
    );
    let (run, _) = play(&case, cell("http 2026-07-28"), &["trusts-any-issuer"], 0);
    assert_eq!((broken_rules(&run), run.verdict), (["auth/metadata-issuer-matches"].into(), Verdict::Warn));
}

/// Its two deviations and its legal fact each set a header.
fn day_with_headers() -> Rc<Case> {
    let text = "{title: T, kind: server, facts: [
        {says: a, source: b, deviates: {by: the first}, server: {headers: {all: {x-first: a}}}},
        {says: a, source: b, deviates: {by: the second}, server: {headers: {all: {x-second: a}}}},
        {says: a, source: b, server: {headers: {all: {x-legal: a}}}}]}";
    Rc::new(Case::day_with(Arc::new(files::parse_yaml::<Profile>("", text).unwrap())))
}

#[test]
fn only_the_deviation_without_which_the_client_comes_further_is_blamed() {
    let edit = Edit::Receives(|response, _| response.gives_up = response.header("x-second").is_some());
    let (run, _) = play_with_edits(&day_with_headers(), cell("http 2025-06-18"), vec![edit], 0);
    assert_eq!(run.compatibility.as_ref().unwrap().deviation.as_deref(), Some("the second"));
    assert!(run.findings[0].message.starts_with("it does not work with T, which deviates by the second"));
    assert!(broken_rules(&run).is_empty());
}

#[test]
fn a_deviation_does_not_excuse_failing_on_something_legal() {
    let edit = Edit::Receives(|response, _| response.gives_up = response.header("x-legal").is_some());
    let (run, _) = play_with_edits(&day_with_headers(), cell("http 2025-06-18"), vec![edit], 0);
    assert_eq!((fit_of(&run), run.verdict), ((Fit::Fails, Some(Stage::Connecting)), Verdict::Fail));
    assert!(run.findings.iter().all(|finding| finding.rule != DESPITE_DEVIATION));
}

#[rstest]
fn every_driver_plays_as_much_of_a_day_as_it_can(
    #[values(Through::Launch, Through::Host, Through::Proxy)] through: Through,
    #[values("real/go-sdk-1-6", "real/cloudflare")] id: &str,
) {
    let (run, _) = play_through(through, &case(id), cell("http 2025-11-25"), Vec::new(), 0);
    assert_eq!((fit_of(&run), run.verdict), ((Fit::Works, None), Verdict::Pass));
}

#[test]
fn a_stack_has_the_habits_of_all_its_profiles() {
    let likeness = profiles::likeness(&["auth0", "cloudflare", "envoy"].map(String::from)).unwrap();
    let job = Job { case: case("real/spring-ai"), cell: cell("http 2025-11-25"), selected: true };
    let (run, transcript) = play_like(likeness, vec![job], Vec::new()).remove(0);
    assert_eq!(run.compatibility.unwrap().with, "Spring AI 2.0 behind Cloudflare behind Envoy with Auth0");
    for sign in ["event:message", "cf-ray", "/oidc/register"] {
        assert!(transcript.contains(sign), "{sign}");
    }
}

#[test]
fn a_fault_is_still_found_under_a_profile_that_deviates() {
    let likeness = profiles::likeness(&["java-sdk".to_owned()]).unwrap();
    let job = Job { case: case("roots/list-one"), cell: cell("http 2025-11-25"), selected: true };
    let (run, transcript) = play_like(likeness, vec![job], reference::edits(&["bare-path"]).unwrap()).remove(0);
    assert!(transcript.contains("charset=UTF-8"));
    assert!(broken_rules(&run).contains("roots/uri-is-file"), "{run:?}");
}

/// By default each case is played with one profile. `MCP_PROCTOR_LIKE_ALL` gives it every one.
#[test]
fn the_correct_client_passes_every_case_with_the_habits_of_a_profile() {
    let all = profiles::built_in().unwrap();
    let (count, takes_all) = (all.len(), std::env::var_os("MCP_PROCTOR_LIKE_ALL").is_some());
    let cases = cases();
    let mut problems = Problems::default();
    for (place, profile) in all.into_iter().enumerate() {
        let (name, kind) = (profile.name.clone(), profile.kind);
        let likeness = Likeness::new(vec![Arc::new(profile)]).unwrap();
        let mut jobs = Vec::new();
        let is_for_adapters = |case: &Case| {
            case.day.is_none() && !case.client.proxy && !case.client.runs_prompt && case.servers.is_empty()
        };
        for (index, case) in cases.iter().enumerate().filter(|(_, case)| is_for_adapters(case)) {
            let is_its_turn = takes_all || index % count == place || is_exhaustive() && index % 7 == place % 7;
            let cells: Vec<_> = cells(case).into_iter().filter(|cell| likeness.has_cell(*cell)).collect();
            if is_its_turn && !cells.is_empty() && (kind != Kind::Provider || case.auth.is_some()) {
                jobs.push(Job { case: case.clone(), cell: cells[(index + place) % cells.len()], selected: true });
            }
        }
        for (run, transcript) in play_like(likeness, jobs, Vec::new()) {
            if run.verdict != Verdict::Pass && !is_stopped_by_deviation(&run) {
                problems.add_run(&format!("like {name}, does not pass"), 0, &run, &from_text(&transcript));
            }
        }
    }
    problems.assert_none();
}

fn play_like(likeness: Likeness, jobs: Vec<Job>, edits: Vec<Edit>) -> Vec<(Run, String)> {
    let selection = Selection { likeness, ..Selection::default() };
    let simulation = Simulation { edits, selection, waves: Some(vec![jobs]), ..Simulation::through(Through::Adapter) };
    let simulated = simulation.run();
    assert_eq!(simulated.errors, [""; 0]);
    simulated.runs.into_iter().map(|(run, entries)| (run, to_text(&entries))).collect()
}
