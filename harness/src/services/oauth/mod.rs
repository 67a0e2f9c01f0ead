//! The fake protected resource, its authorization servers and the user's browser.
//!
//! They refuse a code, a token or a secret that they did not issue. Whatever else is wrong with a request is the judge's to find,
//! so that one run shows all that a client gets wrong.

mod authorization;
mod credentials;
mod metadata;
mod resource;
mod setup;
mod token;

use serde_json::{Value, json};

pub use self::setup::{AuthSetup, Moves, NOWHERE, OTHER_IDENTITIES, Origins, Provision, Refuses};
use self::{
    metadata::Issuer,
    setup::{Changes, Occasion, Outage},
    token::Grant,
};
use crate::{
    protocol::{
        Revision,
        oauth::{Address, BROWSER_PATH, Form, REFRESH_TOKEN, RESOURCE_METADATA},
    },
    transcript::{Headers, HttpRequest, HttpResponse},
};

/// The path of the MCP endpoint.
const ENDPOINT: &str = "/mcp";

/// Requests and refusals in a row, with no MCP request served in between, after which a client is cut off with 410.
const MOST_IN_A_ROW: usize = 100;

/// What a request was for. A case's patterns see it as `oauth`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// The MCP endpoint turned it away.
    Refused,
    /// The same for a call with a token that was issued here, or for any call if only calls are guarded.
    RefusedCall,
    ResourceMetadata,
    ServerMetadata,
    Registration,
    Authorization,
    Token,
    Revocation,
    Unknown,
}

pub struct Answer {
    pub purpose: Purpose,
    /// The parameters of an authorization or token request.
    pub parameters: Form,
    pub response: HttpResponse,
}

pub struct Service {
    /// As the case has it, with all its phases.
    written: AuthSetup,
    phase: usize,
    /// What holds in this phase.
    setup: AuthSetup,
    origins: Origins,
    /// As in 2025-03-26: there is no resource metadata, and the MCP server is its own authorization server.
    is_one_origin: bool,
    /// The authorization server that the resource trusts.
    trusted: Issuer,
    /// The id of each client that has registered, and its secret if it has one.
    registered: Vec<(String, Option<String>)>,
    codes: Vec<(String, Grant)>,
    access_tokens: Vec<token::AccessToken>,
    /// This many of them, from the first, are good for no request.
    expired_tokens: usize,
    refresh_tokens: Vec<(String, Grant)>,
    /// How many ids, codes and tokens have been issued.
    issued: usize,
    in_a_row: usize,
    is_taken_up: bool,
    refuses_calls: bool,
    seen: Vec<Purpose>,
}

impl Service {
    pub fn new(setup: AuthSetup, origins: Origins, revision: Option<Revision>) -> Service {
        let has_no_resource_metadata = setup.resource_metadata_at.as_deref() == Some(NOWHERE);
        Service {
            setup: setup.in_phase(0),
            written: setup,
            phase: 0,
            origins,
            is_one_origin: revision == Some(Revision::V2025_03_26) || has_no_resource_metadata,
            trusted: Issuer::First,
            registered: Vec::new(),
            codes: Vec::new(),
            access_tokens: Vec::new(),
            expired_tokens: 0,
            refresh_tokens: Vec::new(),
            issued: 0,
            in_a_row: 0,
            is_taken_up: false,
            refuses_calls: true,
            seen: Vec::new(),
        }
    }

    /// Whether the client has shown that it has authorization, and any extension that the case is about.
    pub fn is_taken_up(&self) -> bool {
        self.is_taken_up
    }

    /// From now on, every token that was issued is good for a call.
    pub fn stop_refusing_calls(&mut self) {
        self.refuses_calls = false;
    }

    pub fn expire_tokens(&mut self) {
        self.expired_tokens = self.access_tokens.len();
        if self.phase < self.written.phases.len() {
            self.phase += 1;
            self.setup = self.written.in_phase(self.phase);
            self.in_a_row = 0;
        }
    }

    pub fn has_extension(&self) -> bool {
        self.extension_grant().is_some() || self.setup.provides(Provision::Dpop)
    }

    pub fn has_heard_client(&self) -> bool {
        !self.seen.is_empty()
    }

    pub fn has_seen(&self, purpose: Purpose) -> bool {
        self.seen.contains(&purpose)
    }

    /// Answers a request, or gives `None` if it is for the MCP server and may pass.
    pub fn answer(&mut self, request: &HttpRequest, body: &[u8]) -> Option<Answer> {
        let mut answer = self.decide(request, body)?;
        for amendment in occasions(&answer, request).iter().filter_map(|occasion| self.setup.responses.get(occasion)) {
            answer.response = amendment.apply(answer.response);
            if amendment.body.is_some() {
                answer.response.body = self.filled(&answer.response.body);
            }
            answer.response.headers.values_mut().for_each(|value| *value = self.filled(value));
        }
        if !self.has_seen(answer.purpose) {
            self.seen.push(answer.purpose);
        }
        Some(answer)
    }

    fn decide(&mut self, request: &HttpRequest, body: &[u8]) -> Option<Answer> {
        let address = Address::new(request.header("host").unwrap_or_default(), request.bare_path());
        self.in_a_row += 1;
        // Without its metadata, a client would rightly turn to the default endpoints.
        if self.in_a_row > MOST_IN_A_ROW && !address.path.contains("/.well-known/") {
            return Some(Answer::new(Purpose::Unknown, empty(410)));
        }
        if address.path == ENDPOINT && self.is_on_resource_origin(&address) {
            let refusal = self.refusal(request, body);
            if refusal.is_none() {
                self.in_a_row = 0;
            }
            return refusal;
        }
        if let Some(status) = self.setup.redirects_login
            && address.path != BROWSER_PATH
            && request.query.is_empty()
        {
            let location = format!("{}?moved", request.bare_path());
            return Some(Answer::new(Purpose::Unknown, with_header(empty(status), "location", &location)));
        }
        let answer = self.route(&address, request, &String::from_utf8_lossy(body));
        self.is_taken_up |= self.shows_support(&address, request, &answer);
        Some(answer)
    }

    /// The resource may be reached under any name of this machine.
    fn is_on_resource_origin(&self, address: &Address) -> bool {
        let is_on = |origin: &str| Address::of(origin).is_some_and(|origin| origin.host == address.host);
        !is_on(&self.origins.issuer) && !is_on(&self.origins.other)
    }

    fn route(&mut self, address: &Address, request: &HttpRequest, body: &str) -> Answer {
        if address.path == BROWSER_PATH && request.method == "POST" {
            return self.browse(body.trim());
        }
        if self.is_on_resource_origin(address) && self.resource_metadata_path().as_ref() == Some(&address.path) {
            return Answer::new(Purpose::ResourceMetadata, json_response(200, &self.resource_metadata()));
        }
        if self.is_one_origin && address.path.starts_with(RESOURCE_METADATA) {
            return Answer::new(Purpose::ResourceMetadata, empty(404));
        }
        for issuer in [Issuer::First, Issuer::Other] {
            // A client must take the slash off an issuer's path before it looks for the metadata.
            let keeps_slash = self.issuer_url(issuer).ends_with('/') && request.bare_path().ends_with('/');
            if self.server_metadata_address(issuer).as_ref() == Some(address) && !keeps_slash {
                return Answer::new(Purpose::ServerMetadata, json_response(200, &self.server_metadata(issuer)));
            }
            if self.is_endpoint(issuer, "registration_endpoint", address) {
                let response = self.outage(Outage::Registration).unwrap_or_else(|| self.register(issuer, body));
                return Answer::new(Purpose::Registration, response);
            }
            if self.is_endpoint(issuer, "authorization_endpoint", address) {
                return self.redirect(issuer, Form::parse(&request.query));
            }
            // A server may use one address for both.
            let asks_for_token = self.is_endpoint(issuer, "token_endpoint", address) && !Form::parse(body).has("token");
            if self.is_endpoint(issuer, "revocation_endpoint", address) && !asks_for_token {
                return Answer::new(Purpose::Revocation, empty(200));
            }
            if self.is_endpoint(issuer, "token_endpoint", address) {
                let parameters = Form::parse(body);
                let kind =
                    if parameters.get("grant_type") == Some(REFRESH_TOKEN) { Outage::Refresh } else { Outage::Token };
                let response = self.outage(kind).unwrap_or_else(|| self.token(issuer, request, &parameters));
                return Answer { purpose: Purpose::Token, parameters, response };
            }
        }
        Answer::new(Purpose::Unknown, empty(404))
    }

    /// The error page for a request of this kind, if it is the one that fails.
    fn outage(&mut self, kind: Outage) -> Option<HttpResponse> {
        self.setup.unavailable.take_if(|outage| *outage == kind)?;
        let page = HttpResponse { body: "<h1>Service Unavailable</h1>".to_owned(), ..empty(503) };
        Some(with_header(page, "content-type", "text/html"))
    }

    fn shows_support(&self, address: &Address, request: &HttpRequest, answer: &Answer) -> bool {
        if self.setup.provides(Provision::Dpop) {
            return request.header("dpop").is_some() || answer.parameters.has("dpop_jkt");
        }
        if self.extension_grant().is_some() {
            return answer.purpose == Purpose::Token && !answer.parameters.has("code");
        }
        answer.purpose != Purpose::Unknown || address.path.contains("/.well-known/o")
    }

    /// A value that no other of this run is, and long enough to be found in any text.
    fn issue(&mut self, kind: &str) -> String {
        self.issued += 1;
        format!("proctor-{kind}-{:04}", self.issued)
    }

    fn changed(&self, mut document: Value, changes: &Changes) -> Value {
        for (name, value) in changes {
            if value != "$absent" {
                document[name] = self.filled_value(value);
            } else if let Some(members) = document.as_object_mut() {
                members.shift_remove(name);
            }
        }
        document
    }

    /// A document with `changes`, or the refusal that they spell out.
    fn document_or_refusal(&self, status: u16, document: Value, changes: &Changes) -> HttpResponse {
        if changes.contains_key("error") {
            return json_response(400, &self.changed(json!({}), changes));
        }
        json_response(status, &self.changed(document, changes))
    }

    fn filled_value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.filled(text).into(),
            Value::Array(items) => items.iter().map(|item| self.filled_value(item)).collect(),
            other => other.clone(),
        }
    }

    fn filled(&self, text: &str) -> String {
        let metadata = format!("{}{}", self.origins.resource, self.resource_metadata_path().unwrap_or_default());
        text.replace("{resource}", &self.resource())
            .replace("{n}", &self.issued.to_string())
            .replace("{host}", self.origins.resource.trim_start_matches("http://"))
            .replace("{metadata}", &metadata)
            .replace("{issuer}", &self.issuer_url(Issuer::First))
            .replace("{origin}", self.issuer_origin())
            .replace("{other}", &self.issuer_url(Issuer::Other))
    }

    fn resource(&self) -> String {
        self.origins.endpoint()
    }
}

/// The kinds of response that `answer` is of, the most general first.
fn occasions(answer: &Answer, request: &HttpRequest) -> &'static [Occasion] {
    let is_refresh = answer.parameters.get("grant_type") == Some(REFRESH_TOKEN);
    match (answer.purpose, answer.response.status) {
        (Purpose::Refused | Purpose::RefusedCall, 401) if request.header("authorization").is_none() => {
            &[Occasion::NoToken]
        }
        (Purpose::Refused | Purpose::RefusedCall, 401) => &[Occasion::BadToken],
        (Purpose::RefusedCall, 403) => &[Occasion::LacksScope],
        (Purpose::ResourceMetadata, 200) => &[Occasion::Metadata, Occasion::ResourceMetadata],
        (Purpose::ServerMetadata, 200) => &[Occasion::Metadata, Occasion::ServerMetadata],
        (Purpose::Revocation, _) => &[Occasion::Revocation],
        (Purpose::Registration, _) => &[Occasion::Registration],
        (Purpose::Authorization, 302) => &[Occasion::Authorization],
        (Purpose::Token, 400) if answer.response.body.contains("invalid_grant") => {
            &[Occasion::Token, Occasion::InvalidGrant]
        }
        (Purpose::Token, _) if is_refresh => &[Occasion::Token, Occasion::Refresh],
        (Purpose::Token, _) => &[Occasion::Token],
        (_, 404) => &[Occasion::NotFound],
        _ => &[],
    }
}

impl Answer {
    fn new(purpose: Purpose, response: HttpResponse) -> Answer {
        Answer { purpose, parameters: Form::default(), response }
    }
}

fn empty(status: u16) -> HttpResponse {
    HttpResponse { status, ..HttpResponse::default() }
}

fn with_header(mut response: HttpResponse, name: &str, value: &str) -> HttpResponse {
    response.headers.insert(name.to_owned(), value.to_owned());
    response
}

fn json_response(status: u16, document: &Value) -> HttpResponse {
    let headers = [("content-type", "application/json"), ("cache-control", "no-store")];
    let headers: Headers = headers.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    HttpResponse { status, headers, body: document.to_string() }
}

fn oauth_error(error: &str, description: &str) -> HttpResponse {
    json_response(400, &json!({"error": error, "error_description": description}))
}
