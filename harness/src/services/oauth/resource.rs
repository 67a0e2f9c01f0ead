//! The guard in front of the MCP endpoint.

use super::{
    Answer, ENDPOINT, Provision, Purpose, Service, empty,
    metadata::Issuer,
    setup::{Moves, Refuses},
    token::lacks_nonce,
    with_header,
};
use crate::{
    protocol::{Message, json, oauth::Form},
    transcript::{HttpRequest, HttpResponse},
};

const RESOURCE_NONCE: &str = "proctor-nonce-of-resource";

/// The token of a request, even where it does not belong.
fn token_of(request: &HttpRequest) -> Option<String> {
    match request.header("authorization") {
        Some(header) => header.rsplit(' ').next().map(str::to_owned),
        None => Form::parse(&request.query).get("access_token").map(str::to_owned),
    }
}

impl Service {
    pub(super) fn refusal(&mut self, request: &HttpRequest, body: &[u8]) -> Option<Answer> {
        let is_call = json::read(body).is_ok_and(|document| document.value.method() == "tools/call");
        if self.setup.guards_only_calls && !(is_call && self.refuses_calls) {
            return None;
        }
        let purpose = if self.setup.guards_only_calls { Purpose::RefusedCall } else { Purpose::Refused };
        let refused = |response| Some(Answer::new(purpose, response));
        let Some(token) = token_of(request) else { return refused(self.challenge(401, &[])) };
        if self.setup.accepts.contains(&token) {
            return None;
        }
        let index = self
            .access_tokens
            .iter()
            .rposition(|known| known.value == token)
            .filter(|index| *index >= self.expired_tokens);
        let (Some(index), false) = (index, self.setup.refuses == Some(Refuses::Requests)) else {
            return refused(self.challenge(401, &[("error", "invalid_token")]));
        };
        if self.setup.dpop_nonce && request.method == "POST" && lacks_nonce(request, RESOURCE_NONCE) {
            return refused(with_header(
                self.challenge(401, &[("error", "use_dpop_nonce")]),
                "dpop-nonce",
                RESOURCE_NONCE,
            ));
        }
        if !self.refuses_calls || !is_call {
            return None;
        }
        self.refusal_of_call(index).map(|response| Answer::new(Purpose::RefusedCall, response))
    }

    /// Only calls are refused for expiry, scopes or a move. A client sends other requests when it likes, so refusing them
    /// would make runs differ. `index` is that of the call's token.
    fn refusal_of_call(&mut self, index: usize) -> Option<HttpResponse> {
        if self.setup.moves == Some(Moves::AtCall) {
            self.trusted = Issuer::Other;
        }
        let token = &self.access_tokens[index];
        let has_moved = self.setup.moves == Some(Moves::AtCall) && token.grant.issuer == Issuer::First;
        if has_moved || token.calls_left == Some(0) {
            return Some(self.challenge(401, &[("error", "invalid_token")]));
        }
        if let Some(needed) = &self.setup.call_scope {
            let is_granted = needed.split(' ').all(|scope| token.grant.scope.split(' ').any(|own| own == scope));
            if !is_granted || self.setup.refuses == Some(Refuses::Calls) {
                return Some(self.challenge(403, &[("error", "insufficient_scope"), ("scope", needed)]));
            }
        }
        if self.setup.redirects_call {
            return Some(with_header(empty(307), "location", &format!("{}{ENDPOINT}", self.origins.other)));
        }
        if let Some(calls_left) = &mut self.access_tokens[index].calls_left {
            *calls_left -= 1;
        }
        None
    }

    /// A case's own challenge is for 401 alone, and gains the `parameters` at its end.
    fn challenge(&self, status: u16, parameters: &[(&str, &str)]) -> HttpResponse {
        let scheme = if self.setup.provides(Provision::Dpop) { "DPoP" } else { "Bearer" };
        let mut header = match &self.setup.challenge {
            Some(challenge) if status == 401 => challenge.clone(),
            _ if self.is_one_origin => format!(r#"{scheme} realm="mcp""#),
            _ => format!(r#"{scheme} resource_metadata="{{metadata}}""#),
        };
        for (name, value) in parameters {
            let separator = if header.contains('=') { ", " } else { " " };
            header += &format!(r#"{separator}{name}="{value}""#);
        }
        with_header(empty(status), "www-authenticate", &self.filled(&header))
    }
}
