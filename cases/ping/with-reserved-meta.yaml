title: Requests are answered whichever of the defined keys their `_meta` has
since: 3
revisions: 2025-11-25
transports: http
client: { roots: [app] }
steps:
  - ask: { method: ping, params: { _meta: { progressToken: a } } }
  - ask: { method: ping, params: { _meta: { progressToken: 0, com.example/trace: a1 } } }
  - ask: { method: ping, params: { _meta: {} } }
  # A client that refuses every form is not blamed for the `_meta`.
  - ask: roots/list
    answer: { result: $present }
  - ask: { method: roots/list, params: { _meta: { progressToken: a } } }
    answer: { result: $present }
    rule: roots/list-params-optional
  - ask: { method: roots/list, params: { _meta: { progressToken: 0, com.example/trace: a1 } } }
    answer: { result: $present }
    rule: roots/list-params-optional
  - ask: { method: roots/list, params: { _meta: {} } }
    answer: { result: $present }
    rule: roots/list-params-optional
