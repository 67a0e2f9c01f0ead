//! The `auth` of the adapter protocol's `connect` command.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Auth {
    /// Where to POST a URL in place of opening it. A 200's body is the callback URL, and 204 means that the user left.
    pub browser: String,
    /// The case relies on the library to make and check `state`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub state: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<RegisteredClient>,
    /// The URL of the client's Client ID Metadata Document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metadata_url: Option<String>,
    /// What takes the place of the code flow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grant: Option<AuthGrant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity_provider: Option<IdentityProvider>,
    /// The JWT that a workload has from its platform.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assertion: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dpop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuthGrant {
    ClientCredentials,
    Enterprise,
    Workload,
}

/// Credentials that were registered beforehand with `issuer`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RegisteredClient {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    pub issuer: String,
    /// In PKCS #8 PEM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_key: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<String>,
}

/// Where the user has signed in, and what the client has from that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct IdentityProvider {
    pub issuer: String,
    pub token_endpoint: String,
    pub client_id: String,
    pub client_secret: String,
    pub id_token: String,
}

impl Auth {
    pub(super) fn credentials_mut(&mut self) -> Vec<(&'static str, &mut String)> {
        let mut credentials: Vec<_> = self.assertion.iter_mut().map(|jwt| ("token", jwt)).collect();
        if let Some(client) = &mut self.client {
            credentials.extend(client.secret.iter_mut().chain(&mut client.private_key).map(|value| ("secret", value)));
        }
        if let Some(provider) = &mut self.identity_provider {
            credentials.push(("secret", &mut provider.client_secret));
            credentials.push(("token", &mut provider.id_token));
        }
        credentials
    }
}
