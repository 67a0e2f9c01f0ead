title: A result with an unknown resultType is not a success
revisions: 2026-07-28..
breaks: it uses a resultType that nothing defines
steps:
  - do: call
    as: call
  - reply: { result: { resultType: com.example/partial }, always: true }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: jsonrpc/unknown-result-type-is-invalid
