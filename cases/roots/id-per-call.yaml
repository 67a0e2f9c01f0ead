title: Calls in turn and at once have ids of their own, and get their own results in any order
since: 2
probe: overlap
server: { habits: [sse-replies] }
steps:
  - do: call
  - do: { request: { params: { name: add_numbers, arguments: { a: 10, b: 1 } } } }
    as: first
  - do: { request: { params: { name: add_numbers, arguments: { a: 20, b: 2 } } } }
    as: second
    optional: true
  - reply: {}
    to: second
  # Over HTTP, the two replies would otherwise race.
  - pause: 20ms
  - reply: {}
    to: first
  - await: first
    returns: { ok: { content: [{ text: The sum of 10 and 1 is 11 }] } }
    rule: jsonrpc/matches-responses-by-id
  - await: second
    returns: { ok: { content: [{ text: The sum of 20 and 2 is 22 }] } }
    rule: jsonrpc/matches-responses-by-id
