//! DPoP: tokens that are bound to a key.

use super::{flow::AccessToken, prelude::*};
use crate::protocol::oauth::{REFRESH_TOKEN, jwt::ES256};

const DPOP: &str = "https://github.com/modelcontextprotocol/ext-auth/blob/00b6ea4cffec9b50306f8205940c482fe124b239/specification/experimental/dpop.mdx";

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth-ext/dpop-proof-on-token-request", SINCE_NOVEMBER, DPOP)
            .says("With DPoP turned on, each token request has a proof.")
            .judged(on!(token, |request, flow| {
                let is_on = flow.provided.as_ref().is_some_and(|auth| auth.dpop);
                if !is_on && flow.source_of_refresh(request).is_none_or(|source| source.request.proof().is_none()) {
                    return kept_if(request.request.proof().is_some());
                }
                has_proof(&request.request)
            })),
        must("auth-ext/dpop-scheme", SINCE_NOVEMBER, DPOP)
            .says("A token of type DPoP is presented under the DPoP scheme.")
            .judged(on!(call, |call, flow| {
                if bound_token(call, flow).is_none() {
                    return NotMet;
                }
                let is_other = call.authorization().is_some_and(|(scheme, _)| scheme != "dpop");
                kept_unless(is_other, || breach("a DPoP token is sent under another scheme").in_header("authorization"))
            })),
        must("auth-ext/dpop-proof-on-every-request", SINCE_NOVEMBER, DPOP)
            .says("Each request with a DPoP token has a proof.")
            .judged(on!(call, |call, flow| bound_token(call, flow).map_or(NotMet, |_| has_proof(call)))),
        must("auth-ext/dpop-proof-shape", SINCE_NOVEMBER, DPOP)
            .says("A proof is one signed `dpop+jwt` with its public key, a `jti`, an `iat`, and the request's method and URL.")
            .judged(on!(request, |request, _| request.proof().map_or(NotMet, |proof| is_well_formed(&proof.facts, request)))),
        must("auth-ext/dpop-proof-is-fresh", SINCE_NOVEMBER, DPOP).says("No two requests share a proof's `jti`.").judged(on!(
            request,
            |request, flow| {
                let Some(proof) = request.proof().filter(|_| !flow.proof_ids.is_empty()) else { return NotMet };
                let is_old = flow.proof_ids.iter().any(|id| proof.facts["jti"] == *id);
                kept_unless(is_old, || breach("an earlier proof had the same `jti`").in_header("dpop"))
            }
        )),
        must("auth-ext/dpop-proof-binds-token", SINCE_NOVEMBER, DPOP)
            .says("A proof for the MCP server has the token's hash as `ath`, and the key to which the token is bound.")
            .judged(on!(call, |call, flow| {
                let (Some(token), Some(proof)) = (bound_token(call, flow), facts(call)) else { return NotMet };
                if proof["ath"] != token.symbol.name {
                    return Broken(breach("the proof's `ath` is missing, or is not the token's hash").in_header("dpop"));
                }
                has_same_key(&proof, &token.from)
            })),
        must("auth-ext/dpop-refresh-same-key", SINCE_NOVEMBER, DPOP)
            .says("A public client refreshes with the key under which it got the refresh token.")
            .judged(on!(token, |request, flow| match (facts(&request.request), flow.source_of_refresh(request)) {
                (Some(proof), Some(source)) if request.grant() == REFRESH_TOKEN && request.methods().is_empty() => {
                    has_same_key(&proof, source)
                }
                _ => NotMet,
            })),
        must("auth-ext/dpop-asymmetric", SINCE_NOVEMBER, DPOP)
            .says("A proof is signed with an asymmetric algorithm, never with a MAC or `none`.")
            .judged(on!(request, |request, _| {
                let Some(proof) = facts(request) else { return NotMet };
                let algorithm = proof["alg"].as_str().unwrap_or("none");
                let is_weak = algorithm.eq_ignore_ascii_case("none") || algorithm.starts_with("HS");
                kept_unless(is_weak, || breach(format!("the proof's algorithm is {algorithm}")).in_header("dpop"))
            })),
        should("auth-ext/dpop-modern-algorithm", SINCE_NOVEMBER, DPOP)
            .says("The client signs with a current algorithm such as ES256, where the server lists one.")
            .judged(on!(token, |request, flow| {
                let (Some(proof), Some(server)) = (facts(&request.request), flow.server_at(&request.request.address)) else {
                    return NotMet;
                };
                let algorithm = proof["alg"].as_str().unwrap_or_default();
                if !strings(&server["dpop_signing_alg_values_supported"]).contains(&ES256) {
                    return NotMet;
                }
                let message = format!("the proof's algorithm is {algorithm}, although the server takes ES256");
                kept_unless(algorithm.starts_with("RS"), || breach(message).in_header("dpop"))
            })),
        must("auth-ext/dpop-token-nonce", SINCE_NOVEMBER, DPOP)
            .says("After `use_dpop_nonce` from the token endpoint, the request is repeated with that nonce in its proof.")
            .judged(on!(token, |request, flow| match (awaited_nonce(flow), facts(&request.request)) {
                (Some(nonce), Some(proof)) => has_nonce(&proof, nonce),
                _ => NotMet,
            }))
            .judged(on!(ending, |_, flow| match awaited_nonce(flow) {
                Some(_) => broken("the client did not get past the token endpoint's demand for a nonce"),
                None => NotMet,
            })),
        must("auth-ext/dpop-server-nonce", SINCE_NOVEMBER, DPOP)
            .says("After `use_dpop_nonce` from the MCP server, the request is repeated with that nonce in its proof.")
            .judged(on!(call, |call, flow| match (&flow.resource_nonce, facts(call)) {
                (Some(nonce), Some(proof)) => kept_if(proof["nonce"] == nonce.name),
                _ => NotMet,
            }))
            .judged(on!(ending, |ending, flow| {
                let (Some(nonce), Some(proof)) = (&flow.resource_nonce, flow.last_call.as_ref().and_then(facts)) else {
                    return NotMet;
                };
                if ending.has_failed { has_nonce(&proof, nonce) } else { NotMet }
            })),
        should("auth-ext/dpop-binds-code", SINCE_NOVEMBER, DPOP)
            .says("The authorization URL ties the code to the key with `dpop_jkt`.")
            .judged(on!(token, |request, flow| {
                let (Some(proof), Some(authorization)) = (facts(&request.request), flow.authorization_for(request)) else {
                    return NotMet;
                };
                let Some(key) = symbol_in(&authorization.parameters, "dpop_jkt") else {
                    return has(&authorization.parameters, "dpop_jkt", "the authorization URL");
                };
                let is_other = proof["jwk"].is_string() && proof["jwk"] != key.name;
                kept_unless(is_other, || breach("`dpop_jkt` is not the thumbprint of the proof's key"))
            })),
    ]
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

fn has_proof(request: &Request) -> Outcome {
    kept_unless(request.head.header("dpop").is_none(), || breach("the request has no DPoP proof").in_header("dpop"))
}

fn is_well_formed(proof: &Value, request: &Request) -> Outcome {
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

fn has_same_key(proof: &Value, source: &TokenRequest) -> Outcome {
    let Some(first) = facts(&source.request) else { return NotMet };
    let message = "the proof has another key than the one that the token was issued for";
    kept_unless(proof["jwk"] != first["jwk"], || breach(message).in_header("dpop"))
}

fn has_nonce(proof: &Value, nonce: &Symbol) -> Outcome {
    kept_unless(proof["nonce"] != nonce.name, || {
        breach("the proof lacks the nonce that was asked for").in_header("dpop")
    })
}

/// The nonce that the last token request was put off for.
fn awaited_nonce(flow: &Flow) -> Option<&Symbol> {
    flow.token_requests.last().filter(|last| last.was_put_off())?.nonce.as_ref()
}
