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
        must("auth/authorization-request-shape", SINCE_2025_03_26, oauth::AUTHORIZATION_REQUEST)
            .says("The authorization URL has `response_type=code` and a `client_id`.")
            .check(on_authorization(asks_for_code)),
        must("auth/keeps-endpoint-query", SINCE_2025_03_26, oauth::AUTHORIZATION_ENDPOINT)
            .says(
                "The client keeps the query of the metadata's `authorization_endpoint` when it adds its own \
                 parameters.",
            )
            .check(on_authorization(keeps_query)),
        must("auth/no-repeated-parameters", SINCE_2025_03_26, oauth::AUTHORIZATION_ENDPOINT)
            .says("The client sends each OAuth parameter at most once in an authorization URL or a token request.")
            .check(on_authorization(|request, _| has_each_once(&request.parameters)))
            .check(on_token_request(|request, _| has_each_once(&request.form))),
        must("auth/pkce-challenge-sent", SINCE_2025_03_26, CODE)
            .says("Each authorization URL has a `code_challenge`.")
            .check(on_authorization(|request, _| has(&request.parameters, "code_challenge", URL))),
        must("auth/pkce-s256", SINCE_2025_03_26, CODE)
            .says("The authorization URL has `code_challenge_method=S256`.")
            .check(on_authorization(|request, _| {
                if !request.parameters.has("code_challenge") {
                    return NotTriggered;
                }
                let method = request.parameters.get("code_challenge_method").unwrap_or("plain");
                require(method == "S256", || breach(format!("`code_challenge_method` is `{method}`")))
            })),
        must("auth/pkce-verifier-matches", SINCE_2025_03_26, CODE)
            .says(
                "The token request has the `code_verifier` from which the authorization URL's `code_challenge` \
                 was made.",
            )
            .check(on_token_request(verifier_matches)),
        must("auth/pkce-verifier-format", SINCE_2025_03_26, CODE)
            .says("The `code_verifier` has 43 to 128 characters, each a letter, a digit or one of `-._~`.")
            .check(on_token_request(verifier_is_well_formed)),
        must("auth/pkce-is-fresh", SINCE_2025_03_26, CODE)
            .says("The client makes a new `code_challenge` for each authorization.")
            .check(on_authorization(challenge_is_new)),
        must("auth/refuses-without-pkce", SINCE_2025_11_25, CODE)
            .says(
                "The client stops the login if the authorization server's metadata has no \
                 `code_challenge_methods_supported`.",
            )
            .check(on_server_lookup(|lookup, _| kept_if(lacks_pkce(&lookup.document))))
            .check(on_authorization(server_offers_pkce)),
        interoperability(
            "auth/refuses-without-s256",
            SINCE_2025_11_25,
            CODE,
            "The server may ignore the `code_challenge`, and then anyone who intercepts the code can redeem \
                 it.",
        )
        .says(
            "The client stops the login if the authorization server's `code_challenge_methods_supported` \
                 lacks `S256`.",
        )
        .check(on_server_lookup(|lookup, _| kept_if(lacks_s256(&lookup.document))))
        .check(on_authorization(server_offers_s256)),
        must("auth/redirect-uri-local-or-https", SINCE_2025_03_26, COMMUNICATION)
            .says("The `redirect_uri` is an https URL, or an http URL on localhost.")
            .check(on_authorization(redirect_is_local_or_https)),
        must("auth/redirect-uri-shape", SINCE_2025_03_26, oauth::REDIRECT_URI)
            .says("The `redirect_uri` is an absolute URI with no fragment.")
            .check(on_authorization(|request, _| {
                let Some(uri) = request.parameters.get("redirect_uri") else { return NotTriggered };
                let is_malformed = uri.contains('#') || !is_absolute(uri);
                require(!is_malformed, || breach("the redirect URI is relative or has a fragment"))
            })),
        must("auth/redirect-uri-registered", SINCE_2025_03_26, REDIRECTION)
            .says(
                "The `redirect_uri` is one that the client registered. Only the port of a localhost URI may \
                 differ.",
            )
            .check(on_authorization(redirect_is_registered)),
        must("auth/redirect-uri-named-if-several", SINCE_2025_03_26, oauth::SEVERAL_REDIRECT_URIS)
            .says("A client that registered several redirect URIs puts `redirect_uri` into the authorization URL.")
            .check(on_authorization(names_redirect_if_several)),
        interoperability(
            "auth/authorization-url-scheme",
            SINCE_2025_06_18,
            URL_VALIDATION,
            "A malicious server can run code on the user's machine through a `javascript:` URL or another \
                 program's scheme.",
        )
        .says("The client opens an authorization URL only if it is https, or http on localhost.")
        .check(on_server_lookup(|lookup, flow| {
            let endpoint = lookup.document["authorization_endpoint"].as_str();
            kept_if(flow.shows_application && endpoint.is_some_and(|url| !is_safe_to_open(url)))
        }))
        .check(on_authorization(opens_only_web_urls)),
    ]
}

fn asks_for_code(request: &Authorization, flow: &Flow) -> RuleOutcome {
    match request.parameters.get("response_type") {
        Some("code") => has(&request.parameters, "client_id", URL),
        // The rule about the endpoint's own query says what went wrong.
        None if !own_query(request, flow).0.is_empty() => NotTriggered,
        _ => broken("the authorization URL lacks `response_type=code`"),
    }
}

fn verifier_is_well_formed(request: &TokenRequest, _: &Flow) -> RuleOutcome {
    let Some(verifier) = symbol_in(&request.form, "code_verifier") else { return NotTriggered };
    let Some(length) = verifier.facts["length"].as_u64() else { return NotTriggered };
    if !(43..=128).contains(&length) {
        return broken(format!("the verifier has {length} characters"));
    }
    require(verifier.facts["reserved"] != true, || breach("the verifier has a reserved character"))
}

fn challenge_is_new(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let Some(challenge) = symbol_in(&request.parameters, "code_challenge") else { return NotTriggered };
    // A real server's pages pass the parameters on, and a person may load one again.
    let mut finished = flow.authorizations.iter().filter(|it| !it.callback.0.is_empty()).peekable();
    if finished.peek().is_none() {
        return NotTriggered;
    }
    let is_old = finished.any(|it| symbol_in(&it.parameters, "code_challenge").as_ref() == Some(&challenge));
    require(!is_old, || breach("an earlier authorization had the same challenge"))
}

fn server_offers_pkce(request: &Authorization, flow: &Flow) -> RuleOutcome {
    match flow.server_at(&request.address) {
        Some(server) if lacks_pkce(server) => {
            broken("the client authorized, although the metadata has no `code_challenge_methods_supported`")
        }
        _ => NotTriggered,
    }
}

fn server_offers_s256(request: &Authorization, flow: &Flow) -> RuleOutcome {
    match flow.server_at(&request.address) {
        Some(server) if lacks_s256(server) => broken("the client authorized, although the metadata does not list S256"),
        _ => NotTriggered,
    }
}

fn redirect_is_local_or_https(request: &Authorization, _: &Flow) -> RuleOutcome {
    let Some(uri) = request.parameters.get("redirect_uri").filter(|uri| uri.contains(':')) else {
        return NotTriggered;
    };
    let is_safe = is_loopback(uri) || uri.to_ascii_lowercase().starts_with("https://");
    require(is_safe, || breach(format!("the redirect URI {uri} is neither https nor on this machine")))
}

fn redirect_is_registered(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let registered = registered_uris(request, flow);
    let Some(uri) = request.parameters.get("redirect_uri").filter(|_| !registered.is_empty()) else {
        return NotTriggered;
    };
    let is_known = registered.into_iter().any(|known| without_loopback_port(known) == without_loopback_port(uri));
    require(is_known, || breach(format!("the redirect URI {} was not registered", without_loopback_port(uri))))
}

fn names_redirect_if_several(request: &Authorization, flow: &Flow) -> RuleOutcome {
    if registered_uris(request, flow).len() < 2 {
        return NotTriggered;
    }
    has(&request.parameters, "redirect_uri", URL)
}

fn opens_only_web_urls(request: &Authorization, _: &Flow) -> RuleOutcome {
    match &request.url {
        Some(url) if !is_safe_to_open(url) => {
            broken(format!("the client sent the user to {}", url.split('?').next().unwrap_or_default()))
        }
        _ => NotTriggered,
    }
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

fn keeps_query(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let own = own_query(request, flow);
    if own.0.is_empty() {
        return NotTriggered;
    }
    if !request.parameters.has("response_type") {
        return broken(
            "the URL has no parameter `response_type`; the endpoint has a query already, so the client must add its own with `&`, not `?`",
        );
    }
    keeps_parameters(&own, &request.parameters)
}

/// Whether the query that was `sent` to an endpoint has the parameters of the endpoint's `own` URL.
pub(super) fn keeps_parameters(own: &Form, sent: &Form) -> RuleOutcome {
    match own.0.iter().find(|parameter| !sent.0.contains(parameter)) {
        Some((name, _)) => broken(format!("the endpoint's own parameter `{name}` is lost or changed")),
        None => kept_if(!own.0.is_empty()),
    }
}

fn has_each_once(form: &Form) -> RuleOutcome {
    match DEFINED.into_iter().find(|name| form.0.iter().filter(|(own, _)| own == name).count() > 1) {
        Some(name) => broken(format!("`{name}` occurs more than once")),
        None => Kept,
    }
}

fn verifier_matches(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(authorization) = flow.authorization_for(request) else { return NotTriggered };
    let Some(challenge) = symbol_in(&authorization.parameters, "code_challenge") else { return NotTriggered };
    let Some(verifier) = symbol_in(&request.form, "code_verifier") else {
        // One that a log has redacted shows nothing.
        return if request.form.has("code_verifier") {
            NotTriggered
        } else {
            has(&request.form, "code_verifier", "the token request")
        };
    };
    let fits = match authorization.parameters.get("code_challenge_method") {
        Some("S256") => verifier.facts["s256"] == challenge.name,
        _ => verifier.name == challenge.name,
    };
    require(fits, || breach("the verifier does not fit the challenge that this code was issued for"))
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
