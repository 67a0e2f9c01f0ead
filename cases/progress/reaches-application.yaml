title: Progress reaches the application with its total and its message
since: 3
revisions: 2025-03-26..
after: [notification]
client: { notifications: true }
steps:
  - do: { request: { progress: true } }
    as: call
  - expect: { method: tools/call, params: { _meta: { progressToken: $present } } }
  - send: { method: notifications/progress, params: { progressToken: $call.params._meta.progressToken, progress: 0 } }
  - do: { notification: notifications/progress }
    as: begun
  - await: begun
    returns: { ok: { params: { progress: 0 } } }
    rule: jsonrpc/keeps-defined-members
  - send:
      method: notifications/progress
      params: { progressToken: $call.params._meta.progressToken, progress: 2.5, total: 10, message: Copying }
  - do: { notification: notifications/progress }
    as: further
  - await: further
    returns: { ok: { params: { progress: 2.5, total: 10, message: Copying } } }
    rule: jsonrpc/keeps-defined-members
