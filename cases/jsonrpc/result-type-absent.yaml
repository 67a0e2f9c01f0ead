title: A result without a resultType is complete
revisions: 2026-07-28..
breaks: it leaves out resultType, as servers of earlier revisions do
steps:
  - do: call
    as: call
  - reply: { result: { resultType: $absent } }
  - await: call
    returns: { ok: { content: [{ text: The sum of 1 and 2 is 3 }] } }
    rule: jsonrpc/absent-result-type-is-complete
