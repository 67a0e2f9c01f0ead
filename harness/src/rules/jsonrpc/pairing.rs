//! Ids, and which response belongs to which request.

use super::{BATCHING, MESSAGES, REQUESTS, RESPONSES, WITH_BATCHES};
use crate::rules::prelude::*;

pub fn rules() -> Vec<Rule> {
    vec![
        must("jsonrpc/request-id-unique-in-session", LEGACY, REQUESTS)
            .says("A client never uses a request id twice in one session.")
            .check(OnRequest(id_unique_in_session)),
        must("jsonrpc/request-id-unique-in-flight", MODERN, REQUESTS)
            .says("A new request's id differs from those of all the client's unanswered requests.")
            .check(OnRequest(id_unique_in_flight)),
        must("jsonrpc/answers-every-request", LEGACY, RESPONSES)
            .says(
                "Each request of the server's gets exactly one response, even while a call of the client's own is \
                 open.",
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
            .says("An error in answer to a readable request has that request's id.")
            .check(OnResponse(error_has_id)),
        must("jsonrpc/response-echoes-id", LEGACY, RESPONSES)
            .says("A response has its request's id, in value and in JSON type.")
            .check(OnResponse(echoes_id)),
        must("jsonrpc/no-unsolicited-response", LEGACY, RESPONSES)
            .says("Every response belongs to a request that the server sent.")
            .check(OnResponse(is_solicited)),
        must("jsonrpc/no-reply-to-notification", ALL, "basic/index#notifications")
            .says("No notification, known or unknown, draws a response.")
            .check(OnResponse(no_reply_to_notification))
            .check(OnEnd(left_notification_alone)),
        should("jsonrpc/unknown-method-is-32601", LEGACY, MESSAGES)
            .says("A request for a method that the client does not know draws -32601.")
            .check(ByStep),
        must("jsonrpc/matches-responses-by-id", ALL, RESPONSES)
            .says("A client pairs responses with its requests by id, in whatever order they come.")
            .check(ByStep),
        must("jsonrpc/receives-batches", WITH_BATCHES, BATCHING)
            .says("A client serves each member of a batch that it receives.")
            .check(ByStep),
        should("jsonrpc/batch-reply-is-array", WITH_BATCHES, BATCHING)
            .says("The responses to a batch come back together in one array.")
            .check(OnResponse(batch_reply_is_array)),
    ]
}

fn id_unique_in_session(request: &Value, context: &Context) -> Outcome {
    let id = Id::of(&request["id"]);
    // A probe for a newer revision comes before the session, so `initialize` may have its id.
    if !id.is_exact() || request.method() == "initialize" {
        return NotMet;
    }
    kept_unless(context.session.client_requests.used.contains(&id), || {
        breach(format!("it used the id {} again", brief(&request["id"]))).at("/id")
    })
}

fn id_unique_in_flight(request: &Value, context: &Context) -> Outcome {
    let id = Id::of(&request["id"]);
    let open = &context.session.client_requests.open;
    if !id.is_exact() || !context.sees_both_sides() || open.is_empty() {
        return NotMet;
    }
    kept_unless(open.contains(&id), || {
        breach(format!("another request with the id {} is still unanswered", brief(&request["id"]))).at("/id")
    })
}

fn answers_once(_: &Value, pairing: &Pairing, _: &Context) -> Outcome {
    match pairing {
        Pairing::Repeats => Broken(breach("it answered a request twice").at("/id")),
        _ => NotMet,
    }
}

/// The harness's own server says when it stops waiting. Any other record just ends.
fn nothing_left_open(context: &Context) -> Outcome {
    if context.record.has_own_server {
        return NotMet;
    }
    let Some(first) = context.session.server_requests.open.iter().find(|request| request.is_awaited()) else {
        return NotMet;
    };
    Broken(breach(format!("the record ends before {} is answered", first.method())).about(&first.message).note())
}

fn error_has_id(response: &Value, pairing: &Pairing, _: &Context) -> Outcome {
    let Pairing::Answers { request, .. } = pairing else { return NotMet };
    if response.get("error").is_none() {
        return NotMet;
    }
    kept_unless(response["id"].is_null(), || {
        breach(format!("the error in answer to {} has no id", request.method())).at("/id")
    })
}

fn echoes_id(response: &Value, pairing: &Pairing, _: &Context) -> Outcome {
    let Pairing::Answers { request, .. } = pairing else { return NotMet };
    let echoed = response.get("id");
    if echoed.map(Id::of) == Some(request.message.id()) {
        return Kept;
    }
    let sent = brief(&request.message["id"]);
    let got = echoed.map_or("none".to_owned(), brief);
    Broken(breach(format!("the request had the id {sent}, and the response has {got}")).at("/id"))
}

fn is_solicited(_: &Value, pairing: &Pairing, _: &Context) -> Outcome {
    match pairing {
        Pairing::Unsolicited => Broken(breach("it sent a response that belongs to no request").at("/id")),
        Pairing::Answers { .. } => Kept,
        Pairing::Repeats | Pairing::Acknowledges(_) => NotMet,
    }
}

fn no_reply_to_notification(_: &Value, pairing: &Pairing, _: &Context) -> Outcome {
    let Pairing::Acknowledges(notification) = pairing else { return NotMet };
    Broken(breach(format!("it replied to {}", notification.method())))
}

/// Where there are round trips, any response breaks another rule, and is not paired with anything.
fn left_notification_alone(context: &Context) -> Outcome {
    kept_if(context.session.last_notification.is_some() && !context.revision.has_round_trips())
}

fn batch_reply_is_array(_: &Value, pairing: &Pairing, context: &Context) -> Outcome {
    let Pairing::Answers { request, is_batched } = pairing else { return NotMet };
    // Streamable HTTP lets a client POST each response by itself.
    if !request.is_batched || context.record.transport != Transport::Stdio {
        return NotMet;
    }
    kept_unless(!is_batched, || breach("it answered a batch with separate responses"))
}
