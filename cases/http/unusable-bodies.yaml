title: A call ends when its 200 has a body that the client cannot use
since: 3
revisions: 2025-11-25
transports: [http]
after: [error-status]
breaks: its bodies are no JSON-RPC messages, or have another media type
client: { errors: true }
steps:
  - { do: call, as: plain-text }
  - reply: { status: 200, headers: { content-type: "text/plain; charset=utf-8" }, body: Done }
  - await: plain-text
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: no-media-type, optional: true }
  - reply: { status: 200, body: Done }
  - { await: no-media-type, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: half-a-message, optional: true }
  - reply: { status: 200, headers: { content-type: application/json }, body: '{"jsonrpc":' }
  - { await: half-a-message, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: other-json, optional: true }
  - reply: { status: 200, headers: { content-type: application/json }, body: '{"status":"up"}' }
  - { await: other-json, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: null-body, optional: true }
  - reply: { status: 200, headers: { content-type: application/json }, body: 'null' }
  - { await: null-body, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: list-of-other-json, optional: true }
  - reply: { status: 200, headers: { content-type: application/json }, body: '[{"status":"up"}]' }
  - { await: list-of-other-json, returns: *ends, rule: http/error-ends-call }
