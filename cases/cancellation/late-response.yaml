title: A response to a cancelled call is dropped, and the next call works
since: 3
breaks: it answers a call that the client has cancelled, as it would if its response had crossed the cancellation
transports: [stdio, sse]
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - await: call
  - reply: {}
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: cancellation/ignores-late-response
