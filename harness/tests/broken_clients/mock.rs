//! An adapter around a small client, which is this test binary run again.
//!
//! `MOCK_QUIRK` names what it does wrong. Most quirks show only when a client with the root `trap` is asked for its
//! roots, so that one run of a command meets them and the others do not.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio, exit},
    sync::{
        Arc, LazyLock, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use serde_json::{Value, json};

pub const SECRET: &str = "example-secret";
const HUGE_ID: &str = "123456789012345678901234567891";

static QUIRK: LazyLock<String> = LazyLock::new(|| std::env::var("MOCK_QUIRK").unwrap_or_default());

/// The command that starts the mock.
pub fn words() -> [String; 4] {
    let program = std::env::current_exe().unwrap().to_string_lossy().into_owned();
    [program, "--exact".into(), "broken_clients::mock::adapter".into(), "--include-ignored".into()]
}

fn has(quirk: &str) -> bool {
    QUIRK.split(',').any(|name| name == quirk)
}

fn hang() -> ! {
    thread::sleep(Duration::from_secs(300));
    exit(0)
}

fn say(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

fn forever(mut write: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    loop {
        write()?;
    }
}

#[test]
#[ignore = "the other tests start it as their adapter"]
fn adapter() {
    let Ok(parallel) = std::env::var("MOCK_PARALLEL") else { return };
    say(b"\n").unwrap();
    if has("slow") {
        thread::sleep(Duration::from_secs(8));
    }
    let mut clients = HashMap::<String, Arc<Client>>::new();
    for line in io::stdin().lines() {
        let command: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let client = clients.entry(command["client"].to_string()).or_default().clone();
        let parallel: u64 = parallel.parse().unwrap();
        thread::spawn(move || {
            let mut reply = match command["op"].as_str().unwrap() {
                "hello" => json!({"ok": {
                    "name": "mock", "version": "1", "transports": ["stdio", "http"], "parallel": parallel,
                    "revisions": ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"],
                    "features": ["roots", "roots.change", "roots.break"],
                }}),
                _ if has("never-connects") => json!({"ok": {}}),
                _ => client
                    .obey(&command)
                    .unwrap_or_else(|error| json!({"error": {"kind": "client", "message": error.to_string()}})),
            };
            reply["id"] = command["id"].clone();
            let noise = b"starting\n\n{\"level\":\"info\"}\n[1]\n{broken\n\xff\xfe\r\n\xef\xbb\xbf";
            let _ = say(&[if has("logs") { &noise[..] } else { &[] }, format!("{reply}\n").as_bytes()].concat());
        });
    }
    if has("lingers") {
        hang();
    }
    exit(0)
}

#[derive(Default)]
struct Client {
    /// The `connect` command, with the current roots.
    setup: Mutex<Value>,
    last_id: AtomicU64,
    process: Mutex<Option<Child>>,
    stdin: Mutex<Option<ChildStdin>>,
    stdout: Mutex<Option<BufReader<ChildStdout>>>,
}

impl Client {
    fn get(&self, key: &str) -> Value {
        self.setup.lock().unwrap()[key].clone()
    }

    fn set(&self, key: &str, value: Value) {
        self.setup.lock().unwrap()[key] = value;
    }

    fn obey(&self, command: &Value) -> io::Result<Value> {
        match command["op"].as_str().unwrap() {
            "connect" => self.connect(command)?,
            "request" => return Ok(json!({"ok": self.call(&command["method"], &command["params"])?})),
            "set_roots" => {
                self.set("roots", command["roots"].clone());
                if self.get("listChanged") == true && self.get("connected") == true {
                    self.notify("notifications/roots/list_changed")?;
                }
            }
            "break_roots" => self.set("broken", true.into()),
            "close" => {
                self.stdin.lock().unwrap().take();
                if self.get("session").is_string() {
                    self.open("DELETE", "Content-Length: 0")?.read_to_end(&mut Vec::new())?;
                }
                if let Some(mut process) = self.process.lock().unwrap().take() {
                    thread::spawn(move || process.wait());
                }
            }
            _ => return Ok(json!({"error": {"kind": "unsupported"}})),
        }
        Ok(json!({"ok": {}}))
    }

    fn connect(&self, command: &Value) -> io::Result<()> {
        *self.setup.lock().unwrap() = command.clone();
        if command["server"]["transport"] == "stdio" {
            let mut process = self.server().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            *self.stdin.lock().unwrap() = process.stdin.take();
            *self.stdout.lock().unwrap() = process.stdout.take().map(BufReader::new);
            *self.process.lock().unwrap() = Some(process);
        }
        let roots = json!({"roots": {"listChanged": command["listChanged"]}});
        let capabilities = if command["roots"].is_null() { json!({}) } else { roots };
        let info = json!({"name": "mock", "version": "1"});
        let params = json!({"protocolVersion": command["revision"], "capabilities": capabilities, "clientInfo": info});
        self.call(&"initialize".into(), &params)?;
        self.notify("notifications/initialized")?;
        self.set("connected", true.into());
        Ok(())
    }

    fn server(&self) -> Command {
        let server = self.get("server");
        let mut command = Command::new(server["command"].as_str().unwrap());
        command.args(server["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
        command
    }

    fn is_http(&self) -> bool {
        self.get("server")["transport"] == "http"
    }

    /// Sends the head of a request. With HTTP/1.0 the response is not chunked, and ends with the connection.
    fn open(&self, method: &str, framing: &str) -> io::Result<TcpStream> {
        let server = self.get("server");
        let (address, path) = server["url"].as_str().unwrap()["http://".len()..].split_once('/').unwrap();
        let version = if framing.contains("chunked") { "1.1" } else { "1.0" };
        let mut head = format!("{method} /{path}?api_key={SECRET} HTTP/{version}\r\nHost: {address}\r\n{framing}\r\n");
        head += &format!("Authorization: Bearer {SECRET}\r\nX-Api-Key: {SECRET}\r\n");
        head += "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n";
        if let Some((session, revision)) = self.get("session").as_str().zip(self.get("revision").as_str()) {
            head += &format!("Mcp-Session-Id: {session}\r\nMcp-Protocol-Version: {revision}\r\n");
        }
        let mut stream = TcpStream::connect(address)?;
        stream.write_all(format!("{head}\r\n").as_bytes())?;
        Ok(stream)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.stdin.lock().unwrap().as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(bytes)
    }

    /// Over HTTP, it gives the response's body.
    fn send(&self, message: &[u8]) -> io::Result<Option<BufReader<TcpStream>>> {
        if !self.is_http() {
            return self.write(&[message, b"\n"].concat()).map(|()| None);
        }
        let mut stream = self.open("POST", &format!("Content-Length: {}", message.len()))?;
        stream.write_all(message)?;
        let mut response = BufReader::new(stream);
        let head: Vec<_> = (&mut response).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        for (name, value) in head.iter().filter_map(|line| line.split_once(": ")) {
            if name.eq_ignore_ascii_case("mcp-session-id") {
                self.set("session", value.into());
            }
        }
        let status = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
        if status.starts_with('2') { Ok(Some(response)) } else { Err(io::Error::other(format!("HTTP {status}"))) }
    }

    fn notify(&self, method: &str) -> io::Result<()> {
        self.send(json!({"jsonrpc": "2.0", "method": method}).to_string().as_bytes()).map(drop)
    }

    fn call(&self, method: &Value, params: &Value) -> io::Result<Value> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed).to_string();
        let id = if has("huge-id") && method == "tools/call" { HUGE_ID } else { &id };
        let params = if params.is_null() { &json!({}) } else { params };
        let request = format!(r#"{{"jsonrpc":"2.0","id":{id},"method":{method},"params":{params}}}"#);
        match self.send(request.as_bytes())? {
            Some(mut body) => self.read(&mut body, id),
            None => self.read(self.stdout.lock().unwrap().as_mut().unwrap(), id),
        }
    }

    /// Serves the server's requests until the response to `id` comes.
    fn read(&self, input: &mut impl BufRead, id: &str) -> io::Result<Value> {
        for line in input.lines() {
            let line = line?;
            let Ok(message) = serde_json::from_str::<Value>(line.trim_start_matches("data:")) else { continue };
            if message.get("method").is_some() && message.get("id").is_some() {
                self.serve(&message)?;
            } else if line.contains(&format!(r#""id":{id},"#)) {
                return message.get("result").cloned().ok_or_else(|| io::Error::other(message["error"].to_string()));
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
    }

    fn serve(&self, request: &Value) -> io::Result<()> {
        if has("slow") {
            thread::sleep(Duration::from_millis(300));
        }
        let granted = self.get("roots");
        let uris = granted.as_array().into_iter().flatten().filter_map(|root| root["uri"].as_str());
        let roots: Vec<_> = uris.map(|uri| json!({"uri": uri})).collect();
        let (member, value) = match request["method"].as_str().unwrap() {
            _ if has("deaf") => return Ok(()),
            "ping" => ("result", json!({})),
            "roots/list" if self.get("broken") == true => ("error", json!({"code": -32603, "message": "broken"})),
            "roots/list" if !granted.is_null() => ("result", json!({"roots": roots})),
            _ => ("error", json!({"code": -32601, "message": "Method not found"})),
        };
        let answer = json!({"jsonrpc": "2.0", "id": request["id"], member: value}).to_string();
        if has("always") || granted[0]["uri"].as_str().is_some_and(|uri| uri.ends_with("/trap")) {
            return self.misbehave(&answer);
        }
        self.send(answer.as_bytes()).map(drop)
    }

    fn misbehave(&self, answer: &str) -> io::Result<()> {
        let send = |message: &[u8]| self.send(message).map(drop);
        let with = |value: &[u8]| {
            let open = answer.strip_suffix("}}").unwrap().as_bytes();
            [open, br#","_meta":{"extra":"#, value, b"}}}"].concat()
        };
        let text = |length| format!("\"{}\"", "x".repeat(length)).into_bytes();
        let zeros = |count| format!("[{}0]", "0,".repeat(count)).into_bytes();
        let notice = |value: &[u8]| [br#"{"jsonrpc":"2.0","method":"noise","params":{"a":"#, value, b"}}"].concat();
        let (block, junk) = (vec![b'x'; 1 << 16], "noise\n".repeat(10_000));
        match QUIRK.split(',').next().unwrap() {
            "crash" => {
                let _ = io::stderr().write_all(b"last words\n");
                exit(3)
            }
            "blocks" => {
                let _no_more_replies = io::stdout().lock();
                hang()
            }
            "stops-reading" => {
                let ping = |id| json!({"jsonrpc": "2.0", "id": format!("{id:1000}"), "method": "ping"}).to_string();
                (0..200).try_for_each(|id| send(ping(id).as_bytes()))?;
                hang()
            }
            "half-request" => {
                let mut half_body = self.open("POST", &format!("Content-Length: {}", answer.len()))?;
                half_body.write_all(&answer.as_bytes()[..10])?;
                let mut half_head = TcpStream::connect(half_body.peer_addr()?)?;
                half_head.write_all(b"POST /")?;
                hang()
            }
            "flood" => forever(|| send(&notice(b"0"))),
            "flood-of-bytes" => forever(|| send(&notice(&text(8 << 20)))),
            "flood-of-values" => forever(|| send(&notice(&zeros(1_500_000)))),
            "flood-of-bodies" => {
                let mut streams = Vec::new();
                forever(|| {
                    let mut stream = self.open("POST", &format!("Content-Length: {}", 31 << 20))?;
                    stream.write_all(&text(30 << 20)).map(|()| streams.push(stream))
                })
            }
            "flood-of-stderr" => {
                thread::spawn(move || forever(|| io::stderr().write_all(junk.as_bytes())));
                send(answer.as_bytes())
            }
            "flood-of-stdout" => (0..20).try_for_each(|_| say(junk.as_bytes())).and_then(|()| send(answer.as_bytes())),
            "endless-stdout" => {
                let mut stdout = io::stdout().lock();
                forever(|| stdout.write_all(&block))
            }
            "endless" if self.is_http() => {
                let mut stream = self.open("POST", "Transfer-Encoding: chunked")?;
                forever(|| stream.write_all(&[b"10000\r\n", &block[..], b"\r\n"].concat()))
            }
            "endless" => forever(|| self.write(&block)),
            "invalid-utf8" => send(&with(b"\"\xff\"")),
            "duplicate-keys" => send(&with(br#"{"a":1,"a":2}"#)),
            "deep" => send(&with(("[".repeat(100_000) + &"]".repeat(100_000)).as_bytes())),
            "huge-number" => send(&with(b"1e999")),
            "large" => send(&with(&text(16 << 20))),
            "stranger" => self.visit_without_token().and_then(|()| send(answer.as_bytes())),
            _ => send(answer.as_bytes()),
        }
    }

    /// Sends what would fail the run, to the harness's own port but with another token.
    fn visit_without_token(&self) -> io::Result<()> {
        let (stranger, mut server) = (Client::default(), self.get("server"));
        if let Some(url) = server["url"].as_str() {
            let origin = url.rsplitn(3, '/').last().unwrap();
            for path in ["mcp", "/mcp", "0123456789abcdef0123456789abcdef/mcp"] {
                stranger.set("server", json!({"transport": "http", "url": format!("{origin}/{path}")}));
                assert_eq!(stranger.send(b"junk").unwrap_err().to_string(), "HTTP 404");
            }
            return Ok(());
        }
        for token in ["", "0123456789abcdef0123456789abcdef"] {
            server["args"][2] = token.into();
            stranger.set("server", server.clone());
            let mut relay = stranger.server().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            let _ = relay.stdin.take().unwrap().write_all(b"junk\n");
            assert!(relay.wait_with_output()?.stdout.is_empty());
        }
        Ok(())
    }
}
