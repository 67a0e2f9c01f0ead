title: A call that is cancelled while the application is working on its input is not retried
since: 3
revisions: 2026-07-28..
after: [roots/list]
client: { roots: [app] }
steps:
  - do: hold_callbacks
  - do: call
    as: call
  - reply: { result: { resultType: input_required, inputRequests: { where: { method: roots/list, params: {} } } } }
  - do: { callback: roots/list }
  - forbid: { method: tools/call }
    rule: cancellation/ends-round-trip
  - do: { cancel: call }
  - pause: 100ms
  - do: release_callbacks
  - await: call
  - pause: 200ms
