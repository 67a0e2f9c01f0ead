title: A stream that has brought a result or an error is not resumed
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
server: { habits: [sse-replies, event-ids], retryMs: 5 }
steps:
  - forbid: { http: { method: GET, headers: { last-event-id: $present } } }
    rule: http/no-needless-resumption
  - do: call
  - do: call
    as: call
  - reply: { error: { code: -32603, message: The disk is full } }
  - await: call
  - pause: 100ms
