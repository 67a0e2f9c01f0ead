//! The members of each message.

use super::{MESSAGES, REQUESTS, RESPONSES};
use crate::rules::prelude::*;

const STDIO_SENDING: &str = "basic/transports/stdio#sending-messages";
const HTTP_SENDING: &str = "basic/transports/streamable-http#sending-messages";

pub fn rules() -> Vec<Rule> {
    vec![
        must("jsonrpc/no-responses-modern", MODERN, STDIO_SENDING)
            .only_on(Transport::Stdio)
            .also(must("stdio/no-responses", MODERN, STDIO_SENDING).only_on(Transport::Stdio))
            .also(must("http/body-request-or-notification", MODERN, HTTP_SENDING).only_on(Transport::Http))
            .says("From 2026-07-28, the client sends only requests and notifications, and never a JSON-RPC response.")
            .check(OnEnvelope(|message, _| require(!is_response(message), || breach("it sent a response")))),
        must("jsonrpc/valid-envelope", ALL, MESSAGES)
            .says(
                "Each message from the client is a JSON-RPC request, notification or response with `\"jsonrpc\":\"2.0\"`.",
            )
            .check(OnFrame(is_json))
            .check(OnEnvelope(is_jsonrpc)),
        must("jsonrpc/method-is-string", ALL, "schema#JSONRPCRequest")
            .says("The `method` of each request and notification from the client is a string.")
            .check(OnEnvelope(|message, _| in_call(message, "/method", Value::is_string, "a string"))),
        must("jsonrpc/notification-has-no-id", ALL, "basic/index#notifications")
            .says("The client sends notifications without an `id`, not even `null`.")
            .check(OnEnvelope(notification_has_no_id)),
        must("jsonrpc/request-id-not-null", ALL, REQUESTS)
            .says("The client never sends a request whose `id` is `null`.")
            .check(OnEnvelope(request_id_not_null)),
        must("jsonrpc/request-id-type", ALL, REQUESTS)
            .says("The client gives every request an `id` that is a string or an integer.")
            .check(OnEnvelope(request_id_type)),
        must("jsonrpc/params-is-object", ALL, "schema#JSONRPCRequest")
            .says("The client sends `params` as an object or leaves it out. It is never `null` or an array.")
            .check(OnEnvelope(|message, _| in_call(message, "/params", Value::is_object, "an object"))),
        must("jsonrpc/result-xor-error", LEGACY, MESSAGES)
            .says("Each response from the client has either `result` or `error`, and not both.")
            .check(OnEnvelope(result_xor_error)),
        must("jsonrpc/result-is-object", LEGACY, "schema#Result")
            .says("The `result` in each response from the client is an object.")
            .check(OnEnvelope(|message, _| in_response(message, "/result", Value::is_object, "an object"))),
        must("jsonrpc/error-has-code-and-message", LEGACY, MESSAGES)
            .says("Each `error` from the client is an object with a `code` and a string `message`.")
            .check(OnEnvelope(error_has_code_and_message)),
        must("jsonrpc/error-code-is-integer", LEGACY, RESPONSES)
            .says("The `code` of each `error` from the client is an integer.")
            .check(OnEnvelope(|message, _| in_response(message, "/error/code", json::is_integer, "an integer"))),
        must("jsonrpc/matches-method-type", ALL, "basic/index#schema")
            .also(must("tools/call-shape", ALL, "schema#CallToolRequest"))
            .also(must("resources/read-shape", ALL, "schema#ReadResourceRequest"))
            .also(must("resources/subscribe-shape", LEGACY, "schema#SubscribeRequest"))
            .also(must("prompts/get-shape", ALL, "schema#GetPromptRequest"))
            .also(must("completion/request-shape", ALL, "schema#CompleteRequest"))
            .also(must("logging/set-level-shape", LEGACY, "schema#SetLevelRequest"))
            .says("Each message from the client fits the schema for its method in the revision in use.")
            .general()
            .check(Shape { covers: |_| true, is_present: |_| true }),
        interoperability(
            "jsonrpc/ignores-unknown-members",
            ALL,
            "schema#Result",
            "Calls fail with servers that use an extension or a newer revision.",
        )
        .says("The client accepts a result that has members which it does not know.")
        .since(2)
        .check(ByStep),
        must("jsonrpc/absent-result-type-is-complete", MODERN, "basic/index#resulttype")
            .for_any_server()
            .says("The client treats a result without `resultType`, from a server before 2026-07-28, as complete.")
            .check(ByStep),
        must("jsonrpc/unknown-result-type-is-invalid", MODERN, "basic/index#resulttype")
            .also(must("jsonrpc/result-type-set", MODERN, "basic/index#resulttype"))
            .says(
                "The client fails a request whose result has a `resultType` that neither the specification nor a \
                 declared extension defines.",
            )
            .check(ByStep),
    ]
}

/// On stdio, the transport's own rules say what is wrong with a line that is not JSON.
fn is_json(frame: &ClientFrame, context: &Context) -> RuleOutcome {
    let Err(cause) = &frame.read else { return NotTriggered };
    let is_to_blame = match cause {
        Unreadable::NotUtf8(_) => !frame.is_unterminated,
        _ => context.record.transport != Transport::Stdio,
    };
    if is_to_blame { Broken(breach(format!("a message is not JSON: {cause}"))) } else { NotTriggered }
}

fn is_jsonrpc(message: &Value, context: &Context) -> RuleOutcome {
    if message.kind() == Kind::Other {
        // It may be a piece of a message that was spread over several lines.
        if context.session.is_garbled {
            return NotTriggered;
        }
        return Broken(breach("it sent JSON that is no request, notification or response"));
    }
    let Some(version) = message.get("jsonrpc") else { return Broken(breach("the message has no `jsonrpc` member")) };
    require(version == "2.0", || breach(format!("`jsonrpc` is {}", brief(version))).at("/jsonrpc"))
}

fn notification_has_no_id(message: &Value, _: &Context) -> RuleOutcome {
    if message.kind() != Kind::Notification {
        return NotTriggered;
    }
    require(message.get("id").is_none(), || breach(format!("{} has an id", message.method())).at("/id"))
}

fn request_id_not_null(message: &Value, _: &Context) -> RuleOutcome {
    if message.kind() != Kind::Request {
        return NotTriggered;
    }
    require(!message["id"].is_null(), || breach(format!("{} has a null id", message.method())).at("/id"))
}

fn request_id_type(message: &Value, _: &Context) -> RuleOutcome {
    let method = message.method();
    match message.kind() {
        Kind::Request => {
            has_type(message, "/id", |id| id.is_string() || json::is_integer(id), "a string or an integer")
        }
        Kind::Notification if CALLS.contains(&method) || matches!(method, "initialize" | "ping" | "tools/list") => {
            Broken(breach(format!("the request {method} has no id")))
        }
        _ => NotTriggered,
    }
}

fn result_xor_error(message: &Value, _: &Context) -> RuleOutcome {
    if !is_response(message) {
        return NotTriggered;
    }
    match (message.get("result"), message.get("error")) {
        (Some(_), Some(_)) => Broken(breach("the response has both `result` and `error`").at("/error")),
        (None, None) => Broken(breach("the response has neither `result` nor `error`")),
        _ => Kept,
    }
}

fn error_has_code_and_message(message: &Value, _: &Context) -> RuleOutcome {
    let Some(error) = message.get("error") else { return NotTriggered };
    if !is_response(message) {
        return NotTriggered;
    }
    if error.get("code").is_none() {
        return Broken(breach("the error has no `code`").at("/error"));
    }
    require(error["message"].is_string(), || breach("the error has no string `message`").at("/error"))
}

fn is_response(message: &Value) -> bool {
    message.kind() == Kind::Response
}

fn in_call(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> RuleOutcome {
    if is_response(message) { NotTriggered } else { has_type(message, pointer, fits, wanted) }
}

fn in_response(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> RuleOutcome {
    if is_response(message) { has_type(message, pointer, fits, wanted) } else { NotTriggered }
}

fn has_type(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> RuleOutcome {
    // `Value::pointer` would allocate for each step.
    let Some(value) = pointer.split('/').skip(1).try_fold(message, Value::get) else { return NotTriggered };
    require(fits(value), || breach(format!("{} is {}, not {wanted}", json::path(pointer), brief(value))).at(pointer))
}
