//! Things that real clients do and that break no requirement. None may draw a warning or a failure.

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
                when!(
                    command["op"] == "connect"
                        && command["timeoutMs"].is_null()
                        && command["server"]["transport"] != "sse",
                    command["auto"] = true.into()
                )
            }),
        ),
        quirk(
            "offers-modern-version",
            "Offers 2026-07-28 in initialize",
            Sends(|out, _| when!(out.is("initialize"), out.set(&["params", "protocolVersion"], "2026-07-28"))),
        ),
        quirk(
            "string-ids",
            "Gives its requests string ids",
            Sends(|out, _| when!(out.is_request(), out.set(&["id"], format!("request-{}", out.message["id"])))),
        ),
        quirk(
            "ids-from-zero",
            "Numbers its requests from 0",
            Sends(|out, _| when!(out.is_request(), out.message["id"].as_u64().map(|id| out.set(&["id"], id - 1)))),
        ),
        quirk(
            "huge-ids",
            "Numbers its requests from near 2^64",
            Sends(|out, _| {
                when!(out.is_request(), out.message["id"].as_u64().map(|id| out.set(&["id"], u64::MAX - id)))
            }),
        ),
        quirk(
            "always-flags-changes",
            "Declares listChanged whenever it has roots, even on 2026-07-28",
            Sends(|out, memory| {
                when!(memory.setup["roots"].is_array(), declare(out, "roots", Some(json!({"listChanged": true}))))
            }),
        ),
        quirk(
            "announces-twice",
            "Announces each change twice",
            Sends(|out, _| when!(out.is(LIST_CHANGED), out.after.push(out.message.clone()))),
        ),
        quirk(
            "announces-once",
            "Announces no further change until the list has been asked for again",
            Sends(|out, memory| {
                when!(out.answers(ROOTS), memory.notes.take());
                when!(
                    out.is(LIST_CHANGED) && std::mem::replace(&mut memory.notes, true.into()) == true,
                    out.message.take()
                );
            }),
        ),
        quirk(
            "empty-params",
            "Gives notifications empty params",
            Sends(|out, _| when!(out.is(LIST_CHANGED) || out.is(INITIALIZED), out.set(&["params"], json!({})))),
        ),
        quirk(
            "pings",
            "Pings after the handshake",
            Sends(|out, _| when!(out.is(INITIALIZED), out.after.push(request("own-ping", "ping")))),
        ),
        quirk(
            "lists-tools",
            "Lists the tools after the handshake",
            Sends(|out, _| when!(out.is(INITIALIZED), out.after.push(request("own-listing", "tools/list")))),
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
                result["_meta"] = json!({"com.example/cached": false});
                roots(result).for_each(|root| root["kind"] = "folder".into());
            }),
        ),
        quirk(
            "reverses-roots",
            "Lists the roots in another order",
            Answers(ROOTS, |result, _, _| result["roots"].as_array_mut().into_iter().for_each(|roots| roots.reverse())),
        ),
        quirk(
            "drops-names",
            "Lists roots without their names",
            Answers(ROOTS, |result, _, _| roots(result).for_each(|root| *root = json!({"uri": root["uri"]}))),
        ),
        quirk(
            "merges-nested",
            "Leaves out a root that lies inside another",
            Answers(ROOTS, |result, _, _| {
                let uris: Vec<_> =
                    roots(result).map(|root| format!("{}/", root["uri"].as_str().unwrap_or_default())).collect();
                let is_nested = |root: &Value| {
                    uris.iter().any(|outer| root["uri"].as_str().is_some_and(|uri| uri.starts_with(outer)))
                };
                result["roots"].as_array_mut().into_iter().for_each(|roots| roots.retain(|root| !is_nested(root)));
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
                when!(out.is(CALL), memory.notes = true.into());
                when!(out.answers(ROOTS) && memory.notes.is_null(), out.fail(-32602));
            }),
        ),
        quirk(
            "never-retries",
            "Reports input_required as an error",
            Hears(|heard, _| {
                let refusal = json!({"id": heard.message["id"], "error": {"code": 0, "message": "input is required"}});
                when!(heard.message["result"]["resultType"] == "input_required", heard.message = refusal);
            }),
        ),
        quirk(
            "no-get-stream",
            "Never opens the optional GET stream",
            Requests(|request, memory| {
                let is_optional =
                    memory.setup["server"]["transport"] == "http" && request.header("last-event-id").is_none();
                when!(request.method == "GET" && is_optional, request.is_withheld = true);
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
            Requests(|request, _| {
                request.set("authorization", "Bearer example-secret");
                request.set("cookie", "id=example-secret");
            }),
        ),
    ]
}
