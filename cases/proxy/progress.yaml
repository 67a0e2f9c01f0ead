title: Progress reaches the application that asked for it
since: 2
client: { proxy: true, notifications: true }
steps:
  - do: { request: { progress: true } }
    as: call
  - expect: { method: tools/call, params: { _meta: { progressToken: $present } } }
    rule: proxy/asks-for-progress
  - send:
      method: notifications/progress
      params: { progressToken: $call.params._meta.progressToken, progress: 1, total: 4 }
  - do: { notification: notifications/progress }
    as: reported
  - await: reported
    returns: { ok: { params: { progress: 1, total: 4 } } }
    rule: proxy/passes-progress
