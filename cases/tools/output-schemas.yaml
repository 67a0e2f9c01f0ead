title: An output schema that is unusual but legal costs neither the tool nor its result
since: 2
revisions: 2025-06-18..
after: [tools/list]
server:
  tools:
    - name: report
      inputSchema: { type: object }
      outputSchema:
        type: object
        properties:
          size: { type: integer, format: uint64, x-unit: bytes }
          owner: { type: [string, "null"] }
          tree: { $ref: "#/$defs/node" }
        $defs: { node: { type: object, properties: { children: { type: array, items: { $ref: "#/$defs/node" } } } } }
steps:
  - do: { request: { method: tools/list } }
    rule: tools/accepts-legal-definitions
  - do: { request: { params: { name: report, arguments: {} } } }
    as: call
  - reply: { result: { structuredContent: &report { size: 0, owner: null, tree: { children: [{}] }, unlisted: true } } }
  - await: call
    returns: { ok: { structuredContent: *report } }
    rule: tools/accepts-legal-results
