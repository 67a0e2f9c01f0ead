title: A call that times out leaves an older call, which has no time limit, alone
since: 3
after: [timeout, overlap]
server: { habits: [sse-replies] }
steps:
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { timeoutMs: 1000 } }
    as: second
    optional: true
  - await: second
    returns: { error: $present }
    rule: lifecycle/request-timeouts
  - reply: {}
    to: first
  - await: first
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: jsonrpc/failure-spares-other-calls
