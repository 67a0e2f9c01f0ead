title: Notifications that come just before the end of a subscription still reach it
since: 3
revisions: 2026-07-28..
transports: [http]
client: { notifications: true }
server:
  capabilities:
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
  hold: [subscriptions/listen, subscriptions/listen]
steps:
  - { do: { listen: { resourceSubscriptions: ["proctor://notes", "proctor://plans"] } }, as: graceful }
  - { expect: { method: subscriptions/listen }, as: graceful-listen, until: graceful }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://notes", "proctor://plans"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $graceful-listen.id }
    to: graceful-listen
  - { await: graceful, returns: { ok: $present } }
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes", _meta: { io.modelcontextprotocol/subscriptionId: $graceful-listen.id } }
    to: graceful-listen
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://plans", _meta: { io.modelcontextprotocol/subscriptionId: $graceful-listen.id } }
    to: graceful-listen
  - reply: { result: { resultType: complete, _meta: { io.modelcontextprotocol/subscriptionId: $graceful-listen.id } } }
    to: graceful-listen
  - { do: { notification_of: { subscription: graceful, method: notifications/resources/updated } }, as: graceful-first }
  - { await: graceful-first, returns: { ok: { params: { uri: "proctor://notes" } } }, rule: subscriptions/routes-by-id }
  - { do: { notification_of: { subscription: graceful, method: notifications/resources/updated } }, as: graceful-last }
  - { await: graceful-last, returns: { ok: { params: { uri: "proctor://plans" } } }, rule: subscriptions/routes-by-id }
  - { do: { listen: { resourceSubscriptions: ["proctor://notes", "proctor://plans"] } }, as: failed }
  - { expect: { method: subscriptions/listen }, as: failed-listen, until: failed }
  - send:
      method: notifications/subscriptions/acknowledged
      params:
        notifications: { resourceSubscriptions: ["proctor://notes", "proctor://plans"] }
        _meta: { io.modelcontextprotocol/subscriptionId: $failed-listen.id }
    to: failed-listen
  - { await: failed, returns: { ok: $present } }
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://notes", _meta: { io.modelcontextprotocol/subscriptionId: $failed-listen.id } }
    to: failed-listen
  - send:
      method: notifications/resources/updated
      params: { uri: "proctor://plans", _meta: { io.modelcontextprotocol/subscriptionId: $failed-listen.id } }
    to: failed-listen
  - { reply: &broken { error: { code: -32603, message: The database is down } }, to: failed-listen }
  - { do: { notification_of: { subscription: failed, method: notifications/resources/updated } }, as: failed-first }
  - { await: failed-first, returns: { ok: { params: { uri: "proctor://notes" } } }, rule: subscriptions/routes-by-id }
  - { do: { notification_of: { subscription: failed, method: notifications/resources/updated } }, as: failed-last }
  - { await: failed-last, returns: { ok: { params: { uri: "proctor://plans" } } }, rule: subscriptions/routes-by-id }
