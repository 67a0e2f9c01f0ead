title: Two subscriptions with one filter each get their own notifications
since: 2
revisions: 2026-07-28..
transports: [stdio]
client: { notifications: true }
server:
  capabilities: { tools: {}, resources: { subscribe: true } }
  hold: [subscriptions/listen, subscriptions/listen]
steps:
  - do: { listen: { resourceSubscriptions: ["proctor://a", "proctor://b"] } }
    as: first
  - expect: { method: subscriptions/listen }
    as: one
    until: first
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://a", "proctor://b"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $one.id }
    to: one
  - await: first
    returns: { ok: $present }
  - do: { listen: { resourceSubscriptions: ["proctor://a", "proctor://b"] } }
    as: second
  - expect: { method: subscriptions/listen }
    as: two
    until: second
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://a", "proctor://b"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $two.id }
    to: two
  - await: second
    returns: { ok: $present }
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://b", _meta: { io.modelcontextprotocol/subscriptionId: $two.id } }
    to: two
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://a", _meta: { io.modelcontextprotocol/subscriptionId: $one.id } }
    to: one
  - do: { notification_of: { subscription: first, method: notifications/resources/updated } }
    as: to-first
  - await: to-first
    returns: { ok: { params: { uri: "proctor://a" } } }
    rule: subscriptions/routes-by-id
  - do: { notification_of: { subscription: second, method: notifications/resources/updated } }
    as: to-second
  - await: to-second
    returns: { ok: { params: { uri: "proctor://b" } } }
    rule: subscriptions/routes-by-id
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $one.id } } }
    to: one
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $two.id } } }
    to: two
