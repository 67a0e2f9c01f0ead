title: Listings end although each member of an item has a wrong type
since: 3
revisions: 2025-11-25..
transports: http
breaks: its results do not fit the schema
client: { errors: true }
steps:
  - offer:
      results: { prompts/list: { prompts: [{ name: 1, title: 1, description: 1, arguments: 1, icons: 1, _meta: 1 }] } }
  - { do: { request: { method: prompts/list } }, as: prompt }
  - await: prompt
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - offer:
      results:
        prompts/list: { prompts: [{ name: a, arguments: [{ name: 1, title: 1, description: 1, required: [] }] }] }
  - { do: { request: { method: prompts/list } }, as: argument }
  - { await: argument, returns: *ends, rule: *rule }
  - offer:
      results: { prompts/list: { prompts: [{ name: a, icons: [{ src: 1, mimeType: 1, sizes: [1], theme: grey }] }] } }
  - { do: { request: { method: prompts/list } }, as: icon }
  - { await: icon, returns: *ends, rule: *rule }
  - offer: { results: { prompts/list: { prompts: [{ arguments: [{}], icons: [{}] }] } } }
  - { do: { request: { method: prompts/list } }, as: nothing-required }
  - { await: nothing-required, returns: *ends, rule: *rule }
  - offer:
      results:
        resources/list:
          { resources: [{ name: 1, title: 1, uri: 1, description: 1, mimeType: 1, size: [], icons: 1, _meta: 1 }] }
  - { do: { request: { method: resources/list } }, as: resource }
  - { await: resource, returns: *ends, rule: *rule }
  - offer:
      results: { resources/list: { resources: [{ annotations: { audience: [model], priority: [], lastModified: 1 } }] } }
  - { do: { request: { method: resources/list } }, as: annotations }
  - { await: annotations, returns: *ends, rule: *rule }
  - offer:
      results:
        resources/templates/list:
          resourceTemplates:
            - { name: 1, title: 1, uriTemplate: 1, description: 1, mimeType: 1, annotations: 1, icons: 1, _meta: 1 }
  - { do: { request: { method: resources/templates/list } }, as: template }
  - { await: template, returns: *ends, rule: *rule }
  - offer: { results: { resources/templates/list: { resourceTemplates: [{}] } } }
  - { do: { request: { method: resources/templates/list } }, as: empty-template }
  - { await: empty-template, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { name: 1, title: 1, description: 1, inputSchema: 1, outputSchema: 1, annotations: 1, icons: 1, _meta: 1 }
  - { do: { request: { method: tools/list } }, as: tool }
  - { await: tool, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { annotations: { title: 1, readOnlyHint: [], destructiveHint: [], idempotentHint: [], openWorldHint: [] } }
  - { do: { request: { method: tools/list } }, as: hints }
  - { await: hints, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { name: a, inputSchema: &bad { $schema: 1, type: array, properties: 1, required: [1] }, outputSchema: *bad }
  - { do: { request: { method: tools/list } }, as: schemas }
  - { await: schemas, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list: { tools: [{ name: a, inputSchema: {}, outputSchema: {}, execution: { taskSupport: always } }] }
  - { do: { request: { method: tools/list } }, as: empty-schemas }
  - { await: empty-schemas, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { name: a, inputSchema: &number { type: object, properties: { a: 1 } }, outputSchema: *number }
  - { do: { request: { method: tools/list } }, as: number-as-property }
  - { await: number-as-property, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { name: a, inputSchema: &null { type: object, properties: { a: null } }, outputSchema: *null }
  - { do: { request: { method: tools/list } }, as: null-as-property }
  - { await: null-as-property, returns: *ends, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - { name: a, inputSchema: &boolean { type: object, properties: { a: true } }, outputSchema: *boolean }
  - { do: { request: { method: tools/list } }, as: boolean-as-property }
  - { await: boolean-as-property, returns: *ends, rule: *rule }
  - offer: { results: { tools/list: {} } }
