//! The members of each message.

use super::{MESSAGES, REQUESTS, RESPONSES};
use crate::rules::prelude::*;

const HTTP_SENDING: &str = "basic/transports/streamable-http#sending-messages";

pub fn rules() -> Vec<Rule> {
    vec![
        must("jsonrpc/no-responses-modern", MODERN, "basic/transports/index#messages")
            .also(
                must("stdio/no-responses", MODERN, "basic/transports/stdio#sending-messages").only_on(Transport::Stdio),
            )
            .also(must("http/body-request-or-notification", MODERN, HTTP_SENDING).only_on(Transport::Http))
            .says("A client sends only requests and notifications, never a response.")
            .check(OnEnvelope(|message, _| kept_unless(is_response(message), || breach("it sent a response")))),
        must("jsonrpc/valid-envelope", ALL, MESSAGES)
            .says("Each message is a JSON-RPC object whose `jsonrpc` is the string \"2.0\".")
            .check(OnFrame(is_json))
            .check(OnEnvelope(is_jsonrpc)),
        must("jsonrpc/method-is-string", ALL, "schema#JSONRPCRequest")
            .says("A request or notification names its method with a string.")
            .check(OnEnvelope(|message, _| in_call(message, "/method", Value::is_string, "a string"))),
        must("jsonrpc/notification-has-no-id", ALL, "basic/index#notifications")
            .says("A notification has no `id`, not even a null one.")
            .check(OnEnvelope(notification_has_no_id)),
        must("jsonrpc/request-id-not-null", ALL, REQUESTS)
            .says("No request has a null id.")
            .check(OnEnvelope(request_id_not_null)),
        must("jsonrpc/request-id-type", ALL, REQUESTS)
            .says("Every request has an id that is a string or an integer.")
            .check(OnEnvelope(request_id_type)),
        must("jsonrpc/params-is-object", ALL, "schema#JSONRPCRequest")
            .says("`params` is an object or left out, never null or an array.")
            .check(OnEnvelope(|message, _| in_call(message, "/params", Value::is_object, "an object"))),
        must("jsonrpc/result-xor-error", LEGACY, RESPONSES)
            .says("A response has exactly one of `result` and `error`.")
            .check(OnEnvelope(result_xor_error)),
        must("jsonrpc/result-is-object", LEGACY, "schema#Result")
            .says("`result` is an object.")
            .check(OnEnvelope(|message, _| in_response(message, "/result", Value::is_object, "an object"))),
        must("jsonrpc/error-has-code-and-message", LEGACY, RESPONSES)
            .says("An error is an object with a `code` and a string `message`.")
            .check(OnEnvelope(error_has_code_and_message)),
        must("jsonrpc/error-code-is-integer", LEGACY, RESPONSES)
            .says("An error's `code` is an integer.")
            .check(OnEnvelope(|message, _| in_response(message, "/error/code", json::is_integer, "an integer"))),
        must("jsonrpc/matches-method-type", ALL, "basic/index#schema")
            .also(must("tools/call-shape", ALL, "schema#CallToolRequest"))
            .also(must("resources/read-shape", ALL, "schema#ReadResourceRequest"))
            .also(must("resources/subscribe-shape", LEGACY, "schema#SubscribeRequest"))
            .also(must("prompts/get-shape", ALL, "schema#GetPromptRequest"))
            .also(must("completion/request-shape", ALL, "schema#CompleteRequest"))
            .also(must("logging/set-level-shape", LEGACY, "schema#SetLevelRequest"))
            .says("Each message fits the type of its method in the revision in use.")
            .general()
            .check(Shape { covers: |_| true, is_present: |_| true }),
        should("jsonrpc/ignores-unknown-members", ALL, "schema#Result")
            .says("A result is open to further members, so one that the client does not know does not fail the call.")
            .since(2)
            .check(ByStep),
        must("jsonrpc/absent-result-type-is-complete", MODERN, "basic/index#resulttype")
            .for_any_server()
            .says("A result without a `resultType`, from a server of an earlier revision, is treated as complete.")
            .check(ByStep),
        must("jsonrpc/unknown-result-type-is-invalid", MODERN, "basic/index#resulttype")
            .also(must("jsonrpc/result-type-set", MODERN, "basic/index#resulttype"))
            .says(
                "A result whose `resultType` is neither a core one nor from a declared extension is not treated as a \
                 success.",
            )
            .check(ByStep),
    ]
}

/// On stdio, the transport's own rules say what is wrong with a line that is not JSON.
fn is_json(frame: &ClientFrame, context: &Context) -> Outcome {
    let Err(cause) = &frame.read else { return NotMet };
    let is_to_blame = match cause {
        Unreadable::NotUtf8(_) => !frame.is_unterminated,
        _ => context.record.transport != Transport::Stdio,
    };
    if is_to_blame { Broken(breach(format!("a message is not JSON: {cause}"))) } else { NotMet }
}

fn is_jsonrpc(message: &Value, context: &Context) -> Outcome {
    if message.kind() == Kind::Other {
        // It may be a piece of a message that was spread over several lines.
        if context.session.is_garbled {
            return NotMet;
        }
        return Broken(breach("it sent JSON that is no request, notification or response"));
    }
    let Some(version) = message.get("jsonrpc") else { return Broken(breach("the message has no `jsonrpc` member")) };
    kept_unless(version != "2.0", || breach(format!("`jsonrpc` is {}", brief(version))).at("/jsonrpc"))
}

fn notification_has_no_id(message: &Value, _: &Context) -> Outcome {
    if message.kind() != Kind::Notification {
        return NotMet;
    }
    kept_unless(message.get("id").is_some(), || breach(format!("{} has an id", message.method())).at("/id"))
}

fn request_id_not_null(message: &Value, _: &Context) -> Outcome {
    if message.kind() != Kind::Request {
        return NotMet;
    }
    kept_unless(message["id"].is_null(), || breach(format!("{} has a null id", message.method())).at("/id"))
}

fn request_id_type(message: &Value, _: &Context) -> Outcome {
    let method = message.method();
    match message.kind() {
        Kind::Request => {
            has_type(message, "/id", |id| id.is_string() || json::is_integer(id), "a string or an integer")
        }
        Kind::Notification if CALLS.contains(&method) || matches!(method, "initialize" | "ping" | "tools/list") => {
            Broken(breach(format!("the request {method} has no id")))
        }
        _ => NotMet,
    }
}

fn result_xor_error(message: &Value, _: &Context) -> Outcome {
    if !is_response(message) {
        return NotMet;
    }
    match (message.get("result"), message.get("error")) {
        (Some(_), Some(_)) => Broken(breach("the response has both `result` and `error`").at("/error")),
        (None, None) => Broken(breach("the response has neither `result` nor `error`")),
        _ => Kept,
    }
}

fn error_has_code_and_message(message: &Value, _: &Context) -> Outcome {
    let Some(error) = message.get("error") else { return NotMet };
    if !is_response(message) {
        return NotMet;
    }
    if error.get("code").is_none() {
        return Broken(breach("the error has no `code`").at("/error"));
    }
    kept_unless(!error["message"].is_string(), || breach("the error has no string `message`").at("/error"))
}

fn is_response(message: &Value) -> bool {
    message.kind() == Kind::Response
}

fn in_call(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> Outcome {
    if is_response(message) { NotMet } else { has_type(message, pointer, fits, wanted) }
}

fn in_response(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> Outcome {
    if is_response(message) { has_type(message, pointer, fits, wanted) } else { NotMet }
}

fn has_type(message: &Value, pointer: &str, fits: fn(&Value) -> bool, wanted: &str) -> Outcome {
    // `Value::pointer` would allocate for each step.
    let Some(value) = pointer.split('/').skip(1).try_fold(message, Value::get) else { return NotMet };
    kept_unless(!fits(value), || {
        breach(format!("{} is {}, not {wanted}", json::path(pointer), brief(value))).at(pointer)
    })
}
