title: Cancelling one call leaves another alone
since: 3
after: [overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - forbid: { method: notifications/cancelled, params: { requestId: $second.id } }
    rule: jsonrpc/failure-spares-other-calls
  - do: { cancel: first }
  - await: first
  - reply: {}
    to: second
  - await: second
    returns: { ok: { content: [{ text: The sum of 20 and 2 is 22 }] } }
    rule: jsonrpc/failure-spares-other-calls
