title: Notifications before the acknowledgement, and a second acknowledgement, hang nothing
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it notifies before its acknowledgement and outside the filter, and acknowledges twice
client: { notifications: true, errors: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen]
steps:
  - { do: { listen: { resourceSubscriptions: ["proctor://notes"] } }, as: notes }
  - { expect: { method: subscriptions/listen }, as: notes-listen, until: notes }
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes/early", _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id } }
    to: notes-listen
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://notes"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id }
    to: notes-listen
  - { await: notes, returns: { ok: $present }, optional: true }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://notes"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id }
    to: notes-listen
  - send:
      method: notifications/tools/list_changed
      params: { _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id } }
    to: notes-listen
  - send:
      method: notifications/resources/updated
      params: { uri: 7, _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id } }
    to: notes-listen
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes", _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id } }
    to: notes-listen
  - { do: { notification: notifications/resources/updated }, as: update, optional: true }
  - await: update
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $notes-listen.id } } }
    to: notes-listen
