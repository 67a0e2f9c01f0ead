//! HTTP requests, for Streamable HTTP and the older HTTP+SSE transport.

use std::rc::Rc;

use hyper::Uri;
use serde_json::Value;

use super::{
    client::Client,
    edit::{HttpRequest, HttpResponse, Source},
    environment::{Request, Response},
    failure::Failure,
    headers,
};
use crate::protocol::oauth::is_loopback;

const MOST_REDIRECTS: usize = 8;

pub fn parse_url(url: &str) -> Result<Uri, Failure> {
    url.parse().map_err(|error| Failure::new(format!("{url}: {error}")))
}

impl Client {
    /// A request to the MCP endpoint, with the headers that every such request has.
    pub fn http_request(&self, method: &'static str) -> HttpRequest {
        let url = match &*self.connection.endpoint.borrow() {
            Some(endpoint) => endpoint.clone(),
            None => self.setup.borrow()["server"]["url"].as_str().unwrap_or_default().to_owned(),
        };
        let mut request = HttpRequest { method, url, ..HttpRequest::default() };
        for (name, value) in self.setup.borrow()["headers"].as_object().into_iter().flatten() {
            request.set(&name.to_ascii_lowercase(), value.as_str().unwrap_or_default());
        }
        let accept = if method == "GET" { "text/event-stream" } else { "application/json, text/event-stream" };
        request.set("accept", accept);
        if let Some(session_id) = &*self.connection.session_id.borrow() {
            request.set("mcp-session-id", session_id);
        }
        let cookies: Vec<_> =
            self.connection.cookies.borrow().iter().map(|(name, it)| format!("{name}={it}")).collect();
        if !cookies.is_empty() {
            request.set("cookie", &cookies.join("; "));
        }
        if let Some(revision) = &*self.revision.borrow() {
            request.set("mcp-protocol-version", revision);
        }
        request
    }

    /// Sends any HTTP request, and follows the redirects that keep its method and its origin.
    pub async fn perform(&self, mut request: HttpRequest) -> Result<Response, Failure> {
        for _ in 0..MOST_REDIRECTS {
            let response = self.perform_once(request.clone()).await?;
            match (response.status, response.header("location")) {
                (307 | 308, Some(path)) if path.starts_with('/') && !path.starts_with("//") => {
                    let host = parse_url(&request.url)?.authority().map(ToString::to_string).unwrap_or_default();
                    request.url = format!("http://{host}{path}");
                }
                _ => return Ok(response),
            }
        }
        Err(Failure::new("too many redirects"))
    }

    /// Sends any HTTP request, and waits for the head of its response. Edits see both.
    async fn perform_once(&self, mut request: HttpRequest) -> Result<Response, Failure> {
        self.editor.requests(&mut request);
        if request.is_withheld {
            return Err(Failure::lost());
        }
        self.editor.pause().await;
        let HttpRequest { method, url, headers, body, .. } = request;
        let pending = self.environment.send_http(Request { method, url: parse_url(&url)?, headers, body });
        let Response { status, headers, body } = pending.await.map_err(|_| Failure::lost())??;
        let mut head = HttpResponse { to: method, status, headers, gives_up: false, waits_for_end: false };
        self.editor.receives(&mut head);
        if head.gives_up {
            self.give_up();
            return Err(Failure::new(format!("unexpected HTTP {status}")));
        }
        let response = Response { status: head.status, headers: head.headers, body };
        Ok(if head.waits_for_end { response.buffered().await } else { response })
    }

    /// Sends a request to the MCP endpoint, and notices if the server has forgotten the session.
    pub async fn perform_in_session(&self, request: HttpRequest) -> Result<Response, Failure> {
        let session_id = self.connection.session_id.borrow().clone();
        let response = self.perform_authorized(request).await?;
        let set = response.headers.iter().filter(|(name, _)| name.eq_ignore_ascii_case("set-cookie"));
        let cookies = set.flat_map(|(_, lines)| lines.lines()).filter_map(|it| it.split(';').next()?.split_once('='));
        self.connection.cookies.borrow_mut().extend(cookies.map(|(name, value)| (name.to_owned(), value.to_owned())));
        if response.status == 404 && session_id.is_some() && session_id == *self.connection.session_id.borrow() {
            self.connection.has_lost_session.set(true);
        }
        Ok(response)
    }

    /// Sends `message` as `body`, and takes whatever messages the response holds.
    pub async fn post(self: &Rc<Self>, message: Value, body: Vec<u8>) -> Result<(), Failure> {
        let mut request = self.http_request("POST");
        request.set("content-type", "application/json");
        if self.is_modern() {
            let name = message["params"]["name"].as_str().unwrap_or_default();
            let schema = match message["method"].as_str() {
                Some("events/poll" | "events/stream") => self.events.input_schema(name),
                _ => self.requests.tool_schemas.borrow().get(name).cloned(),
            };
            request.headers.extend(headers::describing(&message, schema.as_ref()));
        }
        let id = message["id"].clone();
        let is_initialize = message.get(0).unwrap_or(&message)["method"] == "initialize";
        let mut response = self.perform_in_session(HttpRequest { message, body, ..request }).await?;
        if is_initialize {
            self.connection.session_id.replace(response.header("mcp-session-id").map(String::from));
        }
        if response.is_event_stream() {
            return self.follow(response, &id).await;
        }
        let status = response.status;
        let body = self.read(response.whole_body().await, Source::JsonBody).await;
        self.receive(&body, Some(status));
        match status {
            202 => Ok(()),
            // On HTTP+SSE the response comes on the stream.
            200 | 204 if self.connection.endpoint.borrow().is_some() => Ok(()),
            200 | 204 if !self.requests.is_waiting_for(&id) => Ok(()),
            _ => Err(Failure { status: Some(status), ..Failure::new(format!("HTTP {status} without a response")) }),
        }
    }

    pub async fn delete_session(&self) -> Result<(), Failure> {
        if self.connection.session_id.borrow().is_some() {
            self.perform_authorized(self.http_request("DELETE")).await?;
        }
        Ok(())
    }

    /// GETs a URL on this machine, and no other.
    pub fn fetch(self: &Rc<Self>, url: String) {
        if !is_loopback(&url) {
            return;
        }
        let request = HttpRequest { url, ..self.http_request("GET") };
        let client = self.clone();
        self.connection.spawn(async move { client.perform(request).await });
    }
}
