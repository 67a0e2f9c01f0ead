//! Each row has one demand of the specification's on servers, with a case that breaks it and its nearest legal twin.

use rstest::rstest;

use super::check;
use crate::simulation::{cases, cell, cells, inline_case};

const LEGACY: &str = "http 2025-11-25";
const MODERN: &str = "http 2026-07-28";

const LISTEN: &str = "server: {hold: [subscriptions/listen], capabilities: {tools: {listChanged: true}, prompts: {listChanged: true}}}, \
    steps: [{do: {listen: {toolsListChanged: true}}, as: l}, {expect: {method: subscriptions/listen}, as: s}";
const ACKNOWLEDGE: &str = "{send: {method: notifications/subscriptions/acknowledged, \
    params: {notifications: {toolsListChanged: true}, _meta: {io.modelcontextprotocol/subscriptionId: $s.id}}}, to: s}";
const CHANGE: &str = "{send: {method: notifications/tools/list_changed, params: {_meta: {io.modelcontextprotocol/subscriptionId: $s.id}}}, to: s}";

/// In `text`, `‹a|b›` is `a` in the illegal case and `b` in the legal one.
fn assert_only_first_is_refused(cell_name: &str, text: &str, expected: &str) {
    let (before, rest) = text.split_once('‹').unwrap();
    let (both, after) = rest.split_once('›').unwrap();
    let (illegal, legal) = both.split_once('|').unwrap();
    let verdict = |part: &str| check(&inline_case(&format!("{{title: t, {before}{part}{after}}}")), cell(cell_name));
    let breach = verdict(illegal).expect_err("it is not legal");
    assert!(breach.what.contains(expected), "the server {}", breach.what);
    assert_eq!(verdict(legal), Ok(()));
}

#[rstest]
// basic#requests
#[case(LEGACY, "steps: [{ask: {method: ping, id: 1}}, {ask: {method: ping, id: ‹1|'1'›}}]", "uses an id again")]
#[case(LEGACY, "steps: [{ask: {method: ping, id: ‹0.5|0›}}]", "no string or integer")]
// basic#batching, which 2025-06-18 removed
#[case(LEGACY, "steps: [{ask: [ping, ping], batch: ‹true|false›}]", "batch")]
// basic#error-codes
#[case(MODERN, "steps: [{do: call, as: c}, {reply: {error: {code: ‹-32002|-32602›, message: m}}}]", "reserved")]
#[case(MODERN, "steps: [{do: call, as: c}, {reply: {error: {code: ‹-32042|-32021›, message: m}}}]", "reserved")]
// The Events extension: error-handling, and event-delivery
#[case(
    MODERN,
    "server: {eventTypes: [‹|{name: e}›]}, steps: [{do: call, as: c}, {reply: {error: {code: -32024, message: m}}}]",
    "reserved"
)]
#[case(
    MODERN,
    "server: {eventTypes: [{name: e}]}, steps: [{expect: {method: events/stream}, as: s}, {send: {method: \
    notifications/events/‹heartbeat|active›, params: {_meta: {io.modelcontextprotocol/subscriptionId: $s.id}}}, to: s}]",
    "before the stream is active"
)]
// basic/lifecycle#operation
#[case(LEGACY, "client: {‹|roots: []›}, steps: [{ask: roots/list}]", "without roots")]
#[case(LEGACY, "client: {‹|sampling: {}›}, steps: [{ask: sampling/createMessage}]", "without sampling")]
// client/elicitation#capabilities
#[case(LEGACY, "client: {elicitation: {modes: [‹url|form›]}}, steps: [{ask: elicitation/create}]", "mode")]
// client/sampling#tools-in-sampling, and #message-content-constraints
#[case(
    LEGACY,
    "client: {sampling: {tools: ‹false|true›}}, steps: [{ask: {method: sampling/createMessage, params: {tools: []}}}]",
    "sampling.tools"
)]
#[case(
    LEGACY,
    "client: {sampling: {}}, steps: [{ask: {method: sampling/createMessage, params: {messages: \
    [{content: {type: tool_use, id: a}}, {content: {type: tool_result, toolUseId: ‹b|a›}}]}}}]",
    "without its result"
)]
#[case(
    LEGACY,
    "client: {sampling: {}}, steps: [{ask: {method: sampling/createMessage, params: {messages: \
    [{content: [{type: tool_result}‹, {type: text}|›]}]}}}]",
    "mixes"
)]
// basic/patterns/mrtr#server-requirements-basic-workflow
#[case(MODERN, "client: {roots: []}, steps: [{ask: ‹ping|roots/list›}]", "something other than")]
#[case(MODERN, "steps: [{send: {‹id: 1, method: ping|method: notifications/a›}}]", "only round trips")]
#[case(
    MODERN,
    "steps: [{do: call, as: c}, {reply: {result: {resultType: input_required‹|, requestState: s›}}}]",
    "no request and no state"
)]
// basic/patterns/progress#behavior-requirements
#[case(
    LEGACY,
    "steps: [{do: {request: {progress: ‹false|true›}}, as: c}, \
    {send: {method: notifications/progress, params: {progressToken: $c.params._meta.progressToken, progress: 0}}}]",
    "no request has asked"
)]
#[case(
    LEGACY,
    "steps: [{do: {request: {progress: true}}, as: c}, ‹{reply: {}}, |›\
    {send: {method: notifications/progress, params: {progressToken: $c.params._meta.progressToken, progress: 0}}}]",
    "after the response"
)]
#[case(
    LEGACY,
    "steps: [{do: {request: {progress: true}}, as: c}, \
    {send: {method: notifications/progress, params: {progressToken: $c.params._meta.progressToken, progress: 1}}}, \
    {send: {method: notifications/progress, params: {progressToken: $c.params._meta.progressToken, progress: ‹1|1.5›}}}]",
    "does not increase"
)]
// basic/patterns/cancellation#behavior-requirements
#[case(
    LEGACY,
    "steps: [{‹ask|send›: {method: ping, id: a}}, {send: {method: notifications/cancelled, params: {requestId: a}}}]",
    "not in progress"
)]
// server/utilities/logging
#[case(
    LEGACY,
    "server: {capabilities: {‹|logging: {}›}}, steps: [{send: {method: notifications/message, params: {level: info}}}]",
    "without the capability"
)]
#[case(
    LEGACY,
    "server: {capabilities: {logging: {}}}, steps: [{do: {request: {method: logging/setLevel, params: {level: error}}}}, \
    {send: {method: notifications/message, params: {level: ‹warning|error›}}}]",
    "below the level"
)]
#[case(
    MODERN,
    "server: {capabilities: {logging: {}}}, steps: [{do: {request: {params: {_meta: {‹|io.modelcontextprotocol/logLevel: info›}}}}, as: c}, \
    {send: {method: notifications/message, params: {level: info}}}]",
    "no log level"
)]
// server/tools#list-changed-notification, and #output-schema
#[case(
    LEGACY,
    "server: {capabilities: {tools: {listChanged: ‹false|true›}}}, steps: [{send: {method: notifications/tools/list_changed}}]",
    "without the capability"
)]
#[case(
    LEGACY,
    "server: {tools: [{name: t, outputSchema: {required: [a]}}]}, \
    steps: [{do: {request: {params: {name: t}}}, as: c}, {reply: {result: {structuredContent: {‹b|a›: 1}}}}]",
    "does not fit"
)]
#[case(
    LEGACY,
    "server: {tools: [{name: t, outputSchema: {}}]}, \
    steps: [{do: {request: {params: {name: t}}}, as: c}, {reply: {result: {isError: ‹false|true›}}}]",
    "leaves out"
)]
// server/resources#subscriptions
#[case(
    LEGACY,
    "server: {capabilities: {resources: {subscribe: true}}}, steps: [{do: {request: {method: resources/subscribe}}}, \
    {send: {method: notifications/resources/updated, params: {uri: 'proctor://‹other|notes/a›'}}}]",
    "nobody has subscribed"
)]
// basic/utilities/tasks#capability-negotiation
#[case(LEGACY, "client: {‹|tasks: {}›}, steps: [{do: call, as: c}, {reply: {result: {task: {}}}}]", "without tasks")]
// basic/transports#sending-messages-to-the-server, and #session-management
#[case(LEGACY, "steps: [{do: call, as: c}, ‹{ask: ping}, |›{reply: {status: 500}}]", "has begun")]
#[case("http 2025-06-18", "server: {habits: [‹priming|event-ids›]}, steps: [{do: call}]", "without data")]
#[case(LEGACY, "server: {sessionId: 'a‹ |-›{n}'}, steps: [{do: call}]", "visible ASCII")]
#[case(LEGACY, "server: {habits: [‹no-session|no-get›]}, steps: [{disrupt: expire-session}]", "never began")]
fn a_demand_on_servers_is_enforced(#[case] cell: &str, #[case] text: &str, #[case] expected: &str) {
    assert_only_first_is_refused(cell, text, expected);
}

// basic/patterns/subscriptions
#[rstest]
#[case(format!("{LISTEN}, ‹|{ACKNOWLEDGE}, ›{CHANGE}]"), "before it has acknowledged")]
#[case(format!("{LISTEN}, {ACKNOWLEDGE}‹, {ACKNOWLEDGE}|›]"), "twice")]
#[case(format!("{LISTEN}, {}]", ACKNOWLEDGE.replace("tools", "‹prompts|tools›")), "more than was asked")]
#[case(format!("{LISTEN}, {ACKNOWLEDGE}, {}]", CHANGE.replace("tools", "‹prompts|tools›")), "does not cover")]
#[case(format!("{LISTEN}, {ACKNOWLEDGE}, ‹{{reply: {{}}, to: s}}, |›{CHANGE}]"), "outside any open subscription")]
fn a_demand_on_subscriptions_is_enforced(#[case] text: String, #[case] expected: &str) {
    assert_only_first_is_refused(MODERN, &text, expected);
}

#[test]
fn a_built_in_case_says_so_if_its_server_breaks_a_rule() {
    let mut problems = Vec::new();
    for case in cases().into_iter().filter(|case| case.breaks.is_none()) {
        let breach = cells(&case).into_iter().find_map(|cell| Some((cell, check(&case, cell).err()?)));
        problems.extend(breach.map(|(cell, breach)| format!("{} on {cell}: {breach:?}", case.id)));
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}
