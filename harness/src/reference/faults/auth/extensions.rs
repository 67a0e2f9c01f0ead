//! Faults in the extensions of authorization.

use super::prelude::*;
use crate::{
    protocol::oauth::jwt::{Jwt, Key},
    reference::edit::Memory,
};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "password-grant",
            "auth-ext/credentials-grant",
            "auth-ext/client-secret",
            in_form!(|form| form.set("grant_type", "password")),
        ),
        fault(
            "anonymous-credentials",
            "auth-ext/credentials-authenticates",
            "auth-ext/client-secret",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    request.remove("authorization");
                }
            }),
        )
        .also_breaks("anonymous-grant", "auth-ext/grant-authenticates", "auth-ext/enterprise"),
        fault(
            "made-up-credentials",
            "auth-ext/credentials-authenticates",
            "auth-ext/client-secret",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    // `nobody:nothing`
                    request.set("authorization", "Basic bm9ib2R5Om5vdGhpbmc=");
                }
            }),
        ),
        fault(
            "registers-with-credentials",
            "auth-ext/credentials-no-registration",
            "auth-ext/client-secret",
            Lapses(RegistersBeforeGrant),
        ),
        fault(
            "assertion-without-type",
            "auth-ext/assertion-parameters",
            "auth-ext/client-assertion",
            in_form!(|form| form.remove("client_assertion_type")),
        ),
        fault(
            "assertion-for-anyone",
            "auth-ext/assertion-claims",
            "auth-ext/client-assertion",
            Requests(|request, memory| {
                edit_assertion(request, memory, |_, claims| claims["aud"] = "https://api.example".into())
            }),
        ),
        fault(
            "assertion-with-other-key",
            "auth-ext/assertion-signed",
            "auth-ext/client-assertion",
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["auth"]["client"]["privateKey"] = Key::named("other").to_pem().into();
                }
            }),
        ),
        fault(
            "unlisted-algorithm",
            "auth-ext/assertion-algorithm-is-listed",
            "auth-ext/client-assertion",
            Requests(|request, memory| edit_assertion(request, memory, |header, _| header["alg"] = "ES256K".into())),
        ),
        fault(
            "one-token-only",
            "auth-ext/credentials-token-renewed",
            "auth-ext/client-token-expires",
            Lapses(GetsOneTokenOnly),
        ),
        fault(
            "undeclared-credentials",
            "auth-ext/credentials-declared",
            "auth-ext/client-secret",
            Sends(|out, _| declare(out, "extensions", None)),
        )
        .also_breaks("undeclared-enterprise", "auth-ext/enterprise-declared", "auth-ext/enterprise"),
        fault(
            "exchange-without-type",
            "auth-ext/exchange-shape",
            "auth-ext/enterprise",
            in_form!(|form| form.remove("subject_token_type")),
        ),
        fault(
            "exchange-for-anyone",
            "auth-ext/exchange-audience",
            "auth-ext/enterprise",
            in_form!(|form| {
                if form.has("subject_token") {
                    form.set("audience", "https://api.example");
                }
            }),
        ),
        fault(
            "exchange-for-other-resource",
            "auth-ext/exchange-resource",
            "auth-ext/enterprise",
            in_form!(|form| {
                if form.has("subject_token") {
                    form.set("resource", "https://api.example");
                }
            }),
        ),
        fault(
            "anonymous-exchange",
            "auth-ext/exchange-authenticates",
            "auth-ext/enterprise",
            in_form!(|form| form.remove("client_secret")),
        ),
        fault(
            "presents-other-grant",
            "auth-ext/grant-is-presented",
            "auth-ext/enterprise",
            in_form!(|form| {
                if form.has("assertion") {
                    form.set("assertion", "something-else");
                }
            }),
        )
        .also_breaks("workload-with-other-jwt", "auth-ext/workload-grant", "auth-ext/workload"),
        fault(
            "forwards-identity-token",
            "auth-ext/identity-token-stays-with-provider",
            "auth-ext/enterprise",
            Requests(|request, memory| {
                let token = memory.setup["auth"]["identityProvider"]["idToken"].as_str().unwrap_or_default();
                edit_form(request, |form| form.add("id_token_hint", token));
            }),
        ),
        fault(
            "enterprise-with-browser",
            "auth-ext/enterprise-no-browser",
            "auth-ext/enterprise",
            Lapses(OpensBrowserBeforeGrant),
        ),
        fault(
            "hangs-on-refused-exchange",
            "auth-ext/refused-exchange-is-failure",
            "auth-ext/enterprise-refused",
            Lapses(HangsOnRefusedExchange),
        ),
        fault(
            "repeats-refused-jwt",
            "auth-ext/workload-refusal-is-final",
            "auth-ext/workload-refused",
            Lapses(RepeatsRefusedGrant),
        ),
        fault(
            "token-request-without-proof",
            "auth-ext/dpop-proof-on-token-request",
            "auth-ext/dpop",
            Requests(|request, _| request.remove("dpop")),
        ),
        fault(
            "dpop-as-bearer",
            "auth-ext/dpop-scheme",
            "auth-ext/dpop",
            Requests(|request, _| {
                let header = request.header("authorization").unwrap_or_default().replace("DPoP", "Bearer");
                request.replace("authorization", &header);
            }),
        ),
        fault(
            "call-without-proof",
            "auth-ext/dpop-proof-on-every-request",
            "auth-ext/dpop",
            Requests(|request, _| {
                if request.url.ends_with("/mcp") {
                    request.remove("dpop");
                }
            }),
        ),
        fault(
            "proof-for-other-method",
            "auth-ext/dpop-proof-shape",
            "auth-ext/dpop",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    edit_proof(request, |_, claims| claims["htm"] = "GET".into());
                }
            }),
        ),
        fault(
            "fixed-proof-id",
            "auth-ext/dpop-proof-is-fresh",
            "auth-ext/dpop",
            Requests(|request, _| edit_proof(request, |_, claims| claims["jti"] = "always-the-same".into())),
        ),
        fault(
            "proof-without-hash",
            "auth-ext/dpop-proof-binds-token",
            "auth-ext/dpop",
            Requests(|request, _| {
                if request.message["method"] == CALL {
                    edit_proof(request, |_, claims| claims["ath"] = Value::Null);
                }
            }),
        ),
        fault(
            "refreshes-with-new-key",
            "auth-ext/dpop-refresh-same-key",
            "auth-ext/dpop-refresh",
            Requests(use_new_key_from_refresh),
        ),
        fault(
            "proof-with-mac",
            "auth-ext/dpop-asymmetric",
            "auth-ext/dpop",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    edit_proof(request, |header, _| header["alg"] = "HS256".into());
                }
            }),
        ),
        fault(
            "proof-with-rsa",
            "auth-ext/dpop-modern-algorithm",
            "auth-ext/dpop",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    edit_proof(request, |header, _| header["alg"] = "RS256".into());
                }
            }),
        ),
        fault(
            "ignores-issuer-nonce",
            "auth-ext/dpop-token-nonce",
            "auth-ext/dpop-nonce",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    edit_proof(request, |_, claims| claims["nonce"] = Value::Null);
                }
            }),
        ),
        fault(
            "ignores-resource-nonce",
            "auth-ext/dpop-server-nonce",
            "auth-ext/dpop-nonce",
            Requests(|request, _| {
                if request.url.ends_with("/mcp") {
                    edit_proof(request, |_, claims| claims["nonce"] = Value::Null);
                }
            }),
        ),
        fault("unbound-code", "auth-ext/dpop-binds-code", "auth-ext/dpop", in_url!(|form| form.remove("dpop_jkt"))),
    ]
}

/// `edit` is given the header and the claims.
fn signed_again(text: &str, key: &Key, edit: impl FnOnce(&mut Value, &mut Value)) -> String {
    let Some(mut jwt) = Jwt::parse(text) else { return text.to_owned() };
    edit(&mut jwt.header, &mut jwt.claims);
    key.sign(&jwt.header, &jwt.claims)
}

fn edit_assertion(request: &mut HttpRequest, memory: &Memory, edit: fn(&mut Value, &mut Value)) {
    let Some(key) = memory.setup["auth"]["client"]["privateKey"].as_str().and_then(Key::from_pem) else { return };
    edit_form(request, |form| change(form, "client_assertion", |assertion| signed_again(assertion, &key, edit)));
}

fn edit_proof(request: &mut HttpRequest, edit: fn(&mut Value, &mut Value)) {
    if let Some(proof) = request.header("dpop") {
        request.set("dpop", &signed_again(proof, &Key::named("reference"), edit));
    }
}

fn use_new_key_from_refresh(request: &mut HttpRequest, memory: &mut Memory) {
    if body(request).contains("grant_type=refresh_token") {
        memory.notes["refreshed"] = true.into();
    }
    if memory.notes["refreshed"] == true
        && let Some(proof) = request.header("dpop")
    {
        let key = Key::named("new");
        request.set("dpop", &signed_again(proof, &key, |header, _| header["jwk"] = key.public_jwk()));
    }
}
