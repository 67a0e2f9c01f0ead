title: Listening returns when its stream ends without an acknowledgement
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it ends subscriptions that it has not acknowledged
client: { errors: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen, subscriptions/listen, subscriptions/listen]
steps:
  - { do: { listen: { toolsListChanged: true } }, as: result }
  - { expect: { method: subscriptions/listen }, as: result-listen, until: result }
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $result-listen.id } } }
    to: result-listen
  - await: result
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { listen: { toolsListChanged: true } }, as: cancelled }
  - { expect: { method: subscriptions/listen }, as: cancelled-listen, until: cancelled }
  - { send: { method: notifications/cancelled, params: { requestId: $cancelled-listen.id } }, to: cancelled-listen }
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $cancelled-listen.id } } }
    to: cancelled-listen
  - { await: cancelled, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
  - { do: { listen: { toolsListChanged: true } }, as: dropped }
  - { expect: { method: subscriptions/listen }, as: dropped-listen, until: dropped }
  - { disrupt: drop, to: dropped-listen }
  - { await: dropped, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
