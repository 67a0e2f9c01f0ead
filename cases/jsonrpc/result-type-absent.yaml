title: A client that speaks both eras takes an older server's result, which has no resultType, as complete
revisions: 2025-11-25
client: { detects: version }
after: [fallback]
steps:
  - do: call
    rule: jsonrpc/absent-result-type-is-complete
