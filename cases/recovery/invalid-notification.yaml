title: A call ends although the server sends an invalid notification
since: 3
breaks: its notification does not fit the schema
steps:
  - do: call
    as: call
  - send: { method: notifications/progress, params: { progress: much } }
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
