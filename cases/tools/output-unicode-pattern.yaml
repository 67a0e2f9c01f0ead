title: An output schema's pattern may have a Unicode class
since: 3
revisions: 2025-06-18..
server:
  tools:
    - name: first_word
      inputSchema: { type: object }
      outputSchema: { type: object, properties: { word: { type: string, pattern: '^\p{L}+$' } } }
steps:
  - do: { request: { method: tools/list } }
  - do: { request: { params: { name: first_word, arguments: {} } } }
    as: call
  - reply: { result: { structuredContent: { word: naïve } } }
  - await: call
    returns: { ok: $present }
    rule: tools/accepts-legal-results
