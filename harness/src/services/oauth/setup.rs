//! How a case has the protected resource and the authorization server differ from correct, plain ones.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{pattern, protocol::oauth::REFRESH_TOKEN, services::amendment::Amendment};

pub(super) const TAKES_METADATA_URL: &str = "client_id_metadata_document_supported";

/// In place of a path: the document is not published.
pub const NOWHERE: &str = "nowhere";

/// Members to put into a default document. `$absent` takes one out.
pub type Changes = Map<String, Value>;

/// In its strings, `{resource}` stands for the MCP endpoint, `{host}` for that one's host and port, `{metadata}` for
/// the URL of its metadata, `{issuer}` for the authorization server, `{origin}` for that one's origin and
/// `{other}` for a second one. `{n}` stands for a number that differs from one token to the next.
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
    /// The authorization server has the origin of the MCP endpoint.
    pub same_origin: bool,
    /// The only path that has the authorization server's metadata, or `nowhere`.
    pub server_metadata_at: Option<String>,
    pub server_metadata: Changes,
    /// Changes to the answer to a registration. With `error`, it is a refusal.
    pub registration: Changes,
    /// A client gets the `token_endpoint_auth_method` that it asks for, even if the metadata does not list it.
    pub registers_as_asked: bool,
    /// A token request needs `client_id` in its body, even beside HTTP Basic.
    pub demands_client_id: bool,
    /// Changes to the parameters of the callback. In them, `{state}` stands for the `state` of the request.
    /// A list repeats the parameter.
    pub callback: Changes,
    /// Changes to each token response. With `error`, it is a refusal.
    pub token: Changes,
    /// Further changes to the response to a refresh.
    pub refresh: Changes,
    /// Only a login whose request has these words in these parameters gets a refresh token.
    pub offline_access: BTreeMap<String, String>,
    /// A refresh token is refused once it has been used.
    pub refreshes_once: bool,
    /// A token response is form-encoded, unless the request names JSON in `Accept`.
    pub form_encodes: bool,
    /// How the HTTP responses differ from the usual ones.
    pub responses: BTreeMap<Occasion, Amendment>,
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
    /// Only `tools/call` needs a token, so a client can connect without a login.
    pub guards_only_calls: bool,
    /// Tokens that the MCP server accepts although no login gave them.
    pub accepts: Vec<String>,
    /// Metadata, registration and token requests are redirected with this status, to the same path with a query.
    pub redirects_login: Option<u16>,
    /// Further settings, of which one holds at a time. Each `disrupt: expire-tokens` turns to the next.
    pub phases: Vec<AuthSetup>,
    /// How a client that cannot register itself gets an id. The control finds that out, so no case says it.
    #[serde(skip)]
    pub identity: Option<Provision>,
}

/// A kind of response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Occasion {
    /// The 401 for a request without a token.
    NoToken,
    /// The 401 for a request with a token that is no good.
    BadToken,
    /// The 403 for a call whose token lacks a scope.
    LacksScope,
    /// Either metadata document.
    Metadata,
    ResourceMetadata,
    ServerMetadata,
    Registration,
    Authorization,
    /// Any answer of the token endpoint.
    Token,
    /// Further changes where it refuses a code or a refresh token.
    InvalidGrant,
    /// Further changes where it answers a refresh.
    Refresh,
    Revocation,
    NotFound,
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
    /// Takes on all that `later` sets. Lists and documents grow, and other values are replaced.
    pub fn add(&mut self, later: &AuthSetup) {
        let AuthSetup {
            client,
            challenge,
            resource_metadata_at,
            resource_metadata,
            issuer_path,
            same_origin,
            server_metadata_at,
            server_metadata,
            registration,
            registers_as_asked,
            demands_client_id,
            callback,
            token,
            refresh,
            offline_access,
            refreshes_once,
            form_encodes,
            responses,
            expires_after,
            call_scope,
            refuses,
            moves,
            redirects_call,
            unavailable,
            dpop_nonce,
            guards_only_calls,
            accepts,
            redirects_login,
            phases,
            identity,
        } = later.clone();
        self.client.extend(client);
        self.resource_metadata.extend(resource_metadata);
        self.server_metadata.extend(server_metadata);
        self.registration.extend(registration);
        self.callback.extend(callback);
        self.token.extend(token);
        self.refresh.extend(refresh);
        self.offline_access.extend(offline_access);
        self.expires_after.extend(expires_after);
        for (occasion, amendment) in responses {
            self.responses.entry(occasion).or_default().add(&amendment);
        }
        if !issuer_path.is_empty() {
            self.issuer_path = issuer_path;
        }
        self.accepts.extend(accepts);
        self.phases.extend(phases);
        self.guards_only_calls |= guards_only_calls;
        self.redirects_login = redirects_login.or(self.redirects_login);
        self.same_origin |= same_origin;
        self.demands_client_id |= demands_client_id;
        self.registers_as_asked |= registers_as_asked;
        self.refreshes_once |= refreshes_once;
        self.form_encodes |= form_encodes;
        self.redirects_call |= redirects_call;
        self.dpop_nonce |= dpop_nonce;
        self.challenge = challenge.or(self.challenge.take());
        self.resource_metadata_at = resource_metadata_at.or(self.resource_metadata_at.take());
        self.server_metadata_at = server_metadata_at.or(self.server_metadata_at.take());
        self.call_scope = call_scope.or(self.call_scope.take());
        self.refuses = refuses.or(self.refuses);
        self.moves = moves.or(self.moves);
        self.unavailable = unavailable.or(self.unavailable);
        self.identity = identity.or(self.identity);
    }

    /// The settings during one of its phases. After the last, only the common ones hold.
    pub(super) fn in_phase(&self, phase: usize) -> AuthSetup {
        let mut setup = self.clone();
        if let Some(phase) = self.phases.get(phase) {
            setup.add(phase);
        }
        setup
    }

    /// Whether it says no more than how long tokens last, so that any provider can play it.
    pub fn suits_any_provider(&self) -> bool {
        *self
            == AuthSetup { expires_after: self.expires_after.clone(), identity: self.identity, ..AuthSetup::default() }
    }

    /// Whether only a further login brings a new token, once the first has run out.
    pub fn cannot_be_refreshed(&self) -> bool {
        let is_withheld = self.token.get(REFRESH_TOKEN).is_some_and(|token| token == pattern::ABSENT);
        is_withheld || self.refresh.contains_key("error") || !self.offline_access.is_empty()
    }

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
        let has_such_phase = self.phases.iter().any(|phase| !phase.registration.is_empty());
        is_about_registration || has_such_phase || has_only_refused_url || loses_fixed_id
    }

    /// Whether a call meets something that no other request does.
    pub fn is_about_calls(&self) -> bool {
        let has_limit = !self.expires_after.is_empty() || self.call_scope.is_some();
        has_limit || self.guards_only_calls || self.moves == Some(Moves::AtCall) || self.redirects_call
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
