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
        must("auth/refresh-request-shape", SINCE_2025_03_26, oauth::REFRESH_REQUEST)
            .says("A refresh request has `grant_type=refresh_token`, and a `refresh_token` as it was issued.")
            .check(on_token_request(|request, flow| match request.grant() {
                REFRESH_TOKEN if is_made_up(request, flow) => broken("the server has issued no such `refresh_token`"),
                REFRESH_TOKEN => has(&request.form, REFRESH_TOKEN, "the refresh"),
                "" if request.form.has(REFRESH_TOKEN) => broken("the refresh has no `grant_type`"),
                _ => NotTriggered,
            })),
        must("auth/refresh-token-replaced", SINCE_2025_03_26, oauth::REFRESH_RESPONSE)
            .says("After a refresh has returned a new refresh token, the client does not use the old one again.")
            .check(on_token_request(uses_newest_refresh_token)),
        interoperability(
            "auth/one-refresh-at-a-time",
            SINCE_2025_03_26,
            THEFT,
            "A server that rotates refresh tokens takes the second use for theft, and logs the user out.",
        )
        .says("When several requests get a 401 at once, the client sends its refresh token only once.")
        .check(on_token_request(is_only_refresh)),
        interoperability(
            "auth/refresh-token-kept",
            SINCE_2025_03_26,
            REFRESH,
            "The user has to log in again, although the refresh token is still good.",
        )
        .says("The client keeps using its refresh token when a refresh returns no new one, or draws a server error.")
        .check(on_token_request(|request, flow| kept_if(request.grant() == REFRESH_TOKEN && holds_old_token(flow))))
        .check(on_authorization(has_no_usable_refresh_token)),
        must("auth/refresh-scope-not-wider", SINCE_2025_03_26, oauth::REFRESH_REQUEST)
            .says("A refresh request has no `scope` beyond what the user granted.")
            .check(on_token_request(is_within_grant)),
        must("auth/refresh-token-confidential", SINCE_2025_03_26, oauth::REFRESH_GRANT)
            .says("The client sends a refresh token only to the authorization server that issued it.")
            .check(on_any_request(stays_with_issuer)),
        interoperability(
            "auth/refused-refresh-starts-over",
            SINCE_2025_03_26,
            REFRESH,
            "Once a refresh token expires or is revoked, the client cannot reach the server until its stored \
                 tokens are deleted.",
        )
        .says(
            "When a refresh is refused with `invalid_grant`, the client drops the refresh token and has the \
                 user log in again.",
        )
        .check(on_token_request(refresh_token_was_not_refused))
        .check(ByStep)
        .last_resort(),
        interoperability(
            "auth/login-outlasts-restart",
            SINCE_2025_03_26,
            REFRESH,
            "The user has to log in again each time that the application starts.",
        )
        .since(3)
        .says("After a restart, the client goes on with the tokens that it has stored.")
        .check(ByStep),
        should("auth/registers-refresh-grant", SINCE_2026_07_28, REFRESH)
            .says(
                "A client that uses refresh tokens lists `refresh_token` in the `grant_types` of its \
                 registration.",
            )
            .check(on_authorization(offline_access_is_registered))
            .check(on_token_request(|request, flow| match request.grant() {
                REFRESH_TOKEN => has_registered_grant(request.client_id().as_deref(), flow),
                _ => NotTriggered,
            })),
        interoperability(
            "auth/optional-members",
            SINCE_2025_03_26,
            oauth::TOKEN_RESPONSE,
            "Users cannot log in with authorization servers that answer in this way.",
        )
        .since(3)
        .says(
            "The client logs in whether or not OAuth's documents have their optional members, and takes a \
             `client_secret_expires_at` of 0 to mean never.",
        )
        .check(ByStep)
        .last_resort(),
        must("auth/works-without-refresh-token", SINCE_2026_07_28, REFRESH)
            .says("The client completes the login when the token response has no `refresh_token`.")
            .check(ByStep)
            .last_resort(),
        interoperability(
            "auth/offline-access-only-if-listed",
            SINCE_2026_07_28,
            REFRESH,
            "The authorization server may refuse the login with `invalid_scope`.",
        )
        .says(
            "The client adds `offline_access` to `scope` only if the authorization server's \
                 `scopes_supported` lists it.",
        )
        .check(on_authorization(offline_access_is_listed)),
    ]
}

/// Only a record that has every token response can show that.
fn is_made_up(request: &TokenRequest, flow: &Flow) -> bool {
    flow.is_complete && request.form.has(REFRESH_TOKEN) && flow.source_of_refresh(request).is_none()
}

fn uses_newest_refresh_token(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !is_replaced(request, flow) {
        return kept_if(flow.source_of_refresh(request).is_some_and(|source| source.grant() == REFRESH_TOKEN));
    }
    if was_refused_together(request, flow) {
        return NotTriggered;
    }
    broken("the client presented a refresh token that had been replaced")
}

fn is_only_refresh(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !was_refused_together(request, flow) {
        return NotTriggered;
    }
    let message = "several refused requests each presented the same refresh token, which a server takes for theft";
    require(!is_replaced(request, flow), || breach(message))
}

fn has_no_usable_refresh_token(_: &Authorization, flow: &Flow) -> RuleOutcome {
    if flow.step_up.is_some() || !holds_old_token(flow) {
        return NotTriggered;
    }
    broken("the client sent the user to authorize again, although its refresh token still stood")
}

fn refresh_token_was_not_refused(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(presented) = symbol_in(&request.form, REFRESH_TOKEN) else { return NotTriggered };
    let was_refused =
        |earlier: &&TokenRequest| earlier.answer["error"] == "invalid_grant" && presented.is_in(&earlier.request.body);
    // Two requests may have been under way at once.
    if flow.token_requests.iter().filter(was_refused).count() >= 2 {
        return broken("the client keeps presenting a refresh token that was refused");
    }
    NotTriggered
}

fn offline_access_is_registered(request: &Authorization, flow: &Flow) -> RuleOutcome {
    if !asked(request).iter().any(|scope| scope == OFFLINE_ACCESS) {
        return NotTriggered;
    }
    has_registered_grant(request.parameters.get("client_id"), flow)
}

fn offline_access_is_listed(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let Some(server) = flow.server_at(&request.address) else { return NotTriggered };
    let is_offline = |scope: &String| scope == OFFLINE_ACCESS;
    if challenged(flow).iter().chain(&supported(flow)).any(is_offline) {
        return NotTriggered;
    }
    let is_unlisted = !strings(&server["scopes_supported"]).contains(&OFFLINE_ACCESS);
    let message = "the client asks for `offline_access`, which the authorization server does not list";
    require(!is_unlisted || !asked(request).iter().any(is_offline), || breach(message))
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

/// Whether the last token request was a refresh that brought an access token alone or a server error, and the latest
/// token has served a while.
fn holds_old_token(flow: &Flow) -> bool {
    let Some(last) = flow.token_requests.last() else { return false };
    let has_served = flow.tokens.last().is_some_and(|token| token.uses > token.refusals && token.refusals > 0);
    has_served
        && last.grant() == REFRESH_TOKEN
        && last.answer["error"].is_null()
        && (last.status >= 500 || last.issued("access_token").is_some())
        && last.issued(REFRESH_TOKEN).is_none()
}

fn is_within_grant(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(mut source) = flow.source_of_refresh(request) else { return NotTriggered };
    for _ in 0..flow.token_requests.len() {
        source = flow.source_of_refresh(source).unwrap_or(source);
    }
    let Some(authorization) = flow.authorization_for(source) else { return NotTriggered };
    let mut granted = asked(authorization);
    granted.extend(scopes(source.answer["scope"].as_str()));
    match scopes(request.form.get("scope")).into_iter().find(|scope| !granted.contains(scope)) {
        Some(scope) => broken(format!("the refresh asks for `{scope}`, which was never granted")),
        None => Kept,
    }
}

fn stays_with_issuer(request: &Request, flow: &Flow) -> RuleOutcome {
    let is_shown = |earlier: &&TokenRequest| earlier.issued(REFRESH_TOKEN).is_some_and(|token| request.shows(&token));
    let Some(source) = flow.token_requests.iter().find(is_shown) else { return NotTriggered };
    let issuer = &source.request.address;
    let is_issuer = flow.is_same_server(issuer, &request.address).unwrap_or(issuer.host == request.address.host);
    if flow.current.call.is_some() {
        return broken("the refresh token went to the MCP server");
    }
    require(is_issuer, || breach("the refresh token went to another server than the one that issued it"))
}

fn has_registered_grant(client_id: Option<&str>, flow: &Flow) -> RuleOutcome {
    let Some(registration) = client_id.and_then(|id| flow.registration_of(id)) else { return NotTriggered };
    let is_listed = strings(&registration.asked["grant_types"]).contains(&REFRESH_TOKEN);
    require(is_listed, || breach("the client wants refresh tokens, but did not register for that grant"))
}
