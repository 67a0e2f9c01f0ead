//! JSON-RPC: frames, envelopes, and the pairing of responses with requests.

mod envelopes;
mod pairing;

use super::prelude::*;

const MESSAGES: &str = "basic/index#messages";
const REQUESTS: &str = "basic/index#requests";
const RESPONSES: &str = "basic/index#responses";
const BATCHING: &str = "basic/index#batching";
const WITH_BATCHES: Revisions = Revisions::only(V2025_03_26);

pub fn area() -> Area {
    Area::new([frames(), envelopes::rules(), pairing::rules()].into_iter().flatten())
}

fn frames() -> Vec<Rule> {
    vec![
        must("jsonrpc/utf8", Revisions::since(V2025_03_26), "basic/transports/index#messages")
            .says("The client sends every message in valid UTF-8.")
            .check(OnFrame(is_utf8)),
        must("jsonrpc/no-empty-batch", WITH_BATCHES, MESSAGES)
            .says("The client never sends an empty array, not even in answer to a batch of notifications.")
            .check(OnFrame(no_empty_batch)),
        must("jsonrpc/no-batches", Revisions::since(V2025_06_18), "schema#JSONRPCMessage")
            .also(interoperability(
                "jsonrpc/no-batches-2024",
                Revisions::only(V2024_11_05),
                "schema#JSONRPCMessage",
                "The schema of 2024-11-05 has no batches, so servers drop or refuse them.",
            ))
            .also(must(
                "http/body-single-message",
                legacy_since(V2025_06_18),
                "basic/transports#sending-messages-to-the-server",
            ))
            .says("The client sends no JSON-RPC batch (an array of messages), except on 2025-03-26.")
            .check(OnFrame(no_batches)),
        interoperability(
            "jsonrpc/no-duplicate-keys",
            ALL,
            MESSAGES,
            "JSON parsers disagree on which of the two values counts (RFC 8259, section 4).",
        )
        .says("The client sends no JSON object that has the same key twice.")
        .check(OnFrame(no_duplicate_keys)),
    ]
}

fn is_utf8(frame: &ClientFrame, _: &Context) -> RuleOutcome {
    match &frame.read {
        Err(cause @ Unreadable::NotUtf8(_)) if !frame.is_unterminated => Broken(breach(cause.to_string())),
        read => kept_if(read.is_ok()),
    }
}

fn no_empty_batch(frame: &ClientFrame, _: &Context) -> RuleOutcome {
    let Some(batch) = frame.batch() else { return NotTriggered };
    require(!batch.is_empty(), || breach("it sent an empty array"))
}

fn no_batches(frame: &ClientFrame, context: &Context) -> RuleOutcome {
    if frame.batch().is_some() {
        return Broken(breach(format!("it sent a batch, which {} does not have", context.revision)));
    }
    kept_if(frame.read.is_ok())
}

fn no_duplicate_keys(frame: &ClientFrame, _: &Context) -> RuleOutcome {
    let Ok(document) = &frame.read else { return NotTriggered };
    let Some(key) = document.duplicate.as_deref() else { return Kept };
    Broken(breach(format!("an object holds the key {} twice", brief(&key.into()))))
}
