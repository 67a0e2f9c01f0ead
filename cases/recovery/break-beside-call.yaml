title: A call whose connection breaks leaves another call alone
since: 3
transports: [http]
after: [overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - disrupt: break
    to: first
  - pause: 100ms
  - reply: {}
    to: second
  - await: second
    returns: { ok: { content: [{ text: The sum of 20 and 2 is 22 }] } }
    rule: jsonrpc/failure-spares-other-calls
