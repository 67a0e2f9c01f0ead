title: Requests are answered whichever of the defined keys their `_meta` has
since: 3
revisions: 2025-11-25
transports: http
client: { roots: [app] }
steps:
  - ask: { method: ping, params: { _meta: { progressToken: a } } }
    answer: { result: $present }
    rule: jsonrpc/answers-every-request
  - ask: { method: ping, params: { _meta: { progressToken: 0, com.example/trace: a1 } } }
    answer: { result: $present }
    rule: jsonrpc/answers-every-request
  - ask: { method: ping, params: { _meta: {} } }
    answer: { result: $present }
    rule: jsonrpc/answers-every-request
  - ask: { method: roots/list, params: { _meta: { progressToken: a } } }
    answer: { result: $present }
    rule: jsonrpc/answers-every-request
  - ask: { method: roots/list, params: { _meta: { progressToken: 0, com.example/trace: a1 } } }
    answer: { result: $present }
    rule: jsonrpc/answers-every-request
  - ask: { method: roots/list, params: { _meta: {} } }
    answer: { result: $present }
    rule: jsonrpc/answers-every-request
