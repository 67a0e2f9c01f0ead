title: The state comes back exactly, even if it looks like JSON, a number or nothing
revisions: 2026-07-28..
client: { roots: [app] }
steps:
  - ask: roots/list
    state: " { \"b\": 1.0, \"a\": \"é\\u0041\" }\n"
  - ask: roots/list
    state: "007"
  - ask: roots/list
    state: ""
