//! How a case has the protected resource and the authorization server differ from correct, plain ones.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(super) const TAKES_METADATA_URL: &str = "client_id_metadata_document_supported";

/// In place of a path: the document is not published.
pub const NOWHERE: &str = "nowhere";

/// Members to put into a default document. `$absent` takes one out.
pub type Changes = Map<String, Value>;

/// In its strings, `{resource}` stands for the MCP endpoint, `{host}` for that one's host and port, `{metadata}` for
/// the URL of its metadata, `{issuer}` for the authorization server and `{other}` for a second one. `{n}` stands for
/// a number that differs from one token to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AuthSetup {
    /// What the application gives the client, or relies on it for.
    pub client: Vec<Provision>,
    /// The `WWW-Authenticate` header of a 401.
    pub challenge: Option<String>,
    /// The only path that has the resource metadata. With `nowhere`, the servers are as in 2025-03-26.
    pub resource_metadata_at: Option<String>,
    pub resource_metadata: Changes,
    /// The path of the issuer's URL.
    pub issuer_path: String,
    /// The only path that has the authorization server's metadata, or `nowhere`.
    pub server_metadata_at: Option<String>,
    pub server_metadata: Changes,
    /// Changes to the answer to a registration. With `error`, it is a refusal.
    pub registration: Changes,
    /// Changes to the parameters of the callback. In them, `{state}` stands for the `state` of the request.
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
    /// The first request of this kind gets 503 and a page of HTML.
    pub unavailable: Option<Outage>,
    /// Both servers demand a nonce in DPoP proofs.
    pub dpop_nonce: bool,
    /// How a client that cannot register itself gets an id. The control finds that out, so no case says it.
    #[serde(skip)]
    pub identity: Option<Provision>,
}

/// The ways to get an id besides dynamic registration, in the order in which they are tried.
pub const OTHER_IDENTITIES: [Provision; 2] = [Provision::MetadataUrl, Provision::Client];

/// Each needs the adapter feature that has `auth.` before its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Refuses {
    /// Every request draws 401.
    Requests,
    /// Every call draws 403 for want of `callScope`.
    Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Moves {
    /// At the first call, which draws 401.
    AtCall,
    /// While the user is at the first authorization endpoint.
    InMidFlow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Outage {
    Registration,
    /// A request to the token endpoint that is no refresh.
    Token,
    Refresh,
}

impl Outage {
    pub fn describe(self) -> &'static str {
        match self {
            Outage::Registration => "registration",
            Outage::Token => "token request",
            Outage::Refresh => "refresh",
        }
    }
}

impl AuthSetup {
    pub fn provides(&self, provision: Provision) -> bool {
        self.provisions().any(|own| *own == provision)
    }

    /// All that the client is given.
    pub fn provisions(&self) -> impl Iterator<Item = &Provision> {
        self.client.iter().chain(self.added_identity())
    }

    /// The id of a client that cannot register, unless the case itself gives it one.
    pub(super) fn added_identity(&self) -> Option<&Provision> {
        let gives_no_id = self.client.iter().all(|provision| matches!(provision, Provision::State | Provision::Dpop));
        self.identity.as_ref().filter(|_| gives_no_id)
    }

    /// Whether the client cannot register, and would have to in this case.
    pub fn needs_missing_registration(&self) -> bool {
        let Some(identity) = self.identity else { return false };
        let takes_metadata_url = self.server_metadata.contains_key(TAKES_METADATA_URL);
        let has_only_refused_url = self.client == [Provision::MetadataUrl] && !takes_metadata_url;
        let loses_fixed_id = identity == Provision::Client && self.moves == Some(Moves::AtCall);
        let is_about_registration = !self.registration.is_empty() || self.unavailable == Some(Outage::Registration);
        is_about_registration || has_only_refused_url || loses_fixed_id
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
