title: Structured content reaches the application, with no schema and no text beside it
since: 2
revisions: 2025-06-18..
steps:
  - do: call
    as: call
  - reply: { result: { content: [], structuredContent: &sum { sum: 3, carry: null } } }
  - await: call
    returns: { ok: { structuredContent: *sum } }
    rule: tools/accepts-legal-results
