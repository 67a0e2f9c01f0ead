title: An error response goes to its own call, and leaves another alone
since: 3
after: [overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - reply: { error: { code: -32602, message: There is no such number } }
    to: second
  - await: second
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/errors-reach-application
  - reply: {}
    to: first
  - await: first
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: jsonrpc/failure-spares-other-calls
