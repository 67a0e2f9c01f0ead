title: A reference to a URL in an output schema is not fetched, and does not let everything pass
since: 2
revisions: 2026-07-28..
after: [tools/list, output-schema]
breaks: it gives a result that does not fit a tool's output schema
server:
  tools:
    - name: profile
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { user: { $ref: $bait } } }
    - { name: count, inputSchema: { type: object }, outputSchema: { type: object, required: [total] } }
steps:
  - forbid: { http: { path: /bait } }
    rule: tools/schema-no-network-ref
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: profile } } } }
    optional: true
  # Only a client that validates is judged further.
  - do: { request: { params: { name: count, arguments: {} } } }
    as: control
  - reply: { result: { structuredContent: {} } }
  - await: control
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
  - do: { request: { params: { name: profile, arguments: {} } } }
    as: call
    optional: true
  - reply: { result: { structuredContent: { user: 1 } } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/schema-unresolved-ref-rejected
