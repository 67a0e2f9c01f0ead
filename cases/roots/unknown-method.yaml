title: A method that only looks like one of roots draws -32601
revisions: 2024-11-05..2025-11-25
steps:
  - ask: roots/unknown
    answer: { error: { code: -32601 } }
    rule: jsonrpc/unknown-method-is-32601
