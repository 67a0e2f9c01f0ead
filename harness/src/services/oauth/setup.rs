//! How a case has the protected resource and the authorization server differ from correct, plain ones.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Members to put into a default document. `$absent` takes one out.
pub type Changes = Map<String, Value>;

/// In its strings, `{resource}` stands for the MCP endpoint, `{host}` for that one's host and port, `{metadata}` for
/// the URL of its metadata, `{issuer}` for the authorization server and `{other}` for a second one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AuthSetup {
    /// What the application gives the client, or relies on it for.
    pub client: Vec<Provision>,
    /// The `WWW-Authenticate` header of a 401.
    pub challenge: Option<String>,
    /// The only path that has the resource metadata.
    pub resource_metadata_at: Option<String>,
    pub resource_metadata: Changes,
    /// The path of the issuer's URL.
    pub issuer_path: String,
    /// The only path that has the authorization server's metadata, or `nowhere`.
    pub server_metadata_at: Option<String>,
    pub server_metadata: Changes,
    /// Changes to the answer to a registration. With `error`, it is a refusal.
    pub registration: Changes,
    /// Changes to the parameters of the callback.
    pub callback: Changes,
    /// Changes to each token response. With `error`, it is a refusal.
    pub token: Changes,
    /// Further changes to the response to a refresh.
    pub refresh: Changes,
    /// How many calls the first access token is good for, then the second, and so on. Later ones never expire.
    pub expires_after: Vec<u32>,
    /// The scope without which a call draws 403.
    pub call_scope: Option<String>,
    /// What no token is good for.
    pub refuses: Option<Refuses>,
    /// When the resource metadata begins to name `{other}`.
    pub moves: Option<Moves>,
    /// A call is redirected to another origin.
    pub redirects_call: bool,
    /// Both servers demand a nonce in DPoP proofs.
    pub dpop_nonce: bool,
}

/// Each needs the adapter feature that has `auth.` before its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Provision {
    /// The library makes and checks `state`.
    State,
    /// A pre-registered id and secret.
    Client,
    MetadataUrl,
    ClientCredentials,
    /// Client credentials with a signed assertion.
    PrivateKey,
    Enterprise,
    Workload,
    Dpop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Refuses {
    /// Every request draws 401.
    Requests,
    /// Every call draws 403 for want of `callScope`.
    Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Moves {
    /// At the first call, which draws 401.
    AtCall,
    /// While the user is at the first authorization endpoint.
    InMidFlow,
}

impl AuthSetup {
    pub fn provides(&self, provision: Provision) -> bool {
        self.client.contains(&provision)
    }

    /// Whether a call meets something that no other request does.
    pub fn is_about_calls(&self) -> bool {
        let has_limit = !self.expires_after.is_empty() || self.call_scope.is_some();
        has_limit || self.moves == Some(Moves::AtCall) || self.redirects_call
    }
}

/// The origins of a run with authorization, such as `http://127.0.0.1:4000`. They are the run's own, since well-known
/// addresses lie at the root of an origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Origins {
    pub resource: String,
    pub issuer: String,
    /// A second authorization server, the identity provider, or a stranger.
    pub other: String,
}

impl Origins {
    /// The URL of the MCP endpoint. It has no token in it, since clients of the official suite count on its path.
    pub fn endpoint(&self) -> String {
        format!("{}{}", self.resource, super::ENDPOINT)
    }
}
