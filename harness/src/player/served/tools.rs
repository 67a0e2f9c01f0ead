//! The tools with which a person has cases played, and which case each of them can play.

use serde_json::{Value, json};

use crate::{
    case::{Case, Need},
    protocol::Cell,
    transcript::step::Skip,
};

pub const CHECKS: &str = "run_checks";
pub const CHANGE: &str = "check_roots_change";
pub const VERDICT: &str = "show_verdict";

/// What has a case played on a connection that it shares with others.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    /// It needs no call, so it is played as soon as the handshake is over.
    Handshake,
    Checks {
        interactive: bool,
    },
    Change,
}

pub fn definitions() -> Vec<Value> {
    let tool = |name, description, properties| json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": properties}});
    let interactive =
        json!({"type": "boolean", "description": "Also check sampling and elicitation, which prompt the user."});
    let change = "Tests changes of roots. Call it, pass its instructions on to the user, then call it again.";
    vec![
        tool(
            CHECKS,
            "Tests this MCP client for conformance and returns the verdict.",
            json!({"interactive": interactive}),
        ),
        tool(CHANGE, change, json!({})),
        tool(VERDICT, "Returns the verdict on this MCP client so far.", json!({})),
    ]
}

/// What would have the case played, or why nothing can.
pub fn trigger(case: &Case, cell: Cell, capabilities: &Value) -> Result<Trigger, Skip> {
    if let Some(skip) = case.unsuited(capabilities, false) {
        return Err(skip);
    }
    if case.needs_only_a_change_of_roots() {
        return Ok(Trigger::Change);
    }
    let needs = case.needs();
    needs.iter().try_for_each(|need| case.check_unaided(need))?;
    // With round trips, a case that breaks the rules can only end the call, and the verdict would be lost with it.
    if needs.contains(&Need::OwnConnection) || cell.revision.has_round_trips() && case.breaks.is_some() {
        return Err(Skip::NeedsOwnConnection);
    }
    Ok(if case.needs_no_call() { Trigger::Handshake } else { Trigger::Checks { interactive: case.is_interactive() } })
}

/// The one case that a person is asked to make a change for. A probe is the plainest of its kind.
pub fn change_case<'a, C: AsRef<Case>>(cases: &'a [C], cell: Cell, capabilities: &Value) -> Option<&'a C> {
    let suits = |case: &Case| case.covers(cell) && trigger(case, cell, capabilities) == Ok(Trigger::Change);
    cases.iter().filter(|case| suits(case.as_ref())).min_by_key(|case| case.as_ref().probe.is_none())
}

/// Why one of `cases` has not been played for a client with these `capabilities`.
pub fn why_unplayed<C: AsRef<Case>>(case: &Case, cases: &[C], cell: Cell, capabilities: &Value) -> Skip {
    let is_change_case = || change_case(cases, cell, capabilities).is_some_and(|chosen| chosen.as_ref().id == case.id);
    match trigger(case, cell, capabilities) {
        Err(skip) => skip,
        Ok(Trigger::Change) if is_change_case() => Skip::RootsUnchanged { tool: CHANGE.to_owned() },
        Ok(Trigger::Change) => Skip::NeedsAdapter,
        Ok(Trigger::Handshake) => Skip::NoGetStream,
        Ok(Trigger::Checks { .. }) if case.asks_alone() => Skip::NoGetStream,
        Ok(Trigger::Checks { interactive }) => Skip::ToolNotCalled { tool: CHECKS.to_owned(), interactive },
    }
}
