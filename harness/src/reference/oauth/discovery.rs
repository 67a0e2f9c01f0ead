//! Finding the authorization server.

use serde_json::{Value, json};

use super::{Client, Failure, HttpRequest, Lapse, has_member_besides, text};
use crate::protocol::oauth::{Address, Form, OPENID_METADATA, RESOURCE_METADATA, SERVER_METADATA};

#[derive(Clone)]
pub struct Discovered {
    pub issuer: String,
    pub metadata: Value,
    /// The MCP server's identifier.
    pub resource: String,
    resource_metadata: Value,
}

impl Discovered {
    pub fn first_scopes(&self, challenge: &Form) -> Vec<String> {
        match challenge.get("scope") {
            Some(scope) => scope.split_whitespace().map(String::from).collect(),
            None => serde_json::from_value(self.resource_metadata["scopes_supported"].clone()).unwrap_or_default(),
        }
    }
}

/// The origin of a URL, and its path without a slash at the end.
fn split(url: &str) -> (String, String) {
    let address = Address::of(url).unwrap_or_default();
    (format!("http://{}", address.host), address.path)
}

impl Client {
    pub(super) async fn discover_server(&self, challenge: &Form) -> Result<Discovered, Failure> {
        let endpoint = text(&self.setup.borrow()["server"]["url"]).to_owned();
        let resource_metadata = self.resource_metadata(&endpoint, challenge).await?;
        let issuer = resource_metadata["authorization_servers"][0].as_str().map_or(split(&endpoint).0, String::from);
        let metadata = match self.server_metadata(&issuer).await? {
            Some(metadata) => metadata,
            None if resource_metadata.is_null() && !self.has(Lapse::NeedsServerMetadata) => json!({
                "authorization_endpoint": format!("{issuer}/authorize"),
                "token_endpoint": format!("{issuer}/token"),
                "registration_endpoint": format!("{issuer}/register"),
                "code_challenge_methods_supported": ["S256"],
            }),
            None => return Err(Failure::new("the authorization server has no metadata")),
        };
        let resource = resource_metadata["resource"].as_str().unwrap_or(&endpoint).to_owned();
        let resource = if self.option("authResource") == true { endpoint } else { resource };
        Ok(Discovered { issuer, metadata, resource, resource_metadata })
    }

    /// Null if there is none, as in 2025-03-26.
    async fn resource_metadata(&self, endpoint: &str, challenge: &Form) -> Result<Value, Failure> {
        if self.has(Lapse::SkipsResourceMetadata) {
            return Ok(json!({"authorization_servers": [split(text(&self.auth()["browser"])).0]}));
        }
        let (origin, path) = split(endpoint);
        let named = challenge.get("resource_metadata");
        let mut urls = match named {
            Some(url) => vec![url.to_owned()],
            None => vec![format!("{origin}{RESOURCE_METADATA}{path}"), format!("{origin}{RESOURCE_METADATA}")],
        };
        if self.has(Lapse::TriesRootFirst) {
            urls.reverse();
        }
        let Some(metadata) = self.first_document(urls).await? else { return Ok(Value::Null) };
        if self.has(Lapse::RefusesUnknownMetadata)
            && has_member_besides(&metadata, &["resource", "authorization_servers"])
        {
            return Err(Failure::new("the resource metadata has an unknown member"));
        }
        if self.has(Lapse::RefusesCapitalsInResource) && metadata["resource"] != endpoint {
            return Err(Failure::new("the resource metadata is for another server"));
        }
        if self.has(Lapse::ComparesResourceByPrefix) && endpoint.starts_with(text(&metadata["resource"])) {
            return Ok(metadata);
        }
        if text(&metadata["resource"]).contains('#') {
            return Err(Failure::new("the resource has a fragment"));
        }
        let published = Address::of(text(&metadata["resource"])).unwrap_or_default();
        let called = Address::of(endpoint).unwrap_or_default();
        let may_be_wider = named.is_none() || self.has(Lapse::TrustsWiderResource);
        if published == called || may_be_wider && published.covers(&called) || self.has(Lapse::TrustsAnyResource) {
            return Ok(metadata);
        }
        Err(Failure::new("the resource metadata is for another server"))
    }

    async fn server_metadata(&self, issuer: &str) -> Result<Option<Value>, Failure> {
        if self.has(Lapse::SkipsServerMetadata) {
            return Ok(None);
        }
        let (origin, path) = split(issuer);
        let mut urls = vec![
            format!("{origin}{SERVER_METADATA}{path}"),
            format!("{origin}{OPENID_METADATA}{path}"),
            format!("{origin}{path}{OPENID_METADATA}"),
        ];
        urls.dedup();
        if self.has(Lapse::TriesOpenIdFirst) {
            urls.reverse();
        }
        if self.has(Lapse::SkipsOpenId) {
            urls.truncate(1);
        }
        if self.has(Lapse::AppendsWellKnown) {
            urls.insert(0, format!("{origin}{path}{SERVER_METADATA}"));
        }
        let metadata = self.first_document(urls).await?;
        let is_foreign = |metadata: &Value| match text(&metadata["issuer"]) {
            named if self.has(Lapse::ComparesIssuerByPrefix) => !named.starts_with(issuer),
            named => named != issuer,
        };
        if metadata.as_ref().is_some_and(is_foreign) && !self.has(Lapse::TrustsAnyIssuer) {
            return Err(Failure::new("the metadata is that of another issuer"));
        }
        Ok(metadata)
    }

    async fn first_document(&self, urls: Vec<String>) -> Result<Option<Value>, Failure> {
        for url in urls {
            let mut request = HttpRequest { method: "GET", url, ..HttpRequest::default() };
            request.set("mcp-protocol-version", text(&self.setup.borrow()["revision"]));
            if let Ok(document) = self.fetch_reply(request).await?.into_object() {
                return Ok(Some(document));
            }
        }
        Ok(None)
    }
}
