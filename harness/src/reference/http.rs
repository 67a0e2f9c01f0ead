//! Both HTTP transports. It writes its own requests, one to a connection, so that an edit can reach every byte of them.

use std::{rc::Rc, time::Duration};

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use super::{
    client::Client,
    edit::{HttpRequest, HttpResponse, Source},
    headers,
    wire::Failure,
};

struct Response {
    head: HttpResponse,
    stream: BufReader<TcpStream>,
}

/// An event stream that is being read.
#[derive(Default)]
struct Events {
    unread: Vec<u8>,
    after_carriage_return: bool,
    kind: String,
    data: Vec<String>,
    last_id: Option<String>,
    retry_ms: Option<u64>,
}

impl Response {
    fn header(&self, name: &str) -> Option<&str> {
        self.head.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    fn is_stream(&self) -> bool {
        self.header("content-type") == Some("text/event-stream")
    }

    /// The next piece of a streamed body.
    async fn chunk(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        self.stream.read_until(b'\n', &mut line).await.ok()?;
        let httparse::Status::Complete((_, length @ 1..)) = httparse::parse_chunk_size(&line).ok()? else {
            return None;
        };
        let mut chunk = vec![0; length as usize + 2];
        self.stream.read_exact(&mut chunk).await.ok()?;
        chunk.truncate(length as usize);
        Some(chunk)
    }
}

impl Events {
    /// The events that `bytes` complete, each as its type and its data.
    fn push(&mut self, bytes: &[u8]) -> Vec<(String, String)> {
        let mut events = Vec::new();
        for byte in bytes {
            match (byte, std::mem::replace(&mut self.after_carriage_return, *byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => events.extend(self.end_line()),
                _ => self.unread.push(*byte),
            }
        }
        events
    }

    fn end_line(&mut self) -> Option<(String, String)> {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned();
        let (field, value) = line.split_once(':').unwrap_or((&line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value).to_owned();
        match field {
            _ if line.is_empty() => {
                return Some((std::mem::take(&mut self.kind), std::mem::take(&mut self.data).join("\n")));
            }
            "event" => self.kind = value,
            "data" => self.data.push(value),
            "id" => self.last_id = Some(value),
            "retry" => self.retry_ms = value.parse().ok(),
            _ => {}
        }
        None
    }
}

/// `127.0.0.1:80` and `/path`
fn split(url: &str) -> (&str, &str) {
    let rest = url.trim_start_matches("http://");
    rest.split_at(rest.find('/').unwrap_or(rest.len()))
}

impl Client {
    fn http_request(&self, method: &'static str) -> HttpRequest {
        let url = self
            .wire
            .endpoint
            .borrow()
            .clone()
            .unwrap_or_else(|| self.setup.borrow()["server"]["url"].as_str().unwrap_or_default().to_owned());
        let mut request = HttpRequest { method, url, headers: Vec::new(), message: Value::Null, body: Vec::new() };
        request
            .set("accept", if method == "GET" { "text/event-stream" } else { "application/json, text/event-stream" });
        self.wire.session.borrow().iter().for_each(|session| request.set("mcp-session-id", session));
        self.revision.borrow().iter().for_each(|revision| request.set("mcp-protocol-version", revision));
        request
    }

    async fn perform(&self, mut request: HttpRequest) -> Result<Response, Failure> {
        self.editor.requests(&mut request);
        let (host, path) = split(Some(&request.url).filter(|_| !request.method.is_empty()).ok_or_else(Failure::lost)?);
        let headers: String = request.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!(
            "{} {path} HTTP/1.1\r\nhost: {host}\r\nconnection: close\r\n{headers}content-length: {}\r\n\r\n",
            request.method,
            request.body.len()
        );
        let mut stream = BufReader::new(TcpStream::connect(host).await?);
        stream.write_all(&[head.as_bytes(), &request.body].concat()).await?;
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") && stream.read_until(b'\n', &mut head).await? > 0 {}
        let mut slots = [httparse::EMPTY_HEADER; 32];
        let mut parsed = httparse::Response::new(&mut slots);
        let status = parsed.parse(&head).ok().and(parsed.code).ok_or_else(Failure::lost)?;
        let headers = parsed
            .headers
            .iter()
            .map(|header| (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned()));
        let mut head = HttpResponse { to: request.method, status, headers: headers.collect(), gives_up: false };
        self.editor.receives(&mut head);
        if head.gives_up {
            self.give_up();
            return Err(Failure::new(format!("unexpected HTTP {status}")));
        }
        Ok(Response { head, stream })
    }

    pub async fn post(self: &Rc<Self>, message: Value, body: Vec<u8>) -> Result<(), Failure> {
        let mut request = self.http_request("POST");
        request.set("content-type", "application/json");
        if self.is_modern() {
            request.headers.extend(headers::describing(
                &message,
                self.tools.borrow().get(message["params"]["name"].as_str().unwrap_or_default()),
            ));
        }
        let mut response = self.perform(HttpRequest { message: message.clone(), body, ..request }).await?;
        if message.get(0).unwrap_or(&message)["method"] == "initialize" {
            self.wire.session.replace(response.header("mcp-session-id").map(String::from));
        }
        if response.is_stream() {
            return self.follow(response, &message["id"]).await;
        }
        let (status, mut body) = (response.head.status, Vec::new());
        response.stream.read_to_end(&mut body).await?;
        self.receive(&self.read(body, Source::JsonBody), Some(status));
        match status {
            202 => Ok(()),
            200 if !self.is_waiting_for(&message["id"]) => Ok(()),
            _ => Err(Failure { status: Some(status), ..Failure::new(format!("HTTP {status} without a response")) }),
        }
    }

    fn is_waiting_for(&self, id: &Value) -> bool {
        self.waiting.borrow().iter().any(|(own, waiter)| own == id && !waiter.is_closed())
    }

    /// Reads the stream of the request with this id, and resumes it if it ends early and can be resumed.
    async fn follow(self: &Rc<Self>, mut response: Response, id: &Value) -> Result<(), Failure> {
        let mut events = Events::default();
        loop {
            self.read_events(&mut response, &mut events, Source::PostStream).await;
            if !self.is_waiting_for(id) {
                return Ok(());
            }
            let last_id = events.last_id.take().filter(|_| !self.is_modern()).ok_or_else(Failure::lost)?;
            tokio::time::sleep(Duration::from_millis(events.retry_ms.unwrap_or(1000))).await;
            let mut request = self.http_request("GET");
            request.set("last-event-id", &last_id);
            response = self.perform(request).await?;
        }
    }

    /// Takes messages until the stream ends, or until it names an endpoint.
    async fn read_events(
        self: &Rc<Self>,
        response: &mut Response,
        events: &mut Events,
        source: Source,
    ) -> Option<String> {
        while let Some(chunk) = response.chunk().await {
            for (kind, data) in events.push(&self.read(chunk, source)) {
                match &*kind {
                    "endpoint" => return Some(data),
                    "" | "message" => self.receive(data.as_bytes(), None),
                    _ => {}
                }
            }
        }
        None
    }

    /// Opens the GET stream of Streamable HTTP, which the server need not offer.
    pub fn listen(self: &Rc<Self>) {
        if !self.wire.is_stdio() && self.wire.endpoint.borrow().is_none() {
            let client = self.clone();
            self.wire.spawn(async move {
                if let Some(mut response) =
                    client.perform(client.http_request("GET")).await.ok().filter(Response::is_stream)
                {
                    client.read_events(&mut response, &mut Events::default(), Source::GetStream).await;
                }
            });
        }
    }

    pub async fn open_old_transport(self: &Rc<Self>) -> Result<(), Failure> {
        let (request, mut events, client) = (self.http_request("GET"), Events::default(), self.clone());
        let origin = format!("http://{}", split(&request.url).0);
        let mut response = self.perform(request).await?;
        let path = self.read_events(&mut response, &mut events, Source::GetStream).await.ok_or_else(Failure::lost)?;
        self.wire.endpoint.replace(Some(origin + &path));
        self.wire.spawn(async move { drop(client.read_events(&mut response, &mut events, Source::GetStream).await) });
        Ok(())
    }

    pub async fn end_session(&self) -> Result<(), Failure> {
        if self.wire.session.borrow().is_none() {
            return Ok(());
        }
        self.perform(self.http_request("DELETE")).await.map(drop)
    }

    /// GETs a URL on this machine, and no other.
    pub fn fetch(self: &Rc<Self>, url: String) {
        if split(&url).0.starts_with("127.0.0.1:") {
            let (request, client) = (HttpRequest { url, ..self.http_request("GET") }, self.clone());
            self.wire.spawn(async move { drop(client.perform(request).await) });
        }
    }
}
