title: A reference to a URL in an output schema is not fetched, and does not let everything pass
since: 2
revisions: 2026-07-28..
after: [tools/list, output-schema]
server:
  tools:
    - name: profile
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { user: { $ref: $bait } } }
steps:
  - forbid: { http: { path: /bait } }
    rule: tools/schema-no-network-ref
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: profile } } } }
    optional: true
  - do: { request: { params: { name: profile, arguments: {} } } }
    as: call
    optional: true
  - reply: { result: { structuredContent: { user: 1 } } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/schema-unresolved-ref-rejected
