title: A client that is granted part of its filter claims no more, and goes on working
since: 2
revisions: 2026-07-28..
server:
  capabilities: { tools: { listChanged: true }, prompts: { listChanged: true } }
  hold: [subscriptions/listen]
steps:
  - do: { listen: { toolsListChanged: true, promptsListChanged: true } }
    as: listening
  - expect: { method: subscriptions/listen }
    as: listen
    until: listening
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { toolsListChanged: true }
        _meta: { io.modelcontextprotocol/subscriptionId: $listen.id }
    to: listen
  - await: listening
    returns: { $not: { ok: { notifications: { promptsListChanged: true } } } }
    rule: subscriptions/checks-acknowledgement
  - do: call
    rule: subscriptions/checks-acknowledgement
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } } }
    to: listen
