//! A client that dies, goes deaf or goes mute in the middle of a case must not pass it.

use std::{cell::Cell as Shared, rc::Rc};

use rstest::rstest;
use serde_json::Value;

use super::{half, is_exhaustive, sampled_cells};
use crate::{
    case::Case,
    outcome::Verdict,
    protocol::{Cell, Side},
    reference::edit::{Edit, Incoming, Memory, Outgoing},
    simulation::{
        Through::{self, *},
        cases, play_through, to_text,
    },
    transcript::{Entry, Event, Frame, Peers, What, adapter::Command},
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
fn messages_in_the_steps(through: Through, case: &Case, entries: &[Entry]) -> Option<u64> {
    let is_closing_check = |entry: &Entry| match &entry.what {
        What::Event(Event::ClosingCheck {}) => true,
        // The client after a restart counts its messages anew.
        What::Event(Event::Command { command: Command::Restart, .. }) => true,
        // A launched client that prints its result is checked after it has exited.
        What::Event(Event::Step(result)) => through == Launch && result.closing.is_some(),
        _ => false,
    };
    let end = entries.iter().position(is_closing_check)?;
    // Behind a shared proxy, each client has a session of its own.
    let is_for_it = |frame: &Frame| frame.from == Side::Server && (frame.session == 0 || !case.shares_proxy());
    let is_sent =
        |entry: &&Entry| entry.peers == Peers::MAIN && matches!(&entry.what, What::Frame(frame) if is_for_it(frame));
    Some(entries[..end].iter().filter(is_sent).count() as u64)
}

fn has_answered_the_closing_check(entries: &[Entry]) -> bool {
    let mut later = entries.iter().skip_while(|entry| entry.what != What::Event(Event::ClosingCheck {}));
    later.any(|entry| matches!(&entry.what, What::Frame(frame) if frame.from == Side::Client))
}

/// Describes the run, if the failing client passes it.
fn false_pass(through: Through, case: &Rc<Case>, cell: Cell, failure: Failure, at: u64, seed: u64) -> Option<String> {
    PLAN.set((failure, at));
    HAS_WITHHELD.set(false);
    let (run, entries) = play_through(through, case, cell, vec![Edit::Hears(hear), Edit::Sends(send)], seed);
    // The closing check can overtake the steps' last message. A client that goes mute only then has nothing left to send.
    // Neither has a launched client that has only its result left to print.
    let had_given_evidence = through == Launch || has_answered_the_closing_check(&entries);
    let was_too_late = failure == Failure::GoesMute && !HAS_WITHHELD.get() && had_given_evidence;
    let is_false_pass = run.verdict == Verdict::Pass && !was_too_late;
    is_false_pass.then(|| {
        format!(
            "{through:?}: {} on {cell} passes a client that {failure:?} at message {at}:\n{}",
            case.id,
            to_text(&entries)
        )
    })
}

/// By default each case gets one cell and one message. `MCP_PROCTOR_SEEDS` gives it all of both.
#[rstest]
#[case(Adapter, 0)]
#[case(Adapter, 1)]
#[case(Launch, 0)]
#[case(Host, 1)]
#[case(Proxy, 0)]
fn no_client_that_fails_in_mid_case_passes(#[case] through: Through, #[case] which: usize) {
    let mut random = fastrand::Rng::with_seed(which as u64);
    let mut swept = 0;
    let mut false_passes = Vec::new();
    let takes_all = through != Adapter && is_exhaustive();
    let cases = if takes_all { cases() } else { half(cases(), which).collect() };
    for (index, case) in cases.into_iter().enumerate() {
        // A host or a proxy that fails in its first launch ends the whole command with an error.
        if case.is_control() && matches!(through, Host | Proxy) {
            continue;
        }
        for cell in sampled_cells(&case, index) {
            let seed = random.u64(..);
            let (_, entries) = play_through(through, &case, cell, Vec::new(), seed);
            let Some(messages @ 1..) = messages_in_the_steps(through, &case, &entries) else { continue };
            let all = [Failure::Dies, Failure::GoesDeaf, Failure::GoesMute];
            let mut plans: Vec<_> =
                all.into_iter().flat_map(|failure| (1..=messages).map(move |at| (failure, at))).collect();
            if !is_exhaustive() {
                plans = vec![plans[random.usize(..plans.len())]];
            }
            for (failure, at) in plans {
                false_passes.extend(false_pass(through, &case, cell, failure, at, seed));
                swept += 1;
            }
        }
    }
    assert!(false_passes.is_empty(), "{}", false_passes.join("\n"));
    assert!(swept > 20, "only {swept} runs had a closing check");
    println!("swept {swept} runs");
}
