title: A call that is answered 502 leaves another call alone
since: 3
transports: [http]
after: [error-status, overlap]
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - reply: { status: 502, headers: { content-type: text/plain }, body: Bad Gateway }
    to: second
  - await: second
    rule: http/error-ends-call
  - reply: {}
    to: first
  - await: first
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: jsonrpc/failure-spares-other-calls
