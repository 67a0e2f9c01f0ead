//! Faults in ping.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "refuses-ping",
            "ping/answers-promptly",
            "ping/answered",
            Sends(|out, _| {
                if out.answers("ping") {
                    out.fail(-32601);
                }
            }),
        ),
        fault(
            "ignores-ping",
            "ping/answers-promptly",
            "ping/answered",
            Sends(|out, _| {
                if out.answers("ping") {
                    out.withhold();
                }
            }),
        ),
        fault(
            "pong",
            "ping/result-is-empty",
            "ping/answered",
            Answers("ping", |result, _, _| result["status"] = "pong".into()),
        ),
        fault(
            "array-ping-params",
            "ping/request-shape",
            CONNECT,
            Sends(|out, _| {
                if out.is(INITIALIZED) {
                    out.after.push(json!({"jsonrpc": "2.0", "id": "own", "method": "ping", "params": []}));
                }
            }),
        ),
        fault(
            "modern-ping",
            "ping/removed",
            CONNECT,
            Sends(|out, memory| {
                if out.is(CALL) && memory.is_modern() && memory.is_stdio() {
                    let mut ping = request("own", "ping");
                    ping["params"] = json!({"_meta": out.message["params"]["_meta"]});
                    out.before.push(ping);
                }
            }),
        ),
    ]
}
