//! The application's share of OAuth, as rmcp divides it: starting each authorization, and the browser.

use std::sync::atomic::{AtomicUsize, Ordering};

use oauth2::ClientSecret;
use reqwest::{StatusCode, Url};
use rmcp::transport::auth::enterprise::{EmaAuthorizationServer, EmaClientAuthentication, EmaExchangeRequest};
use rmcp::transport::auth::{
    AuthClient, AuthorizationCallback, AuthorizationManager, AuthorizationRequest, ClientCredentialsConfig,
    EXTENSION_OAUTH_CLIENT_CREDENTIALS, OAuthState, WWWAuthenticateParams, default_oauth_http_client,
};
use serde::Deserialize;
use tokio::sync::{Mutex, OnceCell};

use crate::{Failure, client_error};

const REDIRECT_URI: &str = "http://127.0.0.1:8976/callback";

/// The `auth` of a `connect` command.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Auth {
    browser: String,
    client: Option<Preregistered>,
    metadata_url: Option<String>,
    /// Absent for the authorization code flow.
    grant: Option<String>,
    identity_provider: Option<IdentityProvider>,
}

impl Auth {
    /// What the application declares for the grant that it chose.
    pub fn extension(&self) -> Option<&'static str> {
        match self.grant.as_deref()? {
            "enterprise" => Some("io.modelcontextprotocol/enterprise-managed-authorization"),
            _ => Some(EXTENSION_OAUTH_CLIENT_CREDENTIALS),
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct IdentityProvider {
    issuer: String,
    token_endpoint: String,
    client_id: String,
    client_secret: String,
    id_token: String,
}

#[derive(Clone, Deserialize)]
struct Preregistered {
    id: String,
    secret: Option<String>,
    issuer: String,
}

pub struct OAuth {
    server: Url,
    auth: Auth,
    client: AuthClient<reqwest::Client>,
    /// The SDK hands this token over, and neither stores nor renews it.
    pub enterprise_token: OnceCell<String>,
    /// Held while the user is in the browser.
    browsing: Mutex<()>,
    finished: AtomicUsize,
}

impl OAuth {
    pub async fn new(server: &str, auth: &Auth) -> Result<Self, Failure> {
        let manager = AuthorizationManager::new(server).await.map_err(client_error)?;
        // As the SDK's own client, which is private: reusing a connection can stall for 40 ms.
        let http = reqwest::Client::builder().pool_max_idle_per_host(0).build().map_err(client_error)?;
        Ok(Self {
            server: server.parse().map_err(client_error)?,
            auth: auth.clone(),
            client: AuthClient::new(http, manager),
            enterprise_token: OnceCell::new(),
            browsing: Mutex::default(),
            finished: AtomicUsize::new(0),
        })
    }

    pub fn http_client(&self) -> AuthClient<reqwest::Client> {
        self.client.clone()
    }

    /// How many authorizations have succeeded.
    pub fn finished(&self) -> usize {
        self.finished.load(Ordering::Relaxed)
    }

    /// Calls that were refused together share one visit to the browser.
    pub async fn authorize(&self, challenge: &str, finished_before: usize) -> Result<(), Failure> {
        let _browsing = self.browsing.lock().await;
        if self.finished() > finished_before {
            return Ok(());
        }
        let parsed = WWWAuthenticateParams::parse(challenge, &self.server);
        let scope = parsed.scope.as_deref().unwrap_or_default();
        if let (Some(provider), Some(client)) = (&self.auth.identity_provider, &self.auth.client) {
            self.enterprise_token.get_or_try_init(|| self.enterprise(provider, client, challenge, scope)).await?;
        } else if let (Some(_), Some(client)) = (&self.auth.grant, &self.auth.client) {
            self.client_credentials(client, scope).await?;
        } else if parsed.is_insufficient_scope() && finished_before > 0 {
            self.step_up(scope).await?;
        } else {
            self.sign_in(challenge).await?;
        }
        self.finished.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    async fn sign_in(&self, challenge: &str) -> Result<(), Failure> {
        let mut state = OAuthState::new(self.server.clone(), None).await.map_err(client_error)?;
        let mut request = AuthorizationRequest::new(REDIRECT_URI)
            .with_client_name("mcp-proctor-adapter")
            .with_initial_scope_selection()
            .with_challenge(challenge);
        request.client_metadata_url = self.auth.metadata_url.clone();
        if let Some(client) = &self.auth.client {
            state.set_expected_issuer(&client.issuer).map_err(client_error)?;
            request.client_id = Some(client.id.clone());
            request.client_secret = client.secret.clone();
        }
        state.start_authorization(request).await.map_err(client_error)?;
        let callback = self.browse(state.get_authorization_url().await.map_err(client_error)?).await?;
        state.handle_callback_url(&callback).await.map_err(client_error)?;
        self.adopt(state).await
    }

    async fn client_credentials(&self, client: &Preregistered, scope: &str) -> Result<(), Failure> {
        let mut state = OAuthState::new(self.server.clone(), None).await.map_err(client_error)?;
        state.set_expected_issuer(&client.issuer).map_err(client_error)?;
        let config = ClientCredentialsConfig::ClientSecret {
            client_id: client.id.clone(),
            client_secret: client.secret.clone().unwrap_or_default(),
            scopes: scope.split_whitespace().map(str::to_owned).collect(),
            resource: Some(self.server.to_string()),
        };
        state.authenticate_client_credentials(config).await.map_err(client_error)?;
        self.adopt(state).await
    }

    async fn enterprise(
        &self,
        provider: &IdentityProvider,
        client: &Preregistered,
        challenge: &str,
        scope: &str,
    ) -> Result<String, Failure> {
        let mut manager = AuthorizationManager::new(self.server.clone()).await.map_err(client_error)?;
        manager.set_expected_issuer(&client.issuer).map_err(client_error)?;
        let metadata = manager.resolve_metadata_from_challenge(Some(challenge)).await.map_err(client_error)?.metadata;
        let basic = |secret: &str| EmaClientAuthentication::ClientSecretBasic(ClientSecret::new(secret.to_owned()));
        let identity_server =
            EmaAuthorizationServer::new(&provider.issuer, &provider.token_endpoint, &provider.client_id)
                .with_client_authentication(basic(&provider.client_secret));
        let authorization_server = EmaAuthorizationServer::new(&client.issuer, metadata.token_endpoint, &client.id)
            .with_client_authentication(basic(client.secret.as_deref().unwrap_or_default()));
        let request = EmaExchangeRequest::new_with_id_token(
            identity_server,
            authorization_server,
            self.server.as_str(),
            &provider.id_token,
        );
        let http = default_oauth_http_client().map_err(client_error)?;
        let token = request.with_scopes(scope.split_whitespace()).exchange(&http, &http).await.map_err(client_error)?;
        Ok(token.access_token.into_secret())
    }

    /// From now on, requests carry the tokens of `state`.
    async fn adopt(&self, state: OAuthState) -> Result<(), Failure> {
        let manager = state.into_authorization_manager().ok_or_else(|| client_error("not authorized"))?;
        *self.client.auth_manager.lock().await = manager;
        Ok(())
    }

    async fn step_up(&self, scope: &str) -> Result<(), Failure> {
        let manager = self.client.auth_manager.lock().await;
        let url = manager.request_scope_upgrade(scope).await.map_err(client_error)?;
        let callback = AuthorizationCallback::from_redirect_url(&self.browse(url).await?).map_err(client_error)?;
        let issuer = callback.issuer.as_deref();
        let exchange = manager.exchange_code_for_token_with_issuer(&callback.code, &callback.csrf_token, issuer);
        exchange.await.map_err(client_error)?;
        Ok(())
    }

    /// Sends the user to an authorization URL, and returns the callback URL.
    async fn browse(&self, url: String) -> Result<String, Failure> {
        let adapter_error = |error: reqwest::Error| Failure::Adapter(error.to_string());
        let request = self.client.http_client.post(&self.auth.browser).header("Content-Type", "text/plain").body(url);
        let response = request.send().await.map_err(adapter_error)?;
        if response.status() != StatusCode::OK {
            return Err(client_error("the user did not finish the authorization"));
        }
        response.text().await.map_err(adapter_error)
    }
}
