//! One conversation, written as each program would log it.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

pub const CLIENT: &str = "client";
pub const SERVER: &str = "server";

/// Each message with its sender.
pub type Conversation = Vec<(&'static str, Value)>;

pub fn message(from: &'static str, mut message: Value) -> (&'static str, Value) {
    message["jsonrpc"] = "2.0".into();
    (from, message)
}

/// Both sides number their requests from 1, and the server asks for the roots in the middle of a call.
pub fn conversation(revision: &str, root: &str) -> Conversation {
    let info = json!({"name": "naïve", "version": "1"});
    let offer = json!({"protocolVersion": revision, "capabilities": {"roots": {}}, "clientInfo": info});
    let accepted = json!({"protocolVersion": revision, "capabilities": {"tools": {}}, "serverInfo": info});
    let call = json!({"name": "search", "_meta": {"progressToken": "p"}});
    vec![
        message(CLIENT, json!({"id": 1, "method": "initialize", "params": offer})),
        message(SERVER, json!({"id": 1, "result": accepted})),
        message(CLIENT, json!({"method": "notifications/initialized"})),
        message(CLIENT, json!({"id": 2, "method": "tools/call", "params": call})),
        message(SERVER, json!({"id": 1, "method": "roots/list"})),
        message(CLIENT, json!({"id": 1, "result": {"roots": [{"uri": root}]}})),
        message(SERVER, json!({"id": 2, "method": "ping"})),
        message(CLIENT, json!({"id": 2, "result": {}})),
        message(SERVER, json!({"id": 2, "result": {"content": []}})),
        message(CLIENT, json!({"id": 3, "method": "tools/call", "params": call})),
        message(CLIENT, json!({"method": "notifications/cancelled", "params": {"requestId": 3}})),
    ]
}

fn time(index: usize) -> String {
    format!("2026-05-06T07:08:{index:02}.000Z")
}

fn lines(conversation: &Conversation, line: impl Fn(String, &str, &Value) -> String) -> String {
    conversation.iter().enumerate().map(|(index, (from, message))| line(time(index), from, message) + "\n").collect()
}

pub fn plain(conversation: &Conversation) -> String {
    lines(conversation, |_, from, message| json!({"from": from, "message": message}).to_string())
}

pub fn tee_both(conversation: &Conversation) -> String {
    lines(conversation, |_, _, message| message.to_string())
}

pub fn tee_in(conversation: &Conversation) -> String {
    tee_both(&conversation.iter().filter(|(from, _)| *from == CLIENT).cloned().collect())
}

pub fn claude_server(conversation: &Conversation) -> String {
    let messages = lines(conversation, |time, from, message| {
        format!("{time} [Notes [beta] 2] [info] Message from {from}: {message} {{ metadata: undefined }}\n[stderr] é")
    });
    format!("Loading the notes\n{messages}")
}

/// Two servers are sent the same ids.
pub fn claude_all(conversation: &Conversation) -> String {
    lines(conversation, |time, from, message| {
        ["notes [1]", "notes [2]"]
            .map(|name| format!("{time} [info] [{name}] Message from {from}: {message}"))
            .join("\n")
    })
}

pub fn vscode(conversation: &Conversation) -> String {
    let messages = lines(conversation, |time, from, message| {
        let time = time.replace('T', " ").replace('Z', "");
        let arrow = if from == CLIENT { "editor -> server" } else { "server -> editor" };
        format!("{time} [debug] [{arrow}] {message}\n{time} [warning] [server stderr] [editor -> server] {{}}")
    });
    format!("2026-05-06 07:07:00.000 [info] Starting server notes\n{messages}")
}

pub fn inspector_protocol(conversation: &Conversation) -> String {
    let mut entries = Vec::new();
    for (index, (from, message)) in conversation.iter().enumerate() {
        if message.get("method").is_none() {
            continue;
        }
        let direction = if message.get("id").is_some() { "request" } else { "notification" };
        let mut entry = json!({"timestamp": time(index), "direction": direction, "origin": from, "message": message});
        let answers = |(sender, other): &(&str, Value)| {
            sender != from && other.get("method").is_none() && other["id"] == message["id"]
        };
        if let Some(distance) = conversation[index..].iter().position(answers) {
            entry["response"] = conversation[index + distance].1.clone();
            entry["duration"] = (distance * 1000).into();
        }
        entries.push(entry);
    }
    format!("{:#}\n", Value::from(entries))
}

fn event_stream<'a>(messages: impl Iterator<Item = &'a Value>) -> String {
    messages.map(|message| format!("event: message\r\ndata: {message}\r\n\r\n")).collect()
}

/// Streamable HTTP in the form of the Inspector's Network export. All that the server says is on the latest request's stream.
pub fn exchanges(conversation: &Conversation, session: &str) -> Vec<Value> {
    let is_request = |(from, message): &(&str, Value)| {
        *from == CLIENT && message.get("method").is_some() && message.get("id").is_some()
    };
    let mut exchanges = Vec::new();
    for (index, sent) in conversation.iter().enumerate().filter(|(_, (from, _))| *from == CLIENT) {
        let mut exchange = json!({
            "timestamp": time(index),
            "method": "POST",
            "url": "https://notes.example/mcp?key=SECRET",
            "requestHeaders": {
                "Accept": "application/json, text/event-stream",
                "Content-Type": "application/json",
                "Authorization": "Bearer SECRET",
            },
            "requestBody": sent.1.to_string(),
            "responseStatus": 202,
            "responseHeaders": {"Mcp-Session-Id": session, "Set-Cookie": "SECRET"},
        });
        if index > 0 {
            exchange["requestHeaders"]["Mcp-Session-Id"] = session.into();
            exchange["requestHeaders"]["MCP-Protocol-Version"] = conversation[1].1["result"]["protocolVersion"].clone();
        }
        if is_request(sent) {
            let following = conversation[index + 1..].iter().take_while(|next| !is_request(next));
            let replies = following.filter(|(from, _)| *from == SERVER).map(|(_, message)| message);
            exchange["responseStatus"] = 200.into();
            exchange["responseHeaders"]["Content-Type"] = "text/event-stream".into();
            exchange["responseBody"] = event_stream(replies).into();
        }
        exchanges.push(exchange);
    }
    exchanges
}

pub fn inspector_network(conversation: &Conversation) -> String {
    format!("{:#}\n", Value::from(exchanges(conversation, "s1")))
}

/// `exchanges` are in the form of the Inspector's Network export. The responses' bodies are in Base64.
pub fn har_of(exchanges: &[Value]) -> String {
    let headers = |map: &Value| -> Vec<Value> {
        map.as_object().into_iter().flatten().map(|(name, value)| json!({"name": name, "value": value})).collect()
    };
    let entry = |exchange: &Value| {
        let text = exchange["responseBody"].as_str().map(|body| BASE64_STANDARD.encode(body));
        json!({
            "startedDateTime": exchange["timestamp"].as_str().unwrap().replace('Z', "+02:00"),
            "request": {
                "method": exchange["method"],
                "url": exchange["url"],
                "headers": headers(&exchange["requestHeaders"]),
                "postData": {"text": exchange["requestBody"]},
            },
            "response": {
                "status": exchange["responseStatus"],
                "headers": headers(&exchange["responseHeaders"]),
                "content": {"text": text, "encoding": "base64"},
            },
        })
    };
    format!("{:#}\n", json!({"log": {"version": "1.2", "entries": Vec::from_iter(exchanges.iter().map(entry))}}))
}

pub fn har(conversation: &Conversation) -> String {
    har_of(&exchanges(conversation, "s1"))
}

pub fn har_without_response_bodies(conversation: &Conversation) -> String {
    let mut exchanges = exchanges(conversation, "s1");
    for exchange in &mut exchanges {
        exchange["responseBody"] = Value::Null;
    }
    har_of(&exchanges)
}

/// The HTTP+SSE transport, in which one stream has all that the server says.
pub fn har_of_old_transport(conversation: &Conversation) -> String {
    let replies = conversation.iter().filter(|(from, _)| *from == SERVER).map(|(_, message)| message);
    let mut exchanges = vec![json!({
        "timestamp": time(0),
        "method": "GET",
        "url": "https://notes.example/v1/sse",
        "requestHeaders": {"accept": "text/event-stream"},
        "responseStatus": 200,
        "responseHeaders": {"content-type": "text/event-stream"},
        "responseBody": format!("event: endpoint\ndata: messages?id=7\n\n{}", event_stream(replies)),
    })];
    for (index, (_, message)) in conversation.iter().enumerate().filter(|(_, (from, _))| *from == CLIENT) {
        exchanges.push(json!({
            "timestamp": time(index),
            "method": "POST",
            "url": "https://notes.example/v1/messages?id=7",
            "requestHeaders": {"content-type": "application/json"},
            "requestBody": message.to_string(),
            "responseStatus": 202,
            "responseBody": "Accepted",
        }));
    }
    har_of(&exchanges)
}
