//! Faults in the authorization request and its callback.

use super::prelude::*;
use crate::protocol::oauth::s256;

const FIXED_VERIFIER: &str = "the-same-verifier-every-time-though-long-enough";

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "implicit-flow",
            "auth/authorization-request-shape",
            FLOW,
            in_url!(|form| form.set("response_type", "token")),
        ),
        fault(
            "drops-authorization-query",
            "auth/keeps-endpoint-query",
            "auth/endpoint-with-query",
            in_url!(|form| form.remove("tenant")),
        ),
        fault(
            "drops-token-query",
            "auth/keeps-token-endpoint-query",
            "auth/token-endpoint-with-query",
            Requests(|request, _| {
                if let Some(at) = request.url.find("/token?") {
                    request.url.truncate(at + "/token".len());
                }
            }),
        ),
        fault(
            "repeats-parameter",
            "auth/no-repeated-parameters",
            FLOW,
            in_url!(|form| form.add("response_type", "code")),
        ),
        fault("no-pkce", "auth/pkce-challenge-sent", FLOW, in_url!(|form| form.remove("code_challenge"))),
        fault(
            "plain-pkce",
            "auth/pkce-s256",
            FLOW,
            in_url!(|form| {
                form.set("code_challenge", FIXED_VERIFIER);
                form.set("code_challenge_method", "plain");
            }),
        )
        .and(in_form!(|form| change(form, "code_verifier", |_| FIXED_VERIFIER.to_owned()))),
        fault(
            "other-verifier",
            "auth/pkce-verifier-matches",
            FLOW,
            in_form!(|form| change(form, "code_verifier", |_| FIXED_VERIFIER.to_owned())),
        ),
        fault(
            "short-verifier",
            "auth/pkce-verifier-format",
            FLOW,
            in_url!(|form| form.set("code_challenge", &s256("too-short"))),
        )
        .and(in_form!(|form| change(form, "code_verifier", |_| "too-short".to_owned()))),
        fault(
            "fixed-verifier",
            "auth/pkce-is-fresh",
            "auth/step-up",
            in_url!(|form| form.set("code_challenge", &s256(FIXED_VERIFIER))),
        )
        .and(in_form!(|form| change(form, "code_verifier", |_| FIXED_VERIFIER.to_owned()))),
        fault("assumes-pkce", "auth/refuses-without-pkce", "auth/no-pkce", Lapses(AssumesPkce)),
        fault("assumes-s256", "auth/refuses-without-s256", "auth/no-s256", Lapses(AssumesS256)),
        fault(
            "remote-http-redirect",
            "auth/redirect-uri-local-or-https",
            FLOW,
            in_url!(|form| form.set("redirect_uri", "http://client.example/callback")),
        )
        .and(in_registration!(|members| members["redirect_uris"] = json!(["http://client.example/callback"]))),
        fault(
            "redirect-with-fragment",
            "auth/redirect-uri-shape",
            FLOW,
            in_url!(|form| form.set("redirect_uri", "http://127.0.0.1/callback#done")),
        )
        .and(in_registration!(|members| members["redirect_uris"] = json!(["http://127.0.0.1/callback#done"]))),
        fault(
            "unregistered-redirect",
            "auth/redirect-uri-registered",
            FLOW,
            in_url!(|form| form.set("redirect_uri", "http://127.0.0.1/other")),
        ),
        fault(
            "unnamed-redirect",
            "auth/redirect-uri-named-if-several",
            FLOW,
            in_url!(|form| form.remove("redirect_uri")),
        )
        .and(in_registration!(
            |members| members["redirect_uris"] = json!(["http://localhost/a", "http://localhost/b"])
        )),
        fault("opens-any-scheme", "auth/authorization-url-scheme", "auth/endpoint-scheme", Lapses(OpensAnyScheme)),
        fault("no-state", "auth/sends-state", "auth/state", in_url!(|form| form.remove("state")))
            .and(Lapses(IgnoresState)),
        fault("ignores-state", "auth/checks-state", "auth/state-wrong", Lapses(IgnoresState)),
        fault(
            "strict-about-callback",
            "auth/ignores-unknown-callback-parameters",
            "auth/unknown-callback-parameters",
            Lapses(RefusesUnknownCallbackParameters),
        ),
        fault("redeems-after-error", "auth/error-callback-is-failure", "auth/access-denied", Lapses(RedeemsAfterError)),
        fault(
            "redeems-at-newest-issuer",
            "auth/code-goes-to-its-issuer",
            "auth/issuer-moves-in-mid-flow",
            Lapses(RedeemsAtNewestIssuer),
        )
        .and(in_form!(|form| form.set("client_id", "reference"))),
        fault("ignores-wrong-iss", "auth/iss-mismatch-refused", "auth/iss-wrong", Lapses(IgnoresIss)),
        fault("ignores-missing-iss", "auth/iss-missing-refused", "auth/iss-missing", Lapses(IgnoresMissingIss)),
        fault("normalises-iss", "auth/iss-not-normalised", "auth/iss-trailing-slash", Lapses(NormalisesIss)),
        fault(
            "demands-iss",
            "auth/iss-acceptable-proceeds",
            "auth/iss-not-promised",
            Reads(|chunk, _| {
                chunk.replace(r#""issuer""#, r#""authorization_response_iss_parameter_supported":true,"issuer""#)
            }),
        ),
        fault(
            "shows-foreign-error",
            "auth/iss-mismatch-hides-error",
            "auth/iss-wrong-with-error",
            Lapses(ReadsErrorBeforeIss),
        ),
        fault("no-resource-in-url", "auth/resource-in-authorization", FLOW, in_url!(|form| form.remove("resource"))),
        fault("no-resource-in-form", "auth/resource-in-token-request", FLOW, in_form!(|form| form.remove("resource")))
            .also_breaks("credentials-without-resource", "auth-ext/credentials-resource", "auth-ext/client-secret")
            .also_breaks("workload-without-resource", "auth-ext/workload-resource", "auth-ext/workload"),
        fault(
            "resource-with-fragment",
            "auth/resource-is-canonical",
            FLOW,
            in_url!(|form| change(form, "resource", |url| format!("{url}#top"))),
        ),
        fault(
            "foreign-resource",
            "auth/resource-names-server",
            FLOW,
            in_url!(|form| change(form, "resource", |_| "https://api.example/mcp".to_owned())),
        ),
        fault(
            "resource-with-query",
            "auth/resource-no-query",
            FLOW,
            in_url!(|form| change(form, "resource", |url| format!("{url}?client=reference"))),
        ),
        fault(
            "origin-as-resource",
            "auth/resource-most-specific",
            FLOW,
            in_url!(|form| change(form, "resource", |url| url.replace("/mcp", ""))),
        ),
        fault(
            "resource-with-slash",
            "auth/resource-no-trailing-slash",
            FLOW,
            in_url!(|form| change(form, "resource", |url| format!("{url}/"))),
        ),
        fault(
            "respells-resource",
            "auth/resource-as-published",
            FLOW,
            in_url!(|form| change(form, "resource", |url| url.replace("http", "Http"))),
        ),
        fault(
            "strict-about-resource-case",
            "auth/resource-any-case",
            "auth/resource-in-capitals",
            Lapses(RefusesCapitalsInResource),
        ),
        fault(
            "adds-listed-scopes",
            "auth/scope-from-challenge",
            "auth/scope-from-challenge",
            in_url!(|form| change(form, "scope", |scope| format!("{scope} files:write"))),
        ),
        fault(
            "only-listed-scopes",
            "auth/challenge-scope-is-authoritative",
            "auth/scope-not-listed",
            in_url!(|form| form.set("scope", "profile")),
        ),
        fault(
            "no-listed-scopes",
            "auth/scope-from-metadata",
            "auth/scope-from-metadata",
            in_url!(|form| form.remove("scope")),
        ),
        fault("made-up-scope", "auth/scope-omitted", FLOW, in_url!(|form| form.set("scope", "everything"))),
        fault("never-steps-up", "auth/steps-up", "auth/step-up", Lapses(NeverStepsUp)),
        fault(
            "step-up-loses-scopes",
            "auth/step-up-keeps-scopes",
            "auth/step-up",
            in_url!(|form| change(form, "scope", |scope| scope.replace("files:read ", ""))),
        ),
        fault(
            "drops-request-after-step-up",
            "auth/step-up-repeats-request",
            "auth/step-up",
            Lapses(DropsRequestAfterStepUp),
        ),
        fault("steps-up-for-ever", "auth/step-up-is-bounded", "auth/step-up-in-vain", Lapses(StepsUpForEver)),
        fault(
            "steps-up-for-each-call",
            "auth/step-up-is-remembered",
            "auth/step-up-in-vain-again",
            Lapses(ForgetsFutileStepUp),
        ),
    ]
}
