title: Each kind of notification reaches the application, with `_meta` and unknown members and without
since: 3
revisions: ..2025-11-25
transports: [http, sse]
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
  - do: { request: { method: logging/setLevel } }
  - { do: call, as: call }
  - send: { method: notifications/message, params: { level: emergency, data: a } }
  - { do: { notification: notifications/message }, as: log }
  - await: log
    returns: { ok: { params: { level: emergency, data: a } } }
    rule: &rule jsonrpc/keeps-defined-members
  - send:
      method: notifications/message
      params: { level: emergency, data: a, _meta: &meta { com.example/trace: a1 }, later: 1 }
  - { do: { notification: notifications/message }, as: log-with-meta }
  - { await: log-with-meta, returns: { ok: { params: { level: emergency, data: a } } }, rule: *rule }
  - send: { method: notifications/resources/updated, params: { uri: "proctor://notes" } }
  - { do: { notification: notifications/resources/updated }, as: update }
  - { await: update, returns: { ok: { params: { uri: "proctor://notes" } } }, rule: *rule }
  - send: { method: notifications/resources/updated, params: { uri: "proctor://notes", _meta: *meta, later: 1 } }
  - { do: { notification: notifications/resources/updated }, as: update-with-meta }
  - { await: update-with-meta, returns: { ok: { params: { uri: "proctor://notes" } } }, rule: *rule }
  - send: { method: notifications/tools/list_changed }
  - { do: { notification: notifications/tools/list_changed }, as: tools }
  - { await: tools, returns: { ok: $present }, rule: *rule }
  - send: { method: notifications/tools/list_changed, params: { _meta: *meta, later: 1 } }
  - { do: { notification: notifications/tools/list_changed }, as: tools-with-meta }
  - { await: tools-with-meta, returns: { ok: $present }, rule: *rule }
  - send: { method: notifications/prompts/list_changed }
  - { do: { notification: notifications/prompts/list_changed }, as: prompts }
  - { await: prompts, returns: { ok: $present }, rule: *rule }
  - send: { method: notifications/prompts/list_changed, params: { _meta: *meta, later: 1 } }
  - { do: { notification: notifications/prompts/list_changed }, as: prompts-with-meta }
  - { await: prompts-with-meta, returns: { ok: $present }, rule: *rule }
  - send: { method: notifications/resources/list_changed }
  - { do: { notification: notifications/resources/list_changed }, as: resources }
  - { await: resources, returns: { ok: $present }, rule: *rule }
  - send: { method: notifications/resources/list_changed, params: { _meta: *meta, later: 1 } }
  - { do: { notification: notifications/resources/list_changed }, as: resources-with-meta }
  - { await: resources-with-meta, returns: { ok: $present }, rule: *rule }
