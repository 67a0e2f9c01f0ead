//! Which of a log's other exchanges are part of an MCP endpoint's login. All the rest is dropped unread by the judge.
//!
//! A browser's log has the logins of other sites too, perhaps at the same authorization server. So an exchange needs a
//! link to an endpoint: its challenge or its metadata names the URL, or the request names the endpoint as its `resource`,
//! or it is by a client whose token the endpoint was sent.

mod request;

use std::collections::HashMap;

use self::request::{OAuthRequest, Purpose, host, place};
use super::{
    logged::{Logged, origin_and_target, without_query},
    routing::{Route, is_browsers_own},
};
use crate::{
    protocol::oauth::{Address, Challenge, Form, OPENID_METADATA, RESOURCE_METADATA, SERVER_METADATA},
    transcript::{
        Exchange, HttpResponse, Link,
        secrets::{
            dictionary::Dictionary,
            names::{is_harmless, is_redaction},
        },
    },
};

/// How many authorizations may await their callbacks at once.
const PENDING: usize = 64;

/// An exchange that is kept.
pub struct Step {
    pub endpoint: usize,
    keeps: Keeps,
    /// For an authorization request: where the user came back to, after any number of the server's pages.
    callback: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Keeps {
    Heads,
    Bodies,
    /// The log lacks or has redacted what rules would judge.
    Nothing,
}

/// What is known of one MCP endpoint.
#[derive(Default)]
struct Endpoint {
    address: Address,
    /// The position of its latest 401 or 403.
    challenged_at: Option<usize>,
    /// The places of its resource metadata, and the endpoints of its authorization servers.
    urls: HashMap<String, Purpose>,
    issuers: Vec<Address>,
    /// Some client is known to be its own, so an unknown one at its authorization server is another site's.
    has_known_client: bool,
}

struct Sorter<'a> {
    exchanges: &'a [Logged<'a>],
    endpoints: Vec<Endpoint>,
    steps: Vec<Option<Step>>,
    /// The endpoint that each access token was first sent to.
    sent_tokens: HashMap<&'a str, usize>,
    /// By a client's id at a host, and by a code or a refresh token: the endpoint that it is for.
    owners: HashMap<String, usize>,
    /// The tokens that were issued for an endpoint. Each gives the position of its token request.
    issued: Dictionary,
    /// The authorization requests that have had no callback, each with its position.
    pending: Vec<(usize, &'a Form)>,
}

/// For each exchange that is not MCP's own, what is kept of it.
pub fn steps(exchanges: &[Logged], routes: &[Option<Route>], endpoint_urls: &[&str]) -> Vec<Option<Step>> {
    let positions: HashMap<_, _> = endpoint_urls.iter().copied().zip(0..).collect();
    let endpoint_of = |exchange: &Logged| positions.get(without_query(&exchange.url)).copied();
    let endpoint = |url: &&str| Endpoint { address: Address::of(url).unwrap_or_default(), ..Endpoint::default() };
    let is_other = |position: usize| routes[position].is_none() && exchanges[position].method != "OPTIONS";
    let requests: Vec<_> =
        (0..).zip(exchanges).map(|(at, exchange)| is_other(at).then(|| OAuthRequest::of(exchange))).collect();
    let mut sorter = Sorter {
        exchanges,
        endpoints: endpoint_urls.iter().map(endpoint).collect(),
        steps: exchanges.iter().map(|_| None).collect(),
        sent_tokens: HashMap::new(),
        owners: HashMap::new(),
        issued: Dictionary::default(),
        pending: Vec::new(),
    };
    for exchange in exchanges {
        let token = exchange.request.header("authorization").and_then(|header| header.rsplit(' ').next());
        if let (Some(token), Some(endpoint)) = (token.filter(|token| !is_redaction(token)), endpoint_of(exchange)) {
            sorter.sent_tokens.entry(token).or_insert(endpoint);
        }
    }
    for (exchange, request) in exchanges.iter().zip(&requests) {
        request.iter().for_each(|request| sorter.learn_client(exchange, request));
    }
    for (position, (exchange, request)) in exchanges.iter().zip(&requests).enumerate() {
        match (request, endpoint_of(exchange)) {
            (Some(_), Some(endpoint)) if !is_browsers_own(exchange) => sorter.turned_away(position, endpoint),
            (Some(request), _) => sorter.other(position, request),
            (None, _) => {}
        }
    }
    sorter.steps
}

impl<'a> Sorter<'a> {
    fn keep(&mut self, position: usize, endpoint: usize, keeps: Keeps) {
        self.steps[position] = Some(Step { endpoint, keeps, callback: None });
    }

    /// The endpoint that the request itself shows it to be for, by the token that it got or by its `resource`.
    fn named_endpoint(&self, request: &OAuthRequest) -> Option<usize> {
        let by_token = request.issued.access_token.as_deref().and_then(|token| self.sent_tokens.get(token).copied());
        by_token.or_else(|| {
            let resource = Address::of(request.parameters.get("resource")?)?;
            self.best(|endpoint| resource == endpoint.address).or(self.best(|it| resource.covers(&it.address)))
        })
    }

    /// Of the endpoints that fit, the one that has asked for a login most recently.
    fn best(&self, fits: impl Fn(&Endpoint) -> bool) -> Option<usize> {
        let fitting = self.endpoints.iter().enumerate().filter(|(_, endpoint)| fits(endpoint));
        fitting.max_by_key(|(_, endpoint)| endpoint.challenged_at).map(|(position, _)| position)
    }

    /// An authorization request comes before the token that shows whose it is, so this looks ahead.
    fn learn_client(&mut self, exchange: &Logged, request: &OAuthRequest) {
        if !matches!(request.purpose, Some(Purpose::Authorization | Purpose::Token)) {
            return;
        }
        let Some(endpoint) = self.named_endpoint(request) else { return };
        self.endpoints[endpoint].has_known_client |= request.client_id.is_some();
        self.owners.extend(request.client_id.iter().map(|id| (format!("{id} {}", host(&exchange.url)), endpoint)));
    }

    /// A request for an MCP endpoint that drew a challenge or a redirect, or was sent again later.
    fn turned_away(&mut self, position: usize, endpoint: usize) {
        let exchange = &self.exchanges[position];
        let header = exchange.response.header("www-authenticate");
        if matches!(exchange.status, Some(401 | 403)) {
            self.endpoints[endpoint].challenged_at = Some(position);
        }
        let challenge = header.and_then(Challenge::for_token).unwrap_or_default();
        if let Some(url) = challenge.parameters.get("resource_metadata") {
            self.endpoints[endpoint].urls.insert(place(url), Purpose::ResourceMetadata);
        }
        let is_redacted = challenge.parameters.0.is_empty() && header.is_some_and(is_redaction);
        self.keep(position, endpoint, if is_redacted { Keeps::Nothing } else { Keeps::Heads });
    }

    fn other(&mut self, position: usize, request: &'a OAuthRequest) {
        let exchange = &self.exchanges[position];
        let place = place(&exchange.url);
        let published = self.best(|endpoint| endpoint.urls.contains_key(&place));
        let purpose = request.purpose.or_else(|| Some(self.endpoints[published?].urls[&place]));
        let is_kept = match purpose {
            Some(Purpose::ResourceMetadata) => self.resource_metadata(position, published),
            Some(Purpose::ServerMetadata) => self.server_metadata(position),
            Some(purpose) => self.client_request(position, request, purpose, published),
            None => None,
        };
        self.follow_user(exchange);
        if is_kept.is_none() {
            self.keep_if_token_leaks(position);
        }
    }

    fn resource_metadata(&mut self, position: usize, published: Option<usize>) -> Option<()> {
        let exchange = &self.exchanges[position];
        let address = Address::of(&exchange.url)?;
        let own = address.with_path(&address.path.replacen(RESOURCE_METADATA, "", 1));
        let by_address = || self.best(|it| it.address == own).or(self.best(|it| own.covers(&it.address)));
        let endpoint = published.or_else(by_address)?;
        let issuers = exchange.response.json()["authorization_servers"].as_array().into_iter().flatten();
        for issuer in issuers.filter_map(|issuer| Address::of(issuer.as_str()?)) {
            if !self.endpoints[endpoint].issuers.contains(&issuer) {
                self.endpoints[endpoint].issuers.push(issuer);
            }
        }
        self.keep(position, endpoint, Keeps::Bodies);
        Some(())
    }

    /// A client may seek it at a wrong path, so the host is enough, unless the document is that of another tenant.
    fn server_metadata(&mut self, position: usize) -> Option<()> {
        let exchange = &self.exchanges[position];
        let address = Address::of(&exchange.url)?;
        let sought = address.with_path(&address.path.replacen(SERVER_METADATA, "", 1).replacen(OPENID_METADATA, "", 1));
        let is_own = |endpoint: &Endpoint| {
            let has_own_server = endpoint.issuers.is_empty() && endpoint.challenged_at.is_some();
            has_own_server && endpoint.address.host == sought.host
                || endpoint.issuers.iter().any(|it| sought.covers(it))
        };
        let endpoint = self.best(is_own)?;
        let roles = [
            ("authorization_endpoint", Purpose::Authorization),
            ("token_endpoint", Purpose::Token),
            ("registration_endpoint", Purpose::Registration),
        ];
        for (member, purpose) in roles {
            let url = exchange.response.json()[member].as_str();
            self.endpoints[endpoint].urls.extend(url.map(|url| (place(url), purpose)));
        }
        self.keep(position, endpoint, Keeps::Bodies);
        Some(())
    }

    /// A registration, an authorization request or a token request. `published`: whose metadata has its URL.
    fn client_request(
        &mut self,
        position: usize,
        request: &'a OAuthRequest,
        purpose: Purpose,
        published: Option<usize>,
    ) -> Option<()> {
        let exchange = &self.exchanges[position];
        let parameters = &request.parameters;
        let wanted_method = if purpose == Purpose::Authorization { "GET" } else { "POST" };
        if request.purpose.is_none() && (exchange.method != wanted_method || purpose == Purpose::Authorization) {
            return None;
        }
        let endpoint = self.owner(exchange, request, purpose, published)?;
        // A server's pages pass the parameters on, and a person may load one again.
        let is_same = |earlier: &Form| {
            ["client_id", "state", "code_challenge"].iter().all(|name| earlier.get(name) == parameters.get(name))
        };
        let is_told_apart =
            ["state", "code_challenge"].iter().any(|it| parameters.get(it).is_some_and(|it| !is_redaction(it)));
        if purpose == Purpose::Authorization && is_told_apart && self.pending.iter().any(|(_, it)| is_same(it)) {
            return Some(());
        }
        let lacks_body = purpose != Purpose::Authorization && exchange.request.body.is_empty();
        let hides_public_value = |(name, value): &(String, String)| {
            name != "client_id" && name != "scope" && is_harmless(name) && is_redaction(value)
        };
        let is_unreadable = lacks_body || parameters.0.iter().any(hides_public_value);
        self.keep(position, endpoint, if is_unreadable { Keeps::Nothing } else { Keeps::Bodies });
        if purpose == Purpose::Authorization {
            if self.pending.len() == PENDING {
                self.pending.remove(0);
            }
            self.pending.push((position, parameters));
        }
        let tokens = [&request.issued.access_token, &request.issued.refresh_token].into_iter().flatten();
        for token in tokens.filter(|token| !is_redaction(token)) {
            self.issued.insert(token, position);
            self.owners.insert(token.clone(), endpoint);
        }
        Some(())
    }

    fn owner(
        &self,
        exchange: &Logged,
        request: &OAuthRequest,
        purpose: Purpose,
        published: Option<usize>,
    ) -> Option<usize> {
        let host = host(&exchange.url);
        let by_grant = || ["code", "refresh_token"].iter().find_map(|it| self.owners.get(request.parameters.get(it)?));
        let by_client = || self.owners.get(&format!("{} {host}", request.client_id.as_ref()?));
        if let Some(endpoint) = self.named_endpoint(request).or_else(|| by_grant().or_else(by_client).copied()) {
            return Some(endpoint);
        }
        // Without metadata, 2025-03-26 has the endpoints at the root of the MCP server's origin.
        let is_default =
            matches!(origin_and_target(without_query(&exchange.url)).1, "/authorize" | "/token" | "/register");
        let by_default = || self.best(|it| is_default && it.challenged_at.is_some() && it.address.host == host);
        let endpoint = published.or_else(by_default)?;
        let is_stranger = request.client_id.is_some() && self.endpoints[endpoint].has_known_client;
        (purpose == Purpose::Registration || !is_stranger).then_some(endpoint)
    }

    /// Looks for the callback of a pending authorization: in a redirect, or as the page that the browser then loads.
    fn follow_user(&mut self, exchange: &Logged) {
        if self.pending.is_empty() {
            return;
        }
        for url in exchange.response.header("location").into_iter().chain([exchange.url.as_str()]) {
            let mut callback = Form::of_url(url);
            let is_taken = callback.get("code").is_some_and(|code| self.owners.contains_key(code));
            if !callback.has("code") && !callback.has("error") || is_taken {
                continue;
            }
            let is_redirect = url != exchange.url;
            let leads_back = |sent: &Form| sent.get("redirect_uri").map_or(is_redirect, |uri| place(uri) == place(url));
            let state = callback.get("state");
            let own = self.pending.iter().rposition(|(_, sent)| leads_back(sent) && sent.get("state") == state);
            // A wrong `state` is believed only from the server itself. A page with one may be another tab's.
            let is_unknown = |sent: &Form| [sent.get("state"), state].into_iter().flatten().any(is_redaction);
            let other =
                || self.pending.iter().rposition(|(_, sent)| leads_back(sent) && (is_redirect || is_unknown(sent)));
            let Some(index) = own.or_else(other) else { continue };
            let (position, sent) = self.pending.remove(index);
            let Some(step) = &mut self.steps[position] else { continue };
            self.owners
                .extend(callback.get("code").filter(|it| !is_redaction(it)).map(|it| (it.to_owned(), step.endpoint)));
            // A redacted `state` cannot be compared, so the client gets the benefit of the doubt.
            if let (true, Some(state)) = (is_unknown(sent) && state.is_some(), sent.get("state")) {
                callback.set("state", state);
            }
            step.callback = Some(callback.appended_to(without_query(url)));
            return;
        }
    }

    /// A request of any site is kept if it shows one of an endpoint's tokens to a third party, or in a URL.
    fn keep_if_token_leaks(&mut self, position: usize) {
        let exchange = &self.exchanges[position];
        let headers = exchange.request.headers.iter().map(|(_, value)| (&**value, false));
        for (text, is_url) in headers.chain([(exchange.url.as_str(), true)]) {
            for (_, source) in self.issued.find(text.as_bytes()) {
                let Some(endpoint) = self.steps[source].as_ref().map(|step| step.endpoint) else { continue };
                let parties = [host(&self.exchanges[source].url), self.endpoints[endpoint].address.host.clone()];
                if is_url || !parties.contains(&host(&exchange.url)) {
                    return self.keep(position, endpoint, Keeps::Heads);
                }
            }
        }
    }
}

impl Step {
    /// `None` if the log has too little of it to judge.
    pub fn exchange(self, logged: &Logged, link: Link) -> Option<Exchange> {
        let status = logged.status.unwrap_or_default();
        let response = HttpResponse { status, headers: logged.response_headers(), body: String::new() };
        let mut exchange = Exchange { link, request: logged.head(), body: String::new(), response };
        match self.keeps {
            Keeps::Nothing => return None,
            Keeps::Heads => {}
            Keeps::Bodies => {
                exchange.body = logged.request.text().into_owned();
                // Anything else is a page, which may say who is signed in.
                if logged.response.body.trim_ascii_start().starts_with(b"{") {
                    exchange.response.body = logged.response.text().into_owned();
                }
                if let Some(label) = logged.request.content_type().filter(|_| !exchange.body.is_empty()) {
                    exchange.request.headers.insert("content-type".to_owned(), label.to_owned());
                }
                exchange.response.headers.remove("location");
                exchange.response.headers.extend(self.callback.map(|url| ("location".to_owned(), url)));
            }
        }
        Some(exchange)
    }
}
