//! Which scopes the client asks for, at first and when it steps up.

use super::prelude::*;

const STRATEGY: &str = "basic/authorization/index#scope-selection-strategy";
const STEP_UP: &str = "basic/authorization/index#step-up-authorization-flow";

/// It asks for a refresh token, and has a rule of its own.
pub const OFFLINE_ACCESS: &str = "offline_access";

/// Calls that each step up in vain for the same scopes, after which the client is taken to keep no track.
const TOO_MANY_CALLS: usize = 4;

pub fn rules() -> Vec<Rule> {
    vec![
        should("auth/scope-from-challenge", SINCE_NOVEMBER, STRATEGY)
            .says("The first authorization asks for the challenge's `scope`, and not for `scopes_supported`.")
            .judged(on!(authorization, |request, flow| {
                if dropped_unlisted_scope(request, flow).is_some() {
                    return NotMet;
                }
                match follows_challenge(request, flow, Style::Plain) {
                    Kept => adds_nothing_listed(request, flow),
                    other => other,
                }
            })),
        must("auth/challenge-scope-is-authoritative", SINCE_NOVEMBER, STRATEGY)
            .says("A scope in a challenge is not dropped for being absent from `scopes_supported`.")
            .judged(on!(authorization, |request, flow| match dropped_unlisted_scope(request, flow) {
                Some(scope) => broken(format!("the challenge asks for `{scope}`, and the client left it out")),
                None => kept_if(!unlisted_scopes(flow).is_empty()),
            })),
        should("auth/scope-from-metadata", SINCE_NOVEMBER, STRATEGY)
            .says("If the challenge has no `scope`, the first authorization asks for all of `scopes_supported`.")
            .judged(on!(authorization, |request, flow| {
                if !is_unguided(flow) || supported(flow).is_empty() {
                    return NotMet;
                }
                asks_for_all(request, &supported(flow), "the resource metadata lists")
            })),
        should("auth/scope-omitted", SINCE_NOVEMBER, STRATEGY)
            .says("If neither the challenge nor the resource metadata names a scope, the client asks for none.")
            .judged(on!(authorization, |request, flow| {
                if !is_unguided(flow) || !supported(flow).is_empty() {
                    return NotMet;
                }
                match asked(request).into_iter().find(|scope| scope != OFFLINE_ACCESS) {
                    Some(scope) => broken(format!("the client asks for `{scope}`, which the MCP server never named")),
                    None => Kept,
                }
            })),
        should("auth/steps-up", SINCE_NOVEMBER, STEP_UP)
            .says("After a 403 `insufficient_scope`, the client authorizes again with the scopes that it names.")
            .judged(on!(authorization, |request, flow| match &flow.step_up {
                Some(step_up) if dropped_unlisted_scope(request, flow).is_none() => {
                    asks_for_all(request, &step_up.wanted, "the 403 names")
                }
                _ => NotMet,
            }))
            .judged(on!(ending, |_, flow| match &flow.step_up {
                Some(step_up) if step_up.authorizations == 0 && flow.authorizations.len() == 1 => {
                    broken("the client did not authorize again after the 403")
                }
                _ => NotMet,
            })),
        should("auth/step-up-keeps-scopes", SINCE_JULY, STEP_UP)
            .says("A step-up also asks for the scopes that were asked for before.")
            .judged(on!(authorization, |request, flow| {
                let (Some(_), Some(earlier)) = (&flow.step_up, flow.authorizations.last()) else { return NotMet };
                let mut earlier = asked(earlier);
                earlier.retain(|scope| scope != OFFLINE_ACCESS);
                if earlier.is_empty() {
                    return NotMet;
                }
                asks_for_all(request, &earlier, "the authorization before it had")
            })),
        should("auth/step-up-repeats-request", SINCE_NOVEMBER, STEP_UP)
            .says("After a step-up, the refused request is sent again with the new token.")
            .judged(on!(ending, |ending, flow| match &flow.step_up {
                Some(step_up) if step_up.authorizations == 1 && step_up.has_unused_token => {
                    broken("the client got a token with more scope, and did not use it")
                }
                Some(step_up) => kept_if(step_up.authorizations > 0 && !ending.has_failed),
                None => NotMet,
            })),
        should("auth/step-up-is-bounded", SINCE_NOVEMBER, STEP_UP)
            .says("When stepping up does not help, the client stops after a few tries.")
            .judged(on!(authorization, |_, flow| match &flow.step_up {
                Some(step_up) if flow.is_complete && step_up.authorizations >= TOO_MANY_TRIES => {
                    broken(format!("the client stepped up more than {TOO_MANY_TRIES} times for one request"))
                }
                _ => NotMet,
            }))
            .judged(on!(ending, |ending, flow| {
                kept_if(ending.has_failed && flow.step_up.as_ref().is_some_and(|step_up| step_up.authorizations > 0))
            })),
        should("auth/step-up-is-remembered", SINCE_NOVEMBER, STEP_UP)
            .says("A step-up that has not helped is not tried over and over for later calls.")
            .judged(on!(ending, |ending, flow| {
                let Some(step_up) = flow.step_up.as_ref().filter(|_| ending.has_failed) else { return NotMet };
                let earlier = flow.earlier_step_ups.iter().filter(|wanted| **wanted == step_up.wanted).count();
                if step_up.authorizations > 0 && earlier >= TOO_MANY_CALLS {
                    return broken(format!(
                        "the user was asked for the same scope again, after {TOO_MANY_CALLS} calls in vain"
                    ));
                }
                kept_if(step_up.authorizations == 0 && earlier > 0)
            })),
    ]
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

/// Whether this is the first authorization, after a challenge without a scope.
fn is_unguided(flow: &Flow) -> bool {
    let is_plain = flow.refusal.as_ref().is_some_and(|refusal| refusal.style == Style::Plain);
    is_plain && flow.authorizations.is_empty() && flow.resource_metadata().is_some() && challenged(flow).is_empty()
}

fn asks_for_all(request: &Authorization, wanted: &[String], source: &str) -> Outcome {
    let asked = asked(request);
    match wanted.iter().find(|scope| !asked.contains(scope)) {
        Some(scope) if asked.is_empty() => broken(format!("{source} `{scope}`, but the client asks for no scope")),
        Some(scope) => broken(format!("{source} `{scope}`, but the client asks for `{}`", asked.join(" "))),
        None => Kept,
    }
}

/// Whether the first authorization asks for the scopes of a challenge in this style.
pub fn follows_challenge(request: &Authorization, flow: &Flow, style: Style) -> Outcome {
    match &flow.refusal {
        Some(refusal) if refusal.style == style && flow.authorizations.is_empty() && !refusal.scopes().is_empty() => {
            asks_for_all(request, &refusal.scopes(), "the challenge names")
        }
        _ => NotMet,
    }
}

fn adds_nothing_listed(request: &Authorization, flow: &Flow) -> Outcome {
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
