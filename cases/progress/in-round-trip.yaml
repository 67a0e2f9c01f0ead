title: Progress of a retry reaches the application
since: 3
revisions: 2026-07-28..
transports: http
after: [notification, roots/list]
client: { notifications: true, roots: [app] }
steps:
  - { do: { request: { progress: true } }, as: call }
  - reply: { result: { resultType: input_required, inputRequests: { where: { method: roots/list } } } }
  - expect: { method: tools/call, params: { inputResponses: $present, _meta: { progressToken: $present } } }
    as: retry
    until: call
  - send: { method: notifications/progress, params: { progressToken: $retry.params._meta.progressToken, progress: 7 } }
    to: retry
  # A client may report the round itself as progress, so the snapshot shows what comes first.
  - { do: { notification: notifications/progress }, as: first }
  - { await: first, returns: { ok: $present }, rule: &rule jsonrpc/keeps-defined-members }
  - { reply: {}, to: retry }
  - { await: call, returns: { ok: $present }, rule: *rule }
