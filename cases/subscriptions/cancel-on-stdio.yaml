title: Ending a subscription tells the server with notifications/cancelled
since: 3
revisions: 2026-07-28..
transports: [stdio]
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
  - do: { cancel: listening }
  - expect: { method: notifications/cancelled, params: { requestId: $listen.id } }
    rule: cancellation/stdio-by-notification
