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
            .says("The client can get an id by registering itself.")
            .by_step(),
        must("auth/registration-request-shape", SINCE_MARCH, DYNAMIC)
            .says("A registration is a POST of a JSON object, which for the code flow lists `redirect_uris`.")
            .judged(on!(registration, |registration, _| is_well_formed(registration))),
        should("auth/uses-issued-registration", SINCE_MARCH, DYNAMIC)
            .says("The client uses the id, secret and authentication method that its registration gave it.")
            .judged(on!(authorization, uses_issued_id))
            .judged(on!(token, uses_issued_credentials)),
        must("auth/has-client-id-first", SINCE_JULY, "basic/authorization/index#client-registration")
            .says("The client authorizes only with an id that was pre-registered, is a metadata URL or came from registering.")
            .judged(on!(authorization, has_real_id)),
        should("auth/registration-priority", SINCE_NOVEMBER, PAGE)
            .says("Pre-registered credentials come before a metadata URL, and that comes before registering.")
            .by_step(),
        should("auth/supports-preregistration", SINCE_NOVEMBER, "basic/authorization/client-registration#pre-registration")
            .says("The client can be given a fixed id and secret.")
            .by_step(),
        should(
            "auth/supports-metadata-documents",
            SINCE_NOVEMBER,
            "basic/authorization/client-registration#client-id-metadata-documents",
        )
        .says("The client can use the URL of a metadata document as its id.")
        .by_step(),
        should(
            "auth/metadata-document-needs-flag",
            SINCE_NOVEMBER,
            "basic/authorization/client-registration#advertising-cimd-support",
        )
        .says("A metadata URL is used as the id only if the server has `client_id_metadata_document_supported`.")
        .judged(on!(registration, |_, flow| kept_if(flow.provided.as_ref().is_some_and(|it| it.metadata_url.is_some()))))
        .judged(on!(authorization, |request, flow| {
            let (Some(_), Some(server)) = (metadata_url(request, flow), flow.server_at(&request.address)) else {
                return NotMet;
            };
            let message = "the id is a metadata URL, but the server does not say that it takes one";
            kept_unless(server["client_id_metadata_document_supported"] != true, || breach(message))
        })),
        must("auth/client-id-url-shape", SINCE_NOVEMBER, DOCUMENTS)
            .says("A metadata URL is https and has a path.")
            .judged(on!(authorization, |request, flow| {
                let Some(url) = metadata_url(request, flow) else { return NotMet };
                let fits = url.starts_with("https://") && Address::of(url).is_some_and(|url| !url.path.is_empty());
                kept_unless(!fits, || breach(format!("the id {url} is not an https URL with a path")))
            })),
        must("auth/client-id-url-is-plain", SINCE_NOVEMBER, DOCUMENTS)
            .says("A metadata URL has no fragment, user name, password or dot segment.")
            .judged(on!(authorization, |request, flow| {
                let Some(url) = metadata_url(request, flow) else { return NotMet };
                let has_user = url.split('/').nth(2).is_some_and(|authority| authority.contains('@'));
                let has_dots = url.split('/').any(|segment| segment == "." || segment == "..");
                let message = format!("the id {url} has a fragment, a user name or a dot segment");
                kept_unless(url.contains('#') || has_user || has_dots, || breach(message))
            })),
        must("auth/metadata-document-no-secret", SINCE_NOVEMBER, DOCUMENTS)
            .says("A client whose id is a metadata URL does not authenticate with a shared secret.")
            .judged(on!(token, |request, flow| {
                if !request.client_id().is_some_and(|id| is_metadata_url(&id, flow)) {
                    return NotMet;
                }
                kept_unless(request.secret().is_some(), || breach("the id is a metadata URL, and comes with a secret"))
            })),
        must("auth/application-type-sent", SINCE_JULY, TYPE).says("Each registration has an `application_type`.").judged(
            on!(registration, |registration, _| {
                if !registration.asked.is_object() {
                    return NotMet;
                }
                let is_missing = !registration.asked["application_type"].is_string();
                kept_unless(is_missing, || breach("the registration has no `application_type`"))
            }),
        ),
        should("auth/application-type-fits", SINCE_JULY, TYPE)
            .says("A client with a loopback redirect URI registers as `native`.")
            .judged(on!(registration, |registration, _| {
                let Some(kind) = registration.asked["application_type"].as_str() else { return NotMet };
                if !strings(&registration.asked["redirect_uris"]).into_iter().any(is_loopback) {
                    return NotMet;
                }
                kept_unless(kind != "native", || breach(format!("the client is on this machine, but registers as `{kind}`")))
            })),
        must("auth/survives-refused-registration", SINCE_JULY, TYPE)
            .says("A refused registration ends in a changed attempt or an orderly failure.")
            .by_step(),
        should("auth/reports-refused-registration", SINCE_JULY, TYPE)
            .says("The application is told why a registration was refused.")
            .judged(on!(ending, tells_why_refused)),
        must("auth/credentials-bound-to-issuer", SINCE_JULY, BINDING)
            .also(must("auth/state-kept-per-server", SINCE_JULY, LOCATION))
            .says("An id from one authorization server is never shown to another, unless it is a metadata URL.")
            .judged(on!(authorization, |it, flow| belongs_here(it.parameters.get("client_id"), &it.address, flow)))
            .judged(on!(token, |it, flow| belongs_here(it.client_id().as_deref(), &it.request.address, flow))),
        must("auth/registers-again-after-move", SINCE_JULY, BINDING)
            .says("A client that registered itself does so again when the resource metadata names a new authorization server.")
            .judged(on!(ending, |_, flow| has_followed_move(flow))),
        should("auth/preregistered-mismatch-is-error", SINCE_JULY, BINDING)
            .says("The application gets an error if its fixed credentials are for another issuer than the one named.")
            .judged(on!(ending, |ending, flow| {
                let Some(client) = flow.provided.as_ref().and_then(|auth| auth.client.as_ref()) else { return NotMet };
                let listed = flow.listed_issuers();
                let has_shown_them = flow.token_requests.iter().any(|it| it.client_id().as_ref() == Some(&client.id));
                if listed.is_empty() || listed.contains(&client.issuer.as_str()) || has_shown_them {
                    return NotMet;
                }
                kept_unless(!ending.has_failed, || breach("the client set its fixed credentials aside without a word"))
            })),
    ]
}

fn metadata_url<'a>(request: &'a Authorization, flow: &Flow) -> Option<&'a str> {
    request.parameters.get("client_id").filter(|id| is_metadata_url(id, flow))
}

fn is_well_formed(registration: &Registration) -> Outcome {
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
    kept_unless(lacks_uris, || breach("the registration lists no `redirect_uris`"))
}

fn uses_issued_id(request: &Authorization, flow: &Flow) -> Outcome {
    let (Some(id), Some(registration)) = (request.parameters.get("client_id"), flow.registration_at(&request.address))
    else {
        return NotMet;
    };
    let issued = &registration.answer["client_id"];
    kept_unless(flow.registration_of(id).is_none(), || {
        breach(format!("the client was given the id {issued}, but uses `{id}`"))
    })
}

fn uses_issued_credentials(request: &TokenRequest, flow: &Flow) -> Outcome {
    let Some(registration) = request.client_id().and_then(|id| flow.registration_of(&id)) else { return NotMet };
    let (Some(issued), [used]) = (registration.answer["token_endpoint_auth_method"].as_str(), &request.methods()[..])
    else {
        return NotMet;
    };
    if issued != *used && issued.starts_with("client_secret_") && issued != "client_secret_jwt" {
        return broken(format!("the client was registered for {issued}, but uses {used}"));
    }
    let Some(secret) = registration.answer["client_secret"].as_str().and_then(Symbol::parse) else { return NotMet };
    let is_other = request.secret().is_some_and(|used| used != secret.name);
    kept_unless(is_other, || breach("the client's secret is not the one that it was given"))
}

fn has_real_id(request: &Authorization, flow: &Flow) -> Outcome {
    let (Some(id), Some(provided)) = (request.parameters.get("client_id"), &flow.provided) else { return NotMet };
    let is_fixed = provided.client.as_ref().is_some_and(|client| client.id == id);
    let has_registered = flow.registrations.iter().any(|registration| registration.answer["client_id"].is_string());
    let is_made_up = !is_fixed && !has_registered && !is_metadata_url(id, flow);
    kept_unless(is_made_up, || breach(format!("nobody gave the client the id `{id}`")))
}

fn tells_why_refused(ending: &Ending, flow: &Flow) -> Outcome {
    let (Some(told), Some(registration)) = (&ending.error, flow.registrations.last()) else { return NotMet };
    let Some(code) = registration.answer["error"].as_str() else { return NotMet };
    let description = registration.answer["error_description"].as_str().unwrap_or(code);
    let message = format!("the application's error has neither `{code}` nor its description");
    kept_unless(!told.contains(code) && !told.contains(description), || breach(message))
}

fn belongs_here(client_id: Option<&str>, endpoint: &Address, flow: &Flow) -> Outcome {
    let (Some(id), Some(server)) = (client_id, flow.server_at(endpoint)) else { return NotMet };
    let fixed = flow.provided.as_ref().and_then(|auth| auth.client.as_ref()).filter(|client| client.id == id);
    let owner = match (fixed, flow.registration_of(id)) {
        (Some(client), _) => Some(client.issuer.as_str()),
        (None, Some(registration)) => {
            flow.server_at(&registration.request.address).and_then(|it| it["issuer"].as_str())
        }
        (None, None) => None,
    };
    let Some(owner) = owner else { return NotMet };
    if server["issuer"] != owner {
        return broken(format!("the id `{id}` is from another authorization server than the one that it was shown to"));
    }
    kept_if(flow.servers().any(|other| other["issuer"] != owner))
}

fn has_followed_move(flow: &Flow) -> Outcome {
    let issuer_at = |address| flow.server_at(address).and_then(|server| server["issuer"].as_str());
    let listed = flow.listed_issuers();
    let is_listed = |address| issuer_at(address).is_some_and(|issuer| listed.contains(&issuer));
    let has_moved =
        flow.tokens.first().is_some_and(|token| token.refusals > 0 && !is_listed(&token.from.request.address));
    if !has_moved || listed.is_empty() || flow.registrations.is_empty() {
        return NotMet;
    }
    if flow.registrations.iter().any(|registration| is_listed(&registration.request.address)) {
        return Kept;
    }
    // A client that went there with its old id breaks the rule about that.
    if flow.authorizations.iter().any(|authorization| is_listed(&authorization.address)) {
        return NotMet;
    }
    broken("the client read of a new authorization server, and did not register there")
}
