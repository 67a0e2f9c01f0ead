//! Token requests, and where access tokens go.

use super::{authorization::keeps_parameters, prelude::*};
use crate::protocol::oauth::{AUTHORIZATION_CODE, REFRESH_TOKEN};

const REQUIREMENTS: &str = "basic/authorization/index#token-requirements";
const SERVER: &str = "basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery";

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/token-request-shape", SINCE_2025_03_26, oauth::TOKEN_REQUEST)
            .says(
                "A token request is a form-encoded POST with a `grant_type`, and with a `code` if the grant is \
                 `authorization_code`.",
            )
            .check(on_token_request(|request, _| is_well_formed(request))),
        must("auth/keeps-token-endpoint-query", SINCE_2025_03_26, oauth::TOKEN_ENDPOINT)
            .says("The client keeps the query of the metadata's `token_endpoint` in each token request.")
            .since(3)
            .check(on_token_request(keeps_query)),
        must("auth/public-client-names-itself", SINCE_2025_03_26, oauth::CODE_REQUEST)
            .says("A client without a secret puts its `client_id` into the token request that redeems a code.")
            .check(on_token_request(public_client_has_id)),
        must("auth/confidential-client-authenticates", SINCE_2025_03_26, oauth::TOKEN_AUTHENTICATION)
            .says("A client that has a secret authenticates each token request, and each refresh.")
            .check(on_token_request(confidential_client_is_authenticated)),
        must("auth/one-authentication-method", SINCE_2025_03_26, oauth::CLIENT_AUTHENTICATION)
            .says("A token request uses only one of HTTP Basic, `client_secret` and `client_assertion`.")
            .check(on_token_request(|request, _| match request.methods().as_slice() {
                [] => NotTriggered,
                [_] => Kept,
                several => broken(format!("the token request uses {}", several.join(" and "))),
            })),
        interoperability(
            "auth/authentication-method-is-listed",
            SINCE_2025_03_26,
            SERVER,
            "The authorization server refuses the client with `invalid_client`.",
        )
        .says(
            "The client authenticates token requests by a method in the metadata's \
                 `token_endpoint_auth_methods_supported`.",
        )
        .check(on_token_request(uses_listed_method)),
        interoperability(
            "auth/basic-is-form-encoded",
            SINCE_2025_03_26,
            oauth::CLIENT_SECRET,
            "The client cannot log in when its secret has a character such as `+` or `%`.",
        )
        .says("The client form-encodes its id and its secret before it puts them into HTTP Basic.")
        .check(on_token_request(basic_is_form_encoded))
        .check(ByStep),
        must("auth/secret-not-in-url", SINCE_2025_03_26, oauth::CLIENT_SECRET)
            .says("The client never puts `client_secret` into a URL.")
            .check(on_authorization(|request, _| has_no_secret(&request.parameters)))
            .check(on_token_request(|request, _| match has_no_secret(&request.request.query) {
                NotTriggered => kept_if(request.secret().is_some()),
                found => found,
            })),
        interoperability(
            "auth/code-used-once",
            SINCE_2025_03_26,
            oauth::CODE_REQUEST,
            "The authorization server takes the second use for theft, and revokes the tokens.",
        )
        .says("The client does not send an authorization code again after it has got tokens for it.")
        .check(on_token_request(code_is_unused)),
        must("auth/ignores-unknown-token-members", SINCE_2025_03_26, oauth::TOKEN_RESPONSE)
            .says("The client ignores members of a token response that it does not know.")
            .check(ByStep)
            .last_resort(),
        interoperability(
            "auth/token-type-any-case",
            SINCE_2025_03_26,
            oauth::TOKEN_RESPONSE,
            "The client cannot log in to an authorization server that writes `bearer`.",
        )
        .says("The client accepts the `token_type` of a token response in any letter case.")
        .check(ByStep)
        .last_resort(),
        must("auth/token-is-opaque", SINCE_2025_03_26, oauth::ACCESS_TOKEN)
            .says("The client uses an access token without parsing it.")
            .check(ByStep)
            .last_resort(),
        interoperability(
            "auth/refusal-reaches-application",
            SINCE_2025_03_26,
            FLOW,
            "The user is not told why the login failed.",
        )
        .since(3)
        .says("When the token endpoint refuses, the client gives the application its `error` or `error_description`.")
        .check(on_ending(tells_why_refused)),
        interoperability(
            "auth/token-error-is-failure",
            SINCE_2025_03_26,
            FLOW,
            "The user sees a hang, or the browser opens again and again.",
        )
        .says(
            "When the token endpoint keeps refusing, the client gives up after a few tries and reports an \
                 error.",
        )
        .check(on_token_request(is_within_retry_limit))
        .check(ByStep)
        .last_resort(),
        must("auth/bearer-header", SINCE_2025_03_26, REQUIREMENTS)
            .says("The client sends the access token as `Authorization: Bearer …`.")
            .check(on_mcp_request(is_sent_as_bearer)),
        must("auth/token-on-every-request", SINCE_2025_03_26, REQUIREMENTS)
            .says(
                "Once it has an access token, the client sends it with every request to the MCP endpoint, GET and \
                 DELETE included.",
            )
            .check(on_mcp_request(has_token)),
        must("auth/no-token-in-query", SINCE_2025_03_26, REQUIREMENTS)
            .says("The client never puts an access token into the query of a URL.")
            .check(on_any_request(query_has_no_token)),
        must("auth/token-sent-one-way", SINCE_2025_03_26, REQUIREMENTS)
            .says(
                "The client sends the access token only in the `Authorization` header, and not also in the \
                 message.",
            )
            .check(on_mcp_request(|call, flow| {
                let Some(token) = flow.token_of(call) else { return NotTriggered };
                let is_in_message = call.head.carries(&token.symbol, RequestPart::Body);
                require(!is_in_message, || breach("the access token is in the message too"))
            })),
        must("auth/only-its-own-tokens", SINCE_2025_06_18, "basic/authorization/index#token-handling")
            .says("The client sends an MCP server only tokens from that server's own authorization server.")
            .check(on_mcp_request(is_from_own_issuer)),
        must("auth/token-not-leaked", SINCE_2025_03_26, oauth::SAFEGUARDING_TOKENS)
            .says(
                "The client sends an access token only to the MCP server that it is for, and not to another \
                 origin after a redirect.",
            )
            .check(on_any_request(stays_with_resource))
            .check(ByStep),
    ]
}

fn keeps_query(token: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let endpoint = flow.server_at(&token.request.address).and_then(|server| server["token_endpoint"].as_str());
    let own = Form::of_url(endpoint.unwrap_or_default());
    keeps_parameters(&own, &token.request.query)
}

fn public_client_has_id(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if request.grant() != AUTHORIZATION_CODE || !request.methods().is_empty() || !flow.shows_credentials {
        return NotTriggered;
    }
    has(&request.form, "client_id", "the token request")
}

fn confidential_client_is_authenticated(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !is_confidential(request, flow) || !flow.shows_credentials {
        return NotTriggered;
    }
    require(!request.methods().is_empty(), || breach("the client has a secret, and did not authenticate"))
}

fn basic_is_form_encoded(request: &TokenRequest, _: &Flow) -> RuleOutcome {
    match request.basic() {
        Some(facts) if facts["unencoded"] == true => Broken(
            breach("the secret in HTTP Basic is not form-encoded, so the server decodes it to a wrong value")
                .in_header("authorization"),
        ),
        Some(facts) => kept_if(facts["unencoded"] == false),
        None => NotTriggered,
    }
}

fn code_is_unused(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let mut spent = flow.tokens.iter().filter_map(|token| symbol_in(&token.from.form, "code")).peekable();
    if spent.peek().is_none() {
        return NotTriggered;
    }
    let code = symbol_in(&request.form, "code");
    require(!spent.any(|old| Some(old) == code), || breach("the client presented a code that it had redeemed"))
}

fn is_within_retry_limit(_: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let refusals = flow.token_requests.iter().rev().take_while(|earlier| earlier.answer["error"].is_string());
    if flow.is_complete && flow.tokens.is_empty() && refusals.count() >= TOO_MANY_TRIES {
        return broken(format!("the client went on after {TOO_MANY_TRIES} refusals from the token endpoint"));
    }
    NotTriggered
}

fn query_has_no_token(request: &Request, flow: &Flow) -> RuleOutcome {
    let is_in_query = flow.tokens.iter().any(|token| request.head.carries(&token.symbol, RequestPart::Query));
    if is_in_query {
        return broken("the access token is in the URL's query");
    }
    kept_if(flow.token_of(request).is_some())
}

fn is_well_formed(request: &TokenRequest) -> RuleOutcome {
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

fn uses_listed_method(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(server) = flow.server_at(&request.request.address) else { return NotTriggered };
    let listed = strings(&server["token_endpoint_auth_methods_supported"]);
    let [used] = request.methods()[..] else { return kept_if(listed.contains(&"none")) };
    let registration = request.client_id().and_then(|id| flow.registration_of(&id));
    let was_assigned =
        registration.is_some_and(|registration| registration.answer["token_endpoint_auth_method"] == used);
    if listed.is_empty() || was_assigned && !listed.contains(&used) {
        return NotTriggered;
    }
    let is_listed = listed.contains(&used) || used == "private_key_jwt" && listed.contains(&"client_secret_jwt");
    require(is_listed, || breach(format!("the client uses {used}, but the metadata lists {}", listed.join(", "))))
}

fn has_no_secret(query: &Form) -> RuleOutcome {
    if query.has("client_secret") { broken("the URL has a `client_secret`") } else { NotTriggered }
}

fn is_sent_as_bearer(call: &Request, flow: &Flow) -> RuleOutcome {
    let Some(token) = flow.tokens.iter().rfind(|token| call.head.carries(&token.symbol, RequestPart::Headers)) else {
        return NotTriggered;
    };
    if super::dpop::is_bound(token) {
        return NotTriggered;
    }
    let is_bearer = call.authorization().is_some_and(|(scheme, sent)| scheme == "bearer" && sent == token.symbol);
    require(is_bearer, || breach("the token is not sent as `Authorization: Bearer …`").in_header("authorization"))
}

fn has_token(call: &Request, flow: &Flow) -> RuleOutcome {
    let is_usable = |token: &super::flow::AccessToken| token.uses > 0 && token.refusals == 0;
    // A client may drop all its tokens when the grant behind them is refused.
    let has_lost_grant = flow.may_have_forgotten
        || flow.token_requests.last().is_some_and(|request| request.answer["error"] == "invalid_grant");
    let holds_usable = flow.tokens.last().is_some_and(is_usable) && !has_lost_grant && !flow.is_anonymous(call);
    let is_stepping_up = flow.step_up.is_some();
    // A GET that asks for no stream and has no session is no part of MCP. Clients send one to read the challenge.
    let wants_stream = call.head.header("accept").is_some_and(|types| types.contains("text/event-stream"));
    let is_probe = call.head.method == "GET" && !wants_stream && call.session_id().is_none();
    if !holds_usable
        || is_stepping_up
        || is_probe
        || flow.resource.as_ref() != Some(&call.address)
        || call.head.method == "OPTIONS"
    {
        return NotTriggered;
    }
    let has_any =
        call.head.header("authorization").is_some() || flow.tokens.iter().any(|token| call.shows(&token.symbol));
    require(has_any, || breach(format!("the {} has no token", call.head.method)).in_header("authorization"))
}

/// Until the client has a token from the issuer that is named now, it cannot be expected to know that its old one is wrong.
fn is_from_own_issuer(call: &Request, flow: &Flow) -> RuleOutcome {
    let Some(sent) = flow.token_of(call).filter(|_| call.head.method == "POST") else { return NotTriggered };
    let listed = flow.listed_issuers();
    let is_own = |token: &super::flow::AccessToken| {
        let issuer = flow.server_at(&token.from.request.address).and_then(|server| server["issuer"].as_str());
        issuer.map(|issuer| listed.contains(&issuer))
    };
    if !flow.tokens.iter().any(|token| is_own(token) == Some(true)) || flow.resource.as_ref() != Some(&call.address) {
        return NotTriggered;
    }
    let message = "the token is from an authorization server that this MCP server does not name";
    require(is_own(sent) != Some(false), || breach(message).in_header("authorization"))
}

/// Its issuer may be shown a token, to revoke it.
fn stays_with_resource(request: &Request, flow: &Flow) -> RuleOutcome {
    let Some(resource) = flow.resource.as_ref().filter(|resource| resource.host != request.address.host) else {
        return NotTriggered;
    };
    if flow.tokens.is_empty() || flow.current.call.is_some() && !flow.is_complete {
        return NotTriggered;
    }
    let is_leaked = |token: &super::flow::AccessToken| {
        request.shows(&token.symbol) && token.from.request.address.host != request.address.host
    };
    let message = format!("the access token for {} went to another origin", resource.host);
    require(!flow.tokens.iter().any(is_leaked), || breach(message))
}

fn tells_why_refused(ending: &Ending, flow: &Flow) -> RuleOutcome {
    let (Some(told), Some(request)) = (&ending.error, flow.token_requests.last()) else { return NotTriggered };
    let (Some(code), Some(description)) =
        (request.answer["error"].as_str(), request.answer["error_description"].as_str())
    else {
        return NotTriggered;
    };
    // After a refused refresh the client starts over, so its error is about what came later.
    if request.grant() != AUTHORIZATION_CODE || code == "use_dpop_nonce" {
        return NotTriggered;
    }
    let message = format!("the application's error has neither `{code}` nor its description");
    require(told.contains(code) || told.contains(description), || breach(message))
}
