title: Progress that comes before a call's response is not taken for that response
since: 2
after: [notification]
steps:
  - do: { request: { progress: true } }
    as: call
  - expect: { method: tools/call, params: { _meta: { progressToken: $present } } }
  - send: { method: notifications/progress, params: { progressToken: $call.params._meta.progressToken, progress: 0 } }
  - send:
      method: notifications/progress
      params: { progressToken: $call.params._meta.progressToken, progress: 2.5, total: 2.5, message: Done }
  - reply: {}
  - await: call
    returns: { ok: { content: [{ text: { $contains: is 3 } }] } }
    rule: jsonrpc/notification-is-not-response
