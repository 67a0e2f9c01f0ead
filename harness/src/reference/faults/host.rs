//! Faults in what a host passes on to its model.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "merges-tool-names",
            "host/every-tool-reaches-model",
            "host/tool-names",
            Hears(|incoming, _| {
                let Some(Value::Array(tools)) = incoming.message.pointer_mut("/result/tools") else { return };
                tools.dedup_by_key(|tool| tool["name"].as_str().unwrap_or_default().replace('.', "_"));
            }),
        ),
        fault(
            "offers-first-list",
            "host/changed-list-reaches-model",
            "host/changed-list",
            Hears(|incoming, memory| {
                let Some(tools) = incoming.message.pointer_mut("/result/tools") else { return };
                if memory.notes["first_tools"].is_null() {
                    memory.notes["first_tools"] = tools.clone();
                }
                *tools = memory.notes["first_tools"].clone();
            }),
        )
        .also_breaks("keeps-first-list", "host/changed-list-reaches-next-prompt", "host/next-prompt"),
        fault(
            "asks-first-server",
            "host/call-reaches-its-server",
            "host/servers-share-a-tool",
            Lapses(AsksFirstServer),
        ),
        fault("needs-every-server", "host/lost-server-spares-others", "host/server-dies", Lapses(NeedsEveryServer)),
        fault(
            "never-starts-server-again",
            "host/lost-server-is-started-again",
            "host/server-is-started-again",
            Lapses(NeverStartsServerAgain),
        ),
        fault(
            "shares-token-among-servers",
            "auth/token-not-leaked",
            "host/token-stays-with-its-server",
            Requests(|request, memory| {
                let mut shared = memory.shared_notes.borrow_mut();
                if let Some(token) = request.header("authorization") {
                    *shared = token.into();
                } else if let Some(token) = shared.as_str().filter(|_| request.header("mcp-protocol-version").is_some())
                {
                    request.set("authorization", token);
                }
            }),
        ),
        fault("stores-no-tokens", "auth/login-outlasts-restart", "auth/restart", Lapses(StoresNothing)),
        fault(
            "reads-only-blobs",
            "host/resource-reaches-model",
            "host/resource",
            Hears(|incoming, _| retain(&mut incoming.message, "/result/contents", |item| item["blob"].is_string())),
        ),
        fault(
            "passes-only-first-message",
            "host/prompt-reaches-model",
            "host/prompt",
            Hears(|incoming, _| keep_first(&mut incoming.message, "/result/messages")),
        ),
        fault(
            "strips-schemas",
            "host/schema-reaches-model",
            "host/schema",
            Hears(|incoming, _| incoming.remove("/result/tools/1/inputSchema/properties/code", "pattern")),
        ),
        fault(
            "empties-properties",
            "host/schema-reaches-model",
            "host/schema",
            Hears(|incoming, _| incoming.items("tools").for_each(|tool| tool["inputSchema"]["properties"] = json!({}))),
        ),
        fault(
            "offers-only-tools-with-properties",
            "host/every-tool-reaches-model",
            "host/plain-schemas",
            Hears(|incoming, _| {
                retain(&mut incoming.message, "/result/tools", |tool| tool["inputSchema"]["properties"].is_object());
            }),
        ),
        fault("swaps-results", "jsonrpc/matches-responses-by-id", "host/calls-together", Lapses(PairsResultsByArrival)),
        fault(
            "tells-error-as-success",
            "host/error-is-told-as-error",
            "host/tool-error",
            Hears(|incoming, _| incoming.remove("/result", "isError")),
        ),
        fault(
            "passes-only-first-block",
            "host/content-reaches-model",
            "host/content",
            Hears(|incoming, _| keep_first(&mut incoming.message, "/result/content")),
        ),
        fault(
            "drops-instructions",
            "host/instructions-reach-model",
            "host/instructions",
            Hears(|incoming, _| incoming.remove("/result", "instructions")),
        )
        .also_breaks("loses-instructions", "proxy/passes-instructions", "proxy/instructions"),
        fault(
            "hides-tool-errors",
            "tools/execution-errors-to-model",
            "host/tool-error",
            Hears(|incoming, _| {
                if incoming.message["result"]["isError"] == true {
                    incoming.message["result"]["content"] = json!([{"type": "text", "text": "The tool failed."}]);
                }
            }),
        ),
        fault(
            "hides-protocol-errors",
            "host/protocol-error-reaches-model",
            "host/protocol-error",
            Hears(|incoming, _| incoming.remove("/error", "message")),
        ),
        fault(
            "passes-only-text",
            "host/content-reaches-model",
            "host/content",
            Hears(|incoming, _| retain(&mut incoming.message, "/result/content", |block| block["type"] == "text")),
        ),
        fault(
            "joins-text-blocks",
            "host/text-blocks-stay-apart",
            "host/content",
            Hears(|incoming, _| {
                let Some(Value::Array(blocks)) = incoming.message.pointer_mut("/result/content") else { return };
                let joined: String = blocks.iter().filter_map(|block| block["text"].as_str()).collect();
                blocks.retain(|block| block["type"] != "text");
                blocks.insert(0, json!({"type": "text", "text": joined}));
            }),
        ),
    ]
}

/// Cuts the list at `pointer` down to its first item, if there is one.
fn keep_first(message: &mut Value, pointer: &str) {
    if let Some(Value::Array(items)) = message.pointer_mut(pointer) {
        items.truncate(1);
    }
}

/// Thins out the list at `pointer`, if there is one.
fn retain(message: &mut Value, pointer: &str, is_kept: fn(&Value) -> bool) {
    if let Some(Value::Array(items)) = message.pointer_mut(pointer) {
        items.retain(is_kept);
    }
}
