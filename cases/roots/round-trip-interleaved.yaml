title: Two round trips at once each return their own state
revisions: 2026-07-28..
client: { roots: [app] }
after: [overlap, roots/list]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - reply:
      result: { resultType: input_required, inputRequests: { roots: { method: roots/list } }, requestState: first's }
    to: first
  - reply:
      result: { resultType: input_required, inputRequests: { roots: { method: roots/list } }, requestState: second's }
    to: second
  - expect: { params: { arguments: { a: 10 } } }
    until: first
  - expect: { params: { arguments: { a: 20 } } }
    until: second
