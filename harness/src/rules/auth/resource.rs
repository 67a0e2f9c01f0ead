//! The `resource` parameter.

use super::{authorization::is_absolute, prelude::*};
use crate::protocol::oauth::{AUTHORIZATION_CODE, REFRESH_TOKEN, TOKEN_EXCHANGE};

const PARAMETER: &str = "basic/authorization/index#resource-parameter-implementation";
const CANONICAL: &str = "basic/authorization/index#canonical-server-uri";

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/resource-in-authorization", SINCE_2025_06_18, PARAMETER)
            .says("The authorization URL names the MCP server in `resource`.")
            .check(on_authorization(|request, flow| names_resource(&request.parameters, "the authorization URL", flow)))
            .check(on_session_end(authorization_had_resource)),
        must("auth/resource-in-token-request", SINCE_2025_06_18, PARAMETER)
            .says("Each token request names the MCP server in `resource`, and so does each refresh.")
            .check(on_token_request(|request, flow| match request.grant() {
                AUTHORIZATION_CODE => names_resource(&request.form, "the token request", flow),
                REFRESH_TOKEN => names_resource(&request.form, "the refresh", flow),
                _ => NotTriggered,
            }))
            .check(on_session_end(token_request_had_resource)),
        must("auth/resource-is-canonical", SINCE_2025_06_18, PARAMETER)
            .says("The OAuth `resource` parameter is an absolute URI with no fragment.")
            .check(on_authorization(url_is_free_of(Defect::Malformed)))
            .check(on_token_request(form_is_free_of(Defect::Malformed))),
        must("auth/resource-names-server", SINCE_2025_06_18, PARAMETER)
            .says("The OAuth `resource` parameter names the MCP server that the token is for.")
            .check(on_authorization(url_is_free_of(Defect::Foreign)))
            .check(on_token_request(form_is_free_of(Defect::Foreign))),
        should("auth/resource-no-query", SINCE_2025_06_18, oauth::RESOURCE_PARAMETER)
            .says(
                "The OAuth `resource` parameter has no query, unless the `resource` in the server's metadata has \
                 one.",
            )
            .check(on_authorization(url_is_free_of(Defect::Query)))
            .check(on_token_request(form_is_free_of(Defect::Query))),
        should("auth/resource-most-specific", SINCE_2025_06_18, CANONICAL)
            .says(
                "The OAuth `resource` parameter is at least as specific as the `resource` in the server's \
                 metadata.",
            )
            .check(on_authorization(url_is_free_of(Defect::Wider)))
            .check(on_token_request(form_is_free_of(Defect::Wider))),
        should("auth/resource-no-trailing-slash", SINCE_2025_06_18, CANONICAL)
            .says(
                "The OAuth `resource` parameter has no trailing slash, unless the `resource` in the server's \
                 metadata has one.",
            )
            .check(on_authorization(url_is_free_of(Defect::Slash)))
            .check(on_token_request(form_is_free_of(Defect::Slash))),
        interoperability(
            "auth/resource-as-published",
            SINCE_2025_06_18,
            CANONICAL,
            "An authorization server that compares the strings refuses the login with `invalid_target`.",
        )
        .says(
            "The OAuth `resource` parameter is spelt exactly as the `resource` in the server's metadata, or \
                 as the MCP endpoint's URL.",
        )
        .check(on_authorization(url_is_free_of(Defect::Respelt)))
        .check(on_token_request(form_is_free_of(Defect::Respelt))),
        should("auth/resource-any-case", SINCE_2025_06_18, CANONICAL)
            .says("The client accepts resource metadata whose `resource` has capitals in its scheme or host.")
            .since(3)
            .check(on_authorization(|_, flow| kept_if(has_capitals(flow))))
            .check(on_ending(accepted_capitals)),
    ]
}

pub fn names_resource(parameters: &Form, what: &str, flow: &Flow) -> RuleOutcome {
    if !is_known_to_need_resource(flow) {
        return NotTriggered;
    }
    has(parameters, "resource", what)
}

/// A log shows the revision only after the login. But a client that has read resource metadata is past 2025-03-26.
fn is_known_to_need_resource(flow: &Flow) -> bool {
    flow.is_complete || flow.resource_metadata().is_some()
}

/// The token request of a login that could not be judged until the revision was known.
fn unjudged_login(flow: &Flow) -> Option<&TokenRequest> {
    let used = flow.tokens.iter().rfind(|token| token.uses > 0 && token.from.grant() == AUTHORIZATION_CODE)?;
    (!is_known_to_need_resource(flow)).then_some(&used.from)
}

fn authorization_had_resource(flow: &Flow) -> RuleOutcome {
    let authorization = unjudged_login(flow).and_then(|request| flow.authorization_for(request));
    authorization.map_or(NotTriggered, |request| has(&request.parameters, "resource", "the authorization URL"))
}

fn token_request_had_resource(flow: &Flow) -> RuleOutcome {
    unjudged_login(flow).map_or(NotTriggered, |request| has(&request.form, "resource", "the token request"))
}

fn has_capitals(flow: &Flow) -> bool {
    let published = flow.resource_metadata().and_then(|lookup| lookup.document["resource"].as_str());
    let mut scheme_and_host = published.unwrap_or_default().split('/').take(3);
    scheme_and_host.any(|part| part.contains(|letter: char| letter.is_ascii_uppercase()))
}

/// RFC 9728 has a client refuse a `resource` that is not identical to the URL that it called, so refusing is only a note.
fn accepted_capitals(ending: &Ending, flow: &Flow) -> RuleOutcome {
    if !ending.has_failed || !has_capitals(flow) || !flow.authorizations.is_empty() {
        return NotTriggered;
    }
    Broken(breach("the client refused resource metadata whose `resource` has capitals, as RFC 9728 lets it").note())
}

/// A log may have a refresh for a login that it does not show.
fn may_refresh_for_other_server(request: &TokenRequest, flow: &Flow) -> bool {
    !flow.is_complete && request.grant() == REFRESH_TOKEN && flow.source_of_refresh(request).is_none()
}

#[derive(Clone, Copy, PartialEq)]
enum Defect {
    Malformed,
    Foreign,
    Query,
    Wider,
    Slash,
    Respelt,
}

fn url_is_free_of(wanted: Defect) -> impl Test<Authorization> {
    move |request: &Authorization, flow: &Flow| is_free_of(wanted, &request.parameters, flow)
}

fn form_is_free_of(wanted: Defect) -> impl Test<TokenRequest> {
    move |request: &TokenRequest, flow: &Flow| {
        if request.grant() == TOKEN_EXCHANGE || may_refresh_for_other_server(request, flow) {
            return NotTriggered;
        }
        is_free_of(wanted, &request.form, flow)
    }
}

fn is_free_of(wanted: Defect, parameters: &Form, flow: &Flow) -> RuleOutcome {
    let Some(published) = flow.resource_metadata().and_then(|lookup| lookup.document["resource"].as_str()) else {
        return NotTriggered;
    };
    let Some(sent) = parameters.get("resource") else { return NotTriggered };
    match defect(sent, published, flow.resource.as_ref()) {
        None => Kept,
        Some(found) if found == wanted => {
            broken(format!("`resource` is {sent}, and the server's identifier is {published}"))
        }
        Some(_) => NotTriggered,
    }
}

/// The gravest way in which `sent` differs from `published`.
fn defect(sent: &str, published: &str, called: Option<&Address>) -> Option<Defect> {
    if sent.contains('#') || !is_absolute(sent) {
        return Some(Defect::Malformed);
    }
    // The canonical form has its scheme and host in lower case.
    if sent == published || sent == published.to_ascii_lowercase() {
        return None;
    }
    let (Some(address), Some(own)) = (Address::of(sent), Address::of(published)) else { return Some(Defect::Foreign) };
    if !address.covers(called.unwrap_or(&own)) && address != own {
        Some(Defect::Foreign)
    } else if sent.contains('?') && !published.contains('?') {
        Some(Defect::Query)
    } else if address != own && address.covers(&own) {
        Some(Defect::Wider)
    } else if sent.strip_suffix('/') == Some(published) {
        Some(Defect::Slash)
    } else if address != own && Some(&address) == called && !sent.ends_with('/') {
        // The metadata names the origin, and the endpoint is the most specific URI that the client can give.
        None
    } else {
        Some(Defect::Respelt)
    }
}
