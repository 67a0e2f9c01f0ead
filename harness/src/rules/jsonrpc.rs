//! JSON-RPC: envelopes, ids, responses and batches.

use super::prelude::*;
use crate::protocol::{Transport, json::Unreadable};

const MESSAGES: &str = "basic/index#messages";
const REQUESTS: &str = "basic/index#requests";
const RESPONSES: &str = "basic/index#responses";
const BATCHING: &str = "basic/index#batching";
const WITH_BATCHES: Revisions = Revisions::only(V2025_03_26);

pub fn rules() -> Vec<Rule> {
    [frames(), envelopes(), pairing()].into_iter().flatten().collect()
}

fn frames() -> Vec<Rule> {
    vec![
        must("jsonrpc/utf8", Revisions::since(V2025_03_26), "basic/transports/index#messages")
            .says("Messages are valid UTF-8.")
            .check(OnFrame(|frame, _| match &frame.read {
                Err(cause @ Unreadable::NotUtf8(_)) if !frame.unterminated => Some(breach(cause.to_string())),
                _ => None,
            })),
        must("jsonrpc/no-empty-batch", WITH_BATCHES, BATCHING)
            .says("A batch is never empty, even as the reply to one that held only notifications.")
            .check(OnFrame(|frame, _| batch(frame)?.is_empty().then(|| breach("it sent an empty array")))),
        must("jsonrpc/no-batches", Revisions::since(V2025_06_18), "schema#JSONRPCMessage")
            .also(should("jsonrpc/no-batches-2024", Revisions::only(V2024_11_05), "schema#JSONRPCMessage"))
            .also(must(
                "http/body-single-message",
                legacy_since(V2025_06_18),
                "basic/transports#sending-messages-to-the-server",
            ))
            .says("A message is never an array, except in 2025-03-26.")
            .check(OnFrame(|frame, context| {
                batch(frame).map(|_| breach(format!("it sent a batch, which {} does not have", context.revision)))
            })),
        should("jsonrpc/no-duplicate-keys", ALL, MESSAGES)
            .says("No object holds a key twice (RFC 8259, section 4), since readers disagree on which one counts.")
            .check(OnFrame(|frame, _| {
                let key = frame.read.as_ref().ok()?.duplicate.as_deref()?;
                Some(breach(format!("an object holds the key {} twice", brief(&key.into()))))
            })),
    ]
}

fn batch(frame: &Received) -> Option<&Vec<Value>> {
    frame.read.as_ref().ok()?.value.as_array()
}

fn envelopes() -> Vec<Rule> {
    vec![
        must("jsonrpc/no-responses-modern", MODERN, "basic/transports/index#messages")
            .also(must("stdio/no-responses", MODERN, "basic/transports/stdio#sending-messages"))
            .also(must("http/body-request-or-notification", MODERN, super::http::SENDING))
            .says("A client sends only requests and notifications, never a response.")
            .check(OnEnvelope(|message, _| (message.kind() == Kind::Response).then(|| breach("it sent a response")))),
        must("jsonrpc/valid-envelope", ALL, MESSAGES)
            .says("Each message is a JSON-RPC object whose `jsonrpc` is the string \"2.0\".")
            .check(OnFrame(|frame, context| match &frame.read {
                Err(Unreadable::NotUtf8(_)) if frame.unterminated => None,
                Err(cause) if context.transport != Transport::Stdio || matches!(cause, Unreadable::NotUtf8(_)) => {
                    Some(breach(format!("a message is not JSON: {cause}")))
                }
                _ => None,
            }))
            .check(OnEnvelope(|message, context| match message.get("jsonrpc") {
                _ if message.kind() == Kind::Other && context.session.garbled => None,
                _ if message.kind() == Kind::Other => {
                    Some(breach("it sent JSON that is no request, notification or response"))
                }
                None => Some(breach("the message has no `jsonrpc` member")),
                Some(version) => {
                    (version != "2.0").then(|| breach(format!("`jsonrpc` is {}", brief(version))).at("/jsonrpc"))
                }
            })),
        must("jsonrpc/method-is-string", ALL, "schema#JSONRPCRequest")
            .says("A request or notification names its method with a string.")
            .check(OnEnvelope(|message, _| {
                wrong_type(message, "/method", Value::is_string, "a string").filter(|_| is_call(message))
            })),
        must("jsonrpc/notification-has-no-id", ALL, "basic/index#notifications")
            .says("A notification has no `id`, not even a null one.")
            .check(OnEnvelope(|message, _| {
                (message.kind() == Kind::Notification && message.get("id").is_some())
                    .then(|| breach(format!("{} has an id", message.method())).at("/id"))
            })),
        must("jsonrpc/request-id-not-null", ALL, REQUESTS).says("No request has a null id.").check(OnEnvelope(
            |message, _| {
                (message.kind() == Kind::Request && message["id"].is_null())
                    .then(|| breach(format!("{} has a null id", message.method())).at("/id"))
            },
        )),
        must("jsonrpc/request-id-type", ALL, REQUESTS)
            .says("Every request has an id that is a string or an integer.")
            .check(OnEnvelope(|message, _| match message.kind() {
                Kind::Request => {
                    wrong_type(message, "/id", |id| id.is_string() || json::is_integer(id), "a string or an integer")
                }
                Kind::Notification
                    if CALLS.contains(&message.method())
                        || matches!(message.method(), "initialize" | "ping" | "tools/list") =>
                {
                    Some(breach(format!("the request {} has no id", message.method())))
                }
                _ => None,
            })),
        must("jsonrpc/params-is-object", ALL, "schema#JSONRPCRequest")
            .says("`params` is an object or left out, never null or an array.")
            .check(OnEnvelope(|message, _| {
                wrong_type(message, "/params", Value::is_object, "an object").filter(|_| is_call(message))
            })),
        must("jsonrpc/result-xor-error", LEGACY, RESPONSES)
            .says("A response has exactly one of `result` and `error`.")
            .check(OnEnvelope(|message, _| match (message.get("result"), message.get("error")) {
                _ if is_call(message) => None,
                (Some(_), Some(_)) => Some(breach("the response has both `result` and `error`").at("/error")),
                (None, None) => Some(breach("the response has neither `result` nor `error`")),
                _ => None,
            })),
        must("jsonrpc/result-is-object", LEGACY, "schema#Result").says("`result` is an object.").check(OnEnvelope(
            |message, _| wrong_type(message, "/result", Value::is_object, "an object").filter(|_| !is_call(message)),
        )),
        must("jsonrpc/error-has-code-and-message", LEGACY, RESPONSES)
            .says("An error is an object with a `code` and a string `message`.")
            .check(OnEnvelope(|message, _| {
                let error = message.get("error").filter(|_| !is_call(message))?;
                let missing = if error.get("code").is_none() { "`code`" } else { "string `message`" };
                (error.get("code").is_none() || !error["message"].is_string())
                    .then(|| breach(format!("the error has no {missing}")).at("/error"))
            })),
        must("jsonrpc/error-code-is-integer", LEGACY, RESPONSES).says("An error's `code` is an integer.").check(
            OnEnvelope(|message, _| {
                wrong_type(message, "/error/code", json::is_integer, "an integer").filter(|_| !is_call(message))
            }),
        ),
        must("jsonrpc/matches-method-type", ALL, "basic/index#schema")
            .says("Each message fits the type of its method in the revision in use.")
            .general()
            .check(Shape(|_| true)),
        must("jsonrpc/absent-result-type-is-complete", MODERN, "basic/index#resulttype")
            .for_any_server()
            .says("A result without a `resultType`, from a server of an earlier revision, is treated as complete."),
        must("jsonrpc/unknown-result-type-is-invalid", MODERN, "basic/index#resulttype")
            .also(must("jsonrpc/result-type-set", MODERN, "basic/index#resulttype"))
            .says(
                "A result whose `resultType` is neither a core one nor from a declared extension is not treated as a \
                 success.",
            ),
    ]
}

fn is_call(message: &Value) -> bool {
    message.kind() != Kind::Response
}

fn wrong_type(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> Option<Breach> {
    let value = pointer.split('/').skip(1).try_fold(message, Value::get).filter(|value| !fits(value))?;
    Some(breach(format!("{} is {}, not {wanted}", json::path(pointer), brief(value))).at(pointer))
}

fn pairing() -> Vec<Rule> {
    vec![
        must("jsonrpc/request-id-unique-in-session", LEGACY, REQUESTS)
            .says("A client never uses a request id twice in one session.")
            .check(OnRequest(|request, context| {
                let id = Id::of(&request["id"]);
                // A probe for a newer revision comes before the session.
                (id.is_exact() && request.method() != "initialize" && context.session.used.contains(&id))
                    .then(|| breach(format!("it used the id {} again", brief(&request["id"]))).at("/id"))
            })),
        must("jsonrpc/request-id-unique-in-flight", MODERN, REQUESTS)
            .says("A new request's id differs from those of all the client's unanswered requests.")
            .check(OnRequest(|request, context| {
                let id = Id::of(&request["id"]);
                (id.is_exact() && context.sees_both_sides() && context.session.calls.contains_key(&id)).then(|| {
                    breach(format!("another request with the id {} is still unanswered", brief(&request["id"])))
                        .at("/id")
                })
            })),
        must("jsonrpc/answers-every-request", LEGACY, RESPONSES)
            .says(
                "Each request of the server's gets exactly one response, even while a call of the client's own is \
                 open.",
            )
            .check(Silence(|_| true))
            .check(OnResponse(|pairing, _| {
                matches!(pairing, Pairing::Repeats).then(|| breach("it answered a request twice").at("/id"))
            }))
            .check(OnEnd(|context| {
                let open = context
                    .session
                    .asked
                    .values()
                    .filter(|asked| asked.fair && !asked.abandoned && !context.mode.is_scripted());
                let first = &open.min_by_key(|asked| asked.said.seq)?.said;
                Some(breach(format!("the record ends before {} is answered", first.method())).about(first).note())
            })),
        must("jsonrpc/error-always-has-id", Revisions(V2024_11_05, V2025_06_18), "schema#JSONRPCError")
            .also(must(
                "jsonrpc/error-omits-id-only-if-unreadable",
                Revisions::only(V2025_11_25),
                "basic/index#error-responses",
            ))
            .says("An error in answer to a readable request has that request's id.")
            .check(OnResponse(|pairing, _| {
                let Pairing::Answers { id: None | Some(Value::Null), is_error: true, asked, .. } = pairing else {
                    return None;
                };
                Some(breach(format!("the error in answer to {} has no id", asked.said.method())).at("/id"))
            })),
        must("jsonrpc/response-echoes-id", LEGACY, RESPONSES)
            .says("A response has its request's id, in value and in JSON type.")
            .check(OnResponse(|pairing, _| {
                let Pairing::Answers { id, asked, .. } = pairing else { return None };
                let (sent, got) = (&asked.said["id"], id.as_ref().map_or("none".to_owned(), brief));
                (id.as_ref().map(Id::of) != Some(Id::of(sent))).then(|| {
                    breach(format!("the request had the id {}, and the response has {got}", brief(sent))).at("/id")
                })
            })),
        must("jsonrpc/no-unsolicited-response", LEGACY, RESPONSES)
            .says("Every response belongs to a request that the server sent.")
            .check(OnResponse(|pairing, _| {
                matches!(pairing, Pairing::Unsolicited)
                    .then(|| breach("it sent a response that belongs to no request").at("/id"))
            })),
        must("jsonrpc/no-reply-to-notification", ALL, "basic/index#notifications")
            .says("No notification, known or unknown, draws a response.")
            .check(OnResponse(|pairing, _| {
                let Pairing::Acknowledges(notification) = pairing else { return None };
                Some(breach(format!("it replied to {}", notification.method())))
            })),
        should("jsonrpc/unknown-method-is-32601", LEGACY, MESSAGES)
            .says("A request for a method that the client does not know draws -32601."),
        must("jsonrpc/matches-responses-by-id", ALL, RESPONSES)
            .says("A client pairs responses with its requests by id, in whatever order they come."),
        must("jsonrpc/receives-batches", WITH_BATCHES, BATCHING)
            .says("A client serves each member of a batch that it receives."),
        should("jsonrpc/batch-reply-is-array", WITH_BATCHES, BATCHING)
            .says("The responses to a batch come back together in one array.")
            .check(OnResponse(|pairing, context| {
                let Pairing::Answers { asked, batched: false, .. } = pairing else { return None };
                // Streamable HTTP lets a client POST each response by itself.
                (asked.batch.is_some() && context.transport == Transport::Stdio)
                    .then(|| breach("it answered a batch with separate responses"))
            })),
    ]
}
