//! Faults in `_meta`.

use super::prelude::*;

fn remove_meta(out: &mut Outgoing, name: &str) {
    if out.is(CALL) {
        out.remove(&["params", "_meta", &format!("io.modelcontextprotocol/{name}")]);
    }
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "replaces-own-meta",
            "meta/application-keys-sent",
            "meta/application-keys",
            Obeys(|command, _| {
                let asks_for_progress = command["progress"] == true;
                if let Some(params) = command.get_mut("params").and_then(Value::as_object_mut) {
                    params.retain(|key, _| key != "_meta" || !asks_for_progress);
                }
            }),
        ),
        fault(
            "no-version-meta",
            "meta/protocol-version-on-every-request",
            CONNECT,
            Sends(|out, _| remove_meta(out, "protocolVersion")),
        ),
        fault(
            "no-capabilities-meta",
            "meta/capabilities-on-every-request",
            CONNECT,
            Sends(|out, _| remove_meta(out, "clientCapabilities")),
        ),
        fault(
            "no-client-info-meta",
            "meta/client-info-on-every-request",
            CONNECT,
            Sends(|out, _| remove_meta(out, "clientInfo")),
        ),
        fault(
            "null-meta",
            "meta/is-object",
            "roots/list-one",
            Answers(ROOTS, |result, _, memory| {
                if !memory.is_modern() {
                    result["_meta"] = Value::Null;
                }
            }),
        ),
        fault(
            "client-info-without-version",
            "meta/client-info-shape",
            CONNECT,
            Sends(|out, _| out.remove(&["params", "_meta", "io.modelcontextprotocol/clientInfo", "version"])),
        ),
        fault(
            "unknown-log-level",
            "meta/log-level-value",
            CONNECT,
            Sends(|out, _| put_meta(out, "io.modelcontextprotocol/logLevel", "warn")),
        ),
        fault(
            "url-as-meta-key",
            "meta/prefix-format",
            CONNECT,
            Sends(|out, _| put_meta(out, "com.example/sdk/trace", 1)),
        ),
        fault("digit-label", "meta/label-format", CONNECT, Sends(|out, _| put_meta(out, "com.1example/trace", 1))),
        fault("underscore-name", "meta/name-format", CONNECT, Sends(|out, _| put_meta(out, "_trace", 1))),
        fault(
            "reserved-prefix",
            "meta/reserved-prefix",
            CONNECT,
            Sends(|out, _| put_meta(out, "tools.mcp.com/trace", 1)),
        ),
        fault(
            "bad-traceparent",
            "meta/trace-context-format",
            CONNECT,
            Sends(|out, _| put_meta(out, "traceparent", "trace-1")),
        ),
    ]
}
