//! Which scopes the client asks for, at first and when it steps up.

use super::prelude::*;

const STRATEGY: &str = "basic/authorization/index#scope-selection-strategy";
const CHALLENGE: &str = "basic/authorization#protected-resource-metadata-discovery-requirements";
const STEP_UP: &str = "basic/authorization/index#step-up-authorization-flow";

/// It asks for a refresh token, and has a rule of its own.
pub const OFFLINE_ACCESS: &str = "offline_access";

/// Calls that each step up in vain for the same scopes, after which the client is taken to keep no track.
const TOO_MANY_CALLS: usize = 4;

pub fn rules() -> Vec<Rule> {
    vec![
        should("auth/scope-from-challenge", SINCE_2025_11_25, STRATEGY)
            .says(
                "The client's first authorization URL asks for the `scope` in the 401's `WWW-Authenticate`, and \
                 adds nothing from `scopes_supported`.",
            )
            .check(on_authorization(asks_for_challenged_scope)),
        must("auth/challenge-scope-is-authoritative", SINCE_2026_07_28, STRATEGY)
            .also(must("auth/challenge-scope-outranks-metadata", Revisions(V2025_11_25, V2025_11_25), CHALLENGE))
            .says(
                "The client asks for a `scope` that `WWW-Authenticate` names even if the resource metadata's \
                 `scopes_supported` does not list it.",
            )
            .check(on_authorization(|request, flow| match dropped_unlisted_scope(request, flow) {
                Some(scope) => broken(format!("the challenge asks for `{scope}`, and the client left it out")),
                None => kept_if(!unlisted_scopes(flow).is_empty()),
            })),
        should("auth/scope-from-metadata", SINCE_2025_11_25, STRATEGY)
            .says(
                "If `WWW-Authenticate` has no `scope`, the client's first authorization URL asks for all of the \
                 resource metadata's `scopes_supported`.",
            )
            .check(on_authorization(asks_for_supported_scopes)),
        should("auth/scope-omitted", SINCE_2025_11_25, STRATEGY)
            .says(
                "If neither `WWW-Authenticate` nor the resource metadata names a scope, the authorization URL has \
                 no `scope`.",
            )
            .check(on_authorization(asks_for_no_scope)),
        should("auth/steps-up", SINCE_2025_11_25, STEP_UP)
            .says(
                "After a 403 with `insufficient_scope`, the client authorizes again and asks for the `scope` that \
                 the 403 names.",
            )
            .check(on_authorization(asks_for_wanted_scope))
            .check(on_ending(has_stepped_up)),
        should("auth/step-up-keeps-scopes", SINCE_2026_07_28, STEP_UP)
            .says(
                "When it authorizes again after `insufficient_scope`, the client also asks for the scopes that it \
                 asked for before.",
            )
            .check(on_authorization(keeps_earlier_scopes)),
        should("auth/step-up-repeats-request", SINCE_2025_11_25, STEP_UP)
            .says(
                "After authorizing again for `insufficient_scope`, the client repeats the refused request with \
                 the new token.",
            )
            .check(on_ending(used_wider_token)),
        should("auth/step-up-is-bounded", SINCE_2025_11_25, STEP_UP)
            .says("If each new token still gets `insufficient_scope`, the client gives up after a few tries.")
            .check(on_authorization(is_within_step_up_limit))
            .check(on_ending(|ending, flow| {
                kept_if(ending.has_failed && flow.step_up.as_ref().is_some_and(|step_up| step_up.authorizations > 0))
            })),
        should("auth/step-up-is-remembered", SINCE_2025_11_25, STEP_UP)
            .says(
                "If authorizing again did not cure `insufficient_scope`, the client does not ask the user for the \
                 same scope at every later call.",
            )
            .check(on_ending(remembers_futile_step_up)),
    ]
}

fn asks_for_challenged_scope(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let has_closer_rule = dropped_unlisted_scope(request, flow).or(scope_from_quoted_text(request, flow)).is_some();
    if has_closer_rule || !flow.authorizations.is_empty() || challenged(flow).is_empty() {
        return NotTriggered;
    }
    match asks_for_all(request, &challenged(flow), "the challenge names") {
        Kept => adds_nothing_listed(request, flow),
        other => other,
    }
}

fn asks_for_supported_scopes(request: &Authorization, flow: &Flow) -> RuleOutcome {
    if !is_unguided(flow) || supported(flow).is_empty() {
        return NotTriggered;
    }
    asks_for_all(request, &supported(flow), "the resource metadata lists")
}

fn asks_for_no_scope(request: &Authorization, flow: &Flow) -> RuleOutcome {
    if !is_unguided(flow) || !supported(flow).is_empty() {
        return NotTriggered;
    }
    match asked(request).into_iter().find(|scope| scope != OFFLINE_ACCESS) {
        Some(scope) => broken(format!("the client asks for `{scope}`, which the MCP server never named")),
        None => Kept,
    }
}

fn asks_for_wanted_scope(request: &Authorization, flow: &Flow) -> RuleOutcome {
    match &flow.step_up {
        Some(step_up) if dropped_unlisted_scope(request, flow).is_none() => {
            asks_for_all(request, &step_up.wanted, "the 403 names")
        }
        _ => NotTriggered,
    }
}

fn has_stepped_up(_: &Ending, flow: &Flow) -> RuleOutcome {
    match &flow.step_up {
        Some(step_up) if step_up.authorizations == 0 && flow.authorizations.len() == 1 => {
            broken("the client did not authorize again after the 403")
        }
        _ => NotTriggered,
    }
}

fn keeps_earlier_scopes(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let (Some(_), Some(earlier)) = (&flow.step_up, flow.authorizations.last()) else { return NotTriggered };
    let mut earlier = asked(earlier);
    earlier.retain(|scope| scope != OFFLINE_ACCESS);
    if earlier.is_empty() {
        return NotTriggered;
    }
    asks_for_all(request, &earlier, "the authorization before it had")
}

fn used_wider_token(ending: &Ending, flow: &Flow) -> RuleOutcome {
    match &flow.step_up {
        Some(step_up) if step_up.authorizations == 1 && step_up.has_unused_token => {
            broken("the client got a token with more scope, and did not use it")
        }
        Some(step_up) => kept_if(step_up.authorizations > 0 && !ending.has_failed),
        None => NotTriggered,
    }
}

fn is_within_step_up_limit(_: &Authorization, flow: &Flow) -> RuleOutcome {
    match &flow.step_up {
        Some(step_up) if flow.is_complete && step_up.authorizations >= TOO_MANY_TRIES => {
            broken(format!("the client stepped up more than {TOO_MANY_TRIES} times for one request"))
        }
        _ => NotTriggered,
    }
}

fn remembers_futile_step_up(ending: &Ending, flow: &Flow) -> RuleOutcome {
    let Some(step_up) = flow.step_up.as_ref().filter(|_| ending.has_failed) else { return NotTriggered };
    let earlier = flow.earlier_step_ups.iter().filter(|wanted| **wanted == step_up.wanted).count();
    if step_up.authorizations > 0 && earlier >= TOO_MANY_CALLS {
        return broken(format!("the user was asked for the same scope again, after {TOO_MANY_CALLS} calls in vain"));
    }
    kept_if(step_up.authorizations == 0 && earlier > 0)
}

pub fn asked(request: &Authorization) -> Scopes {
    scopes(request.parameters.get("scope"))
}

pub fn supported(flow: &Flow) -> Scopes {
    let listed = flow.resource_metadata().map(|lookup| strings(&lookup.document["scopes_supported"]));
    listed.into_iter().flatten().map(str::to_owned).collect()
}

pub fn challenged(flow: &Flow) -> Scopes {
    flow.refusal.as_ref().map(Refusal::scopes).unwrap_or_default()
}

/// Whether this is the first authorization, after a challenge without a scope, and the application has chosen none.
fn is_unguided(flow: &Flow) -> bool {
    let is_plain = flow.refusal.as_ref().is_some_and(|refusal| refusal.style == Style::Plain);
    let is_first = flow.authorizations.is_empty() && !flow.has_chosen_scopes;
    is_plain && is_first && flow.resource_metadata().is_some() && challenged(flow).is_empty()
}

fn asks_for_all(request: &Authorization, wanted: &[String], source: &str) -> RuleOutcome {
    let asked = asked(request);
    match wanted.iter().find(|scope| !asked.contains(scope)) {
        Some(scope) if asked.is_empty() => broken(format!("{source} `{scope}`, but the client asks for no scope")),
        Some(scope) => broken(format!("{source} `{scope}`, but the client asks for `{}`", asked.join(" "))),
        None => Kept,
    }
}

/// A scope that the client asks for, and that the challenge has only as `scope=…` inside another parameter's value.
pub fn scope_from_quoted_text(request: &Authorization, flow: &Flow) -> Option<String> {
    let parameters = &flow.refusal.as_ref()?.parameters;
    let is_quoted = |scope: &String| parameters.0.iter().any(|(_, value)| value.contains(&format!("scope={scope}")));
    asked(request).into_iter().find(|scope| is_quoted(scope) && !challenged(flow).contains(scope))
}

fn adds_nothing_listed(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let is_added = |scope: &String| {
        scope != OFFLINE_ACCESS && supported(flow).contains(scope) && !challenged(flow).contains(scope)
    };
    match asked(request).into_iter().find(is_added) {
        Some(scope) => broken(format!("the client adds `{scope}` from `scopes_supported` to the challenge's scope")),
        None => Kept,
    }
}

/// The scopes of a plain challenge that the resource metadata's list leaves out.
fn unlisted_scopes(flow: &Flow) -> Scopes {
    let listed = supported(flow);
    if listed.is_empty() || flow.refusal.as_ref().is_none_or(|refusal| refusal.style != Style::Plain) {
        return Vec::new();
    }
    challenged(flow).into_iter().filter(|scope| !listed.contains(scope)).collect()
}

fn dropped_unlisted_scope(request: &Authorization, flow: &Flow) -> Option<String> {
    unlisted_scopes(flow).into_iter().find(|scope| !asked(request).contains(scope))
}
