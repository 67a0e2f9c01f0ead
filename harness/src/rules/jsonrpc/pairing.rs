//! Ids, and which response belongs to which request.

use super::{BATCHING, MESSAGES, REQUESTS, RESPONSES, WITH_BATCHES};
use crate::rules::prelude::*;

pub fn rules() -> Vec<Rule> {
    vec![
        must("jsonrpc/request-id-unique-in-session", LEGACY, REQUESTS)
            .says("The client never uses a request `id` twice in one session.")
            .check(OnRequest(id_unique_in_session)),
        must("jsonrpc/request-id-unique-in-flight", MODERN, REQUESTS)
            .says("The client gives a new request an `id` that none of its unanswered requests has.")
            .check(OnRequest(id_unique_in_flight)),
        must("jsonrpc/answers-every-request", LEGACY, MESSAGES)
            .says(
                "The client sends exactly one response to each request from the server, even while it waits for a \
                 call of its own.",
            )
            .check(Silence(|_| true))
            .check(OnResponse(answers_once))
            .check(OnEnd(nothing_left_open)),
        must("jsonrpc/error-always-has-id", Revisions(V2024_11_05, V2025_06_18), "schema#JSONRPCError")
            .also(must(
                "jsonrpc/error-omits-id-only-if-unreadable",
                Revisions::only(V2025_11_25),
                "basic/index#error-responses",
            ))
            .says("When the client answers a readable request with an error, the response has that request's `id`.")
            .check(OnResponse(error_has_id)),
        must("jsonrpc/response-echoes-id", LEGACY, RESPONSES)
            .says("The client's response has the `id` of the server's request, with the same value and JSON type.")
            .check(OnResponse(echoes_id)),
        must("jsonrpc/no-unsolicited-response", LEGACY, RESPONSES)
            .instance_of("jsonrpc/response-echoes-id")
            .says("The client sends a response only to a request that the server has sent.")
            .check(OnResponse(is_solicited)),
        must("jsonrpc/no-reply-to-notification", Revisions::since(V2025_03_26), "basic/index#notifications")
            .also(must("jsonrpc/no-reply-to-notification-2024", Revisions::only(V2024_11_05), MESSAGES))
            .says("The client never responds to a notification, not even to one that it does not know.")
            .check(OnResponse(no_reply_to_notification))
            .check(OnEnd(left_notification_alone)),
        interoperability(
            "jsonrpc/unknown-method-is-32601",
            LEGACY,
            MESSAGES,
            "A server cannot tell a missing feature from a bad request, and so cannot fall back.",
        )
        .says("The client answers a request for a method that it does not know with error -32601.")
        .check(ByStep),
        base_protocol("jsonrpc/matches-responses-by-id", ALL)
            .says("The client matches responses to its requests by `id`, in whatever order they arrive.")
            .check(ByStep),
        must("jsonrpc/receives-batches", WITH_BATCHES, BATCHING)
            .says("The client handles every message in a JSON-RPC batch (an array) from the server.")
            .check(ByStep),
        interoperability(
            "jsonrpc/batch-reply-is-array",
            WITH_BATCHES,
            BATCHING,
            "A server that waits for one array never sees its batch answered.",
        )
        .says("The client answers a batch of requests with one array of responses.")
        .check(OnResponse(batch_reply_is_array)),
    ]
}

fn id_unique_in_session(request: &Value, context: &Context) -> RuleOutcome {
    let id = Id::of(&request["id"]);
    // A probe for a newer revision comes before the session, so `initialize` may have its id.
    if !id.is_exact() || request.method() == "initialize" {
        return NotTriggered;
    }
    require(!context.session.client_requests.has_spent(&id), || {
        breach(format!("it used the id {} again", brief(&request["id"]))).at("/id")
    })
}

fn id_unique_in_flight(request: &Value, context: &Context) -> RuleOutcome {
    let id = Id::of(&request["id"]);
    let open = &context.session.client_requests.open;
    if !id.is_exact() || !context.sees_both_sides() || open.is_empty() {
        return NotTriggered;
    }
    require(!open.contains(&id), || {
        breach(format!("another request with the id {} is still unanswered", brief(&request["id"]))).at("/id")
    })
}

fn answers_once(_: &Value, pairing: &Pairing, _: &Context) -> RuleOutcome {
    match pairing {
        Pairing::Repeats => Broken(breach("it answered a request twice").at("/id")),
        _ => NotTriggered,
    }
}

/// For recorded traffic only. With the fake server, a missed step reports an unanswered request.
fn nothing_left_open(context: &Context) -> RuleOutcome {
    if context.record.has_own_server {
        return NotTriggered;
    }
    let Some(first) = context.session.server_requests.open.iter().find(|request| request.is_awaited()) else {
        return NotTriggered;
    };
    Broken(breach(format!("the record ends before {} is answered", first.method())).about(&first.message).note())
}

fn error_has_id(response: &Value, pairing: &Pairing, _: &Context) -> RuleOutcome {
    let Pairing::Answers { request, .. } = pairing else { return NotTriggered };
    if response.get("error").is_none() {
        return NotTriggered;
    }
    require(!response["id"].is_null(), || {
        breach(format!("the error in answer to {} has no id", request.method())).at("/id")
    })
}

fn echoes_id(response: &Value, pairing: &Pairing, _: &Context) -> RuleOutcome {
    let Pairing::Answers { request, .. } = pairing else { return NotTriggered };
    let echoed = response.get("id");
    if echoed.map(Id::of) == Some(request.message.id()) {
        return Kept;
    }
    let sent = brief(&request.message["id"]);
    let got = echoed.map_or("none".to_owned(), brief);
    Broken(breach(format!("the request had the id {sent}, and the response has {got}")).at("/id"))
}

fn is_solicited(_: &Value, pairing: &Pairing, _: &Context) -> RuleOutcome {
    match pairing {
        Pairing::Unsolicited => Broken(breach("it sent a response that belongs to no request").at("/id")),
        Pairing::Answers { .. } => Kept,
        Pairing::Repeats | Pairing::Acknowledges(_) => NotTriggered,
    }
}

fn no_reply_to_notification(_: &Value, pairing: &Pairing, _: &Context) -> RuleOutcome {
    let Pairing::Acknowledges(notification) = pairing else { return NotTriggered };
    Broken(breach(format!("it replied to {}", notification.method())))
}

/// From 2026-07-28 every response breaks `jsonrpc/no-responses-modern`, so this rule is not triggered there.
fn left_notification_alone(context: &Context) -> RuleOutcome {
    kept_if(context.session.last_notification.is_some() && !context.revision.has_round_trips())
}

fn batch_reply_is_array(_: &Value, pairing: &Pairing, context: &Context) -> RuleOutcome {
    let Pairing::Answers { request, is_batched } = pairing else { return NotTriggered };
    // Streamable HTTP lets a client POST each response by itself.
    if !request.is_batched || context.record.transport != Transport::Stdio {
        return NotTriggered;
    }
    require(*is_batched, || breach("it answered a batch with separate responses"))
}
