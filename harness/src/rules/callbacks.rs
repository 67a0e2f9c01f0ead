//! The application's callbacks for roots, sampling and elicitation, which may take as long as a person does.

use super::prelude::*;

const REQUESTS: &str = "basic/index#requests";
const CANCELLATION: &str = "basic/patterns/cancellation#behavior-requirements";

pub fn area() -> Area {
    let rules = [
        interoperability(
            "jsonrpc/request-reaches-callback",
            ALL,
            REQUESTS,
            "The application answers another question than the server asked.",
        )
        .says("The client gives the application's callback every parameter of the server's request.")
        .check(ByStep),
        interoperability(
            "jsonrpc/answer-as-given",
            ALL,
            REQUESTS,
            "The server goes on with another answer than the user or the model gave, or with none.",
        )
        .says("The client sends the server what the application's callback has answered, unchanged.")
        .check(ByStep),
        interoperability(
            "jsonrpc/works-during-callback",
            ALL,
            REQUESTS,
            "While a person reads a form, pings go unanswered and all other calls stand still.",
        )
        .says("While a callback is still working, the client answers other requests and delivers other results.")
        .check(ByStep),
        advice("cancellation/reaches-callback", LEGACY, CANCELLATION)
            .says("When the server cancels a request, the client tells the callback, and sends no response.")
            .check(ByStep),
        interoperability(
            "cancellation/ends-round-trip",
            MODERN,
            CANCELLATION,
            "A tool runs although the user has cancelled it.",
        )
        .says(
            "When the application cancels a call while a callback is working on its input, the client does not retry.",
        )
        .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(3)))
}
