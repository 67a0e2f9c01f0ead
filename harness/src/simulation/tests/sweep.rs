//! A client that dies, goes deaf or goes mute in the middle of a case must not pass it.

use std::{cell::Cell as Shared, rc::Rc};

use rstest::rstest;
use serde_json::Value;

use super::{half, is_exhaustive, sampled_cells};
use crate::{
    case::Case,
    outcome::{Cell, Verdict},
    protocol::Side,
    reference::edit::{Edit, Incoming, Memory, Outgoing},
    simulation::{cases, play, play_with_edits, to_text},
    transcript::{Entry, Event, What},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Failure {
    Dies,
    GoesDeaf,
    GoesMute,
}

thread_local! {
    /// What happens to the client, and at which of the server's messages, from 1.
    static PLAN: Shared<(Failure, u64)> = const { Shared::new((Failure::Dies, 0)) };
    /// Whether the mute client has kept a message back.
    static HAS_WITHHELD: Shared<bool> = const { Shared::new(false) };
}

fn has_failed(failure: Failure, memory: &Memory) -> bool {
    let (planned, at) = PLAN.get();
    planned == failure && memory.notes["heard"].as_u64() >= Some(at)
}

fn hear(incoming: &mut Incoming, memory: &mut Memory) {
    memory.notes["heard"] = (memory.notes["heard"].as_u64().unwrap_or(0) + 1).into();
    incoming.disconnects = has_failed(Failure::Dies, memory);
    if has_failed(Failure::GoesDeaf, memory) {
        incoming.message = Value::Null;
    }
}

fn send(outgoing: &mut Outgoing, memory: &mut Memory) {
    if has_failed(Failure::GoesMute, memory) {
        outgoing.message = Value::Null;
        HAS_WITHHELD.set(true);
    }
}

/// How many messages the first client is sent before the closing check, or `None` if the case is about ending.
fn messages_in_the_steps(entries: &[Entry]) -> Option<u64> {
    let end = entries.iter().position(|entry| entry.what == What::Event(Event::ClosingCheck {}))?;
    let is_sent =
        |entry: &&Entry| entry.client == 0 && matches!(&entry.what, What::Frame(frame) if frame.from == Side::Server);
    Some(entries[..end].iter().filter(is_sent).count() as u64)
}

fn has_answered_the_closing_check(entries: &[Entry]) -> bool {
    let mut later = entries.iter().skip_while(|entry| entry.what != What::Event(Event::ClosingCheck {}));
    later.any(|entry| matches!(&entry.what, What::Frame(frame) if frame.from == Side::Client))
}

/// Describes the run, if the failing client passes it.
fn false_pass(case: &Rc<Case>, cell: Cell, failure: Failure, at: u64, seed: u64) -> Option<String> {
    PLAN.set((failure, at));
    HAS_WITHHELD.set(false);
    let (run, entries) = play_with_edits(case, cell, vec![Edit::Hears(hear), Edit::Sends(send)], seed);
    // The closing check can overtake the steps' last message. A client that goes mute only then has nothing left to send.
    let was_too_late = failure == Failure::GoesMute && !HAS_WITHHELD.get() && has_answered_the_closing_check(&entries);
    let is_false_pass = run.verdict == Verdict::Pass && !was_too_late;
    is_false_pass.then(|| {
        format!("{} on {cell} passes a client that {failure:?} at message {at}:\n{}", case.id, to_text(&entries))
    })
}

/// By default each case gets one cell and one message. `MCP_PROCTOR_SEEDS` gives it all of both.
#[rstest]
fn no_client_that_fails_in_mid_case_passes(#[values(0, 1)] which: usize) {
    let mut random = fastrand::Rng::with_seed(which as u64);
    let mut swept = 0;
    let mut false_passes = Vec::new();
    for (index, case) in half(cases(), which).enumerate() {
        for cell in sampled_cells(&case, index) {
            let seed = random.u64(..);
            let Some(messages @ 1..) = messages_in_the_steps(&play(&case, cell, &[], seed).1) else { continue };
            let all = [Failure::Dies, Failure::GoesDeaf, Failure::GoesMute];
            let mut plans: Vec<_> =
                all.into_iter().flat_map(|failure| (1..=messages).map(move |at| (failure, at))).collect();
            if !is_exhaustive() {
                plans = vec![plans[random.usize(..plans.len())]];
            }
            for (failure, at) in plans {
                false_passes.extend(false_pass(&case, cell, failure, at, seed));
                swept += 1;
            }
        }
    }
    assert!(false_passes.is_empty(), "{}", false_passes.join("\n"));
    assert!(swept > 50, "only {swept} runs had a closing check");
    println!("swept {swept} runs");
}
