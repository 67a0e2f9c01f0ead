//! The token endpoint.

use serde_json::{Value, json};

use super::{Provision, Service, credentials, json_response, metadata::Issuer, oauth_error, with_header};
use crate::{
    protocol::oauth::{
        AUTHORIZATION_CODE, BAD_SIGNATURE, CLIENT_CREDENTIALS, Form, ID_JAG, JWT_BEARER, REFRESH_TOKEN, TOKEN_EXCHANGE,
        WRONG_SECRET, jwt::Jwt,
    },
    transcript::{HttpRequest, HttpResponse},
};

/// Rounds of new tokens after which no more are issued, which ends a client's loop.
const MOST_TOKENS: usize = 24;

const TOKEN_NONCE: &str = "proctor-nonce-of-issuer";

/// What a code or a token stands for.
#[derive(Clone)]
pub struct Grant {
    pub issuer: Issuer,
    pub scope: String,
    /// Its tokens come with a refresh token.
    pub can_be_refreshed: bool,
}

pub struct AccessToken {
    pub value: String,
    pub grant: Grant,
    /// `None` if it never expires.
    pub calls_left: Option<u32>,
}

/// Whether a request has a DPoP proof, but not one with this nonce.
pub fn lacks_nonce(request: &HttpRequest, nonce: &str) -> bool {
    request.header("dpop").and_then(Jwt::parse).is_some_and(|proof| proof.claims["nonce"] != nonce)
}

/// OAuth 2.1, section 3.2.4, demands a 401 with a challenge if the client used the `Authorization` header.
fn invalid_client(request: &HttpRequest, description: &str) -> HttpResponse {
    let refusal = oauth_error("invalid_client", description);
    if credentials::basic_credentials(request).is_none() {
        return refusal;
    }
    with_header(HttpResponse { status: 401, ..refusal }, "www-authenticate", r#"Basic realm="token""#)
}

fn as_form(response: HttpResponse) -> HttpResponse {
    let body = Form::of_members(&serde_json::from_str(&response.body).unwrap_or_default()).encode();
    with_header(HttpResponse { body, ..response }, "content-type", "application/x-www-form-urlencoded; charset=utf-8")
}

impl Service {
    pub(super) fn token(&mut self, issuer: Issuer, request: &HttpRequest, form: &Form) -> HttpResponse {
        if self.setup.dpop_nonce && lacks_nonce(request, TOKEN_NONCE) {
            return with_header(oauth_error("use_dpop_nonce", "The proof needs a nonce."), "dpop-nonce", TOKEN_NONCE);
        }
        if self.setup.provides(Provision::PrivateKey)
            && let Some(assertion) = form.get("client_assertion").and_then(Jwt::parse)
        {
            if !assertion.is_signed_by(&credentials::client_key().public_jwk()) {
                return invalid_client(request, BAD_SIGNATURE);
            }
            if assertion.claims["sub"] != credentials::CLIENT_ID {
                return invalid_client(request, "The assertion's subject is not a client of this server.");
            }
        }
        if self.setup.demands_client_id && !form.has("client_id") {
            return invalid_client(request, "Missing client_id");
        }
        if issuer == Issuer::First && self.has_wrong_credentials(request, form) {
            return invalid_client(request, WRONG_SECRET);
        }
        if self.setup.expires_after.len() + MOST_TOKENS <= self.access_tokens.len() {
            return oauth_error("invalid_request", "This client has asked for too many tokens.");
        }
        let grant_type = form.get("grant_type").unwrap_or_default();
        if grant_type == TOKEN_EXCHANGE {
            return self.exchange(form);
        }
        let find = |known: &[(String, Grant)], name: &str| {
            let found = known.iter().find(|(value, grant)| form.get(name) == Some(value) && grant.issuer == issuer);
            found.map(|(_, grant)| grant.clone())
        };
        let grant = match grant_type {
            AUTHORIZATION_CODE => find(&self.codes, "code"),
            REFRESH_TOKEN => find(&self.refresh_tokens, REFRESH_TOKEN),
            JWT_BEARER if self.has_wrong_workload_jwt(form) => None,
            CLIENT_CREDENTIALS | JWT_BEARER if self.extension_grant() == Some(grant_type) => {
                Some(Grant { issuer, scope: form.get("scope").unwrap_or_default().to_owned(), can_be_refreshed: false })
            }
            _ => return oauth_error("unsupported_grant_type", "The metadata lists the grants."),
        };
        if self.setup.refreshes_once {
            self.refresh_tokens.retain(|(token, _)| form.get(REFRESH_TOKEN) != Some(token));
        }
        let response = match grant {
            Some(grant) => self.issue_tokens(grant, grant_type, request.header("dpop").is_some()),
            None => oauth_error("invalid_grant", "This server did not issue that."),
        };
        let accepts_json = request.header("accept").is_some_and(|accepted| accepted.contains("application/json"));
        if self.setup.form_encodes && !accepts_json { as_form(response) } else { response }
    }

    fn issue_tokens(&mut self, grant: Grant, grant_type: &str, has_proof: bool) -> HttpResponse {
        let is_bound = has_proof && self.setup.provides(Provision::Dpop);
        let token_type = if is_bound { "DPoP" } else { "Bearer" };
        let mut document = json!({"access_token": self.issue("access"), "token_type": token_type, "expires_in": 3600});
        if self.extension_grant().is_none() && grant.can_be_refreshed {
            document[REFRESH_TOKEN] = self.issue("refresh").into();
        }
        if !grant.scope.is_empty() {
            document["scope"] = grant.scope.clone().into();
        }
        let mut changes = self.setup.token.clone();
        if !grant.can_be_refreshed && !self.setup.offline_access.is_empty() {
            changes.shift_remove(REFRESH_TOKEN);
        }
        if grant_type == REFRESH_TOKEN {
            changes.extend(self.setup.refresh.clone());
        }
        let response = self.document_or_refusal(200, document, &changes);
        let sent: Value = serde_json::from_str(&response.body).unwrap_or_default();
        if let Some(token) = sent[REFRESH_TOKEN].as_str() {
            self.refresh_tokens.push((token.to_owned(), grant.clone()));
        }
        if let Some(token) = sent["access_token"].as_str() {
            let calls_left = self.setup.expires_after.get(self.access_tokens.len()).copied();
            self.access_tokens.push(AccessToken { value: token.to_owned(), grant, calls_left });
        }
        response
    }

    /// The identity provider trades the user's ID token for a grant.
    fn exchange(&mut self, form: &Form) -> HttpResponse {
        if self.setup.token.contains_key("error") {
            return self.document_or_refusal(200, json!({}), &self.setup.token);
        }
        let mut claims = json!({
            "iss": self.issuer_url(Issuer::Other),
            "aud": form.get("audience"),
            "resource": self.resource(),
            "client_id": credentials::CLIENT_ID,
            "jti": self.issue("grant"),
        });
        if let Some(scope) = form.get("scope") {
            claims["scope"] = scope.into();
        }
        let grant = credentials::signed_by_provider("oauth-id-jag+jwt", claims);
        json_response(
            200,
            &json!({"access_token": grant, "issued_token_type": ID_JAG, "token_type": "N_A", "expires_in": 300}),
        )
    }
}
