title: With tracing turned on, calls, errors, requests and notifications work as before
since: 3
revisions: 2025-11-25..
transports: http
client: { roots: [app], notifications: true, options: { tracing: true } }
server: { capabilities: { tools: { listChanged: true } } }
steps:
  - do:
      request:
        params:
          name: add_numbers
          arguments: { a: 1, b: 2 }
          _meta: { traceparent: 00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01, baggage: team=blue }
        progress: true
    as: call
  - { expect: { method: tools/call, params: { _meta: { traceparent: $present, baggage: team=blue } } }, rule: options/take-effect }
  - send: { method: notifications/progress, params: { progressToken: $call.params._meta.progressToken, progress: 1 } }
  - { do: { notification: notifications/progress }, rule: options/take-effect }
  - { ask: roots/list, rule: options/take-effect }
  - reply: {}
  - { await: call, returns: { ok: $present }, rule: options/take-effect }
  - { do: call, as: failing }
  - reply: { error: { code: -32602, message: No such number } }
  - { await: failing, returns: { error: { message: { $contains: No such number } } }, rule: options/take-effect }
  - { do: call, as: cancelled }
  - do: { cancel: cancelled }
  - { await: cancelled, returns: { error: $present }, rule: options/take-effect }
