//! Registration, the authorization endpoint, and the browser of a user who always agrees.

use serde_json::{Value, json};

use super::{Answer, Purpose, Service, empty, metadata::Issuer, oauth_error, setup::Moves, token::Grant, with_header};
use crate::{
    protocol::oauth::{Address, Form},
    transcript::HttpResponse,
};

/// Where the user is sent back to if the client has not said.
const FALLBACK_REDIRECT: &str = "http://localhost/callback";

impl Service {
    pub(super) fn register(&mut self, issuer: Issuer, body: &str) -> HttpResponse {
        let Ok(mut client @ Value::Object(_)) = serde_json::from_str(body) else {
            return oauth_error("invalid_client_metadata", "The body is not a JSON object.");
        };
        let metadata = self.server_metadata(issuer);
        let methods = metadata["token_endpoint_auth_methods_supported"].as_array().cloned().unwrap_or_default();
        let asked = &client["token_endpoint_auth_method"];
        let is_granted = methods.contains(asked) || self.setup.registers_as_asked && asked.is_string();
        if !is_granted {
            client["token_endpoint_auth_method"] = methods.first().cloned().unwrap_or_else(|| "none".into());
        }
        client["client_id"] = self.issue("client").into();

        let method = self.setup.registration.get("token_endpoint_auth_method");
        if method.unwrap_or(&client["token_endpoint_auth_method"]) != "none" {
            client["client_secret"] = self.issue("secret").into();
            client["client_secret_expires_at"] = 0.into();
        }
        let response = self.document_or_refusal(201, client, &self.setup.registration);
        let sent: Value = serde_json::from_str(&response.body).unwrap_or_default();
        if let Some(id) = sent["client_id"].as_str() {
            self.registered.push((id.to_owned(), sent["client_secret"].as_str().map(str::to_owned)));
        }
        response
    }

    /// Answers a GET of the authorization endpoint. It shows no page.
    pub(super) fn redirect(&mut self, issuer: Issuer, parameters: Form) -> Answer {
        let callback = self.callback(issuer, &parameters);
        let response = if callback.bytes().all(|byte| byte.is_ascii_graphic()) {
            with_header(empty(302), "location", &callback)
        } else {
            oauth_error("invalid_request", "The redirect URI is not a URI.")
        };
        Answer { purpose: Purpose::Authorization, parameters, response }
    }

    /// Gives the URL at which a browser that opens `url` ends up. Nothing is fetched: anywhere else, the user leaves.
    pub(super) fn browse(&mut self, url: &str) -> Answer {
        let parameters = Form::of_url(url);
        let address = Address::of(url).filter(|_| url.starts_with("http:")).unwrap_or_default();
        let mut issuers = [Issuer::First, Issuer::Other].into_iter();
        let response = match issuers.find(|issuer| self.is_endpoint(*issuer, "authorization_endpoint", &address)) {
            Some(issuer) => {
                let response = HttpResponse { body: self.callback(issuer, &parameters), ..empty(200) };
                with_header(response, "content-type", "text/plain")
            }
            None => empty(204),
        };
        Answer { purpose: Purpose::Authorization, parameters, response }
    }

    fn callback(&mut self, issuer: Issuer, request: &Form) -> String {
        let code = self.issue("code");
        let scope = request.get("scope").unwrap_or_default().to_owned();
        let mut members = json!({"code": code});
        if let Some(state) = request.get("state") {
            members["state"] = state.into();
        }
        if self.server_metadata(issuer)["authorization_response_iss_parameter_supported"] == true {
            members["iss"] = self.issuer_url(issuer).into();
        }
        if self.setup.moves == Some(Moves::InMidFlow) {
            self.trusted = Issuer::Other;
        }
        let members = self.changed(members, &self.setup.callback);
        let has =
            |(name, word): (&String, &String)| request.get(name).unwrap_or_default().split(' ').any(|it| it == word);
        let grant = Grant { issuer, scope, can_be_refreshed: self.setup.offline_access.iter().all(has) };
        self.codes.push((members["code"].as_str().map_or(code, str::to_owned), grant));
        let mut parameters = Form::default();
        for (name, value) in members.as_object().into_iter().flatten() {
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                parameters.0.extend(Form::of_members(&json!({name: value})).0);
            }
        }
        for (_, value) in &mut parameters.0 {
            *value = value.replace("{state}", request.get("state").unwrap_or_default());
        }
        let redirect_uri = request.get("redirect_uri").unwrap_or(FALLBACK_REDIRECT);
        parameters.appended_to(redirect_uri.split('#').next().unwrap_or_default())
    }
}
