//! The authorization request: its shape, PKCE and the redirect URI.

use super::prelude::*;
use crate::protocol::oauth::is_loopback;

const CODE: &str = "basic/authorization/security-considerations#authorization-code-protection";
const REDIRECTION: &str = "basic/authorization/security-considerations#open-redirection";
const COMMUNICATION: &str = "basic/authorization/security-considerations#communication-security";
const URL_VALIDATION: &str = "https://modelcontextprotocol.io/docs/2026-07-28/tutorials/security/security_best_practices#oauth-authorization-url-validation";

const URL: &str = "the authorization URL";

/// The parameters that OAuth 2.1 defines.
const DEFINED: [&str; 12] = [
    "client_id",
    "client_secret",
    "code",
    "code_challenge",
    "code_challenge_method",
    "code_verifier",
    "grant_type",
    "redirect_uri",
    "refresh_token",
    "response_type",
    "scope",
    "state",
];

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/authorization-request-shape", SINCE_MARCH, FLOW)
            .says("The authorization URL has `response_type=code` and a `client_id`.")
            .judged(on!(authorization, |request, flow| match request.parameters.get("response_type") {
                Some("code") => has(&request.parameters, "client_id", URL),
                // The rule about the endpoint's own query says what went wrong.
                None if !own_query(request, flow).0.is_empty() => NotMet,
                _ => broken("the authorization URL lacks `response_type=code`"),
            })),
        must("auth/keeps-endpoint-query", SINCE_MARCH, FLOW)
            .says("A query that the authorization endpoint came with is still there once the parameters are added.")
            .judged(on!(authorization, keeps_query)),
        must("auth/no-repeated-parameters", SINCE_MARCH, FLOW)
            .says("No parameter that OAuth 2.1 defines occurs twice in a request.")
            .judged(on!(authorization, |request, _| has_each_once(&request.parameters)))
            .judged(on!(token, |request, _| has_each_once(&request.form))),
        must("auth/pkce-challenge-sent", SINCE_MARCH, CODE)
            .says("Each authorization URL has a `code_challenge`.")
            .judged(on!(authorization, |request, _| has(&request.parameters, "code_challenge", URL))),
        must("auth/pkce-s256", SINCE_MARCH, CODE).says("The challenge's method is S256.").judged(on!(
            authorization,
            |request, _| {
                if !request.parameters.has("code_challenge") {
                    return NotMet;
                }
                let method = request.parameters.get("code_challenge_method").unwrap_or("plain");
                kept_unless(method != "S256", || breach(format!("the challenge's method is `{method}`")))
            }
        )),
        must("auth/pkce-verifier-matches", SINCE_MARCH, CODE)
            .says("A code is redeemed with the verifier from which its challenge was made.")
            .judged(on!(token, verifier_matches)),
        must("auth/pkce-verifier-format", SINCE_MARCH, CODE)
            .says("A verifier has 43 to 128 characters, all of them unreserved in URIs.")
            .judged(on!(token, |request, _| {
                let Some(verifier) = symbol_in(&request.form, "code_verifier") else { return NotMet };
                let Some(length) = verifier.facts["length"].as_u64() else { return NotMet };
                if !(43..=128).contains(&length) {
                    return broken(format!("the verifier has {length} characters"));
                }
                kept_unless(verifier.facts["reserved"] == true, || breach("the verifier has a reserved character"))
            })),
        must("auth/pkce-is-fresh", SINCE_MARCH, CODE).says("No two authorizations share a challenge.").judged(on!(
            authorization,
            |request, flow| {
                let Some(challenge) = symbol_in(&request.parameters, "code_challenge") else { return NotMet };
                // A real server's pages pass the parameters on, and a person may load one again.
                let mut finished = flow.authorizations.iter().filter(|it| !it.callback.0.is_empty()).peekable();
                if finished.peek().is_none() {
                    return NotMet;
                }
                let is_old =
                    finished.any(|it| symbol_in(&it.parameters, "code_challenge").as_ref() == Some(&challenge));
                kept_unless(is_old, || breach("an earlier authorization had the same challenge"))
            }
        )),
        must("auth/refuses-without-pkce", SINCE_NOVEMBER, CODE)
            .says("Metadata without `code_challenge_methods_supported` leads to no authorization.")
            .judged(on!(server_lookup, |lookup, _| kept_if(lacks_pkce(&lookup.document))))
            .judged(on!(authorization, |request, flow| match flow.server_at(&request.address) {
                Some(server) if lacks_pkce(server) => {
                    broken("the client authorized, although the metadata has no `code_challenge_methods_supported`")
                }
                _ => NotMet,
            })),
        should("auth/refuses-without-s256", SINCE_NOVEMBER, CODE)
            .says("Metadata that lists challenge methods, but not S256, leads to no authorization.")
            .judged(on!(server_lookup, |lookup, _| kept_if(lacks_s256(&lookup.document))))
            .judged(on!(authorization, |request, flow| match flow.server_at(&request.address) {
                Some(server) if lacks_s256(server) =>
                    broken("the client authorized, although the metadata does not list S256"),
                _ => NotMet,
            })),
        must("auth/redirect-uri-local-or-https", SINCE_MARCH, COMMUNICATION)
            .says("A redirect URI is https, or on this machine.")
            .judged(on!(authorization, |request, _| {
                let Some(uri) = request.parameters.get("redirect_uri").filter(|uri| uri.contains(':')) else {
                    return NotMet;
                };
                let is_safe = is_loopback(uri) || uri.to_ascii_lowercase().starts_with("https://");
                kept_unless(!is_safe, || breach(format!("the redirect URI {uri} is neither https nor on this machine")))
            })),
        must("auth/redirect-uri-shape", SINCE_MARCH, REDIRECTION)
            .says("A redirect URI is absolute and has no fragment.")
            .judged(on!(authorization, |request, _| {
                let Some(uri) = request.parameters.get("redirect_uri") else { return NotMet };
                let is_malformed = uri.contains('#') || !is_absolute(uri);
                kept_unless(is_malformed, || breach("the redirect URI is relative or has a fragment"))
            })),
        must("auth/redirect-uri-registered", SINCE_MARCH, REDIRECTION)
            .says("The redirect URI is one that was registered, though a loopback port may differ.")
            .judged(on!(authorization, |request, flow| {
                let registered = registered_uris(request, flow);
                let Some(uri) = request.parameters.get("redirect_uri").filter(|_| !registered.is_empty()) else {
                    return NotMet;
                };
                let is_known =
                    registered.into_iter().any(|known| without_loopback_port(known) == without_loopback_port(uri));
                kept_unless(!is_known, || {
                    breach(format!("the redirect URI {} was not registered", without_loopback_port(uri)))
                })
            })),
        must("auth/redirect-uri-named-if-several", SINCE_MARCH, REDIRECTION)
            .says("A client with several registered redirect URIs says which one it means.")
            .judged(on!(authorization, |request, flow| {
                if registered_uris(request, flow).len() < 2 {
                    return NotMet;
                }
                has(&request.parameters, "redirect_uri", URL)
            })),
        should("auth/authorization-url-scheme", SINCE_JUNE, URL_VALIDATION)
            .says("Only an https URL, or an http one on this machine, is handed to the browser.")
            .judged(on!(server_lookup, |lookup, flow| {
                let endpoint = lookup.document["authorization_endpoint"].as_str();
                kept_if(flow.has_commands && endpoint.is_some_and(|url| !is_safe_to_open(url)))
            }))
            .judged(on!(authorization, |request, _| match &request.url {
                Some(url) if !is_safe_to_open(url) => {
                    broken(format!("the client had {} opened", url.split('?').next().unwrap_or_default()))
                }
                _ => NotMet,
            })),
    ]
}

pub fn is_absolute(uri: &str) -> bool {
    fluent_uri::Uri::parse(uri.split(['?', '#']).next().unwrap_or_default()).is_ok()
}

fn is_safe_to_open(url: &str) -> bool {
    url.starts_with("https://") || is_loopback(url)
}

/// The parameters that the authorization endpoint's URL has in the metadata.
fn own_query(request: &Authorization, flow: &Flow) -> Form {
    let endpoint = flow.server_at(&request.address).and_then(|server| server["authorization_endpoint"].as_str());
    Form::of_url(endpoint.unwrap_or_default())
}

fn keeps_query(request: &Authorization, flow: &Flow) -> Outcome {
    let own = own_query(request, flow);
    if own.0.is_empty() {
        return NotMet;
    }
    if !request.parameters.has("response_type") {
        return broken("`response_type` is lost, as it is when a second `?` joins it to the endpoint's own query");
    }
    match own.0.iter().find(|parameter| !request.parameters.0.contains(parameter)) {
        Some((name, _)) => broken(format!("the endpoint's own parameter `{name}` is lost or changed")),
        None => Kept,
    }
}

fn has_each_once(form: &Form) -> Outcome {
    match DEFINED.into_iter().find(|name| form.0.iter().filter(|(own, _)| own == name).count() > 1) {
        Some(name) => broken(format!("`{name}` occurs more than once")),
        None => Kept,
    }
}

fn verifier_matches(request: &TokenRequest, flow: &Flow) -> Outcome {
    let Some(authorization) = flow.authorization_for(request) else { return NotMet };
    let Some(challenge) = symbol_in(&authorization.parameters, "code_challenge") else { return NotMet };
    let Some(verifier) = symbol_in(&request.form, "code_verifier") else {
        return has(&request.form, "code_verifier", "the token request");
    };
    let fits = match authorization.parameters.get("code_challenge_method") {
        Some("S256") => verifier.facts["s256"] == challenge.name,
        _ => verifier.name == challenge.name,
    };
    kept_unless(!fits, || breach("the verifier does not fit the challenge that this code was issued for"))
}

fn lacks_pkce(server: &Value) -> bool {
    server["authorization_endpoint"].is_string() && server["code_challenge_methods_supported"].is_null()
}

fn lacks_s256(server: &Value) -> bool {
    let methods = &server["code_challenge_methods_supported"];
    methods.is_array() && !strings(methods).contains(&"S256")
}

fn registered_uris<'a>(request: &Authorization, flow: &'a Flow) -> Vec<&'a str> {
    let registration = request.parameters.get("client_id").and_then(|id| flow.registration_of(id));
    registration.map(|registration| strings(&registration.asked["redirect_uris"])).unwrap_or_default()
}

fn without_loopback_port(uri: &str) -> String {
    let port = Address::of(uri).and_then(|address| address.host.rsplit_once(':')?.1.parse::<u16>().ok());
    match port {
        Some(port) if is_loopback(uri) => uri.replacen(&format!(":{port}"), "", 1),
        _ => uri.to_owned(),
    }
}
