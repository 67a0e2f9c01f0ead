//! Requests to a token endpoint, with their authentication and their DPoP proofs.

use std::time::{SystemTime, UNIX_EPOCH};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::{Client, Discovered, Failure, HttpRequest, Lapse, has_member_besides, lists, post, random_text, text};
use crate::protocol::oauth::{
    CLIENT_CREDENTIALS, Form, ID_JAG, JWT_ASSERTION, JWT_BEARER, REFRESH_TOKEN, TOKEN_EXCHANGE,
    jwt::{ES256, Jwt, Key},
    s256,
};

const FORM: &str = "application/x-www-form-urlencoded";

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

fn basic(id: &str, secret: &str) -> String {
    let encode = |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
    format!("Basic {}", STANDARD.encode(format!("{}:{}", encode(id), encode(secret))))
}

fn is_usable(tokens: &Value) -> bool {
    let token = text(&tokens["access_token"]);
    let has_known_type = ["bearer", "dpop"].contains(&text(&tokens["token_type"]).to_ascii_lowercase().as_str());
    has_known_type && !token.is_empty() && token.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())
}

impl Client {
    pub(super) async fn refresh(&self, server: &Discovered, refresh_token: &str) -> Result<(), Failure> {
        self.identify(server).await?;
        let mut form = Form::default();
        form.add("grant_type", REFRESH_TOKEN);
        form.add(REFRESH_TOKEN, refresh_token);
        let dead_token = self.oauth.memory.borrow().tokens["access_token"].clone();
        self.request_tokens(server, form).await?;
        let tokens = &mut self.oauth.memory.borrow_mut().tokens;
        if self.has(Lapse::KeepsDeadToken) {
            tokens["access_token"] = dead_token;
        }
        if tokens[REFRESH_TOKEN].is_null() && !self.has(Lapse::ForgetsKeptRefreshToken) {
            tokens[REFRESH_TOKEN] = refresh_token.into();
        }
        Ok(())
    }

    pub(super) async fn revoke(&self, server: &Discovered, tokens: &Value) -> Result<(), Failure> {
        let token = tokens[REFRESH_TOKEN].as_str().or(tokens["access_token"].as_str());
        let mut form = Form::default();
        form.add("token", token.ok_or_else(|| Failure::new("there is no token"))?);
        let url = text(&server.metadata["revocation_endpoint"]).to_owned();
        match self.fetch_reply(HttpRequest { url, ..self.token_request(server, form)? }).await?.status {
            200 => Ok(()),
            status => Err(Failure::new(format!("HTTP {status}"))),
        }
    }

    pub(super) async fn use_extension_grant(&self, server: &Discovered, challenge: &Form) -> Result<(), Failure> {
        if let Some(refusal) = self.oauth.memory.borrow().refused_assertion.clone() {
            return Err(refusal);
        }
        self.identify(server).await?;
        if self.has(Lapse::RegistersBeforeGrant) {
            self.register(server).await?;
        }
        if self.has(Lapse::OpensBrowserBeforeGrant) {
            self.send_user(server, &[], &random_text()).await?;
        }
        let auth = self.auth();
        let mut form = Form::default();
        if auth["grant"] == CLIENT_CREDENTIALS {
            form.add("grant_type", CLIENT_CREDENTIALS);
        } else {
            let assertion = match auth["assertion"].as_str() {
                Some(assertion) => assertion.to_owned(),
                None => self.exchange_identity(server, &auth["identityProvider"]).await?,
            };
            form.add("grant_type", JWT_BEARER);
            form.add("assertion", &assertion);
        }
        let scopes = self.scopes_or(server.first_scopes(challenge));
        if !scopes.is_empty() {
            form.add("scope", &scopes.join(" "));
        }
        let outcome = self.request_tokens(server, form.clone()).await;
        if outcome.is_err() && self.has(Lapse::RepeatsRefusedGrant) {
            return self.request_tokens(server, form).await;
        }
        if auth["assertion"].is_string() {
            self.oauth.memory.borrow_mut().refused_assertion = outcome.clone().err();
        }
        outcome
    }

    /// Trades the user's ID token for a grant that the authorization server takes.
    async fn exchange_identity(&self, server: &Discovered, provider: &Value) -> Result<String, Failure> {
        let mut form = Form::default();
        form.add("grant_type", TOKEN_EXCHANGE);
        form.add("requested_token_type", ID_JAG);
        form.add("audience", &server.issuer);
        form.add("resource", &server.resource);
        form.add("subject_token", text(&provider["idToken"]));
        form.add("subject_token_type", "urn:ietf:params:oauth:token-type:id_token");
        form.add("client_id", text(&provider["clientId"]));
        if let Some(secret) = provider["clientSecret"].as_str() {
            form.add("client_secret", secret);
        }
        let reply = self.fetch_reply(post(text(&provider["tokenEndpoint"]), FORM, form.encode())).await?;
        let answer = self.hang_if(Lapse::HangsOnRefusedExchange, reply.into_object()).await?;
        answer["access_token"].as_str().map(String::from).ok_or_else(|| Failure::new("the exchange gave no grant"))
    }

    pub(super) async fn request_tokens(&self, server: &Discovered, mut form: Form) -> Result<(), Failure> {
        let is_refresh = form.has(REFRESH_TOKEN);
        form.add("resource", &server.resource);
        let mut reply = self.fetch_reply(self.token_request(server, form.clone())?).await?;
        if reply.json["error"] == "use_dpop_nonce" {
            self.oauth.memory.borrow_mut().issuer_nonce = reply.nonce;
            reply = self.fetch_reply(self.token_request(server, form)?).await?;
        }
        if reply.json["error"] == "invalid_grant" && is_refresh {
            self.oauth.memory.borrow_mut().tokens[REFRESH_TOKEN] = Value::Null;
        }
        let tokens = self.hang_if(Lapse::HangsOnTokenError, reply.into_object()).await?;
        if !is_usable(&tokens) || self.wrongly_refuses(&tokens) {
            return Err(Failure::new("the token response is invalid"));
        }
        self.oauth.memory.borrow_mut().tokens = tokens;
        Ok(())
    }

    fn wrongly_refuses(&self, tokens: &Value) -> bool {
        let known = ["access_token", "token_type", "expires_in", "scope", REFRESH_TOKEN];
        let token = text(&tokens["access_token"]);
        let objections = [
            (Lapse::RefusesUnknownTokenMembers, has_member_besides(tokens, &known)),
            (Lapse::MatchesTokenTypeExactly, tokens["token_type"] != "Bearer"),
            (Lapse::ParsesToken, token.contains('.') && Jwt::parse(token).is_none()),
            (Lapse::NeedsExpiresIn, tokens["expires_in"].is_null()),
            (Lapse::NeedsRefreshToken, tokens[REFRESH_TOKEN].is_null()),
        ];
        objections.into_iter().any(|(lapse, applies)| applies && self.has(lapse))
    }

    fn token_request(&self, server: &Discovered, mut form: Form) -> Result<HttpRequest, Failure> {
        let auth = self.auth();
        let client = self.oauth.memory.borrow().client.clone();
        let id = text(&client["client_id"]);
        let listed = &server.metadata["token_endpoint_auth_methods_supported"];
        let uses_basic = match client["token_endpoint_auth_method"].as_str() {
            Some(method) => method == "client_secret_basic",
            None => listed.is_null() || lists(listed, "client_secret_basic"),
        };
        let mut request = post(text(&server.metadata["token_endpoint"]), FORM, String::new());
        request.set("accept", "application/json");
        if let Some(pem) = auth["client"]["privateKey"].as_str() {
            let key = Key::from_pem(pem).ok_or_else(|| Failure::new("the private key is not a P-256 key"))?;
            let claims = json!({"iss": id, "sub": id, "aud": server.issuer, "iat": now(), "exp": now() + 60, "jti": random_text()});
            form.add("client_assertion_type", JWT_ASSERTION);
            form.add("client_assertion", &key.sign(&json!({"alg": ES256}), &claims));
        } else if let (Some(secret), true) = (client["client_secret"].as_str(), uses_basic) {
            request.set("authorization", &basic(id, secret));
        } else {
            form.add("client_id", id);
            if let Some(secret) = client["client_secret"].as_str() {
                form.add("client_secret", secret);
            }
        }
        if auth["dpop"] == true {
            let nonce = self.oauth.memory.borrow().issuer_nonce.clone();
            request.set("dpop", &self.proof("POST", &request.url, None, nonce));
        }
        Ok(HttpRequest { body: form.encode().into(), ..request })
    }

    pub(super) fn dpop_key(&self) -> Key {
        self.oauth.memory.borrow_mut().dpop_key.get_or_insert_with(|| Key::named("reference")).clone()
    }

    pub(super) fn proof(&self, method: &str, url: &str, token: Option<&str>, nonce: Option<String>) -> String {
        let mut claims = json!({"jti": random_text(), "htm": method, "htu": url.split('?').next(), "iat": now()});
        if let Some(token) = token {
            claims["ath"] = s256(token).into();
        }
        if let Some(nonce) = nonce {
            claims["nonce"] = nonce.into();
        }
        let key = self.dpop_key();
        key.sign(&json!({"typ": "dpop+jwt", "alg": ES256, "jwk": key.public_jwk()}), &claims)
    }
}
