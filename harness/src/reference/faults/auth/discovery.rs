//! Faults in reading challenges, finding the authorization server and registering.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "ignores-401",
            "auth/acts-on-401",
            FLOW,
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["auth"] = Value::Null;
                }
            }),
        ),
        fault(
            "scope-from-description",
            "auth/parses-challenge",
            "auth/challenge-quoted-text",
            Receives(|response, _| edit_challenge(&mut response.headers, read_scope_from_anywhere)),
        ),
        fault(
            "first-challenge-only",
            "auth/finds-bearer-among-challenges",
            "auth/challenge-among-others",
            Receives(|response, _| {
                edit_challenge(&mut response.headers, |header| header.split(", ").next().unwrap_or_default().to_owned())
            }),
        ),
        fault("authorizes-for-ever", "auth/401-loop-is-bounded", "auth/endless-401", Lapses(NeverGivesUp)),
        fault("hangs-on-early-401", "auth/recovers-from-early-401", "auth/refresh", Lapses(HangsOnEarly401)),
        fault("sends-dead-token", "auth/recovers-from-early-401", "auth/refresh", Lapses(KeepsDeadToken)),
        fault(
            "refreshes-only-once",
            "auth/recovers-from-early-401",
            "auth/refresh-three-times",
            Lapses(RefreshesOnlyOnce),
        ),
        fault(
            "renews-only-for-calls",
            "auth/recovers-from-early-401",
            "auth/expiry-before-response",
            Lapses(RenewsOnlyForCalls),
        ),
        fault(
            "hides-token-error",
            "auth/refusal-reaches-application",
            "auth/token-refused-with-reason",
            Reads(|chunk, _| {
                if chunk.source == Source::OAuthBody && chunk.has(r#""error""#) {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault("needs-expires-in", "auth/optional-members", "auth/plainest-token", Lapses(NeedsExpiresIn)),
        fault(
            "takes-secret-for-expired",
            "auth/optional-members",
            "auth/secret-never-expires",
            Lapses(TakesSecretForExpired),
        ),
        fault(
            "scope-from-registration",
            "auth/scope-from-metadata",
            "auth/registration-without-scope",
            Lapses(TakesScopeFromRegistration),
        ),
        fault(
            "resource-by-prefix",
            "auth/resource-metadata-matches",
            "auth/resource-cut-short",
            Lapses(ComparesResourceByPrefix),
        ),
        fault("issuer-by-prefix", "auth/metadata-issuer-matches", "auth/issuer-longer", Lapses(ComparesIssuerByPrefix)),
        fault("iss-by-prefix", "auth/iss-mismatch-refused", "auth/iss-longer", Lapses(ComparesIssByPrefix)),
        fault("state-by-prefix", "auth/checks-state", "auth/state-longer", Lapses(ComparesStateByPrefix)),
        fault("refuses-issued-secret", "auth/acts-on-401", "auth/secret-in-basic", Lapses(RefusesIssuedSecret)),
        fault(
            "metadata-below-endpoint",
            "auth/metadata-at-origin-root",
            "auth/default-endpoints",
            Requests(|request, _| {
                request.url = request.url.replace("/.well-known/oauth-auth", "/mcp/.well-known/oauth-auth")
            }),
        ),
        fault(
            "defaults-at-once",
            "auth/metadata-before-defaults",
            "auth/default-endpoints",
            Lapses(SkipsServerMetadata),
        ),
        fault("no-default-endpoints", "auth/default-endpoints", "auth/default-endpoints", Lapses(NeedsServerMetadata)),
        fault(
            "discovery-without-version",
            "auth/discovery-version-header",
            FLOW,
            Requests(|request, _| {
                if request.url.contains("/.well-known/") {
                    request.remove("mcp-protocol-version");
                }
            }),
        ),
        fault(
            "guesses-issuer",
            "auth/uses-resource-metadata",
            "auth/metadata-at-named-url",
            Lapses(SkipsResourceMetadata),
        ),
        fault(
            "ignores-metadata-url",
            "auth/challenge-url-is-used",
            "auth/metadata-at-named-url",
            Receives(|response, _| edit_challenge(&mut response.headers, |_| "Bearer".to_owned())),
        ),
        fault("root-metadata-first", "auth/well-known-fallback", "auth/metadata-at-root", Lapses(TriesRootFirst)),
        fault(
            "trusts-any-resource",
            "auth/resource-metadata-matches",
            "auth/foreign-resource",
            Lapses(TrustsAnyResource),
        ),
        fault(
            "trusts-wider-resource",
            "auth/resource-metadata-identical",
            "auth/wider-resource",
            Lapses(TrustsWiderResource),
        ),
        fault(
            "strict-about-metadata",
            "auth/ignores-unknown-metadata",
            "auth/unknown-metadata",
            Lapses(RefusesUnknownMetadata),
        ),
        fault(
            "one-issuer-only",
            "auth/picks-a-listed-server",
            "auth/several-issuers",
            Reads(|chunk, _| {
                if chunk.has("authorization_servers") {
                    chunk.replace(r#"","http"#, " http");
                }
            }),
        ),
        fault(
            "guesses-token-endpoint",
            "auth/uses-server-metadata",
            FLOW,
            Requests(|request, _| request.url = request.url.replace("/oauth/token", "/token")),
        ),
        fault("no-openid-discovery", "auth/supports-oidc-discovery", "auth/openid-configuration", Lapses(SkipsOpenId)),
        fault(
            "path-before-well-known",
            "auth/discovery-order-with-path",
            "auth/issuer-with-path",
            Lapses(AppendsWellKnown),
        ),
        fault("openid-first", "auth/discovery-order-without-path", FLOW, Lapses(TriesOpenIdFirst)),
        fault("trusts-any-issuer", "auth/metadata-issuer-matches", "auth/foreign-issuer", Lapses(TrustsAnyIssuer))
            .and(Lapses(IgnoresIss)),
        fault(
            "cannot-register",
            "auth/supports-dynamic-registration",
            "auth/dynamic-registration",
            Lapses(CannotRegister),
        ),
        fault(
            "registers-without-uris",
            "auth/registration-request-shape",
            FLOW,
            in_registration!(|members| drop(members.remove("redirect_uris"))),
        ),
        fault(
            "own-id-after-registering",
            "auth/uses-issued-registration",
            FLOW,
            in_url!(|form| form.set("client_id", "reference")),
        ),
        fault("made-up-id", "auth/has-client-id-first", FLOW, Lapses(MakesUpId)),
        fault(
            "metadata-url-first",
            "auth/registration-priority",
            "auth/registration-priority",
            Lapses(PrefersMetadataUrl),
        ),
        fault(
            "no-fixed-credentials",
            "auth/supports-preregistration",
            "auth/preregistered",
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["auth"]["client"] = Value::Null;
                }
            }),
        ),
        fault(
            "no-metadata-documents",
            "auth/supports-metadata-documents",
            "auth/metadata-document",
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["auth"]["metadataUrl"] = Value::Null;
                }
            }),
        ),
        fault(
            "assumes-metadata-documents",
            "auth/metadata-document-needs-flag",
            "auth/metadata-document-not-offered",
            Lapses(AssumesMetadataDocuments),
        ),
        fault(
            "metadata-url-without-path",
            "auth/client-id-url-shape",
            "auth/metadata-document",
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["auth"]["metadataUrl"] = "https://client.example".into();
                }
            }),
        ),
        fault(
            "metadata-url-with-dots",
            "auth/client-id-url-is-plain",
            "auth/metadata-document",
            Obeys(|command, _| {
                if command["op"] == "connect" {
                    command["auth"]["metadataUrl"] = "https://client.example/a/../b.json".into();
                }
            }),
        ),
        fault(
            "metadata-url-with-secret",
            "auth/metadata-document-no-secret",
            "auth/metadata-document",
            in_form!(|form| form.add("client_secret", "shared")),
        )
        .also_breaks("unlisted-method", "auth/authentication-method-is-listed", "auth/public-client"),
        fault(
            "no-application-type",
            "auth/application-type-sent",
            FLOW,
            in_registration!(|members| drop(members.remove("application_type"))),
        ),
        fault(
            "registers-as-web",
            "auth/application-type-fits",
            FLOW,
            in_registration!(|members| members["application_type"] = "web".into()),
        ),
        fault(
            "hangs-on-refused-registration",
            "auth/survives-refused-registration",
            "auth/registration-refused",
            Lapses(HangsOnRefusedRegistration),
        ),
        fault(
            "hides-registration-error",
            "auth/reports-refused-registration",
            "auth/registration-refused",
            Reads(|chunk, _| {
                if chunk.source == Source::OAuthBody && chunk.has(r#""error""#) {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault("keeps-id-after-move", "auth/credentials-bound-to-issuer", "auth/issuer-moves", Lapses(KeepsIdAfterMove)),
        fault("gives-up-after-move", "auth/registers-again-after-move", "auth/issuer-moves", Lapses(GivesUpAfterMove)),
        fault(
            "sets-fixed-id-aside",
            "auth/preregistered-mismatch-is-error",
            "auth/preregistered-elsewhere",
            Lapses(RegistersInPlaceOfFixedId),
        ),
    ]
}

/// The challenge as a client reads it that takes the first `scope=` in the header, even one inside quotes.
fn read_scope_from_anywhere(header: &str) -> String {
    let Some((_, rest)) = header.split_once("scope=") else { return header.to_owned() };
    let scope = rest.trim_start_matches('"').split([' ', '"', ',']).next().unwrap_or_default();
    header.replacen("Bearer ", &format!(r#"Bearer scope="{scope}", "#), 1)
}
