title: The request is served with absent, empty and _meta params
revisions: 2024-11-05..2025-11-25
client: { roots: [app] }
steps:
  - ask: roots/list
    answer: { result: $present }
  - ask: { method: roots/list, params: {} }
    answer: { result: $present }
    rule: roots/list-params-optional
  - ask: { method: roots/list, params: { _meta: { com.example/trace: "1" } } }
    answer: { result: $present }
    rule: roots/list-params-optional
