//! OAuth: the token on each MCP request, and what the client does when a request is refused.

mod code_flow;
mod discovery;
mod grants;
mod options;

use std::cell::RefCell;

use serde_json::{Value, json};
use tokio::sync::Mutex;

use self::discovery::Discovered;
pub use self::options::OPTIONS;
use super::{
    client::Client,
    edit::{HttpRequest, Source},
    environment::Response,
    failure::Failure,
    lapse::Lapse,
};
use crate::protocol::oauth::{Challenge, Form, is_loopback, jwt::Key};

/// How often one request may be refused before the client gives up.
const MOST_REFUSALS: usize = 3;

#[derive(Default)]
pub struct OAuth {
    memory: RefCell<Memory>,
    /// Held while a token is being got, so that requests which are refused together share one.
    renewal: Mutex<()>,
}

impl OAuth {
    /// Takes what a client before this one has stored: its registration, its tokens and their key.
    pub fn load_store_of(&self, earlier: &OAuth) {
        let Memory { server, client, tokens, asked_scopes, dpop_key, .. } = earlier.memory.take();
        self.memory.replace(Memory { server, client, tokens, asked_scopes, dpop_key, ..Memory::default() });
    }
}

#[derive(Default)]
struct Memory {
    server: Option<Discovered>,
    /// The answer to registering, or credentials in the same form.
    client: Value,
    /// The latest token response.
    tokens: Value,
    asked_scopes: Vec<String>,
    /// The scopes of a step-up that did not help.
    futile_scope: Option<String>,
    /// Why the workload's JWT was refused. It is not presented again.
    refused_assertion: Option<Failure>,
    dpop_key: Option<Key>,
    resource_nonce: Option<String>,
    issuer_nonce: Option<String>,
    has_refreshed: bool,
    /// The tokens that the application has put aside.
    backup: Value,
    /// How many of the tokens that the application supplies have been refused.
    refused_given_tokens: usize,
}

/// A whole response from a party other than the MCP endpoint.
struct Reply {
    status: u16,
    text: String,
    json: Value,
    nonce: Option<String>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn lists(array: &Value, item: &str) -> bool {
    array.as_array().is_some_and(|items| items.iter().any(|own| own == item))
}

fn has_member_besides(object: &Value, known: &[&str]) -> bool {
    object.as_object().is_some_and(|members| members.keys().any(|name| !known.contains(&name.as_str())))
}

fn random_text() -> String {
    std::iter::repeat_with(fastrand::alphanumeric).take(48).collect()
}

impl Client {
    fn auth(&self) -> Value {
        self.setup.borrow()["auth"].clone()
    }

    /// Never returns if `outcome` is a failure and the client has this lapse.
    async fn hang_if<T>(&self, lapse: Lapse, outcome: Result<T, Failure>) -> Result<T, Failure> {
        if outcome.is_err() && self.has(lapse) {
            std::future::pending::<()>().await;
        }
        outcome
    }

    /// Sends a request to the MCP endpoint, and sends it again after each refusal that a new token can answer.
    pub async fn perform_authorized(&self, request: HttpRequest) -> Result<Response, Failure> {
        if self.setup.borrow()["auth"].is_null() {
            return self.perform(request).await;
        }
        let most_refusals =
            if self.has(Lapse::NeverGivesUp) || self.has(Lapse::StepsUpForEver) { usize::MAX } else { MOST_REFUSALS };
        let mut stepped_up = false;
        for _ in 0..most_refusals {
            let token = self.oauth.memory.borrow().tokens["access_token"].clone();
            let response = self.perform(self.with_token(request.clone())).await?;
            if response.status == 307 && self.has(Lapse::SendsTokenAfterRedirect) {
                let url = response.header("location").unwrap_or_default().to_owned();
                return self.perform(self.with_token(HttpRequest { url, ..request })).await;
            }
            if request.method == "DELETE" || !matches!(response.status, 401 | 403) {
                return Ok(response);
            }
            let challenge = Challenge::for_token(response.header("www-authenticate").unwrap_or_default());
            let challenge = challenge.unwrap_or_default().parameters;
            match challenge.get("error") {
                _ if self.given_token().is_some() && response.status == 403 => return Ok(response),
                _ if self.given_token().is_some() => self.replace_given_token()?,
                Some("use_dpop_nonce") => {
                    self.oauth.memory.borrow_mut().resource_nonce = response.header("dpop-nonce").map(String::from);
                }
                Some("insufficient_scope") => {
                    self.step_up(&challenge, stepped_up).await?;
                    stepped_up = true;
                }
                _ if response.status == 403 => return Ok(response),
                _ if request.message["method"] != "tools/call"
                    && !token.is_null()
                    && self.has(Lapse::RenewsOnlyForCalls) =>
                {
                    return Ok(response);
                }
                _ if !token.is_null() && self.has(Lapse::HangsOnEarly401) => std::future::pending().await,
                _ => self.renew(&challenge, &token).await?,
            }
        }
        Err(Failure::new("the server keeps refusing the request"))
    }

    fn with_token(&self, mut request: HttpRequest) -> HttpRequest {
        let tokens = self.oauth.memory.borrow().tokens.clone();
        let given = self.given_token();
        let Some(token) = given.as_deref().or(tokens["access_token"].as_str()) else { return request };
        if text(&tokens["token_type"]).eq_ignore_ascii_case("dpop") {
            let nonce = self.oauth.memory.borrow().resource_nonce.clone();
            request.set("authorization", &format!("DPoP {token}"));
            request.set("dpop", &self.proof(request.method, &request.url, Some(token), nonce));
        } else {
            request.set("authorization", &format!("Bearer {token}"));
        }
        request
    }

    /// Gets a token in place of `refused`, unless another request has done so meanwhile.
    async fn renew(&self, challenge: &Form, refused: &Value) -> Result<(), Failure> {
        let tokens = self.oauth.memory.borrow().tokens.clone();
        let _renewing = self.oauth.renewal.lock().await;
        if self.has(Lapse::RefreshesForEachRefusal) && !refused.is_null() {
            let server = self.discover_server(challenge).await?;
            return self.refresh(&server, text(&tokens["refresh_token"])).await;
        }
        if self.oauth.memory.borrow().tokens["access_token"] != *refused {
            return Ok(());
        }
        let server = self.discover_server(challenge).await?;
        self.turn_to(&server)?;
        if !self.auth()["grant"].is_null() {
            if !refused.is_null() && self.has(Lapse::GetsOneTokenOnly) {
                return Err(Failure::new("the token has run out"));
            }
            return self.use_extension_grant(&server, challenge).await;
        }
        let refresh_token = self.oauth.memory.borrow().tokens["refresh_token"].clone();
        if let Some(refresh_token) = refresh_token.as_str() {
            let has_refreshed = std::mem::replace(&mut self.oauth.memory.borrow_mut().has_refreshed, true);
            if has_refreshed && self.has(Lapse::RefreshesOnlyOnce) {
                return Err(Failure::new("the token was refused again after a refresh"));
            }
            let tries = if self.has(Lapse::RepeatsRefusedRefresh) { 3 } else { 1 };
            for _ in 0..tries {
                match self.refresh(&server, refresh_token).await {
                    // The refresh token may well be good, once the server is back.
                    Err(failure) if failure.status >= Some(500) => return Err(failure),
                    Err(_) => {}
                    Ok(()) => return Ok(()),
                }
            }
        }
        let mut scopes = self.scopes_or(server.first_scopes(challenge));
        scopes.extend(self.oauth.memory.borrow().asked_scopes.clone());
        self.authorize(&server, scopes).await
    }

    /// Forgets what belongs to another authorization server.
    fn turn_to(&self, server: &Discovered) -> Result<(), Failure> {
        let mut memory = self.oauth.memory.borrow_mut();
        let has_moved = memory.server.as_ref().is_some_and(|old| old.issuer != server.issuer);
        memory.server = Some(server.clone());
        if !has_moved {
            return Ok(());
        }
        if self.has(Lapse::GivesUpAfterMove) {
            return Err(Failure::new("the authorization server has changed"));
        }
        if !self.has(Lapse::KeepsIdAfterMove) {
            memory.client = Value::Null;
        }
        if !self.has(Lapse::KeepsRefreshTokenAfterMove) {
            memory.tokens = Value::Null;
        }
        Ok(())
    }

    async fn step_up(&self, challenge: &Form, has_tried: bool) -> Result<(), Failure> {
        let _renewing = self.oauth.renewal.lock().await;
        let wanted = challenge.get("scope").unwrap_or_default().to_owned();
        let refusal = Failure::new(format!("the token lacks the scope {wanted}"));
        if has_tried && !self.has(Lapse::StepsUpForEver) {
            if !self.has(Lapse::ForgetsFutileStepUp) {
                self.oauth.memory.borrow_mut().futile_scope = Some(wanted);
            }
            return Err(refusal);
        }
        if self.oauth.memory.borrow().futile_scope.as_ref() == Some(&wanted) || self.has(Lapse::NeverStepsUp) {
            return Err(refusal);
        }
        let server = self.discover_server(challenge).await?;
        self.turn_to(&server)?;
        if !self.auth()["grant"].is_null() {
            return self.use_extension_grant(&server, challenge).await;
        }
        let mut scopes = self.oauth.memory.borrow().asked_scopes.clone();
        scopes.extend(wanted.split_whitespace().map(String::from));
        self.authorize(&server, scopes).await?;
        if self.has(Lapse::DropsRequestAfterStepUp) { Err(refusal) } else { Ok(()) }
    }

    /// Makes a request of another party, which must be on this machine.
    async fn fetch_reply(&self, request: HttpRequest) -> Result<Reply, Failure> {
        if !is_loopback(&request.url) {
            return Err(Failure::new(format!("{} is not on this machine", request.url)));
        }
        if request.url.starts_with("http:") && self.has(Lapse::RefusesPlainHttp) {
            return Err(Failure::new("OAuth endpoints must use HTTPS"));
        }
        let mut response = self.perform(request).await?;
        let body = self.read(response.whole_body().await, Source::OAuthBody).await;
        Ok(Reply {
            status: response.status,
            json: serde_json::from_slice(&body).unwrap_or_default(),
            text: String::from_utf8_lossy(&body).into_owned(),
            nonce: response.header("dpop-nonce").map(String::from),
        })
    }

    /// The extensions to declare among the capabilities.
    pub fn auth_extensions(&self) -> Option<Value> {
        match self.setup.borrow()["auth"]["grant"].as_str()? {
            "client_credentials" => Some(json!({"io.modelcontextprotocol/oauth-client-credentials": {}})),
            "enterprise" => Some(json!({"io.modelcontextprotocol/enterprise-managed-authorization": {}})),
            _ => None,
        }
    }
}

fn post(url: &str, content_type: &str, body: String) -> HttpRequest {
    let mut request = HttpRequest { method: "POST", url: url.to_owned(), body: body.into(), ..HttpRequest::default() };
    request.set("content-type", content_type);
    request
}

impl Reply {
    /// The JSON object of a success, or else what the server gave as its reason.
    fn into_object(self) -> Result<Value, Failure> {
        if (200..300).contains(&self.status) && self.json.is_object() {
            return Ok(self.json);
        }
        let reason = format!("{} {}", text(&self.json["error"]), text(&self.json["error_description"]));
        let status = Some(self.status).filter(|status| *status >= 500);
        Err(Failure { status, ..Failure::new(format!("HTTP {} {}", self.status, reason.trim())) })
    }
}
