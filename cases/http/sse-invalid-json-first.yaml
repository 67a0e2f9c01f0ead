title: A call ends when an event before its response is not JSON
since: 3
revisions: 2025-11-25
transports: [http]
breaks: it sends an event that is not JSON
ends: true
client: { errors: true }
server:
  habits: [sse-replies]
  events:
    opening: "data: {\"jsonrpc\":\n\n"
    message: "data: {message}\n\n"
steps:
  - { do: call, as: call }
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
