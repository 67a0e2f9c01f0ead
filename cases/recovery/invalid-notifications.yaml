title: Notifications still reach the application after invalid ones
since: 3
revisions: ..2025-11-25
transports: [http, sse]
breaks: its notifications do not fit the schema
after: [notification]
client: { errors: true, notifications: true }
server:
  capabilities:
    logging: {}
    tools: { listChanged: true }
    prompts: { listChanged: true }
    resources: { listChanged: true, subscribe: true }
steps:
  - do: { request: { method: resources/subscribe } }
  - { do: call, as: call }
  - send: { method: notifications/message }
  - send: { method: notifications/message, params: { data: no level } }
  - send: { method: notifications/message, params: { level: loud, data: unknown level } }
  - send: { method: notifications/message, params: { level: error, logger: 1, data: number as logger } }
  - send: { method: notifications/message, params: { level: error, data: valid } }
  - { do: { notification: notifications/message }, as: log }
  - await: log
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - send: { method: notifications/resources/updated, params: {} }
  - send: { method: notifications/resources/updated, params: { uri: 1 } }
  - send: { method: notifications/resources/updated, params: { uri: "proctor://notes" } }
  - { do: { notification: notifications/resources/updated }, as: update }
  - { await: update, returns: *ends, rule: *rule }
  - send: { method: notifications/cancelled, params: {} }
  - send: { method: notifications/cancelled, params: { requestId: [] } }
  - send: { method: notifications/cancelled, params: { requestId: 1.5, reason: 1 } }
  - send: { method: notifications/elicitation/complete, params: {} }
  - send: { method: notifications/tasks/status, params: {} }
  - reply: {}
  - { await: call, returns: *ends, rule: *rule }
