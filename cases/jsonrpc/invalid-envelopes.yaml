title: A call ends although messages with an invalid envelope come before its response
since: 3
revisions: 2025-11-25..
transports: http
breaks: it sends messages that are not JSON-RPC
after: [notification]
client: { errors: true, notifications: true }
server: { capabilities: { tools: {}, logging: {} } }
steps:
  - do: &logged
      request:
        params: { name: add_numbers, arguments: { a: 1, b: 2 }, _meta: { io.modelcontextprotocol/logLevel: debug } }
    as: call
  - expect: { method: tools/call }
  - send: { jsonrpc: "1.0", method: notifications/message, params: { level: error, data: other version } }
  - send: { method: notifications/message, params: [error, by position] }
  - send: { method: notifications/message, params: { level: error, data: number as meta, _meta: 1 } }
  - send: { method: notifications/message, params: { level: error, data: unknown member }, later: 1 }
  - reply: {}
  - await: call
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: *logged, as: next }
  - send: { method: notifications/message, params: { level: error, data: valid } }
  - reply: {}
  - { await: next, returns: *ends, rule: *rule }
  # The snapshot shows the first that the client has let through.
  - { do: { notification: notifications/message }, as: first }
  - { await: first, returns: *ends }
