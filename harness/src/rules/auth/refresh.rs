//! Refresh tokens.

use super::{
    prelude::*,
    scopes::{OFFLINE_ACCESS, asked, challenged, supported},
};
use crate::protocol::oauth::REFRESH_TOKEN;

const REFRESH: &str = "basic/authorization/index#refresh-tokens";
const THEFT: &str = "basic/authorization/security-considerations#token-theft";

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/refresh-request-shape", SINCE_MARCH, REFRESH)
            .says("A refresh has `grant_type=refresh_token` and the `refresh_token`.")
            .judged(on!(token, |request, _| match request.grant() {
                REFRESH_TOKEN => has(&request.form, REFRESH_TOKEN, "the refresh"),
                "" if request.form.has(REFRESH_TOKEN) => broken("the refresh has no `grant_type`"),
                _ => NotMet,
            })),
        must("auth/refresh-token-replaced", SINCE_MARCH, THEFT)
            .says("Once a refresh has brought a new refresh token, the old one is not used again.")
            .judged(on!(token, |request, flow| {
                if !is_replaced(request, flow) {
                    return kept_if(flow.source_of_refresh(request).is_some_and(|source| source.grant() == REFRESH_TOKEN));
                }
                if was_refused_together(request, flow) {
                    return NotMet;
                }
                broken("the client presented a refresh token that had been replaced")
            })),
        should("auth/one-refresh-at-a-time", SINCE_MARCH, THEFT)
            .says("Requests that are refused together do not each present the same refresh token.")
            .judged(on!(token, |request, flow| {
                if !was_refused_together(request, flow) {
                    return NotMet;
                }
                let message = "several refused requests each presented the same refresh token, which a server takes for theft";
                kept_unless(is_replaced(request, flow), || breach(message))
            })),
        should("auth/refresh-token-kept", SINCE_MARCH, REFRESH)
            .says("When a refresh brings no new refresh token, the old one stays in use.")
            .judged(on!(token, |request, flow| kept_if(request.grant() == REFRESH_TOKEN && holds_old_token(flow))))
            .judged(on!(authorization, |_, flow| {
                if flow.step_up.is_some() || !holds_old_token(flow) {
                    return NotMet;
                }
                broken("the client sent the user to authorize again, although its refresh token still stood")
            })),
        must("auth/refresh-scope-not-wider", SINCE_MARCH, REFRESH)
            .says("A refresh asks for no scope beyond what was granted.")
            .judged(on!(token, is_within_grant)),
        must("auth/refresh-token-confidential", SINCE_MARCH, REFRESH)
            .says("A refresh token is shown to nobody but its issuer.")
            .judged(on!(request, stays_with_issuer)),
        should("auth/refused-refresh-starts-over", SINCE_MARCH, REFRESH)
            .says("After `invalid_grant` for a refresh, the client authorizes anew, or tells the application that it must.")
            .judged(on!(token, |request, flow| {
                let Some(presented) = symbol_in(&request.form, REFRESH_TOKEN) else { return NotMet };
                let was_refused = |earlier: &&TokenRequest| {
                    earlier.answer["error"] == "invalid_grant" && presented.is_in(&earlier.request.body)
                };
                // Two requests may have been under way at once.
                if flow.token_requests.iter().filter(was_refused).count() >= 2 {
                    return broken("the client keeps presenting a refresh token that was refused");
                }
                NotMet
            }))
            .by_step(),
        should("auth/registers-refresh-grant", SINCE_JULY, REFRESH)
            .says("A client that wants refresh tokens lists `refresh_token` in its `grant_types`.")
            .judged(on!(authorization, |request, flow| {
                if !asked(request).iter().any(|scope| scope == OFFLINE_ACCESS) {
                    return NotMet;
                }
                has_registered_grant(request.parameters.get("client_id"), flow)
            }))
            .judged(on!(token, |request, flow| match request.grant() {
                REFRESH_TOKEN => has_registered_grant(request.client_id().as_deref(), flow),
                _ => NotMet,
            })),
        must("auth/works-without-refresh-token", SINCE_JULY, REFRESH)
            .says("A token response without a refresh token is no obstacle.")
            .by_step(),
        should("auth/offline-access-only-if-listed", SINCE_JULY, REFRESH)
            .says("The client adds `offline_access` only if the authorization server's `scopes_supported` has it.")
            .judged(on!(authorization, |request, flow| {
                let Some(server) = flow.server_at(&request.address) else { return NotMet };
                let is_offline = |scope: &String| scope == OFFLINE_ACCESS;
                if challenged(flow).iter().chain(&supported(flow)).any(is_offline) {
                    return NotMet;
                }
                let is_unlisted = !strings(&server["scopes_supported"]).contains(&OFFLINE_ACCESS);
                let message = "the client asks for `offline_access`, which the authorization server does not list";
                kept_unless(is_unlisted && asked(request).iter().any(is_offline), || breach(message))
            })),
    ]
}

/// Whether an earlier refresh with the same token has brought another.
fn is_replaced(request: &TokenRequest, flow: &Flow) -> bool {
    let Some(presented) = symbol_in(&request.form, REFRESH_TOKEN) else { return false };
    flow.token_requests.iter().any(|earlier| {
        presented.is_in(&earlier.request.body) && earlier.issued(REFRESH_TOKEN).is_some_and(|next| next != presented)
    })
}

/// Whether this is a refresh by a client that has had several requests refused for its latest refused token.
fn was_refused_together(request: &TokenRequest, flow: &Flow) -> bool {
    let latest_refused = flow.tokens.iter().rfind(|token| token.refusals > 0);
    request.grant() == REFRESH_TOKEN && latest_refused.is_some_and(|token| token.refusals > 1)
}

/// Whether the last token request was a refresh that brought an access token alone, and that token has served a while.
fn holds_old_token(flow: &Flow) -> bool {
    let Some(last) = flow.token_requests.last() else { return false };
    let has_served = flow.tokens.last().is_some_and(|token| token.uses > token.refusals && token.refusals > 0);
    has_served
        && last.grant() == REFRESH_TOKEN
        && last.answer["error"].is_null()
        && last.issued(REFRESH_TOKEN).is_none()
}

fn is_within_grant(request: &TokenRequest, flow: &Flow) -> Outcome {
    let Some(mut source) = flow.source_of_refresh(request) else { return NotMet };
    for _ in 0..flow.token_requests.len() {
        source = flow.source_of_refresh(source).unwrap_or(source);
    }
    let Some(authorization) = flow.authorization_for(source) else { return NotMet };
    let mut granted = asked(authorization);
    granted.extend(scopes(source.answer["scope"].as_str()));
    match scopes(request.form.get("scope")).into_iter().find(|scope| !granted.contains(scope)) {
        Some(scope) => broken(format!("the refresh asks for `{scope}`, which was never granted")),
        None => Kept,
    }
}

fn stays_with_issuer(request: &Request, flow: &Flow) -> Outcome {
    let is_shown = |earlier: &&TokenRequest| earlier.issued(REFRESH_TOKEN).is_some_and(|token| request.shows(&token));
    let Some(source) = flow.token_requests.iter().find(is_shown) else { return NotMet };
    let issuer = &source.request.address;
    let is_issuer = flow.is_same_server(issuer, &request.address).unwrap_or(issuer.host == request.address.host);
    if flow.current.call.is_some() {
        return broken("the refresh token went to the MCP server");
    }
    kept_unless(!is_issuer, || breach("the refresh token went to another server than the one that issued it"))
}

fn has_registered_grant(client_id: Option<&str>, flow: &Flow) -> Outcome {
    let Some(registration) = client_id.and_then(|id| flow.registration_of(id)) else { return NotMet };
    let is_listed = strings(&registration.asked["grant_types"]).contains(&REFRESH_TOKEN);
    kept_unless(!is_listed, || breach("the client wants refresh tokens, but did not register for that grant"))
}
