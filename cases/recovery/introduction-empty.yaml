title: Connecting ends although the server's introduction lacks its required members
since: 3
revisions: 2025-11-25
transports: http
breaks: it introduces itself with a result that does not fit the schema
ends: true
client: { errors: true }
server:
  results:
    initialize: { protocolVersion: $absent, capabilities: $absent, serverInfo: {} }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
