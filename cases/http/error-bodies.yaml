title: A call ends whatever the body of its error status holds
since: 3
revisions: 2025-11-25..
transports: [http]
after: [error-status]
breaks: its error bodies are no responses to the call
client: { errors: true }
steps:
  - { do: call, as: half-a-message }
  - reply: { status: 400, headers: { content-type: application/json }, body: '{"jsonrpc":' }
  - await: half-a-message
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
  - { do: call, as: null-body, optional: true }
  - reply: { status: 400, headers: { content-type: application/json }, body: 'null' }
  - { await: null-body, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: other-id, optional: true }
  - reply:
      status: 400
      headers: { content-type: application/json }
      body: '{"jsonrpc":"2.0","id":"other","error":{"code":-32602,"message":"For another"}}'
  - { await: other-id, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: null-id, optional: true }
  - reply:
      status: 400
      headers: { content-type: application/json }
      body: '{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"Unreadable","data":[1]}}'
  - { await: null-id, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: notification, optional: true }
  - reply:
      status: 400
      headers: { content-type: application/json }
      body: '{"jsonrpc":"2.0","method":"notifications/example"}'
  - { await: notification, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: result, optional: true }
  - reply: { status: 400, result: {} }
  - { await: result, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: error-as-text, optional: true }
  - reply: { status: 400, headers: { content-type: "text/plain" }, error: { code: -32602, message: As text } }
  - { await: error-as-text, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: error-in-capitals, optional: true }
  - reply:
      status: 400
      headers: { content-type: "Application/JSON; charset=utf-8" }
      error: { code: -32602, message: In capitals }
  - { await: error-in-capitals, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: error-with-422, optional: true }
  - reply: { status: 422, error: { code: -32602, message: Unusable } }
  - { await: error-with-422, returns: *ends, rule: http/error-ends-call }
  - { do: call, as: error-with-500, optional: true }
  - reply: { status: 500, error: { code: -32603, message: Out of order, data: { retry: false } } }
  - { await: error-with-500, returns: *ends, rule: http/error-ends-call }
