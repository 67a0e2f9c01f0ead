//! What an exchange shows of itself as a step of OAuth, whoever's login it belongs to.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;

use crate::{
    logs::http::logged::{Logged, origin_and_target, without_query},
    protocol::oauth::{Form, OPENID_METADATA, RESOURCE_METADATA, SERVER_METADATA, form_decode},
    transcript::secrets::names::is_redaction,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    ResourceMetadata,
    ServerMetadata,
    Registration,
    Authorization,
    Token,
}

#[derive(Default)]
pub struct OAuthRequest {
    /// `None` unless its URL or its body tells.
    pub purpose: Option<Purpose>,
    /// Of an authorization request or a token request.
    pub parameters: Form,
    pub client_id: Option<String>,
    pub issued: Tokens,
}

#[derive(Default, Deserialize)]
pub struct Tokens {
    pub access_token: Option<String>,
    pub refresh_token: Option<String>,
}

impl OAuthRequest {
    pub fn of(exchange: &Logged) -> OAuthRequest {
        let path = without_query(&exchange.url);
        let only = |purpose| OAuthRequest { purpose: Some(purpose), ..OAuthRequest::default() };
        if path.contains(RESOURCE_METADATA) {
            only(Purpose::ResourceMetadata)
        } else if path.contains(SERVER_METADATA) || path.contains(OPENID_METADATA) {
            only(Purpose::ServerMetadata)
        } else if exchange.request.contains("\"redirect_uris\"") {
            only(Purpose::Registration)
        } else if exchange.request.contains("grant_type") || exchange.request.contains("code_verifier") {
            let issued = serde_json::from_slice(&exchange.response.body).unwrap_or_default();
            OAuthRequest { issued, ..OAuthRequest::with(Purpose::Token, token_parameters(exchange), exchange) }
        } else if exchange.url.contains("client_id=") || exchange.url.contains("response_type=") {
            let parameters = Form::of_url(&exchange.url);
            let marks = ["client_id", "response_type", "redirect_uri", "code_challenge"];
            let is_authorization = exchange.method == "GET" && marks.iter().filter(|it| parameters.has(it)).count() > 1;
            if is_authorization {
                OAuthRequest::with(Purpose::Authorization, parameters, exchange)
            } else {
                OAuthRequest::default()
            }
        } else {
            OAuthRequest::default()
        }
    }

    fn with(purpose: Purpose, parameters: Form, exchange: &Logged) -> OAuthRequest {
        let client_id = parameters.get("client_id").map(str::to_owned).or_else(|| id_in_basic(exchange));
        let client_id = client_id.filter(|id| !is_redaction(id));
        OAuthRequest { purpose: Some(purpose), parameters, client_id, issued: Tokens::default() }
    }
}

/// A client that sends them as JSON is at fault, and its request must be kept to show that.
fn token_parameters(exchange: &Logged) -> Form {
    if !exchange.request.body.starts_with(b"{") {
        return Form::parse(&exchange.request.text());
    }
    let members = exchange.request.json().as_object().into_iter().flatten();
    Form(members.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned()))).collect())
}

fn id_in_basic(exchange: &Logged) -> Option<String> {
    let (_, credentials) = exchange.request.header("authorization")?.split_once(' ')?;
    let decoded = String::from_utf8(BASE64_STANDARD.decode(credentials).ok()?).ok()?;
    Some(form_decode(decoded.split_once(':')?.0))
}

/// In lower case, with any port that is not a default one.
pub fn host(url: &str) -> String {
    let authority = origin_and_target(url).0.rsplit(['/', '@']).next().unwrap_or_default();
    authority.trim_end_matches(":443").trim_end_matches(":80").to_ascii_lowercase()
}

/// The host and the path, by which URLs are compared.
pub fn place(url: &str) -> String {
    host(url) + origin_and_target(without_query(url)).1.trim_end_matches('/')
}
