title: A subscription that the server ends leaves the client working
since: 2
revisions: 2026-07-28..
probe: subscriptions/listen
server:
  capabilities: { tools: { listChanged: true } }
  hold: [subscriptions/listen]
steps:
  - do: { listen: { toolsListChanged: true } }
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
    returns: { ok: $present }
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } } }
    to: listen
  - do: call
