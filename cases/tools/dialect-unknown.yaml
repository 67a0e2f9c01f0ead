title: An output schema in an unknown dialect gives an error
since: 2
revisions: 2025-11-25..
after: [tools/list, output-schema]
server:
  tools:
    - { name: odd, inputSchema: { type: object }, outputSchema: { $schema: "urn:example:dialect", type: object } }
steps:
  - do: { request: { method: tools/list } }
    as: listing
  - await: listing
    returns: { ok: { tools: { $contains: { name: odd } } } }
    optional: true
  - do: { request: { params: { name: odd, arguments: {} } } }
    as: call
    optional: true
  - reply: { result: { structuredContent: {} } }
  - await: call
    returns: { $either: [{ error: $present }, { ok: { isError: true } }] }
    rule: tools/schema-unsupported-dialect
