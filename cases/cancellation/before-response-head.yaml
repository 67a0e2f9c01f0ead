title: A call that is cancelled before its HTTP response has begun ends, and the next call works
since: 3
transports: [http]
steps:
  - do: call
    as: call
  - do: { cancel: call }
  - await: call
    rule: cancellation/needs-no-response
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: cancellation/needs-no-response
