//! Things that real clients do and that break no requirement. None may draw a warning or a failure.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Variant, edit::Edit, faults::prelude::*};

fn quirk(name: &'static str, does: &'static str, edit: Edit) -> Variant {
    Variant { name, does, edits: vec![edit] }
}

pub fn quirks() -> Vec<Variant> {
    vec![
        quirk(
            "probes-first",
            "Sends server/discover to every server, and falls back",
            Obeys(|command, _| {
                if command["op"] == "connect"
                    && command["timeoutMs"].is_null()
                    && command["server"]["transport"] != "sse"
                {
                    command["auto"] = true.into();
                }
            }),
        ),
        quirk(
            "offers-modern-version",
            "Offers 2026-07-28 in initialize",
            Sends(|out, _| {
                if out.is("initialize") {
                    out.set(&["params", "protocolVersion"], "2026-07-28");
                }
            }),
        ),
        quirk(
            "string-ids",
            "Gives its requests string ids",
            Sends(|out, _| {
                if out.is_request() {
                    out.set(&["id"], format!("request-{}", out.message["id"]));
                }
            }),
        ),
        quirk(
            "ids-from-zero",
            "Numbers its requests from 0",
            Sends(|out, _| {
                if out.is_request()
                    && let Some(id) = out.message["id"].as_u64()
                {
                    out.set(&["id"], id - 1);
                }
            }),
        ),
        quirk(
            "huge-ids",
            "Numbers its requests from near 2^64",
            Sends(|out, _| {
                if out.is_request()
                    && let Some(id) = out.message["id"].as_u64()
                {
                    out.set(&["id"], u64::MAX - id);
                }
            }),
        ),
        quirk(
            "always-flags-changes",
            "Declares listChanged whenever it has roots, even on 2026-07-28",
            Sends(|out, memory| {
                if memory.setup["roots"].is_array() {
                    declare(out, "roots", Some(json!({"listChanged": true})));
                }
            }),
        ),
        quirk(
            "announces-twice",
            "Announces each change twice",
            Sends(|out, _| {
                if out.is(LIST_CHANGED) {
                    out.after.push(out.message.clone());
                }
            }),
        ),
        quirk(
            "announces-once",
            "Announces no further change until the list has been asked for again",
            Sends(|out, memory| {
                if out.answers(ROOTS) {
                    memory.notes["has_announced"] = false.into();
                }
                if out.is(LIST_CHANGED) {
                    if memory.notes["has_announced"] == true {
                        out.withhold();
                    }
                    memory.notes["has_announced"] = true.into();
                }
            }),
        ),
        quirk(
            "empty-params",
            "Gives notifications empty params",
            Sends(|out, _| {
                if out.is(LIST_CHANGED) || out.is(INITIALIZED) {
                    out.set(&["params"], json!({}));
                }
            }),
        ),
        quirk(
            "pings",
            "Pings after the handshake",
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.after.push(request("own-ping", "ping"));
                }
            }),
        ),
        quirk(
            "lists-tools",
            "Lists the tools after the handshake",
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.after.push(request("own-listing", "tools/list"));
                }
            }),
        ),
        quirk(
            "new-token-on-retry",
            "Gives every call and every retry a progress token of its own",
            Sends(|out, _| put_meta(out, "progressToken", format!("token-{}", out.message["id"]))),
        ),
        quirk(
            "extra-members",
            "Adds members and _meta keys of its own",
            Answers(ROOTS, |result, _, _| {
                result["_meta"]["com.example/cached"] = false.into();
                for root in roots(result) {
                    root["kind"] = "folder".into();
                }
            }),
        ),
        quirk(
            "reverses-roots",
            "Lists the roots in another order",
            Answers(ROOTS, |result, _, _| {
                if let Some(roots) = result["roots"].as_array_mut() {
                    roots.reverse();
                }
            }),
        ),
        quirk(
            "drops-names",
            "Lists roots without their names",
            Answers(ROOTS, |result, _, _| {
                for root in roots(result) {
                    *root = json!({"uri": root["uri"]});
                }
            }),
        ),
        quirk(
            "merges-nested",
            "Leaves out a root that lies inside another",
            Answers(ROOTS, |result, _, _| {
                let Some(roots) = result["roots"].as_array_mut() else { return };
                let prefixes: Vec<_> = roots.iter().map(|root| format!("{}/", uri_of(root))).collect();
                roots.retain(|root| !prefixes.iter().any(|outer| uri_of(root).starts_with(outer)));
            }),
        ),
        quirk(
            "trailing-slash",
            "Ends each URI with a slash",
            Answers(ROOTS, |result, _, _| respell(result, |uri| format!("{uri}/"))),
        ),
        quirk(
            "other-encoding",
            "Percent-encodes more than it must, in lower case",
            Answers(ROOTS, |result, _, _| respell(result, |uri| uri.replace('p', "%70").replace("%C3", "%c3"))),
        ),
        quirk(
            "localhost",
            "Names the host localhost",
            Answers(ROOTS, |result, _, _| respell(result, |uri| uri.replacen("file://", "file://localhost", 1))),
        ),
        quirk(
            "dot-segments",
            "Leaves a . segment in each URI",
            Answers(ROOTS, |result, _, _| respell(result, |uri| format!("{uri}/."))),
        ),
        quirk(
            "declines-standalone",
            "Answers -32602 to a roots/list outside a call, as SEP-2260 suggests",
            Sends(|out, memory| {
                if crate::protocol::message::CALLS.iter().any(|method| out.is(method)) {
                    memory.notes["has_called"] = true.into();
                }
                if out.answers(ROOTS) && memory.notes["has_called"].is_null() {
                    out.fail(-32602);
                }
            }),
        ),
        quirk(
            "encodes-every-param",
            "Sends each Mcp-Param header as Base64, whether or not it must",
            Requests(|request, _| {
                for (name, value) in &mut request.headers {
                    if name.starts_with("mcp-param-") && !value.starts_with("=?base64?") {
                        *value = format!("=?base64?{}?=", BASE64_STANDARD.encode(&value));
                    }
                }
            }),
        ),
        quirk(
            "no-get-stream",
            "Never opens the optional GET stream",
            Requests(|request, memory| {
                let is_optional =
                    memory.setup["server"]["transport"] == "http" && request.header("last-event-id").is_none();
                if request.method == "GET" && is_optional && request.header("accept").is_some() {
                    request.is_withheld = true;
                }
            }),
        ),
        quirk(
            "crlf",
            "Ends its lines with CRLF",
            Sends(|out, _| out.bytes = Some(format!("{}\r", out.message).into())),
        ),
        quirk(
            "credentials",
            "Sends an Authorization header and a cookie",
            Requests(|request, memory| {
                if memory.setup["auth"].is_null() {
                    request.set("authorization", "Bearer example-secret");
                }
                request.set("cookie", "id=example-secret");
            }),
        ),
    ]
}
