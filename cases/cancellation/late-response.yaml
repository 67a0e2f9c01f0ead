title: A response to a cancelled call is dropped, and the next call works
transports: [stdio, sse]
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - await: call
  - reply: {}
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: cancellation/ignores-late-response
