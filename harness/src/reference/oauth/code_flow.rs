//! Getting an id, and sending the user to authorize.

use serde_json::{Value, json};

use super::{Client, Discovered, Failure, Lapse, lists, post, random_text, text};
use crate::protocol::oauth::{AUTHORIZATION_CODE, Address, Form, REFRESH_TOKEN, is_loopback, jwt, s256};

/// Nothing listens there.
const REDIRECT_URI: &str = "http://127.0.0.1:3000/callback";

impl Client {
    /// Makes sure that the client has an id at this server.
    pub(super) async fn identify(&self, server: &Discovered) -> Result<(), Failure> {
        if !self.oauth.memory.borrow().client.is_null() {
            return Ok(());
        }
        let auth = self.auth();
        let fixed = &auth["client"];
        let takes_documents = server.metadata["client_id_metadata_document_supported"] == true;
        let client = if auth["metadataUrl"].is_string() && takes_documents && self.has(Lapse::PrefersMetadataUrl) {
            json!({"client_id": auth["metadataUrl"]})
        } else if fixed["issuer"] == server.issuer || fixed.is_object() && fixed["issuer"].is_null() {
            json!({"client_id": fixed["id"], "client_secret": fixed["secret"]})
        } else if fixed.is_object() && !self.has(Lapse::RegistersInPlaceOfFixedId) {
            return Err(Failure::new("the client's credentials are for another authorization server"));
        } else if auth["metadataUrl"].is_string() && (takes_documents || self.has(Lapse::AssumesMetadataDocuments)) {
            json!({"client_id": auth["metadataUrl"]})
        } else if self.has(Lapse::MakesUpId) {
            json!({"client_id": "reference"})
        } else if self.has(Lapse::CannotRegister) {
            return Err(Failure::new("the client has no id at this authorization server"));
        } else {
            self.register(server).await?
        };
        self.oauth.memory.borrow_mut().client = client;
        Ok(())
    }

    pub(super) async fn register(&self, server: &Discovered) -> Result<Value, Failure> {
        let mut registration = json!({
            "client_name": "reference",
            "application_type": "native",
            "redirect_uris": [REDIRECT_URI],
            "grant_types": [AUTHORIZATION_CODE, REFRESH_TOKEN],
            "token_endpoint_auth_method": "none",
        });
        if self.has(Lapse::TakesScopeFromRegistration) {
            registration["scope"] = server.first_scopes(&Form::default()).join(" ").into();
        }
        let endpoint = text(&server.metadata["registration_endpoint"]);
        let reply = self.fetch_reply(post(endpoint, "application/json", registration.to_string())).await?;
        let client = self.hang_if(Lapse::HangsOnRefusedRegistration, reply.into_object()).await?;
        if text(&client["client_id"]).is_empty() {
            return Err(Failure::new("the registration gave no id"));
        }
        if client["client_secret"].is_string() && self.has(Lapse::RefusesIssuedSecret) {
            return Err(Failure::new("only public clients are supported"));
        }
        if client["client_secret_expires_at"] == 0 && self.has(Lapse::TakesSecretForExpired) {
            return Err(Failure::new("the client secret expired in 1970"));
        }
        Ok(client)
    }

    pub(super) async fn authorize(&self, server: &Discovered, mut scopes: Vec<String>) -> Result<(), Failure> {
        let methods = &server.metadata["code_challenge_methods_supported"];
        let assumption = if methods.is_null() { Lapse::AssumesPkce } else { Lapse::AssumesS256 };
        if !lists(methods, "S256") && !self.has(assumption) {
            return Err(Failure::new("the authorization server does not offer PKCE with S256"));
        }
        self.identify(server).await?;
        if self.has(Lapse::TakesScopeFromRegistration) {
            scopes = text(&self.oauth.memory.borrow().client["scope"]).split_whitespace().map(String::from).collect();
        }
        scopes.sort();
        scopes.dedup();
        self.oauth.memory.borrow_mut().asked_scopes = scopes.clone();
        if lists(&server.metadata["scopes_supported"], "offline_access") {
            scopes.push("offline_access".to_owned());
        }
        let verifier = random_text();
        let callback = self.send_user(server, &scopes, &verifier).await?;

        let mut form = Form::default();
        form.add("grant_type", AUTHORIZATION_CODE);
        form.add("code", callback.get("code").unwrap_or("none"));
        form.add("code_verifier", &verifier);
        form.add("redirect_uri", REDIRECT_URI);
        if self.has(Lapse::RedeemsAtNewestIssuer) {
            return self.request_tokens(&self.discover_server(&Form::default()).await?, form).await;
        }
        if self.has(Lapse::RedeemsTwice) {
            self.request_tokens(server, form.clone()).await?;
        }
        self.request_tokens(server, form).await
    }

    /// Gives the parameters of a callback that can be trusted.
    pub(super) async fn send_user(
        &self,
        server: &Discovered,
        scopes: &[String],
        verifier: &str,
    ) -> Result<Form, Failure> {
        let endpoint = text(&server.metadata["authorization_endpoint"]);
        if !endpoint.starts_with("https://") && !is_loopback(endpoint) && !self.has(Lapse::OpensAnyScheme) {
            return Err(Failure::new("the authorization endpoint is not a web address"));
        }
        let state = random_text();
        let mut parameters = Form::default();
        parameters.add("response_type", "code");
        parameters.add("client_id", text(&self.oauth.memory.borrow().client["client_id"]));
        parameters.add("redirect_uri", REDIRECT_URI);
        parameters.add("state", &state);
        parameters.add("code_challenge", &s256(verifier));
        parameters.add("code_challenge_method", "S256");
        parameters.add("resource", &server.resource);
        if !scopes.is_empty() {
            parameters.add("scope", &scopes.join(" "));
        }
        for (name, value) in self.option("authParameters").as_object().into_iter().flatten() {
            parameters.add(name, text(value));
        }
        if self.auth()["dpop"] == true {
            parameters.add("dpop_jkt", &jwt::thumbprint(&self.dpop_key().public_jwk()));
        }
        for (name, _) in Form::of_url(endpoint).0 {
            parameters.remove(&name);
        }
        let visit = post(text(&self.auth()["browser"]), "text/plain", parameters.appended_to(endpoint));
        let reply = self.fetch_reply(visit).await?;
        if reply.status != 200 {
            return Err(Failure::new("the user left"));
        }
        let callback = Form::of_url(&reply.text);
        self.check_callback(&callback, server, &state)?;
        Ok(callback)
    }

    fn check_callback(&self, callback: &Form, server: &Discovered, state: &str) -> Result<(), Failure> {
        let is_own = match callback.get("state") {
            Some(sent) if self.has(Lapse::ComparesStateByPrefix) => sent.starts_with(state),
            sent => sent == Some(state),
        };
        if !is_own && !self.has(Lapse::IgnoresState) {
            return Err(Failure::new("the callback belongs to another request"));
        }
        let is_known = |(name, _): &(String, String)| ["code", "state", "iss", "error"].contains(&name.as_str());
        if self.has(Lapse::RefusesUnknownCallbackParameters) && !callback.0.iter().all(is_known) {
            return Err(Failure::new("the callback has an unknown parameter"));
        }
        let is_from_issuer = match callback.get("iss") {
            _ if callback.has("error") && self.has(Lapse::ReadsErrorBeforeIss) => true,
            Some(iss) if self.has(Lapse::NormalisesIss) => Address::of(iss) == Address::of(&server.issuer),
            Some(iss) if self.has(Lapse::ComparesIssByPrefix) => iss.starts_with(&server.issuer),
            None if self.has(Lapse::IgnoresMissingIss) => true,
            Some(iss) => iss == server.issuer,
            None => server.metadata["authorization_response_iss_parameter_supported"] != true,
        };
        if !is_from_issuer && !self.has(Lapse::IgnoresIss) {
            return Err(Failure::new("the callback is not from the issuer"));
        }
        match callback.get("error") {
            Some(error) if !self.has(Lapse::RedeemsAfterError) => {
                Err(Failure::new(format!("{error}: {}", callback.get("error_description").unwrap_or_default())))
            }
            None if callback.get("code").is_none_or(str::is_empty) => Err(Failure::new("the callback has no code")),
            _ => Ok(()),
        }
    }
}
