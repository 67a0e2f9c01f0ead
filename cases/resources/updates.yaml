title: A subscriber hears of updates to its resource, and to those below it
since: 2
revisions: ..2025-11-25
after: [notification]
client: { notifications: true }
server:
  capabilities: { tools: {}, resources: { subscribe: true } }
steps:
  - do: { request: { method: resources/subscribe } }
  - send: { method: notifications/resources/updated, params: { uri: "proctor://notes" } }
  - send: { method: notifications/resources/updated, params: { uri: "proctor://notes/today" } }
  - reply: {}
  - do: { notification: notifications/resources/updated }
    as: own
  - await: own
    returns: { ok: { params: { uri: "proctor://notes" } } }
  - do: { notification: notifications/resources/updated }
    as: below
  - await: below
    returns: { ok: { params: { uri: "proctor://notes/today" } } }
    rule: resources/update-for-sub-resource
  - do: { request: { method: resources/unsubscribe } }
