//! A small, correct MCP client for all three transports and both eras.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, Sender, channel},
};

use serde_json::{Value, json};

use super::{MODERN, PATIENCE};

pub struct Client {
    pub revision: String,
    pub capabilities: Value,
    pub roots: Vec<String>,
    /// The server's process, on stdio.
    pub child: Option<Child>,
    /// The latest response over HTTP is an event stream.
    pub is_streaming: bool,
    /// Where messages are posted, over HTTP.
    url: String,
    session: Option<String>,
    inbox: (Sender<String>, Receiver<String>),
    last_id: u64,
}

pub struct Response {
    pub status: u16,
    head: Vec<String>,
    body: BufReader<TcpStream>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

/// Speaks HTTP/1.0, in which a body is never chunked.
pub fn http(method: &str, url: &str, headers: &str, body: &str) -> Response {
    let (host, path) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let mut stream = TcpStream::connect(host).unwrap();
    let common = "Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n";
    let head = format!("{method} /{path} HTTP/1.0\r\nHost: {host}\r\n{common}{headers}");
    stream.write_all(format!("{head}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    let mut body = BufReader::new(stream);
    let head: Vec<_> = body.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    Response { status: head[0].split(' ').nth(1).unwrap().parse().unwrap(), head, body }
}

impl Client {
    pub fn http(url: &str, revision: &str) -> Client {
        Client {
            revision: revision.to_owned(),
            capabilities: if revision == MODERN {
                json!({"roots": {}})
            } else {
                json!({"roots": {"listChanged": true}})
            },
            roots: vec!["file:///work/app".to_owned()],
            child: None,
            is_streaming: false,
            url: url.to_owned(),
            session: None,
            inbox: channel(),
            last_id: 0,
        }
    }

    pub fn stdio(command: &mut Command, revision: &str) -> Client {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut client = Client::http("", revision);
        client.listen(BufReader::new(child.stdout.take().unwrap()), "");
        client.child = Some(child);
        client
    }

    pub fn sse(url: &str, revision: &str) -> Client {
        let mut client = Client::http(url, revision);
        client.listen(http("GET", url, "", "").body, "data: ");
        let origin: Vec<_> = url.split('/').take(3).collect();
        client.url = origin.join("/") + &client.inbox.1.recv_timeout(PATIENCE).unwrap();
        client
    }

    fn listen(&self, input: impl BufRead + Send + 'static, prefix: &'static str) {
        let sender = self.inbox.0.clone();
        std::thread::spawn(move || {
            for line in input.lines().map_while(Result::ok) {
                line.strip_prefix(prefix).map(|data| sender.send(data.to_owned()));
            }
        });
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        if let Some(child) = &mut self.child {
            return child.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
        }
        let is_modern = self.revision == MODERN;
        let headers = [
            ("MCP-Protocol-Version", Some(&*self.revision).filter(|_| message["method"] != "initialize")),
            ("Mcp-Session-Id", self.session.as_deref()),
            ("Mcp-Method", message["method"].as_str().filter(|_| is_modern)),
            ("Mcp-Name", message["params"]["name"].as_str().filter(|_| is_modern)),
        ];
        let headers: String =
            headers.into_iter().filter_map(|(name, value)| Some(format!("{name}: {}\r\n", value?))).collect();
        let response = http("POST", &self.url, &headers, &message.to_string());
        self.session = response.header("mcp-session-id").map(String::from).or(self.session.take());
        self.is_streaming = response.header("content-type") == Some("text/event-stream");
        let prefix = if self.is_streaming { "data: " } else { "" };
        self.listen(response.body, prefix);
    }

    pub fn receive_text(&mut self) -> String {
        self.inbox.1.recv_timeout(PATIENCE).unwrap()
    }

    /// The next message. On stdio, this is also the check that stdout carries nothing else.
    pub fn receive(&mut self) -> Value {
        let line = self.receive_text();
        let message: Value = serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        assert!(message["jsonrpc"] == "2.0" || message.is_array(), "not MCP: {line}");
        message
    }

    fn listing(&self) -> Value {
        json!({"roots": self.roots.iter().map(|uri| json!({"uri": uri})).collect::<Vec<_>>()})
    }

    /// Answers a request of the server's, and ignores a notification.
    pub fn answer(&mut self, request: &Value) {
        let Some(id) = request.get("id") else { return };
        self.send(match request["method"].as_str() {
            Some("ping") => json!({"id": id, "result": {}}),
            Some("roots/list") if self.capabilities.get("roots").is_some() => {
                json!({"id": id, "result": self.listing()})
            }
            _ => json!({"id": id, "error": {"code": -32601, "message": "Method not found"}}),
        });
    }

    /// Sends a request, and does not wait.
    pub fn begin(&mut self, method: &str, mut params: Value) {
        if self.revision == MODERN {
            params["_meta"] = meta(&self.capabilities);
        }
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
    }

    /// The final result, after any round trips.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.begin(method, params.clone());
        loop {
            let message = self.receive();
            let result = &message["result"];
            if message.get("method").is_some() {
                self.answer(&message);
            } else if result["resultType"] == "input_required" {
                let mut retry = params.clone();
                if let Some(asked) = result["inputRequests"].as_object() {
                    retry["inputResponses"] = asked.keys().map(|key| (key.clone(), self.listing())).collect();
                }
                if let Some(state) = result.get("requestState") {
                    retry["requestState"] = state.clone();
                }
                self.begin(method, retry);
            } else {
                return result.clone();
            }
        }
    }

    /// Gives whether the server speaks this client's revision.
    pub fn connect(&mut self) -> bool {
        if self.revision == MODERN {
            return !self.request("server/discover", json!({})).is_null();
        }
        let params = json!({"protocolVersion": self.revision, "capabilities": self.capabilities, "clientInfo": info()});
        let agreed = self.request("initialize", params)["protocolVersion"] == self.revision;
        if agreed {
            self.send(json!({"method": "notifications/initialized"}));
        }
        agreed
    }

    /// The text that a tool returns.
    pub fn call(&mut self, tool: &str) -> String {
        let arguments = if tool == "add_numbers" { json!({"a": 1, "b": 2}) } else { json!({}) };
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        result["content"][0]["text"].as_str().unwrap_or_default().to_owned()
    }

    /// Ends the session, or closes the server's stdin and gives its exit status.
    pub fn close(&mut self) -> Option<i32> {
        if let Some(session) = self.session.take() {
            http(
                "DELETE",
                &self.url,
                &format!("Mcp-Session-Id: {session}\r\nMCP-Protocol-Version: {}\r\n", self.revision),
                "",
            );
        }
        self.child.take()?.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

pub fn info() -> Value {
    json!({"name": "mock", "version": "1"})
}

pub fn meta(capabilities: &Value) -> Value {
    json!({
        "io.modelcontextprotocol/protocolVersion": MODERN,
        "io.modelcontextprotocol/clientCapabilities": capabilities,
        "io.modelcontextprotocol/clientInfo": info(),
    })
}
