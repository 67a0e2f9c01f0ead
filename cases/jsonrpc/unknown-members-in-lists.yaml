title: Listings are accepted with unknown members beside the defined ones, at every depth
since: 3
revisions: 2025-11-25..
transports: http
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - offer:
      results:
        prompts/list:
          prompts:
            - name: a
              title: A
              description: The first
              arguments: [{ name: topic, title: Topic, description: What about, required: false, later: 1 }]
              icons: &icons
                - { src: "data:image/png;base64,AA==", mimeType: image/png, sizes: [any], theme: dark, later: 1 }
                - { src: "data:image/png;base64,AA==", theme: light }
              _meta: &meta { com.example/owner: [blue, { shade: 2 }] }
              later: 1
          _meta: *meta
          later: 1
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: { ok: { prompts: [{ name: a }] } }, rule: &rule jsonrpc/ignores-unknown-members }
  - offer:
      results:
        resources/list:
          resources:
            - name: a
              uri: proctor://a
              title: A
              description: The first
              mimeType: text/plain
              size: 12
              annotations: &notes { audience: [user], priority: 0, lastModified: "2026-01-02T03:04:05-08:00", later: 1 }
              icons: *icons
              _meta: *meta
              later: 1
          _meta: *meta
          later: 1
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: { ok: { resources: [{ name: a }] } }, rule: *rule }
  - offer:
      results:
        resources/templates/list:
          resourceTemplates:
            - name: a
              uriTemplate: "proctor://{a}"
              title: A
              description: The first
              mimeType: text/plain
              annotations: *notes
              icons: *icons
              _meta: *meta
              later: 1
          _meta: *meta
          later: 1
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: { ok: { resourceTemplates: [{ name: a }] } }, rule: *rule }
  - offer:
      results:
        completion/complete: { completion: { values: [a], total: 2, hasMore: true, later: 1 }, _meta: *meta, later: 1 }
  - { do: { request: { method: completion/complete } }, as: completion }
  - { await: completion, returns: { ok: { completion: { values: [a] } } }, rule: *rule }
  - offer:
      results:
        tools/list:
          tools:
            - name: add_numbers
              title: Add
              description: Adds
              inputSchema: &schema
                $schema: https://json-schema.org/draft/2020-12/schema
                type: object
                properties: { a: { type: number, examples: [1, 0.5, null, true, { b: [] }] } }
                required: [a]
                later: 1
              annotations:
                { title: Sum, readOnlyHint: false, destructiveHint: true, idempotentHint: false,
                  openWorldHint: true, later: 1 }
              execution: { taskSupport: forbidden, later: 1 }
              icons: *icons
              _meta: *meta
              later: 1
            - { name: b, inputSchema: { type: object }, outputSchema: *schema, execution: { taskSupport: optional } }
            - { name: c, inputSchema: { type: object }, execution: { taskSupport: required } }
          _meta: *meta
          later: 1
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: { ok: { tools: { $contains: { name: b } } } }, rule: *rule }
