//! The first tries at shrinking a long conversation. Each takes away whole kinds of what is probably not to blame.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
};

use super::shrink::Try;
use crate::generate::{Choice, Conversation, feature::Part, place_of_move};

/// The moves that bring a fault out mostly lie within this many of the last one that was played.
const NEAR: usize = 4;

/// The names of the details that some conversation has had, and passed.
pub type Harmless = HashSet<Cow<'static, str>>;

/// Gives the guesses that leave one move at most, and then the longer ones. `latest_step` is where the conversation has
/// ended, if that is what went wrong.
pub fn guesses(conversation: &Conversation, latest_step: Option<usize>, harmless: &Harmless) -> [Vec<Try>; 2] {
    let Conversation { choices, owners, .. } = conversation;
    let played = &owners[..latest_step.map_or(0, |step| step + 1)];
    let culprit = played.last().and_then(|owner| place_of_move(owner));
    let last_move = played.iter().filter_map(|owner| place_of_move(owner)).max();
    let paths = |is_it: &dyn Fn(&Choice) -> bool| -> Vec<&str> {
        choices.iter().filter(|choice| is_it(choice)).map(|choice| choice.path.as_str()).collect()
    };
    let moves = paths(&|choice| choice.place_of_move().is_some());
    let other_moves = paths(&|choice| choice.place_of_move().is_some_and(|place| Some(place) != culprit));
    let later_moves = paths(&|choice| last_move.is_some() && choice.place_of_move() > last_move);
    let is_near = |place: usize| {
        Some(place) == culprit || last_move.is_some_and(|last| last.abs_diff(place) < NEAR && place <= last)
    };
    let distant_moves = paths(&|choice| last_move.is_some() && choice.place_of_move().is_some_and(|it| !is_near(it)));
    let is_of = |choice: &Choice, part| choice.detail.as_ref().is_some_and(|detail| detail.feature().part == part);
    let setup = paths(&|choice| is_of(choice, Part::Setup) || is_of(choice, Part::Authorization));
    let values = paths(&|choice| is_of(choice, Part::Values));

    let is_new = |choice: &&Choice| choice.detail.as_ref().is_some_and(|detail| !harmless.contains(&detail.name));
    let new: Vec<_> = choices.iter().filter(is_new).collect();
    let leads_to_new = |path: &str| {
        let needs = |new: &Choice| new.detail.iter().any(|it| it.feature().with.iter().any(|name| name == path));
        new.iter().any(|new| new.is_within(path) || needs(new))
    };
    let [usual_setup, usual_values] =
        [&setup, &values].map(|paths| Vec::from_iter(paths.iter().copied().filter(|path| !leads_to_new(path))));

    let short: &[&[&Vec<&str>]] = &[
        &[&other_moves, &setup, &usual_values],
        &[&other_moves, &setup],
        &[&other_moves, &usual_setup, &usual_values],
        &[&moves],
    ];
    let long: &[&[&Vec<&str>]] = &[
        &[&distant_moves, &setup, &usual_values],
        &[&distant_moves],
        &[&later_moves, &setup, &usual_values],
        &[&later_moves, &setup],
        &[&later_moves, &values],
    ];
    let removal = |kinds: &&[&Vec<&str>]| {
        let paths: BTreeSet<&str> = kinds.iter().copied().flatten().copied().collect();
        paths.into_iter().map(|path| (path.to_owned(), None)).collect::<Try>()
    };
    [short, long].map(|guesses| {
        let distinct: BTreeSet<_> = guesses.iter().map(removal).filter(|changes| !changes.is_empty()).collect();
        distinct.into_iter().collect()
    })
}
