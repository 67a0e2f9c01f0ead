title: Progress still reaches the application after invalid notifications of it
since: 3
revisions: 2025-11-25..
transports: http
breaks: its notifications do not fit the schema
after: [notification]
client: { errors: true, notifications: true }
steps:
  - { do: { request: { progress: true } }, as: call }
  - expect: { method: tools/call, params: { _meta: { progressToken: $present } } }
  - send:
      method: notifications/progress
      params: { progressToken: &token $call.params._meta.progressToken, total: 1 }
  - send: { method: notifications/progress, params: { progressToken: *token, progress: [] } }
  - send: { method: notifications/progress, params: { progressToken: *token, progress: 1, total: [] } }
  - send: { method: notifications/progress, params: { progressToken: *token, progress: 2, message: 1 } }
  - send: { method: notifications/progress, params: { progress: 3 } }
  - send: { method: notifications/progress, params: { progressToken: [], progress: 4 } }
  - send:
      method: notifications/progress
      params: { progressToken: *token, progress: 5, _meta: { com.example/trace: a1 }, later: 1 }
  - { do: { notification: notifications/progress }, as: first }
  - await: first
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - reply: {}
  - { await: call, returns: *ends, rule: *rule }
