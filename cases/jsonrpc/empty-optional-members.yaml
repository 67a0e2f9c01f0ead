title: Optional objects that are empty, or have only their required members, are accepted
since: 3
revisions: 2025-11-25..
transports: http
client: { errors: true }
steps:
  - { do: { request: { method: tools/call } }, as: call }
  - reply:
      result:
        content:
          - { type: text, text: Dry, annotations: {}, _meta: {} }
          - { type: audio, data: AA==, mimeType: audio/wav }
          - { type: resource_link, uri: "proctor://a", name: a }
          - { type: resource_link, uri: "proctor://b", name: b, icons: [&icon { src: "data:image/png;base64,AA==" }] }
        structuredContent: {}
        isError: false
  - await: call
    returns: { ok: { content: [{ text: Dry }, { type: audio }, { name: a }, { name: b }] } }
    rule: &rule jsonrpc/keeps-defined-members
  - offer: { results: { prompts/list: { prompts: [{ name: a, arguments: [], icons: [], _meta: {} }] } } }
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: { ok: { prompts: [{ name: a }] } }, rule: *rule }
  - offer:
      results: { resources/list: { resources: [{ name: a, uri: "proctor://a", annotations: { audience: [] } }] } }
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: { ok: { resources: [{ name: a }] } }, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { name: add_numbers, inputSchema: { type: object, properties: {}, required: [] }, icons: [*icon] }
            - { name: b, inputSchema: { type: object }, outputSchema: { type: object }, annotations: {}, execution: {} }
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: { ok: { tools: [{}, { name: b }] } }, rule: *rule }
