//! HTTP requests and responses. They hold real values until `WireCredentials` has put symbols in their place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Link, Symbol};
use crate::protocol::oauth::{BROWSER_PATH, Form, OPENID_METADATA, RESOURCE_METADATA, SERVER_METADATA};

/// By lower-case name. The values of a repeated header are joined with commas.
pub type Headers = BTreeMap<String, String>;

/// The head of an HTTP request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HttpRequest {
    pub method: String,
    /// Without the run's token. It ends in `?session=…` for the endpoint of an HTTP+SSE session.
    pub path: String,
    /// The rest of the query, as it was written.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub query: String,
    pub headers: Headers,
    /// The known credentials that stood in the request outside its Authorization header, by their symbols' names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub credentials: Vec<(RequestPart, String)>,
}

/// A place in a request where a credential can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RequestPart {
    Path,
    Query,
    Headers,
    Body,
}

/// A whole HTTP response.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HttpResponse {
    pub status: u16,
    #[serde(default, skip_serializing_if = "Headers::is_empty")]
    pub headers: Headers,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub body: String,
}

/// A whole request that is not for the MCP endpoint, and its response.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exchange {
    pub link: Link,
    pub request: HttpRequest,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub body: String,
    pub response: HttpResponse,
}

impl Exchange {
    /// Whether it was challenged, or asked for a token. A client with a grant of its own may begin with the latter.
    pub fn is_for_authorization(&self) -> bool {
        self.response.status == 401 || Form::parse(&self.body).has("grant_type")
    }

    /// Whom the client dealt with, if the exchange is a step of authorization.
    pub fn oauth_party(&self) -> Option<&'static str> {
        let path = &self.request.path;
        let is_challenge = self.response.headers.contains_key("www-authenticate");
        let is_server_metadata = path.contains(SERVER_METADATA) || path.contains(OPENID_METADATA);
        if path == BROWSER_PATH || Form::parse(&self.request.query).has("response_type") {
            Some("browser")
        } else if is_server_metadata || Form::parse(&self.body).has("grant_type") || self.body.contains("redirect_uris")
        {
            Some("authorization server")
        } else if is_challenge
            || path.contains(RESOURCE_METADATA)
            || self.response.body.contains("authorization_servers")
        {
            Some("resource")
        } else {
            None
        }
    }
}

impl HttpRequest {
    /// `target` is a path, perhaps with a query.
    pub fn new(method: &str, target: &str) -> HttpRequest {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let mut path = path.to_owned();
        let mut parameters: Vec<_> = query.split('&').collect();
        if let Some(index) = parameters.iter().position(|parameter| parameter.starts_with("session=")) {
            path = format!("{path}?{}", parameters.remove(index));
        }
        HttpRequest { method: method.to_owned(), path, query: parameters.join("&"), ..HttpRequest::default() }
    }

    pub fn add_header(&mut self, name: &str, value: &str) {
        self.headers
            .entry(name.to_ascii_lowercase())
            .and_modify(|joined| *joined += &format!(", {value}"))
            .or_insert_with(|| value.to_owned());
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    /// Whether the credential stood in this part of the request, alone or inside other text.
    pub fn carries(&self, credential: &Symbol, part: RequestPart) -> bool {
        let is_in_own_place = match part {
            RequestPart::Query => credential.is_in(&self.query),
            RequestPart::Headers => self.headers.values().any(|value| credential.is_in(value)),
            RequestPart::Path | RequestPart::Body => false,
        };
        is_in_own_place || self.credentials.iter().any(|(place, name)| *place == part && *name == credential.name)
    }

    pub fn carries_anywhere(&self, credential: &Symbol) -> bool {
        let parts = [RequestPart::Path, RequestPart::Query, RequestPart::Headers, RequestPart::Body];
        parts.into_iter().any(|part| self.carries(credential, part))
    }

    /// The path without any query.
    pub fn bare_path(&self) -> &str {
        self.path.split('?').next().unwrap_or_default()
    }
}
