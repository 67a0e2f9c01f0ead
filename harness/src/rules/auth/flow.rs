//! What the rules of authorization remember of one client.

use serde_json::Value;

use super::record::*;
use crate::{
    protocol::oauth::{Address, REFRESH_TOKEN},
    rules::prelude::*,
    transcript::{
        Symbol,
        adapter::{self, Command},
        auth::Auth,
    },
};

/// How many of each kind of step are remembered.
const REMEMBERED: usize = 64;

#[derive(Default)]
pub struct Flow {
    pub current: Current,
    /// What the application gave the client, if the record has that.
    pub provided: Option<Auth>,
    /// The record is known to have all that the client did.
    pub is_complete: bool,
    /// The record is another program's log, which may have several tabs or processes of one client at once.
    pub is_log: bool,
    pub shows_application: bool,
    /// The application has chosen the scopes, so the server's suggestions do not bind the client.
    pub has_chosen_scopes: bool,
    /// The client has been restarted or logged out, and has not shown since that it still has a token.
    pub may_have_forgotten: bool,
    /// A browser strips Authorization from the HAR files that it saves, so its absence shows nothing until one was seen.
    pub shows_credentials: bool,
    /// The MCP endpoint that has asked for authorization.
    pub resource: Option<Address>,
    /// The latest, apart from those that only ask for a nonce.
    pub refusal: Option<Refusal>,
    pub resource_lookups: Vec<Lookup>,
    pub server_lookups: Vec<Lookup>,
    pub registrations: Vec<Registration>,
    pub authorizations: Vec<Authorization>,
    pub token_requests: Vec<TokenRequest>,
    pub tokens: Vec<AccessToken>,
    pub step_up: Option<StepUp>,
    /// For each command that stepped up, the scopes that were wanted.
    pub earlier_step_ups: Vec<Scopes>,
    /// How many tokens in a row have drawn 401 at their first use.
    pub useless_tokens: usize,
    /// Refusals of MCP requests since the client last made any other request or was told to do something.
    pub idle_refusals: usize,
    pub last_call: Option<Request>,
    /// The `jti` of each DPoP proof.
    pub proof_ids: Vec<String>,
    /// The nonce that the MCP server has asked for.
    pub resource_nonce: Option<Symbol>,
    /// In a log: the ids of the sessions that began without a token and have had none since.
    anonymous_sessions: Vec<String>,
    /// The last thing that the client did was to visit an authorization endpoint.
    is_at_browser: bool,
}

pub struct AccessToken {
    pub symbol: Symbol,
    pub from: TokenRequest,
    pub uses: usize,
    pub refusals: usize,
}

/// From a 403 for want of scope to the end of the command that drew it.
pub struct StepUp {
    pub wanted: Scopes,
    /// Of the client whose token was refused, if the record shows that.
    client_id: Option<String>,
    pub authorizations: usize,
    /// A token has been issued for one of those authorizations, and no request has had it yet.
    pub has_unused_token: bool,
}

fn remember<T>(list: &mut Vec<T>, item: T) {
    if list.len() == REMEMBERED {
        list.remove(0);
    }
    list.push(item);
}

impl State for Flow {
    fn before_checks(&mut self, fact: &Fact<'_>, view: &View<'_>) {
        match fact {
            Fact::Event(event) => self.read_event(event, view),
            Fact::Http(request) if self.is_active() => {
                self.current = Current::of_call(Request::new(request.head, String::new(), request.message.cloned()));
            }
            // Most records have no authorization, so little is spent on them. A refusal needs only the address.
            Fact::Http(request) => self.last_call = Some(Request::to_address_of(request.head)),
            Fact::Return(returned) if matches!(returned.command, Command::Connect(_) | Command::Request(_)) => {
                let error = returned.outcome.failure().map(|failure| failure.message.clone());
                let is_the_clients = |failure: &adapter::Failure| failure.kind == adapter::FailureKind::Client;
                if returned.outcome.failure().is_none_or(is_the_clients) {
                    self.current.ending = Some(Ending { has_failed: error.is_some(), error });
                }
            }
            _ => {}
        }
        if !view.record.is_one_run && self.is_new_login() {
            let (current, resource) = (std::mem::take(&mut self.current), self.resource.take());
            let (anonymous_sessions, is_log) = (std::mem::take(&mut self.anonymous_sessions), self.is_log);
            *self = Flow { current, resource, anonymous_sessions, is_log, shows_credentials: true, ..Flow::default() };
        }
        if self.is_other_tabs_authorization() {
            self.step_up = None;
        }
    }

    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        if !matches!(fact, Fact::Event(_) | Fact::Http(_) | Fact::Return(_)) {
            return;
        }
        let current = std::mem::take(&mut self.current);
        if let Some(request) = &current.request {
            self.shows_credentials |= request.head.header("authorization").is_some();
            self.is_at_browser = current.authorization.is_some();
            if current.call.is_none() {
                self.idle_refusals = 0;
            }
        }
        if let Some(call) = current.call {
            self.take_call(call);
        }
        if let Some(refusal) = current.refusal {
            self.take_refusal(refusal);
        }
        if let Some(lookup) = current.resource_lookup {
            remember(&mut self.resource_lookups, lookup);
        }
        if let Some(lookup) = current.server_lookup {
            remember(&mut self.server_lookups, lookup);
        }
        if let Some(registration) = current.registration {
            remember(&mut self.registrations, registration);
        }
        if let Some(authorization) = current.authorization {
            if let Some(step_up) = &mut self.step_up {
                step_up.authorizations += 1;
            }
            remember(&mut self.authorizations, authorization);
        }
        if let Some(token) = current.token {
            self.take_token_request(token);
        }
        if current.ending.is_some()
            && let Some(step_up) = self.step_up.take()
            && step_up.authorizations > 0
        {
            remember(&mut self.earlier_step_ups, step_up.wanted);
        }
    }
}

impl Flow {
    /// In a long record the user may log out, or start another client, after a token has been used.
    fn is_new_login(&self) -> bool {
        self.tokens.iter().any(|token| token.uses > 0)
            && self.current.call.as_ref().is_some_and(Request::begins_without_token)
    }

    /// Whether the authorization being judged is by another client than the one that has to step up.
    fn is_other_tabs_authorization(&self) -> bool {
        let (Some(step_up), Some(authorization)) = (&self.step_up, &self.current.authorization) else { return false };
        let ids = step_up.client_id.as_deref().zip(authorization.parameters.get("client_id"));
        self.is_log && ids.is_some_and(|(refused, authorizing)| refused != authorizing)
    }

    /// Whether `call` is in a session that has never had a token, and so may be another tab's.
    pub fn is_anonymous(&self, call: &Request) -> bool {
        self.anonymous_sessions.iter().any(|id| call.session_id() == Some(id))
    }

    fn read_event(&mut self, event: &Event, view: &View<'_>) {
        self.is_log = view.record.may_be_partial;
        self.is_complete = !view.record.may_be_partial && view.record.is_one_run;
        self.shows_credentials |= !view.record.may_be_partial;
        self.shows_application = view.record.shows_application;
        match event {
            Event::Exchange(exchange) => {
                let named = self.named_metadata().and_then(Address::of).filter(|_| exchange.request.method == "GET");
                self.current = Current::of_exchange(exchange, |address| {
                    if named.as_ref() == Some(address) { Some("resource_metadata") } else { self.role_of(address) }
                });
                self.merge_repeated_visit();
            }
            Event::HttpRequest { request, background: true, .. } if self.is_active() => {
                self.current = Current::of_call(Request::new(request, String::new(), None));
            }
            Event::HttpResponse { status, headers, .. } => {
                self.current.refusal = Refusal::read(*status, headers);
                let is_anonymous =
                    |call: &Request| call.session_id().is_none() && !call.head.headers.contains_key("authorization");
                if let Some(id) = headers.get("mcp-session-id")
                    && self.is_log
                    && self.last_call.as_ref().is_some_and(is_anonymous)
                {
                    remember(&mut self.anonymous_sessions, id.clone());
                }
            }
            Event::Command { command, .. } => {
                self.idle_refusals = 0;
                match command {
                    Command::Restart => self.may_have_forgotten = true,
                    Command::Use(call) if call.option == "authLogout" => self.may_have_forgotten = true,
                    Command::Use(call) if call.option == "authClearStore" => self.forget_logins(),
                    Command::Connect(connect) => {
                        self.provided = connect.auth.clone();
                        self.has_chosen_scopes = connect.options.contains_key("authScopes");
                    }
                    _ => {}
                }
            }
            Event::Exited(exit) => self.current.ending = Some(Ending { error: None, has_failed: exit.code != Some(0) }),
            _ => {}
        }
    }

    /// The URL that the latest challenge gives for the resource metadata.
    pub fn named_metadata(&self) -> Option<&str> {
        self.refusal.as_ref()?.parameters.get("resource_metadata")
    }

    /// With an empty store the client starts afresh, and its next login is judged by itself.
    fn forget_logins(&mut self) {
        *self = Flow {
            provided: self.provided.take(),
            resource: self.resource.take(),
            is_complete: self.is_complete,
            shows_application: self.shows_application,
            shows_credentials: self.shows_credentials,
            has_chosen_scopes: self.has_chosen_scopes,
            ..Flow::default()
        };
    }

    /// A client may fetch the authorization URL itself before it opens it. That is one authorization.
    fn merge_repeated_visit(&mut self) {
        let (Some(last), Some(next)) = (self.authorizations.last(), &self.current.authorization) else { return };
        if self.is_at_browser && last.url.is_none() && last.parameters == next.parameters {
            self.authorizations.pop();
            if let Some(step_up) = &mut self.step_up {
                step_up.authorizations = step_up.authorizations.saturating_sub(1);
            }
        }
    }

    fn take_call(&mut self, call: Request) {
        let is_newest = |token: &AccessToken| call.token() == Some(&token.symbol);
        if let Some(step_up) = &mut self.step_up
            && self.tokens.last().is_some_and(is_newest)
            // The end of the session is no repeat of the refused request.
            && call.head.method != "DELETE"
        {
            let is_over = std::mem::take(&mut step_up.has_unused_token);
            // A log has no commands, so the use of the new token is all that shows the end.
            if is_over && !self.is_complete {
                self.step_up = None;
            }
        }
        if let Some(token) = self.token_mut(&call) {
            token.uses += 1;
            if token.uses > 1 && token.refusals == 0 {
                self.useless_tokens = 0;
            }
        }
        if call.head.header("authorization").is_some() {
            // The DELETE may be the last word of the client from before the restart.
            self.may_have_forgotten &= call.head.method != "POST";
            self.anonymous_sessions.retain(|id| call.session_id() != Some(id));
        }
        self.take_proof(&call);
        self.last_call = Some(call);
    }

    fn take_proof(&mut self, request: &Request) {
        if let Some(id) = request.proof().and_then(|proof| proof.facts["jti"].as_str().map(str::to_owned)) {
            remember(&mut self.proof_ids, id);
        }
    }

    /// The refusal is taken for that of the latest request.
    fn take_refusal(&mut self, refusal: Refusal) {
        let call = self.last_call.clone().unwrap_or_default();
        if self.last_call.is_some() {
            self.resource = Some(call.address.clone());
        }
        self.idle_refusals += 1;
        if refusal.wants_nonce() {
            self.resource_nonce = refusal.nonce;
            return;
        }
        if refusal.wants_scope() {
            let authorizations = self.step_up.as_ref().map_or(0, |step_up| step_up.authorizations);
            let client_id = self.token_of(&call).and_then(|token| token.from.client_id());
            self.step_up =
                Some(StepUp { wanted: refusal.scopes(), client_id, authorizations, has_unused_token: false });
        } else if let Some(token) = self.token_mut(&call) {
            token.refusals += 1;
            if token.uses == 1 {
                self.useless_tokens += 1;
            }
        }
        self.refusal = Some(refusal);
    }

    fn take_token_request(&mut self, request: TokenRequest) {
        self.take_proof(&request.request);
        if let Some(symbol) = request.issued("access_token").filter(|_| request.answer["token_type"] != "N_A") {
            if let Some(step_up) = &mut self.step_up {
                step_up.has_unused_token = request.form.has("code");
            }
            remember(&mut self.tokens, AccessToken { symbol, from: request.clone(), uses: 0, refusals: 0 });
        }
        remember(&mut self.token_requests, request);
    }

    fn token_mut(&mut self, call: &Request) -> Option<&mut AccessToken> {
        let symbol = call.token()?;
        self.tokens.iter_mut().rfind(|token| token.symbol == *symbol)
    }

    /// Whether the record has anything of authorization so far.
    fn is_active(&self) -> bool {
        self.refusal.is_some() || !self.token_requests.is_empty()
    }

    fn role_of(&self, address: &Address) -> Option<&'static str> {
        let is_named =
            |role: &usize| self.server_lookups.iter().any(|it| it.endpoints[*role].as_ref() == Some(address));
        (0..ENDPOINTS.len()).find(is_named).map(|role| ENDPOINTS[role])
    }

    /// The metadata of authorization servers, newest first.
    pub fn servers(&self) -> impl Iterator<Item = &Value> {
        self.server_lookups.iter().rev().map(|lookup| &lookup.document).filter(|document| document.is_object())
    }

    /// The metadata of the authorization server that has an endpoint at `address`, or else one on its host.
    pub fn server_at(&self, address: &Address) -> Option<&Value> {
        let newest_with = |fits: &dyn Fn(&Address) -> bool| {
            self.server_lookups.iter().rfind(|lookup| lookup.endpoints.iter().flatten().any(fits))
        };
        let lookup = newest_with(&|own| own == address).or_else(|| newest_with(&|own| own.host == address.host))?;
        Some(&lookup.document)
    }

    /// Whether both addresses belong to one authorization server, or `None` if no metadata tells.
    pub fn is_same_server(&self, one: &Address, other: &Address) -> Option<bool> {
        Some(self.server_at(one)?["issuer"] == self.server_at(other)?["issuer"])
    }

    /// The newest resource metadata.
    pub fn resource_metadata(&self) -> Option<&Lookup> {
        self.resource_lookups.iter().rfind(|lookup| lookup.document.is_object())
    }

    /// The issuers that the newest resource metadata names.
    pub fn listed_issuers(&self) -> Vec<&str> {
        self.resource_metadata().map(|lookup| strings(&lookup.document["authorization_servers"])).unwrap_or_default()
    }

    /// The registration that gave the client this id.
    pub fn registration_of(&self, client_id: &str) -> Option<&Registration> {
        self.registrations.iter().rfind(|registration| registration.answer["client_id"] == client_id)
    }

    /// The newest successful registration with the server that has an endpoint at `address`.
    pub fn registration_at(&self, address: &Address) -> Option<&Registration> {
        self.registrations.iter().rfind(|registration| {
            let at = &registration.request.address;
            registration.answer["client_id"].is_string()
                && self.is_same_server(at, address).unwrap_or(at.host == address.host)
        })
    }

    /// The authorization whose code `request` redeems.
    pub fn authorization_for(&self, request: &TokenRequest) -> Option<&Authorization> {
        let code = request.form.get("code")?;
        self.authorizations.iter().rfind(|authorization| authorization.callback.get("code") == Some(code))
    }

    /// The request that brought the refresh token which `request` presents.
    pub fn source_of_refresh(&self, request: &TokenRequest) -> Option<&TokenRequest> {
        let presented = symbol_in(&request.form, REFRESH_TOKEN)?;
        self.token_requests.iter().find(|earlier| earlier.issued(REFRESH_TOKEN).as_ref() == Some(&presented))
    }

    /// The access token that `call` has, if the record shows it being issued.
    pub fn token_of(&self, call: &Request) -> Option<&AccessToken> {
        let symbol = call.token()?;
        self.tokens.iter().rfind(|token| token.symbol == *symbol)
    }
}
