title: A call ends when its connection is closed before any HTTP response, and the next call works
since: 3
transports: [http]
steps:
  - do: call
    as: call
  - disrupt: break
  - await: call
    rule: lifecycle/lost-call-ends
  - do: { request: { params: { name: add_numbers, arguments: { a: 3, b: 4 } } } }
    rule: jsonrpc/failure-spares-other-calls
