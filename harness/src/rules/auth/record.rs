//! Reads HTTP exchanges as the steps of OAuth. They are told by their shape, so that a HAR file reads like a run.

use std::{ops::Deref, rc::Rc};

use serde_json::Value;

use crate::{
    conversation::Recorded,
    protocol::{
        Message,
        message::DISCOVER,
        oauth::{Address, BROWSER_PATH, Challenge, Form},
    },
    transcript::{Exchange, Headers, HttpRequest, Symbol},
};

pub const ENDPOINTS: [&str; 3] = ["authorization_endpoint", "token_endpoint", "registration_endpoint"];

pub type Scopes = Vec<String>;

pub fn scopes(text: Option<&str>) -> Scopes {
    text.unwrap_or_default().split_whitespace().map(str::to_owned).collect()
}

/// The strings in an array.
pub fn strings(array: &Value) -> Vec<&str> {
    array.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

pub fn symbol_in(form: &Form, name: &str) -> Option<Symbol> {
    Symbol::parse(form.get(name)?)
}

/// Any request of the client's. Many steps refer to one, so it is shared.
#[derive(Clone, Default)]
pub struct Request(Rc<RequestParts>);

#[derive(Default)]
pub struct RequestParts {
    pub head: HttpRequest,
    pub address: Address,
    pub query: Form,
    /// Empty for a request that the MCP endpoint took, which has a message instead.
    pub body: String,
    message: Option<Rc<Recorded>>,
    authorization: Option<(String, Symbol)>,
}

impl Deref for Request {
    type Target = RequestParts;

    fn deref(&self) -> &RequestParts {
        &self.0
    }
}

fn read_authorization(header: &str) -> Option<(String, Symbol)> {
    if let Some(bare) = Symbol::parse(header) {
        return Some((String::new(), bare));
    }
    let (scheme, credential) = header.split_once(' ')?;
    Some((scheme.to_ascii_lowercase(), Symbol::parse(credential)?))
}

fn address_of(head: &HttpRequest) -> Address {
    Address::new(head.header("host").unwrap_or_default(), head.bare_path())
}

impl Request {
    pub fn new(head: &HttpRequest, body: String, message: Option<Rc<Recorded>>) -> Request {
        let authorization = head.header("authorization").and_then(read_authorization);
        let (address, query) = (address_of(head), Form::parse(&head.query));
        Request(Rc::new(RequestParts { head: head.clone(), address, query, body, message, authorization }))
    }

    /// One of which nothing but the address is remembered.
    pub fn to_address_of(head: &HttpRequest) -> Request {
        Request(Rc::new(RequestParts { address: address_of(head), ..RequestParts::default() }))
    }

    /// Null if it has none.
    pub fn message(&self) -> &Value {
        self.0.message.as_ref().map_or(&Value::Null, |message| &message.value)
    }

    /// The scheme of its Authorization header, in lower case, and the credential.
    pub fn authorization(&self) -> Option<(String, Symbol)> {
        self.0.authorization.clone()
    }

    pub fn token(&self) -> Option<&Symbol> {
        self.0.authorization.as_ref().map(|(_, token)| token)
    }

    /// Whether it is how a client without a token begins: with its first MCP request, or with a GET to draw a challenge.
    /// A log does not keep the body of a request that was refused.
    pub fn begins_without_token(&self) -> bool {
        if self.head.header("authorization").is_some() || self.session_id().is_some() {
            return false;
        }
        let refused = json_in(&self.body);
        let message = if self.body.is_empty() { self.message() } else { &refused };
        message.is_null() && self.body.is_empty() || matches!(message.method(), "initialize" | DISCOVER)
    }

    pub fn session_id(&self) -> Option<&str> {
        self.head.header("mcp-session-id")
    }

    pub fn proof(&self) -> Option<Symbol> {
        Symbol::parse(self.head.header("dpop")?)
    }

    /// Whether the credential stands anywhere in it.
    pub fn shows(&self, credential: &Symbol) -> bool {
        self.head.carries_anywhere(credential) || credential.is_in(&self.body)
    }
}

/// A 401 or a 403 from the MCP endpoint.
#[derive(Clone)]
pub struct Refusal {
    pub parameters: Form,
    pub style: Style,
    pub nonce: Option<Symbol>,
}

/// How hard a challenge is to read, and so which rule a client breaks that does not follow it.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    /// It has a name with capitals, a bare value, or a parameter's look-alike inside quotes.
    Unusual,
    AmongOthers,
}

impl Refusal {
    pub fn read(status: u16, headers: &Headers) -> Option<Refusal> {
        let header = headers.get("www-authenticate").map_or("", String::as_str);
        let parameters = Challenge::for_token(header).unwrap_or_default().parameters;
        if status != 401 && (status != 403 || parameters.get("error") != Some("insufficient_scope")) {
            return None;
        }
        let is_plain = |(name, value): &(String, String)| {
            header.contains(&format!("{name}=\"{value}\"")) && !value.contains("scope=")
        };
        let style = if Challenge::parse_all(header).len() > 1 {
            Style::AmongOthers
        } else if parameters.0.iter().all(is_plain) {
            Style::Plain
        } else {
            Style::Unusual
        };
        Some(Refusal { parameters, style, nonce: nonce_in(headers) })
    }

    pub fn wants_scope(&self) -> bool {
        self.parameters.get("error") == Some("insufficient_scope")
    }

    pub fn wants_nonce(&self) -> bool {
        self.parameters.get("error") == Some("use_dpop_nonce")
    }

    pub fn scopes(&self) -> Scopes {
        scopes(self.parameters.get("scope"))
    }
}

fn nonce_in(headers: &Headers) -> Option<Symbol> {
    Symbol::parse(headers.get("dpop-nonce")?)
}

/// A request for metadata.
#[derive(Clone)]
pub struct Lookup {
    pub address: Address,
    pub has_version_header: bool,
    /// Null unless it was found.
    pub document: Value,
    /// What the document has under each of [`ENDPOINTS`].
    pub endpoints: [Option<Address>; 3],
}

#[derive(Clone)]
pub struct Registration {
    pub request: Request,
    /// Null unless the body is JSON.
    pub asked: Value,
    pub answer: Value,
}

/// The user's visit to an authorization endpoint.
#[derive(Clone)]
pub struct Authorization {
    pub address: Address,
    /// Known only if the URL was handed to the harness's browser.
    pub url: Option<String>,
    pub parameters: Form,
    /// Empty until the user has come back.
    pub callback: Form,
}

#[derive(Clone)]
pub struct TokenRequest {
    pub request: Request,
    /// From the body, even if that is JSON.
    pub form: Form,
    pub status: u16,
    pub answer: Value,
    pub nonce: Option<Symbol>,
}

impl TokenRequest {
    pub fn grant(&self) -> &str {
        self.form.get("grant_type").unwrap_or_default()
    }

    /// The facts of its Basic credentials.
    pub fn basic(&self) -> Option<Value> {
        let (scheme, credentials) = self.request.authorization()?;
        (scheme == "basic").then_some(credentials.facts)
    }

    /// The ways in which it is authenticated, by their registered names.
    pub fn methods(&self) -> Vec<&'static str> {
        let ways = [
            ("client_secret_basic", self.basic().is_some()),
            ("client_secret_post", self.form.has("client_secret")),
            ("private_key_jwt", self.form.has("client_assertion")),
        ];
        ways.into_iter().filter(|(_, is_used)| *is_used).map(|(name, _)| name).collect()
    }

    pub fn client_id(&self) -> Option<String> {
        let in_basic = self.basic().and_then(|facts| facts["id"].as_str().map(str::to_owned));
        in_basic.or_else(|| self.form.get("client_id").map(str::to_owned))
    }

    /// The name of the symbol of its secret.
    pub fn secret(&self) -> Option<String> {
        let in_basic = self.basic().and_then(|facts| facts["secret"].as_str().map(str::to_owned));
        in_basic.or_else(|| symbol_in(&self.form, "client_secret").map(|secret| secret.name))
    }

    pub fn issued(&self, member: &str) -> Option<Symbol> {
        Symbol::parse(self.answer[member].as_str()?)
    }

    /// The server only wants the request again with a nonce.
    pub fn was_put_off(&self) -> bool {
        self.answer["error"] == "use_dpop_nonce"
    }
}

/// The end of a command of the application's, or of a launched client.
pub struct Ending {
    /// What the application was told, if it is known.
    pub error: Option<String>,
    pub has_failed: bool,
}

/// What the fact that is being judged is. An exchange is a `request`, and perhaps more.
#[derive(Default)]
pub struct Current {
    pub request: Option<Request>,
    /// A request for the MCP endpoint.
    pub call: Option<Request>,
    pub refusal: Option<Refusal>,
    pub resource_lookup: Option<Lookup>,
    pub server_lookup: Option<Lookup>,
    pub registration: Option<Registration>,
    pub authorization: Option<Authorization>,
    pub token: Option<TokenRequest>,
    pub ending: Option<Ending>,
}

impl Current {
    pub fn of_call(request: Request) -> Current {
        Current { request: Some(request.clone()), call: Some(request), ..Current::default() }
    }

    /// `role` gives the name that the metadata or the latest challenge has for an address, if it has one.
    pub fn of_exchange(exchange: &Exchange, role: impl Fn(&Address) -> Option<&'static str>) -> Current {
        let request = Request::new(&exchange.request, exchange.body.clone(), None);
        let role = role(&request.address);
        let (asked, answer) = (json_in(&exchange.body), json_in(&exchange.response.body));
        let form = form_of(&exchange.body, &asked);
        let path = &request.address.path;
        let lookup = |answer: Value| {
            let document = if answer.is_object() && exchange.response.status == 200 { answer } else { Value::Null };
            Lookup {
                address: request.address.clone(),
                has_version_header: request.head.header("mcp-protocol-version").is_some(),
                endpoints: ENDPOINTS.map(|role| document[role].as_str().and_then(Address::of)),
                document,
            }
        };
        let mut current = Current { request: Some(request.clone()), ..Current::default() };
        if request.head.method == "OPTIONS" {
            return current;
        }
        if path == BROWSER_PATH && request.head.method == "POST" {
            current.authorization = Some(Authorization {
                address: Address::of(&exchange.body).unwrap_or_default(),
                url: Some(exchange.body.clone()),
                parameters: Form::of_url(&exchange.body),
                callback: Form::of_url(&exchange.response.body),
            });
        } else if role == Some("resource_metadata")
            || path.contains("/.well-known/oauth-protected-resource")
            || answer["authorization_servers"].is_array()
        {
            current.resource_lookup = Some(lookup(answer));
        } else if path.contains("/.well-known/oauth-authorization-server") || path.contains("/.well-known/openid-conf")
        {
            current.server_lookup = Some(lookup(answer));
        } else if role == Some("token_endpoint") || form.has("grant_type") {
            let (status, nonce) = (exchange.response.status, nonce_in(&exchange.response.headers));
            current.token = Some(TokenRequest { request, form, status, answer, nonce });
        } else if role == Some("registration_endpoint") || asked.get("redirect_uris").is_some() {
            current.registration = Some(Registration { request, asked, answer });
        } else if request.query.has("client_id") && request.query.has("response_type")
            || role == Some("authorization_endpoint") && request.head.method == "GET"
        {
            let location = exchange.response.headers.get("location").map_or("", String::as_str);
            let callback = Some(Form::of_url(location)).filter(is_callback).unwrap_or_default();
            current.authorization = Some(Authorization {
                address: request.address.clone(),
                url: None,
                parameters: request.query.clone(),
                callback,
            });
        } else if let Some(refusal) = Refusal::read(exchange.response.status, &exchange.response.headers)
            && exchange.response.headers.contains_key("www-authenticate")
        {
            current.refusal = Some(refusal);
            current.call = Some(request);
        }
        current
    }
}

/// A redirect to a sign-in page has neither.
fn is_callback(parameters: &Form) -> bool {
    parameters.has("code") || parameters.has("error")
}

/// Null unless `body` is JSON.
fn json_in(body: &str) -> Value {
    if body.is_empty() { Value::Null } else { serde_json::from_str(body).unwrap_or_default() }
}

fn form_of(body: &str, json: &Value) -> Form {
    let Some(members) = json.as_object() else { return Form::parse(body) };
    Form(members.iter().filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned()))).collect())
}
