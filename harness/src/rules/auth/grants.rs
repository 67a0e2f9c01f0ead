//! The extensions that take the place of the code flow: client credentials, the enterprise grant and workload identity.

use super::{prelude::*, resource::names_resource};
use crate::{
    protocol::oauth::{
        BAD_SIGNATURE, CLIENT_CREDENTIALS, ID_JAG, JWT_ASSERTION, JWT_BEARER, TOKEN_EXCHANGE, WRONG_SECRET,
    },
    transcript::auth::AuthGrant,
};

const CREDENTIALS: &str = "https://github.com/modelcontextprotocol/ext-auth/blob/15ca394e00a66434520b9ade26294999295a43ae/specification/stable/oauth-client-credentials/2026-07-28/oauth-client-credentials.mdx";
const ENTERPRISE: &str = "https://github.com/modelcontextprotocol/ext-auth/blob/15ca394e00a66434520b9ade26294999295a43ae/specification/stable/enterprise-managed-authorization/2026-07-28/enterprise-managed-authorization.mdx";
const WORKLOAD: &str = "https://github.com/modelcontextprotocol/ext-auth/blob/2f879a6a40ce44a091163b797399492e5ebe7cc8/specification/experimental/workload-identity-federation.mdx#flow-steps";
const CREDENTIALS_GUIDE: &str =
    "https://modelcontextprotocol.io/extensions/auth/oauth-client-credentials#for-mcp-clients";
const ENTERPRISE_GUIDE: &str =
    "https://modelcontextprotocol.io/extensions/auth/enterprise-managed-authorization#for-mcp-clients";

pub fn rules() -> Vec<Rule> {
    [client_credentials(), enterprise(), workload()].into_iter().flatten().collect()
}

fn client_credentials() -> Vec<Rule> {
    vec![
        must("auth-ext/credentials-grant", SINCE_2025_11_25, CREDENTIALS)
            .says(
                "A client that is set up with client credentials gets its token with \
                 `grant_type=client_credentials`.",
            )
            .check(ByStep)
            .last_resort(),
        must("auth-ext/credentials-authenticates", SINCE_2025_11_25, CREDENTIALS)
            .says("A `client_credentials` token request has the client's secret or a signed `client_assertion`.")
            .check(on_token_request(has_client_credentials)),
        interoperability(
            "auth-ext/credentials-no-registration",
            SINCE_2025_11_25,
            CREDENTIALS,
            "An unattended client waits for a user who is not there, or leaves unused registrations behind.",
        )
        .says("A client that is set up with client credentials neither registers itself nor opens a browser.")
        .check(on_token_request(did_not_register)),
        must("auth-ext/credentials-resource", SINCE_2025_11_25, CREDENTIALS)
            .says("A `client_credentials` token request names the MCP server in `resource`.")
            .check(on_token_request(|request, flow| match request.grant() {
                CLIENT_CREDENTIALS => names_resource(&request.form, "the token request", flow),
                _ => NotTriggered,
            })),
        must("auth-ext/assertion-parameters", SINCE_2025_11_25, CREDENTIALS)
            .says(
                "The client sends one JWT in `client_assertion`, and \
                 `urn:ietf:params:oauth:client-assertion-type:jwt-bearer` in `client_assertion_type`.",
            )
            .check(on_token_request(assertion_is_well_formed)),
        must("auth-ext/assertion-claims", SINCE_2025_11_25, CREDENTIALS)
            .says(
                "The `client_assertion` has an `iss`, an `exp`, the client's id as `sub`, and the issuer or its \
                 token endpoint as `aud`.",
            )
            .check(on_token_request(has_assertion_claims)),
        must("auth-ext/assertion-signed", SINCE_2025_11_25, CREDENTIALS)
            .says("The client signs its `client_assertion` with the private key that it was given.")
            .check(on_token_request(assertion_verifies)),
        interoperability(
            "auth-ext/assertion-algorithm-is-listed",
            SINCE_2025_11_25,
            CREDENTIALS,
            "The authorization server refuses the assertion.",
        )
        .says(
            "The client signs its `client_assertion` with an algorithm in the metadata's \
                 `token_endpoint_auth_signing_alg_values_supported`.",
        )
        .check(on_token_request(assertion_algorithm_is_listed)),
        interoperability(
            "auth-ext/credentials-token-renewed",
            SINCE_2025_11_25,
            CREDENTIALS_GUIDE,
            "The client stops working when its first token expires.",
        )
        .says(
            "A client that uses client credentials requests a new token when the MCP server refuses the old \
                 one.",
        )
        .check(ByStep)
        .last_resort(),
        interoperability(
            "auth-ext/credentials-declared",
            SINCE_2026_07_28,
            CREDENTIALS_GUIDE,
            "A server that checks for the extension does not see that the client supports it.",
        )
        .says(
            "A client that uses client credentials lists `io.modelcontextprotocol/oauth-client-credentials` \
                 in its `extensions` capability.",
        )
        .check(on_mcp_request(|call, flow| match flow.token_of(call) {
            Some(token) if token.from.grant() == CLIENT_CREDENTIALS => declares(call, "oauth-client-credentials"),
            _ => NotTriggered,
        })),
    ]
}

fn enterprise() -> Vec<Rule> {
    vec![
        must("auth-ext/exchange-shape", SINCE_2025_11_25, ENTERPRISE)
            .says(
                "The token exchange at the identity provider has the ID-JAG type in `requested_token_type`, a \
                 `subject_token` and a `subject_token_type`.",
            )
            .check(on_token_request(exchange_is_well_formed)),
        must("auth-ext/exchange-audience", SINCE_2025_11_25, ENTERPRISE)
            .says("The token exchange's `audience` is the issuer of the MCP server's authorization server.")
            .check(on_token_request(audience_is_issuer)),
        must("auth-ext/exchange-resource", SINCE_2025_11_25, ENTERPRISE)
            .says("If the token exchange has a `resource`, it is the `resource` of the MCP server's metadata.")
            .check(on_token_request(exchange_names_resource)),
        interoperability(
            "auth-ext/exchange-authenticates",
            SINCE_2025_11_25,
            ENTERPRISE,
            "The identity provider refuses the exchange.",
        )
        .says("A client that has a secret for the identity provider authenticates its token exchange.")
        .check(on_token_request(exchange_is_authenticated)),
        must("auth-ext/grant-is-presented", SINCE_2025_11_25, ENTERPRISE)
            .says(
                "The client sends the ID-JAG to the authorization server as the `assertion` of a `jwt-bearer` \
                 grant.",
            )
            .check(on_token_request(assertion_is_the_grant))
            .check(ByStep)
            .last_resort(),
        must("auth-ext/grant-authenticates", SINCE_2025_11_25, ENTERPRISE)
            .says("The token request with an ID-JAG has the client's credentials for that authorization server.")
            .check(on_token_request(grant_is_authenticated)),
        interoperability(
            "auth-ext/identity-token-stays-with-provider",
            SINCE_2025_11_25,
            ENTERPRISE,
            "Another party learns who the user is, and can present the token as theirs.",
        )
        .says("The client sends the user's ID token only to the identity provider.")
        .check(on_any_request(identity_stays_with_provider)),
        interoperability(
            "auth-ext/enterprise-no-browser",
            SINCE_2025_11_25,
            ENTERPRISE_GUIDE,
            "The login bypasses the organization's policy.",
        )
        .says(
            "A client that is set up for enterprise-managed authorization does not send the user to the \
                 authorization endpoint.",
        )
        .check(on_token_request(|request, flow| kept_if(presents_grant(request, flow))))
        .check(on_authorization(is_not_enterprise_managed)),
        interoperability(
            "auth-ext/refused-exchange-is-failure",
            SINCE_2025_11_25,
            ENTERPRISE,
            "A user whom the organization's policy shuts out sees a hang, and no reason.",
        )
        .says(
            "When the identity provider refuses the token exchange, the client reports an error to the \
                 application.",
        )
        .check(ByStep)
        .last_resort(),
        interoperability(
            "auth-ext/enterprise-declared",
            SINCE_2026_07_28,
            ENTERPRISE_GUIDE,
            "A server that checks for the extension does not see that the client supports it.",
        )
        .says(
            "A client that uses enterprise-managed authorization lists \
                 `io.modelcontextprotocol/enterprise-managed-authorization` in its `extensions` capability.",
        )
        .check(on_mcp_request(|call, flow| match flow.token_of(call) {
            Some(token) if presents_grant(&token.from, flow) => declares(call, "enterprise-managed-authorization"),
            _ => NotTriggered,
        })),
    ]
}

fn workload() -> Vec<Rule> {
    vec![
        must("auth-ext/workload-grant", SINCE_2025_11_25, WORKLOAD)
            .says(
                "A client that runs as a workload sends its platform's JWT as the `assertion` of a `jwt-bearer` \
                 grant.",
            )
            .check(on_token_request(presents_workload_jwt))
            .check(ByStep)
            .last_resort(),
        must("auth-ext/workload-resource", SINCE_2025_11_25, WORKLOAD)
            .says("A workload's token request names the MCP server in `resource`.")
            .check(on_token_request(workload_names_resource)),
        interoperability(
            "auth-ext/workload-refusal-is-final",
            SINCE_2025_11_25,
            WORKLOAD,
            "The client floods the authorization server, or waits for a user who is not there.",
        )
        .says(
            "After the authorization server has refused a workload's JWT, the client does not send it again \
                 or try another grant.",
        )
        .check(on_token_request(follows_no_refused_jwt))
        .check(on_authorization(|_, flow| match refused_workload(flow) {
            Some(_) => broken("the client turned to a browser after its JWT was refused"),
            None => NotTriggered,
        }))
        .check(on_ending(|_, flow| kept_if(refused_workload(flow).is_some()))),
    ]
}

fn has_client_credentials(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    match request.grant() {
        CLIENT_CREDENTIALS if request.answer["error_description"] == WRONG_SECRET => {
            broken("the id and secret are not the ones that the client was given")
        }
        CLIENT_CREDENTIALS if flow.shows_credentials => is_authenticated(request),
        _ => NotTriggered,
    }
}

fn did_not_register(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    match request.grant() {
        CLIENT_CREDENTIALS if flow.is_complete => {
            let has_strayed = !flow.registrations.is_empty() || !flow.authorizations.is_empty();
            require(!has_strayed, || breach("the client has credentials, but registered or opened a browser"))
        }
        _ => NotTriggered,
    }
}

fn assertion_is_well_formed(request: &TokenRequest, _: &Flow) -> RuleOutcome {
    let Some(assertion) = symbol_in(&request.form, "client_assertion") else { return NotTriggered };
    if request.form.get("client_assertion_type") != Some(JWT_ASSERTION) {
        return broken(format!("`client_assertion_type` is not {JWT_ASSERTION}"));
    }
    require(!assertion.facts.is_null(), || breach("`client_assertion` is not one JWT"))
}

fn assertion_verifies(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if assertion(request).is_none() || !flow.is_complete {
        return NotTriggered;
    }
    let was_refused = request.answer["error_description"] == BAD_SIGNATURE;
    require(!was_refused, || breach("the assertion does not verify under the key that the client was given"))
}

fn assertion_algorithm_is_listed(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let (Some(facts), Some(server)) = (assertion(request), flow.server_at(&request.request.address)) else {
        return NotTriggered;
    };
    let Some(listed) = server["token_endpoint_auth_signing_alg_values_supported"].as_array() else {
        return NotTriggered;
    };
    require(listed.contains(&facts["alg"]), || breach(format!("the metadata does not list {}", facts["alg"])))
}

fn exchange_is_well_formed(request: &TokenRequest, _: &Flow) -> RuleOutcome {
    if request.grant() != TOKEN_EXCHANGE || !request.form.has("audience") && !asks_for_grant(request) {
        return NotTriggered;
    }
    if !asks_for_grant(request) {
        return broken(format!("`requested_token_type` is not {ID_JAG}"));
    }
    let missing = if request.form.has("subject_token") { "subject_token_type" } else { "subject_token" };
    has(&request.form, missing, "the token exchange")
}

fn audience_is_issuer(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !asks_for_grant(request) || flow.listed_issuers().is_empty() {
        return NotTriggered;
    }
    let audience = request.form.get("audience").unwrap_or("missing");
    let is_other = !flow.listed_issuers().contains(&audience);
    require(!is_other, || breach(format!("`audience` is {audience}, and not {}", flow.listed_issuers()[0])))
}

fn exchange_names_resource(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let (Some(sent), Some(metadata)) = (request.form.get("resource"), flow.resource_metadata()) else {
        return NotTriggered;
    };
    if !asks_for_grant(request) {
        return NotTriggered;
    }
    let published = &metadata.document["resource"];
    require(published == sent, || breach(format!("`resource` is {sent}, and not {published}")))
}

fn exchange_is_authenticated(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !asks_for_grant(request) || !is_set_up_for(AuthGrant::Enterprise, flow) {
        return NotTriggered;
    }
    is_authenticated(request)
}

fn assertion_is_the_grant(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if request.grant() != JWT_BEARER || !flow.token_requests.iter().any(asks_for_grant) {
        return NotTriggered;
    }
    require(presents_grant(request, flow), || breach("`assertion` is not the ID-JAG"))
}

fn grant_is_authenticated(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !presents_grant(request, flow) || !flow.is_complete {
        return NotTriggered;
    }
    is_authenticated(request)
}

fn identity_stays_with_provider(request: &Request, flow: &Flow) -> RuleOutcome {
    let Some(exchange) = flow.token_requests.iter().find(|it| asks_for_grant(it)) else {
        return NotTriggered;
    };
    let Some(identity) = symbol_in(&exchange.form, "subject_token") else { return NotTriggered };
    let is_leaked = request.shows(&identity) && request.address.host != exchange.request.address.host;
    require(!is_leaked, || breach("the identity token went to another party than the identity provider"))
}

fn is_not_enterprise_managed(_: &Authorization, flow: &Flow) -> RuleOutcome {
    if !is_set_up_for(AuthGrant::Enterprise, flow) {
        return NotTriggered;
    }
    broken("the client sent the user to the authorization endpoint")
}

fn presents_workload_jwt(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !is_from_workload(request, flow) {
        return NotTriggered;
    }
    let given = flow.provided.as_ref().and_then(|auth| auth.assertion.as_deref());
    if given.is_some() && request.form.get("assertion") != given {
        return broken("`assertion` is not the JWT that the workload was given");
    }
    has(&request.form, "assertion", "the token request")
}

fn workload_names_resource(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !is_from_workload(request, flow) {
        return NotTriggered;
    }
    names_resource(&request.form, "the token request", flow)
}

fn follows_no_refused_jwt(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    match refused_workload(flow) {
        Some(refused)
            if request.grant() != JWT_BEARER || request.form.get("assertion") == refused.form.get("assertion") =>
        {
            broken("the client asked for a token again after its JWT was refused")
        }
        _ => NotTriggered,
    }
}

fn is_set_up_for(grant: AuthGrant, flow: &Flow) -> bool {
    flow.provided.as_ref().is_some_and(|auth| auth.grant == Some(grant))
}

fn is_authenticated(request: &TokenRequest) -> RuleOutcome {
    require(!request.methods().is_empty(), || breach("the request has neither a secret nor an assertion"))
}

/// The facts of a client assertion that is a JWT.
fn assertion(request: &TokenRequest) -> Option<Value> {
    symbol_in(&request.form, "client_assertion").map(|symbol| symbol.facts).filter(Value::is_object)
}

fn has_assertion_claims(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(claims) = assertion(request) else { return NotTriggered };
    if let Some(missing) = ["iss", "sub", "aud", "exp"].into_iter().find(|claim| claims[claim].is_null()) {
        return broken(format!("the assertion has no `{missing}`"));
    }
    if claims["exp"] != "seconds" {
        return broken("the assertion's `exp` is in milliseconds, or not after its `iat`");
    }
    let fixed = flow.provided.as_ref().and_then(|auth| auth.client.as_ref()).map(|client| client.id.clone());
    if fixed.or_else(|| request.client_id()).is_some_and(|id| claims["sub"] != id) {
        return broken(format!("the assertion's `sub` is {}, and not the client's id", claims["sub"]));
    }
    let Some(server) = flow.server_at(&request.request.address) else { return Kept };
    let is_server = |audience: &Value| *audience == server["issuer"] || *audience == server["token_endpoint"];
    let fits = members(claims["aud"].clone()).iter().any(is_server);
    require(fits, || breach(format!("the assertion's `aud` is {}, and not the issuer", claims["aud"])))
}

fn declares(call: &Request, extension: &str) -> RuleOutcome {
    let Some(capabilities) = call.message().meta().get("io.modelcontextprotocol/clientCapabilities") else {
        return NotTriggered;
    };
    let name = format!("io.modelcontextprotocol/{extension}");
    require(capabilities["extensions"].get(&name).is_some(), || breach(format!("the request does not declare {name}")))
}

fn asks_for_grant(request: &TokenRequest) -> bool {
    request.grant() == TOKEN_EXCHANGE && request.form.get("requested_token_type") == Some(ID_JAG)
}

fn presents_grant(request: &TokenRequest, flow: &Flow) -> bool {
    let Some(presented) = symbol_in(&request.form, "assertion") else { return false };
    let mut exchanges = flow.token_requests.iter().filter(|earlier| earlier.grant() == TOKEN_EXCHANGE);
    exchanges.any(|exchange| exchange.issued("access_token").as_ref() == Some(&presented))
}

/// In a log, the exchange that would show an ID-JAG may be missing.
fn is_from_workload(request: &TokenRequest, flow: &Flow) -> bool {
    let has_exchanged = flow.token_requests.iter().any(|earlier| earlier.grant() == TOKEN_EXCHANGE);
    request.grant() == JWT_BEARER && flow.is_complete && !has_exchanged && !is_set_up_for(AuthGrant::Enterprise, flow)
}

fn refused_workload(flow: &Flow) -> Option<&TokenRequest> {
    flow.token_requests
        .iter()
        .find(|earlier| is_from_workload(earlier, flow) && earlier.answer["error"] == "invalid_grant")
}
