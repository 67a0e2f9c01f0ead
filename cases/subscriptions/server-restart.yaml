title: A client that starts its server again subscribes again
since: 2
revisions: 2026-07-28..
transports: [stdio]
server:
  capabilities: { tools: { listChanged: true } }
  hold: [subscriptions/listen, subscriptions/listen]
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
  - do: call
    as: call
  - disrupt: drop
  - expect: { method: tools/call }
    as: retry
    until: call
    optional: true
  - reply: {}
    to: retry
  - expect: { method: subscriptions/listen }
    as: again
    since: call
    rule: subscriptions/relisten-after-reconnect
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $again.id } } }
    to: again
  - await: call
