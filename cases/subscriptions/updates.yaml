title: A subscriber hears of updates to its resource, and to those below it
since: 2
revisions: 2026-07-28..
client: { notifications: true }
server:
  capabilities: { tools: {}, resources: { subscribe: true } }
  hold: [subscriptions/listen]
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
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes", _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } }
    to: listen
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes/today", _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } }
    to: listen
  - do: { notification: notifications/resources/updated }
    as: own
  - await: own
    returns: { ok: { params: { uri: "proctor://notes" } } }
  - do: { notification: notifications/resources/updated }
    as: below
  - await: below
    returns: { ok: { params: { uri: "proctor://notes/today" } } }
    rule: resources/update-for-sub-resource
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $listen.id } } }
    to: listen
