title: A result with no content at all is a success
since: 2
steps:
  - do: call
    as: call
  - reply: { result: { content: [], isError: false } }
  - await: call
    returns: { ok: { isError: { $not: true } } }
    rule: tools/accepts-legal-results
