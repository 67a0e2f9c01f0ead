title: Calls that are open at once have progress tokens of their own
after: [overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { progress: true, params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - expect: { method: tools/call, params: { _meta: { progressToken: $present } } }
  - send: { method: notifications/progress, params: { progressToken: $first.params._meta.progressToken, progress: 0.5 } }
  - do: { request: { progress: true, params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
