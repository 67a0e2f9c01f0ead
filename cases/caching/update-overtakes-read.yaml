title: A read that an update has overtaken is not cached
since: 3
revisions: 2026-07-28..
client: { notifications: true }
server:
  capabilities: { tools: {}, resources: { subscribe: true } }
  hold: [subscriptions/listen]
  results: { resources/read: { ttlMs: 60000 } }
steps:
  - do: { listen: { resourceSubscriptions: ["proctor://notes"] } }
    as: listening
  - expect: { method: subscriptions/listen }
    as: listen
    until: listening
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://notes"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $listen.id }
    to: listen
  - await: listening
    returns: { ok: $present }
  - do: { request: { method: resources/read } }
    as: first
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes", _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } }
    to: listen
  - do: { notification: notifications/resources/updated }
  - reply: {}
    to: first
  - await: first
  - do: { request: { method: resources/read } }
    as: again
    rule: caching/notification-invalidates
  - reply: { result: { contents: [{ uri: "proctor://notes", text: Changed }] } }
  - await: again
    returns: { ok: { contents: [{ text: Changed }] } }
    rule: caching/notification-invalidates
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } } }
    to: listen
