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
        must("auth-ext/credentials-grant", SINCE_NOVEMBER, CREDENTIALS)
            .says("A client that acts for itself gets its token with `grant_type=client_credentials`.")
            .by_step(),
        must("auth-ext/credentials-authenticates", SINCE_NOVEMBER, CREDENTIALS)
            .says("A client credentials request has the secret or a signed assertion.")
            .judged(on!(token, |request, flow| match request.grant() {
                CLIENT_CREDENTIALS if request.answer["error_description"] == WRONG_SECRET => {
                    broken("the id and secret are not the ones that the client was given")
                }
                CLIENT_CREDENTIALS if flow.shows_credentials => is_authenticated(request),
                _ => NotMet,
            })),
        should("auth-ext/credentials-no-registration", SINCE_NOVEMBER, CREDENTIALS)
            .says("With client credentials, the client neither registers nor opens a browser.")
            .judged(on!(token, |request, flow| match request.grant() {
                CLIENT_CREDENTIALS if flow.is_complete => {
                    let has_strayed = !flow.registrations.is_empty() || !flow.authorizations.is_empty();
                    kept_unless(has_strayed, || breach("the client has credentials, but registered or opened a browser"))
                }
                _ => NotMet,
            })),
        must("auth-ext/credentials-resource", SINCE_NOVEMBER, CREDENTIALS)
            .says("A client credentials request names the MCP server in `resource`.")
            .judged(on!(token, |request, flow| match request.grant() {
                CLIENT_CREDENTIALS => names_resource(&request.form, "the token request", flow),
                _ => NotMet,
            })),
        must("auth-ext/assertion-parameters", SINCE_NOVEMBER, CREDENTIALS)
            .says("One JWT goes in `client_assertion`, with the jwt-bearer URN in `client_assertion_type`.")
            .judged(on!(token, |request, _| {
                let Some(assertion) = symbol_in(&request.form, "client_assertion") else { return NotMet };
                if request.form.get("client_assertion_type") != Some(JWT_ASSERTION) {
                    return broken(format!("`client_assertion_type` is not {JWT_ASSERTION}"));
                }
                kept_unless(assertion.facts.is_null(), || breach("`client_assertion` is not one JWT"))
            })),
        must("auth-ext/assertion-claims", SINCE_NOVEMBER, CREDENTIALS)
            .says("A client assertion has an `iss`, the client's id as `sub`, an `exp`, and the issuer or its token endpoint as `aud`.")
            .judged(on!(token, has_assertion_claims)),
        must("auth-ext/assertion-signed", SINCE_NOVEMBER, CREDENTIALS)
            .says("A client assertion verifies under the client's registered key.")
            .judged(on!(token, |request, flow| {
                if assertion(request).is_none() || !flow.is_complete {
                    return NotMet;
                }
                let was_refused = request.answer["error_description"] == BAD_SIGNATURE;
                kept_unless(was_refused, || breach("the assertion does not verify under the key that the client was given"))
            })),
        should("auth-ext/assertion-algorithm-is-listed", SINCE_NOVEMBER, CREDENTIALS)
            .says("A client assertion is signed with an algorithm that the metadata lists.")
            .judged(on!(token, |request, flow| {
                let (Some(facts), Some(server)) = (assertion(request), flow.server_at(&request.request.address)) else {
                    return NotMet;
                };
                let Some(listed) = server["token_endpoint_auth_signing_alg_values_supported"].as_array() else { return NotMet };
                kept_unless(!listed.contains(&facts["alg"]), || breach(format!("the metadata does not list {}", facts["alg"])))
            })),
        should("auth-ext/credentials-token-renewed", SINCE_NOVEMBER, CREDENTIALS_GUIDE)
            .says("A token that has run out is replaced by asking for another.")
            .by_step(),
        should("auth-ext/credentials-declared", SINCE_JULY, CREDENTIALS_GUIDE)
            .says("Requests list `io.modelcontextprotocol/oauth-client-credentials` in `extensions`.")
            .judged(on!(call, |call, flow| match flow.token_of(call) {
                Some(token) if token.from.grant() == CLIENT_CREDENTIALS => declares(call, "oauth-client-credentials"),
                _ => NotMet,
            })),
    ]
}

fn enterprise() -> Vec<Rule> {
    vec![
        must("auth-ext/exchange-shape", SINCE_NOVEMBER, ENTERPRISE)
            .says("The token exchange asks for an ID-JAG, and has the user's token and its type as the subject.")
            .judged(on!(token, |request, _| {
                if request.grant() != TOKEN_EXCHANGE || !request.form.has("audience") && !asks_for_grant(request) {
                    return NotMet;
                }
                if !asks_for_grant(request) {
                    return broken(format!("`requested_token_type` is not {ID_JAG}"));
                }
                let missing = if request.form.has("subject_token") { "subject_token_type" } else { "subject_token" };
                has(&request.form, missing, "the token exchange")
            })),
        must("auth-ext/exchange-audience", SINCE_NOVEMBER, ENTERPRISE)
            .says("The token exchange's `audience` is the issuer of the MCP server's authorization server.")
            .judged(on!(token, |request, flow| {
                if !asks_for_grant(request) || flow.listed_issuers().is_empty() {
                    return NotMet;
                }
                let audience = request.form.get("audience").unwrap_or("missing");
                let is_other = !flow.listed_issuers().contains(&audience);
                kept_unless(is_other, || {
                    breach(format!("`audience` is {audience}, and not {}", flow.listed_issuers()[0]))
                })
            })),
        must("auth-ext/exchange-resource", SINCE_NOVEMBER, ENTERPRISE)
            .says("A `resource` in the token exchange is the MCP server's identifier.")
            .judged(on!(token, |request, flow| {
                let (Some(sent), Some(metadata)) = (request.form.get("resource"), flow.resource_metadata()) else {
                    return NotMet;
                };
                if !asks_for_grant(request) {
                    return NotMet;
                }
                let published = &metadata.document["resource"];
                kept_unless(published != sent, || breach(format!("`resource` is {sent}, and not {published}")))
            })),
        must("auth-ext/exchange-authenticates", SINCE_NOVEMBER, ENTERPRISE)
            .says("A client that has a secret for the identity provider authenticates the token exchange.")
            .judged(on!(token, |request, flow| {
                if !asks_for_grant(request) || !is_set_up_for(AuthGrant::Enterprise, flow) {
                    return NotMet;
                }
                is_authenticated(request)
            })),
        must("auth-ext/grant-is-presented", SINCE_NOVEMBER, ENTERPRISE)
            .says("The ID-JAG goes to the authorization server as the `assertion` of a jwt-bearer grant.")
            .judged(on!(token, |request, flow| {
                if request.grant() != JWT_BEARER || !flow.token_requests.iter().any(asks_for_grant) {
                    return NotMet;
                }
                kept_unless(!presents_grant(request, flow), || breach("`assertion` is not the ID-JAG"))
            }))
            .by_step(),
        must("auth-ext/grant-authenticates", SINCE_NOVEMBER, ENTERPRISE)
            .says("The request that presents an ID-JAG has the client's credentials for that authorization server.")
            .judged(on!(token, |request, flow| {
                if !presents_grant(request, flow) || !flow.is_complete {
                    return NotMet;
                }
                is_authenticated(request)
            })),
        should("auth-ext/identity-token-stays-with-provider", SINCE_NOVEMBER, ENTERPRISE)
            .says("The user's identity token is shown to the identity provider alone.")
            .judged(on!(request, |request, flow| {
                let Some(exchange) = flow.token_requests.iter().find(|it| asks_for_grant(it)) else { return NotMet };
                let Some(identity) = symbol_in(&exchange.form, "subject_token") else { return NotMet };
                let is_leaked = request.shows(&identity) && request.address.host != exchange.request.address.host;
                kept_unless(is_leaked, || breach("the identity token went to another party than the identity provider"))
            })),
        should("auth-ext/enterprise-no-browser", SINCE_NOVEMBER, ENTERPRISE_GUIDE)
            .says("Under enterprise management, the user is not sent to the MCP server's authorization endpoint.")
            .judged(on!(token, |request, flow| kept_if(presents_grant(request, flow))))
            .judged(on!(authorization, |_, flow| {
                if !is_set_up_for(AuthGrant::Enterprise, flow) {
                    return NotMet;
                }
                broken("the client sent the user to the authorization endpoint")
            })),
        should("auth-ext/refused-exchange-is-failure", SINCE_NOVEMBER, ENTERPRISE)
            .says("An exchange that the identity provider refuses ends in an orderly failure.")
            .by_step(),
        should("auth-ext/enterprise-declared", SINCE_JULY, ENTERPRISE_GUIDE)
            .says("Requests list `io.modelcontextprotocol/enterprise-managed-authorization` in `extensions`.")
            .judged(on!(call, |call, flow| match flow.token_of(call) {
                Some(token) if presents_grant(&token.from, flow) => declares(call, "enterprise-managed-authorization"),
                _ => NotMet,
            })),
    ]
}

fn workload() -> Vec<Rule> {
    vec![
        must("auth-ext/workload-grant", SINCE_NOVEMBER, WORKLOAD)
            .says("A workload presents its platform's JWT as the `assertion` of a jwt-bearer grant.")
            .judged(on!(token, |request, flow| {
                if !is_from_workload(request, flow) {
                    return NotMet;
                }
                let given = flow.provided.as_ref().and_then(|auth| auth.assertion.as_deref());
                if given.is_some() && request.form.get("assertion") != given {
                    return broken("`assertion` is not the JWT that the workload was given");
                }
                has(&request.form, "assertion", "the token request")
            }))
            .by_step(),
        must("auth-ext/workload-resource", SINCE_NOVEMBER, WORKLOAD)
            .says("A workload's token request names the MCP server in `resource`.")
            .judged(on!(token, |request, flow| {
                if !is_from_workload(request, flow) {
                    return NotMet;
                }
                names_resource(&request.form, "the token request", flow)
            })),
        should("auth-ext/workload-refusal-is-final", SINCE_NOVEMBER, WORKLOAD)
            .says("A refused workload JWT is not presented again, and no other grant is tried in its place.")
            .judged(on!(token, |request, flow| match refused_workload(flow) {
                Some(refused)
                    if request.grant() != JWT_BEARER
                        || request.form.get("assertion") == refused.form.get("assertion") =>
                {
                    broken("the client asked for a token again after its JWT was refused")
                }
                _ => NotMet,
            }))
            .judged(on!(authorization, |_, flow| match refused_workload(flow) {
                Some(_) => broken("the client turned to a browser after its JWT was refused"),
                None => NotMet,
            }))
            .judged(on!(ending, |_, flow| kept_if(refused_workload(flow).is_some()))),
    ]
}

fn is_set_up_for(grant: AuthGrant, flow: &Flow) -> bool {
    flow.provided.as_ref().is_some_and(|auth| auth.grant == Some(grant))
}

fn is_authenticated(request: &TokenRequest) -> Outcome {
    kept_unless(request.methods().is_empty(), || breach("the request has neither a secret nor an assertion"))
}

/// The facts of a client assertion that is a JWT.
fn assertion(request: &TokenRequest) -> Option<Value> {
    symbol_in(&request.form, "client_assertion").map(|symbol| symbol.facts).filter(Value::is_object)
}

fn has_assertion_claims(request: &TokenRequest, flow: &Flow) -> Outcome {
    let Some(claims) = assertion(request) else { return NotMet };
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
    kept_unless(!fits, || breach(format!("the assertion's `aud` is {}, and not the issuer", claims["aud"])))
}

fn declares(call: &Request, extension: &str) -> Outcome {
    let message: Value = serde_json::from_str(&call.body).unwrap_or_default();
    let Some(capabilities) = message.meta().get("io.modelcontextprotocol/clientCapabilities") else { return NotMet };
    let name = format!("io.modelcontextprotocol/{extension}");
    kept_unless(capabilities["extensions"].get(&name).is_none(), || {
        breach(format!("the request does not declare {name}"))
    })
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
