title: Text and structured content that say different things both reach the application, in an error too
since: 2
revisions: 2025-06-18..
steps:
  - do: call
    as: success
  - reply: { result: &both { content: [{ type: text, text: Found one }], structuredContent: { id: 7 } } }
  - await: success
    returns: { ok: *both }
    rule: tools/accepts-legal-results
  - do: call
    as: failure
  - reply: { result: &error { isError: true, content: [{ type: text, text: Locked }], structuredContent: { owner: 7 } } }
  # An API that throws for an error result has no place for the rest in an adapter's reply.
  - await: failure
    returns: { $either: [{ ok: *error }, { error: $present }] }
    rule: tools/accepts-legal-results
