title: Listening returns whatever its acknowledgement grants
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it grants more than was asked for, and sends an invalid acknowledgement
client: { errors: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen, subscriptions/listen, subscriptions/listen]
steps:
  - { do: { listen: { toolsListChanged: true } }, as: nothing }
  - { expect: { method: subscriptions/listen }, as: nothing-listen, until: nothing }
  - send:
      method: notifications/subscriptions/acknowledged
      params: { notifications: {}, _meta: { io.modelcontextprotocol/subscriptionId: $nothing-listen.id } }
    to: nothing-listen
  - await: nothing
    returns: { $not: { ok: { notifications: { toolsListChanged: true } } } }
    rule: subscriptions/checks-acknowledgement
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $nothing-listen.id } } }
    to: nothing-listen
  - { do: { listen: { toolsListChanged: true } }, as: more }
  - { expect: { method: subscriptions/listen }, as: more-listen, until: more }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { toolsListChanged: true, promptsListChanged: true }
        _meta: { io.modelcontextprotocol/subscriptionId: $more-listen.id }
    to: more-listen
  - await: more
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - { do: { listen: { toolsListChanged: true } }, as: invalid }
  - { expect: { method: subscriptions/listen }, as: invalid-listen, until: invalid }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { toolsListChanged: [yes] }
        _meta: { io.modelcontextprotocol/subscriptionId: $invalid-listen.id }
    to: invalid-listen
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $invalid-listen.id } } }
    to: invalid-listen
  - { await: invalid, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
