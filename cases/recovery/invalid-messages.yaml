title: A call ends although the server sends things that are no messages
since: 3
# JSON-RPC has an error response for these, and from 2026-07-28 a client may send no response.
revisions: ..2025-11-25
breaks: it sends what is no message, as a server that logs to its stdout does
steps:
  - do: call
    as: call
  - send: Server started
  - send: { level: info }
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
