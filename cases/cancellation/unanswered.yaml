title: The next call works although the server never answers the cancelled ones
since: 3
server: { habits: [sse-replies] }
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - await: call
    rule: cancellation/needs-no-response
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: again
    rule: cancellation/needs-no-response
  - do: { cancel: again }
  - await: again
    rule: cancellation/needs-no-response
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: cancellation/needs-no-response
