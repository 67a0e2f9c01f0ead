use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Conversation, Ground, Swarm, feature};
use crate::{
    case::{Case, WrittenCase},
    files::parse_yaml,
    protocol::Cell,
    rules,
};

/// Conversations in every cell, with a random half of the features on.
fn sample(count: u64) -> impl Iterator<Item = (Ground, Conversation)> {
    let cells: Vec<_> = Cell::all().collect();
    (0..count).map(move |seed| {
        let mut ground = Ground::new(cells[seed as usize % cells.len()], |_| true);
        ground.shown.extend(["overlap", "resume", "get-stream-returns"].into_iter().filter(|_| seed % 4 > 0));
        let mut random = Rng::with_seed(seed);
        let on = feature::all().iter().map(|_| random.bool()).collect();
        let conversation = Conversation::random(&ground, &mut Swarm { random, on, wanted: Vec::new(), most_moves: 8 });
        (ground, conversation)
    })
}

#[test]
fn features_have_names_of_their_own_and_name_only_what_exists() {
    let all: Vec<_> = feature::all().iter().flat_map(|it| [it].into_iter().chain(&it.variants)).collect();
    let mut names = BTreeSet::new();
    let ground = Ground::new(Cell::all().next().unwrap(), |_| true);
    for one in &all {
        assert!(names.insert(one.name.as_str()), "two features are called {}", one.name);
        assert!(!one.words.is_empty(), "{} has no words", one.name);
        assert_eq!(ground.lack(one), None, "{} needs what no driver has", one.name);
        assert!(Cell::all().any(|cell| one.exists_in(cell)), "{} exists nowhere", one.name);
    }
    for name in all.iter().flat_map(|one| one.with.iter().chain(&one.without).chain(&one.via)) {
        assert!(names.contains(name.as_str()), "there is no feature {name}");
    }
}

#[test]
fn the_same_choices_give_the_same_conversation() {
    for (ground, conversation) in sample(600) {
        let paths: BTreeSet<_> = conversation.choices.iter().map(|choice| &choice.path).collect();
        assert_eq!(paths.len(), conversation.choices.len(), "a path is used twice: {:#?}", conversation.choices);
        assert_eq!(Conversation::with(&ground, &conversation.choices).written, conversation.written);
    }
}

#[test]
fn any_part_of_the_choices_gives_a_conversation() {
    let mut random = Rng::with_seed(1);
    for (ground, conversation) in sample(600) {
        let part: Vec<_> = conversation.choices.iter().filter(|_| random.u8(..4) > 0).collect();
        assert!(Conversation::with(&ground, part.iter().copied()).choices.len() <= part.len());
    }
}

#[test]
fn no_choices_give_the_plain_call() {
    for cell in Cell::all() {
        let conversation = Conversation::with(&Ground::new(cell, |_| true), []);
        assert_eq!(conversation.written, serde_json::json!({"steps": [{"do": "call"}]}));
    }
}

#[test]
fn each_step_names_a_rule_that_binds_there() {
    for (_, Conversation { cell, case, .. }) in sample(1000) {
        for rule in case.steps.iter().filter_map(|step| step.rule.as_deref()) {
            assert!(rules::find(rule).unwrap().clause(cell.revision, cell.transport).is_some(), "{rule} on {cell}");
        }
    }
}

#[test]
fn a_conversation_reads_back_the_same_from_its_file() {
    for (_, mut conversation) in sample(200) {
        conversation.written["title"] = "t".into();
        let text = serde_json::from_value::<WrittenCase>(conversation.written.clone()).unwrap().to_yaml();
        let direct: Case = serde_json::from_value(conversation.written).unwrap();
        let read = parse_yaml::<Case>("", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(format!("{read:?}") == format!("{direct:?}"), "it has changed in:\n{text}");
    }
}
