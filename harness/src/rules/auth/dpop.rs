//! DPoP: tokens that are bound to a key.

use super::{flow::AccessToken, prelude::*};
use crate::protocol::oauth::{REFRESH_TOKEN, jwt::ES256};

const DPOP: &str = "https://github.com/modelcontextprotocol/ext-auth/blob/00b6ea4cffec9b50306f8205940c482fe124b239/specification/experimental/dpop.mdx";

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth-ext/dpop-proof-on-token-request", SINCE_2025_11_25, DPOP)
            .says("A client that uses DPoP sends a `DPoP` header with each token request.")
            .check(on_token_request(token_request_has_proof)),
        must("auth-ext/dpop-scheme", SINCE_2025_11_25, DPOP)
            .says("The client sends a token whose `token_type` is `DPoP` as `Authorization: DPoP …`.")
            .check(on_mcp_request(uses_dpop_scheme)),
        must("auth-ext/dpop-proof-on-every-request", SINCE_2025_11_25, DPOP)
            .says("Each MCP request with a DPoP-bound token has a `DPoP` header.")
            .check(on_mcp_request(|call, flow| bound_token(call, flow).map_or(NotTriggered, |_| has_proof(call)))),
        must("auth-ext/dpop-proof-shape", SINCE_2025_11_25, DPOP)
            .says(
                "The `DPoP` header is one signed JWT of type `dpop+jwt`, with the public key in `jwk`, a `jti`, \
                 an `iat`, and the request's method and URL in `htm` and `htu`.",
            )
            .check(on_any_request(|request, _| {
                request.proof().map_or(NotTriggered, |proof| is_well_formed(&proof.facts, request))
            })),
        must("auth-ext/dpop-proof-is-fresh", SINCE_2025_11_25, DPOP)
            .says("Each DPoP proof has a new `jti`.")
            .check(on_any_request(proof_id_is_new)),
        must("auth-ext/dpop-proof-binds-token", SINCE_2025_11_25, DPOP)
            .says(
                "A DPoP proof for the MCP server has the access token's hash in `ath`, and is signed with the key \
                 that the token is bound to.",
            )
            .check(on_mcp_request(proof_binds_token)),
        must("auth-ext/dpop-refresh-same-key", SINCE_2025_11_25, DPOP)
            .says(
                "A public client signs the DPoP proof of a refresh with the key that it used to get the refresh \
                 token.",
            )
            .check(on_token_request(refreshes_with_same_key)),
        must("auth-ext/dpop-asymmetric", SINCE_2025_11_25, DPOP)
            .says("The client signs DPoP proofs with an asymmetric algorithm, never with a MAC or `none`.")
            .check(on_any_request(algorithm_is_asymmetric)),
        should("auth-ext/dpop-modern-algorithm", SINCE_2025_11_25, DPOP)
            .says(
                "The client signs DPoP proofs with a current algorithm such as ES256, if the authorization server \
                 lists one.",
            )
            .check(on_token_request(algorithm_is_current)),
        must("auth-ext/dpop-token-nonce", SINCE_2025_11_25, DPOP)
            .says(
                "After `use_dpop_nonce` from the token endpoint, the client repeats the request with the \
                 `DPoP-Nonce` in its proof.",
            )
            .check(on_token_request(|request, flow| match (awaited_nonce(flow), facts(&request.request)) {
                (Some(nonce), Some(proof)) => has_nonce(&proof, nonce),
                _ => NotTriggered,
            }))
            .check(on_ending(|_, flow| match awaited_nonce(flow) {
                Some(_) => broken("the client did not get past the token endpoint's demand for a nonce"),
                None => NotTriggered,
            })),
        must("auth-ext/dpop-server-nonce", SINCE_2025_11_25, DPOP)
            .says(
                "After `use_dpop_nonce` from the MCP server, the client repeats the request with the `DPoP-Nonce` \
                 in its proof.",
            )
            .check(on_mcp_request(|call, flow| match (&flow.resource_nonce, facts(call)) {
                (Some(nonce), Some(proof)) => kept_if(proof["nonce"] == nonce.name),
                _ => NotTriggered,
            }))
            .check(on_ending(repeated_with_server_nonce)),
        should("auth-ext/dpop-binds-code", SINCE_2025_11_25, DPOP)
            .says("A client that uses DPoP puts its key's thumbprint into the authorization URL as `dpop_jkt`.")
            .check(on_token_request(code_is_bound_to_key)),
    ]
}

fn token_request_has_proof(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let has_named_key = flow.authorization_for(request).is_some_and(|it| it.parameters.has("dpop_jkt"));
    let is_on = has_named_key || flow.provided.as_ref().is_some_and(|auth| auth.dpop);
    if !is_on && flow.source_of_refresh(request).is_none_or(|source| source.request.proof().is_none()) {
        return kept_if(request.request.proof().is_some());
    }
    has_proof(&request.request)
}

fn uses_dpop_scheme(call: &Request, flow: &Flow) -> RuleOutcome {
    if bound_token(call, flow).is_none() {
        return NotTriggered;
    }
    let is_other = call.authorization().is_some_and(|(scheme, _)| scheme != "dpop");
    require(!is_other, || breach("a DPoP token is sent under another scheme").in_header("authorization"))
}

fn proof_id_is_new(request: &Request, flow: &Flow) -> RuleOutcome {
    let Some(proof) = request.proof().filter(|_| !flow.proof_ids.is_empty()) else { return NotTriggered };
    let is_old = flow.proof_ids.iter().any(|id| proof.facts["jti"] == *id);
    require(!is_old, || breach("an earlier proof had the same `jti`").in_header("dpop"))
}

fn proof_binds_token(call: &Request, flow: &Flow) -> RuleOutcome {
    let (Some(token), Some(proof)) = (bound_token(call, flow), facts(call)) else { return NotTriggered };
    if proof["ath"] != token.symbol.name {
        return Broken(breach("the proof's `ath` is missing, or is not the token's hash").in_header("dpop"));
    }
    has_same_key(&proof, &token.from)
}

fn refreshes_with_same_key(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    match (facts(&request.request), flow.source_of_refresh(request)) {
        (Some(proof), Some(source)) if request.grant() == REFRESH_TOKEN && request.methods().is_empty() => {
            has_same_key(&proof, source)
        }
        _ => NotTriggered,
    }
}

fn algorithm_is_asymmetric(request: &Request, _: &Flow) -> RuleOutcome {
    let Some(proof) = facts(request) else { return NotTriggered };
    let algorithm = proof["alg"].as_str().unwrap_or("none");
    let is_weak = algorithm.eq_ignore_ascii_case("none") || algorithm.starts_with("HS");
    require(!is_weak, || breach(format!("the proof's algorithm is {algorithm}")).in_header("dpop"))
}

fn algorithm_is_current(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let (Some(proof), Some(server)) = (facts(&request.request), flow.server_at(&request.request.address)) else {
        return NotTriggered;
    };
    let algorithm = proof["alg"].as_str().unwrap_or_default();
    if !strings(&server["dpop_signing_alg_values_supported"]).contains(&ES256) {
        return NotTriggered;
    }
    let message = format!("the proof's algorithm is {algorithm}, although the server takes ES256");
    require(!algorithm.starts_with("RS"), || breach(message).in_header("dpop"))
}

fn repeated_with_server_nonce(ending: &Ending, flow: &Flow) -> RuleOutcome {
    let (Some(nonce), Some(proof)) = (&flow.resource_nonce, flow.last_call.as_ref().and_then(facts)) else {
        return NotTriggered;
    };
    if ending.has_failed { has_nonce(&proof, nonce) } else { NotTriggered }
}

fn code_is_bound_to_key(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let (Some(proof), Some(authorization)) = (facts(&request.request), flow.authorization_for(request)) else {
        return NotTriggered;
    };
    let Some(key) = symbol_in(&authorization.parameters, "dpop_jkt") else {
        return has(&authorization.parameters, "dpop_jkt", "the authorization URL");
    };
    let is_other = proof["jwk"].is_string() && proof["jwk"] != key.name;
    require(!is_other, || breach("`dpop_jkt` is not the thumbprint of the proof's key"))
}

pub fn is_bound(token: &AccessToken) -> bool {
    token.from.answer["token_type"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("dpop"))
}

fn bound_token<'a>(call: &Request, flow: &'a Flow) -> Option<&'a AccessToken> {
    flow.token_of(call).filter(|token| is_bound(token))
}

/// What the request's proof says, if it is a JWT.
fn facts(request: &Request) -> Option<Value> {
    request.proof().map(|proof| proof.facts).filter(Value::is_object)
}

fn has_proof(request: &Request) -> RuleOutcome {
    require(request.head.header("dpop").is_some(), || breach("the request has no DPoP proof").in_header("dpop"))
}

fn is_well_formed(proof: &Value, request: &Request) -> RuleOutcome {
    let url = proof["htu"].as_str().unwrap_or_default();
    let defect = if proof.is_null() {
        "is not one JWT"
    } else if proof["typ"] != "dpop+jwt" {
        "does not have `dpop+jwt` as its `typ`"
    } else if proof["jwk"].is_null() || proof["private"] == true {
        "does not have a public key alone as its `jwk`"
    } else if proof["verifies"] == false {
        "does not verify under its own key"
    } else if proof["jti"].is_null() {
        "has no `jti`"
    } else if proof["iat"] != "seconds" {
        "has no `iat` in seconds"
    } else if proof["htm"] != request.head.method {
        "does not have the request's method as `htm`"
    } else if url.contains(['?', '#']) || Address::of(url).as_ref() != Some(&request.address) {
        "does not have the request's URL, less query and fragment, as `htu`"
    } else {
        return Kept;
    };
    Broken(breach(format!("the proof {defect}")).in_header("dpop"))
}

fn has_same_key(proof: &Value, source: &TokenRequest) -> RuleOutcome {
    let Some(first) = facts(&source.request) else { return NotTriggered };
    let message = "the proof has another key than the one that the token was issued for";
    require(proof["jwk"] == first["jwk"], || breach(message).in_header("dpop"))
}

fn has_nonce(proof: &Value, nonce: &Symbol) -> RuleOutcome {
    require(proof["nonce"] == nonce.name, || breach("the proof lacks the nonce that was asked for").in_header("dpop"))
}

/// The nonce that the last token request was put off for.
fn awaited_nonce(flow: &Flow) -> Option<&Symbol> {
    flow.token_requests.last().filter(|last| last.was_put_off())?.nonce.as_ref()
}
