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
            .says("Messages are valid UTF-8.")
            .check(OnFrame(is_utf8)),
        must("jsonrpc/no-empty-batch", WITH_BATCHES, BATCHING)
            .says("A batch is never empty, even as the reply to one that held only notifications.")
            .check(OnFrame(no_empty_batch)),
        must("jsonrpc/no-batches", Revisions::since(V2025_06_18), "schema#JSONRPCMessage")
            .also(should("jsonrpc/no-batches-2024", Revisions::only(V2024_11_05), "schema#JSONRPCMessage"))
            .also(must(
                "http/body-single-message",
                legacy_since(V2025_06_18),
                "basic/transports#sending-messages-to-the-server",
            ))
            .says("A message is never an array, except in 2025-03-26.")
            .check(OnFrame(no_batches)),
        should("jsonrpc/no-duplicate-keys", ALL, MESSAGES)
            .says("No object holds a key twice (RFC 8259, section 4), since readers disagree on which one counts.")
            .check(OnFrame(no_duplicate_keys)),
    ]
}

fn is_utf8(frame: &ClientFrame, _: &Context) -> Outcome {
    match &frame.read {
        Err(cause @ Unreadable::NotUtf8(_)) if !frame.is_unterminated => Broken(breach(cause.to_string())),
        read => kept_if(read.is_ok()),
    }
}

fn no_empty_batch(frame: &ClientFrame, _: &Context) -> Outcome {
    let Some(batch) = frame.batch() else { return NotMet };
    kept_unless(batch.is_empty(), || breach("it sent an empty array"))
}

fn no_batches(frame: &ClientFrame, context: &Context) -> Outcome {
    if frame.batch().is_some() {
        return Broken(breach(format!("it sent a batch, which {} does not have", context.revision)));
    }
    kept_if(frame.read.is_ok())
}

fn no_duplicate_keys(frame: &ClientFrame, _: &Context) -> Outcome {
    let Ok(document) = &frame.read else { return NotMet };
    let Some(key) = document.duplicate.as_deref() else { return Kept };
    Broken(breach(format!("an object holds the key {} twice", brief(&key.into()))))
}
