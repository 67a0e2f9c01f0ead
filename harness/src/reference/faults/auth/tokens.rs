//! Faults in token requests, in the use of tokens and in refreshing them.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::prelude::*;
use crate::{protocol::oauth::form_decode, reference::edit::Memory};

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "garbles-refresh-token",
            "auth/refresh-request-shape",
            "auth/refresh",
            in_form!(|form| change(form, "refresh_token", |token| token.replace('-', " "))),
        ),
        fault(
            "token-request-as-text",
            "auth/token-request-shape",
            FLOW,
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    request.set("content-type", "text/plain");
                }
            }),
        ),
        fault(
            "nameless-public-client",
            "auth/public-client-names-itself",
            FLOW,
            in_form!(|form| form.remove("client_id")),
        ),
        fault(
            "keeps-secret-back",
            "auth/confidential-client-authenticates",
            "auth/secret-in-basic",
            Requests(|request, _| {
                if request.url.ends_with("/token") {
                    request.remove("authorization");
                }
            }),
        )
        .and(in_form!(|form| form.add("client_id", "proctor-client-0001"))),
        fault(
            "authenticates-twice",
            "auth/one-authentication-method",
            "auth/secret-in-basic",
            in_form!(|form| form.add("client_secret", "again")),
        ),
        fault(
            "unencoded-basic",
            "auth/basic-is-form-encoded",
            "auth/secret-with-reserved-characters",
            Requests(|request, _| decode_basic(request)),
        ),
        fault(
            "secret-in-url",
            "auth/secret-not-in-url",
            "auth/secret-in-body",
            in_url!(|form| form.add("client_secret", "in-the-open")),
        ),
        fault("redeems-twice", "auth/code-used-once", FLOW, Lapses(RedeemsTwice)),
        fault(
            "strict-about-token-response",
            "auth/ignores-unknown-token-members",
            "auth/unknown-token-members",
            Lapses(RefusesUnknownTokenMembers),
        ),
        fault(
            "strict-about-token-type",
            "auth/token-type-any-case",
            "auth/token-type-case",
            Lapses(MatchesTokenTypeExactly),
        ),
        fault("reads-token", "auth/token-is-opaque", "auth/opaque-token", Lapses(ParsesToken)),
        fault("hangs-on-token-error", "auth/token-error-is-failure", "auth/token-refused", Lapses(HangsOnTokenError)),
        fault(
            "token-scheme",
            "auth/bearer-header",
            FLOW,
            Requests(|request, _| {
                if let Some(token) = bearer_token(request) {
                    request.set("authorization", &format!("Token {token}"));
                }
            }),
        ),
        fault(
            "delete-without-token",
            "auth/token-on-every-request",
            FLOW,
            Requests(|request, _| {
                if request.method == "DELETE" {
                    request.remove("authorization");
                }
            }),
        ),
        fault(
            "token-in-query",
            "auth/no-token-in-query",
            FLOW,
            Requests(|request, _| {
                if let Some(token) = bearer_token(request) {
                    request.url += &format!("?access_token={token}");
                }
            }),
        ),
        fault("token-in-message", "auth/token-sent-one-way", FLOW, Requests(|request, _| put_token_in_call(request))),
        fault("old-token-after-move", "auth/only-its-own-tokens", "auth/issuer-moves", Requests(send_first_token)),
        fault(
            "token-follows-redirect",
            "auth/token-not-leaked",
            "auth/redirect-to-other-origin",
            Lapses(SendsTokenAfterRedirect),
        ),
        fault(
            "refresh-without-grant-type",
            "auth/refresh-request-shape",
            "auth/refresh",
            in_form!(|form| {
                if form.has("refresh_token") {
                    form.remove("grant_type");
                }
            }),
        ),
        fault(
            "keeps-first-refresh-token",
            "auth/refresh-token-replaced",
            "auth/refresh-rotation",
            Requests(send_first_refresh_token),
        ),
        fault(
            "refreshes-for-each-refusal",
            "auth/one-refresh-at-a-time",
            "auth/refresh-in-parallel",
            Lapses(RefreshesForEachRefusal),
        ),
        fault(
            "forgets-kept-refresh-token",
            "auth/refresh-token-kept",
            "auth/refresh-without-rotation",
            Lapses(ForgetsKeptRefreshToken),
        ),
        fault(
            "refresh-widens-scope",
            "auth/refresh-scope-not-wider",
            "auth/refresh",
            in_form!(|form| {
                if form.has("refresh_token") {
                    form.add("scope", "admin");
                }
            }),
        ),
        fault(
            "refreshes-at-new-issuer",
            "auth/refresh-token-confidential",
            "auth/issuer-moves",
            Lapses(KeepsRefreshTokenAfterMove),
        ),
        fault(
            "repeats-refused-refresh",
            "auth/refused-refresh-starts-over",
            "auth/refresh-refused",
            Lapses(RepeatsRefusedRefresh),
        ),
        fault(
            "unregistered-refresh",
            "auth/registers-refresh-grant",
            "auth/offline-access",
            in_registration!(|members| drop(members.remove("grant_types"))),
        ),
        fault(
            "needs-refresh-token",
            "auth/works-without-refresh-token",
            "auth/no-refresh-token",
            Lapses(NeedsRefreshToken),
        ),
        fault(
            "always-offline-access",
            "auth/offline-access-only-if-listed",
            FLOW,
            in_url!(|form| {
                let scope = format!("{} offline_access", form.get("scope").unwrap_or_default());
                form.set("scope", scope.trim_start());
            }),
        ),
    ]
}

fn decode_basic(request: &mut HttpRequest) {
    let Some(encoded) = request.header("authorization").and_then(|header| header.strip_prefix("Basic ")) else {
        return;
    };
    let credentials = String::from_utf8(STANDARD.decode(encoded).unwrap_or_default()).unwrap_or_default();
    request.set("authorization", &format!("Basic {}", STANDARD.encode(form_decode(&credentials))));
}

fn put_token_in_call(request: &mut HttpRequest) {
    let Some(token) = bearer_token(request) else { return };
    if request.message["method"] == CALL {
        request.message["params"]["_meta"]["com.example/token"] = token.into();
        request.body = request.message.to_string().into();
    }
}

fn send_first_token(request: &mut HttpRequest, memory: &mut Memory) {
    let Some(token) = bearer_token(request) else { return };
    let first = memory.notes["first"].as_str().unwrap_or(&token).to_owned();
    request.set("authorization", &format!("Bearer {first}"));
    memory.notes["first"] = first.into();
}

fn send_first_refresh_token(request: &mut HttpRequest, memory: &mut Memory) {
    edit_form(request, |form| {
        change(form, "refresh_token", |token| {
            let first = memory.notes["first"].as_str().unwrap_or(token).to_owned();
            memory.notes["first"] = first.as_str().into();
            first
        });
    });
}
