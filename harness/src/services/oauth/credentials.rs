//! What a client is given before it connects. None of it is good for anything outside a run.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Map, Value, json};

use super::{Provision, Service, metadata::Issuer};
use crate::{
    protocol::oauth::{
        BROWSER_PATH, Form, form_decode,
        jwt::{ES256, Key},
    },
    transcript::{
        HttpRequest,
        auth::{Auth, AuthGrant, IdentityProvider, RegisteredClient},
    },
};

pub const CLIENT_ID: &str = "proctor-registered-client";
const CLIENT_SECRET: &str = "proctor-registered-secret";

/// Nothing fetches it.
const METADATA_URL: &str = "https://client.example/metadata.json";

/// The services have no clock, so their JWTs are good from 2025 to 2100.
const ISSUED_AT: u64 = 1_735_689_600;
const EXPIRES_AT: u64 = 4_102_444_800;

pub fn client_key() -> Key {
    Key::named("client")
}

/// A JWT about the user or the workload. `claims` add to the usual ones, or replace them.
pub fn signed_by_provider(kind: &str, claims: Value) -> String {
    let mut all = json!({"sub": "proctor-user", "iat": ISSUED_AT, "exp": EXPIRES_AT, "jti": "proctor-jwt"});
    for (name, value) in claims.as_object().into_iter().flatten() {
        all[name] = value.clone();
    }
    Key::named("provider").sign(&json!({"alg": ES256, "typ": kind}), &all)
}

/// The id and the secret in a request's HTTP Basic credentials, each form-decoded.
pub fn basic_credentials(request: &HttpRequest) -> Option<(String, String)> {
    let (scheme, encoded) = request.header("authorization")?.split_once(' ')?;
    let decoded = STANDARD.decode(encoded.trim()).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
    let (id, secret) = std::str::from_utf8(&decoded).ok()?.split_once(':')?;
    Some((form_decode(id), form_decode(secret)))
}

impl Service {
    /// Whether a request has another secret than the one issued for its id, or another id than the one that was given.
    pub(super) fn has_wrong_credentials(&self, request: &HttpRequest, form: &Form) -> bool {
        let in_form = || Some((form.get("client_id")?.to_owned(), form.get("client_secret")?.to_owned()));
        let Some((id, secret)) = basic_credentials(request).or_else(in_form) else { return false };
        let registered = self.registered.iter().rfind(|(registered, _)| *registered == id);
        let issued = match registered {
            _ if id == CLIENT_ID => Some(CLIENT_SECRET),
            Some((_, issued)) => issued.as_deref(),
            None => return self.for_adapter().client.is_some(),
        };
        !secret.is_empty() && issued.is_some_and(|issued| issued != secret)
    }

    /// Whether a workload presents another JWT than the valid one that it was given.
    pub(super) fn has_wrong_workload_jwt(&self, form: &Form) -> bool {
        self.for_adapter().assertion.is_some_and(|given| form.get("assertion") != Some(&given))
    }

    /// The `auth` of the `connect` command.
    pub fn for_adapter(&self) -> Auth {
        let mut auth = Auth { browser: format!("{}{BROWSER_PATH}", self.origins.issuer), ..Auth::default() };
        let public = RegisteredClient {
            id: CLIENT_ID.to_owned(),
            issuer: self.issuer_url(Issuer::First),
            ..RegisteredClient::default()
        };
        let confidential = RegisteredClient { secret: Some(CLIENT_SECRET.to_owned()), ..public.clone() };
        for provision in self.setup.provisions() {
            match provision {
                Provision::State => auth.state = true,
                Provision::Dpop => auth.dpop = true,
                Provision::MetadataUrl => auth.metadata_url = Some(METADATA_URL.to_owned()),
                Provision::Client => auth.client = Some(confidential.clone()),
                Provision::ClientCredentials => {
                    auth.grant = Some(AuthGrant::ClientCredentials);
                    auth.client = Some(confidential.clone());
                }
                Provision::PrivateKey => {
                    auth.grant = Some(AuthGrant::ClientCredentials);
                    let private_key = Some(client_key().to_pem());
                    auth.client =
                        Some(RegisteredClient { private_key, algorithm: Some(ES256.to_owned()), ..public.clone() });
                }
                Provision::Enterprise => {
                    auth.grant = Some(AuthGrant::Enterprise);
                    auth.client = Some(confidential.clone());
                    auth.identity_provider = Some(self.identity_provider());
                }
                Provision::Workload => {
                    auth.grant = Some(AuthGrant::Workload);
                    auth.client = Some(public.clone());
                    auth.assertion = Some(self.workload_jwt(&public.issuer, EXPIRES_AT));
                }
            }
        }
        auth
    }

    /// The same for a launched client, under the names of the official suite's `MCP_CONFORMANCE_CONTEXT`.
    pub fn for_launch(&self) -> Map<String, Value> {
        let auth = self.for_adapter();
        let Some(client) = auth.client else { return Map::new() };
        let mut members = vec![
            ("client_id", Some(client.id)),
            ("client_secret", client.secret),
            ("issuer", Some(client.issuer.clone())),
            ("private_key_pem", client.private_key),
            ("signing_algorithm", client.algorithm),
        ];
        if let Some(provider) = auth.identity_provider {
            members.push(("idp_issuer", Some(provider.issuer)));
            members.push(("idp_token_endpoint", Some(provider.token_endpoint)));
            members.push(("idp_client_id", Some(provider.client_id)));
            members.push(("idp_id_token", Some(provider.id_token)));
        }
        if auth.assertion.is_some() {
            members.push(("valid_jwt", auth.assertion));
            members.push(("wrong_audience_jwt", Some(self.workload_jwt(&self.origins.other, EXPIRES_AT))));
            members.push(("expired_jwt", Some(self.workload_jwt(&client.issuer, ISSUED_AT + 1))));
        }
        members.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.into()))).collect()
    }

    fn identity_provider(&self) -> IdentityProvider {
        let issuer = self.issuer_url(Issuer::Other);
        let client_id = "proctor-provider-client".to_owned();
        IdentityProvider {
            token_endpoint: self.server_metadata(Issuer::Other)["token_endpoint"]
                .as_str()
                .unwrap_or_default()
                .to_owned(),
            id_token: signed_by_provider("JWT", json!({"iss": issuer, "aud": client_id})),
            client_secret: "proctor-provider-secret".to_owned(),
            client_id,
            issuer,
        }
    }

    fn workload_jwt(&self, audience: &str, expires_at: u64) -> String {
        signed_by_provider("JWT", json!({"iss": self.origins.other, "aud": audience, "exp": expires_at}))
    }
}
