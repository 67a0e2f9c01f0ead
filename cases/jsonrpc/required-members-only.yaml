title: Results that have only their required members reach the application
since: 3
transports: [http, sse]
client: { errors: true }
server: { capabilities: { tools: {}, prompts: {}, resources: {}, completions: {} } }
steps:
  - { do: { request: { method: tools/call } }, as: call }
  - reply:
      result: &call
        content:
          - { type: text, text: "" }
          - { type: image, data: "", mimeType: image/png }
          - { type: resource, resource: { uri: "proctor://a", text: "" } }
          - { type: resource, resource: { uri: "proctor://b", blob: AA== } }
  - { await: call, returns: { ok: *call }, rule: &rule jsonrpc/keeps-defined-members }
  - { do: { request: { method: prompts/get } }, as: prompt }
  - reply: { result: { description: $absent, messages: &said [{ role: assistant, content: { type: text, text: Hi } }] } }
  - { await: prompt, returns: { ok: { messages: *said } }, rule: *rule }
  - { do: { request: { method: resources/read } }, as: read }
  - reply: { result: &read { contents: [{ uri: "proctor://notes", text: "" }, { uri: "proctor://notes", blob: AA== }] } }
  - { await: read, returns: { ok: *read }, rule: *rule }
  - offer:
      results: { prompts/list: &prompts { prompts: [{ name: bare }, { name: asking, arguments: [{ name: topic }] }] } }
  - { do: { request: { method: prompts/list } }, as: prompts }
  - { await: prompts, returns: { ok: *prompts }, rule: *rule }
  - offer: { results: { resources/list: &resources { resources: [{ name: bare, uri: "proctor://bare" }] } } }
  - { do: { request: { method: resources/list } }, as: resources }
  - { await: resources, returns: { ok: *resources }, rule: *rule }
  - offer:
      results:
        resources/templates/list: &templates { resourceTemplates: [{ name: bare, uriTemplate: "proctor://{a}" }] }
  - { do: { request: { method: resources/templates/list } }, as: templates }
  - { await: templates, returns: { ok: *templates }, rule: *rule }
  - offer: { results: { completion/complete: &completion { completion: { values: [a] } } } }
  - { do: { request: { method: completion/complete } }, as: completion }
  - { await: completion, returns: { ok: *completion }, rule: *rule }
  - offer: { results: { tools/list: &tools { tools: [{ name: add_numbers, inputSchema: { type: object } }] } } }
  - { do: { request: { method: tools/list } }, as: tools }
  - { await: tools, returns: { ok: *tools }, rule: *rule }
