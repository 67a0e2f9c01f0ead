//! What the fake server says when a case does not say otherwise.

use serde_json::{Map, Value, json};

use super::{ServerSetup, lists, skills};
use crate::protocol::{
    Message, Revision,
    extension::{Extension, GET_SKILL, LIST_SKILLS, POLL_EVENTS, READ_DIRECTORY, STREAM_EVENTS},
    message::{DISCOVER, SUBSCRIPTION_ID_KEY},
};

pub const TOOL: &str = "add_numbers";
pub const PROMPT: &str = "greeting";
pub const RESOURCE: &str = "proctor://notes";

/// The value of a changed member that takes the member out.
const ABSENT: &str = "$absent";

/// The methods whose results say how they may be cached, from 2026-07-28.
const CACHEABLE: [&str; 9] = [
    DISCOVER,
    "tools/list",
    "prompts/list",
    "resources/list",
    "resources/templates/list",
    "resources/read",
    LIST_SKILLS,
    GET_SKILL,
    READ_DIRECTORY,
];

/// Longer than a run takes, so that a client polls again only where a case tells it to.
const NEXT_POLL_MS: u64 = 600_000;

/// The params with which the application calls `method`.
pub fn call_params(method: &str) -> Value {
    match method {
        "tools/call" => json!({"name": TOOL, "arguments": {"a": 1, "b": 2}}),
        "prompts/get" => json!({"name": PROMPT}),
        "resources/read" | "resources/subscribe" | "resources/unsubscribe" => json!({"uri": RESOURCE}),
        "completion/complete" => {
            json!({"ref": {"type": "ref/prompt", "name": PROMPT}, "argument": {"name": "who", "value": "A"}})
        }
        "logging/setLevel" => json!({"level": "debug"}),
        _ => json!({}),
    }
}

/// The text in the result of a call, which the application must get to see.
pub fn planted_text(call: &Value) -> String {
    let arguments = &call.params()["arguments"];
    match (call.method(), arguments["a"].as_f64(), arguments["b"].as_f64()) {
        ("tools/call", Some(a), Some(b)) => format!("The sum of {a} and {b} is {}", a + b),
        _ => "Hello from mcp-proctor".to_owned(),
    }
}

/// How each planted text begins.
pub const PLANTED_BEGINNINGS: [&str; 2] = ["The sum of ", "Hello from mcp-proctor"];

/// Spells one letter of each planted text in `json` as an escape. A client that then prints the text has parsed the
/// message, and has not just copied or logged its bytes.
pub fn escape_planted_text(json: &str) -> String {
    PLANTED_BEGINNINGS.iter().fold(json.to_owned(), |json, beginning| {
        json.replace(&format!("\"{beginning}"), &format!("\"\\u{:04x}{}", beginning.as_bytes()[0], &beginning[1..]))
    })
}

/// Whether `request` reads one of the server's `contents` or a file of a skill, which is answered at once.
pub fn reads_content(request: &Value, setup: &ServerSetup) -> bool {
    let uri = uri_in(request);
    let is_known = || setup.contents.iter().any(|item| item["uri"] == uri) || skills::covers(&setup.skills, uri);
    request.method() == "resources/read" && is_known()
}

fn uri_in(request: &Value) -> &str {
    request.params()["uri"].as_str().unwrap_or_default()
}

/// For a request that has no result: the message of -32602, unless it is its method that the server lacks.
pub fn invalid_params(request: &Value, setup: &ServerSetup) -> Option<&'static str> {
    if lists::has_unknown_cursor(request, setup) {
        return Some("Invalid cursor");
    }
    let is_about_skills = matches!(request.method(), GET_SKILL | READ_DIRECTORY) && !setup.skills.is_empty();
    (is_about_skills || reads_content(request, setup)).then_some("Nothing is served at that URI")
}

/// The result for `request`, or `None` if the server has no such method or nothing for its params.
pub fn result(request: &Value, revision: Revision, setup: &ServerSetup) -> Option<Value> {
    let info = json!({"name": "mcp-proctor", "version": env!("CARGO_PKG_VERSION")});
    let text = || json!({"type": "text", "text": planted_text(request)});
    let mut result = match request.method() {
        "initialize" => json!({"protocolVersion": revision, "capabilities": capabilities(setup), "serverInfo": info}),
        DISCOVER if !revision.has_handshake() => {
            let meta = json!({"io.modelcontextprotocol/serverInfo": info});
            json!({"supportedVersions": [revision], "capabilities": capabilities(setup), "_meta": meta})
        }
        "ping" | "logging/setLevel" if revision.has_handshake() => json!({}),
        "tools/call" => json!({"content": [text()]}),
        "prompts/get" => json!({"messages": [{"role": "user", "content": text()}]}),
        "resources/read" if reads_content(request, setup) => {
            let own = setup.contents.iter().find(|item| item["uri"] == uri_in(request)).cloned();
            json!({"contents": [own.or_else(|| skills::content(&setup.skills, uri_in(request)))?]})
        }
        GET_SKILL if !setup.skills.is_empty() => json!({"skill": skills::entry(&setup.skills, uri_in(request))?}),
        POLL_EVENTS if !setup.event_types.is_empty() => {
            json!({"events": [], "cursor": request.params()["cursor"], "hasMore": false, "nextPollMs": NEXT_POLL_MS})
        }
        STREAM_EVENTS if !setup.event_types.is_empty() => json!({"_meta": {SUBSCRIPTION_ID_KEY: request["id"]}}),
        "resources/read" => json!({"contents": [{"uri": RESOURCE, "text": planted_text(request)}]}),
        "resources/subscribe" | "resources/unsubscribe"
            if revision.has_handshake() && capabilities(setup)["resources"]["subscribe"] == true =>
        {
            json!({})
        }
        method => match lists::result(request, setup) {
            Some(page) => page,
            None if setup.results.contains_key(method) && method != DISCOVER => json!({}),
            None => return None,
        },
    };
    if revision.is_modern() {
        result["resultType"] = "complete".into();
        if CACHEABLE.contains(&request.method()) {
            result["ttlMs"] = 0.into();
            result["cacheScope"] = "private".into();
        }
    }
    Some(match setup.results.get(request.method()) {
        Some(changes) => changed(Some(result), changes),
        None => result,
    })
}

pub fn is_interim(result: &Map<String, Value>) -> bool {
    result.get("resultType").is_some_and(|kind| kind == "input_required")
}

/// The default result with `changes` put into it. An `input_required` result has nothing of the default.
pub fn changed(default: Option<Value>, changes: &Map<String, Value>) -> Value {
    let mut result = match default {
        Some(Value::Object(members)) if !is_interim(changes) => members,
        _ => Map::new(),
    };
    result.extend(changes.clone());
    result.retain(|_, value| value != ABSENT);
    result.into()
}

/// With each extension for which the server has something to offer, unless the case gives its settings.
fn capabilities(setup: &ServerSetup) -> Value {
    let mut all = setup.capabilities.clone().unwrap_or_else(|| json!({"tools": {}, "prompts": {}, "resources": {}}));
    let extensions = [
        (Extension::Skills, &setup.skills, json!({"directoryRead": true})),
        (Extension::Events, &setup.event_types, json!({})),
    ];
    for (extension, _, settings) in extensions.into_iter().filter(|(_, offered, _)| !offered.is_empty()) {
        if let Some(declared) =
            all.as_object_mut().and_then(|all| all.entry("extensions").or_insert(json!({})).as_object_mut())
        {
            declared.entry(extension.id()).or_insert(settings);
        }
    }
    all
}
