//! Token requests, and where access tokens go.

use super::prelude::*;
use crate::protocol::oauth::{AUTHORIZATION_CODE, REFRESH_TOKEN};

const REQUIREMENTS: &str = "basic/authorization/index#token-requirements";
const THEFT: &str = "basic/authorization/security-considerations#token-theft";
const CODE: &str = "basic/authorization/security-considerations#authorization-code-protection";
const SERVER: &str = "basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery";

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/token-request-shape", SINCE_MARCH, FLOW)
            .says("A token request is a form-encoded POST with a `grant_type`, and with the `code` that it redeems.")
            .judged(on!(token, |request, _| is_well_formed(request))),
        must("auth/public-client-names-itself", SINCE_MARCH, FLOW)
            .says("A client that does not authenticate puts its `client_id` beside the code.")
            .judged(on!(token, |request, flow| {
                if request.grant() != AUTHORIZATION_CODE || !request.methods().is_empty() || !flow.shows_credentials {
                    return NotMet;
                }
                has(&request.form, "client_id", "the token request")
            })),
        must("auth/confidential-client-authenticates", SINCE_MARCH, FLOW)
            .says("A client with a secret authenticates every token request, refreshes included.")
            .judged(on!(token, |request, flow| {
                if !is_confidential(request, flow) || !flow.shows_credentials {
                    return NotMet;
                }
                kept_unless(request.methods().is_empty(), || breach("the client has a secret, and did not authenticate"))
            })),
        must("auth/one-authentication-method", SINCE_MARCH, FLOW)
            .says("A token request is authenticated in one way only.")
            .judged(on!(token, |request, _| match request.methods().as_slice() {
                [] => NotMet,
                [_] => Kept,
                several => broken(format!("the token request uses {}", several.join(" and "))),
            })),
        should("auth/authentication-method-is-listed", SINCE_MARCH, SERVER)
            .says("A token request is authenticated by a method that the metadata lists.")
            .judged(on!(token, uses_listed_method)),
        should("auth/basic-is-form-encoded", SINCE_MARCH, FLOW)
            .says("For HTTP Basic, the id and the secret are each form-encoded first.")
            .judged(on!(token, |request, _| match request.basic() {
                Some(facts) if facts["unencoded"] == true => {
                    Broken(breach("the secret is not form-encoded, so the server reads another").in_header("authorization"))
                }
                Some(facts) => kept_if(facts["unencoded"] == false),
 None => NotMet,
            })),
        must("auth/secret-not-in-url", SINCE_MARCH, FLOW)
            .says("A client secret never stands in a URL.")
            .judged(on!(authorization, |request, _| has_no_secret(&request.parameters)))
            .judged(on!(token, |request, _| match has_no_secret(&request.request.query) {
                NotMet => kept_if(request.secret().is_some()),
                found => found,
            })),
        should("auth/code-used-once", SINCE_MARCH, CODE)
            .says("A code that has yielded tokens is not presented again.")
            .judged(on!(token, |request, flow| {
                let mut spent = flow.tokens.iter().filter_map(|token| symbol_in(&token.from.form, "code")).peekable();
                if spent.peek().is_none() {
                    return NotMet;
                }
                let code = symbol_in(&request.form, "code");
                kept_unless(spent.any(|old| Some(old) == code), || breach("the client presented a code that it had redeemed"))
            })),
        must("auth/ignores-unknown-token-members", SINCE_MARCH, FLOW)
            .says("Members of a token response that the client does not know have no effect.")
            .by_step(),
        must("auth/token-type-any-case", SINCE_MARCH, FLOW).says("`token_type` is understood in any letter case.").by_step(),
        must("auth/token-is-opaque", SINCE_MARCH, REQUIREMENTS).says("An access token works whatever it looks like.").by_step(),
        should("auth/token-error-is-failure", SINCE_MARCH, FLOW)
            .says("A token endpoint that keeps refusing leads to an orderly failure.")
            .judged(on!(token, |_, flow| {
                let refusals = flow.token_requests.iter().rev().take_while(|earlier| earlier.answer["error"].is_string());
                if flow.is_complete && flow.tokens.is_empty() && refusals.count() >= TOO_MANY_TRIES {
                    return broken(format!("the client went on after {TOO_MANY_TRIES} refusals from the token endpoint"));
                }
                NotMet
            }))
            .by_step(),
        must("auth/bearer-header", SINCE_MARCH, REQUIREMENTS)
            .says("The access token travels in the Authorization header, under the Bearer scheme.")
            .judged(on!(call, is_sent_as_bearer)),
        must("auth/token-on-every-request", SINCE_MARCH, REQUIREMENTS)
            .says("Once the client has a usable token, every request to the MCP endpoint has it, GET and DELETE included.")
            .judged(on!(call, has_token)),
        must("auth/no-token-in-query", SINCE_MARCH, REQUIREMENTS).says("No access token stands in a query.").judged(on!(
            request,
            |request, flow| {
                let is_in_query = flow.tokens.iter().any(|token| token.symbol.is_in(&request.head.query));
                if is_in_query {
                    return broken("the access token is in the URL's query");
                }
                kept_if(flow.token_of(request).is_some())
            }
        )),
        must("auth/token-sent-one-way", SINCE_MARCH, REQUIREMENTS)
            .says("A request with the token in its header does not have it in its body too.")
            .judged(on!(call, |call, flow| {
                let Some(token) = flow.token_of(call) else { return NotMet };
                kept_unless(token.symbol.is_in(&call.body), || breach("the access token is in the message too"))
            })),
        must("auth/only-its-own-tokens", SINCE_JUNE, "basic/authorization/index#token-handling")
            .says("An MCP server is sent no token but those of its own authorization server.")
            .judged(on!(call, is_from_own_issuer)),
        must("auth/token-not-leaked", SINCE_MARCH, THEFT)
            .says("An access token reaches no party that it is not meant for, such as another origin behind a redirect.")
            .judged(on!(request, stays_with_resource)),
    ]
}

fn is_well_formed(request: &TokenRequest) -> Outcome {
    let head = &request.request.head;
    let kind = head.header("content-type").unwrap_or_default().to_ascii_lowercase();
    if head.method != "POST" || !kind.starts_with("application/x-www-form-urlencoded") {
        return Broken(breach("the token request is not a form-encoded POST").in_header("content-type"));
    }
    match request.grant() {
        AUTHORIZATION_CODE => has(&request.form, "code", "the token request"),
        _ if request.form.has(REFRESH_TOKEN) => Kept,
        _ => has(&request.form, "grant_type", "the token request"),
    }
}

/// The grants of the extensions have rules of their own about this.
fn is_confidential(request: &TokenRequest, flow: &Flow) -> bool {
    if !matches!(request.grant(), AUTHORIZATION_CODE | REFRESH_TOKEN) {
        return false;
    }
    let registration = match request.client_id() {
        Some(id) => flow.registration_of(&id),
        None => flow.registration_at(&request.request.address),
    };
    if let Some(Registration { answer, .. }) = registration {
        return answer["client_secret"].is_string() && answer["token_endpoint_auth_method"] != "none";
    }
    let fixed = flow.provided.as_ref().and_then(|auth| auth.client.as_ref());
    fixed.is_some_and(|client| client.secret.is_some() && request.client_id().is_none_or(|id| id == client.id))
}

fn uses_listed_method(request: &TokenRequest, flow: &Flow) -> Outcome {
    let Some(server) = flow.server_at(&request.request.address) else { return NotMet };
    let listed = strings(&server["token_endpoint_auth_methods_supported"]);
    let [used] = request.methods()[..] else { return kept_if(listed.contains(&"none")) };
    let registration = request.client_id().and_then(|id| flow.registration_of(&id));
    let was_assigned =
        registration.is_some_and(|registration| registration.answer["token_endpoint_auth_method"] == used);
    if listed.is_empty() || was_assigned && !listed.contains(&used) {
        return NotMet;
    }
    let is_listed = listed.contains(&used) || used == "private_key_jwt" && listed.contains(&"client_secret_jwt");
    kept_unless(!is_listed, || breach(format!("the client uses {used}, but the metadata lists {}", listed.join(", "))))
}

fn has_no_secret(query: &Form) -> Outcome {
    if query.has("client_secret") { broken("the URL has a `client_secret`") } else { NotMet }
}

fn is_sent_as_bearer(call: &Request, flow: &Flow) -> Outcome {
    let Some(token) = flow.tokens.iter().rfind(|token| call.head.headers.values().any(|it| token.symbol.is_in(it)))
    else {
        return NotMet;
    };
    if super::dpop::is_bound(token) {
        return NotMet;
    }
    let is_bearer = call.authorization().is_some_and(|(scheme, sent)| scheme == "bearer" && sent == token.symbol);
    kept_unless(!is_bearer, || breach("the token is not sent as `Authorization: Bearer …`").in_header("authorization"))
}

fn has_token(call: &Request, flow: &Flow) -> Outcome {
    let holds_usable = flow.tokens.last().is_some_and(|token| token.uses > 0 && token.refusals == 0);
    let is_stepping_up = flow.step_up.is_some();
    if !holds_usable || is_stepping_up || flow.resource.as_ref() != Some(&call.address) || call.head.method == "OPTIONS"
    {
        return NotMet;
    }
    let has_any =
        call.head.header("authorization").is_some() || flow.tokens.iter().any(|token| call.shows(&token.symbol));
    kept_unless(!has_any, || breach(format!("the {} has no token", call.head.method)).in_header("authorization"))
}

/// Until the client has a token from the issuer that is named now, it cannot be expected to know that its old one is wrong.
fn is_from_own_issuer(call: &Request, flow: &Flow) -> Outcome {
    let Some(sent) = flow.token_of(call).filter(|_| call.head.method == "POST") else { return NotMet };
    let listed = flow.listed_issuers();
    let is_own = |token: &super::flow::AccessToken| {
        let issuer = flow.server_at(&token.from.request.address).and_then(|server| server["issuer"].as_str());
        issuer.map(|issuer| listed.contains(&issuer))
    };
    if !flow.tokens.iter().any(|token| is_own(token) == Some(true)) || flow.resource.as_ref() != Some(&call.address) {
        return NotMet;
    }
    let message = "the token is from an authorization server that this MCP server does not name";
    kept_unless(is_own(sent) == Some(false), || breach(message).in_header("authorization"))
}

/// Its issuer may be shown a token, to revoke it.
fn stays_with_resource(request: &Request, flow: &Flow) -> Outcome {
    let Some(resource) = flow.resource.as_ref().filter(|resource| resource.host != request.address.host) else {
        return NotMet;
    };
    if flow.tokens.is_empty() || flow.current.call.is_some() && !flow.is_complete {
        return NotMet;
    }
    let is_leaked = |token: &super::flow::AccessToken| {
        request.shows(&token.symbol) && token.from.request.address.host != request.address.host
    };
    let message = format!("the access token for {} went to another origin", resource.host);
    kept_unless(flow.tokens.iter().any(is_leaked), || breach(message))
}
