//! How the client comes by its id, and to whom it shows it.

use super::prelude::*;
use crate::protocol::oauth::{AUTHORIZATION_CODE, is_loopback};

const PAGE: &str = "basic/authorization/client-registration";
const DYNAMIC: &str = "basic/authorization/client-registration#dynamic-client-registration";
const DOCUMENTS: &str = "basic/authorization/client-registration#implementation-requirements";
const TYPE: &str = "basic/authorization/client-registration#application-type-and-redirect-uri-constraints";
const BINDING: &str = "basic/authorization/client-registration#authorization-server-binding";
const LOCATION: &str = "basic/authorization/authorization-server-discovery#authorization-server-location";

pub fn rules() -> Vec<Rule> {
    vec![
        should("auth/supports-dynamic-registration", Revisions(V2025_03_26, V2025_06_18), DYNAMIC)
            .says("The client can get a `client_id` by dynamic client registration.")
            .check(ByStep)
            .last_resort(),
        must("auth/registration-request-shape", SINCE_2025_03_26, oauth::CLIENT_METADATA)
            .says(
                "A dynamic registration is a POST of a JSON object, with `redirect_uris` if the client uses \
                 authorization codes.",
            )
            .check(on_registration(|registration, _| is_well_formed(registration))),
        interoperability(
            "auth/uses-issued-registration",
            SINCE_2025_03_26,
            DYNAMIC,
            "The authorization server refuses the client with `invalid_client`.",
        )
        .says(
            "The client uses the `client_id`, `client_secret` and `token_endpoint_auth_method` that its \
                 registration returned.",
        )
        .check(on_authorization(uses_issued_id))
        .check(on_token_request(uses_issued_credentials)),
        must("auth/has-client-id-first", SINCE_2026_07_28, "basic/authorization/index#client-registration")
            .says(
                "The `client_id` in the authorization URL was pre-registered, is the URL of a Client ID Metadata \
                 Document, or came from dynamic registration.",
            )
            .check(on_authorization(has_real_id)),
        should("auth/registration-priority", SINCE_2025_11_25, PAGE)
            .says(
                "The client prefers pre-registered credentials to a Client ID Metadata Document, and that to \
                 dynamic registration.",
            )
            .check(ByStep)
            .last_resort(),
        should(
            "auth/supports-preregistration",
            SINCE_2025_11_25,
            "basic/authorization/client-registration#pre-registration",
        )
        .says(
            "The client logs in with the pre-registered `client_id` and `client_secret` that the application \
                 gives it.",
        )
        .check(ByStep)
        .last_resort(),
        should(
            "auth/supports-metadata-documents",
            SINCE_2025_11_25,
            "basic/authorization/client-registration#client-id-metadata-documents",
        )
        .says(
            "The client uses the URL of its Client ID Metadata Document as `client_id` if the authorization \
                 server supports that.",
        )
        .check(ByStep)
        .last_resort(),
        should(
            "auth/metadata-document-needs-flag",
            SINCE_2025_11_25,
            "basic/authorization/client-registration#advertising-cimd-support",
        )
        .says(
            "The client uses a URL as `client_id` only if the authorization server's metadata has \
                 `client_id_metadata_document_supported: true`.",
        )
        .check(on_registration(|_, flow| kept_if(flow.provided.as_ref().is_some_and(|it| it.metadata_url.is_some()))))
        .check(on_authorization(server_takes_metadata_url)),
        must("auth/client-id-url-shape", SINCE_2025_11_25, DOCUMENTS)
            .says("A `client_id` that is a URL uses https and has a path.")
            .check(on_authorization(|request, flow| {
                let Some(url) = metadata_url(request, flow) else { return NotTriggered };
                let fits = url.starts_with("https://") && Address::of(url).is_some_and(|url| !url.path.is_empty());
                require(fits, || breach(format!("the id {url} is not an https URL with a path")))
            })),
        must("auth/client-id-url-is-plain", SINCE_2025_11_25, DOCUMENTS)
            .says("A `client_id` that is a URL has no fragment, user name, password, or `.` or `..` segment.")
            .check(on_authorization(metadata_url_is_plain)),
        must("auth/metadata-document-no-secret", SINCE_2025_11_25, DOCUMENTS)
            .says("A client whose `client_id` is a URL sends no `client_secret`.")
            .check(on_token_request(metadata_url_has_no_secret)),
        must("auth/application-type-sent", SINCE_2026_07_28, TYPE)
            .says("Each dynamic registration has an `application_type`.")
            .check(on_registration(has_application_type)),
        should("auth/application-type-fits", SINCE_2026_07_28, TYPE)
            .says("A client with a redirect URI on localhost registers with `application_type: native`.")
            .check(on_registration(application_type_fits)),
        must("auth/survives-refused-registration", SINCE_2026_07_28, TYPE)
            .says(
                "When its dynamic registration is refused, the client tries a changed one or reports an error, \
                 and does not hang.",
            )
            .check(ByStep)
            .last_resort(),
        should("auth/reports-refused-registration", SINCE_2026_07_28, TYPE)
            .says(
                "When its dynamic registration is refused, the client gives the application the server's `error` \
                 or `error_description`.",
            )
            .check(on_ending(tells_why_refused)),
        must("auth/credentials-bound-to-issuer", SINCE_2026_07_28, BINDING)
            .also(must("auth/state-kept-per-server", SINCE_2026_07_28, LOCATION))
            .says(
                "The client sends a `client_id` only to the authorization server that issued it, unless it is the \
                 URL of a Client ID Metadata Document.",
            )
            .check(on_authorization(|it, flow| belongs_here(it.parameters.get("client_id"), &it.address, flow)))
            .check(on_token_request(|it, flow| belongs_here(it.client_id().as_deref(), &it.request.address, flow))),
        must("auth/registers-again-after-move", SINCE_2026_07_28, BINDING)
            .says(
                "When the resource metadata names a new authorization server, a client that registered \
                 dynamically registers and logs in there.",
            )
            .check(on_ending(|_, flow| has_followed_move(flow))),
        should("auth/preregistered-mismatch-is-error", SINCE_2026_07_28, BINDING)
            .says(
                "The client reports an error if its pre-registered credentials are for another authorization \
                 server than the resource metadata names.",
            )
            .check(on_ending(reports_other_issuer)),
    ]
}

fn server_takes_metadata_url(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let (Some(_), Some(server)) = (metadata_url(request, flow), flow.server_at(&request.address)) else {
        return NotTriggered;
    };
    let message = "the id is a metadata URL, but the server does not say that it takes one";
    require(server["client_id_metadata_document_supported"] == true, || breach(message))
}

fn metadata_url_is_plain(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let Some(url) = metadata_url(request, flow) else { return NotTriggered };
    let has_user = url.split('/').nth(2).is_some_and(|authority| authority.contains('@'));
    let has_dots = url.split('/').any(|segment| segment == "." || segment == "..");
    let message = format!("the id {url} has a fragment, a user name or a dot segment");
    require(!url.contains('#') && !has_user && !has_dots, || breach(message))
}

fn metadata_url_has_no_secret(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    if !request.client_id().is_some_and(|id| is_metadata_url(&id, flow)) {
        return NotTriggered;
    }
    require(request.secret().is_none(), || breach("the id is a metadata URL, and comes with a secret"))
}

fn has_application_type(registration: &Registration, _: &Flow) -> RuleOutcome {
    if !registration.asked.is_object() {
        return NotTriggered;
    }
    let is_missing = !registration.asked["application_type"].is_string();
    require(!is_missing, || breach("the registration has no `application_type`"))
}

fn application_type_fits(registration: &Registration, _: &Flow) -> RuleOutcome {
    let Some(kind) = registration.asked["application_type"].as_str() else { return NotTriggered };
    if !strings(&registration.asked["redirect_uris"]).into_iter().any(is_loopback) {
        return NotTriggered;
    }
    require(kind == "native", || breach(format!("the client is on this machine, but registers as `{kind}`")))
}

fn reports_other_issuer(ending: &Ending, flow: &Flow) -> RuleOutcome {
    let Some(client) = flow.provided.as_ref().and_then(|auth| auth.client.as_ref()) else { return NotTriggered };
    let listed = flow.listed_issuers();
    let has_shown_them = flow.token_requests.iter().any(|it| it.client_id().as_ref() == Some(&client.id));
    if listed.is_empty() || listed.contains(&client.issuer.as_str()) || has_shown_them {
        return NotTriggered;
    }
    require(ending.has_failed, || breach("the client set its fixed credentials aside without a word"))
}

fn metadata_url<'a>(request: &'a Authorization, flow: &Flow) -> Option<&'a str> {
    request.parameters.get("client_id").filter(|id| is_metadata_url(id, flow))
}

fn is_well_formed(registration: &Registration) -> RuleOutcome {
    let head = &registration.request.head;
    if head.method != "POST" || !registration.asked.is_object() {
        return broken("the registration is not a POST of a JSON object");
    }
    if !head.header("content-type").is_some_and(|kind| kind.to_ascii_lowercase().starts_with("application/json")) {
        return Broken(breach("the registration is not sent as application/json").in_header("content-type"));
    }
    let grants = strings(&registration.asked["grant_types"]);
    let uses_code = grants.is_empty() || grants.contains(&AUTHORIZATION_CODE);
    let lacks_uris = uses_code && strings(&registration.asked["redirect_uris"]).is_empty();
    require(!lacks_uris, || breach("the registration lists no `redirect_uris`"))
}

fn uses_issued_id(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let (Some(id), Some(registration)) = (request.parameters.get("client_id"), flow.registration_at(&request.address))
    else {
        return NotTriggered;
    };
    // A log may lack the registration that the id came from, or have the id redacted.
    if flow.is_log && flow.registration_of(id).is_none() {
        return NotTriggered;
    }
    let issued = &registration.answer["client_id"];
    require(flow.registration_of(id).is_some(), || {
        breach(format!("the client was given the id {issued}, but uses `{id}`"))
    })
}

fn uses_issued_credentials(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(registration) = request.client_id().and_then(|id| flow.registration_of(&id)) else { return NotTriggered };
    let (Some(issued), [used]) = (registration.answer["token_endpoint_auth_method"].as_str(), &request.methods()[..])
    else {
        return NotTriggered;
    };
    if issued != *used && issued.starts_with("client_secret_") && issued != "client_secret_jwt" {
        return broken(format!("the client was registered for {issued}, but uses {used}"));
    }
    let Some(secret) = registration.answer["client_secret"].as_str().and_then(Symbol::parse) else {
        return NotTriggered;
    };
    let is_other = request.secret().is_some_and(|used| used != secret.name);
    require(!is_other, || breach("the client's secret is not the one that it was given"))
}

fn has_real_id(request: &Authorization, flow: &Flow) -> RuleOutcome {
    let (Some(id), Some(provided)) = (request.parameters.get("client_id"), &flow.provided) else { return NotTriggered };
    let is_fixed = provided.client.as_ref().is_some_and(|client| client.id == id);
    let has_registered = flow.registrations.iter().any(|registration| registration.answer["client_id"].is_string());
    let is_made_up = !is_fixed && !has_registered && !is_metadata_url(id, flow);
    require(!is_made_up, || breach(format!("nobody gave the client the id `{id}`")))
}

fn tells_why_refused(ending: &Ending, flow: &Flow) -> RuleOutcome {
    let (Some(told), Some(registration)) = (&ending.error, flow.registrations.last()) else { return NotTriggered };
    let Some(code) = registration.answer["error"].as_str() else { return NotTriggered };
    let description = registration.answer["error_description"].as_str().unwrap_or(code);
    let message = format!("the application's error has neither `{code}` nor its description");
    require(told.contains(code) || told.contains(description), || breach(message))
}

fn belongs_here(client_id: Option<&str>, endpoint: &Address, flow: &Flow) -> RuleOutcome {
    let (Some(id), Some(server)) = (client_id, flow.server_at(endpoint)) else { return NotTriggered };
    let fixed = flow.provided.as_ref().and_then(|auth| auth.client.as_ref()).filter(|client| client.id == id);
    let owner = match (fixed, flow.registration_of(id)) {
        (Some(client), _) => Some(client.issuer.as_str()),
        (None, Some(registration)) => {
            flow.server_at(&registration.request.address).and_then(|it| it["issuer"].as_str())
        }
        (None, None) => None,
    };
    let Some(owner) = owner else { return NotTriggered };
    if server["issuer"] != owner {
        return broken(format!("the id `{id}` is from another authorization server than the one that it was shown to"));
    }
    kept_if(flow.servers().any(|other| other["issuer"] != owner))
}

fn has_followed_move(flow: &Flow) -> RuleOutcome {
    let issuer_at = |address| flow.server_at(address).and_then(|server| server["issuer"].as_str());
    let listed = flow.listed_issuers();
    let is_listed = |address| issuer_at(address).is_some_and(|issuer| listed.contains(&issuer));
    let has_moved =
        flow.tokens.first().is_some_and(|token| token.refusals > 0 && !is_listed(&token.from.request.address));
    if !has_moved || listed.is_empty() || flow.registrations.is_empty() {
        return NotTriggered;
    }
    if flow.registrations.iter().any(|registration| is_listed(&registration.request.address)) {
        return Kept;
    }
    // A client that went there with its old id breaks the rule about that.
    if flow.authorizations.iter().any(|authorization| is_listed(&authorization.address)) {
        return NotTriggered;
    }
    broken("the client read of a new authorization server, and did not register there")
}
